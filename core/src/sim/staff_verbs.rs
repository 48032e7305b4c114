//! The staff commands that reach across all rule modules, the clock, the scripts or the host.

use super::{audit, modules::first_answer, views, waiting};
use crate::{
    model::{MobileId, Power, calendar::Date, words},
    protocol::Outcome,
    rules::{
        naming,
        refusals::has_power_over,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{FollowUp, HostRequest, World},
};

crate::messages! {
    SET("staff-verbs-set") = "You set { $property } of { $called } to { $value }.";
    NO_PROPERTY("staff-verbs-no-property") =
        "{ $called } has no property \"{ $property }\". There are skills, stats, hits, bank, loyalty, quality and more.";
    ADVANCED("staff-verbs-advanced") = "{ $span } has passed. It is { $at }.";
}

const ARCHANGEL: Requirement = Requirement::Power(Power::Archangel);

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#set"],
        "#set WHO PROPERTY VALUE",
        "Sets a skill, a stat, hits, bank, loyalty, quality and more.",
        set,
    ),
    HelpTopic::STAFF.verb(
        &["#inspect"],
        "#inspect X",
        "Shows all that the world keeps of a creature or an item.",
        inspect,
    ),
    HelpTopic::STAFF
        .verb(&["#audit"], "#audit", "Checks the world, and shows where gold is and where it came from.", audit)
        .requiring(ARCHANGEL),
    HelpTopic::STAFF
        .verb(&["#time"], "#time advance SPAN", "Runs the world forward: #time advance 30m.", time)
        .requiring(Requirement::Owner),
    HelpTopic::STAFF
        .verb(&["#lua"], "#lua CODE", "Runs Lua with me and it bound, and prints what it returns.", lua)
        .requiring(Requirement::Owner),
    HelpTopic::STAFF.verb(&["#stats"], "#stats", "Shows the size of the world and the server's load.", operate),
    HelpTopic::STAFF.verb(
        &["#ban"],
        "#ban WHO [END] [REASON]",
        "Bans an account, by its exact name or a character's, or else an address, a network or address:WHO. \
         END is a span such as 3d, or a date as YYYY-MM-DD.",
        operate,
    ),
    HelpTopic::STAFF.verb(&["#bans"], "#bans", "Lists the bans that are in force.", operate),
    HelpTopic::STAFF
        .verb(&["#password"], "#password WHO", "Gives an account a new password, and ends its connections.", operate)
        .requiring(ARCHANGEL),
    HelpTopic::STAFF.verb(&["#unban"], "#unban WHO", "Lifts a ban.", operate),
    HelpTopic::STAFF
        .verb(&["#reload"], "#reload", "Reads the scripts, templates and settings again.", operate)
        .requiring(ARCHANGEL),
    HelpTopic::STAFF.verb(&["#backup"], "#backup", "Backs the world up now.", operate).requiring(ARCHANGEL),
    HelpTopic::STAFF
        .verb(&["#shutdown"], "#shutdown [SPAN]", "Warns the players, and stops the server cleanly.", operate)
        .requiring(ARCHANGEL),
];

/// Leaves it to the host, under the verb's own name.
fn operate(world: &mut World, by: MobileId, words: VerbInput) -> Outcome {
    let operation = words.usage.trim_start_matches('#').split(' ').next().unwrap_or_default();
    world.request(HostRequest::Operate { by, operation, argument: words.text.to_owned() });
    Ok(())
}

/// A name, a property and a value may each have several words, so each way to part them is tried.
fn set(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let parts: Vec<_> = words.text.split(' ').collect();
    let mut refusal = words.misused();
    let ways = (1..5).flat_map(|at| [(at, at + 2), (at, at + 1)]).filter(|&(_, end)| end < parts.len());
    for (at, end) in ways {
        let (name, property, value) =
            (parts[..at].join(" "), parts[at..end].join("_").to_lowercase(), parts[end..].join(" "));
        let thing = match naming::thing_or_character(world, player, &name, |_, it| it.mobile().is_some()) {
            Ok(thing) => thing,
            Err(missing) if at == 1 => return Err(missing),
            Err(_) => break,
        };
        has_power_over(world, player, thing)?;
        let called = world.definite_name(thing);
        if let Some(outcome) = first_answer(|module| module.set(world, thing, &property, &value)) {
            return outcome.map(|()| {
                world.tell(player, SET.with("property", property).with("called", called).with("value", value))
            });
        }
        refusal = NO_PROPERTY.with("called", called).with("property", property).into();
    }
    Err(refusal)
}

fn inspect(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let thing = naming::thing_or_character(world, player, words.text, |_, _| true)?;
    world.show_report(player, views::inspection(world, thing)?);
    Ok(())
}

fn audit(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    world.show_report(player, audit::report(world));
    Ok(())
}

fn time(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (action, rest) = words.first()?;
    words.misused().unless(action.is("advance") && !rest.is_empty())?;
    let span = rest.span(waiting::MAX_HURRY)?;
    waiting::hurry(
        world,
        player,
        span,
        Some(ADVANCED.with("span", words::span(span)).with("at", Date::at(world.now() + span))),
    )
}

fn lua(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    world.add_follow_up(FollowUp::Evaluate(player, words.text.to_owned()));
    Ok(())
}
