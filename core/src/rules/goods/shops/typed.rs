//! Typed `buy` and `sell`. A player who asks in the wrong shop is told the right one.

use super::{NO_SHOP, buying, keepers_near, selling, shop_of, show_offers, show_wares};
use crate::{
    content::goods::{Shop, ShopOffer, Stock},
    model::{ItemId, MobileId, words},
    protocol::{Command, Outcome},
    rules::{
        goods::{portions::portions, wording},
        naming::{self, SearchScope},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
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
        let keepers = keepers_near(world, player)?;
        let servants = world.mobiles_where(world.position_of(player)?, SERVANT_TILES, |it| trades(world, it.id));
        return Ok((words, if keepers.is_empty() { servants } else { keepers }));
    };
    let deals = |world: &World, id| shop_of(world, id).is_some() || trades(world, id);
    let keeper = naming::mobile(world, player, name.text, |world, it| deals(world, it.id))?;
    NO_SHOP.with("keeper", world.definite_name(keeper)).unless(deals(world, keeper))?;
    Ok((goods, vec![keeper]))
}

/// Whether it is a servant that buys or sells, which it does in conversation.
fn trades(world: &World, id: MobileId) -> bool {
    world.mobile(id).is_ok_and(|it| it.servant.as_ref().is_some_and(|servant| servant.trades()))
}

/// Returns whether the nearest of them is a servant, and so is spoken to.
fn turns_to_a_servant(world: &mut World, player: MobileId, keepers: &[MobileId]) -> bool {
    let Some(&servant) = keepers.first().filter(|&&it| trades(world, it)) else { return false };
    world.enqueue(player, Command::Use(servant.into()));
    true
}

/// `the baker or the provisioner`.
fn shops_that(world: &World, deal: impl Fn(&Shop) -> bool) -> Option<String> {
    let title = |id: &str| world.content.mobiles.or_plain(id).title.as_ref().map(ToString::to_string);
    let shops = world.content.goods.shops.iter().filter(|(_, shop)| deal(shop));
    let names: Vec<_> =
        shops.map(|(id, _)| title(id).unwrap_or_else(|| format!("the {}", id.replace('_', " ")))).collect();
    (!names.is_empty()).then(|| words::listed(&names, "or"))
}

fn labels(world: &World, offer: &ShopOffer) -> Vec<String> {
    let name = buying::name(world, &offer.stock);
    match &offer.stock {
        Stock::Item(id) => wording::labels(id, world.content.items.or_forgotten(id)),
        // `ale` alone means a mug of it, not a barrel.
        Stock::Drink { vessel, .. } if world.content.items.or_forgotten(vessel).is("sealable") => vec![name],
        other => {
            vec![name.clone(), words::plural(&name), other.template().to_string(), words::plural(other.template())]
        }
    }
}

fn buy(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (goods, keepers) = parties(world, player, words, "from")?;
    if turns_to_a_servant(world, player, &keepers) {
        return Ok(());
    }
    if goods.is_empty() {
        return show_wares(world, player, *keepers.first().ok_or(NOBODY_NEAR)?);
    }
    let (count, name) = goods.counted()?;
    let shops = keepers.iter().filter_map(|&keeper| Some((keeper, shop_of(world, keeper)?)));
    let wares =
        shops.flat_map(|(keeper, shop)| shop.sells.iter().zip(0..).map(move |(offer, line)| (keeper, line, offer)));
    let chosen = wording::choose(name.text, wares.map(|(keeper, line, offer)| ((keeper, line), labels(world, offer))))?;
    let Some((shopkeeper, line)) = chosen else {
        let has_it =
            |shop: &Shop| wording::choose(name.text, shop.sells.iter().map(|it| ((), labels(world, it)))) != Ok(None);
        return Err(shops_that(world, has_it)
            .map_or(NOT_SOLD.with("text", name.text), |shops| SOLD_ELSEWHERE.with("shops", shops))
            .into());
    };
    world.enqueue(player, Command::Buy { shopkeeper, lines: vec![(line, count.unwrap_or(1))] });
    Ok(())
}

fn sell(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (goods, keepers) = parties(world, player, words, "to")?;
    if turns_to_a_servant(world, player, &keepers) {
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
    let shopkeeper = best_buyer(world, first.id).or_else(dealer).ok_or_else(|| {
        shops_that(world, deals_in_it).map_or(NOT_BOUGHT.with("item", world.definite_name(first.id)), |shops| {
            BOUGHT_ELSEWHERE.with("shops", shops)
        })
    })?;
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
