//! The market that all merchants share. It holds lots and sets prices; merchants move the goods and the gold.

mod lots;
mod prices;
mod reports;
pub mod state;
mod wares;

pub use lots::{LotFilter, LotOffer, is_on_offer, materials, next_unlocked, offers, put, put_for, quote, take};
pub use prices::{MAX_PROFIT, bid, check_share, margin, tax};
pub use reports::ware_report;
pub use wares::ware;

use super::module::RuleModule;
use crate::{protocol::Report, world::World};

pub struct Market;

impl RuleModule for Market {
    fn start(&self, world: &mut World) {
        lots::close_each_day(world);
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "market").then(|| reports::overview(world))
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for (ware, stock) in world.tables.market.stocks.iter() {
            if stock.weight != lots::of(world, ware).map(|(_, lot)| lot.parcel.weight()).sum() {
                faults.push(format!("the market's stock of {ware} is not the sum of its lots"));
            }
        }
    }
}
