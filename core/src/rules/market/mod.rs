//! The market that all merchants share. It holds lots and sets prices; merchants move the goods and the gold.

mod lots;
mod prices;
mod reports;

pub use lots::{Offer, Wish, is_on_offer, materials, next_unlocked, offers, put, quote, take};
pub use prices::{MAX_PROFIT, bid, tax};
pub use reports::{quantity, ware_report};

use super::subject::Subject;
use crate::{
    content::market::Ware,
    protocol::{Message, Outcome, Report},
    world::World,
};

pub const NOT_A_WARE: Message = Message::new("Merchants do not deal in that.");

pub struct Market;

pub fn ware<'a>(world: &'a World, id: &str) -> Outcome<&'a Ware> {
    world.content.market.wares.get(id).ok_or(NOT_A_WARE)
}

impl Subject for Market {
    fn start(&self, world: &mut World) {
        lots::close_each_day(world);
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "market").then(|| reports::overview(world))
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for (ware, stock) in world.books.market.stocks.iter() {
            if stock.weight != lots::of(world, ware).map(|(_, lot)| lot.parcel.weight()).sum() {
                faults.push(format!("the market's stock of {ware} is not the sum of its lots"));
            }
        }
    }
}
