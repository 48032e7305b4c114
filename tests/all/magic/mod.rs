//! Tests of magic.

mod areas;
mod books;
mod casting;
mod charms;
mod clients;
mod creatures;
mod fields;
mod formulas;
mod lasting;
mod summons;
mod things;
mod travel;

use liegeward_core::{
    model::{Mobile, MobileId, Pool, Position, Skill, SkillValue},
    protocol::MoveKind,
    rules::combat,
};

use crate::{
    inspect::{count, mobile},
    town::Town,
};

const REAGENTS: [&str; 8] =
    ["black_pearl", "blood_moss", "garlic", "ginseng", "mandrake_root", "nightshade", "spider_silk", "sulfurous_ash"];

/// A player with no staff rights, every book, 50 of each reagent, and the skill never to fizzle.
pub fn archmage(town: &mut Town, name: &str) -> MobileId {
    let mage = town.commoner(name);
    for book in ["full_spellbook", "chivalry_book", "spellweaving_book"] {
        town.add(mage, book);
    }
    for reagent in REAGENTS {
        town.add(mage, &format!("{reagent} 50"));
    }
    change(town, mage, |mage| {
        for skill in [Skill::Magery, Skill::Chivalry, Skill::Spellweaving, Skill::AnimalTaming, Skill::AnimalLore] {
            mage.skills.set(skill, Skill::CAP);
        }
        mage.mana = Pool::full(500);
    });
    mage
}

/// Mara and Odo, where they may fight.
fn mages_on_felucca(town: &mut Town) -> (MobileId, MobileId) {
    let (mara, odo) = (archmage(town, "Mara"), archmage(town, "Odo"));
    meet_on(town, "felucca", [mara, odo]);
    (mara, odo)
}

/// On one tile of the sandbox.
fn meet_on(town: &mut Town, facet: &str, players: [MobileId; 2]) {
    for player in players {
        town.as_owner(player, &format!("#go 300 300 {facet}"));
    }
}

fn on_both_facets(spells: &[&'static str]) -> Vec<(&'static str, &'static str)> {
    spells.iter().flat_map(|&spell| [("trammel", spell), ("felucca", spell)]).collect()
}

fn put(town: &Town, id: MobileId, at: Position) {
    town.world_mut(|world| world.place(id, at, MoveKind::Jumped)).unwrap();
}

fn change(town: &Town, id: MobileId, change: impl FnOnce(&mut Mobile)) {
    town.world_mut(|world| change(world.mobile_mut(id).unwrap()));
}

fn set_skill(town: &Town, id: MobileId, skill: Skill, points: i32) {
    change(town, id, |mobile| mobile.skills.set(skill, SkillValue::whole(points)));
}

fn place(town: &Town, id: MobileId) -> Position {
    mobile(town, id).position
}

/// A creature that stands all that is cast at it, and neither resists nor moves.
fn dummy(town: &mut Town, player: MobileId) -> MobileId {
    let cow = town.add_mobile(player, "cow");
    change(town, cow, |cow| {
        (cow.hits, cow.skills) = (Pool::full(5000), Default::default());
        combat::set_frozen(cow, true);
    });
    cow
}

fn pet(town: &mut Town, owner: MobileId, template: &str, bonded: bool) -> MobileId {
    let pet = town.add_mobile(owner, template);
    town.as_owner(owner, &format!("#tame {}", pet.0));
    town.as_owner(owner, &format!("#set {} bonded {bonded}", pet.0));
    assert_eq!(mobile(town, pet).service.unwrap().is_bonded(), bonded);
    pet
}

fn hireling(town: &mut Town, owner: MobileId, template: &str) -> MobileId {
    let hireling = town.add_mobile(owner, template);
    town.expect(owner, &format!("give 100 gold to {}", hireling.0), "I will work for thee");
    hireling
}

fn newest_follower(town: &Town, owner: MobileId) -> MobileId {
    *mobile(town, owner).owned.last().expect("there is no follower")
}

/// Types a line and stops the clock a moment after it, with the cast under way.
fn start(town: &mut Town, player: MobileId, line: &str) {
    town.stage.type_line(player, line).unwrap();
    let soon = town.world().now() + std::time::Duration::from_millis(100);
    town.stage.run_to(soon);
    assert!(mobile(town, player).caster.is_casting(), "{}", town.heard(player));
}
