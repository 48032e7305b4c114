//! Hunger, thirst and drunkenness, and the eating and drinking that answer them.

use std::time::Duration;

use super::state::Appetite;
use super::{carrying, liquids, meal, vessels};
use crate::{
    content::goods::{Food, WATER},
    model::{Grams, ItemId, LedgerReason, MobileId},
    protocol::{Animation, Command, Message, Outcome, Status},
    rules::{
        module::ItemAccess,
        naming::{self, SearchScope},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    TOO_FULL("goods-too-full", cliloc 500867) = "You are simply too full to eat any more!";
    NOT_FOOD("goods-not-food") = "You cannot eat { $food }.";
    RAW("goods-raw") = "That must be cooked first. Type `recipes cooking` to see how.";
    NOT_DRINK("goods-not-drink") = "That is not fit to drink.";
    TOO_DRUNK("goods-too-drunk") = "You cannot find your mouth. Sleep it off.";
    ATE("goods-ate") = "You eat { $food }. { $feeling }";
    DRANK("goods-drank") = "You drink some { $liquid }. You are { $feeling }.";
    HUNGRY("goods-hungry") = "You are getting hungry. Eat something soon.";
    STARVING("goods-starving") = "You are starving. Your wounds will not mend until you eat.";
    THIRSTY("goods-thirsty") = "You are getting thirsty. Any well will do.";
    PARCHED("goods-parched") = "You are parched. Your stamina will not return until you drink.";
    STILL_HUNGRY("goods-still-hungry") = "You are still hungry.";
    SATED("goods-sated") = "You are full.";
    COULD_EAT_MORE("goods-could-eat-more") = "You could manage more.";
    STILL_THIRSTY("goods-still-thirsty") = "still thirsty";
    REFRESHED("goods-refreshed") = "refreshed";
    STATE_HUNGRY("goods-state-hungry") = "hungry";
    STATE_STARVING("goods-state-starving") = "starving";
    STATE_THIRSTY("goods-state-thirsty") = "thirsty";
    STATE_PARCHED("goods-state-parched") = "parched";
    STATE_TIPSY("goods-state-tipsy") = "tipsy";
    STATE_DRUNK("goods-state-drunk") = "drunk";
    STATE_VERY_DRUNK("goods-state-very-drunk") = "very drunk";
    STATE_BLACKOUT("goods-state-blackout") = "blackout drunk";
}

/// The time in which drunkenness falls by a point.
const SOBERING: Duration = Duration::from_secs(60);
pub(super) const BLACKOUT: u8 = 100;
/// At this many points of food or water, a player is warned.
const LOW: u8 = 5;
const DRAUGHT: Grams = Grams(200);
const CHEWING: u16 = 0x3A;
const GULPING: u16 = 0x30;

pub(super) const HUNGER: StoredTimer = StoredTimer::on_mobile("hunger", run_timer);

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::HANDLE.verb(&["eat"], "eat X [from Y]", "Eats one portion.", typed_eat),
    HelpTopic::HANDLE.verb(
        &["drink", "sip"],
        "drink [X]",
        "Drinks from a vessel, or from a well or open water beside you.",
        typed_drink,
    ),
];

/// From 0 to 100.
pub fn drunkenness(world: &World, player: MobileId) -> u8 {
    let left = world.player(player).map_or(Duration::ZERO, |player| player.appetite.sober_at.since(world.now()));
    left.as_millis().div_ceil(SOBERING.as_millis()).min(BLACKOUT.into()) as u8
}

pub(super) fn set_drunkenness(world: &mut World, player: MobileId, level: u8) -> Outcome {
    world.player_mut(player)?.appetite.sober_at = world.now() + SOBERING * level.min(BLACKOUT).into();
    Ok(())
}

fn drunk_word(level: u8) -> Option<Message> {
    match level {
        BLACKOUT.. => Some(STATE_BLACKOUT),
        60.. => Some(STATE_VERY_DRUNK),
        30.. => Some(STATE_DRUNK),
        10.. => Some(STATE_TIPSY),
        _ => None,
    }
}

pub(super) fn status(world: &World, status: &mut Status) {
    let Ok(player) = world.player(status.id) else { return };
    let states = [
        lack(player.appetite.food, STATE_HUNGRY, STATE_STARVING),
        lack(player.appetite.water, STATE_THIRSTY, STATE_PARCHED),
        drunk_word(drunkenness(world, status.id)),
    ];
    status.states.extend(states.into_iter().flatten().map(|state| state.to_string().into()));
}

fn lack(points: u8, when_low: Message, when_none: Message) -> Option<Message> {
    match points {
        0 => Some(when_none),
        1..=LOW => Some(when_low),
        _ => None,
    }
}

/// Takes a point away, and returns the warning if that crosses a line.
fn lose_point(points: &mut u8, when_low: Message, when_none: Message) -> Option<Message> {
    *points = points.checked_sub(1)?;
    match *points {
        0 => Some(when_none),
        LOW => Some(when_low),
        _ => None,
    }
}

/// Hunger grows only while a player is in the world.
pub(super) fn keep_time(world: &mut World, player: MobileId) {
    let minutes = world.settings().ultima.goods.hunger_minutes.0;
    if minutes > 0 && world.is_online(player) && world.timer_deadline(player, &HUNGER).is_none() {
        world.set_timer(player, &HUNGER, world.now() + Duration::from_mins(minutes.into()));
    }
}

fn run_timer(world: &mut World, player: MobileId) -> Outcome {
    keep_time(world, player);
    if !world.present(player)?.is_alive() {
        return Ok(());
    }
    let settings = world.settings().ultima.goods.clone();
    let appetite = &mut world.player_mut(player)?.appetite;
    if appetite.minutes_spared < settings.newcomer_minutes.0 {
        appetite.minutes_spared += settings.hunger_minutes.0;
        return Ok(());
    }
    let warnings =
        [lose_point(&mut appetite.food, HUNGRY, STARVING), lose_point(&mut appetite.water, THIRSTY, PARCHED)];
    for warning in warnings.into_iter().flatten() {
        world.tell(player, warning);
    }
    Ok(())
}

pub(super) fn is_edible(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| meal(world, item).is_some())
}

fn typed_eat(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if let Ok((what, from)) = words.around(&["from"]) {
        return carrying::look_into(world, player, from.text, what, move |world, what, _| {
            typed_eat(world, player, what)
        });
    }
    let named = naming::item(world, player, words.text, SearchScope::Items, is_edible)?;
    let served = world.item(named)?.contents.first().copied().filter(|_| world.is_a(named, "dish"));
    let food = served.unwrap_or(named);
    RAW.when(world.is_a(food, "raw"))?;
    NOT_FOOD.with("food", world.definite_name(food)).unless(is_edible(world, food))?;
    world.enqueue(player, Command::Use(food.into()));
    Ok(())
}

pub(super) fn eat(world: &mut World, player: MobileId, food: ItemId) -> Outcome {
    world.with_access(player, food, ItemAccess::Take, move |world| {
        let item = world.item(food)?;
        let (name, template) = (world.name_of_part(item, 1), item.template.clone());
        let nutrition = meal(world, item).map_or(0, |meal| meal.nutrition);
        let portion = Food { nutrition, ..world.item_template(item).food.unwrap_or_default() };
        TOO_FULL.when(world.player(player)?.appetite.food >= Appetite::FULL)?;
        world.use_up(food, 1, LedgerReason::EATING)?;
        swallow(world, player, portion, CHEWING)?;
        let feeling = match world.player(player)?.appetite.food {
            ..=LOW => STILL_HUNGRY,
            Appetite::FULL.. => SATED,
            _ => COULD_EAT_MORE,
        };
        world.tell(player, ATE.with("food", name).with("feeling", feeling));
        world.report(GameEvent::Did { player, deed: "eat", to: template });
        Ok(())
    });
    Ok(())
}

fn typed_drink(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let words = words.without(&["from"]);
    if (words.is_empty() || words.is(WATER)) && vessels::is_by_water(world, player) {
        return drink_water(world, player);
    }
    let has_drink = |world: &World, id| vessels::unsealed(world, id).is_ok() || world.is_a(id, vessels::WELL);
    let source = if words.is_empty() {
        world.packed(player).into_iter().find(|&id| has_drink(world, id)).ok_or(vessels::NO_WATER)?
    } else {
        naming::item(world, player, words.text, SearchScope::Items, has_drink)?
    };
    if world.is_a(source, vessels::WELL) { drink_water(world, player) } else { drink(world, player, source) }
}

pub(super) fn drink_water(world: &mut World, player: MobileId) -> Outcome {
    vessels::NO_WATER.unless(vessels::is_by_water(world, player))?;
    quaff(world, player, WATER, Food { quench: 100, ..Food::default() })
}

/// A last mouthful does its share of a draught.
pub(super) fn drink(world: &mut World, player: MobileId, vessel: ItemId) -> Outcome {
    vessels::tap(world, player, vessel, move |world| {
        let held = vessels::unsealed(world, vessel)?;
        let whole = world.content.items.or_forgotten(&held.kind).food.ok_or(NOT_DRINK)?;
        TOO_DRUNK.when(whole.alcohol > 0 && drunkenness(world, player) == BLACKOUT)?;
        let grams = liquids::draw(world, vessel, held.grams.min(DRAUGHT))?.grams;
        let [nutrition, quench, alcohol] =
            [whole.nutrition, whole.quench, whole.alcohol].map(|full| (u64::from(full) * grams.0 / DRAUGHT.0) as u8);
        quaff(world, player, &held.kind, Food { nutrition, quench, alcohol, ..whole })
    })
}

fn quaff(world: &mut World, player: MobileId, kind: &str, draught: Food) -> Outcome {
    swallow(world, player, draught, GULPING)?;
    let thirst = if world.player(player)?.appetite.water <= LOW { STILL_THIRSTY } else { REFRESHED };
    let feeling = drunk_word(drunkenness(world, player)).filter(|_| draught.alcohol > 0).unwrap_or(thirst);
    world.tell(player, DRANK.with("liquid", &world.content.items.or_forgotten(kind).name).with("feeling", feeling));
    world.report(GameEvent::Did { player, deed: "drink", to: kind.into() });
    Ok(())
}

fn swallow(world: &mut World, player: MobileId, portion: Food, sound: u16) -> Outcome {
    let appetite = &mut world.player_mut(player)?.appetite;
    for (points, percent) in [(&mut appetite.food, portion.nutrition), (&mut appetite.water, portion.quench)] {
        *points = points.saturating_add(percent.div_ceil(100 / Appetite::FULL)).min(Appetite::FULL);
    }
    if portion.alcohol > 0 {
        set_drunkenness(world, player, drunkenness(world, player).saturating_add(portion.alcohol))?;
    }
    world.animate(player, Animation::Eat);
    world.play_sound(world.position_of(player)?, sound);
    Ok(())
}
