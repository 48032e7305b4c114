//! Random commands for a year of the calendar, with restarts and with one ill-willed player.

use std::{collections::BTreeMap, time::Duration};

use liegeward_core::{
    model::{Dice, LedgerReason, MobileId, calendar},
    protocol::{Query, View},
};

use super::{census::Census, errands::ERRANDS, pest::Pest, program::assert_has};
use crate::town::Town;

const DAYS_IN_A_YEAR: u32 = 336;
const STARFALLS: u32 = 12;
const GUEST_STAY: Duration = Duration::from_secs(60);
const NAMES: [&str; 3] = ["Mara", "Odo", "Pia"];
/// These would end the soak, or take its time.
const LEFT_OUT: [&str; 4] = ["wait", "alias", "again", "repeat"];
const STRAYS: [&str; 16] = [
    "1",
    "2",
    "3",
    "0",
    "-1",
    "60000",
    "4294967296",
    "all",
    "me",
    "it",
    "yes",
    ".",
    "n",
    "here",
    "gold",
    "\u{1b}[2J\"{}",
];
const ORDERS: [&str; 8] =
    ["all follow", "all stay", "all guard", "all kill X", "X release", "hire", "guards", "give 20 gold to X"];
/// What was sold to the market is on offer only days later.
const BUYING: &str = "#go jhelom_market; go to merchant; talk to merchant; buy; logs; 1; 3; 1; 1; get logs from crate";

#[test]
fn a_year_of_random_commands_and_restarts_keeps_the_world_whole_and_small() {
    soak(3000, 1, 1);
}

/// `cargo test --release --test all ops::soak::a_million -- --ignored --nocapture`; `SEED` picks the dice,
/// `COMMANDS` how many there are in a year, and `YEARS` how many years.
#[test]
#[ignore = "takes minutes"]
fn a_million_random_commands_do_the_same() {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    soak(number("COMMANDS", 1_000_000), number("YEARS", 1), number("SEED", 1).into());
}

fn soak(commands_a_year: u32, years: u32, seed: u64) {
    let mut town = Town::seeded(seed);
    let players = NAMES.map(|name| town.commoner(name));
    let mut monkey = Monkey::new(&town, players[0], seed);
    let mut pest = Pest::new(&mut town);
    let mut first = None;
    for (line, words) in ERRANDS {
        assert_has(&town.as_owner(players[0], line), words);
    }
    for starfall in 1..=STARFALLS * years {
        for turn in 0..commands_a_year / STARFALLS {
            let player = *monkey.dice.pick(&players).unwrap();
            town.log_in(player);
            match turn % 50 {
                0 => monkey.gather(&mut town, &players),
                13 => monkey.run_errand(&mut town, player),
                25 => town.stage.wait(Duration::from_secs(monkey.dice.roll(1..=20))),
                _ if turn % 5 == 0 => monkey.provide(&mut town, player),
                _ => drop(town.types(player, &monkey.line(&town, player))),
            }
        }
        pest.does_its_worst(&mut town, players[0]);
        players.into_iter().for_each(|player| town.log_out(player));
        town.stage.wait(calendar::DAY * (DAYS_IN_A_YEAR / STARFALLS));
        town.restart();
        pest.assert_has_gained_nothing(&town);

        let census = Census::of(&town);
        let first = first.get_or_insert_with(|| census.clone());
        println!("starfall {starfall}: {}", census.growth_since(first));
        census.assert_is_bounded(first);
    }
}

struct Monkey {
    dice: Dice,
    usages: Vec<String>,
    templates: Vec<String>,
    /// What can stand for a word of a usage, such as `SPELL`.
    terms: BTreeMap<&'static str, Vec<String>>,
}

impl Monkey {
    fn new(town: &Town, player: MobileId, seed: u64) -> Monkey {
        let Some(View::Commands(commands)) = town.query(player, Query::Commands) else { panic!("no commands") };
        let kept = commands.iter().filter(|command| !LEFT_OUT.contains(&command.names[0].as_str()));
        let usages = kept.flat_map(|command| command.usage.split(" | ")).chain(ORDERS).map(String::from).collect();
        let content = town.hub().content();
        let items = content.items.iter().filter(|(_, item)| !item.fixed).map(|(id, _)| id);
        Monkey {
            dice: Dice::new(seed),
            usages,
            templates: items.chain(content.mobiles.keys()).map(|id| id.to_string()).collect(),
            terms: BTreeMap::from([
                ("SPELL", content.magic.all().map(|(_, spell)| spell.name.to_string()).collect()),
                ("DEITY", content.faith.deities.keys().map(ToString::to_string).collect()),
                ("WARE", content.market.wares.keys().map(ToString::to_string).collect()),
                ("MISSION", vec!["winter stores".into()]),
            ]),
        }
    }

    /// Everyone meets, alive and solvent, at a place of the map.
    fn gather(&mut self, town: &mut Town, players: &[MobileId]) {
        let places: Vec<_> = town.hub().content().places.keys().cloned().collect();
        let place = self.dice.pick(&places).unwrap();
        for &player in players {
            town.log_in(player);
            town.as_owner(player, &format!("cancel; #resurrect me; #go {place}; #set me bank 5000"));
        }
    }

    fn run_errand(&mut self, town: &mut Town, player: MobileId) {
        town.types(player, "cancel");
        let line = self.dice.pick(&ERRANDS).map(|&(line, _)| line).filter(|_| self.dice.chance(0.9));
        town.as_owner(player, line.unwrap_or(BUYING));
    }

    /// Something new to play with. Staff make things from nothing, so they take as many away.
    fn provide(&mut self, town: &mut Town, player: MobileId) {
        let (packed, owned) = (town.world().packed(player), town.world().mobile(player).unwrap().owned.clone());
        town.types(player, "cancel");
        let template = self.dice.pick(&self.templates).unwrap();
        let is_creature = town.hub().content().mobiles.contains_key(template.as_str());
        if packed.len() > 40 {
            town.world_mut(|world| world.remove_item(*self.dice.pick(&packed).unwrap(), LedgerReason::STAFF)).unwrap();
        } else if owned.len() > 4 {
            town.world_mut(|world| world.remove_mobile(*self.dice.pick(&owned).unwrap(), LedgerReason::STAFF)).unwrap();
        } else if !is_creature {
            town.as_owner(player, &format!("#add {template}"));
        } else {
            let creature = town.add_mobile(player, template);
            town.as_owner(player, "#tame it");
            town.world_mut(|world| {
                world.after(GUEST_STAY, move |world| world.remove_mobile(creature, LedgerReason::STAFF))
            });
        }
    }

    /// A command's own usage, with things that are at hand in the place of its capitals.
    fn line(&mut self, town: &Town, player: MobileId) -> String {
        if self.dice.chance(0.2) {
            return self.dice.pick(&STRAYS).unwrap().to_string();
        }
        let (world, usage) = (town.world(), self.dice.pick(&self.usages).unwrap().clone());
        let here = world.position_of(player).unwrap();
        let mut things: Vec<_> = world.mobiles_near(here, 4).iter().map(ToString::to_string).collect();
        things.extend(
            world
                .packed(player)
                .iter()
                .chain(&world.items_near(here, 2))
                .take(things.len() * 8)
                .map(ToString::to_string),
        );
        let mut fill = |word: &str| match word.trim_matches(['[', ']']) {
            _ if word.starts_with('[') && self.dice.chance(0.5) => String::new(),
            "N" => self.dice.pick(&STRAYS[..7]).unwrap().to_string(),
            word if self.terms.contains_key(word) => self.dice.pick(&self.terms[word]).unwrap().clone(),
            word if !word.starts_with(char::is_uppercase) => word.to_owned(),
            _ if self.dice.chance(0.1) => self.dice.pick(&STRAYS).unwrap().to_string(),
            _ => self.dice.pick(&things).unwrap().clone(),
        };
        usage.split(' ').map(&mut fill).collect::<Vec<_>>().join(" ")
    }
}
