//! Merchant: buys bulk goods into the market and sells them from it, through containers that customers share.

mod buying;
pub(in crate::rules::servants) mod custody;
mod selling;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Lesson, TaskKind, Topic, Visit, check_lines, check_range, lines};
use crate::{
    content::market::{ALL_TRADES, Storage, Ware},
    model::{Gold, ItemId, MobileId, Quality, Sex, calendar::DAY, servants::Task, words},
    protocol::{Form, Message, Outcome},
    rules::{goods::liquids, market, servants::stations, subject::Need},
    world::World,
};

const TERMS: Message = Message::new(
    "Your merchant will buy and sell every ware that suits {}, paying a little less and asking a little more than a \
     city merchant. It costs 10 gold a day.",
);
const NO_TRADE: Message = Message::new("There is no trade with the number {}.");
const NAME: &str = "merchant";
const WHY: &str = "the market";
const PLAYERS_PROFIT: u8 = 3;

/// The kinds of container, and what each is for.
const STORES: [(&str, &[Storage]); 4] = [
    ("crate", &[Storage::Food, Storage::Bulk]),
    ("bulk_bin", &[Storage::Bulk]),
    ("food_bin", &[Storage::Food]),
    ("barrel", &[Storage::Liquid]),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    trade: u16,
    min_quality: Quality,
    profit: u8,
}

impl Terms {
    fn covers(self, trade: u16) -> bool {
        [ALL_TRADES, trade].contains(&self.trade)
    }
}

fn stores(world: &World, container: ItemId) -> &'static [Storage] {
    STORES.iter().find(|(kind, _)| world.is_a(container, kind)).map_or(&[], |&(_, storages)| storages)
}

/// The lines whose containers stand ready.
fn counters(world: &World, task: &Task) -> Vec<(ItemId, Terms)> {
    lines(task).into_iter().flatten().filter(|&(container, _)| stations::is_standing(world, container)).collect()
}

/// Whether a line deals in this ware, and its container can hold it.
fn suits(world: &World, container: ItemId, terms: Terms, ware: &Ware) -> bool {
    terms.covers(ware.trade) && stores(world, container).contains(&ware.storage)
}

fn counters_for(world: &World, task: &Task, ware: &Ware) -> Vec<(ItemId, Terms)> {
    counters(world, task).into_iter().filter(|&(container, terms)| suits(world, container, terms, ware)).collect()
}

fn trade_name(world: &World, trade: u16) -> &str {
    world.content.market.trades.get(&trade).map_or("all trades", String::as_str)
}

pub struct Merchant;

impl TaskKind for Merchant {
    fn name(&self) -> &str {
        NAME
    }

    fn label(&self) -> &str {
        "Merchant"
    }

    fn about(&self) -> &str {
        "Buys and sells bulk goods through a crate, bin or barrel. 10 gold a day."
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        !stores(world, container).is_empty()
    }

    fn makes_sense(&self, world: &World, visit: Visit) -> bool {
        !stations::on_tile(world, visit, self).is_empty()
    }

    fn instruct(&self, world: &mut World, lesson: Lesson) -> Outcome {
        lesson.pick_container(world, |world, lesson, container| {
            let trades: Vec<_> = [ALL_TRADES].into_iter().chain(world.content.market.trades.keys().copied()).collect();
            let is_staff = lesson.visit.is_staff(world);
            let form = match is_staff {
                true => (Form::new("Merchant").choice("Specialty", trades.iter().map(|&it| trade_name(world, it))))
                    .number("Minimum quality", 1, 100, Some(1))
                    .number("Profit modifier", 0, market::MAX_PROFIT.into(), Some(PLAYERS_PROFIT.into())),
                false => Form::new("Merchant").paragraph(TERMS.with(world.the(container))),
            };
            lesson.ask(world, form, move |world, lesson, answer| {
                let mut terms = Terms { trade: ALL_TRADES, min_quality: Quality::clamped(1), profit: PLAYERS_PROFIT };
                if is_staff && lesson.visit.is_staff(world) {
                    let min_quality = Quality::clamped(answer.number(1));
                    terms = Terms { trade: trades[answer.choice(0)], min_quality, profit: answer.number(2) as u8 };
                }
                lesson.attach(world, container, &terms, &["trade"])
            })
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, "a crate, a bin or a barrel", |container| self.works_from(world, container))?;
        lines::<Terms>(task)?.iter().try_for_each(|&(_, Terms { trade, profit, .. })| {
            NO_TRADE.with(trade).unless(trade == ALL_TRADES || world.content.market.trades.contains_key(&trade))?;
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
            if !custody::is_counter(world, line.container) {
                custody::end(world, servant, line.container).ok();
            }
        }
    }

    fn access(&self, world: &World, visit: Visit, item: ItemId, need: Need) -> Option<Outcome> {
        let is_counter = self.works_from(world, item) && custody::is_counter(world, item);
        match need {
            Need::Take if is_counter => None,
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
