//! The shop window and the secure trade window.

use liegeward_core::model::{Gold, MobileId};
use liegeward_core::protocol::{Command, Shop, ShopLine, Trade, TradeAction};

use crate::show::serials::{self, MOST_WARES, Part};
use crate::show::{Packets, clamped, items, words};
use crate::wire::*;

const SHOP_CONTAINER: u16 = 0xE75;
const TRADE_CONTAINER: u16 = 0x1E5E;
const GOLD_PER_PLATINUM: u64 = 1_000_000_000;
liegeward_core::messages! {
    DEARER("uo-price-too-high-to-show") = "{ $ware } fetches { $price } gold each, which is more than this window can show.";
}

#[derive(Default)]
pub struct Commerce {
    /// The serial that each ware of the last shop was shown under, and its line.
    wares: Vec<(Serial, u32)>,
    trade: Option<Box<Trade>>,
}

/// The client draws it as HTML, and would look a name of digits up as a cliloc.
fn ware_name(line: &ShopLine) -> String {
    let name = words::without_tags(&line.name);
    if name.trim().parse::<i64>().is_ok() { format!("\"{name}\"") } else { name }
}

fn in_coins(gold: Gold) -> (u32, u32) {
    ((gold.0 % GOLD_PER_PLATINUM) as u32, clamped(gold.0 / GOLD_PER_PLATINUM, u32::MAX))
}

impl Commerce {
    pub fn open_shop(&mut self, shop: &Shop, out: &mut Packets) {
        let lines = &shop.lines[..shop.lines.len().min(MOST_WARES)];
        if lines.is_empty() {
            return;
        }
        if shop.player_buys {
            self.show_wares(shop.shopkeeper, lines, out);
        } else {
            show_offers(shop.shopkeeper, lines, out);
        }
    }

    fn show_wares(&mut self, keeper: MobileId, lines: &[ShopLine], out: &mut Packets) {
        let container = serials::part(keeper, Part::ShopStock);
        // The client dereferences null unless both are there.
        for (part, layer) in [(Part::ShopStock, layers::SHOP_STOCK), (Part::ShopResale, layers::SHOP_RESALE)] {
            out.push(WornItem {
                item: serials::part(keeper, part),
                graphic: SHOP_CONTAINER,
                layer,
                wearer: keeper.into(),
                hue: 0,
            });
        }
        self.wares = lines.iter().enumerate().map(|(at, line)| (serials::ware(at, line.is_animal), line.id)).collect();
        let stock = lines.iter().zip(&self.wares).enumerate().rev().map(|(at, (line, &(item, _)))| {
            let amount = clamped(line.amount, u16::MAX);
            ContainedItem { item, graphic: line.graphic, amount, x: at as u16 + 1, y: 1, container, hue: line.hue }
        });
        out.push(Contents { items: stock.collect() });
        let prices = lines.iter().map(|line| Price { gold: clamped(line.price.0, u32::MAX), name: ware_name(line) });
        out.push(PriceList { container, prices: prices.collect() });
        out.push(OpenContainer::new(keeper.into(), OpenContainer::SHOP));
        // The world knows no ware by its serial, so it could not answer for one.
        for (line, &(ware, _)) in lines.iter().zip(&self.wares) {
            out.push(words::tooltip(ware, 0, &[line.name.clone().into()]));
        }
    }

    pub fn update_trade(&mut self, me: Serial, trade: &Trade, bank: Gold, out: &mut Packets) {
        let mine = trade.mine.into();
        show_goods(me, trade, out);
        if self.trade.replace(Box::new(trade.clone())).is_none() {
            let (partner, name) = (trade.partner.0.into(), trade.partner.1.to_string());
            out.push(TradeOpened { partner, mine, theirs: trade.theirs.into(), name });
        }
        if out.dialect.era >= Era::TradeGold {
            let (gold, platinum) = in_coins(trade.their_gold);
            out.push(TheirTradeGold { mine, gold, platinum, padding: 0 });
            let (gold, platinum) = in_coins(bank);
            out.push(TradeBalance { mine, gold, platinum, padding: 0 });
        }
        out.push(TradeTicks { mine, i_accept: trade.i_accept, they_accept: trade.they_accept, padding: 0 });
    }

    /// Showing a mobile afresh strips it of its side of a trade.
    pub fn redress(&self, me: Serial, mobile: Serial, out: &mut Packets) {
        if let Some(trade) = self.trade.as_ref().filter(|trade| [me, trade.partner.0.into()].contains(&mobile)) {
            show_goods(me, trade, out);
        }
    }

    pub fn close_trade(&mut self, out: &mut Packets) {
        if let Some(trade) = self.trade.take() {
            out.push(TradeEnded { mine: trade.mine.into(), padding: [0; 9] });
            for side in [trade.mine, trade.theirs] {
                out.push(Remove { thing: side.into() });
            }
        }
    }

    pub fn command(&mut self, packet: FromClient, out: &mut Packets) -> Option<Command> {
        let (mine, action) = match packet {
            FromClient::Buy(Buy { vendor, lots }) if !lots.is_empty() => {
                out.push(CloseShop { vendor, more: false });
                let line =
                    |BoughtLot { lot }| Some((self.wares.iter().find(|ware| ware.0 == lot.item)?.1, lot.amount.into()));
                let lines = lots.into_iter().map(line).collect::<Option<_>>()?;
                return Some(Command::Buy { shopkeeper: MobileId(vendor.0), lines });
            }
            FromClient::Sell(Sell { vendor, lots }) if !lots.is_empty() => {
                out.push(CloseShop { vendor, more: false });
                let lines = lots.iter().map(|lot| (lot.item.0, lot.amount.into())).collect();
                return Some(Command::Sell { shopkeeper: MobileId(vendor.0), lines });
            }
            FromClient::TradeClosed(TradeClosed { mine }) => (mine, TradeAction::Cancel),
            FromClient::TradeTick(TradeTick { mine, accepted }) => (mine, TradeAction::Accept(accepted)),
            FromClient::TradeGold(TradeGold { mine, gold, platinum }) => {
                (mine, TradeAction::OfferGold(Gold(u64::from(platinum) * GOLD_PER_PLATINUM + u64::from(gold))))
            }
            _ => return None,
        };
        self.trade.as_ref().filter(|trade| mine == trade.mine.into()).map(|_| Command::Trade(action))
    }
}

fn show_offers(keeper: MobileId, lines: &[ShopLine], out: &mut Packets) {
    for line in lines.iter().filter(|line| line.price.0 > u16::MAX.into()) {
        words::notice(&DEARER.with("ware", &line.name).with("price", line.price).text(), out);
    }
    let offer = |line: &ShopLine| {
        let (amount, price) = (clamped(line.amount, u16::MAX), clamped(line.price.0, u16::MAX));
        SellOffer { item: Serial(line.id), graphic: line.graphic, hue: line.hue, amount, price, name: ware_name(line) }
    };
    out.push(SellList { vendor: keeper.into(), offers: lines.iter().map(offer).collect() });
}

/// Each container hangs from its owner. Sending it again empties it, which an empty list of contents would not.
fn show_goods(me: Serial, trade: &Trade, out: &mut Packets) {
    for (owner, side, goods) in
        [(me, trade.mine, &trade.my_goods), (trade.partner.0.into(), trade.theirs, &trade.their_goods)]
    {
        let item = side.into();
        out.push(ContainedItem {
            item,
            graphic: TRADE_CONTAINER,
            amount: 1,
            container: owner,
            ..ContainedItem::default()
        });
        items::fill(item, goods, out);
    }
}

#[test]
fn a_wares_name_stays_text() {
    let gold = Gold(1);
    let named = |name: &str| ShopLine {
        id: 0,
        name: name.into(),
        graphic: 0,
        hue: 0,
        is_animal: false,
        amount: 1,
        price: gold,
    };
    assert_eq!(ware_name(&named("<a href=x>rune & co")), "(a href=x)rune & co");
    assert_eq!(ware_name(&named("500000")), "\"500000\"");
}
