//! Setting the tax, or the duty on foreigners.

use super::Decree;
use crate::{
    content::kingdoms::OfficePower,
    protocol::Outcome,
    rules::{
        kingdoms::{history, taxes},
        verb,
    },
    world::World,
};

crate::messages! {
    OUT_OF_BOUNDS("decree-rate-out-of-bounds") = "You can set it from { $least }% to { $most }%.";
    UNCHANGED("decree-rate-unchanged") = "It is { $percent }% already.";
    TAX_SET("decree-tax-set") = "{ $official }, { $title }, sets the tax at { $percent }%.";
    DUTY_SET("decree-duty-set") = "{ $official }, { $title }, sets the duty on foreigners at { $percent }%.";
}

/// Writes a new rate in the history, and returns it for the official to keep.
pub(super) fn announce(world: &mut World, decree: &Decree, text: &str) -> Outcome<u32> {
    let percent: u32 = verb::number(text.trim_end_matches(['%', ' ']))?;
    let bounds = taxes::bounds(world, &decree.office);
    OUT_OF_BOUNDS.with("least", bounds.start()).with("most", bounds.end()).unless(bounds.contains(&percent))?;
    UNCHANGED.with("percent", percent).when(percent == taxes::rate(world, &decree.kingdom, decree.office.power))?;
    let news = if decree.office.power == OfficePower::Tax { TAX_SET } else { DUTY_SET };
    let news = decree.signed(world, news).with("percent", percent);
    history::write(world, &news, None);
    world.tell(decree.official, news);
    Ok(percent)
}
