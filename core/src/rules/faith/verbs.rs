//! The typed commands of faith.

use super::state::Believer;
use super::{
    adepts,
    believers::{NO_DEITY, believer, deity},
    meditation, prayer,
};
use crate::{
    model::MobileId,
    protocol::{Outcome, Report},
    rules::verb::{Requirement, Topic, Verb, Words},
    world::World,
};

pub(super) static VERBS: &[Verb] = &[
    Topic::SEE.verb(
        &["faith"],
        "faith [DEITY]",
        "Shows your faith, alignment and meditation path, and what a deity's trial asks.",
        show,
    ),
    Topic::ACT
        .verb(
            &["pray"],
            "pray",
            "Prays near an altar of your deity, which raises faith and moves alignment.",
            |world, player, _| prayer::pray(world, player),
        )
        .requiring(Requirement::Life),
    Topic::ACT
        .verb(
            &["meditate"],
            "meditate",
            "Meditates near any altar, which leads you along a path.",
            |world, player, _| meditation::meditate(world, player),
        )
        .requiring(Requirement::Life),
    Topic::ACT
        .verb(
            &["bless"],
            "bless [FOLLOWER]",
            "An adept spends favor to heal themselves or one of their followers.",
            prayer::bless,
        )
        .requiring(Requirement::Life),
];

fn show(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let me = believer(world, player)?;
    let rank = match (me.is_adept, me.faith) {
        (true, Believer::MOST) => "a champion",
        (true, _) => "an adept",
        (false, _) => "a follower",
    };
    let mut report = match me.deity.as_ref().and_then(|id| deity(world, id).ok()) {
        Some(deity) => Report::new("Faith").facts([
            ("You are", format!("{rank} of {}", deity.name)),
            ("Faith", me.faith.to_string()),
            ("Favor", me.favor.to_string()),
        ]),
        None => Report::new("Faith").paragraph(NO_DEITY),
    };
    report = report.facts([("Alignment", me.alignment.to_string()), ("Meditation", meditation::progress(world, me))]);
    let asked_about = (!words.is_empty()).then(|| words.text.to_lowercase().into());
    if let Some(id) = asked_about.or_else(|| me.deity.clone().filter(|_| !me.is_adept)) {
        let deity = deity(world, &id)?;
        let rows = adepts::trial(world, player, deity)?.into_iter().map(|it| [it.what, it.wanted, it.had]);
        report = report.heading(format!("The trial of {}", deity.name)).table(["Asks for", "Of", "You have"], rows);
    }
    world.show_report(player, report);
    Ok(())
}
