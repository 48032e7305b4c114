//! Standing orders: a seller buys for its employer, who pays from the bank and finds the goods in the bank box.

use super::{
    consigning::{self, MAX_PRICE},
    quotes::{self, Quote},
    stock,
};
use crate::{
    content::{
        goods::LIQUID,
        items::{BANK_BOX, GOLD},
    },
    model::{Gold, GoldAccount, Item, ItemId, ItemPlace, Key, Layer, LedgerReason, MobileId, words},
    protocol::{Event, Form, Outcome, Shop, ShopLine},
    rules::{
        contact, creation,
        goods::{self, Exchange, liquids, money},
        naming::{self, SearchScope},
        servants::{
            sales,
            state::StandingOrder,
            tasks::deliver,
            visit::{ServantVisit, choice},
        },
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{GameEvent, NOT_THAT_MANY, World},
};

crate::messages! {
    NO_SUCH_GOODS("seller-no-such-goods") = "There are no goods called \"{ $name }\".";
    TOO_MANY_ORDERS("seller-too-many-orders") = "A seller keeps { $most } standing orders at most.";
    TOO_MANY_WANTED("seller-too-many-wanted") = "An order is for { $most } at most.";
    PLACED("seller-order-placed") =
        "{ $servant } will buy { $goods } at { $price } gold each, from your bank, and send them to your bank box.";
    CANCELLED("seller-order-cancelled") = "{ $servant } will buy no more of those.";
    ORDER_TITLE("seller-order-title") = "A standing order";
    GOODS_LABEL("seller-order-goods-label") = "What to buy";
    WANTED_LABEL("seller-order-wanted-label") = "How many";
    PRICE_LABEL("seller-order-price-label") = "Price for each";
    QUALITY_LABEL("seller-order-quality-label") = "Least quality";
    CANCEL_TITLE("seller-cancel-order-title") = "Cancel a standing order";
    WHICH("seller-which-order") = "Which";
    ORDER("seller-order") = "{ $goods } at { $price } gold each";
    ORDER_OF_QUALITY("seller-order-of-quality") = "{ $goods } of quality { $quality } or more at { $price } gold each";
    WANTS("seller-wants") = "I am buying { $orders }.";
    WANTS_NOTHING("seller-wants-nothing") = "I am buying nothing just now.";
    NOT_WANTED("seller-not-wanted") = "{ $servant } has no order for { $goods }.";
    ONLY_SO_MANY("seller-only-so-many") = "{ $servant } wants only { $most } more of those.";
    OWN_ORDER("seller-own-order") = "That is your own order.";
    CANNOT_PAY("seller-cannot-pay") = "{ $servant } cannot pay for that, or has nowhere to keep it, just now.";
    TERMS_CHANGED("seller-order-changed") = "That order is not as you last saw it, so nothing is sold. Look again.";
    QUESTION("seller-sell-question") = "Sell { $goods } for { $total } gold?";
    QUESTION_TITLE("seller-sell-title") = "Sell to { $servant }";
    SOLD("seller-order-sold") = "You sell { $goods } for { $total } gold, which is paid into your bank.";
    FILLED("seller-order-filled") = "{ $servant } has bought { $goods } for { $total } gold. Look in your bank box.";
}

const MAX_WANTED: u32 = Item::MAX_STACK;
const MAX_NAME_CHARS: usize = 40;

pub static VERBS: &[Verb] = &[HelpTopic::TRADE.verb(
    &["wanted"],
    "wanted N X for PRICE",
    "Gives your nearest seller a standing order to buy, at a price for each: wanted 100 logs for 4.",
    place_typed,
)];

/// A seller's orders with their numbers, oldest first.
pub fn of(world: &World, seller: MobileId) -> impl Iterator<Item = (u32, &StandingOrder)> {
    let all = world.tables.servants.orders.range((seller, 0)..=(seller, u32::MAX));
    all.map(|(&(_, number), order)| (number, order))
}

/// The index is not stored.
pub fn index_all(world: &mut World) {
    let tables = &mut world.tables.servants;
    let all = tables.orders.iter();
    tables.orders_by_price =
        all.map(|(&(seller, number), it)| (it.template.clone(), it.price, seller, number)).collect();
}

fn remove(world: &mut World, seller: MobileId, number: u32) {
    let tables = &mut world.tables.servants;
    if let Some(order) = tables.orders.remove(&(seller, number)) {
        tables.orders_by_price.remove(&(order.template, order.price, seller, number));
    }
}

pub(super) fn cancel_all(world: &mut World, seller: MobileId) {
    for number in of(world, seller).map(|(number, _)| number).collect::<Vec<_>>() {
        remove(world, seller, number);
    }
}

pub fn describe(world: &World, order: &StandingOrder) -> String {
    let line = if order.least_quality > 1 { ORDER_OF_QUALITY.with("quality", order.least_quality) } else { ORDER };
    let goods = world.content.items.or_forgotten(&order.template).counted(order.wanted);
    line.with("goods", goods).with("price", order.price).into()
}

fn template_named(world: &World, name: &str) -> Outcome<Key> {
    let tradable = world.content.items.iter().filter(|(id, it)| *id != GOLD && !it.fixed && !it.is(LIQUID));
    let found = goods::choose(name, tradable.map(|(id, template)| (id.clone(), goods::labels(id, template))))?;
    found.ok_or_else(|| NO_SUCH_GOODS.with("name", name).into())
}

fn place_typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let visit = consigning::nearest_own(world, player)?;
    let (what, price) = words.around(&["for", "at"])?;
    let (wanted, name) = what.counted()?;
    let (template, (price, _)) = (template_named(world, name.text)?, consigning::typed_price(price)?);
    place(world, visit, StandingOrder { template, wanted: wanted.unwrap_or(1), price, least_quality: 1 })
}

pub(super) fn ask(world: &mut World, visit: ServantVisit) -> Outcome {
    let form = Form::new(ORDER_TITLE)
        .line(GOODS_LABEL, MAX_NAME_CHARS)
        .number(WANTED_LABEL, 1, MAX_WANTED.into(), None)
        .number(PRICE_LABEL, 1, MAX_PRICE as i64, None)
        .number(QUALITY_LABEL, 1, 100, Some(1));
    visit.ask(world, form, move |world, answer| {
        let (template, wanted) = (template_named(world, answer.text(0))?, answer.number(1) as u32);
        let (price, least_quality) = (Gold(answer.number(2) as u64), answer.number(3) as u8);
        place(world, visit, StandingOrder { template, wanted, price, least_quality })
    })
}

/// It takes the place of any order for the same goods.
fn place(world: &mut World, visit: ServantVisit, order: StandingOrder) -> Outcome {
    consigning::may_set_terms(world, visit)?;
    TOO_MANY_WANTED.with("most", MAX_WANTED).when(order.wanted > MAX_WANTED)?;
    let seller = visit.servant;
    let same = of(world, seller).find(|(_, it)| it.template == order.template).map(|(number, _)| number);
    match same {
        Some(number) => remove(world, seller, number),
        None => {
            let most = world.settings().ultima.selling.max_orders.0 as usize;
            TOO_MANY_ORDERS.with("most", most).when(of(world, seller).count() >= most)?;
        }
    }
    let goods = world.content.items.or_forgotten(&order.template).counted(order.wanted);
    let news = PLACED.with("servant", world.definite_name(seller)).with("goods", goods).with("price", order.price);
    world.tell(visit.player, news);
    let number = stock::next_number(world, seller)?;
    let tables = &mut world.tables.servants;
    tables.orders_by_price.insert((order.template.clone(), order.price, seller, number));
    tables.orders.insert((seller, number), order);
    Ok(())
}

pub(super) fn cancel(world: &mut World, visit: ServantVisit) -> Outcome {
    let mut choices = Vec::new();
    for (number, order) in of(world, visit.servant) {
        choices.push(choice(describe(world, order), move |world| {
            consigning::may_set_terms(world, visit)?;
            remove(world, visit.servant, number);
            world.tell(visit.player, CANCELLED.with("servant", world.definite_name(visit.servant)));
            Ok(())
        }));
    }
    if choices.is_empty() {
        return visit.reply(world, WANTS_NOTHING);
    }
    visit.offer(world, Form::new(CANCEL_TITLE), WHICH, choices)
}

/// The order that an item in the player's pack would fill.
fn order_for(world: &World, visit: ServantVisit, id: ItemId) -> Outcome<(u32, &StandingOrder)> {
    let item = world.item(id)?;
    let is_packed = world.carries(visit.player, id) && world.containers_of(id).next().is_some();
    let is_plain = liquids::is_empty(world, id) && world.is_movable(item) && consigning::may_be_sold(world, id).is_ok();
    let is_plain = is_plain && goods::check_not_a_gift(item).is_ok() && item.details().name.is_none();
    let suits =
        |order: &StandingOrder| order.template == item.template && goods::quality_of(item).get() >= order.least_quality;
    let order = of(world, visit.servant).find(|(_, order)| is_packed && is_plain && suits(order));
    order.ok_or_else(|| {
        NOT_WANTED.with("servant", world.definite_name(visit.servant)).with("goods", world.definite_name(id)).into()
    })
}

pub fn show_list(world: &mut World, visit: ServantVisit) -> Outcome {
    visit.check(world)?;
    let orders: Vec<_> = of(world, visit.servant).map(|(_, order)| describe(world, order)).collect();
    if orders.is_empty() {
        return visit.reply(world, WANTS_NOTHING);
    }
    visit.reply(world, WANTS.with("orders", words::listed(&orders, "and")))?;
    let numbers = of(world, visit.servant).map(|(number, _)| number).collect();
    quotes::remember(world, visit, numbers);
    let mut lines = Vec::new();
    for id in world.packed(visit.player) {
        if let Ok((_, order)) = order_for(world, visit, id) {
            let line = goods::offer_line(world, world.item(id)?, order.price);
            lines.push(ShopLine { amount: line.amount.min(order.wanted), ..line });
        }
    }
    if !lines.is_empty() {
        let name = world.mobile(visit.servant)?.full_name().into();
        let shop = Shop { shopkeeper: visit.servant, name, player_buys: false, lines };
        world.send(visit.player, Event::Shop(Box::new(shop)));
    }
    Ok(())
}

/// A typed `sell`. A player who has not seen the order's price is asked first.
pub fn sell_typed(world: &mut World, visit: ServantVisit, count: Option<u32>, name: &str) -> Outcome {
    visit.check(world)?;
    let is_wanted = |world: &World, id| order_for(world, visit, id).is_ok();
    let id = naming::item(world, visit.player, name, SearchScope::Carried, is_wanted)?;
    let ((number, order), item) = (order_for(world, visit, id)?, world.item(id)?);
    let amount = count.unwrap_or(item.amount.min(order.wanted));
    if let Quote::Seen = quotes::of(world, visit, number) {
        return sell(world, visit, &[(id.0, amount)]);
    }
    let total = order.price.0 * u64::from(amount);
    let question = QUESTION.with("goods", world.name_of_part(item, amount)).with("total", total);
    let title = QUESTION_TITLE.with("servant", world.definite_name(visit.servant));
    world.confirm(visit.player, title, question, move |world| {
        TERMS_CHANGED.unless(order_for(world, visit, id)?.0 == number)?;
        quotes::remember(world, visit, vec![number]);
        sell(world, visit, &[(id.0, amount)])
    })
}

/// Each line is an item's id, and how many. Each is a sale of its own, and the first that is refused ends them.
pub fn sell(world: &mut World, visit: ServantVisit, lines: &[(u32, u32)]) -> Outcome {
    visit.check(world)?;
    for &(id, amount) in lines.iter().filter(|&&(_, amount)| amount > 0) {
        sell_one(world, visit, ItemId(id), amount)?;
    }
    Ok(())
}

fn sell_one(world: &mut World, visit: ServantVisit, id: ItemId, amount: u32) -> Outcome {
    let ServantVisit { player, servant } = visit;
    let (buyer, name) = (consigning::employer(world, servant)?, world.definite_name(servant));
    OWN_ORDER.when(buyer == player)?;
    let (number, order) = order_for(world, visit, id).map(|(number, order)| (number, order.clone()))?;
    TERMS_CHANGED.unless(quotes::has_read(world, visit, number))?;
    ONLY_SO_MANY.with("servant", &name).with("most", order.wanted).when(amount > order.wanted)?;
    let mut part = world.item(id)?.clone();
    NOT_THAT_MANY.when(amount > part.amount)?;
    part.amount = amount;
    let total = Gold(order.price.0 * u64::from(amount));
    let bank = ItemPlace::Inside(creation::own_container(world, buyer, Layer::Bank, BANK_BOX)?, None);
    let can_pay = money::balance(world, buyer) >= total && goods::room_for(world, &part, bank).is_ok();
    CANNOT_PAY.with("servant", &name).unless(can_pay)?;
    let mut exchange = Exchange::new(LedgerReason::SELLERS);
    exchange.pay(GoldAccount::Bank(buyer), GoldAccount::Bank(player), total);
    exchange.check(world)?.apply();
    deliver(world, |world| goods::transfer(world, id, Some(amount), bank).map(drop));

    match world.tables.servants.orders.get_mut(&(servant, number)) {
        Some(order) if order.wanted > amount => order.wanted -= amount,
        _ => remove(world, servant, number),
    }
    let goods = world.name_of_part(&part, amount);
    world.tell(player, SOLD.with("goods", &goods).with("total", total));
    contact::tell_of_deed(
        world,
        player,
        buyer,
        FILLED.with("servant", name).with("goods", &goods).with("total", total),
    );
    world.report(GameEvent::Did { player, deed: "sell", to: order.template });
    sales::record_deal(world, servant, sales::Deal::BoughtFrom(player), &goods, total)
}
