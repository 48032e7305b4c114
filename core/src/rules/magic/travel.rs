//! Who may travel by magic and where to, and the gates of Gate Travel.

use std::time::Duration;

use crate::{
    model::{Direction, ItemId, ItemPlace, LedgerReason, MobileId, Position, terrain::WalkerKind},
    protocol::{Event, Outcome},
    rules::{
        creation,
        land::{houses, rights, state::HouseRole},
        movement, skills,
    },
    world::{StoredTimer, VIEW_RANGE, World},
};

crate::messages! {
    BLOCKED("magic-travel-blocked", cliloc 501942) = "That location is blocked.";
    FORBIDDEN("magic-travel-forbidden", cliloc 501802) = "Thy spell doth not appear to work...";
    OVERLOADED("magic-travel-overloaded", cliloc 502359) = "Thou art too encumbered to move.";
    CRIMINAL("magic-travel-criminal", cliloc 1005561) = "Thou'rt a criminal and cannot escape so easily.";
    IN_BATTLE("magic-travel-in-battle", cliloc 1005564) = "Wouldst thou flee during the heat of battle??";
    OTHER_FACET("magic-travel-other-facet", cliloc 1005569) = "You can not recall to another facet.";
    GATE_THERE("magic-travel-gate-there", cliloc 1071242) = "There is already a gate there.";
    PRIVATE("magic-travel-private") = "Only the friends of { $house } can work such magic in it.";
    OPENS("magic-travel-gate-opens") = "A shimmering gate opens. To go through, `enter` it.";
    CLOSES("magic-travel-gate-closes") = "The shimmering gate closes.";
}

const GATE: &str = "spell_gate";
/// A grudge lasts two minutes from the attack, and bars travel for the first half minute.
const GRUDGE_LEFT_WHEN_COOL: Duration = Duration::from_secs(90);

pub(super) const CLOSE: StoredTimer = StoredTimer::on_item("magic.gate", close);

pub(super) fn is_open_to_magic(world: &World, at: Position) -> Outcome {
    FORBIDDEN.when(["no_recall", "jail", "staff_only"].iter().any(|rule| world.content.places.rule_holds(rule, at)))
}

/// A door that stands open lets a stranger walk in, but lets none of their magic in.
pub(super) fn may_reach_into(world: &World, caster: MobileId, at: Position) -> Outcome {
    let Some((_, plot)) = houses::at(world, at) else { return Ok(()) };
    PRIVATE.with("house", plot.name()).when(rights::role(world, plot, caster) < HouseRole::Friend)
}

fn footing(world: &World, at: Position) -> Outcome<Position> {
    world.terrain().stand_at(at).filter(|&at| world.obstacle_at(at).is_none()).ok_or(BLOCKED.into())
}

/// Where one would stand on that tile, if nobody does.
pub fn free_tile(world: &World, at: Position) -> Outcome<Position> {
    let at = footing(world, at)?;
    BLOCKED.when(world.is_occupied(at))?;
    Ok(at)
}

fn may_cross(world: &World, caster: MobileId, to: Position) -> Outcome<Position> {
    let here = world.position_of(caster)?;
    OTHER_FACET.unless(here.facet == to.facet)?;
    is_open_to_magic(world, here)?;
    is_open_to_magic(world, to)?;
    may_reach_into(world, caster, to)?;
    footing(world, to)
}

fn may_escape(world: &World, caster: MobileId) -> Outcome {
    let fighter = &world.mobile(caster)?.fighter;
    CRIMINAL.when(fighter.is_criminal())?;
    IN_BATTLE.when(fighter.grudges_end().is_some_and(|end| world.now() + GRUDGE_LEFT_WHEN_COOL < end))
}

fn is_light_enough(world: &World, caster: MobileId) -> Outcome {
    OVERLOADED.when(skills::is_overloaded(world, world.mobile(caster)?))
}

/// Returns where the caster would land.
pub fn may_teleport(world: &World, caster: MobileId, to: Position) -> Outcome<Position> {
    is_light_enough(world, caster)?;
    free_tile(world, may_cross(world, caster, to)?)
}

/// Returns where the caster would land. Someone who stands there does not block a rune.
pub fn may_recall(world: &World, caster: MobileId, to: Position) -> Outcome<Position> {
    may_escape(world, caster)?;
    is_light_enough(world, caster)?;
    may_cross(world, caster, to)
}

fn has_gate(world: &World, at: Position) -> bool {
    world.items_near(at, 0).into_iter().any(|item| movement::is_gate(world, item))
}

/// Returns where the far gate would stand.
pub fn may_open_gates(world: &World, caster: MobileId, to: Position) -> Outcome<Position> {
    may_escape(world, caster)?;
    let (here, to) = (world.position_of(caster)?, may_cross(world, caster, to)?);
    may_reach_into(world, caster, here)?;
    GATE_THERE.when(has_gate(world, here))?;
    if !has_gate(world, to) {
        return Ok(to);
    }
    // It opens beside another spell's gate, or one mage could keep all others from where a shop's rune leads.
    let is_a_spells = |item| world.item(item).is_ok_and(|it| it.template == GATE);
    GATE_THERE.unless(world.items_near(to, 0).into_iter().any(is_a_spells))?;
    let mut beside = Direction::ALL.into_iter().filter_map(|way| world.terrain().step(to, way, WalkerKind::Player));
    beside.find(|&at| !has_gate(world, at) && may_cross(world, caster, at).is_ok()).ok_or(GATE_THERE.into())
}

/// One where the caster stands and one at the far end, each leading to the other.
pub fn open_gates(world: &mut World, caster: MobileId, to: Position, span: Duration) -> Outcome {
    let (here, to) = (world.position_of(caster)?, may_open_gates(world, caster, to)?);
    for (at, leads_to) in [(here, to), (to, here)] {
        let mut gate = creation::item(world, GATE, 1)?;
        movement::aim_gate(&mut gate, leads_to, caster);
        let gate = world.add_item(gate, ItemPlace::Ground(at), LedgerReason::SPELLS)?;
        world.set_timer(gate, &CLOSE, world.now() + span);
        world.send_near(at, VIEW_RANGE, Event::Narration(OPENS.into()));
    }
    Ok(())
}

fn close(world: &mut World, gate: ItemId) -> Outcome {
    world.send_around(world.position_of(gate)?, Event::Narration(CLOSES.into()));
    world.remove_item(gate, LedgerReason::SPELLS)
}
