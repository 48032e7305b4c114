//! `journal` and `abandon`.

use super::progress::{journal_mut, journal_of, mission, name, next_step};

use crate::{
    model::{MobileId, words},
    protocol::{Outcome, Report},
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::World,
};

crate::messages! {
    EMPTY("missions-journal-empty") = "You are on no mission. The guide in any capital's square has some.";
    NOT_ON_IT("missions-not-on-it") = "You are on no mission called \"{ $mission }\".";
    WHICH("missions-which") = "Do you mean { $missions }?";
    ABANDONED("missions-abandoned") = "You abandon the mission \"{ $mission }\".";
    DONE("missions-done") = "Done: { $missions }.";
    AT_STEP("missions-at-step") = "{ $mission }, step { $step } of { $steps }";
    JOURNAL_TITLE("missions-journal-title") = "Journal";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(&["journal", "missions"], "journal", "Lists your missions, with the next step of each.", show),
    HelpTopic::ACT.verb(&["abandon"], "abandon MISSION", "Gives up a mission. You can begin it again.", abandon),
];

fn show(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let journal = journal_of(world, player)?;
    let mut lines = Vec::new();
    for (id, progress) in &journal.under_way {
        let (Ok(mission), Some(next)) = (mission(world, id), next_step(world, player, id)) else { continue };
        let label =
            AT_STEP.with("mission", &mission.name).with("step", progress.step + 1).with("steps", mission.steps.len());
        lines.push((label, next));
    }
    let mut report = Report::new(JOURNAL_TITLE);
    report = if lines.is_empty() { report.paragraph(EMPTY) } else { report.facts(lines) };
    let done: Vec<_> = journal.done.keys().map(|id| name(world, id)).collect();
    if !done.is_empty() {
        report = report.paragraph(DONE.with("missions", done.join("; ")));
    }
    world.show_report(player, report);
    Ok(())
}

fn abandon(world: &mut World, player: MobileId, typed: VerbInput) -> Outcome {
    let has_words = |name: &str| words::split(typed.text).all(|word| words::split(name).any(|own| own == word));
    let named = journal_of(world, player)?.under_way.keys().map(|id| (id.clone(), name(world, id)));
    let (ids, names): (Vec<_>, Vec<_>) = named.filter(|(_, name)| has_words(name)).unzip();

    NOT_ON_IT.with("mission", typed.text).when(ids.is_empty())?;
    let at = match names.iter().position(|name| typed.is(name)) {
        Some(exact) => exact,
        None if ids.len() == 1 => 0,
        None => return Err(WHICH.with("missions", words::listed(&names, "or")).into()),
    };
    journal_mut(world, player)?.under_way.remove(&ids[at]);
    world.tell(player, ABANDONED.with("mission", &names[at]));
    Ok(())
}
