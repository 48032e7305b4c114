//! Growth, training, breeding, and getting a follower back.

mod abilities;
mod breeding;
mod caps;
mod growth;
mod items;
mod losses;
mod screens;
mod training;

use liegeward_core::{
    model::{Mobile, MobileId},
    rules::{careers::state::Career, pets},
};

use super::{owner_in, owner_of, stand};
use crate::town::Town;

/// Mara, a master tamer, with a pet called Bess at that level, a stablemaster and a veterinarian.
fn trainer_of(template: &str, level: u32) -> (Town, MobileId, MobileId) {
    trainer_in(Town::new(), template, level)
}

fn trainer_in(town: Town, template: &str, level: u32) -> (Town, MobileId, MobileId) {
    let (mut town, mara, pet) = owner_in(town, template);
    town.types_all(mara, &["rename it Bess", "#set me taming 120", "#set me lore 120", "#set me bank 900000"]);
    town.types_all(mara, &["#add stablemaster", "#add veterinarian"]);
    if level > 1 {
        town.expect(mara, &format!("#set Bess level {level}"), &format!("has grown to level {level}"));
    }
    (town, mara, pet)
}

impl Town {
    fn creature(&self, id: MobileId) -> Mobile {
        self.world().mobile(id).unwrap().clone()
    }

    fn career(&self, id: MobileId) -> Career {
        self.creature(id).career().clone()
    }

    #[track_caller]
    fn train(&mut self, owner: MobileId, what: &str) {
        self.expect(owner, &format!("train {what}"), "Train it?");
        let read = self.types(owner, "yes");
        assert!(read.contains("is trained") || read.contains("has learnt"), "{read}");
    }

    /// Of the first pair on offer.
    #[track_caller]
    fn young_of(&mut self, owner: MobileId, pair: &str) -> MobileId {
        self.expect(owner, &format!("breed {pair}"), "Which pair?");
        self.expect(owner, "1", "A fine");
        *pets::stabled(&self.world(), owner).last().unwrap()
    }

    /// Asks the veterinarian until it lives.
    #[track_caller]
    fn raise(&mut self, owner: MobileId) -> MobileId {
        for _ in 0..20 {
            if self.types_all(owner, &["raise", "1", "wait 10s"]).contains("lives!") {
                return *self.creature(owner).owned.last().unwrap();
            }
        }
        panic!("it was not raised: {}", self.types(owner, "raise"))
    }
}
