//! Seller: its employer's own goods and pets at the employer's prices, and standing orders to buy.

pub mod consigning;
pub mod orders;
pub mod purchases;
mod quotes;
pub mod stock;

use super::kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions};
use crate::{
    model::{EntityId, Gold, ItemId, MobileId, Sex},
    protocol::{Message, Outcome},
    rules::{
        module::MenuItem,
        servants::{belongings, state::Task, visit::ServantVisit, wares::ServantOffer},
    },
    world::World,
};
pub use quotes::forget as forget_quote;

crate::messages! {
    LABEL("seller-label") = "Seller";
    ABOUT("seller-about") = "Sells your own goods and pets at your prices, and buys to order. { $salary } gold a day.";
    TITLE("seller-title") = "the seller";
    NO_OPTIONS("seller-no-options") = "A seller's task has no data and no lines.";
    BUY_TOPIC("seller-topic-buy") = "What do you have for sale?";
    BROWSE_TOPIC("seller-topic-browse") = "Let me look through your goods";
    SELL_TOPIC("seller-topic-sell") = "What do you want to buy?";
    CONSIGN_TOPIC("seller-topic-consign") = "Consign a thing or a pet";
    CHANGE_TOPIC("seller-topic-change") = "Change a price, or take something back";
    ORDER_TOPIC("seller-topic-order") = "Place a standing order";
    CANCEL_TOPIC("seller-topic-cancel-order") = "Cancel a standing order";
    BUY("seller-menu-buy", cliloc 3006103) = "Buy";
    SELL("seller-menu-sell", cliloc 3006104) = "Sell";
    BROWSE("seller-menu-browse") = "Browse";
    CHANGE("seller-menu-change") = "Change the price";
}

const SALARY: Gold = Gold(10);

pub struct SellerTask;

impl TaskKind for SellerTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new(stock::TASK, LABEL, ABOUT.with("salary", SALARY))
    }

    fn is_available(&self, world: &World, visit: ServantVisit) -> bool {
        world.settings().ultima.selling.sellers && !stock::is_seller(world, visit.servant)
    }

    fn options(&self, _: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        TaskOptions::none()
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        NO_OPTIONS.unless(task.data.is_empty() && task.lines.is_empty())
    }

    fn salary(&self, _: &Task) -> Gold {
        SALARY
    }

    fn title(&self, _: Sex) -> Option<Message> {
        Some(TITLE)
    }

    fn topics(&self, world: &World, visit: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        let topic = |label: Message, run: fn(&mut World, ServantVisit) -> Outcome| {
            ConversationTopic::new(label, move |world, visit, _| run(world, visit))
        };
        let has_orders = orders::of(world, visit.servant).next().is_some();
        let mut topics = vec![topic(BUY_TOPIC, purchases::show_list), topic(BROWSE_TOPIC, purchases::browse)];
        if visit.is_employer(world) {
            topics.push(topic(CONSIGN_TOPIC, consigning::pick));
            topics.push(topic(CHANGE_TOPIC, consigning::choose_one));
            topics.push(topic(ORDER_TOPIC, orders::ask));
            if has_orders {
                topics.push(topic(CANCEL_TOPIC, orders::cancel));
            }
        } else if has_orders {
            topics.push(topic(SELL_TOPIC, orders::show_list));
        }
        topics
    }

    /// What any servant would wear or use is left to the servant.
    fn receive(&self, world: &mut World, visit: ServantVisit, _: &Task, item: ItemId) -> Option<Outcome> {
        if !visit.is_employer(world) || belongings::has_use_for(world, item) {
            return None;
        }
        Some(consigning::ask_price(world, visit, item.into(), None))
    }

    fn wares(&self, world: &World, servant: MobileId, _: &Task) -> Vec<ServantOffer> {
        purchases::wares(world, servant)
    }

    fn on_removed(&self, world: &mut World, servant: MobileId, _: &Task, _: bool) {
        if !stock::is_seller(world, servant) {
            close_shop(world, servant);
        }
    }
}

/// Sends all that is on consignment back to the employer, and cancels the standing orders.
pub fn close_shop(world: &mut World, seller: MobileId) {
    orders::cancel_all(world, seller);
    let returned = stock::return_all(world, seller);
    world.expect_success("the return of consigned goods", returned);
}

/// For a seller, or a thing that one has for sale.
pub fn menu(world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
    let range = ServantVisit::RANGE;
    if let Some(servant) = target.mobile().filter(|&it| stock::is_seller(world, it)) {
        let visit = ServantVisit { player, servant };
        menu.push(MenuItem::new(BUY, range, move |world| purchases::show_list(world, visit)));
        menu.push(MenuItem::new(BROWSE, range, move |world| purchases::browse(world, visit)));
        if orders::of(world, servant).next().is_some() {
            menu.push(MenuItem::new(SELL, range, move |world| orders::show_list(world, visit)));
        }
    } else if let Some((servant, number)) = target.item().and_then(|item| stock::listing_of(world, item)) {
        let visit = ServantVisit { player, servant };
        let label = if visit.is_employer(world) { CHANGE } else { BUY };
        menu.push(MenuItem::new(label, range, move |world| handle(world, visit, number)));
    }
}

/// A player has tried to pick up something. If it is for sale, that is how a UO player asks for it.
pub fn reached_for(world: &mut World, player: MobileId, item: ItemId) {
    if let Some((servant, number)) = stock::listing_of(world, item) {
        let asked = handle(world, ServantVisit { player, servant }, number);
        world.tell_if_refused(player, asked);
    }
}

fn handle(world: &mut World, visit: ServantVisit, number: u32) -> Outcome {
    visit.check(world)?;
    if visit.is_employer(world) {
        consigning::change(world, visit, number)
    } else {
        purchases::ask(world, visit, number, None)
    }
}
