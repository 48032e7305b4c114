//! Typed `buy` and `sell`. A player who asks in the wrong shop is told the right one.

use super::{NO_SHOP, buying, keepers_near, selling, shop_of, show_offers, show_wares};
use crate::{
    content::goods::{Shop, ShopOffer, ShopProduct},
    model::{ItemId, MobileId, words},
    protocol::{Command, Outcome},
    rules::{
        goods::{matching, portions::portions},
        naming::{self, SearchScope},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{GameEvent, TradeRequest, World},
};

crate::messages! {
    NOBODY_NEAR("goods-nobody-near") = "There is no shopkeeper near. Type `places` to find one.";
    NOT_SOLD("goods-typed-not-sold") = "No shop sells \"{ $text }\".";
    SOLD_ELSEWHERE("goods-sold-elsewhere") = "That is not sold here. Try { $shops }.";
    NOT_BOUGHT("goods-typed-not-bought") = "No shop buys { $item }.";
    BOUGHT_ELSEWHERE("goods-bought-elsewhere") = "That is not bought here. Try { $shops }.";
    SELL_ALL("goods-sell-all") = "Sell { $names }?";
    SELL_ALL_TITLE("shops-sell-all-title") = "Sell all";
}

const SERVANT_TILES: u16 = 6;

pub static VERBS: &[Verb] = &[
    HelpTopic::TRADE.verb(
        &["buy", "list"],
        "buy [N] [X] [from Y]",
        "Lists a shopkeeper's wares, or buys one: buy 5 apples.",
        buy,
    ),
    HelpTopic::TRADE.verb(
        &["sell"],
        "sell [N] [X] [to Y]",
        "Lists what a shopkeeper would buy, or sells it: sell all logs.",
        sell,
    ),
];

/// The words for the goods, and the shopkeepers who may be meant: the one named after the joining word, or all near.
fn parties<'a>(
    world: &mut World,
    player: MobileId,
    words: VerbInput<'a>,
    joint: &str,
) -> Outcome<(VerbInput<'a>, Vec<MobileId>)> {
    let named_alone = Some(words.without(&[joint])).filter(|name| name.text != words.text);
    let sides = named_alone.map(|name| (VerbInput { text: "", ..words }, name)).or(words.around(&[joint]).ok());
    let Some((goods, name)) = sides else {
        let here = world.position_of(player)?;
        let mut dealers = keepers_near(world, player)?;
        dealers.extend(world.mobiles_where(here, SERVANT_TILES, |it| trades(world, it.id)));
        dealers.sort_by_key(|&it| world.position_of(it).map_or(u16::MAX, |at| at.distance(here)));
        return Ok((words, dealers));
    };
    let deals = |world: &World, id| shop_of(world, id).is_some() || trades(world, id);
    let keeper = naming::mobile(world, player, name.text, |world, it| deals(world, it.id))?;
    NO_SHOP.with("keeper", world.definite_name(keeper)).unless(deals(world, keeper))?;
    Ok((goods, vec![keeper]))
}

/// Whether it is a servant that buys or sells.
fn trades(world: &World, id: MobileId) -> bool {
    world.mobile(id).is_ok_and(|it| it.servant.as_ref().is_some_and(|servant| servant.trades()))
}

/// Leaves the line to any servants among the dealers, and returns whether there are some.
fn ask_servants(
    world: &mut World,
    player: MobileId,
    dealers: &[MobileId],
    goods: VerbInput,
    player_buys: bool,
) -> Outcome<bool> {
    let servants: Vec<_> = dealers.iter().copied().filter(|&it| trades(world, it)).collect();
    if servants.is_empty() {
        return Ok(false);
    }
    let (count, name) = if goods.is_empty() { (None, goods) } else { goods.counted()? };
    let name = name.without(&["all"]).text.to_owned();
    world.report(GameEvent::AskedServants(Box::new(TradeRequest { player, servants, player_buys, count, name })));
    Ok(true)
}

/// `the baker`, for the id of a shop.
pub fn keeper_title(world: &World, shop: &str) -> String {
    match &world.content.mobiles.or_plain(shop).title {
        Some(title) => title.to_string(),
        None => format!("the {}", shop.replace('_', " ")),
    }
}

/// `the baker or the provisioner`.
fn shops_that(world: &World, deal: impl Fn(&Shop) -> bool) -> Option<String> {
    let shops = world.content.goods.shops.iter().filter(|(_, shop)| deal(shop));
    let names: Vec<_> = shops.map(|(id, _)| keeper_title(world, id)).collect();
    (!names.is_empty()).then(|| words::listed(&names, "or"))
}

fn labels(world: &World, offer: &ShopOffer) -> Vec<String> {
    let name = buying::stock_name(world, &offer.stock);
    match &offer.stock {
        ShopProduct::Item(id) => matching::labels(id, world.content.items.or_forgotten(id)),
        // `ale` alone means a mug of it, not a barrel.
        ShopProduct::Drink { vessel, .. } if world.content.items.or_forgotten(vessel).is("sealable") => vec![name],
        other => {
            vec![name.clone(), words::plural(&name), other.template().to_string(), words::plural(other.template())]
        }
    }
}

fn buy(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (goods, keepers) = parties(world, player, words, "from")?;
    if goods.is_empty() {
        if ask_servants(world, player, &keepers[..keepers.len().min(1)], goods, true)? {
            return Ok(());
        }
        return show_wares(world, player, *keepers.first().ok_or(NOBODY_NEAR)?);
    }
    let (count, name) = goods.counted()?;
    let shops = keepers.iter().filter_map(|&keeper| Some((keeper, shop_of(world, keeper)?)));
    let wares =
        shops.flat_map(|(keeper, shop)| shop.sells.iter().zip(0..).map(move |(offer, line)| (keeper, line, offer)));
    let chosen =
        matching::choose(name.text, wares.map(|(keeper, line, offer)| ((keeper, line), labels(world, offer))))?;
    // A town's shop comes first, so that no servant can catch its customers with a dearer thing of the same name.
    let Some((shopkeeper, line)) = chosen else {
        if ask_servants(world, player, &keepers, goods, true)? {
            return Ok(());
        }
        let has_it =
            |shop: &Shop| matching::choose(name.text, shop.sells.iter().map(|it| ((), labels(world, it)))) != Ok(None);
        return Err(shops_that(world, has_it)
            .map_or(NOT_SOLD.with("text", name.text), |shops| SOLD_ELSEWHERE.with("shops", shops))
            .into());
    };
    world.enqueue(player, Command::Buy { shopkeeper, lines: vec![(line, count.unwrap_or(1))] });
    Ok(())
}

fn sell(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (goods, keepers) = parties(world, player, words, "to")?;
    let is_in_a_shop = keepers.iter().any(|&keeper| shop_of(world, keeper).is_some());
    let nearest = &keepers[..keepers.len().min(1)];
    if (goods.is_empty() || !is_in_a_shop) && ask_servants(world, player, nearest, goods, false)? {
        return Ok(());
    }
    if goods.is_empty() {
        return show_offers(world, player, *keepers.first().ok_or(NOBODY_NEAR)?);
    }
    let best_buyer = |world: &World, id: ItemId| {
        let bid = |&keeper| Some((selling::price(world, player, shop_of(world, keeper)?, id).ok()?, keeper));
        keepers.iter().rev().filter_map(bid).max_by_key(|&(price, _)| price).map(|(_, keeper)| keeper)
    };
    let mut scope = world.packed(player);
    scope.retain(|&id| best_buyer(world, id).is_some());
    let things = portions(world, player, goods, SearchScope::Carried, &scope)?;
    let first = world.item(things[0].0)?;
    let deals_in_it = |shop: &Shop| shop.buys.contains_key(&first.template);
    let dealer = || keepers.iter().copied().find(|&keeper| shop_of(world, keeper).is_some_and(deals_in_it));
    let Some(shopkeeper) = best_buyer(world, first.id).or_else(dealer) else {
        let refusal = match shops_that(world, deals_in_it) {
            Some(shops) => BOUGHT_ELSEWHERE.with("shops", shops),
            None => NOT_BOUGHT.with("item", world.definite_name(first.id)),
        };
        return refusal.unless(ask_servants(world, player, &keepers, goods, false)?);
    };
    let (mut lines, mut names) = (Vec::new(), Vec::new());
    for (id, amount) in things {
        let item = world.item(id)?;
        if shop_of(world, shopkeeper).is_some_and(|shop| shop.buys.contains_key(&item.template)) {
            lines.push((id.0, amount.unwrap_or(item.amount)));
            names.push(world.item_name(item));
        }
    }
    let sale = move |world: &mut World| {
        world.enqueue(player, Command::Sell { shopkeeper, lines });
        Ok(())
    };
    // Everything may well include the tools of the player's trade.
    if goods.is("all") || goods.is("everything") {
        return world.confirm(player, SELL_ALL_TITLE, SELL_ALL.with("names", words::listed(&names, "and")), sale);
    }
    sale(world)
}
