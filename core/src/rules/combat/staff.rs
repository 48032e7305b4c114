//! `#kill`, `#resurrect`, `#jail` and `#pardon`, and the properties of `#set` that concern fights.

use super::{
    crime::{jail, murder, standing},
    death::{
        corpses::corpse_of,
        dying,
        raising::{RAISED_HITS, raise_pet, raise_wild, resurrect},
    },
    fights::is_invulnerable,
    poison::{cure, poison},
};
use crate::{
    model::{EntityId, MobileId},
    protocol::{Outcome, Target},
    rules::{
        naming,
        refusals::has_power_over,
        verb::{HelpTopic, Verb, VerbInput, flag, number},
    },
    world::{CursorSpec, TargetPreference, World},
};

crate::messages! {
    NOT_ALIVE("combat-staff-not-alive") = "That is not alive.";
    INVULNERABLE("combat-staff-invulnerable") = "{ $victim } cannot die. Use `#remove` to take it away.";
    RAISED("combat-staff-raised") = "You raise { $name }.";
    PARDONED("combat-staff-pardoned") = "You pardon { $prisoner }.";
    NAME_OR_TERM("combat-staff-name-or-term") =
        "There are characters called \"{ $short }\" and \"{ $long }\". Put the name that you mean in quotes.";
    NO_POISON("combat-staff-no-poison") = "Poison is none, lesser, regular, greater, deadly or lethal.";
    KILL_WHOM("combat-staff-kill-whom") = "Kill whom?";
    RAISE_WHOM("combat-staff-raise-whom") = "Raise whom?";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(&["#kill"], "#kill [X]", "Kills a creature or a player, which leaves a corpse.", typed_kill),
    HelpTopic::STAFF.verb(
        &["#resurrect", "#res"],
        "#resurrect [X]",
        "Raises a ghost at no cost. A corpse gives a wild creature, or a bonded pet back to its owner.",
        typed_resurrect,
    ),
    HelpTopic::STAFF.verb(
        &["#jail"],
        "#jail WHO [DAYS] | #jail WHO ask",
        "Jails a character, online or not, for one day of real time or more. With ask, a form offers days and cells.",
        typed_jail,
    ),
    HelpTopic::STAFF.verb(
        &["#pardon", "#unjail"],
        "#pardon WHO",
        "Frees a character from jail with no fine, and forgets their crimes and murders.",
        typed_pardon,
    ),
];

fn typed_kill(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let is_alive: TargetPreference =
        |world, _, it| it.mobile().is_some_and(|it| world.mobile(it).is_ok_and(|it| it.is_alive()));
    act_on(world, staff, words, CursorSpec::new(KILL_WHOM).preferring(is_alive), slay)
}

fn typed_resurrect(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let ghost = world.character_named(words.text).filter(|&it| world.mobile(it).is_ok_and(|it| !it.is_alive()));
    let is_dead: TargetPreference = |world, _, it| match it {
        EntityId::Item(item) => corpse_of(world, item).is_ok(),
        EntityId::Mobile(id) => world.mobile(id).is_ok_and(|it| !it.is_alive()),
    };
    match ghost {
        Some(ghost) => raise(world, staff, ghost.into()),
        None => act_on(world, staff, words, CursorSpec::new(RAISE_WHOM).preferring(is_dead), raise),
    }
}

fn typed_jail(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let (rest, last) = words.last()?;
    let has_term = !rest.is_empty() && world.character_named(words.text).is_none();
    let could_be_a_term = last.is("ask") || last.text.parse::<i64>().is_ok();
    if !has_term && could_be_a_term && world.character_named(rest.text).is_some() {
        return Err(NAME_OR_TERM.with("short", rest.text).with("long", words.text).into());
    }
    let (name, days) = match last.text.parse::<i64>() {
        Ok(days) if has_term => (rest, Some(days.try_into().unwrap_or(0))),
        _ if has_term && last.is("ask") => (rest, None),
        _ => (words, Some(1)),
    };
    let prisoner = naming::character(world, staff, name.text)?;
    has_power_over(world, staff, prisoner)?;
    jail::sentence(world, staff, prisoner, days)
}

fn typed_pardon(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let prisoner = naming::character(world, staff, words.text)?;
    jail::pardon(world, prisoner)?;
    world.tell(staff, PARDONED.with("prisoner", world.definite_name(prisoner)));
    Ok(())
}

/// On the thing named, or else on the one picked with a cursor.
fn act_on(
    world: &mut World,
    staff: MobileId,
    words: VerbInput,
    aim: CursorSpec,
    act: fn(&mut World, MobileId, EntityId) -> Outcome,
) -> Outcome {
    naming::refuse_namesakes(world, staff, words.text)?;
    world.preset_target(staff, (!words.is_empty()).then(|| Target::Named(words.text.to_owned())));
    world.pick(staff, aim, move |world, target| {
        let thing = target.entity().ok_or(NOT_ALIVE)?;
        has_power_over(world, staff, thing)?;
        act(world, staff, thing)
    })
}

fn slay(world: &mut World, _: MobileId, thing: EntityId) -> Outcome {
    let victim = world.present(thing.mobile().ok_or(NOT_ALIVE)?)?;
    NOT_ALIVE.unless(victim.is_alive())?;
    INVULNERABLE.with("victim", victim.definite_name()).when(is_invulnerable(world, victim))?;

    dying::kill(world, victim.id, None)
}

fn raise(world: &mut World, staff: MobileId, thing: EntityId) -> Outcome {
    let raised = match thing {
        EntityId::Mobile(ghost) => resurrect(world, ghost).map(|()| ghost)?,
        EntityId::Item(item) => match corpse_of(world, item)? {
            corpse if corpse.service.is_some() => raise_pet(world, item, RAISED_HITS)?,
            corpse => match corpse.owner.filter(|_| corpse.is_a_players()) {
                Some(ghost) => resurrect(world, ghost).map(|()| ghost)?,
                None => raise_wild(world, item)?,
            },
        },
    };
    if raised != staff {
        world.set_it(staff, raised);
        world.tell(staff, RAISED.with("name", world.definite_name(raised)));
    }
    Ok(())
}

pub(super) fn set(world: &mut World, id: MobileId, property: &str, value: &str) -> Option<Outcome> {
    Some(match property {
        "criminal" => flag(value).and_then(|is_criminal| standing::set_criminal(world, id, is_criminal)),
        "murders" => number(value).and_then(|murders| murder::set_murders(world, id, murders)),
        "poison" if value.eq_ignore_ascii_case("none") => {
            cure(world, id);
            Ok(())
        }
        "poison" => value.parse().map_err(|_| NO_POISON.into()).and_then(|level| poison(world, id, None, level)),
        _ => return None,
    })
}
