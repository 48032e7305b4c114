//! The meditation paths. They differ only in name.

use std::time::Duration;

use super::state::Believer;
use super::{
    altars::is_near_altar,
    believers::{believer, believer_mut, not_before},
};
use crate::{
    model::{Key, MobileId, Skill, words},
    protocol::{Form, Outcome},
    rules::{refusals::alive, skills},
    world::{GameEvent, World},
};

crate::messages! {
    NO_ALTAR("faith-meditation-no-altar") = "You must be near an altar to meditate. Each capital's temple has them.";
    TOO_SOON("faith-meditation-too-soon") = "Your mind is still full. You can meditate again in { $a1 }.";
    NO_PATHS("faith-no-paths") = "There is no path to follow in this world.";
    CHOOSE("faith-choose") = "Every path climbs the same hill, and every deity accepts each. Choose yours.";
    MEDITATED("faith-meditated") = "You meditate. You are on { $progress }.";
}

pub(super) const TOP_LEVEL: i32 = 10;
const BETWEEN_MEDITATIONS: Duration = Duration::from_secs(30 * 60);

/// `the Path of Embers, at level 2`.
pub(super) fn progress(world: &World, me: &Believer) -> String {
    let path = me.path.as_ref().and_then(|id| world.content.faith.paths.get(id));
    format!("{}, at level {}", path.map_or("no path", |path| &path.name), me.path_level)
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
        return follow(world, player, path);
    }
    NO_PATHS.when(paths.is_empty())?;
    let form = Form::new("Meditation").paragraph(CHOOSE);
    let form = form.choice("Path", paths.values().map(|path| words::capitalised(&path.name)));
    let mut ids: Vec<_> = paths.keys().cloned().collect();
    world.ask(player, form, move |world, answer| {
        may_meditate(world, player).and_then(|()| follow(world, player, ids.swap_remove(answer.choice(0))))
    })
}

/// A sitting gives one insight, or two if the Meditation skill's roll is passed. Level N takes N insights.
fn follow(world: &mut World, player: MobileId, path: Key) -> Outcome {
    let (is_deep, now) = (skills::practise(world, player, Skill::Meditation), world.now());
    let me = believer_mut(world, player)?;
    (me.path, me.next_meditation) = (Some(path.clone()), now + BETWEEN_MEDITATIONS);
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
