//! The market that all merchants share. It holds lots and sets prices; merchants move the goods and the gold.

mod in_force;
mod joining;
mod lots;
mod prices;
mod reports;
mod shared;
pub mod state;
mod wares;

pub use lots::{
    LotFilter, LotOffer, SOLD_OUT, add, discard, is_on_offer, materials, new_lot, next_unlocked, offers, put, put_for,
    quote, take,
};
pub use prices::{MAX_PROFIT, bid, check_share, margin, tax};
pub use reports::ware_report;
pub use shared::{add_lots, take_lots};
pub use wares::ware;

use super::module::RuleModule;
use crate::{
    protocol::{Outcome, Report},
    world::{GameEvent, World},
};

pub struct Market;

impl RuleModule for Market {
    fn start(&self, world: &mut World) {
        lots::close_each_day(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::ClusterUp => joining::hand_over(world)?,
            GameEvent::ClusterLeft => joining::leave(world)?,
            _ => {}
        }
        Ok(())
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "market").then(|| reports::overview(world))
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for (ware, stock) in in_force::warehouse(world).stocks.iter() {
            if stock.weight != lots::of(world, ware).map(|(_, lot)| lot.parcel.weight()).sum() {
                faults.push(format!("the market's stock of {ware} is not the sum of its lots"));
            }
        }
    }
}
