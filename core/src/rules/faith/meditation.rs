//! The meditation paths. They differ only in name.

use super::{
    altars::is_near_altar,
    believers::{believer, believer_mut, not_before},
    state::Believer,
};
use crate::{
    model::{Key, MobileId, Skill, words},
    protocol::{Form, Message, Outcome},
    rules::{refusals::alive, skills},
    world::{GameEvent, World},
};

crate::messages! {
    NO_ALTAR("faith-meditation-no-altar") = "You must be near an altar to meditate. Each capital's temple has them.";
    TOO_SOON("faith-meditation-too-soon") = "Your mind is still full. You can meditate again in { $wait }.";
    NO_PATHS("faith-no-paths") = "There is no path to follow in this world.";
    CHOOSE("faith-choose-path") = "Every path climbs the same hill, and every deity accepts each. Choose yours.";
    MEDITATED("faith-meditated") = "You meditate. You are on { $progress }.";
    ON_PATH("faith-on-path") = "{ $path }, at level { $level }";
    ON_NO_PATH("faith-on-no-path") = "no path, at level { $level }";
    MEDITATION_TITLE("faith-meditation-title") = "Meditation";
    PATH_FIELD("faith-path-field") = "Path";
}

pub(super) const TOP_LEVEL: i32 = 10;

/// `the Path of Embers, at level 2`.
pub(super) fn progress(world: &World, me: &Believer) -> Message {
    match me.path.as_ref().and_then(|id| world.content.faith.paths.get(id)) {
        Some(path) => ON_PATH.with("path", &path.name).with("level", me.path_level),
        None => ON_NO_PATH.with("level", me.path_level),
    }
}

fn may_meditate(world: &World, player: MobileId) -> Outcome {
    alive(world, player)?;
    NO_ALTAR.unless(is_near_altar(world, player, None))?;
    not_before(world, believer(world, player)?.next_meditation, TOO_SOON)
}

pub(super) fn meditate(world: &mut World, player: MobileId) -> Outcome {
    may_meditate(world, player)?;
    let paths = &world.content.faith.paths;
    if let Some(path) = believer(world, player)?.path.clone().filter(|id| paths.contains_key(id)) {
        return meditate_on(world, player, path);
    }
    NO_PATHS.when(paths.is_empty())?;
    let form = Form::new(MEDITATION_TITLE).paragraph(CHOOSE);
    let form = form.choice(PATH_FIELD, paths.values().map(|path| words::capitalised(&path.name)));
    let mut ids: Vec<_> = paths.keys().cloned().collect();
    world.ask(player, form, move |world, answer| {
        may_meditate(world, player)?;
        meditate_on(world, player, ids.swap_remove(answer.choice(0)))
    })
}

/// A sitting gives one insight, or two if the Meditation skill's roll is passed. Level N takes N insights.
fn meditate_on(world: &mut World, player: MobileId, path: Key) -> Outcome {
    let is_deep = skills::practise(world, player, Skill::Meditation);
    let next = world.now() + world.content.settings.ultima.faith.meditation_minutes.duration();
    let me = believer_mut(world, player)?;
    (me.path, me.next_meditation) = (Some(path.clone()), next);
    if me.path_level < TOP_LEVEL {
        me.insight += 1 + i32::from(is_deep);
        if me.insight > me.path_level {
            me.path_level += 1;
            me.insight -= me.path_level;
        }
    }
    world.tell(player, MEDITATED.with("progress", progress(world, believer(world, player)?)));
    world.report(GameEvent::Did { player, deed: "meditate", to: path });
    Ok(())
}
