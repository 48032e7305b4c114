//! `journal` and `abandon`.

use super::progress::{journal_mut, journal_of, mission, name, next_step};
use super::state::Progress;
use crate::{
    model::{Key, MobileId, words},
    protocol::{Outcome, Report},
    rules::verb::{Topic, Verb, Words},
    world::World,
};

crate::messages! {
    EMPTY("missions-empty") = "You are on no mission. The guide in any capital's square has some.";
    NOT_ON_IT("missions-not-on-it") = "You are on no mission called \"{ $text }\".";
    WHICH("missions-which") = "Do you mean { $names }?";
    ABANDONED("missions-abandoned") = "You abandon the mission \"{ $at }\".";
    DONE("missions-done") = "Done: { $done }.";
}

pub(super) static VERBS: &[Verb] = &[
    Topic::SEE.verb(&["journal", "missions"], "journal", "Lists your missions, with the next step of each.", show),
    Topic::ACT.verb(&["abandon"], "abandon MISSION", "Gives up a mission. You can begin it again.", abandon),
];

fn show(world: &mut World, player: MobileId, _: Words) -> Outcome {
    let journal = journal_of(world, player)?;
    let line = |(id, progress): (&Key, &Progress)| {
        let steps = mission(world, id).ok()?.steps.len();
        Some((format!("{}, step {} of {steps}", name(world, id), progress.step + 1), next_step(world, player, id)?))
    };
    let lines: Vec<_> = journal.under_way.iter().filter_map(line).collect();
    let report = Report::new("Journal");
    let report = if lines.is_empty() { report.paragraph(EMPTY) } else { report.facts(lines) };
    let done: Vec<_> = journal.done.keys().map(|id| name(world, id)).collect();
    world.show_report(
        player,
        if done.is_empty() { report } else { report.paragraph(DONE.with("done", done.join("; "))) },
    );
    Ok(())
}

fn abandon(world: &mut World, player: MobileId, typed: Words) -> Outcome {
    let has_words = |name: &str| words::split(typed.text).all(|word| words::split(name).any(|own| own == word));
    let named = journal_of(world, player)?.under_way.keys().map(|id| (id.clone(), name(world, id)));
    let (ids, names): (Vec<_>, Vec<_>) = named.filter(|(_, name)| has_words(name)).unzip();
    let exact = names.iter().position(|name| typed.is(name));
    NOT_ON_IT.with("text", typed.text).when(ids.is_empty())?;
    let at = exact.or((ids.len() == 1).then_some(0)).ok_or_else(|| WHICH.with("names", words::listed(&names, "or")))?;
    journal_mut(world, player)?.under_way.remove(&ids[at]);
    world.tell(player, ABANDONED.with("at", &names[at]));
    Ok(())
}
