//! Shops and secure trade.

use super::*;

layouts! {
    /// Prices pair with the container's items by position alone, against the order of its `Contents`.
    struct PriceList { container: Serial, prices: Vec<Price> as list(0u8) }
    struct Price { gold: u32, name: String as short_text() }
    struct Buy { vendor: Serial, [2] lots: Vec<BoughtLot> as rest() }
    struct BoughtLot { [layers::SHOP_STOCK] lot: Lot }
    struct Lot { item: Serial, amount: u16 }
    struct CloseShop { vendor: Serial, more: bool }
    struct SellList { vendor: Serial, offers: Vec<SellOffer> as list(0u16) }
    struct SellOffer {
        item: Serial,
        graphic: u16,
        hue: u16,
        amount: u16,
        price: u16,
        name: String as counted(Charset::SingleByte, 1),
    }
    struct Sell { vendor: Serial, lots: Vec<Lot> as list(0u16) }

    /// `mine` and `theirs` are containers, which the client must already know.
    struct TradeOpened { partner: Serial, mine: Serial, theirs: Serial, [1] name: String as text(30) }
    struct TradeClosed { mine: Serial }
    struct TradeTick { mine: Serial, [0; 3] accepted: bool }
    struct TradeGold { mine: Serial, gold: u32, platinum: u32 }

    /// Other servers make each of these 17 bytes long, and a client may read that far.
    struct TradeEnded { mine: Serial, padding: [u8; 9] }
    struct TradeTicks { mine: Serial, [0; 3] i_accept: bool, [0; 3] they_accept: bool, padding: u8 }
    struct TheirTradeGold { mine: Serial, gold: u32, platinum: u32, padding: u8 }
    struct TradeBalance { mine: Serial, gold: u32, platinum: u32, padding: u8 }
}

trait ShortText: Io {
    /// A one-byte size that counts the closing NUL.
    fn short_text(&mut self, text: &mut String) {
        self.text_in(text, Charset::SingleByte, |io, needed| io.count((needed + 1).min(u8::MAX.into()), 0u8));
    }
}

impl<T: Io> ShortText for T {}
