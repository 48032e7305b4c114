//! The typed commands of faith.

use super::{
    adepts,
    believers::{NO_DEITY, believer, deity},
    meditation, prayer,
    state::Believer,
};
use crate::{
    model::MobileId,
    protocol::{Outcome, Report},
    rules::verb::{HelpTopic, Requirement, Verb, VerbInput},
    world::World,
};

crate::messages! {
    RANK_CHAMPION("faith-rank-champion") = "a champion of { $deity }";
    RANK_ADEPT("faith-rank-adept") = "an adept of { $deity }";
    RANK_FOLLOWER("faith-rank-follower") = "a follower of { $deity }";
    REPORT_TITLE("faith-report-title") = "Faith";
    RANK_LABEL("faith-rank-label") = "You are";
    FAITH_LABEL("faith-faith-label") = "Faith";
    FAVOR_LABEL("faith-favor-label") = "Favor";
    ALIGNMENT_LABEL("faith-alignment-label") = "Alignment";
    MEDITATION_LABEL("faith-meditation-label") = "Meditation";
    TRIAL_HEADING("faith-trial-heading") = "The trial of { $deity }";
    TRIAL_ASKS_FOR("faith-trial-asks-for") = "Asks for";
    TRIAL_WANTED("faith-trial-wanted") = "Of";
    TRIAL_HAD("faith-trial-had") = "You have";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(
        &["faith"],
        "faith [DEITY]",
        "Shows your faith, alignment and meditation path, and what a deity's trial asks.",
        show,
    ),
    HelpTopic::ACT
        .verb(
            &["pray"],
            "pray",
            "Prays near an altar of your deity, which raises faith and moves alignment.",
            |world, player, _| prayer::pray(world, player),
        )
        .requiring(Requirement::Life),
    HelpTopic::ACT
        .verb(
            &["meditate"],
            "meditate",
            "Meditates near any altar, which leads you along a path.",
            |world, player, _| meditation::meditate(world, player),
        )
        .requiring(Requirement::Life),
    HelpTopic::ACT
        .verb(
            &["bless"],
            "bless [FOLLOWER]",
            "An adept spends favor to heal themselves or one of their followers.",
            prayer::bless,
        )
        .requiring(Requirement::Life),
];

fn show(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let me = believer(world, player)?;
    let rank = match (me.is_adept, me.faith) {
        (true, Believer::MOST) => RANK_CHAMPION,
        (true, _) => RANK_ADEPT,
        (false, _) => RANK_FOLLOWER,
    };
    let mut report = Report::new(REPORT_TITLE);
    report = match me.deity.as_ref().and_then(|id| deity(world, id).ok()) {
        Some(deity) => report.facts([
            (RANK_LABEL, rank.with("deity", &deity.name).to_string()),
            (FAITH_LABEL, me.faith.to_string()),
            (FAVOR_LABEL, me.favor.to_string()),
        ]),
        None => report.paragraph(NO_DEITY),
    };
    report = report.facts([
        (ALIGNMENT_LABEL, me.alignment.to_string()),
        (MEDITATION_LABEL, meditation::progress(world, me).to_string()),
    ]);
    let trial_of = if words.is_empty() {
        me.deity.clone().filter(|_| !me.is_adept)
    } else {
        Some(words.text.to_lowercase().into())
    };
    if let Some(id) = trial_of {
        let deity = deity(world, &id)?;
        let rows = adepts::trial(world, player, deity)?.into_iter().map(|it| [it.what, it.wanted, it.had]);
        report = report.heading(TRIAL_HEADING.with("deity", &deity.name));
        report = report.table([TRIAL_ASKS_FOR, TRIAL_WANTED, TRIAL_HAD], rows);
    }
    world.show_report(player, report);
    Ok(())
}
