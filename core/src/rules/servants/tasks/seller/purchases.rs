//! A customer buys from a seller. A purchase is all or nothing, and only at a price that is still listed.

use std::collections::BTreeMap;

use super::{
    quotes::{self, Quote},
    stock,
};
use crate::{
    model::{EntityId, Gold, LedgerReason, MobileId, words},
    protocol::{Event, Form, Message, Outcome, Shop, ShopLine},
    rules::{
        contact, followers,
        goods::{self, Exchange, money},
        naming, pets,
        servants::{
            earnings, labels, sales,
            state::Consignment,
            townsfolk::worth,
            visit::{ServantVisit, choice},
            wares::ServantOffer,
        },
    },
    world::{GameEvent, World},
};

crate::messages! {
    NOTHING("seller-nothing-for-sale") = "I have nothing for sale just now.";
    NOTHING_CHOSEN("seller-nothing-chosen") = "You have chosen nothing.";
    OWN_GOODS("seller-own-goods") = "That is your own. Type `reclaim` and its name to take it back.";
    TOO_MANY("seller-too-many") = "{ $goods } is sold { $most ->
        [one] whole
       *[other] by the piece, and there are { $most }
    }.";
    TOO_MANY_FOLLOWERS("seller-too-many-followers") = "You have no room for that many followers.";
    DESCRIBED("seller-described-line") = "{ $goods }: \"{ $text }\"";
    QUESTION_TITLE("seller-question-title") = "Buy from { $servant }";
    HOW_MANY("seller-how-many") = "How many";
    BOUGHT("seller-bought") = "You buy { $goods } from { $servant } for { $total } gold.";
    SOLD("seller-sold") = "{ $servant } has sold { $goods } to { $buyer } for { $total } gold.";
    PETS_TOO("seller-pets-too") = "I have pets for sale too. Ask what I have, or type `buy`.";
}

/// A typed purchase at a price that the player has not seen is asked about first if it is above this sum, or unfair.
const MOST_UNSEEN: Gold = Gold(500);

pub fn show_list(world: &mut World, visit: ServantVisit) -> Outcome {
    visit.check(world)?;
    stock::drop_missing(world, visit.servant)?;
    let lines: Vec<_> =
        stock::of(world, visit.servant).filter_map(|(number, it)| line(world, number, it).ok()).collect();
    if lines.is_empty() {
        return visit.reply(world, NOTHING);
    }
    quotes::remember(world, visit, lines.iter().map(|line| line.id).collect());
    let name = world.mobile(visit.servant)?.full_name().into();
    let shop = Shop { shopkeeper: visit.servant, name, player_buys: true, lines };
    world.send(visit.player, Event::Shop(Box::new(shop)));
    Ok(())
}

fn line(world: &World, number: u32, consignment: &Consignment) -> Outcome<ShopLine> {
    let (graphic, hue) = match consignment.goods {
        EntityId::Item(id) => world.item(id).map(|item| world.item_look(item)).map(|it| (it.graphic, it.hue))?,
        EntityId::Mobile(id) => world.mobile(id).map(|pet| (pet.body, pet.hue))?,
    };
    let mut name = words::without_article(&stock::full_name(world, consignment)).to_owned();
    if !consignment.description.is_empty() {
        name = DESCRIBED.with("goods", name).with("text", &consignment.description).into();
    }
    let (is_animal, amount) = (consignment.goods.mobile().is_some(), stock::units(world, consignment));
    Ok(ShopLine { id: number, name, graphic, hue, is_animal, amount, price: consignment.price })
}

/// Opens the stock as a container, with the prices in the tooltips.
pub(super) fn browse(world: &mut World, visit: ServantVisit) -> Outcome {
    visit.check(world)?;
    // No price counts as read, since a text player sees no tooltips.
    quotes::remember(world, visit, Vec::new());
    if stock::of(world, visit.servant).any(|(_, it)| it.goods.mobile().is_some()) {
        visit.reply(world, PETS_TOO)?;
    }
    let container = stock::container(world, visit.servant)?;
    world.open_container(visit.player, container)
}

pub(super) fn wares(world: &World, seller: MobileId) -> Vec<ServantOffer> {
    let in_stock = stock::of(world, seller).filter(|(_, it)| stock::is_in_stock(world, seller, it));
    let ware = |(number, consignment): (u32, &Consignment)| ServantOffer {
        name: stock::name(world, consignment),
        goods: Some(consignment.goods),
        labels: stock::labels(world, consignment),
        price: consignment.price,
        worth: worth_to_townsfolk(world, consignment),
        sell_to_player: Box::new(move |world, visit, count| buy_typed(world, visit, number, count)),
        sell_to_townsfolk: Box::new(move |world| use_up_one(world, seller, number)),
    };
    in_stock.map(ware).collect()
}

/// They buy no pets, no bag for what it holds, and nothing that came free.
fn worth_to_townsfolk(world: &World, consignment: &Consignment) -> Gold {
    let item = consignment.goods.item().and_then(|id| world.item(id).ok());
    match item.filter(|item| item.contents.is_empty() && goods::check_not_a_gift(item).is_ok()) {
        Some(item) => worth::of_goods(world, item, if consignment.each { 1 } else { item.amount }),
        None => Gold(0),
    }
}

fn use_up_one(world: &mut World, seller: MobileId, number: u32) -> Outcome {
    let consignment = stock::get(world, seller, number)?;
    let Some(item) = consignment.goods.item() else { return Ok(()) };
    if stock::units(world, consignment) > 1 {
        return world.use_up(item, 1, LedgerReason::TOWNSFOLK);
    }
    stock::unlist(world, seller, number)?;
    world.remove_item(item, LedgerReason::TOWNSFOLK)
}

fn buy_typed(world: &mut World, visit: ServantVisit, number: u32, count: Option<u32>) -> Outcome {
    let consignment = stock::get(world, visit.servant, number)?;
    // `buy 20 apples` names a stack of 20 that is sold whole.
    let whole = consignment.goods.item().and_then(|id| Some(world.item(id).ok()?.amount));
    let units = if !consignment.each && count == whole { 1 } else { count.unwrap_or(1) };
    let is_sure = match quotes::of(world, visit, number) {
        // The list does not show what a bag holds.
        Quote::Seen => !stock::is_lot(world, consignment.goods),
        Quote::Unseen => {
            let is_fair = worth::is_fair(consignment.price, worth_to_townsfolk(world, consignment));
            // A rune bears whatever name its last owner gave it.
            let item = consignment.goods.item().and_then(|id| world.item(id).ok());
            let has_its_own_name = item.is_some_and(|item| item.details().name.is_none());
            is_fair
                && has_its_own_name
                && consignment.price.times(units.into()).is_some_and(|total| total <= MOST_UNSEEN)
        }
        Quote::Changed => false,
    };
    if is_sure { buy(world, visit, &[(number, units)]) } else { ask(world, visit, number, Some(units)) }
}

/// Shows one thing with its price, and buys it if the player agrees.
pub(super) fn ask(world: &mut World, visit: ServantVisit, number: u32, units: Option<u32>) -> Outcome {
    let consignment = stock::get(world, visit.servant, number)?;
    let mut form = Form::new(QUESTION_TITLE.with("servant", world.definite_name(visit.servant)))
        .paragraph(words::capitalised(&stock::full_name(world, consignment)))
        .paragraph(stock::price_line(consignment.price, consignment.each));
    if let Some(description) = stock::description(consignment) {
        form = form.paragraph(description);
    }
    for line in consignment.goods.item().into_iter().flat_map(|bag| goods::particulars_within(world, bag)) {
        form = form.paragraph(line);
    }
    let most = stock::units(world, consignment);
    if most > 1 {
        let initial = units.unwrap_or(1).min(most);
        let form = form.number(HOW_MANY, 1, most.into(), Some(initial.into())).submit(labels::BUY);
        return visit.ask(world, form, move |world, answer| buy(world, visit, &[(number, answer.number(0) as u32)]));
    }
    let choices =
        vec![choice(labels::BUY, move |world| buy(world, visit, &[(number, 1)])), choice(labels::CLOSE, |_| Ok(()))];
    visit.offer(world, form, labels::ACTION, choices)
}

/// A checked line of a purchase.
struct Purchase {
    number: u32,
    goods: EntityId,
    units: u32,
    is_all: bool,
    price: Gold,
    name: String,
}

fn check_line(world: &World, visit: ServantVisit, number: u32, units: u32) -> Outcome<Purchase> {
    let consignment = stock::get(world, visit.servant, number)?;
    OWN_GOODS.when(consignment.owner == visit.player)?;
    let (goods, most) = (consignment.goods, stock::units(world, consignment));
    TOO_MANY.with("goods", world.definite_name(goods)).with("most", most).when(units > most)?;
    let name = match goods {
        EntityId::Item(item) if consignment.each => world.name_of_part(world.item(item)?, units),
        _ => naming::full_name(world, goods),
    };
    let price = Gold(consignment.price.0 * u64::from(units));
    Ok(Purchase { number, goods, units, is_all: units == most, price, name })
}

/// Each line is a listing's number, and how many.
pub fn buy(world: &mut World, visit: ServantVisit, lines: &[(u32, u32)]) -> Outcome {
    let ServantVisit { player, servant } = visit;
    visit.check(world)?;
    stock::drop_missing(world, servant)?;
    let mut wanted = BTreeMap::<u32, u32>::new();
    for &(number, units) in lines.iter().filter(|&&(_, units)| units > 0) {
        let sum = wanted.entry(number).or_default();
        *sum = sum.saturating_add(units);
    }
    NOTHING_CHOSEN.when(wanted.is_empty())?;
    let purchases = wanted.into_iter().map(|(number, units)| check_line(world, visit, number, units));
    let purchases = purchases.collect::<Outcome<Vec<_>>>()?;
    let total = purchases.iter().map(|it| it.price).sum();

    let mut exchange = Exchange::new(LedgerReason::SELLERS);
    let mut slots = 0;
    for purchase in &purchases {
        match purchase.goods {
            EntityId::Item(item) if purchase.is_all => exchange.hand_over(item, player),
            EntityId::Item(stack) => {
                let mut part = world.item(stack)?.clone();
                (part.id, part.amount) = (Default::default(), purchase.units);
                exchange.destroy(stack, purchase.units);
                exchange.create(part, player);
            }
            EntityId::Mobile(pet) => {
                pets::may_collect(world, player, pet)?;
                slots += followers::slots(world, world.mobile(pet)?);
            }
        }
    }
    TOO_MANY_FOLLOWERS.when(slots > 0 && !followers::has_room(world, player, slots))?;
    money::can_afford(world, player, total)?;
    exchange.charge(world, player, total, earnings::account(world, servant)?);
    let owner = stock::get(world, servant, purchases[0].number)?.owner;
    exchange.check(world)?.apply();

    for purchase in &purchases {
        complete(world, visit, purchase)?;
    }
    let names: Vec<_> = purchases.into_iter().map(|it| it.name).collect();
    let about = |message: Message| {
        let message = message.with("goods", words::listed(&names, "and")).with("total", total);
        message.with("servant", world.definite_name(servant))
    };
    let (receipt, news) = (about(BOUGHT), about(SOLD).with("buyer", world.definite_name(player)));
    world.tell(player, receipt);
    contact::tell_of_deed(world, player, owner, news);
    Ok(())
}

fn complete(world: &mut World, visit: ServantVisit, purchase: &Purchase) -> Outcome {
    let template = stock::get(world, visit.servant, purchase.number)?.template.clone();
    if purchase.is_all {
        stock::unlist(world, visit.servant, purchase.number)?;
        world.set_it(visit.player, purchase.goods);
    }
    if let EntityId::Mobile(pet) = purchase.goods {
        pets::collect(world, visit.player, pet)?;
    }
    world.report(GameEvent::Did { player: visit.player, deed: "buy", to: template });
    sales::record_sale(world, visit.servant, purchase.price, Gold(0))?;
    sales::record_deal(world, visit.servant, sales::Deal::SoldTo(visit.player), &purchase.name, purchase.price)
}
