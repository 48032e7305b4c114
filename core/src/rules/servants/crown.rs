//! The crown's own servants, which the templates put in the world: a mobile fixture with `tasks` in its props.

use serde::Deserialize;

use super::{
    duties::{self, CROWN_QUALITY},
    employment, leaving,
    records::{record, record_mut},
    state::{ContainerInstruction, Servant, Task},
    stations, tasks,
};
use crate::{
    model::{ItemId, ItemPlace, Key, LedgerReason, MobileId, Position, Prop, Props, Quality},
    protocol::{Failure, Message, Outcome},
    rules::{creation, kingdoms, speech},
    world::World,
};

/// How near a newcomer must be to be greeted, in tiles.
const GREETING_RANGE: u16 = 12;

#[derive(Deserialize)]
struct FixtureProps {
    /// The nearest, if left out.
    kingdom: Option<Key>,
    tasks: Vec<FixtureTask>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FixtureTask {
    #[serde(rename = "type")]
    kind: Key,
    quality: Option<Quality>,
    #[serde(default)]
    data: Props,
    #[serde(default)]
    lines: Vec<FixtureLine>,
}

/// A line, whose container is made from this template and fixed on the servant's tile.
#[derive(Deserialize)]
struct FixtureLine {
    container: Key,
    #[serde(flatten)]
    terms: Props,
}

/// Called again whenever the fixture is edited. It then has `tasks` in its props only if those have changed.
pub(super) fn appoint(world: &mut World, servant: MobileId) -> Outcome {
    if record(world, servant).is_ok() {
        move_spot(world, servant)?;
    }
    if !world.mobile(servant)?.props.contains_key("tasks") {
        return Ok(());
    }
    assign_tasks(world, servant)
        .map_err(|cause| Failure::fault(format!("{}, a fixture: {cause}", world.definite_name(servant))))
}

/// Its spot is where it now stands, and its containers come along with all that they hold.
fn move_spot(world: &mut World, servant: MobileId) -> Outcome {
    let (spot, facing) = world.mobile(servant).map(|mobile| (mobile.position, mobile.facing))?;
    let record = record_mut(world, servant)?;
    (record.spot, record.facing) = (spot, facing);
    for container in stations::furniture(world, servant)? {
        world.move_item(container, ItemPlace::Ground(spot))?;
    }
    Ok(())
}

fn assign_tasks(world: &mut World, servant: MobileId) -> Outcome {
    let mobile = world.mobile_mut(servant)?;
    let (post, spot, facing) = (tasks::data::read::<FixtureProps>(&mobile.props)?, mobile.position, mobile.facing);
    mobile.props.remove("tasks");
    let kingdom = post.kingdom.unwrap_or_else(|| kingdoms::nearest(world, spot));
    if record(world, servant).is_err() {
        employment::take_on(world, servant, Servant { crown_paid: true, kingdom, spot, facing, ..Servant::default() })?;
    }
    let before = record(world, servant)?.tasks.clone();
    let mut unclaimed = before.clone();
    let after: Outcome<Vec<_>> = post.tasks.into_iter().map(|it| task_for(world, it, &mut unclaimed, spot)).collect();
    let after = after?;
    duties::change(world, servant, |tasks| *tasks = after)?;
    leaving::clear_furnishings(world, &before)
}

/// It goes on from a like task among the `former`, so that players keep their missions and their goods on the counter.
fn task_for(world: &mut World, written: FixtureTask, former: &mut Vec<Task>, spot: Position) -> Outcome<Task> {
    let FixtureTask { kind, quality, data, lines } = written;
    let like = former.extract_if(.., |it| it.kind == kind && it.data.get("mission") == data.get("mission")).next();
    let (id, mut furnished) = like.map(|it| (it.id, it.lines)).unwrap_or_default();
    let quality = quality.unwrap_or(Quality::clamped(CROWN_QUALITY));
    let mut task = Task { id, kind, quality, data, lines: Vec::new() };
    for FixtureLine { container, terms } in lines {
        let is_like =
            |line: &mut ContainerInstruction| world.item(line.container).is_ok_and(|it| it.template == container);
        let kept = furnished.extract_if(.., is_like).next();
        let container = kept.map_or_else(|| furnish(world, &container, spot), |line| Ok(line.container))?;
        task.lines.push(ContainerInstruction { container, quality, terms });
    }
    tasks::kind(world, &task.kind)?.check(world, &task)?;
    Ok(task)
}

fn furnish(world: &mut World, template: &str, spot: Position) -> Outcome<ItemId> {
    let mut container = creation::item(world, template, 1)?;
    container.details_mut().fixed = true;
    world.add_item(container, ItemPlace::Ground(spot), LedgerReason::SERVANTS)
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
    speech::say_to(world, greeter, player, Message::with_hints(&words.replacen("{}", &world.definite_name(player), 1)))
}
