//! Taking a hireling on, and paying it more.

use super::{
    contract::{set_timers, terms},
    state::Hired,
    wages,
};
use crate::{
    content::items::GOLD,
    model::{Gold, GoldAccount, ItemId, ItemPlace, Layer, Mobile, MobileId},
    protocol::Outcome,
    rules::pets::{self, AcquisitionResult, state::ServiceTerms},
    world::World,
};

pub(super) const SCRIPT: &str = "hireling";

pub(super) fn is_for_hire(world: &World, mobile: &Mobile) -> bool {
    mobile.service.is_none() && world.mobile_template(mobile).script_id.as_deref() == Some(SCRIPT)
}

pub(super) fn is_hired(mobile: &Mobile) -> bool {
    mobile.service.as_ref().is_some_and(|service| service.hired().is_some())
}

/// Takes the whole stack of gold and the creature together, or neither. An owner's top-up may be of any size.
pub fn hire(world: &mut World, player: MobileId, creature: MobileId, gold: Option<ItemId>) -> AcquisitionResult {
    let offered = gold.and_then(|id| world.item(id).ok()).filter(|coins| coins.template == GOLD);
    let sum = Gold(offered.map_or(0, |coins| coins.amount.into()));
    let is_own = terms(world, creature).is_ok() && world.present(creature).is_ok_and(|it| it.owner() == Some(player));
    let least = world.mobile(creature).map_or(Gold(1), |it| if is_own { Gold(1) } else { wages::wage(it) });
    match pets::may_take_on(world, player, creature) {
        AcquisitionResult::Ok => {}
        AcquisitionResult::AlreadyOwned if is_own && gold.is_some() => {}
        refused => return refused,
    }
    if gold.is_some() && sum < least {
        return AcquisitionResult::TooLittleGold;
    }
    let begun = if is_own { Ok(()) } else { begin(world, player, creature) };
    let paid = begun.and_then(|()| fill_purse(world, creature, gold));
    world.allow_refusal(paid).map_or(AcquisitionResult::NotAnNpc, |()| AcquisitionResult::Ok)
}

fn fill_purse(world: &mut World, hireling: MobileId, coins: Option<ItemId>) -> Outcome {
    if let Some(coins) = coins {
        world.spend_coins(coins, world.item(coins)?.amount, GoldAccount::Purse(hireling))?;
    }
    set_timers(world, hireling)
}

/// Its own pack becomes a pouch that nobody opens, so that the pack it carries from now on holds only its owner's things.
fn begin(world: &mut World, player: MobileId, creature: MobileId) -> Outcome {
    if let (Some(own_pack), None) = (world.worn_on(creature, Layer::Backpack), world.worn_on(creature, Layer::Bank))
        && !world.item(own_pack)?.contents.is_empty()
    {
        world.move_item(own_pack, ItemPlace::Worn(creature, Layer::Bank))?;
    }
    let terms = Hired::new(world.now() + wages::period(world));
    pets::take_on(world, player, creature, ServiceTerms::Hired(terms))
}
