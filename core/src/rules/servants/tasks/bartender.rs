//! Bartender: drinks by the serving, from sealed wine barrels.

use serde::{Deserialize, Serialize};

use super::{
    counter::{self, Customer, DRINK_VESSEL, MenuEntry, vessels},
    data::{check_lines, check_range, check_text, find, lines},
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    model::{Gold, Grams, ItemId, Key, MobileId, Sex, SkillValue, words},
    protocol::{Answer, FieldKind, Form, Message, Outcome},
    rules::{
        goods::{self, liquids},
        servants::{
            labels, sales,
            state::Task,
            stations::{self, WINE_BARREL},
            townsfolk::worth,
            visit::ServantVisit,
            wares::ServantOffer,
        },
    },
    world::World,
};

crate::messages! {
    NO_VESSELS("bartender-no-vessels") = "I am sorry, I have nothing to pour into. Bring me an empty stein or flask.";
    TOO_SMALL("bartender-too-small") = "I am sorry, I have nothing to pour into that holds { $serving }.";
    DRY("bartender-dry") = "I am sorry, I have nothing to drink just now.";
    OFF_THE_MENU("bartender-off-the-menu") =
        "I am sorry, { $drink } is no longer on the menu as it was. Please pick again.";
    TERMS("bartender-terms") =
        "The price is for one serving, whatever its size. A bartender costs 5 gold a day and 1 more for each drink. \
         Instructing the same barrel again replaces its line.";
    ABOUT("bartender-about") = "Sells drinks from a sealed wine barrel. 5 gold a day, and 1 for each drink.";
    SUMMARY("bartender-summary") = "Bartender: { $drinks }";
    MENU_LINE("bartender-menu-line") = "{ $drink }, { $price } gold for { $serving }";
    REALLY("bartender-really") = "{ $drink } is { $liquid }.";
    SERVING("bartender-serving") = "{ $drink } ({ $serving } of { $liquid })";
    MISLEADING("bartender-misleading-name") = "A drink's name may not read as a price, or as a refusal such as \"no\".";
    LABEL("bartender-label") = "Bartender";
    NAME_LABEL("bartender-name-label") = "Name of the drink";
    GRAMS_LABEL("bartender-grams-label") = "Grams per serving";
    PRICE_LABEL("bartender-price-label") = "Price per serving";
    CONTAINER("bartender-container") = "a wine barrel";
    TITLE("bartender-title") = "the bartender";
    TOPIC("bartender-topic") = "Bartender, a drink please";
    MENU_TITLE("bartender-menu-title") = "Buy a drink from the bartender";
    DRINK_LABEL("bartender-drink-label") = "Drink";
    RAN_OUT_OF_VESSELS("bartender-ran-out-of-vessels") = "vessels";
}

const MAX_NAME_CHARS: usize = 40;
const MAX_GRAMS: u64 = 10_000;
const MAX_PRICE: u64 = 1_000_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DrinkLine {
    name: String,
    grams: Grams,
    price: Gold,
    tips: bool,
}

#[derive(Clone, PartialEq)]
struct Drink {
    barrel: ItemId,
    liquid: Key,
    grams: Grams,
    entry: MenuEntry,
}

pub struct BartenderTask;

impl TaskKind for BartenderTask {
    fn listing(&self) -> TaskListing<'_> {
        TaskListing::new("bartender", LABEL, ABOUT)
    }

    fn works_from(&self, world: &World, container: ItemId) -> bool {
        world.is_a(container, WINE_BARREL) && world.item(container).is_ok_and(|barrel| barrel.details().sealed)
    }

    fn line_identity(&self) -> Option<&[&str]> {
        Some(&[])
    }

    fn options(&self, world: &World, _: ServantVisit, barrel: Option<ItemId>) -> TaskOptions {
        let liquid = barrel.and_then(|barrel| liquids::content(world, barrel));
        let liquid = liquid.map(|it| &world.content.items.or_forgotten(&it.kind).name);
        let initial = words::capitalised(liquid.map_or("", String::as_str));
        let name = FieldKind::Text { max_chars: MAX_NAME_CHARS, initial, many_lines: false, may_be_empty: false };
        let form = Form::new(LABEL)
            .paragraph(TERMS)
            .field(NAME_LABEL, name)
            .number(GRAMS_LABEL, 1, MAX_GRAMS as i64, Some(200))
            .number(PRICE_LABEL, 1, MAX_PRICE as i64, None)
            .tick(labels::TAKES_TIPS, true);
        TaskOptions::new(form, |_, answer| {
            let (grams, price) = (Grams(answer.number(1) as u64), Gold(answer.number(2) as u64));
            DrinkLine { name: answer.text(0).to_owned(), grams, price, tips: answer.tick(3) }
        })
    }

    fn check(&self, world: &World, task: &Task) -> Outcome {
        check_lines(task, CONTAINER, |barrel| world.is_a(barrel, WINE_BARREL))?;
        for (_, terms) in lines::<DrinkLine>(task)? {
            check_text("name", &terms.name, MAX_NAME_CHARS)?;
            MISLEADING.when(is_misleading(&terms.name))?;
            check_range("grams", terms.grams.0, 1..=MAX_GRAMS)?;
            check_range("price", terms.price.0, 1..=MAX_PRICE)?;
        }
        Ok(())
    }

    fn describe(&self, _: &World, task: &Task) -> Message {
        let names: Vec<_> = lines::<DrinkLine>(task).into_iter().flatten().map(|(_, terms)| terms.name).collect();
        SUMMARY.with("drinks", words::listed(&names, "and"))
    }

    fn salary(&self, task: &Task) -> Gold {
        Gold(5 + task.lines.len() as u64)
    }

    fn weight(&self, task: &Task) -> SkillValue {
        SkillValue(2 * task.lines.len() as i32)
    }

    fn title(&self, _: Sex) -> Option<Message> {
        Some(TITLE)
    }

    fn topics(&self, world: &World, visit: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        vec![ConversationTopic::new(Customer::new(world, visit).says(TOPIC), show_menu)]
    }

    fn wares(&self, world: &World, servant: MobileId, task: &Task) -> Vec<ServantOffer> {
        let drinks = menu(world, task).unwrap_or_default();
        drinks.into_iter().filter_map(|drink| ware(world, servant, task.id, drink)).collect()
    }
}

/// Townsfolk drink on the spot, so they need a vessel but leave it behind.
fn ware(world: &World, servant: MobileId, task: u32, drink: Drink) -> Option<ServantOffer> {
    let liquid = liquids::content(world, drink.barrel)?;
    let can_pour = vessel_for(world, servant, &drink).is_some();
    let mut labels = goods::labels(&drink.liquid, world.content.items.or_forgotten(&drink.liquid));
    labels.insert(0, drink.entry.name.clone());
    let (ordered, worth) = (drink.clone(), worth::of_drink(world, liquid, drink.grams));
    Some(ServantOffer {
        name: drink.entry.name.clone(),
        goods: None,
        labels,
        price: drink.entry.price,
        worth: if can_pour { worth } else { Gold(0) },
        sell_to_player: Box::new(move |world, visit, count| {
            let entry = entry_in_full(world, &ordered);
            counter::order(world, visit, &entry, worth, count, move |world, customer| {
                serve(world, customer, task, &ordered, &Answer::default())
            })
        }),
        sell_to_townsfolk: Box::new(move |world| {
            liquids::draw(world, drink.barrel, drink.grams)?;
            note_if_run_out(world, servant, task, &drink)
        }),
    })
}

/// Its name says how much of what it really is.
fn entry_in_full(world: &World, drink: &Drink) -> MenuEntry {
    let name = SERVING.with("drink", &drink.entry.name).with("serving", drink.grams);
    MenuEntry { name: name.with("liquid", liquid_name(world, drink)).into(), ..drink.entry.clone() }
}

/// Whether a drink's name could pass for a price, or be picked by a customer who means to decline.
fn is_misleading(name: &str) -> bool {
    let words: Vec<_> = words::split(name).collect();
    let names_a_price = words.iter().any(|word| word.contains("gold")) && name.contains(char::is_numeric);
    names_a_price || words.iter().any(|word| ["no", "nothing", "none", "goodbye", "close"].contains(&word.as_str()))
}

fn liquid_name<'a>(world: &'a World, drink: &Drink) -> &'a str {
    &world.content.items.or_forgotten(&drink.liquid).name
}

fn vessel_for(world: &World, servant: MobileId, drink: &Drink) -> Option<ItemId> {
    let holds_it = |&vessel: &ItemId| liquids::room(world, vessel, &drink.liquid).is_ok_and(|room| room >= drink.grams);
    vessels(world, servant, DRINK_VESSEL).into_iter().find(holds_it)
}

fn note_if_run_out(world: &mut World, servant: MobileId, task: u32, drink: &Drink) -> Outcome {
    if !menu(world, &find(world, servant, task)?)?.contains(drink) {
        sales::record_ran_out(world, servant, &drink.entry.name)?;
    }
    Ok(())
}

/// A drink is on the menu while its barrel is sealed, stands within range and can fill the pour.
fn menu(world: &World, task: &Task) -> Outcome<Vec<Drink>> {
    let drinks =
        lines::<DrinkLine>(task)?.into_iter().filter_map(|(barrel, DrinkLine { name, grams, price, tips })| {
            let is_tapped = BartenderTask.works_from(world, barrel) && stations::is_standing(world, barrel);
            let liquid =
                liquids::content(world, barrel).filter(|liquid| is_tapped && liquid.grams >= grams)?.kind.clone();
            Some(Drink { barrel, liquid, grams, entry: MenuEntry { name, price, takes_tips: tips } })
        });
    Ok(drinks.collect())
}

fn show_menu(world: &mut World, visit: ServantVisit, task: &Task) -> Outcome {
    let (drinks, customer, task) = (menu(world, task)?, Customer::new(world, visit), task.id);
    if vessels(world, visit.servant, DRINK_VESSEL).is_empty() {
        sales::record_ran_out(world, visit.servant, &RAN_OUT_OF_VESSELS.to_string())?;
        return visit.reply(world, NO_VESSELS);
    }
    if drinks.is_empty() {
        return visit.reply(world, DRY);
    }
    let lines = drinks.iter().map(|Drink { entry, grams, .. }| {
        MENU_LINE.with("drink", &entry.name).with("price", entry.price).with("serving", grams)
    });
    let mut form = customer.menu(MENU_TITLE, DRINK_LABEL, lines);
    // The employer names the drinks, so the game says what they are.
    for drink in &drinks {
        let liquid = liquid_name(world, drink);
        if !drink.entry.name.eq_ignore_ascii_case(liquid) {
            form = form.paragraph(REALLY.with("drink", &drink.entry.name).with("liquid", liquid));
        }
    }
    visit.ask(world, form, move |world, answer| {
        let drink = drinks[answer.choice(0)].clone();
        let liquid = liquids::content(world, drink.barrel);
        let worth = liquid.map_or(drink.entry.price, |liquid| worth::of_drink(world, liquid, drink.grams));
        let entry = entry_in_full(world, &drink);
        counter::pick(world, customer, &entry, worth, move |world| serve(world, customer, task, &drink, &answer))
    })
}

fn serve(world: &mut World, customer: Customer, task: u32, drink: &Drink, answer: &Answer) -> Outcome {
    let (visit, &Drink { barrel, grams, .. }) = (customer.visit, drink);
    let task = find(world, visit.servant, task)?;
    if !menu(world, &task)?.contains(drink) {
        visit.reply(world, OFF_THE_MENU.with("drink", &drink.entry.name))?;
        return show_menu(world, visit, &task);
    }
    let Some(vessel) = vessel_for(world, visit.servant, drink) else {
        sales::record_ran_out(world, visit.servant, &RAN_OUT_OF_VESSELS.to_string())?;
        return visit.reply(world, TOO_SMALL.with("serving", grams));
    };
    customer.buy(world, answer, &drink.entry, (vessel, grams), |world| liquids::pour(world, barrel, vessel, grams))?;
    note_if_run_out(world, visit.servant, task.id, drink)
}
