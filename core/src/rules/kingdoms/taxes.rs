//! What a kingdom adds to its merchants' prices: the tax, and the duty that foreigners pay besides.

use std::ops::RangeInclusive;

use super::records::of;
use crate::{
    content::kingdoms::{Office, OfficePower},
    model::{Key, MobileId},
    world::World,
};

/// In percent of a price.
pub fn tax_percent(world: &World, kingdom: &Key, buyer: MobileId) -> u64 {
    let is_foreign = of(world, buyer) != *kingdom;
    let duty = if is_foreign { rate(world, kingdom, OfficePower::Duty) } else { 0 };
    (rate(world, kingdom, OfficePower::Tax) + duty).into()
}

/// The tax or the duty while no official has set it.
fn usual(world: &World, power: OfficePower) -> u32 {
    if power == OfficePower::Tax { world.settings().ultima.market.tax_percent.0 } else { 0 }
}

/// What the holder of that office may set it to.
pub(super) fn bounds(world: &World, office: &Office) -> RangeInclusive<u32> {
    let usual = usual(world, office.power);
    usual.saturating_sub(office.amount.0)..=usual + office.amount.0
}

/// The tax or the duty in force. It keeps within bounds that have narrowed since it was set.
pub(super) fn rate(world: &World, kingdom: &Key, power: OfficePower) -> u32 {
    for (id, office) in world.content.kingdoms.offices.iter().filter(|(_, office)| office.power == power) {
        let official = world.tables.kingdoms.officials.get(&(kingdom.clone(), id.clone()));
        if let Some(rate) = official.and_then(|official| official.rate) {
            let (least, most) = bounds(world, office).into_inner();
            return rate.clamp(least, most);
        }
    }
    usual(world, power)
}
