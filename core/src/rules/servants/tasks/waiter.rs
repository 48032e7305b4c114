//! Waiter: food from larders, served on the servant's plates.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    counter::{DISH, Fare, Patron, vessels},
    data::{check_lines, check_range, find, lines},
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    model::{Gold, ItemId, ItemPlace, Sex, words},
    protocol::{Answer, Form, Outcome},
    rules::{
        goods,
        servants::{ledger, state::Task, stations, visit::Visit},
    },
    world::World,
};

crate::messages! {
    NO_PLATES("waiter-no-plates") = "I do apologize, I have nothing to serve on. Bring me an empty plate or bowl.";
    BARE("waiter-bare") = "I do apologize, the larder is bare.";
    LAST_PORTION("waiter-last-portion") =
        "I do apologize, the last of the { $dish } has just gone. Please pick something else.";
    TERMS("waiter-terms") =
        "Each dish is priced by its quality, nutrition, recipe and weight, and your mark-up is added. A waiter costs 10 \
     gold a day, however many larders there are.";
}

const LARDER: &str = "larder";
const MAX_DISHES: usize = 20;
const MAX_MARKUP: u64 = 1000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    /// In percent.
    markup: u64,
    tips: bool,
}

pub struct Waiter;

impl TaskKind for Waiter {
    fn listing(&self) -> Listing<'_> {
        Listing::new("waiter", "Waiter", "Sells food from a larder. 10 gold a day.")
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        world.is_a(container, LARDER)
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&[])
    }

    fn options(&self, _: &World, _: Visit, _: Option<ItemId>) -> Options {
        let form = Form::new("Waiter").paragraph(TERMS).number("Mark-up in percent", 0, MAX_MARKUP as i64, Some(0));
        Options::new(form.tick("Takes tips", true), |_, answer| Terms {
            markup: answer.number(0) as u64,
            tips: answer.tick(1),
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, "a larder", |larder| self.works_from(world, larder))?;
        lines::<Terms>(task)?.iter().try_for_each(|(_, terms)| check_range("markup", terms.markup, 0..=MAX_MARKUP))
    }

    fn describe(&self, _: &World, task: &Task) -> String {
        format!("Waiter: {}", words::counted(task.lines.len() as u64, LARDER))
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(10)
    }

    fn title(&self, sex: Sex) -> Option<&str> {
        Some(if sex == Sex::Female { "the waitress" } else { "the waiter" })
    }

    fn topics(&self, world: &World, visit: Visit, _: &Task) -> Vec<Topic> {
        let is_woman = world.mobile(visit.servant).is_ok_and(|it| it.sex == Sex::Female);
        let call = format!("{}, the food menu please", if is_woman { "Waitress" } else { "Waiter" });
        vec![Topic::new(Patron::new(world, visit).says(&call), show_menu)]
    }
}

/// Every stack of food in the larders, with what one portion of it costs.
fn portions(world: &World, task: &Task) -> Outcome<Vec<(ItemId, Fare)>> {
    let mut portions = Vec::new();
    for (larder, Terms { markup, tips }) in lines(task)?.into_iter().filter(|it| stations::is_standing(world, it.0)) {
        for food in world.item(larder)?.contents.iter().filter_map(|&id| world.item(id).ok()) {
            let Some(price) = goods::meal_price(world, food) else { continue };
            let name = words::without_article(&world.name_of_part(food, 1)).to_owned();
            let price = Gold(price.0.saturating_mul(100 + markup).div_ceil(100));
            portions.push((food.id, Fare { name, price, takes_tips: tips }));
        }
    }
    Ok(portions)
}

fn show_menu(world: &mut World, visit: Visit, task: &Task) -> Outcome {
    if vessels(world, visit.servant, DISH).is_empty() {
        ledger::ran_out(world, visit.servant, "plates")?;
        return visit.reply(world, NO_PLATES);
    }
    let fares = portions(world, task)?.into_iter().map(|(_, fare)| fare);
    let dishes: Vec<_> = fares.unique_by(|fare| fare.name.clone()).take(MAX_DISHES).collect();
    if dishes.is_empty() {
        return visit.reply(world, BARE);
    }
    let (patron, task) = (Patron::new(world, visit), task.id);
    let lines = dishes.iter().map(|dish| format!("{}, {} gold", words::capitalised(&dish.name), dish.price));
    let form = patron.menu("Buy food from the menu", "Dish", lines);
    visit.ask(world, form, move |world, answer| serve(world, patron, task, &dishes[answer.choice(0)], &answer))
}

fn serve(world: &mut World, patron: Patron, task: u32, dish: &Fare, answer: &Answer) -> Outcome {
    let (visit, task) = (patron.visit, find(world, patron.visit.servant, task)?);
    let Some((food, _)) = portions(world, &task)?.into_iter().find(|(_, fare)| fare == dish) else {
        visit.reply(world, LAST_PORTION.with("dish", &dish.name))?;
        return show_menu(world, visit, &task);
    };
    let mut portion = world.item(food)?.clone();
    portion.amount = 1;
    let holds_it = |&plate: &ItemId| goods::room_for(world, &portion, ItemPlace::Inside(plate, None)).is_ok();
    let Some(plate) = vessels(world, visit.servant, DISH).into_iter().find(holds_it) else {
        ledger::ran_out(world, visit.servant, "plates")?;
        return visit.reply(world, NO_PLATES);
    };
    let dish_up = |world: &mut World| goods::transfer(world, food, Some(1), ItemPlace::Inside(plate, None)).map(drop);
    patron.buy(world, answer, dish, (plate, world.own_weight(&portion)), dish_up)?;
    if !portions(world, &task)?.iter().any(|(_, fare)| fare.name == dish.name) {
        ledger::ran_out(world, visit.servant, &dish.name)?;
    }
    Ok(())
}
