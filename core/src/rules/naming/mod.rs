//! Turns what a player typed, such as `horse 2`, into the thing that they could have clicked.

mod bearings;
mod crimes;
mod fit;
mod labels;
mod matching;
mod namesakes;

pub use bearings::{stride, tile, whereabouts};
pub use crimes::{is_crime, is_doubtful};
pub use fit::{NameMatch, fit};
pub use matching::is_townsperson;
use matching::matches;
pub use namesakes::refuse_namesakes;

use super::refusals::OUT_OF_SIGHT;
use crate::{
    model::{EntityId, ItemId, Mobile, MobileId, Position, words},
    protocol::{Failure, Form, Message, Outcome, Target},
    world::{CursorSpec, DialogCallback, VIEW_RANGE, World},
};

crate::messages! {
    WRONG_KIND("naming-wrong-kind") = "You cannot do that with { $thing }.";
    NOT_IN_HAND("naming-not-in-hand") = "You are not carrying { $item }.";
    NO_SUCH_PLAYER("naming-no-such-player") = "There is no character called \"{ $name }\".";
    WHICH("naming-which-title") = "Which do you mean?";
    CHOOSE("naming-which-label") = "Choose";
    CANDIDATE("naming-which-option") = "{ $thing }, { $whereabouts }";
}

/// A question lists no more than this many.
const MAX_CHOICES: usize = 9;

/// Where to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchScope {
    Mobiles,
    /// Worn, or in the pack.
    Carried,
    /// Carried, on the ground, or in an open container.
    Items,
    All,
}

/// The nearest thing of that name that the verb can act on. If it can act on none, the nearest of them all, so that
/// the rule can say what is wrong. The thing becomes `it`.
pub fn find(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: SearchScope,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    let found = peek(world, player, name, among, can_act_on)?;
    world.note_name(player, name, found);
    if found != player.into() {
        world.set_it(player, found);
    }
    Ok(found)
}

/// As `find`, but it changes nothing.
pub fn peek(
    world: &World,
    player: MobileId,
    name: &str,
    among: SearchScope,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    match matches(world, player, name, among, &can_act_on) {
        Ok(found) => Ok(found[0]),
        Err(missing) => Err(found_elsewhere(world, player, name, among).map_or(missing, Failure::from)),
    }
}

/// The refusal for a name that means something outside the scope.
fn found_elsewhere(world: &World, player: MobileId, name: &str, among: SearchScope) -> Option<Message> {
    if among == SearchScope::All {
        return None;
    }
    let thing = matches(world, player, name, SearchScope::All, &|_, _| true).ok()?[0];
    if among == SearchScope::Carried && thing.item().is_some() {
        return Some(NOT_IN_HAND.with("item", world.definite_name(thing)));
    }
    Some(WRONG_KIND.with("thing", world.definite_name(thing)))
}

pub fn mobile(
    world: &mut World,
    player: MobileId,
    name: &str,
    can_act_on: impl Fn(&World, &Mobile) -> bool,
) -> Outcome<MobileId> {
    let fits = |world: &World, id: EntityId| {
        id.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| can_act_on(world, it))
    };
    let found = find(world, player, name, SearchScope::Mobiles, fits)?;
    found.mobile().ok_or_else(|| WRONG_KIND.with("thing", world.definite_name(found)).into())
}

pub fn item(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: SearchScope,
    can_act_on: impl Fn(&World, ItemId) -> bool,
) -> Outcome<ItemId> {
    let fits = |world: &World, id: EntityId| id.item().is_some_and(|id| can_act_on(world, id));
    let found = find(world, player, name, among, fits)?;
    found.item().ok_or_else(|| WRONG_KIND.with("thing", world.definite_name(found)).into())
}

/// A player by exact name, which may be in quotes, anywhere, online or not.
pub fn character(world: &World, player: MobileId, name: &str) -> Outcome<MobileId> {
    if name.eq_ignore_ascii_case("me") {
        return Ok(player);
    }
    world.character_named(name.trim_matches('"')).ok_or_else(|| NO_SUCH_PLAYER.with("name", name).into())
}

/// As `find`, or failing that a player by exact name, anywhere.
pub fn thing_or_character(
    world: &mut World,
    player: MobileId,
    name: &str,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    refuse_namesakes(world, player, name)?;
    find(world, player, name, SearchScope::All, can_act_on)
        .or_else(|missing| world.character_named(name).map(Into::into).ok_or(missing))
}

/// Like `find`, where a wrong guess would cost something: if the verb could act on several, the player is asked.
pub fn find_surely(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: SearchScope,
    can_act_on: impl Fn(&World, EntityId) -> bool,
    then: impl Fn(&mut World, EntityId) -> Outcome + Clone + 'static,
) -> Outcome {
    let found = matches(world, player, name, among, &can_act_on)?;
    if found.len() == 1 || !can_act_on(world, found[0]) {
        world.set_it(player, found[0]);
        world.note_name(player, name, found[0]);
        return then(world, found[0]);
    }
    let here = world.position_of(player)?;
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for thing in found.into_iter().take(MAX_CHOICES) {
        let there = world.position_of(thing).unwrap_or(here);
        let label = CANDIDATE.with("thing", full_name(world, thing)).with("whereabouts", whereabouts(here, there));
        let then = then.clone();
        choices.push((label.into(), Box::new(move |world| then(world, thing))));
    }
    world.offer(player, Form::new(WHICH), CHOOSE, choices)
}

pub fn full_name(world: &World, thing: EntityId) -> String {
    match thing {
        EntityId::Mobile(id) => world.mobile(id).map(Mobile::full_name),
        EntityId::Item(id) => world.item(id).map(|item| world.item_name(item)),
    }
    .unwrap_or_default()
}

/// The target that was typed with a command, if one was.
pub fn typed_target(name: &str) -> Option<Target> {
    if name.is_empty() { None } else { Some(Target::Named(name.to_owned())) }
}

/// What is lawful comes first, and a doubtful name that would lead to a crime is refused.
fn find_for_cursor(world: &mut World, player: MobileId, name: &str, cursor: &CursorSpec) -> Outcome<EntityId> {
    let suits = |world: &World, it| (cursor.prefer)(world, player, it);
    let is_lawful = |world: &World, it| suits(world, it) && !crimes::is_crime(world, player, it, cursor.intent);
    if is_lawful(world, peek(world, player, name, SearchScope::All, is_lawful)?) {
        return find(world, player, name, SearchScope::All, is_lawful);
    }
    crimes::check(world, player, name, peek(world, player, name, SearchScope::All, suits)?, cursor.intent)?;
    find(world, player, name, SearchScope::All, suits)
}

/// Makes what a client gave for a cursor into a thing in view, or a tile in view.
pub fn target(world: &mut World, player: MobileId, given: Target, cursor: &CursorSpec) -> Outcome<Target> {
    let here = world.position_of(player)?;
    let target = match given {
        Target::Named(name) => match tile(here, &name).filter(|_| cursor.allows_ground) {
            Some(at) => Target::Ground(at),
            None => {
                return find_for_cursor(world, player, &words::clean_line(&name), cursor).map(Target::Entity);
            }
        },
        Target::Ground(at) => Target::Ground(Position { facet: here.facet, ..at }),
        entity => entity,
    };
    let in_view = match target {
        Target::Entity(thing) => world.is_in_view(player, thing),
        Target::Ground(at) => at.is_within(VIEW_RANGE, here) && at.offset(0, 0).is_some(),
        Target::Named(_) => false,
    };
    OUT_OF_SIGHT.unless(in_view)?;
    Ok(target)
}
