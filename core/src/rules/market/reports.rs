//! The market in words and figures.

use super::{
    prices,
    wares::{quantity, ware},
};
use crate::{
    content::market::{Storage, Ware},
    model::words,
    protocol::{Block, Report},
    world::World,
};

fn rate(world: &World, id: &str, ware: &Ware) -> f64 {
    (prices::going_rate(ware, prices::held(world, id).0 as f64) * 100.0).round() / 100.0
}

fn per(ware: &Ware) -> &'static str {
    if ware.storage == Storage::Liquid { "a kilogram" } else { "a piece" }
}

/// An item's price, stock and history. Of one that is no ware there is only the title.
pub fn ware_report(world: &World, id: &str) -> Report {
    let report = Report::new(format!("The market in {}", world.content.items.or_forgotten(id).name));
    let Ok(ware) = ware(world, id) else { return report };
    let (rate, held) = (rate(world, id, ware), prices::held(world, id));
    let past = world.tables.market.stocks.get(id).map_or(&[][..], |stock| &stock.history);
    let label = |day: usize| format!("{} ago", words::counted((past.len() - day) as u64, "day"));
    let past = past.iter().enumerate().map(|(day, &price)| (label(day), price as f64 / 100.0));
    let points: Vec<_> = past.chain([("now".to_owned(), rate)]).collect();
    let report = report.facts([
        ("Trade", world.content.market.trades.get(&ware.trade).cloned().unwrap_or_default()),
        ("City price", format!("{rate} gold {}, at quality 50", per(ware))),
        ("In stock", format!("{}, and flooded at {}", quantity(ware, held), quantity(ware, ware.flood))),
    ]);
    if points.len() > 1 { report.block(Block::Chart { label: format!("Gold {}", per(ware)), points }) } else { report }
}

pub(super) fn overview(world: &World) -> Report {
    let tables = &world.tables.market;
    let stocked = tables.stocks.iter().filter_map(|(id, stock)| Some((id, ware(world, id).ok()?, stock.weight)));
    let rows = stocked.map(|(id, ware, held)| {
        let flooded = format!("{}%", held.0.saturating_mul(100) / ware.flood.0);
        [id.to_string(), quantity(ware, held), flooded, rate(world, id, ware).to_string(), ware.price.to_string()]
    });
    let report = Report::new("Market").facts([("Lots", tables.lots.len().to_string())]);
    report.table(["Ware", "Stock", "Flooded", "Price", "Reference"], rows)
}
