//! Waiter: food from larders, served on the servant's plates.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    counter::{self, Customer, DISH, MenuEntry, vessels},
    data::{check_lines, check_range, find, lines},
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{Gold, ItemId, ItemPlace, LedgerReason, MobileId, Sex, words},
    protocol::{Answer, Form, Message, Outcome, Report},
    rules::{
        goods,
        servants::{labels, sales, state::Task, stations, townsfolk::worth, visit::ServantVisit, wares::ServantOffer},
    },
    world::World,
};

crate::messages! {
    NO_PLATES("waiter-no-plates") = "I do apologize, I have nothing to serve on. Bring me an empty plate or bowl.";
    BARE("waiter-bare") = "I do apologize, the larder is bare.";
    LAST_PORTION("waiter-last-portion") =
        "I do apologize, the last of the { $dish } has just gone. Please pick something else.";
    TERMS("waiter-terms") =
        "Each dish is priced by its quality, nutrition, recipe and weight, and your mark-up is added. A waiter costs \
         10 gold a day, however many larders there are.";
    SUMMARY("waiter-summary") = "Waiter: { $count } { $count ->
        [one] larder
       *[other] larders
    }";
    TOPIC_WOMAN("waiter-topic-woman") = "Waitress, the food menu please";
    TOPIC_MAN("waiter-topic-man") = "Waiter, the food menu please";
    MENU_LINE("waiter-menu-line") = "{ $dish }, { $price } gold";
    LABEL("waiter-label") = "Waiter";
    ABOUT("waiter-about") = "Sells food from a larder. 10 gold a day.";
    MARKUP_LABEL("waiter-markup-label") = "Mark-up in percent";
    CONTAINER("waiter-container") = "a larder";
    TITLE_WOMAN("waiter-title-woman") = "the waitress";
    TITLE_MAN("waiter-title-man") = "the waiter";
    MENU_TITLE("waiter-menu-title") = "Buy food from the menu";
    DISH_LABEL("waiter-dish-label") = "Dish";
    AT_MARKUP("waiter-at-markup") = "At { $percent }%";
    IN_TOWNS("waiter-in-towns") = "In the towns";
    FILL_FIRST("waiter-fill-first") = "Put food in the larder, and this form shows the prices that it would sell for.";
    RAN_OUT_OF_PLATES("waiter-ran-out-of-plates") = "plates";
}

const LARDER: &str = "larder";
const MAX_DISHES: usize = 20;
const MAX_MARKUP: u64 = 1000;
const SHOWN_MARKUPS: [u64; 3] = [0, 50, 100];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LarderLine {
    /// In percent.
    markup: u64,
    tips: bool,
}

pub struct WaiterTask;

impl TaskKind for WaiterTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("waiter", LABEL, ABOUT)
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        world.is_a(container, LARDER)
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&[])
    }

    fn options(&self, world: &World, _: ServantVisit, larder: Option<ItemId>) -> TaskOptions {
        let report = price_table(world, Report::new(LABEL).paragraph(TERMS), larder);
        let form = Form::from(report).number(MARKUP_LABEL, 0, MAX_MARKUP as i64, Some(0));
        TaskOptions::new(form.tick(labels::TAKES_TIPS, true), |_, answer| LarderLine {
            markup: answer.number(0) as u64,
            tips: answer.tick(1),
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, CONTAINER, |larder| self.works_from(world, larder))?;
        for (_, terms) in lines::<LarderLine>(task)? {
            check_range("markup", terms.markup, 0..=MAX_MARKUP)?;
        }
        Ok(())
    }

    fn describe(&self, _: &World, task: &Task) -> Message {
        SUMMARY.with("count", task.lines.len())
    }

    fn salary(&self, _: &Task) -> Gold {
        Gold(10)
    }

    fn title(&self, sex: Sex) -> Option<Message> {
        Some(if sex == Sex::Female { TITLE_WOMAN } else { TITLE_MAN })
    }

    fn topics(&self, world: &World, visit: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        let is_woman = world.mobile(visit.servant).is_ok_and(|it| it.sex == Sex::Female);
        let call = if is_woman { TOPIC_WOMAN } else { TOPIC_MAN };
        vec![ConversationTopic::new(Customer::new(world, visit).says(call), show_menu)]
    }

    fn wares(&self, world: &World, servant: MobileId, task: &Task) -> Vec<ServantOffer> {
        let has_plates = !vessels(world, servant, DISH).is_empty();
        let dishes = portions(world, task).unwrap_or_default().into_iter().unique_by(|(_, dish)| dish.name.clone());
        let ware = |(food, dish)| ware(world, servant, task.id, food, dish, has_plates);
        dishes.take(MAX_DISHES).filter_map(ware).collect()
    }
}

/// Townsfolk eat on the spot, so they need a plate but leave it behind.
fn ware(
    world: &World,
    servant: MobileId,
    task: u32,
    food: ItemId,
    dish: MenuEntry,
    has_plates: bool,
) -> Option<ServantOffer> {
    let (ordered, worth) = (dish.clone(), worth::of_meal(world, world.item(food).ok()?));
    Some(ServantOffer {
        name: dish.name.clone(),
        goods: None,
        labels: vec![dish.name.clone(), words::plural(&dish.name)],
        price: dish.price,
        worth: if has_plates { worth } else { Gold(0) },
        sell_to_player: Box::new(move |world, visit, count| {
            counter::order(world, visit, &ordered.clone(), worth, count, move |world, customer| {
                serve(world, customer, task, &ordered, &Answer::default())
            })
        }),
        sell_to_townsfolk: Box::new(move |world| {
            world.use_up(food, 1, LedgerReason::TOWNSFOLK)?;
            note_if_run_out(world, servant, task, &dish)
        }),
    })
}

fn note_if_run_out(world: &mut World, servant: MobileId, task: u32, dish: &MenuEntry) -> Outcome {
    if !portions(world, &find(world, servant, task)?)?.iter().any(|(_, entry)| entry.name == dish.name) {
        sales::record_ran_out(world, servant, &dish.name)?;
    }
    Ok(())
}

fn marked_up(price: Gold, markup: u64) -> Gold {
    Gold(price.0.saturating_mul(100 + markup).div_ceil(100))
}

/// The prices that some mark-ups would give for what is in a larder, beside what the towns ask.
fn price_table(world: &World, report: Report, larder: Option<ItemId>) -> Report {
    let contents = larder.and_then(|id| world.item(id).ok()).into_iter().flat_map(|larder| &larder.contents);
    let mut rows = Vec::new();
    for food in contents.filter_map(|&id| world.item(id).ok()).unique_by(|food| &food.template).take(MAX_DISHES) {
        let Some(price) = goods::meal_price(world, food) else { continue };
        let [none, half, double] = SHOWN_MARKUPS.map(|markup| marked_up(price, markup).to_string());
        let in_towns = worth::asked(world, &food.template).map(|price| price.to_string()).unwrap_or_default();
        rows.push([
            words::capitalised(words::without_article(&world.name_of_part(food, 1))),
            none,
            half,
            double,
            in_towns,
        ]);
    }
    if rows.is_empty() {
        return report.paragraph(FILL_FIRST);
    }
    let [none, half, double] = SHOWN_MARKUPS.map(|markup| AT_MARKUP.with("percent", markup));
    report.table([DISH_LABEL, none, half, double, IN_TOWNS], rows)
}

/// Every stack of food in the larders, with what one portion of it costs.
fn portions(world: &World, task: &Task) -> Outcome<Vec<(ItemId, MenuEntry)>> {
    let mut portions = Vec::new();
    for (larder, LarderLine { markup, tips }) in
        lines(task)?.into_iter().filter(|it| stations::is_standing(world, it.0))
    {
        for food in world.item(larder)?.contents.iter().filter_map(|&id| world.item(id).ok()) {
            let Some(price) = goods::meal_price(world, food) else { continue };
            let name = words::without_article(&world.name_of_part(food, 1)).to_owned();
            let price = marked_up(price, markup);
            portions.push((food.id, MenuEntry { name, price, takes_tips: tips }));
        }
    }
    Ok(portions)
}

fn show_menu(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    if vessels(world, visit.servant, DISH).is_empty() {
        sales::record_ran_out(world, visit.servant, &RAN_OUT_OF_PLATES.to_string())?;
        return visit.reply(world, NO_PLATES);
    }
    let entries = portions(world, task)?.into_iter().map(|(_, entry)| entry);
    let dishes: Vec<_> = entries.unique_by(|entry| entry.name.clone()).take(MAX_DISHES).collect();
    if dishes.is_empty() {
        return visit.reply(world, BARE);
    }
    let (customer, task) = (Customer::new(world, visit), task.id);
    let lines =
        dishes.iter().map(|dish| MENU_LINE.with("dish", words::capitalised(&dish.name)).with("price", dish.price));
    let form = customer.menu(MENU_TITLE, DISH_LABEL, lines);
    visit.ask(world, form, move |world, answer| {
        let dish = dishes[answer.choice(0)].clone();
        let stock = portions(world, &find(world, visit.servant, task)?)?;
        let food = stock.into_iter().find(|(_, entry)| *entry == dish).and_then(|(food, _)| world.item(food).ok());
        let (worth, entry) = (food.map_or(dish.price, |food| worth::of_meal(world, food)), dish.clone());
        counter::pick(world, customer, &entry, worth, move |world| serve(world, customer, task, &dish, &answer))
    })
}

fn serve(world: &mut World, customer: Customer, task: u32, dish: &MenuEntry, answer: &Answer) -> Outcome {
    let (visit, task) = (customer.visit, find(world, customer.visit.servant, task)?);
    let Some((food, _)) = portions(world, &task)?.into_iter().find(|(_, entry)| entry == dish) else {
        visit.reply(world, LAST_PORTION.with("dish", &dish.name))?;
        return show_menu(world, visit, &task);
    };
    let mut portion = world.item(food)?.clone();
    portion.amount = 1;
    let holds_it = |&plate: &ItemId| goods::room_for(world, &portion, ItemPlace::Inside(plate, None)).is_ok();
    let Some(plate) = vessels(world, visit.servant, DISH).into_iter().find(holds_it) else {
        sales::record_ran_out(world, visit.servant, &RAN_OUT_OF_PLATES.to_string())?;
        return visit.reply(world, NO_PLATES);
    };
    let dish_up = |world: &mut World| goods::transfer(world, food, Some(1), ItemPlace::Inside(plate, None)).map(drop);
    customer.buy(world, answer, dish, (plate, world.own_weight(&portion)), dish_up)?;
    note_if_run_out(world, visit.servant, task.id, dish)
}
