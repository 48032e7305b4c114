//! Bartender: drinks by the serving, from sealed wine barrels.

use serde::{Deserialize, Serialize};

use super::{
    counter::{DRINK_VESSEL, Fare, Patron, vessels},
    data::{check_lines, check_range, check_text, find, lines},
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    model::{Gold, Grams, ItemId, Key, Sex, SkillValue, words},
    protocol::{Answer, FieldKind, Form, Outcome},
    rules::{
        goods::liquids,
        servants::{
            ledger,
            state::Task,
            stations::{self, WINE_BARREL},
            visit::Visit,
        },
    },
    world::World,
};

crate::messages! {
    NO_VESSELS("bartender-no-vessels") = "I am sorry, I have nothing to pour into. Bring me an empty stein or flask.";
    TOO_SMALL("bartender-too-small") = "I am sorry, I have nothing to pour into that holds { $grams }.";
    DRY("bartender-dry") = "I am sorry, I have nothing to drink just now.";
    OFF_THE_MENU("bartender-off-the-menu") =
        "I am sorry, { $name } is no longer on the menu as it was. Please pick again.";
    TERMS("bartender-terms") =
        "The price is for one serving, whatever its size. A bartender costs 5 gold a day and 1 more for each drink. \
     Instructing the same barrel again replaces its line.";
}

const MAX_NAME_CHARS: usize = 40;
const MAX_GRAMS: u64 = 10_000;
const MAX_PRICE: u64 = 1_000_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    name: String,
    grams: Grams,
    price: Gold,
    tips: bool,
}

#[derive(PartialEq)]
struct Drink {
    barrel: ItemId,
    liquid: Key,
    grams: Grams,
    fare: Fare,
}

pub struct Bartender;

impl TaskKind for Bartender {
    fn listing(&self) -> Listing<'_> {
        let about = "Sells drinks from a sealed wine barrel. 5 gold a day, and 1 for each drink.";
        Listing::new("bartender", "Bartender", about)
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        world.is_a(container, WINE_BARREL) && world.item(container).is_ok_and(|barrel| barrel.details().sealed)
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&[])
    }

    fn options(&self, world: &World, _: Visit, barrel: Option<ItemId>) -> Options {
        let liquid = barrel.and_then(|barrel| liquids::content(world, barrel));
        let liquid = liquid.map(|it| &world.content.items.or_forgotten(&it.kind).name);
        let initial = words::capitalised(liquid.map_or("", String::as_str));
        let name = FieldKind::Text { max_chars: MAX_NAME_CHARS, initial, many_lines: false, may_be_empty: false };
        let form = (Form::new("Bartender").paragraph(TERMS).field("Name of the drink", name))
            .number("Grams per serving", 1, MAX_GRAMS as i64, Some(200))
            .number("Price per serving", 1, MAX_PRICE as i64, None)
            .tick("Takes tips", true);
        Options::new(form, |_, answer| {
            let (grams, price) = (Grams(answer.number(1) as u64), Gold(answer.number(2) as u64));
            Terms { name: answer.text(0).to_owned(), grams, price, tips: answer.tick(3) }
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, "a wine barrel", |barrel| world.is_a(barrel, WINE_BARREL))?;
        lines::<Terms>(task)?.iter().try_for_each(|(_, terms)| {
            check_text("name", &terms.name, MAX_NAME_CHARS)?;
            check_range("grams", terms.grams.0, 1..=MAX_GRAMS)?;
            check_range("price", terms.price.0, 1..=MAX_PRICE)
        })
    }

    fn describe(&self, _: &World, task: &Task) -> String {
        let names: Vec<_> = lines::<Terms>(task).into_iter().flatten().map(|(_, terms)| terms.name).collect();
        format!("Bartender: {}", words::listed(&names, "and"))
    }

    fn salary(&self, task: &Task) -> Gold {
        Gold(5 + task.lines.len() as u64)
    }

    fn weight(&self, task: &Task) -> SkillValue {
        SkillValue(2 * task.lines.len() as i32)
    }

    fn title(&self, _: Sex) -> Option<&str> {
        Some("the bartender")
    }

    fn topics(&self, world: &World, visit: Visit, _: &Task) -> Vec<Topic> {
        vec![Topic::new(Patron::new(world, visit).says("Bartender, a drink please"), show_menu)]
    }
}

/// A drink is on the menu while its barrel is sealed, stands within range and can fill the pour.
fn menu(world: &World, task: &Task) -> Outcome<Vec<Drink>> {
    let drinks = lines::<Terms>(task)?.into_iter().filter_map(|(barrel, Terms { name, grams, price, tips })| {
        let is_tapped = Bartender.works_from(world, barrel) && stations::is_standing(world, barrel);
        let liquid = liquids::content(world, barrel).filter(|liquid| is_tapped && liquid.grams >= grams)?.kind.clone();
        Some(Drink { barrel, liquid, grams, fare: Fare { name, price, takes_tips: tips } })
    });
    Ok(drinks.collect())
}

fn show_menu(world: &mut World, visit: Visit, task: &Task) -> Outcome {
    let (drinks, patron, task) = (menu(world, task)?, Patron::new(world, visit), task.id);
    if vessels(world, visit.servant, DRINK_VESSEL).is_empty() {
        ledger::ran_out(world, visit.servant, "vessels")?;
        return visit.reply(world, NO_VESSELS);
    }
    if drinks.is_empty() {
        return visit.reply(world, DRY);
    }
    let lines =
        drinks.iter().map(|Drink { fare, grams, .. }| format!("{}, {} gold for {grams}", fare.name, fare.price));
    let form = patron.menu("Buy a drink from the bartender", "Drink", lines);
    visit.ask(world, form, move |world, answer| serve(world, patron, task, &drinks[answer.choice(0)], &answer))
}

fn serve(world: &mut World, patron: Patron, task: u32, drink: &Drink, answer: &Answer) -> Outcome {
    let (visit, &Drink { barrel, grams, .. }) = (patron.visit, drink);
    let task = find(world, visit.servant, task)?;
    if !menu(world, &task)?.contains(drink) {
        visit.reply(world, OFF_THE_MENU.with("name", &drink.fare.name))?;
        return show_menu(world, visit, &task);
    }
    let holds_it = |&vessel: &ItemId| liquids::room(world, vessel, &drink.liquid).is_ok_and(|room| room >= grams);
    let Some(vessel) = vessels(world, visit.servant, DRINK_VESSEL).into_iter().find(holds_it) else {
        ledger::ran_out(world, visit.servant, "vessels")?;
        return visit.reply(world, TOO_SMALL.with("grams", grams));
    };
    patron.buy(world, answer, &drink.fare, (vessel, grams), |world| liquids::pour(world, barrel, vessel, grams))?;
    if !menu(world, &task)?.contains(drink) {
        ledger::ran_out(world, visit.servant, &drink.fare.name)?;
    }
    Ok(())
}
