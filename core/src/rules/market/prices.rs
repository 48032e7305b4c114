//! What merchants pay and ask.
//!
//! The most that any merchant ever pays for a thing is below the least that any ever asks for it, whatever the stock
//! and its age. That is why no run of buying and selling makes gold.

use super::{
    in_force::warehouse,
    state::Parcel,
    wares::{quantity, ware},
};
use crate::{
    content::market::Commodity,
    model::{Gold, Grams, MobileId, Quality},
    protocol::Outcome,
    rules::allowances::{self, SharedAllowance},
    world::World,
};

crate::messages! {
    FLOODED("market-flooded") = "The market is flooded with that.";
    NEARLY_FLOODED("market-nearly-flooded") = "The market is flooded with that, and takes only { $quantity } more.";
    OVER_SHARE("market-over-share") =
        "The market takes { $quantity } more of that from you. The rest of its room is kept for others.";
    WORTHLESS("market-worthless") = "So little is not worth a coin.";
}

/// A city merchant pays this share of what it would ask.
const BID: f64 = 0.5;
/// What a flooded market takes off the price.
const GLUT: f64 = 0.4;
/// What a lot's whole life takes off its price.
const MARKDOWN: f64 = 0.1;
/// What each point of a merchant's profit modifier takes off a bid and adds to an asking price.
const MARGIN: f64 = 0.02;
pub const MAX_PROFIT: u8 = 25;

const _: () = assert!(BID < (1.0 - GLUT) * (1.0 - MARKDOWN));

pub(super) fn held(world: &World, ware: &str) -> Grams {
    warehouse(world).stocks.get(ware).map_or(Grams(0), |stock| stock.weight)
}

/// What a city merchant asks for one unit of middling quality while the market holds so many grams.
pub(super) fn going_rate(ware: &Commodity, held: f64) -> f64 {
    ware.price * (1.0 - GLUT * (held / ware.flood.0 as f64).clamp(0.0, 1.0))
}

/// A deal is priced at the stock halfway through it, so that splitting it gains nothing.
fn worth(ware: &Commodity, weight: Grams, quality: Quality, held_before_or_after: Grams) -> f64 {
    let rate = going_rate(ware, held_before_or_after.0 as f64 + weight.0 as f64 / 2.0);
    rate * (weight.0 as f64 / ware.unit.0 as f64) * (0.5 + f64::from(quality.get()) / 100.0)
}

/// The share of a price that a profit modifier stands for.
pub fn margin(profit: u8) -> f64 {
    MARGIN * f64::from(profit.min(MAX_PROFIT))
}

/// What a merchant pays for a parcel. `ahead` is how much of that ware comes before it in the same deal.
pub fn bid(world: &World, parcel: &Parcel, ahead: Grams, profit: u8) -> Outcome<Gold> {
    let (ware, held) = (ware(world, &parcel.ware)?, held(world, &parcel.ware) + ahead);
    let room = Grams(ware.flood.0.saturating_sub(held.0));
    FLOODED.when(room < ware.unit)?;
    NEARLY_FLOODED.with("quantity", quantity(ware, room)).when(parcel.weight() > room)?;
    let price = (worth(ware, parcel.weight(), parcel.quality, held) * BID * (1.0 - margin(profit))) as u64;
    WORTHLESS.when(price == 0)?;
    Ok(Gold(price))
}

/// So that no one account floods the market for all. `ahead` is as for `bid`.
pub fn check_share(world: &World, seller: MobileId, parcel: &Parcel, ahead: Grams) -> Outcome {
    let (ware, key) =
        (ware(world, &parcel.ware)?, (parcel.ware.clone(), allowances::claimant_of(world, seller)?.clone()));
    let own = warehouse(world).shares.get(&key).map_or(0, |weight| weight.0);
    let pool = SharedAllowance {
        size: ware.flood.0,
        taken: held(world, &parcel.ware).0 + ahead.0,
        taken_by_own: own + ahead.0,
    };
    let room = Grams(allowances::share_left(world, seller, &pool));
    OVER_SHARE.with("quantity", quantity(ware, room)).when(parcel.weight() > room)
}

/// What a merchant asks, before tax, for a parcel that has lived this share of its life.
pub(super) fn ask(world: &World, ware: &Commodity, parcel: &Parcel, age: f64, profit: u8) -> Gold {
    let left = Grams(held(world, &parcel.ware).0.saturating_sub(parcel.weight().0));
    let fresh = worth(ware, parcel.weight(), parcel.quality, left) * (1.0 + margin(profit));
    Gold((fresh * (1.0 - MARKDOWN * age)).ceil() as u64)
}

/// The kingdom's share of a purchase, which the buyer pays on top.
pub fn tax(price: Gold, percent: u64) -> Gold {
    Gold(price.0.saturating_mul(percent).div_ceil(100))
}
