//! `journal`, `arrow` and `abandon`.

use super::{
    arrow,
    progress::{journal_mut, journal_of, mission, name, next_step},
};

use crate::{
    model::{Key, MobileId, words},
    protocol::{Block, Outcome, Report},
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
    STEP_AND_WAY("missions-step-and-way") = "{ $step } { $way }";
    FOLLOWING("missions-following") = "You follow the mission \"{ $mission }\".";
    ARROW_OFF("missions-arrow-off") = "You follow no mission now. `arrow` and a mission's name points its way again.";
    JOURNAL_TITLE("missions-journal-title") = "Journal";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(&["journal", "missions"], "journal", "Lists your missions, with the next step of each.", show),
    HelpTopic::SEE.verb(&["arrow"], "arrow MISSION | arrow off", "Points the way to a mission's next step.", point),
    HelpTopic::ACT.verb(&["abandon"], "abandon MISSION", "Gives up a mission. You can begin it again.", abandon),
];

fn show(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let journal = journal_of(world, player)?;
    let mut lines = Vec::new();
    for (id, progress) in &journal.under_way {
        let (Ok(mission), Some(next)) = (mission(world, id), next_step(world, player, id)) else { continue };
        let label =
            AT_STEP.with("mission", &mission.name).with("step", progress.step + 1).with("steps", mission.steps.len());
        let next = match arrow::directions(world, player, id) {
            Some(directions) => STEP_AND_WAY.quoting("step", &next).quoting("way", &directions.text()).text(),
            None => next,
        };
        lines.push((label.text(), next));
    }
    let mut report = Report::new(JOURNAL_TITLE);
    report = if lines.is_empty() { report.paragraph(EMPTY) } else { report.block(Block::Facts(lines)) };
    let done: Vec<_> = journal.done.keys().map(|id| name(world, id)).collect();
    if !done.is_empty() {
        report = report.paragraph(DONE.with("missions", done.join("; ")));
    }
    world.show_report(player, report);
    Ok(())
}

fn point(world: &mut World, player: MobileId, typed: VerbInput) -> Outcome {
    if typed.is("off") {
        world.tell(player, ARROW_OFF);
        return arrow::follow(world, player, None);
    }
    let id = named_mission(world, player, typed)?;
    world.tell(player, FOLLOWING.with("mission", name(world, &id)));
    arrow::follow(world, player, Some(id))
}

fn abandon(world: &mut World, player: MobileId, typed: VerbInput) -> Outcome {
    let id = named_mission(world, player, typed)?;
    journal_mut(world, player)?.under_way.remove(&id);
    world.tell(player, ABANDONED.with("mission", name(world, &id)));
    arrow::follow_any(world, player)
}

/// Of those under way.
fn named_mission(world: &World, player: MobileId, typed: VerbInput) -> Outcome<Key> {
    let has_words = |name: &str| words::split(typed.text).all(|word| words::split(name).any(|own| own == word));
    let named = journal_of(world, player)?.under_way.keys().map(|id| (id.clone(), name(world, id)));
    let (ids, names): (Vec<_>, Vec<_>) = named.filter(|(_, name)| has_words(name)).unzip();

    NOT_ON_IT.with("mission", typed.text).when(ids.is_empty())?;
    match names.iter().position(|name| typed.is(name)) {
        Some(exact) => Ok(ids[exact].clone()),
        None if ids.len() == 1 => Ok(ids[0].clone()),
        None => Err(WHICH.with("missions", words::listed(&names, "or")).into()),
    }
}
