//! Pardons, and the spies' report on outlaws.

use super::Decree;
use crate::{
    model::Mobile,
    protocol::{Outcome, Report},
    rules::{
        allowances, combat, contact,
        kingdoms::{history, records::nearest},
        naming,
        refusals::not_abroad,
    },
    world::World,
};

crate::messages! {
    YOUR_OWN("decree-pardon-own") = "You cannot pardon a character of your own.";
    BLAMELESS("decree-pardon-blameless") = "{ $player } has no murder to forgive.";
    PARDONED("decree-pardoned") = "{ $official }, { $title }, forgives { $player } one murder.";
    SPIES_TITLE("decree-spies-title") = "What your spies report";
    NO_OUTLAWS("decree-spies-none") = "No outlaw has been seen in the kingdom's lands.";
    OUTLAW_COLUMN("decree-spies-outlaw-column") = "Outlaw";
    PLACE_COLUMN("decree-spies-place-column") = "Seen in";
    WILDS("decree-spies-wilds") = "the wilds";
}

const MAX_OUTLAWS: usize = 50;

pub(super) fn pardon(world: &mut World, decree: &Decree, name: &str) -> Outcome {
    let culprit = naming::character(world, decree.official, name)?;
    YOUR_OWN.when(allowances::claimant_of(world, culprit)? == allowances::claimant_of(world, decree.official)?)?;
    decree.require_citizen(world, culprit)?;
    not_abroad(world, culprit)?;
    let (name, murders) = (world.definite_name(culprit), world.mobile(culprit)?.fighter.murders());
    BLAMELESS.with("player", &name).when(murders == 0)?;
    combat::set_murders(world, culprit, murders - 1)?;
    let news = decree.signed(world, PARDONED).with("player", name);
    history::write(world, &news, None);
    contact::notify(world, decree.official, culprit, news.clone());
    world.tell(decree.official, news);
    Ok(())
}

/// A kingdom's lands are those to which its capital is the nearest.
pub(super) fn spy(world: &mut World, decree: &Decree) {
    let is_reported = |player: &&Mobile| {
        let is_outlaw = player.fighter.is_criminal() || player.fighter.is_murderer();
        is_outlaw && !player.conditions.hidden && nearest(world, player.position) == decree.kingdom
    };
    let mut rows = Vec::new();
    for outlaw in world.online().filter_map(|id| world.present(id).ok()).filter(is_reported).take(MAX_OUTLAWS) {
        let place = world.content.places.around(outlaw.position).next();
        let place = place.map_or_else(|| WILDS.into(), |(_, place)| place.name.clone());
        rows.push([outlaw.name.to_string(), format!("{place}, {}", outlaw.position.facet)]);
    }
    let report = Report::new(SPIES_TITLE);
    let report =
        if rows.is_empty() { report.paragraph(NO_OUTLAWS) } else { report.table([OUTLAW_COLUMN, PLACE_COLUMN], rows) };
    world.show_report(decree.official, report);
}
