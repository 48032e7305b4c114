//! Public moongates, which ask where to, and teleporters, which are stepped on or spoken to.

use strum::IntoEnumIterator;

use super::{
    state::Gate,
    travel::{jump, travel},
};
use crate::{
    content::{
        Content,
        fixtures::{DESTINATION, PASSWORD},
        places::Place,
    },
    model::{Facet, Item, ItemId, MobileId, Position, Prop, words},
    protocol::{Form, Outcome},
    world::{Allegiance, DialogCallback, TravelMethod, World},
};

pub(super) const MOONGATE: &str = "moongate";
pub(super) const TELEPORTER: &str = "teleporter";

crate::messages! {
    TOO_FAR("movement-gate-too-far", cliloc 1019002) = "You are too far away to use the gate.";
    CRIMINAL("movement-gate-criminal", cliloc 1005561) = "Thou'rt a criminal and cannot escape so easily.";
    IN_BATTLE("movement-gate-in-battle", cliloc 1005564) = "Wouldst thou flee during the heat of battle??";
    MURDERER("movement-gate-murderer") = "No gate will take a murderer to Trammel.";
    FELUCCA("movement-gate-felucca-warning") = "On Felucca, other players may attack you and your followers.";
    LEADS_NOWHERE("movement-gate-leads-nowhere") = "It leads nowhere.";
    WAITS_FOR_A_WORD("movement-gate-needs-word") = "Nothing happens. It seems to be listening.";
    TITLE("movement-gate-title") = "Moongate";
    PICK("movement-gate-pick") = "Pick your destination";
    STRANGE_TITLE("movement-gate-strange-title") = "A gate";
    STRANGE("movement-gate-strange") = "{ $opener } opened this gate. To go through, `enter` it.";
    GO_THROUGH("movement-gate-go-through") = "This gate leads to { $place }. Go through?";
    WILDERNESS("movement-gate-wilderness") = "the wilderness";
    ON_FACET("movement-gate-stop-on-facet") = "{ $town } on { $facet }";
}

const REACH: u16 = 1;
const EARSHOT: u16 = 3;
/// How far from where a gate leads its traveller may be put down.
const SETTLING_RADIUS: u16 = 8;
const SOUND: u16 = 0x1FE;

/// The places that the public moongates join.
fn stops(content: &Content) -> impl Iterator<Item = &Place> {
    content.places.values().filter(|place| place.has_rule(MOONGATE))
}

pub fn is_gate(world: &World, item: ItemId) -> bool {
    world.item(item).map(|item| world.item_template(item)).is_ok_and(|it| it.is(MOONGATE) || it.is(TELEPORTER))
}

fn prop<'a>(world: &'a World, item: ItemId, name: &str) -> Option<&'a Prop> {
    world.item(item).ok()?.details().props.get(name)
}

fn opener(world: &World, gate: ItemId) -> Option<MobileId> {
    world.item(gate).ok()?.details().gate?.opened_by
}

/// Who opened it, if that was nobody of this player's party. Such a gate could be set in a doorway as a wall or a trap.
fn strange_opener(world: &World, player: MobileId, gate: ItemId) -> Option<MobileId> {
    opener(world, gate).filter(|&opener| !matches!(world.stance(player, opener), Allegiance::Own | Allegiance::Party))
}

/// The gates within so many tiles that act on this player at a step.
pub(super) fn underfoot(world: &World, player: MobileId, centre: Position, tiles: u16) -> impl Iterator<Item = ItemId> {
    world.items_near(centre, tiles).into_iter().filter(move |&item| {
        is_gate(world, item) && prop(world, item, PASSWORD).is_none() && strange_opener(world, player, item).is_none()
    })
}

pub(super) fn stepped(world: &mut World, player: MobileId) -> Outcome {
    let here = world.position_of(player)?;
    let Some(gate) = world
        .items_near(here, 0)
        .into_iter()
        .find(|&item| is_gate(world, item) && prop(world, item, PASSWORD).is_none() && is_at_hand(world, player, item))
    else {
        return Ok(());
    };
    if let Some(opener) = strange_opener(world, player, gate) {
        world.tell(player, STRANGE.with("opener", world.definite_name(opener)));
        return Ok(());
    }
    let outcome = enter(world, player, gate);
    world.tell_if_refused(player, outcome);
    Ok(())
}

pub(super) fn enter(world: &mut World, player: MobileId, gate: ItemId) -> Outcome {
    WAITS_FOR_A_WORD.when(prop(world, gate, PASSWORD).is_some())?;
    admit(world, player, gate)?;
    if world.is_a(gate, MOONGATE) {
        return offer_stops(world, player, gate);
    }
    if strange_opener(world, player, gate).is_none() {
        return teleport(world, player, gate);
    }
    let place = world.content.places.around(destination(world, gate)?).next();
    let place = place.map_or_else(|| WILDERNESS.to_string(), |(_, place)| place.name.clone());
    world.confirm(player, STRANGE_TITLE, GO_THROUGH.with("place", place), move |world| {
        admit(world, player, gate)?;
        teleport(world, player, gate)
    })
}

/// Takes the gate beside a player who is on a journey and knows where to.
pub(super) fn pass(world: &mut World, player: MobileId, to: Position) -> Outcome {
    let gate = underfoot(world, player, world.position_of(player)?, REACH).next().ok_or(TOO_FAR)?;
    admit(world, player, gate)?;
    let to = if world.is_a(gate, MOONGATE) { to } else { destination(world, gate)? };
    cross(world, player, to, jump)
}

/// The teleporter in earshot whose word is in the line.
pub(super) fn listening(world: &World, player: MobileId, line: &str) -> Option<ItemId> {
    let is_called = |word: &str| {
        let (wanted, said): (Vec<_>, Vec<_>) = (words::split(word).collect(), words::split(line).collect());
        !wanted.is_empty() && said.windows(wanted.len()).any(|run| run == wanted)
    };
    world.items_near(world.position_of(player).ok()?, EARSHOT).into_iter().find(|&item| {
        world.is_a(item, TELEPORTER)
            && prop(world, item, PASSWORD).and_then(Prop::as_str).is_some_and(is_called)
            && world.in_line_of_sight(player, item)
    })
}

pub(super) fn heard(world: &mut World, player: MobileId, line: &str) {
    if let Some(teleporter) = listening(world, player, line) {
        let outcome = teleport(world, player, teleporter);
        world.tell_if_refused(player, outcome);
    }
}

fn is_at_hand(world: &World, player: MobileId, gate: ItemId) -> bool {
    world.within(REACH, player, gate) && world.in_line_of_sight(player, gate)
}

fn admit(world: &World, player: MobileId, gate: ItemId) -> Outcome {
    TOO_FAR.unless(is_at_hand(world, player, gate))?;
    let (fighter, is_a_moongate) = (&world.mobile(player)?.fighter, world.is_a(gate, MOONGATE));
    CRIMINAL.when(fighter.is_criminal() && (is_a_moongate || opener(world, gate).is_some()))?;
    IN_BATTLE.when(is_a_moongate && fighter.grudges_end().is_some_and(|end| world.now() < end))
}

/// The stops on the player's own facet come first.
fn offer_stops(world: &mut World, player: MobileId, gate: ItemId) -> Outcome {
    let (here, content) = (world.position_of(gate)?, world.content.clone());
    let facets = [here.facet].into_iter().chain(Facet::iter().filter(|&facet| facet != here.facet));
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for facet in facets {
        for stop in stops(&content).filter(|stop| stop.is_on(facet) && !(facet == here.facet && stop.contains(here))) {
            let (town, to) = (stop.name.trim_end_matches(" Moongate"), stop.on(facet));
            let label = if facet == here.facet {
                town.to_owned()
            } else {
                ON_FACET.with("town", town).with("facet", facet).into()
            };
            let go = move |world: &mut World| {
                admit(world, player, gate)?;
                cross(world, player, to, travel)
            };
            choices.push((label, Box::new(go)));
        }
    }
    LEADS_NOWHERE.when(choices.is_empty())?;
    world.offer(player, Form::new(TITLE).paragraph(FELUCCA), PICK, choices)
}

pub fn aim_gate(gate: &mut Item, leads_to: Position, opened_by: MobileId) {
    gate.details_mut().gate = Some(Gate { leads_to, opened_by: Some(opened_by) });
}

fn destination(world: &World, teleporter: ItemId) -> Outcome<Position> {
    if let Some(gate) = world.item(teleporter)?.details().gate {
        return Ok(gate.leads_to);
    }
    prop(world, teleporter, DESTINATION)
        .and_then(|to| serde::Deserialize::deserialize(to).ok())
        .ok_or(LEADS_NOWHERE.into())
}

fn teleport(world: &mut World, player: MobileId, teleporter: ItemId) -> Outcome {
    cross(world, player, destination(world, teleporter)?, travel)
}

fn cross(
    world: &mut World,
    player: MobileId,
    to: Position,
    go: fn(&mut World, MobileId, Position, TravelMethod) -> Outcome,
) -> Outcome {
    let to = world.terrain().nearest_standing(to, SETTLING_RADIUS).ok_or(LEADS_NOWHERE)?;
    let traveller = world.present(player)?;
    MURDERER
        .when(to.facet == Facet::Trammel && traveller.position.facet != to.facet && traveller.fighter.is_murderer())?;
    go(world, player, to, TravelMethod::Gate)?;
    world.play_sound(to, SOUND);
    Ok(())
}
