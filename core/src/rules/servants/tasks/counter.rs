//! What bartenders and waiters share: tips, slurred menus, and handing a vessel over for gold.

use crate::{
    model::{Gold, Grams, ItemId, ItemPlace, MobileId},
    protocol::{Answer, Form, Outcome},
    rules::{
        creation,
        goods::{self, liquids, money},
        servants::{ledger, visit::Visit},
    },
    world::World,
};

crate::messages! {
    PACK_FULL("counter-pack-full") = "You have no room in your pack for that. You have not been charged.";
    NO_TIPS("counter-no-tips") = "Thank you, but I take no tips for that.";
    BOUGHT("counter-bought") = "You pay { $a1 } gold, and { $a2 } hands you { $a3 }.";
    BOUGHT_AND_TIPPED("counter-bought-and-tipped") =
        "You pay { $a1 } gold, of which { $a2 } is a tip, and { $a3 } hands you { $a4 }.";
}

/// Kinds of item.
pub const DRINK_VESSEL: &str = "drink_vessel";
pub const DISH: &str = "dish";

const SLURRED_TIP: &str = "And here's something for yourself, my best friend";

/// The percent of the price that is tipped, by the least drunkenness.
const TIPS: [(u8, u64); 7] = [(100, 500), (95, 200), (90, 100), (60, 50), (30, 25), (20, 10), (0, 5)];
/// From here on, menus slur and the tip is assumed.
const TIPSY: u8 = 30;

/// A customer as they were when the menu was opened, so that the bill holds no surprise.
#[derive(Clone, Copy)]
pub(super) struct Patron {
    pub visit: Visit,
    drunkenness: u8,
}

/// One line of a menu.
#[derive(Clone, PartialEq)]
pub(super) struct Fare {
    pub name: String,
    pub price: Gold,
    pub takes_tips: bool,
}

impl Patron {
    pub fn new(world: &World, visit: Visit) -> Patron {
        Patron { visit, drunkenness: goods::drunkenness(world, visit.player) }
    }

    fn is_tipsy(self) -> bool {
        self.drunkenness >= TIPSY
    }

    fn tip_percent(self) -> u64 {
        TIPS.iter().find(|&&(least, _)| self.drunkenness >= least).map_or(0, |&(_, percent)| percent)
    }

    /// A line as this customer would say it.
    pub fn says(self, line: &str) -> String {
        if self.is_tipsy() {
            format!("{}... hic!", line.replace("sh", "s").replace('s', "sh"))
        } else {
            line.to_owned()
        }
    }

    /// The choice is the first field, and a sober customer's tip the second.
    pub fn menu(self, heading: &str, label: &str, lines: impl Iterator<Item = String>) -> Form {
        let form = Form::new(heading).choice(label, lines.map(|line| self.says(&line))).submit("Buy");
        match self.is_tipsy() {
            true => form.paragraph(format!("{} (a tip of {}%)", self.says(SLURRED_TIP), self.tip_percent())),
            false => form.tick("Tip", false),
        }
    }

    /// Takes the price and any tip, has `fill` put so much into the vessel, and hands it over. All is checked first,
    /// so the caller must have made sure that `fill` can be done.
    pub fn buy(
        self,
        world: &mut World,
        answer: &Answer,
        fare: &Fare,
        (vessel, filling): (ItemId, Grams),
        fill: impl FnOnce(&mut World) -> Outcome,
    ) -> Outcome {
        let Visit { player, servant } = self.visit;
        let offers_tip = self.is_tipsy() || answer.tick(1);
        let percent = if offers_tip && fare.takes_tips { self.tip_percent() } else { 0 };
        let tip = Gold(fare.price.0.saturating_mul(percent).div_ceil(100));
        let bill = fare.price + tip;
        let pack = ItemPlace::Inside(creation::backpack(world, player)?, None);
        let mut served = world.item(vessel)?.clone();
        served.details_mut().weight = Some(world.own_weight(&served) + filling);
        goods::room_for(world, &served, pack).map_err(|_| PACK_FULL)?;

        money::pay_into(world, player, bill, ledger::till(world, servant)?)?;
        fill(world)?;
        world.move_item(vessel, pack)?;

        ledger::sale(world, servant, fare.price, tip)?;

        if offers_tip && !fare.takes_tips {
            self.visit.reply(world, NO_TIPS)?;
        }
        let receipt = if tip > Gold(0) { BOUGHT_AND_TIPPED.unnamed(bill).unnamed(tip) } else { BOUGHT.unnamed(bill) };
        let served = format!("{} ({})", world.item_name(world.item(vessel)?), fare.name);
        world.tell(player, receipt.unnamed(world.definite_name(servant)).unnamed(served));
        world.set_it(player, vessel);
        Ok(())
    }
}

/// A servant's empty vessels of one kind, smallest first.
pub(super) fn vessels(world: &World, servant: MobileId, kind: &str) -> Vec<ItemId> {
    let mut vessels = world.packed(servant);
    vessels.retain(|&id| world.is_a(id, kind) && liquids::is_empty(world, id));
    vessels.sort_by_key(|&id| world.item(id).ok().and_then(|item| world.item_template(item).vessel));
    vessels
}
