//! Merchant: buys bulk goods into the market and sells them from it, through containers that customers share.

mod buying;
mod counters;
pub(in crate::rules::servants) mod custody;
mod selling;

use itertools::Itertools;

use counters::{NAME, PLAYERS_PROFIT, Terms, counters_for, is_counter, stores, trade_name};

use super::{
    data::{check_lines, check_range, lines},
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    content::market::ALL_TRADES,
    model::{Gold, ItemId, MobileId, Quality, Sex, calendar::DAY, words},
    protocol::{Form, Outcome},
    rules::{
        goods::liquids,
        market,
        module::ItemAccess,
        servants::{state::Task, visit::Visit},
    },
    world::World,
};

crate::messages! {
    NO_TRADE("merchant-no-trade") = "There is no trade with the number { $trade }.";
    TERMS("merchant-terms") =
        "Your merchant will buy and sell every ware that suits { $a1 }, paying a little less and asking a little more than a \
     city merchant. It costs 10 gold a day.";
}

pub struct Merchant;

impl TaskKind for Merchant {
    fn listing(&self) -> Listing<'_> {
        let about = "Buys and sells bulk goods through a crate, bin or barrel. 10 gold a day.";
        Listing::new(NAME, "Merchant", about)
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        !stores(world, container).is_empty()
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&["trade"])
    }

    fn options(&self, world: &World, visit: Visit, container: Option<ItemId>) -> Options {
        let trades: Vec<_> = [ALL_TRADES].into_iter().chain(world.content.market.trades.keys().copied()).collect();
        let is_staff = visit.is_staff(world);
        let form = match is_staff {
            true => (Form::new("Merchant").choice("Specialty", trades.iter().map(|&it| trade_name(world, it))))
                .number("Minimum quality", 1, 100, Some(1))
                .number("Profit modifier", 0, market::MAX_PROFIT.into(), Some(PLAYERS_PROFIT.into())),
            false => Form::new("Merchant").paragraph(TERMS.unnamed(world.definite_name(container.unwrap_or_default()))),
        };
        Options::new(form, move |world, answer| {
            let mut terms = Terms { trade: ALL_TRADES, min_quality: Quality::clamped(1), profit: PLAYERS_PROFIT };
            if is_staff && visit.is_staff(world) {
                let min_quality = Quality::clamped(answer.number(1));
                terms = Terms { trade: trades[answer.choice(0)], min_quality, profit: answer.number(2) as u8 };
            }
            terms
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, "a crate, a bin or a barrel", |container| self.works_from(world, container))?;
        lines::<Terms>(task)?.iter().try_for_each(|&(_, Terms { trade, profit, .. })| {
            NO_TRADE
                .with("trade", trade)
                .unless(trade == ALL_TRADES || world.content.market.trades.contains_key(&trade))?;
            check_range("profit", profit.into(), 0..=market::MAX_PROFIT.into())
        })
    }

    fn describe(&self, world: &World, task: &Task) -> String {
        let trades = lines::<Terms>(task).into_iter().flatten().map(|(_, terms)| trade_name(world, terms.trade));
        format!("Merchant: {}", words::listed(&trades.unique().map(String::from).collect::<Vec<_>>(), "and"))
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(10)
    }

    fn title(&self, _: Sex) -> Option<&str> {
        Some("the merchant")
    }

    fn topics(&self, _: &World, _: Visit, _: &Task) -> Vec<Topic> {
        vec![
            Topic::new("Merchant, I would like to sell", selling::show_quotes),
            Topic::new("Merchant, I would like to buy", buying::ask_trade),
        ]
    }

    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        task.lines.iter().try_for_each(|line| custody::clear(world, servant, line.container, DAY))
    }

    fn taken_up(&self, world: &mut World, servant: MobileId, task: &Task) {
        task.lines.iter().for_each(|line| drop(custody::begin(world, servant, line.container)));
    }

    fn laid_down(&self, world: &mut World, servant: MobileId, task: &Task, _: bool) {
        for line in &task.lines {
            if !is_counter(world, line.container) {
                custody::end(world, servant, line.container).ok();
            }
        }
    }

    fn access(&self, world: &World, visit: Visit, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        let is_counter = self.works_from(world, item) && is_counter(world, item);
        match need {
            ItemAccess::Take if is_counter => None,
            _ if is_counter && liquids::content(world, item).is_none() => Some(Ok(())),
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
