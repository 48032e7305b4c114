//! The market in words and figures.

use super::{
    in_force::warehouse,
    prices,
    wares::{quantity, ware},
};
use crate::{
    content::market::{Commodity, WareStorage},
    protocol::{Block, Report},
    world::World,
};

crate::messages! {
    WARE_TITLE("market-ware-title") = "The market in { $ware }";
    PRICE_A_KILOGRAM("market-price-a-kilogram") = "{ $price } gold a kilogram, at quality 50";
    CHART_A_KILOGRAM("market-chart-a-kilogram") = "Gold a kilogram";
    PRICE_A_PIECE("market-price-a-piece") = "{ $price } gold a piece, at quality 50";
    CHART_A_PIECE("market-chart-a-piece") = "Gold a piece";
    STOCK_AND_LIMIT("market-stock-and-limit") = "{ $stock }, and flooded at { $limit }";
    TRADE_LABEL("market-trade-label") = "Trade";
    CITY_PRICE_LABEL("market-city-price-label") = "City price";
    IN_STOCK_LABEL("market-in-stock-label") = "In stock";
    DAYS_AGO("market-days-ago") = "{ $days } { $days ->
        [one] day
       *[other] days
    } ago";
    NOW("market-now") = "now";
    OVERVIEW_TITLE("market-overview-title") = "Market";
    LOTS_LABEL("market-lots-label") = "Lots";
    WARE_COLUMN("market-ware-column") = "Ware";
    STOCK_COLUMN("market-stock-column") = "Stock";
    FLOODED_COLUMN("market-flooded-column") = "Flooded";
    PRICE_COLUMN("market-price-column") = "Price";
    REFERENCE_COLUMN("market-reference-column") = "Reference";
}

fn rate(world: &World, id: &str, ware: &Commodity) -> f64 {
    (prices::going_rate(ware, prices::held(world, id).0 as f64) * 100.0).round() / 100.0
}

/// An item's price, stock and history. Of one that is no ware there is only the title.
pub fn ware_report(world: &World, id: &str) -> Report {
    let report = Report::new(WARE_TITLE.with("ware", &world.content.items.or_forgotten(id).name));
    let Ok(ware) = ware(world, id) else { return report };
    let (price, chart_label) = if ware.storage == WareStorage::Liquid {
        (PRICE_A_KILOGRAM, CHART_A_KILOGRAM)
    } else {
        (PRICE_A_PIECE, CHART_A_PIECE)
    };
    let (rate, held) = (rate(world, id, ware), prices::held(world, id));
    let stock = STOCK_AND_LIMIT.with("stock", quantity(ware, held)).with("limit", quantity(ware, ware.flood));
    let report = report.facts([
        (TRADE_LABEL, world.content.market.trades.get(&ware.trade).cloned().unwrap_or_default()),
        (CITY_PRICE_LABEL, price.with("price", rate).to_string()),
        (IN_STOCK_LABEL, stock.to_string()),
    ]);
    let history = warehouse(world).stocks.get(id).map_or(&[][..], |stock| &stock.history);
    if history.is_empty() {
        return report;
    }
    let mut points = Vec::new();
    for (day, &hundredths) in history.iter().enumerate() {
        points.push((DAYS_AGO.with("days", history.len() - day).into(), hundredths as f64 / 100.0));
    }
    points.push((NOW.into(), rate));
    report.block(Block::Chart { label: chart_label.into(), points })
}

pub(super) fn overview(world: &World) -> Report {
    let tables = warehouse(world);
    let stocked = tables.stocks.iter().filter_map(|(id, stock)| Some((id, ware(world, id).ok()?, stock.weight)));
    let rows = stocked.map(|(id, ware, held)| {
        let flooded = format!("{}%", held.0.saturating_mul(100) / ware.flood.0);
        [id.to_string(), quantity(ware, held), flooded, rate(world, id, ware).to_string(), ware.price.to_string()]
    });
    let report = Report::new(OVERVIEW_TITLE).facts([(LOTS_LABEL, tables.lots.len().to_string())]);
    report.table([WARE_COLUMN, STOCK_COLUMN, FLOODED_COLUMN, PRICE_COLUMN, REFERENCE_COLUMN], rows)
}
