//! Work that takes time, stroke by stroke, and the tools for it.

use crate::{
    model::{Item, ItemId, MobileId, Position, Quality, Skill, words},
    protocol::{Animation, Outcome},
    world::{Activity, World},
};

crate::messages! {
    NO_TOOL("goods-no-tool") = "You need { $tool } for that.";
    INTERRUPTED("goods-interrupted") = "You break off your work.";
    LADEN("goods-laden") = "You can carry no more.";
    IN_JAIL("goods-in-jail") = "No work can be done in the jail.";
}

/// Keeps the player busy, with one stroke after another for as long as `stroke` returns true. Moving ends it.
pub(super) fn begin(
    world: &mut World,
    player: MobileId,
    stroke: impl FnMut(&mut World) -> Outcome<bool> + 'static,
) -> Outcome {
    IN_JAIL.when(world.mobile(player)?.fighter.is_jailed())?;
    let (at, ticket) = (world.position_of(player)?, world.begin_activity(player, Activity::Waiting)?);
    world.online_state_mut(player)?.labour.ticket = Some(ticket);
    queue(world, Job { player, ticket, at, stroke: Box::new(stroke) });
    Ok(())
}

type Stroke = Box<dyn FnMut(&mut World) -> Outcome<bool>>;

struct Job {
    player: MobileId,
    ticket: u32,
    at: Position,
    stroke: Stroke,
}

fn queue(world: &mut World, mut job: Job) {
    world.animate(job.player, Animation::Work);
    let stroke_time = world.settings().ultima.goods.stroke_seconds.duration();
    if world.manual_clock {
        world.hurry_to(world.now() + stroke_time);
    }
    world.after(stroke_time, move |world| {
        let player = job.player;
        if !world.holds_ticket(player, job.ticket) || !is_working(world, player) {
            return Ok(());
        }
        let stayed = world.present(player).is_ok_and(|me| me.position == job.at && me.is_alive());
        match INTERRUPTED.unless(stayed).and_then(|()| (job.stroke)(world)) {
            Ok(true) => queue(world, job),
            outcome => {
                world.tell_if_refused(player, outcome);
                world.then(move |world| world.end_activity(player));
            }
        }
        Ok(())
    });
}

fn is_working(world: &World, player: MobileId) -> bool {
    let ticket = world.online_state(player).ok().and_then(|online_state| online_state.labour.ticket);
    ticket.is_some_and(|ticket| world.holds_ticket(player, ticket))
}

pub(super) fn interrupt(world: &mut World, player: MobileId) {
    if is_working(world, player) {
        world.tell(player, INTERRUPTED);
        world.end_activity(player);
    }
}

/// Whether the item has this template or is of this kind.
pub(super) fn answers_to(world: &World, item: &Item, name: &str) -> bool {
    item.template == name || world.item_template(item).is(name)
}

pub(super) fn any_answers_to(world: &World, items: impl IntoIterator<Item = ItemId>, name: &str) -> bool {
    items.into_iter().any(|id| world.item(id).is_ok_and(|item| answers_to(world, item, name)))
}

/// `a reed pen` for a template, `a blade` for a kind.
pub(super) fn called(world: &World, name: &str) -> String {
    world.content.items.get(name).map_or_else(|| words::with_article(&name.replace('_', " ")), |item| item.counted(1))
}

/// A tool counts in the hand or in the pack.
pub(super) fn require_tool(world: &World, player: MobileId, tool: Option<&str>) -> Outcome {
    let Some(tool) = tool else { return Ok(()) };
    let at_hand = world.packed(player).into_iter().chain(world.mobile(player)?.worn.iter().copied());
    NO_TOOL.with("tool", called(world, tool)).unless(any_answers_to(world, at_hand, tool))
}

pub(super) fn require_strength(world: &World, player: MobileId) -> Outcome {
    LADEN.when(world.load(player) >= world.mobile(player)?.max_load())
}

/// The quality that skill alone gives: 20 with none, 100 at 100.
pub(super) fn workmanship(world: &World, player: MobileId, skill: Skill) -> i64 {
    20 + world.mobile(player).map_or(0, |me| i64::from(me.skill(skill).0)) * 8 / 100
}

/// Bulk goods come in grades of ten, so that a day's work makes few stacks.
pub(super) fn grade(quality: i64) -> Quality {
    Quality::clamped((quality / 10 * 10).max(10))
}
