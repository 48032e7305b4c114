//! What bartenders and waiters share: tips, slurred menus, and handing a vessel over for gold.

use super::deliver;
use crate::{
    model::{Gold, Grams, ItemId, ItemPlace, MobileId},
    protocol::{Answer, Form, Message, Outcome},
    rules::{
        creation,
        goods::{self, liquids},
        servants::{earnings, labels, townsfolk::worth, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    ONE_AT_A_TIME("counter-one-at-a-time") = "Those are served one at a time.";
    QUESTION_TITLE("counter-question-title") = "A dear order";
    QUESTION("counter-question") = "{ $name } costs { $price } gold. Do you want it?";
    QUESTION_WITH_TIP("counter-question-with-tip") =
        "{ $name } costs { $price } gold, and in your state you will tip { $tip } more. Do you want it?";
    PACK_FULL("counter-pack-full") = "You have no room in your pack for that. You have not been charged.";
    NO_TIPS("counter-no-tips") = "Thank you, but I take no tips for that.";
    BOUGHT("counter-bought") = "You pay { $bill } gold, and { $servant } hands you { $item }.";
    BOUGHT_AND_TIPPED("counter-bought-and-tipped") =
        "You pay { $bill } gold, of which { $tip } is a tip, and { $servant } hands you { $item }.";
    TIPSY_WORDS("counter-tipsy-words") = "And here's something for yourself, my best friend";
    TIPSY_TIP("counter-tipsy-tip") = "{ $words } (a tip of { $percent }%)";
    TIP_LABEL("counter-tip-label") = "Tip";
    SERVED_ITEM("counter-served-item") = "{ $vessel } ({ $contents })";
    HICCUP("counter-hiccup") = "{ $words }... hic!";
}

/// Kinds of item.
pub const DRINK_VESSEL: &str = "drink_vessel";
pub const DISH: &str = "dish";

/// The percent of the price that is tipped, by the least drunkenness.
const TIPS: [(u8, u64); 7] = [(100, 500), (95, 200), (90, 100), (60, 50), (30, 25), (20, 10), (0, 5)];
/// From here on, menus slur and the tip is assumed.
const TIPSY: u8 = 30;

/// A typed order for anything dearer, or unfair, is asked about first, since the customer may not have seen the menu.
const MOST_UNASKED: Gold = Gold(25);
const MOST_PICKED_UNASKED: Gold = Gold(100);

/// A customer as they were when the menu was opened, so that the bill holds no surprise.
#[derive(Clone, Copy)]
pub(super) struct Customer {
    pub visit: ServantVisit,
    drunkenness: u8,
}

/// One line of a menu.
#[derive(Clone, PartialEq)]
pub(super) struct MenuEntry {
    pub name: String,
    pub price: Gold,
    pub takes_tips: bool,
}

impl Customer {
    pub fn new(world: &World, visit: ServantVisit) -> Customer {
        Customer { visit, drunkenness: goods::drunkenness(world, visit.player) }
    }

    fn is_tipsy(self) -> bool {
        self.drunkenness >= TIPSY
    }

    fn tip_percent(self) -> u64 {
        TIPS.iter().find(|&&(least, _)| self.drunkenness >= least).map_or(0, |&(_, percent)| percent)
    }

    fn tip_for(self, entry: &MenuEntry) -> Gold {
        let percent = if entry.takes_tips { self.tip_percent() } else { 0 };
        Gold(entry.price.0.saturating_mul(percent).div_ceil(100))
    }

    fn assumed_tip(self, entry: &MenuEntry) -> Gold {
        if self.is_tipsy() { self.tip_for(entry) } else { Gold(0) }
    }

    /// A line as this customer would say it.
    pub fn says(self, line: Message) -> String {
        let line = line.to_string();
        if self.is_tipsy() { HICCUP.with("words", line.replace("sh", "s").replace('s', "sh")).into() } else { line }
    }

    /// The choice is the first field, and a sober customer's tip the second.
    pub fn menu(self, title: Message, label: Message, lines: impl Iterator<Item = Message>) -> Form {
        let form = Form::new(title).choice(label, lines.map(|line| self.says(line))).submit(labels::BUY);
        if self.is_tipsy() {
            let words = self.says(TIPSY_WORDS);
            form.paragraph(TIPSY_TIP.with("words", words).with("percent", self.tip_percent()))
        } else {
            form.tick(TIP_LABEL, false)
        }
    }

    /// Takes the price and any tip, has `fill` put so much into the vessel, and hands it over. All is checked first,
    /// so the caller must have made sure that `fill` can be done.
    pub fn buy(
        self,
        world: &mut World,
        answer: &Answer,
        entry: &MenuEntry,
        (vessel, filling): (ItemId, Grams),
        fill: impl FnOnce(&mut World) -> Outcome,
    ) -> Outcome {
        let ServantVisit { player, servant } = self.visit;
        let offers_tip = self.is_tipsy() || answer.tick(1);
        let tip = if offers_tip { self.tip_for(entry) } else { Gold(0) };
        let bill = entry.price + tip;
        let pack = ItemPlace::Inside(creation::backpack(world, player)?, None);
        let mut served = world.item(vessel)?.clone();
        served.details_mut().weight = Some(world.own_weight(&served) + filling);
        goods::room_for(world, &served, pack).map_err(|_| PACK_FULL)?;
        // A portion may be split from its stack.
        world.check_item_ids(1)?;

        earnings::charge(world, self.visit, entry.price, tip)?;
        deliver(world, |world| {
            fill(world)?;
            world.move_item(vessel, pack)
        });

        if offers_tip && !entry.takes_tips {
            self.visit.reply(world, NO_TIPS)?;
        }
        let (name, item) = (world.definite_name(servant), world.item_name(world.item(vessel)?));
        let item = SERVED_ITEM.with("vessel", item).with("contents", &entry.name);
        let receipt = if tip > Gold(0) {
            BOUGHT_AND_TIPPED.with("bill", bill).with("tip", tip).with("servant", name).with("item", item)
        } else {
            BOUGHT.with("bill", bill).with("servant", name).with("item", item)
        };
        world.tell(player, receipt);
        world.set_it(player, vessel);
        Ok(())
    }
}

/// A typed `buy`, which adds no tip unless the customer is too drunk to choose.
pub(super) fn order(
    world: &mut World,
    visit: ServantVisit,
    entry: &MenuEntry,
    worth: Gold,
    count: Option<u32>,
    serve: impl FnOnce(&mut World, Customer) -> Outcome + 'static,
) -> Outcome {
    ONE_AT_A_TIME.when(count.is_some_and(|count| count > 1))?;
    let customer = Customer::new(world, visit);
    if entry.price + customer.assumed_tip(entry) <= MOST_UNASKED && worth::is_fair(entry.price, worth) {
        return serve(world, customer);
    }
    ask_first(world, customer, entry, move |world| serve(world, customer))
}

/// A pick from a menu. One that is both dear and unfair is asked about, since a slip of the hand could have picked it.
pub(super) fn pick(
    world: &mut World,
    customer: Customer,
    entry: &MenuEntry,
    worth: Gold,
    serve: impl FnOnce(&mut World) -> Outcome + 'static,
) -> Outcome {
    if entry.price <= MOST_PICKED_UNASKED || worth::is_fair(entry.price, worth) {
        return serve(world);
    }
    ask_first(world, customer, entry, serve)
}

fn ask_first(
    world: &mut World,
    customer: Customer,
    entry: &MenuEntry,
    serve: impl FnOnce(&mut World) -> Outcome + 'static,
) -> Outcome {
    let tip = customer.assumed_tip(entry);
    let question = if tip > Gold(0) { QUESTION_WITH_TIP.with("tip", tip) } else { QUESTION };
    let question = question.with("name", &entry.name).with("price", entry.price);
    world.confirm(customer.visit.player, QUESTION_TITLE, question, move |world| {
        customer.visit.check(world)?;
        serve(world)
    })
}

/// A servant's empty vessels of one kind, smallest first.
pub fn vessels(world: &World, servant: MobileId, kind: &str) -> Vec<ItemId> {
    let mut vessels = world.packed(servant);
    vessels.retain(|&id| world.is_a(id, kind) && liquids::is_empty(world, id));
    vessels.sort_by_key(|&id| world.item(id).ok().and_then(|item| world.item_template(item).vessel));
    vessels
}
