//! What opens over the world: cursors, menus, tooltips, gumps, shops and trades.

use super::{Place, Screen, ShownGump, require};
use crate::wire::*;

/// A line of a shop window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ware {
    pub serial: Serial,
    pub graphic: u16,
    pub amount: u16,
    pub price: u32,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TradeWindow {
    pub partner_name: String,
    pub mine: Serial,
    pub theirs: Serial,
    pub i_accept: bool,
    pub they_accept: bool,
    pub their_gold: u32,
    pub my_balance: u32,
}

/// The Enhanced Client's icons use the indexes from here up.
const FIXED_MENU_INDEXES: u16 = 0x64;
const FIRST_CLILOC: u32 = 500_000;

/// Fails on arguments that the client would not show as they are.
pub(super) fn check_arguments(arguments: &str) -> Result<(), String> {
    let is_number = |argument: &str| argument.parse().is_ok_and(|number: u32| number >= FIRST_CLILOC);
    require(!arguments.starts_with('\t'), "a leading empty argument is skipped")?;
    require(!arguments.contains('\t') || !arguments.split('\t').any(is_number), "a number would be read as a cliloc")?;
    require(!arguments.split('\t').any(|argument| argument.starts_with('#')), "text would be read as a cliloc")
}

impl Screen {
    pub(super) fn show_windows(&mut self, packet: &FromServer) -> Result<(), String> {
        match packet {
            FromServer::Target(cursor) if cursor.intent == Target::CANCEL => {
                let cancel = |old| Target { x: 0xFFFF, y: 0xFFFF, ..old }.into();
                self.replies.extend(self.cursor.take().map(cancel));
            }
            FromServer::Target(cursor) => self.cursor = Some(cursor.clone()),
            FromServer::Menu(menu) => {
                require(self.knows(menu.thing), "a menu of an unknown thing")?;
                let is_sound = |entry: &MenuEntry| entry.cliloc >= FIRST_CLILOC && entry.index < FIXED_MENU_INDEXES;
                require(!menu.entries.is_empty() && menu.entries.iter().all(is_sound), "an unusable menu")?;
                self.menu = Some(menu.clone());
            }
            FromServer::TooltipHash(TooltipHash { thing, hash }) => {
                if self.tooltips.get(thing).is_none_or(|known| known.hash != hash & !TooltipHash::MARK) {
                    self.reply(TooltipRequest { things: vec![*thing] });
                }
            }
            FromServer::Tooltip(tooltip) => {
                for line in &tooltip.lines {
                    require(!line.arguments.contains(['<', '>']), "text would be read as HTML")?;
                    check_arguments(&line.arguments)?;
                }
                self.tooltips.insert(tooltip.thing, tooltip.clone());
            }
            FromServer::Gump(gump) => {
                let is_replaced = |open: &ShownGump| (open.sender, open.kind) == (gump.sender, gump.kind);
                require(!self.gumps.iter().any(is_replaced), "a gump replaced in place stays on the old one's page")?;
                self.gumps.push(ShownGump::parse(gump)?);
            }
            FromServer::CloseGump(close) => self.gumps.retain(|open| open.kind != close.kind),

            FromServer::PriceList(list) => self.price(list)?,
            FromServer::SellList(list) => {
                self.mobile(list.vendor)?;
                require(!list.offers.is_empty(), "an empty list shows nothing")?;
                let ware = |SellOffer { item, graphic, amount, price, name, .. }| Ware {
                    serial: item,
                    graphic,
                    amount,
                    price: price.into(),
                    name,
                };
                self.shop = Some((list.vendor, list.offers.iter().cloned().map(ware).collect()));
            }
            FromServer::CloseShop(_) => self.shop = None,

            FromServer::TradeOpened(TradeOpened { mine, theirs, name, .. }) => {
                require(self.knows(*mine) && self.knows(*theirs), "a trade in containers that were never shown")?;
                require(self.trade.is_none(), "a second window for one trade")?;
                let window = TradeWindow { mine: *mine, theirs: *theirs, ..TradeWindow::default() };
                self.trade = Some(TradeWindow { partner_name: name.clone(), ..window });
            }
            FromServer::TradeTicks(ticks) => {
                let window = self.trade_window(ticks.mine)?;
                (window.i_accept, window.they_accept) = (ticks.i_accept, ticks.they_accept);
            }
            FromServer::TheirTradeGold(offer) => self.trade_window(offer.mine)?.their_gold = offer.gold,
            FromServer::TradeBalance(balance) => self.trade_window(balance.mine)?.my_balance = balance.gold,
            FromServer::TradeEnded(_) => self.trade = None,
            _ => self.pass(packet),
        }
        Ok(())
    }

    fn trade_window(&mut self, mine: Serial) -> Result<&mut TradeWindow, String> {
        Ok(self.trade.as_mut().filter(|window| window.mine == mine).ok_or("no such trade is open")?)
    }

    fn price(&mut self, list: &PriceList) -> Result<(), String> {
        let in_shop = matches!(self.item(list.container)?.place, Place::Worn { layer: layers::SHOP_STOCK, .. });
        let stock: Vec<Serial> = self.contents(list.container).iter().rev().map(|item| item.serial).collect();
        require(in_shop && stock.len() == list.prices.len(), "prices that do not pair with a shop's stock")?;
        for (item, price) in stock.into_iter().zip(&list.prices) {
            require(price.name.parse::<i32>().is_err(), "a name would be read as a cliloc")?;
            self.item(item)?.price = Some(price.clone());
        }
        Ok(())
    }

    pub(super) fn open_shop(&mut self, vendor: Serial) -> Result<(), String> {
        self.worn(vendor, layers::SHOP_RESALE).ok_or("a missing shop layer")?;
        let stock = self.worn(vendor, layers::SHOP_STOCK).ok_or("a missing shop layer")?;
        let wares = self.contents(stock.serial).into_iter().rev().map(|item| {
            let Price { gold, name } = item.price.clone()?;
            Some(Ware { serial: item.serial, graphic: item.graphic, amount: item.amount, price: gold, name })
        });
        self.shop = Some((vendor, wares.collect::<Option<_>>().ok_or("a ware without a price")?));
        Ok(())
    }
}
