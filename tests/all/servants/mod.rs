//! Servants and the market, typed as a player would.

mod admin;
mod announcing;
mod bartending;
mod belongings;
mod contracts;
mod furniture;
mod houses;
mod instructions;
mod land;
mod livery;
mod merchants;
mod migration;
mod prices;
mod salaries;
mod sellers;
mod townsfolk;
mod uo_tavern;
mod waiting;

use liegeward::playtest::contains;
use liegeward_core::{
    model::{Gold, GoldAccount, Grams, ItemId, ItemPlace, Layer, Liquid, MobileId, Quality},
    rules::{
        goods::{self, liquids, money},
        servants::{self, state::Servant},
    },
    world::RootPlace,
};

use crate::town::Town;

/// Mara employs Odo in the sandbox, and Pia stands by. Both have 1000 gold in the bank and no coins.
struct House {
    town: Town,
    mara: MobileId,
    pia: MobileId,
    odo: MobileId,
    contract: ItemId,
}

impl std::ops::Deref for House {
    type Target = Town;
    fn deref(&self) -> &Town {
        &self.town
    }
}

impl std::ops::DerefMut for House {
    fn deref_mut(&mut self) -> &mut Town {
        &mut self.town
    }
}

/// With no spawns to keep, so that months pass quickly.
fn empty_field() -> Town {
    Town::with(&["world.empty_field=true", "bench.pets=0"])
}

/// With Mara and Pia.
fn house() -> (House, MobileId, MobileId) {
    house_in(Town::new())
}

fn house_in(mut town: Town) -> (House, MobileId, MobileId) {
    let [mara, pia] = ["Mara", "Pia"].map(|name| town.player(name));
    for player in [mara, pia] {
        town.types(player, "#set me bank 1000");
        town.types(player, "#set me strength 400");
        town.world_mut(|world| {
            goods::take(
                world,
                player,
                "gold",
                money::purse(world, player).0,
                liegeward_core::model::LedgerReason::STAFF,
            )
        })
        .unwrap();
    }
    let contract = town.add_item(mara, "servant_contract");
    let mut house = House { town, mara, pia, odo: MobileId(0), contract };
    house.summon("Odo", "male");
    (house, mara, pia)
}

impl Town {
    /// Types each line, and expects these words among all that is read.
    #[track_caller]
    pub fn plays(&mut self, player: MobileId, lines: &[&str], words: &str) -> String {
        let read = self.types_all(player, lines);
        assert!(contains(&read.replace('\n', " "), words), "\n> {lines:?}\nexpected: {words}\nseen:\n{read}");
        read
    }

    pub fn bank(&self, player: MobileId) -> u64 {
        money::balance(&self.world(), player).0
    }

    pub fn is_in_bank_box(&self, player: MobileId, item: ItemId) -> bool {
        self.world().root(item) == Ok(RootPlace::Worn(player, Layer::Bank))
    }

    pub fn count(&self, player: MobileId, template: &str) -> u64 {
        goods::count(&self.world(), player, template)
    }
}

impl House {
    #[track_caller]
    fn summon(&mut self, name: &str, sex: &str) {
        let mara = self.mara;
        self.plays(mara, &["use contract", name, sex], "enters your service");
        let odo = self.world().item(self.contract).unwrap().details().contract.as_ref().unwrap().servant().unwrap();
        self.odo = odo;
    }

    /// Mara gives Odo a new paper of this quality, and answers so.
    fn hands_paper(&mut self, quality: u8, answers: &[&str]) -> String {
        let mara = self.mara;
        let paper = self.add_item(mara, "task_instruction");
        self.types(mara, &format!("#set it quality {quality}"));
        let give = format!("give {paper} to {}", self.odo);
        self.types(mara, &give) + &self.types_all(mara, answers)
    }

    #[track_caller]
    fn instructs(&mut self, answers: &[&str]) {
        let read = self.hands_paper(99, answers);
        assert!(contains(&read, "takes the paper, and commits the instruction to memory"), "{read}");
    }

    fn teaches_a_message(&mut self) {
        self.instructs(&["message", "Opening hours", "Dawn to dusk."]);
    }

    /// A new item on the ground where Mara stands.
    fn sets_down(&mut self, template: &str) -> ItemId {
        let mara = self.mara;
        let item = self.add_item(mara, template);
        self.types(mara, &format!("drop {item}"));
        assert!(matches!(self.world().item(item).unwrap().place, ItemPlace::Ground(_)));
        item
    }

    #[track_caller]
    fn gives(&mut self, giver: MobileId, template: &str, words: &str) -> ItemId {
        let (item, odo) = (self.add_item(giver, template), self.odo);
        self.expect(giver, &format!("give {item} to {odo}"), words);
        item
    }

    fn fill(&self, vessel: ItemId, kind: &str, grams: u64) {
        let liquid = Liquid { kind: kind.into(), grams: Grams(grams), quality: Quality::clamped(50) };
        self.world_mut(|world| liquids::fill(world, vessel, liquid)).unwrap();
    }

    fn grams_in(&self, vessel: ItemId) -> u64 {
        liquids::content(&self.world(), vessel).map_or(0, |liquid| liquid.grams.0)
    }

    fn sealed_barrel(&mut self, kind: &str, grams: u64) -> ItemId {
        let barrel = self.sets_down("small_wine_barrel");
        self.fill(barrel, kind, grams);
        self.world_mut(|world| liquids::set_sealed(world, barrel, true)).unwrap();
        barrel
    }

    /// Odo sells ale at 100 gold for 200 g, takes tips, and has two steins.
    fn opens_a_bar(&mut self, grams: u64) -> ItemId {
        let barrel = self.sealed_barrel("ale", grams);
        self.instructs(&["bartender", "Best ale", "200", "100", "yes"]);
        for _ in 0..2 {
            self.gives(self.mara, "beer_stein", "takes");
        }
        barrel
    }

    fn opens_a_trading_post(&mut self, container: &str) -> ItemId {
        let container = self.sets_down(container);
        self.instructs(&["merchant", "instruct"]);
        container
    }

    /// As if it had been carried so many tiles east of Odo.
    fn shift(&self, item: ItemId, tiles: i32) {
        let to = self.servant().spot().offset(tiles, 0).unwrap();
        self.world_mut(|world| world.move_item(item, ItemPlace::Ground(to))).unwrap();
    }

    fn hand_to(&self, player: MobileId, item: ItemId) {
        let pack = self.world().worn_on(player, Layer::Backpack).unwrap();
        self.world_mut(|world| world.move_item(item, ItemPlace::Inside(pack, None))).unwrap();
    }

    fn earnings(&self) -> Gold {
        self.world().balance(&GoldAccount::Earnings(self.odo))
    }

    fn servant(&self) -> Servant {
        servants::record(&self.world(), self.odo).unwrap().clone()
    }

    fn is_employed(&self) -> bool {
        self.world().mobile(self.odo).is_ok()
    }

    fn lies_on_the_ground(&self, item: ItemId) -> bool {
        self.world().item(item).is_ok_and(|item| matches!(item.place, ItemPlace::Ground(_)))
    }

    /// What one poll takes from Mara's bank.
    fn salary(&mut self) -> u64 {
        let (mara, before) = (self.mara, self.bank(self.mara));
        self.expect(mara, "#servant Odo poll", "You poll Odo.");
        before - self.bank(mara)
    }

    /// Pia buys an ale, and tips not.
    fn sells_an_ale(&mut self) {
        let pia = self.pia;
        self.plays(pia, &["talk to Odo", "drink", "ale", "no"], "You pay 100 gold");
        assert!(self.earnings() >= Gold(100));
    }
}
