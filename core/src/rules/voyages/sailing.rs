//! Who may sail, from where and to where.

use super::{crossing::Passenger, departure, directions};
use crate::{
    model::{Gold, GoldAccount, Key, MobileId, ScriptEvent, words},
    protocol::Outcome,
    rules::{cluster, combat, goods, pets, refusals::alive, verb::VerbInput},
    world::World,
};

crate::messages! {
    pub(super) ALONE("voyages-alone") = "There is no other realm to sail to.";
    NO_SUCH_REALM("voyages-no-such-realm") = "There is no realm called \"{ $typed }\". Type `realms` for the list.";
    ALREADY_THERE("voyages-already-there") = "You are in the realm of { $realm } already.";
    REALM_DOWN("voyages-realm-down") = "The realm of { $realm } is down, so no ship sails there now.";
    NOT_AT_DOCKS("voyages-not-at-docks") = "Ships sail from a capital's docks. Type `go docks` in town.";
    JAILED("voyages-jailed") = "No ship takes a prisoner.";
    FIGHTING("voyages-fighting") = "You cannot sail in a fight, or just after one.";
    TRADING("voyages-trading") = "Finish your trade before you sail.";
    UNLISTED("voyages-unlisted") = "The other realms do not know of you yet. Try again in a moment.";
    RESTING("voyages-resting") = "You have sailed often lately. You can sail again in { $wait }.";
}

/// The rule of a place from which ships sail.
pub(super) const DOCKS: &str = "docks";

pub(super) fn sail_by_name(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return directions::list_realms(world, player, words);
    }
    sail(world, player, words.without(&["to", "for"]).text)
}

pub(super) fn sail(world: &mut World, player: MobileId, realm: &str) -> Outcome {
    let from = cluster::own_realm(world).ok_or(ALONE)?.clone();
    let to = destination(world, &from, realm)?;
    check_is_free(world, player)?;
    let passenger = passenger(world, player, from)?;
    check_has_rested(world, player)?;
    pets::stragglers(world, player)?;
    departure::check_fits(world, player, &passenger)?;
    world.ask_scripts(ScriptEvent::BeforeSail, (player, &to))?;

    let (now, rest) = (world.now(), world.settings().ultima.voyages.rest_minutes.duration());
    let voyager = &mut world.player_mut(player)?.voyager;
    voyager.rested_at = voyager.rested_at.max(now) + rest;
    departure::begin(world, player, passenger, to)
}

fn destination(world: &World, from: &Key, typed: &str) -> Outcome<Key> {
    cluster::check_up(world)?;
    let realm = cluster::realm(world, typed).ok_or_else(|| NO_SUCH_REALM.with("typed", typed))?;
    ALREADY_THERE.with("realm", from).when(realm.name == *from)?;
    REALM_DOWN.with("realm", &realm.name).unless(realm.is_up)?;
    Ok(realm.name.clone())
}

fn check_is_free(world: &World, player: MobileId) -> Outcome {
    alive(world, player)?;
    let me = world.mobile(player)?;
    JAILED.when(me.fighter.is_jailed())?;
    FIGHTING.when(combat::opponent(me).is_some() || !combat::time_to_linger(world, player).is_zero())?;
    let has_deal_pending = world.balance(&GoldAccount::Escrow(player)) > Gold(0);
    TRADING.when(goods::trade_partner(world, player).is_some() || has_deal_pending)
}

fn passenger(world: &World, player: MobileId, from: Key) -> Outcome<Passenger> {
    let me = world.mobile(player)?;
    let mut places = world.content.places.around(me.position);
    let (docks, _) = places.find(|(_, place)| place.has_rule(DOCKS)).ok_or(NOT_AT_DOCKS)?;
    let serial = cluster::character(world, &me.name).ok_or(UNLISTED)?.serial;
    Ok(Passenger { name: me.name.clone(), serial, from, docks: docks.clone(), facet: me.position.facet })
}

/// The database keeps each crossing for weeks, so nobody may make them without end.
fn check_has_rested(world: &World, player: MobileId) -> Outcome {
    let settings = &world.settings().ultima.voyages;
    let allowed_ahead = settings.rest_minutes.duration() * (settings.at_once.0 - 1);
    let wait = world.player(player)?.voyager.rested_at.since(world.now()).saturating_sub(allowed_ahead);
    RESTING.with("wait", words::span(wait)).unless(wait.is_zero())
}
