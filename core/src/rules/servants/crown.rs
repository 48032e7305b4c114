//! The crown's own servants, which the templates put in the world: a mobile fixture with `tasks` in its props.

use serde::Deserialize;

use super::{WHY, employment, tasks};
use crate::{
    model::{
        ItemPlace, Key, MobileId, Prop, Props, Quality,
        servants::{Line, Servant, Task},
    },
    protocol::{Message, Outcome},
    rules::{creation, kingdoms, speech},
    world::World,
};

/// How near a newcomer must be to be greeted, in tiles.
const GREETING_RANGE: u16 = 12;
const CROWN_QUALITY: i64 = 100;

#[derive(Deserialize)]
struct Post {
    /// The nearest, if left out.
    kingdom: Option<Key>,
    tasks: Vec<Duty>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Duty {
    #[serde(rename = "type")]
    kind: Key,
    #[serde(default)]
    data: Props,
    #[serde(default)]
    lines: Vec<Furnishing>,
}

/// A line, whose container is made from this template and fixed on the servant's tile.
#[derive(Deserialize)]
struct Furnishing {
    container: Key,
    #[serde(flatten)]
    terms: Props,
}

pub(super) fn appoint(world: &mut World, servant: MobileId) -> Outcome {
    if !world.mobile(servant)?.props.contains_key("tasks") {
        return Ok(());
    }
    take_up_post(world, servant).inspect_err(|fault| tracing::error!("{}, a fixture: {fault}", world.the(servant)))
}

fn take_up_post(world: &mut World, servant: MobileId) -> Outcome {
    let mobile = world.mobile_mut(servant)?;
    let (post, spot, facing) = (tasks::read::<Post>(&mobile.props)?, mobile.position, mobile.facing);
    mobile.props.remove("tasks");
    let kingdom = post.kingdom.unwrap_or_else(|| kingdoms::nearest(world, spot));
    employment::take_on(world, servant, Servant { crown_paid: true, kingdom, spot, facing, ..Servant::default() })?;
    let quality = Quality::clamped(CROWN_QUALITY);
    for Duty { kind, data, lines } in post.tasks {
        let mut task = Task { id: 0, kind, quality, data, lines: Vec::new() };
        for Furnishing { container, terms } in lines {
            let mut container = creation::item(world, &container, 1)?;
            container.details_mut().fixed = true;
            let container = world.add_item(container, ItemPlace::Ground(spot), WHY)?;
            task.lines.push(Line { container, quality, terms });
        }
        tasks::kind(world, &task.kind)?.check(world, &task)?;
        tasks::change(world, servant, |tasks| tasks.push(task))?;
    }
    Ok(())
}

/// A servant with a `greeting` in its props welcomes each character once. `{}` in it stands for their name.
pub(super) fn greet(world: &mut World, player: MobileId) -> Outcome {
    if world.player(player)?.employer.greeted {
        return Ok(());
    }
    world.player_mut(player)?.employer.greeted = true;
    let greeting = |id| Some((id, world.mobile(id).ok()?.props.get("greeting").and_then(Prop::as_str)?.to_owned()));
    let near = world.mobiles_near(world.position_of(player)?, GREETING_RANGE);
    let Some((greeter, words)) = near.into_iter().find_map(greeting) else { return Ok(()) };
    speech::say_to(world, greeter, player, Message::plain(words).with(world.the(player)))
}
