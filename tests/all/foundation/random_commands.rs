//! Players who type at random, with the words of what is around them.

use std::{collections::BTreeSet, time::Duration};

use liegeward_core::{
    model::{Dice, MobileId, calendar},
    protocol::{Command, ItemTree, Query, View},
};

use crate::town::Town;

const HAUNTS: [&str; 14] = [
    "jhelom bank",
    "jhelom smith",
    "jhelom provisioner",
    "jhelom baker",
    "jhelom mage",
    "jhelom stable",
    "jhelom market",
    "jhelom tavern",
    "jhelom pit",
    "jhelom paddock",
    "jhelom mine",
    "jhelom fields",
    "jhelom graveyard",
    "sandbox",
];
const GIFTS: [&str; 16] = [
    "gold 300",
    "apple 5",
    "raw_ribs 3",
    "iron_ore 9",
    "log 9",
    "bandage 5",
    "bag",
    "katana",
    "pickaxe",
    "hatchet",
    "water_skin",
    "small_wine_barrel",
    "servant_contract",
    "task_instruction",
    "paper 3",
    "pottery_jar",
];
const REPLIES: [&str; 12] =
    ["1", "1", "2", "3", "yes", "Odo", "hire", "all follow", "all kill", "accept", "claim", "2n"];
const NOT_PLAY: [&str; 4] = ["quit", "wait", "go", "chat"];

struct Monkeys {
    town: Town,
    players: [MobileId; 3],
    usages: Vec<String>,
    dice: Dice,
}

impl Monkeys {
    fn new(seed: u64) -> Monkeys {
        let mut town = Town::seeded(seed);
        let players = ["Mara", "Odo", "Pia"].map(|name| town.commoner(name));
        let Some(View::Commands(commands)) = town.query(players[0], Query::Commands) else { panic!("no commands") };
        let played = commands.iter().filter(|it| it.topic != "See" && !NOT_PLAY.contains(&it.names[0].as_str()));
        let usages = played.flat_map(|it| it.usage.split(" | ")).map(str::to_owned).collect();
        Monkeys { town, players, usages, dice: Dice::new(seed) }
    }

    /// The ids and names of what a player carries and has near.
    fn nouns(&self, player: MobileId) -> Vec<String> {
        fn carried(tree: &ItemTree) -> Vec<String> {
            [tree.item.id.to_string()].into_iter().chain(tree.contents.iter().flat_map(carried)).collect()
        }
        let (Some(View::Scene(scene)), Some(View::Inventory(pack))) =
            (self.town.query(player, Query::Scene), self.town.query(player, Query::Inventory))
        else {
            panic!("no view")
        };
        let mobiles = scene.mobiles.iter().take(6).map(|it| it.pose.id.to_string());
        let ground = scene.items.iter().take(4).map(|it| it.id.to_string());
        let wares = ["gold", "all", "me", "apple", "bread", "dagger", "ingot", "board", "horse"].map(String::from);
        mobiles.chain(ground).chain(pack.carried.iter().flat_map(carried)).chain(wares).collect()
    }

    /// A command's usage, with each of its blanks filled.
    fn line(&mut self, player: MobileId) -> String {
        let (nouns, dice) = (self.nouns(player), &mut self.dice);
        let usage = dice.pick(&self.usages).unwrap().replace(['[', ']'], "");
        let fill = |word: &str| match word {
            "N" => ["", "1", "2", "7", "60000"][dice.roll(0..=4)].to_owned(),
            _ if word.chars().all(char::is_uppercase) => dice.pick(&nouns).unwrap().clone(),
            _ => word.to_owned(),
        };
        usage.split(' ').map(fill).collect::<Vec<_>>().join(" ")
    }

    fn act(&mut self) {
        let player = *self.dice.pick(&self.players).unwrap();
        match self.dice.roll(0..=199) {
            0 => {
                let haunt = self.dice.pick(&HAUNTS).unwrap();
                for player in self.players {
                    self.town.command(player, Command::Halt);
                    self.town.as_owner(player, &format!("#go {haunt}"));
                }
            }
            1..=4 => drop(self.town.as_owner(player, &format!("#add {}", self.dice.pick(&GIFTS).unwrap()))),
            5 => drop(self.town.as_owner(player, "#resurrect me")),
            6 => {
                self.town.log_out(player);
                self.town.log_in(player);
            }
            7..=12 => self.town.wait("2s"),
            13..=60 => drop(self.town.types(player, self.dice.pick(&REPLIES).unwrap())),
            _ => {
                let line = self.line(player);
                self.town.command(player, Command::Typed(line));
            }
        }
    }

    fn entities(&self) -> usize {
        self.town.world().all_mobiles().len() + self.town.world().all_items().len()
    }
}

#[test]
fn gold_and_items_appear_and_vanish_only_at_named_sources_and_sinks() {
    let mut reasons = BTreeSet::new();
    for seed in 1..=2 {
        let mut monkeys = Monkeys::new(seed);
        for _ in 0..8 {
            (0..500).for_each(|_| monkeys.act());
            monkeys.town.audit();
        }
        reasons.extend(monkeys.town.world().flows().keys().copied());
        monkeys.town.restart();
    }
    assert!(reasons.len() > 10, "the play was too tame: {reasons:?}");
}

#[test]
#[ignore = "takes minutes: cargo test --release soak -- --ignored --nocapture"]
fn a_soak_of_a_million_commands_over_a_game_year_keeps_every_invariant_and_stays_bounded() {
    const ROUNDS: u32 = 200;
    let mut monkeys = Monkeys::new(7);
    monkeys.town.wait("1m");
    let at_first = monkeys.entities();
    for round in 1..=ROUNDS {
        (0..5000).for_each(|_| monkeys.act());
        let left =
            (calendar::YEAR / ROUNDS * round).saturating_sub(Duration::from_millis(monkeys.town.world().now().0));
        monkeys.town.stage.wait(left);
        monkeys.town.hush();
        if round % 10 == 0 {
            monkeys.town.restart();
            println!("round {round}: {} entities", monkeys.entities());
        }
        monkeys.town.audit();
    }
    assert!(monkeys.entities() < 2 * at_first, "{at_first} entities grew to {}", monkeys.entities());
}
