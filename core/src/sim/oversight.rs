//! The staff commands that reach across all subjects, the clock, the scripts or the host.

use super::{audit, looking, subjects::first_answer, views};
use crate::{
    model::{MobileId, Power, calendar::Date, words},
    protocol::{Message, Outcome, Report},
    rules::{
        naming::{self, Among},
        verb::{Needs, Run, Verb, Words},
    },
    world::{HostRequest, Work, World},
};

const SET: Message = Message::new("You set {} of {} to {}.");
const NO_PROPERTY: Message =
    Message::new("{} has no property \"{}\". There are skills, stats, hits, bank, loyalty, quality and more.");
const ADVANCED: Message = Message::new("{} has passed. It is {}.");
const SOUND: Message = Message::new("No fault was found.");

const fn staff(
    names: &'static [&'static str],
    usage: &'static str,
    help: &'static str,
    needs: Needs,
    run: Run,
) -> Verb {
    Verb { names, usage, help, topic: "Staff", needs, run }
}

const DEMIGOD: Needs = Needs::Power(Power::Demigod);
const ARCHANGEL: Needs = Needs::Power(Power::Archangel);

pub(super) static VERBS: &[Verb] = &[
    staff(
        &["#set"],
        "#set WHO PROPERTY VALUE",
        "Sets a skill, a stat, hits, bank, loyalty, quality and more.",
        DEMIGOD,
        set,
    ),
    staff(&["#inspect"], "#inspect X", "Shows all that the world keeps of a creature or an item.", DEMIGOD, inspect),
    staff(
        &["#audit"],
        "#audit",
        "Checks the world's books, and shows where gold and items came from.",
        ARCHANGEL,
        audit,
    ),
    staff(&["#time"], "#time advance SPAN", "Runs the world forward: #time advance 30m.", Needs::Owner, time),
    staff(&["#lua"], "#lua CODE", "Runs Lua with me and it bound, and prints what it returns.", Needs::Owner, lua),
    staff(&["#stats"], "#stats", "Shows the size of the world and the server's load.", DEMIGOD, |world, by, words| {
        operate(world, by, "stats", words)
    }),
    staff(
        &["#ban"],
        "#ban WHO [REASON]",
        "Bans a character's account. It takes an exact name.",
        DEMIGOD,
        |world, by, words| operate(world, by, "ban", words),
    ),
    staff(
        &["#password"],
        "#password WHO",
        "Gives an account a new password, and shows it to you.",
        ARCHANGEL,
        |world, by, words| operate(world, by, "password", words),
    ),
    staff(&["#unban"], "#unban WHO", "Lifts a ban.", DEMIGOD, |world, by, words| operate(world, by, "unban", words)),
    staff(
        &["#reload"],
        "#reload",
        "Reads the scripts, templates and settings again.",
        ARCHANGEL,
        |world, by, words| operate(world, by, "reload", words),
    ),
    staff(&["#backup"], "#backup", "Backs the world up now.", ARCHANGEL, |world, by, words| {
        operate(world, by, "backup", words)
    }),
    staff(
        &["#shutdown"],
        "#shutdown [SPAN]",
        "Warns the players, and stops the server cleanly.",
        ARCHANGEL,
        |world, by, words| operate(world, by, "shutdown", words),
    ),
];

fn operate(world: &mut World, by: MobileId, operation: &'static str, words: Words) -> Outcome {
    world.request(HostRequest::Operate { by, operation, argument: words.text.to_owned() });
    Ok(())
}

/// A name, a property and a value may each have several words, so each way to part them is tried.
fn set(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let parts: Vec<_> = words.text.split(' ').collect();
    let mut refusal = words.misused();
    let ways = (1..5).flat_map(|at| [(at, at + 2), (at, at + 1)]).filter(|&(_, end)| end < parts.len());
    for (at, end) in ways {
        let (name, property, value) =
            (parts[..at].join(" "), parts[at..end].join("_").to_lowercase(), parts[end..].join(" "));
        let near = naming::find(world, player, &name, Among::All, |_, it| it.mobile().is_some());
        let thing = match near.or_else(|missing| world.character_named(&name).map(Into::into).ok_or(missing)) {
            Ok(thing) => thing,
            Err(missing) if at == 1 => return Err(missing),
            Err(_) => break,
        };
        let called = world.the(thing);
        if let Some(outcome) = first_answer(|subject| subject.set(world, thing, &property, &value)) {
            return outcome.map(|()| world.tell(player, SET.with(property).with(called).with(value)));
        }
        refusal = NO_PROPERTY.with(called).with(property);
    }
    Err(refusal)
}

fn inspect(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let near = naming::find(world, player, words.text, Among::All, |_, _| true);
    let thing = near.or_else(|missing| world.character_named(words.text).map(Into::into).ok_or(missing))?;
    world.show_report(player, views::inspection(world, thing)?);
    Ok(())
}

fn audit(world: &mut World, player: MobileId, _: Words) -> Outcome {
    let flows =
        world.flows().iter().map(|(why, flow)| [why.to_string(), flow.gold.to_string(), flow.items.to_string()]);
    let report = Report::new("Audit").table(["Source or sink", "Gold", "Items"], flows);
    let faults = audit::faults(world);
    let report = if faults.is_empty() {
        report.paragraph(SOUND)
    } else {
        faults.into_iter().take(50).fold(report, Report::paragraph)
    };
    world.show_report(player, report);
    Ok(())
}

fn time(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let (action, rest) = words.first()?;
    words.misused().unless(action.is("advance") && !rest.is_empty())?;
    let span = looking::span(rest, looking::MAX_HURRY)?;
    looking::hurry(world, player, span, Some(ADVANCED.with(words::span(span)).with(Date::at(world.now() + span))))
}

fn lua(world: &mut World, player: MobileId, words: Words) -> Outcome {
    world.add_work(Work::Evaluate(player, words.text.to_owned()));
    Ok(())
}
