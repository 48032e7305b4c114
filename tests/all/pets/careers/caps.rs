//! No order of growing, training, breeding, transferring, releasing, taming and raising passes a cap.

use std::collections::BTreeMap;

use liegeward_core::{
    model::{Dice, LedgerReason, Skill},
    protocol::Outcome,
    rules::{
        careers::{self, TrainingPurchase, state::Attribute},
        combat, followers,
    },
    world::World,
};

use super::*;

const ATTRIBUTES: [Attribute; 6] = {
    use Attribute::*;
    [Hits, Strength, Dexterity, Intelligence, Damage, Armor]
};

/// Worked out by hand from the templates: the ceiling of breeding, the two traits that add, 19 levels and 5 ranks.
/// Hits, strength, dexterity, intelligence, most damage, armour and wrestling.
fn caps(template: &str) -> [u16; 7] {
    match template {
        "horse" => [
            67 + 9 + 59 + 53,
            147 + 26 + 37 + 124,
            112 + 16 + 23 + 55,
            15 + 4 + 20 + 127,
            4 + 1 + 2 + 5,
            20 + 5 + 6 + 18,
            74,
        ],
        _ => [
            387 + 47 + 160 + 117,
            645 + 112 + 132 + 207,
            228 + 32 + 38 + 70,
            210 + 51 + 45 + 153,
            17 + 3 + 5 + 8,
            46 + 10 + 9 + 21,
            110,
        ],
    }
}

fn check_caps(world: &World, pet: &Mobile) {
    let (stats, career) = (pet.natural_stats(), pet.career());
    let (damage, armor) = (combat::damage_range(world, pet).1, combat::armor(world, pet));
    let wrestling = pet.skill(Skill::Wrestling).points().ceil() as u16;
    let own = [pet.hits.max, stats.strength, stats.dexterity, stats.intelligence, damage, armor, wrestling];
    assert!(own.iter().zip(caps(&pet.template)).all(|(&own, cap)| own <= cap), "{own:?} {career:?}");
    assert!(career.level() <= 20 && career.abilities().len() <= 4 && career.traits().len() <= 3, "{career:?}");
    assert!(career.points_spent() <= (career.level() - 1) * 3 + 3, "{career:?}");
    assert_eq!(career.extra_slots(), career.points_spent().saturating_sub(1) / 20);
    assert!(followers::slots(world, pet) <= 5 && ATTRIBUTES.iter().all(|&it| career.ranks(it) <= 5));
}

struct Farm {
    town: Town,
    players: [MobileId; 2],
    herd: Vec<MobileId>,
    dice: Dice,
}

impl Farm {
    /// Returns what it tried, and whether the rules allowed it.
    fn act(&mut self) -> (&'static str, bool) {
        let Farm { town, players, herd, dice } = self;
        let (pet, mate) = (*dice.pick(herd).unwrap(), *dice.pick(herd).unwrap());
        let owner = town.owner(pet).unwrap_or(players[dice.roll(0..=1)]);
        let other = players[usize::from(owner == players[0])];
        let content = town.world().content.clone();
        let any = |ids: Vec<_>, dice: &mut Dice| dice.pick(&ids).cloned().unwrap();
        let ability = any(content.careers.abilities.keys().cloned().collect(), dice);
        let inborn = any(content.careers.traits.keys().cloned().collect(), dice);
        let rule = |change: &dyn Fn(&mut World) -> Outcome| town.world_mut(|world| change(world)).is_ok();
        match dice.roll(0..=17) {
            0..=1 => ("grow", rule(&|world| careers::add_experience(world, pet, 60_000))),
            2..=5 => {
                let lesson = TrainingPurchase::Ranks(*dice.pick(&ATTRIBUTES).unwrap(), dice.roll(1..=4));
                ("train", rule(&|world| careers::train(world, owner, pet, &lesson)))
            }
            6..=7 => {
                ("teach", rule(&|world| careers::train(world, owner, pet, &TrainingPurchase::Ability(ability.clone()))))
            }
            8 => ("forget", dice.chance(0.3) && rule(&|world| careers::forget_training(world, pet))),
            9 => ("trait", rule(&|world| careers::add_trait(world, pet, &inborn))),
            10 => ("points", rule(&|world| careers::add_points(world, pet, 1))),
            11 => {
                town.types(
                    owner,
                    &format!("#lua mobile.modify({pet}, 'blessing', {{ strength = 200, seconds = 60 }})"),
                );
                ("bless", true)
            }
            12..=13 => {
                rule(&|world| pets::end_rest(world, pet));
                rule(&|world| pets::end_rest(world, mate));
                rule(&|world| careers::bring_to_prime(world, pet));
                let bred = rule(&|world| careers::breed(world, owner, [pet, mate]));
                if bred {
                    herd.push(*town.creature(owner).owned.last().unwrap());
                    town.types(owner, "claim");
                    let oldest = herd.remove(0);
                    town.world_mut(|world| world.remove_mobile(oldest, LedgerReason::STAFF)).unwrap();
                }
                ("breed", bred)
            }
            14 => {
                town.types_all(owner, &[&format!("{pet} transfer"), &town.creature(other).name, "accept"]);
                town.types_all(other, &["accept", "decline"]);
                ("transfer", town.owner(pet) == Some(other))
            }
            15 => {
                let released = rule(&|world| pets::release(world, pet));
                town.world_mut(|world| pets::tame(world, other, pet));
                ("release and tame", released)
            }
            _ if town.owner(pet).is_none() => {
                ("tame", town.world_mut(|world| pets::tame(world, owner, pet)) == pets::AcquisitionResult::Ok)
            }
            _ => {
                town.types_all(
                    owner,
                    &[&format!("#set {pet} bonded true"), &format!("#kill {pet}"), "#resurrect corpse"],
                );
                let raised = *town.creature(owner).owned.last().unwrap();
                herd.retain(|&it| it != pet);
                assert!(!herd.contains(&raised));
                herd.push(raised);
                ("raise", true)
            }
        }
    }
}

#[test]
fn no_order_of_things_passes_a_cap() {
    let mut done = BTreeMap::<_, u32>::new();
    for (seed, template) in [(1, "horse"), (2, "drake"), (3, "horse")] {
        let settings = ["ultima.stable.breeding_days=0", "ultima.pets.max_followers=50"];
        let (mut town, mara, bess) = trainer_in(Town::plan().settings(&settings).seed(seed).build(), template, 1);
        let odo = town.player("Odo");
        town.types_all(odo, &["#set me taming 120", "#set me lore 120", "#set me bank 900000"]);
        let herd = vec![bess, town.pet(mara, template), town.pet(mara, template), town.pet(mara, template)];
        let mut farm = Farm { town, players: [mara, odo], herd, dice: Dice::new(seed) };
        for step in 0..500 {
            let (what, happened) = farm.act();
            *done.entry(what).or_default() += u32::from(happened);
            let world = farm.town.world();
            for &pet in &farm.herd {
                check_caps(&world, world.mobile(pet).unwrap());
            }
            drop(world);
            if step == 250 {
                farm.town.restart();
            }
        }
        farm.town.audit();
    }
    for what in ["train", "teach", "breed", "transfer", "release and tame", "raise"] {
        assert!(done[what] >= 10, "{done:?}");
    }
}
