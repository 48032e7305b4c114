//! A tamer's career, stage by stage, as the guides' missions lead it.

use liegeward_core::{
    model::Skill,
    rules::{missions, pets},
};

use super::tamer::{Progress, Tamer};

pub type Stage = (&'static str, fn(&mut Tamer) -> Progress);

pub const TO_THE_FIRST_BOSS: [Stage; 6] = [
    ("A first horse", first_horse),
    ("Two bears, and five ratmen", two_bears),
    ("Level 6, and an ability", schooling),
    ("A cub, at level 4", cub),
    ("The cub at level 12", grown_cub),
    ("The Briar King", briar_king),
];

pub const TO_THE_LAST_BOSS: [Stage; 4] = [
    ("Level 17, and 96 Animal Taming", a_name_among_beasts),
    ("A dragon", dragon),
    ("The dragon at level 12", grown_dragon),
    ("The Stormcaller", stormcaller),
];

/// From the door inwards. She goes in and out through each, so that nothing follows her.
const ROOTDEEP: [&str; 6] =
    ["rootdeep_mouth", "rootdeep", "rootdeep_den", "rootdeep_larder", "rootdeep_tangle", "rootdeep_grove"];
const TO_THE_ROOST: [&str; 4] = ["rootdeep_mouth", "rootdeep", "rootdeep_den", "rootdeep_roost"];
const STORMVAULT: [&str; 5] =
    ["stormvault_mouth", "stormvault", "stormvault_porch", "stormvault_forge", "stormvault_stair"];

const POCKET_MONEY: u64 = 1000;
const BANDAGES_FOR_A_BOSS: u64 = 90;

impl Tamer {
    fn visit_stable(&mut self) -> Progress {
        let spare_gold = self.count("gold").saturating_sub(POCKET_MONEY);
        if spare_gold > 0 {
            self.go("britain_bank")?;
            self.types(&format!("deposit {spare_gold}"));
        }
        self.go("britain_stable")?;
        self.buy_supplies();
        Ok(())
    }

    fn ask_guide(&mut self, mission: &str, answer: &str) -> Progress {
        self.types("go to Corwen");
        self.types("talk Corwen");
        self.expect(mission, answer)
    }

    fn begin(&mut self, mission: &str) -> Progress {
        self.ask_guide(mission, "Mission begun")
    }

    fn report(&mut self, mission: &str) -> Progress {
        self.visit_stable()?;
        self.ask_guide(mission, "Mission complete")
    }

    fn follow<'a>(&mut self, way: impl IntoIterator<Item = &'a &'static str>) -> Progress {
        way.into_iter().try_for_each(|place| self.go(place))
    }

    /// Goes to and fro between the last two chambers of the way, and to town for supplies.
    fn hunt(&mut self, way: &[&'static str], is_done: impl Fn(&Tamer) -> bool) -> Progress {
        self.follow(way)?;
        self.hunt_on(way, is_done)
    }

    /// As `hunt`, for one who is in the dungeon already.
    fn hunt_on(&mut self, way: &[&'static str], is_done: impl Fn(&Tamer) -> bool) -> Progress {
        while !is_done(self) {
            self.follow(&way[way.len() - 2..])?;
            self.wait(15)?;
            if self.needs_supplies() {
                self.restock(way)?;
            }
        }
        Ok(())
    }

    fn restock(&mut self, way: &[&'static str]) -> Progress {
        self.leave(way)?;
        self.visit_stable()?;
        self.follow(way)
    }

    fn leave(&mut self, way: &[&'static str]) -> Progress {
        self.follow(way.iter().rev().skip(1))
    }

    /// Whether the journal has come to a mission's last step.
    fn may_report(&self, mission: &str) -> bool {
        let step = missions::next_step(&self.town.world(), self.me, mission);
        step.is_some_and(|step| step.as_str().contains("the guide"))
    }
}

fn first_horse(tamer: &mut Tamer) -> Progress {
    tamer.types("talk Tobias");
    tamer.expect("four legs", "Mission begun")?;
    let horse = tamer.tame(&["horse", "brownhorse", "grayhorse", "darkhorse"])?;
    tamer.go("jhelom_stable")?;
    tamer.expect("buy apple", "You buy")?;
    tamer.types(&format!("go to {horse}"));
    tamer.types(&format!("feed {horse}"));
    tamer.go("jhelom_square")?;
    tamer.types("talk Tobias");
    tamer.expect("four legs", "Mission complete")
}

fn two_bears(tamer: &mut Tamer) -> Progress {
    tamer.visit_stable()?;
    tamer.stable_all()?;
    tamer.begin("Teeth and claws")?;
    tamer.go("whitecap")?;
    tamer.tame(&["polarbear"])?;
    tamer.tame(&["polarbear"])?;
    tamer.hunt(&ROOTDEEP[..3], |tamer| tamer.may_report("teeth_and_claws"))?;
    tamer.leave(&ROOTDEEP[..3])?;
    tamer.report("Teeth and claws")
}

fn schooling(tamer: &mut Tamer) -> Progress {
    tamer.begin("Schooling")?;
    tamer.hunt(&TO_THE_ROOST, |tamer| tamer.may_report("schooling"))?;
    tamer.leave(&TO_THE_ROOST)?;
    tamer.report("Schooling")
}

fn cub(tamer: &mut Tamer) -> Progress {
    tamer.begin("Good stock")?;
    tamer.types("go stable");
    tamer.stable_all()?;
    tamer.expect("breed", "Which pair?")?;
    tamer.expect("1", "A fine cub!")?;
    tamer.stay_away("6h");
    let cub = *pets::stabled(&tamer.town.world(), tamer.me).last().unwrap();
    tamer.pets = pets::stabled(&tamer.town.world(), tamer.me);
    tamer.pets.retain(|&pet| pet != cub);
    tamer.types("claim");
    tamer.stable_all()?;
    tamer.pets.push(cub);
    tamer.types("all guard");
    tamer.hunt(&ROOTDEEP[..3], |tamer| tamer.may_report("good_stock"))?;
    tamer.leave(&ROOTDEEP[..3])?;
    tamer.report("Good stock")
}

fn grown_cub(tamer: &mut Tamer) -> Progress {
    tamer.begin("Briar King")?;
    tamer.hunt(&TO_THE_ROOST, |tamer| tamer.level() >= 6)?;
    tamer.hunt_on(&ROOTDEEP[..4], |tamer| tamer.level() >= 9)?;
    tamer.hunt_on(&ROOTDEEP[..5], |tamer| tamer.level() >= 11)?;
    tamer.hunt_on(&ROOTDEEP, |tamer| tamer.level() >= 12)
}

fn briar_king(tamer: &mut Tamer) -> Progress {
    if tamer.count("bandage") < BANDAGES_FOR_A_BOSS {
        tamer.restock(&ROOTDEEP)?;
    }
    tamer.slay_boss("thorn_court")?;
    tamer.follow(ROOTDEEP.iter().rev())?;
    tamer.report("Briar King")
}

fn a_name_among_beasts(tamer: &mut Tamer) -> Progress {
    tamer.begin("name among beasts")?;
    let is_ready = |tamer: &Tamer| tamer.may_report("a_name_among_beasts") && tamer.skill(Skill::AnimalTaming) >= 96.0;
    tamer.hunt(&STORMVAULT[..3], is_ready)?;
    tamer.leave(&STORMVAULT[..3])?;
    tamer.report("name among beasts")?;
    tamer.look_after_pets()
}

fn dragon(tamer: &mut Tamer) -> Progress {
    tamer.begin("Here be dragons")?;
    tamer.types("go stable");
    tamer.stable_all()?;
    tamer.types("buy 10 drowseweed");
    tamer.walk_to("cinder_pass")?;
    tamer.creep_to("dragons_crater")?;
    tamer.tame(&["dragon"])?;
    tamer.creep_to("dragons_crater")?;
    tamer.creep_to("cinder_pass")?;
    tamer.walk_to("crossroads")?;
    tamer.report("Here be dragons")
}

fn grown_dragon(tamer: &mut Tamer) -> Progress {
    tamer.begin("Stormcaller")?;
    tamer.types("all guard");
    tamer.hunt(&STORMVAULT[..4], |tamer| tamer.level() >= 4)?;
    tamer.hunt_on(&STORMVAULT, |tamer| tamer.level() >= 12)
}

fn stormcaller(tamer: &mut Tamer) -> Progress {
    if tamer.count("bandage") < BANDAGES_FOR_A_BOSS {
        tamer.restock(&STORMVAULT)?;
    }
    tamer.slay_boss("storm_eye")?;
    tamer.follow(STORMVAULT.iter().rev())?;
    tamer.report("Stormcaller")
}

fn up_to_the_first_boss(seed: u64) -> Progress<Tamer> {
    let mut tamer = Tamer::new(seed);
    for (name, stage) in TO_THE_FIRST_BOSS {
        tamer.renew_patience();
        stage(&mut tamer).map_err(|cause| format!("{name}: {cause}\n{}", tamer.last_lines()))?;
    }
    Ok(tamer)
}

#[test]
fn a_new_character_goes_from_a_horse_to_a_bred_and_trained_pet_that_fells_the_briar_king() {
    // Bad luck can kill a pet, and any change to the rules rolls the dice anew, so she may start over once.
    let career = up_to_the_first_boss(1).or_else(|_| up_to_the_first_boss(2));
    let tamer = career.unwrap_or_else(|loss| panic!("{loss}"));
    let [cub] = tamer.pets[..] else { panic!("it had help") };
    let cub = tamer.read(cub, |it| it.career().clone()).unwrap();
    assert!(cub.generation() == 1 && cub.abilities().len() >= 2, "{cub:?}");
    assert!(tamer.transcript.contains("The Briar King dies") && !tamer.transcript.contains("> #"));
    tamer.town.audit();
}
