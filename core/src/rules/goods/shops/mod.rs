//! Shopkeepers. Their stock has no end, and what they buy is gone, so that a shop never grows.

mod buying;
mod selling;
mod typed;

pub(super) use buying::buy;
pub use buying::stock_name;
pub use selling::offer_line;
pub(super) use selling::sell;
pub(super) use typed::VERBS;
pub use typed::keeper_title;

use crate::{
    content::goods::Shop,
    model::{MobileId, words},
    protocol::{self, Event, Outcome, ShopLine},
    rules::{
        module::MenuItem,
        refusals::{OUT_OF_SIGHT, TOO_FAR},
        speech::{self, keywords::Keyword},
    },
    world::{PlayerSpeech, REACH, World},
};

crate::messages! {
    NO_SHOP("goods-no-shop") = "{ $keeper } keeps no shop.";
    NOTHING_CHOSEN("goods-nothing-chosen") = "You have chosen nothing.";
    WANTS_NONE("goods-wants-none") = "Thou hast nothing that I want. I buy { $names }.";
    WANTS("goods-wants") = "I buy { $names }.";
    BUYS_NOTHING("goods-buys-nothing") = "I buy nothing, friend.";
    pub(super) NO_GIFTS("goods-no-gifts") = "{ $receiver } takes no gifts. Use `buy` and `sell`.";
    BUY("goods-buy", cliloc 3006103) = "Buy";
    SELL("goods-sell", cliloc 3006104) = "Sell";
    THE_LIKE("shops-the-like") = "the like";
}

const COUNTER_RANGE: u16 = 10;
/// A shopkeeper names no more of what they buy than this.
const MAX_NAMED: usize = 12;
const COINS: u16 = 0x32;

pub(super) fn shop_of(world: &World, keeper: MobileId) -> Option<&Shop> {
    let keeper = world.present(keeper).ok().filter(|keeper| keeper.is_alive() && !keeper.is_player())?;
    world.content.goods.shops.get(world.mobile_template(keeper).tag("shop").unwrap_or(&keeper.template))
}

/// The shop, if its keeper can serve the player now.
fn counter(world: &World, player: MobileId, keeper: MobileId) -> Outcome<&Shop> {
    TOO_FAR.with(REACH, COUNTER_RANGE).unless(world.within(COUNTER_RANGE, player, keeper))?;
    OUT_OF_SIGHT.unless(world.is_in_view(player, keeper.into()))?;
    shop_of(world, keeper).ok_or_else(|| NO_SHOP.with("keeper", world.definite_name(keeper)).into())
}

/// Nearest first.
fn keepers_near(world: &World, player: MobileId) -> Outcome<Vec<MobileId>> {
    Ok(world.mobiles_where(world.position_of(player)?, COUNTER_RANGE, |it| shop_of(world, it.id).is_some()))
}

fn show(world: &mut World, player: MobileId, shopkeeper: MobileId, player_buys: bool, lines: Vec<ShopLine>) -> Outcome {
    let name = world.mobile(shopkeeper)?.full_name().into();
    world.send(player, Event::Shop(Box::new(protocol::Shop { shopkeeper, name, player_buys, lines })));
    Ok(())
}

fn show_wares(world: &mut World, player: MobileId, keeper: MobileId) -> Outcome {
    let lines = buying::lines(world, counter(world, player, keeper)?);
    show(world, player, keeper, true, lines)
}

fn show_offers(world: &mut World, player: MobileId, keeper: MobileId) -> Outcome {
    let shop = counter(world, player, keeper)?;
    let lines = selling::lines(world, player, shop);
    let mut wanted: Vec<_> = shop.buys.keys().collect();
    wanted.sort_by_key(|id| !world.content.items.or_forgotten(id).stackable);
    let mut names: Vec<_> = wanted.iter().take(MAX_NAMED).map(|id| id.replace('_', " ")).collect();
    if wanted.len() > MAX_NAMED {
        names.push(THE_LIKE.into());
    }
    let reply = match (names.is_empty(), lines.is_empty()) {
        (true, _) => BUYS_NOTHING,
        (_, true) => WANTS_NONE.with("names", words::listed(&names, "and")),
        (_, false) => WANTS.with("names", words::listed(&names, "and")),
    };
    speech::say_to(world, keeper, player, reply)?;
    if lines.is_empty() { Ok(()) } else { show(world, player, keeper, false, lines) }
}

pub(super) fn menu(world: &World, player: MobileId, keeper: MobileId, menu: &mut Vec<MenuItem>) {
    let Some(shop) = shop_of(world, keeper) else { return };
    if !shop.sells.is_empty() {
        menu.push(MenuItem::new(BUY, COUNTER_RANGE, move |world| show_wares(world, player, keeper)));
    }
    if !shop.buys.is_empty() {
        menu.push(MenuItem::new(SELL, COUNTER_RANGE, move |world| show_offers(world, player, keeper)));
    }
}

/// `vendor buy` or a bare `buy` goes to the nearest shopkeeper. In a longer sentence, `buy` needs a name.
pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    let buys = Keyword::VendorBuy.is_in(said) || Keyword::NamedBuy.is_in(said);
    if !(buys || Keyword::VendorSell.is_in(said) || Keyword::NamedSell.is_in(said)) {
        return Ok(());
    }
    let (near, spoken) = (keepers_near(world, said.speaker)?, words::split(&said.text).collect::<Vec<_>>());
    let is_named = |&&keeper: &&MobileId| world.mobile(keeper).is_ok_and(|it| spoken.contains(&it.name.to_lowercase()));
    let to_anyone = spoken.len() == 1 || Keyword::VendorBuy.is_in(said) || Keyword::VendorSell.is_in(said);
    let Some(&keeper) = near.iter().find(is_named).or(near.first().filter(|_| to_anyone)) else { return Ok(()) };
    if buys { show_wares(world, said.speaker, keeper) } else { show_offers(world, said.speaker, keeper) }
}
