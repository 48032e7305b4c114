//! Merchant: buys bulk goods into the market and sells them from it, through containers that customers share.

mod buying;
mod counters;
pub mod crowding;
pub(in crate::rules::servants) mod custody;
mod delivery;
mod escrow;
mod purchase;
mod restores;
mod sale;
mod selling;

use itertools::Itertools;

use counters::{MerchantLine, NAME, PLAYERS_PROFIT, counters_for, is_counter, stores, trade_name};

use super::{
    data::{check_lines, check_range, lines},
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    content::market::ALL_TRADES,
    model::{Gold, ItemId, MobileId, Quality, Sex, calendar::DAY, words},
    protocol::{Form, Message, Outcome},
    rules::{
        goods::liquids,
        market,
        module::ItemAccess,
        servants::{labels, state::Task, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    NO_TRADE("merchant-no-trade") = "There is no trade with the number { $trade }.";
    TERMS("merchant-terms") =
        "Your merchant will buy and sell every ware that suits { $container }, paying a little less and asking a \
         little more than a city merchant. It costs 10 gold a day.";
    ABOUT("merchant-about") = "Buys and sells bulk goods through a crate, bin or barrel. 10 gold a day.";
    SUMMARY("merchant-summary") = "Merchant: { $trades }";
    LABEL("merchant-label") = "Merchant";
    CONTAINER("merchant-container") = "a crate, a bin or a barrel";
    TITLE("merchant-title") = "the merchant";
    SELL_TOPIC("merchant-sell-topic") = "Merchant, I would like to sell";
    BUY_TOPIC("merchant-buy-topic") = "Merchant, I would like to buy";
}

pub struct MerchantTask;

impl TaskKind for MerchantTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new(NAME, LABEL, ABOUT)
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        !stores(world, container).is_empty()
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&["trade"])
    }

    fn options(&self, world: &World, visit: ServantVisit, container: Option<ItemId>) -> TaskOptions {
        let trades: Vec<_> = [ALL_TRADES].into_iter().chain(world.content.market.trades.keys().copied()).collect();
        let is_staff = visit.is_staff(world);
        let form = if is_staff {
            Form::new(LABEL)
                .choice(labels::SPECIALTY, trades.iter().map(|&it| trade_name(world, it)))
                .number(labels::MINIMUM_QUALITY, 1, 100, Some(1))
                .number(labels::PROFIT, 0, market::MAX_PROFIT.into(), Some(PLAYERS_PROFIT.into()))
        } else {
            Form::new(LABEL).paragraph(TERMS.with("container", world.definite_name(container.unwrap_or_default())))
        };
        TaskOptions::new(form, move |world, answer| {
            let mut terms =
                MerchantLine { trade: ALL_TRADES, min_quality: Quality::clamped(1), profit: PLAYERS_PROFIT };
            if is_staff && visit.is_staff(world) {
                let min_quality = Quality::clamped(answer.number(1));
                terms = MerchantLine { trade: trades[answer.choice(0)], min_quality, profit: answer.number(2) as u8 };
            }
            terms
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, CONTAINER, |container| self.works_from(world, container))?;
        for (_, MerchantLine { trade, profit, .. }) in lines::<MerchantLine>(task)? {
            NO_TRADE
                .with("trade", trade)
                .unless(trade == ALL_TRADES || world.content.market.trades.contains_key(&trade))?;
            check_range("profit", profit.into(), 0..=market::MAX_PROFIT.into())?;
        }
        Ok(())
    }

    fn describe(&self, world: &World, task: &Task) -> Message {
        let trades = lines::<MerchantLine>(task).into_iter().flatten().map(|(_, terms)| trade_name(world, terms.trade));
        SUMMARY.with("trades", words::listed(&trades.unique().collect::<Vec<_>>(), "and"))
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(10)
    }

    fn title(&self, _: Sex) -> Option<Message> {
        Some(TITLE)
    }

    fn topics(&self, _: &World, _: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        vec![
            ConversationTopic::new(SELL_TOPIC, selling::show_quotes),
            ConversationTopic::new(BUY_TOPIC, buying::ask_trade),
        ]
    }

    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        for line in &task.lines {
            custody::clear(world, servant, line.container, DAY, custody::IfBankFull::Keep)?;
        }
        Ok(())
    }

    fn on_added(&self, world: &mut World, servant: MobileId, task: &Task) {
        for line in &task.lines {
            let marked = custody::begin(world, servant, line.container);
            world.expect_success("marking an employer's goods", marked);
        }
    }

    fn on_removed(&self, world: &mut World, servant: MobileId, task: &Task, _: bool) {
        for line in &task.lines {
            if !is_counter(world, line.container) {
                let returned = custody::end(world, servant, line.container);
                world.expect_success("returning customers' goods", returned);
            }
        }
    }

    fn access(&self, world: &World, visit: ServantVisit, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        let is_counter = self.works_from(world, item) && is_counter(world, item);
        match need {
            ItemAccess::Take if is_counter => None,
            _ if is_counter && liquids::content(world, item).is_none() => Some(Ok(())),
            ItemAccess::Fill if is_counter && !visit.is_staff(world) => {
                Some(crowding::check_not_taken_up(world, visit.player, item))
            }
            _ => custody::access(world, visit, item),
        }
    }

    fn could_deal_in(&self, world: &World, template: &str) -> bool {
        market::ware(world, template).is_ok()
    }

    fn deals_in(&self, world: &World, task: &Task, template: &str) -> Option<String> {
        let &(container, _) = counters_for(world, task, market::ware(world, template).ok()?).first()?;
        Some(world.item_template(world.item(container).ok()?).name.clone())
    }
}
