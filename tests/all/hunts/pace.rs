//! The figures in `docs/hunting.md`: how long each stage of a career takes, and what it takes to beat a boss.

use std::{env, fs};

use liegeward_core::model::Skill;

use super::{
    career::{TO_THE_FIRST_BOSS, TO_THE_LAST_BOSS},
    tamer::{Progress, Tamer},
};

/// `SEEDS=2` runs fewer.
fn seeds() -> std::ops::RangeInclusive<u64> {
    1..=env::var("SEEDS").map_or(5, |count| count.parse().unwrap())
}

fn kills(tamer: &Tamer) -> usize {
    tamer.transcript.matches(" dies.").count()
}

#[test]
#[ignore = "it plays whole careers, which takes minutes, and prints a table for the manual"]
fn hours_of_each_stage() {
    println!("seed | stage | minutes | kills | pet's level | Animal Taming | Veterinary");
    let mut early_losses = 0;
    for seed in seeds() {
        let mut tamer = Tamer::new(seed);
        for (done, (name, stage)) in TO_THE_FIRST_BOSS.into_iter().chain(TO_THE_LAST_BOSS).enumerate() {
            let (began, kills_before) = (tamer.now(), kills(&tamer));
            tamer.renew_patience();
            if let Err(cause) = stage(&mut tamer) {
                println!("{seed} | {name} | {cause}");
                // She never retreats, so the Stormvault often kills her.
                early_losses += usize::from(done < TO_THE_FIRST_BOSS.len());
                break;
            }
            let (minutes, slain) = ((tamer.now() - began) / 60.0, kills(&tamer) - kills_before);
            let [taming, veterinary] = [Skill::AnimalTaming, Skill::Veterinary].map(|skill| tamer.skill(skill));
            println!("{seed} | {name} | {minutes:.0} | {slain} | {} | {taming} | {veterinary}", tamer.level());
        }
        fs::write(format!("{}/career-{seed}.txt", env!("CARGO_TARGET_TMPDIR")), &tamer.transcript).unwrap();
    }
    assert!(early_losses * 2 < seeds().count(), "most careers end before the first boss");
}

/// One trained pet against the boss, with a tamer of that much Animal Lore and Veterinary. Gives the minutes of a win.
fn duel(seed: u64, lair: &'static str, kind: &str, level: u32, skill: u32) -> Progress<f64> {
    let mut tamer = Tamer::new(seed);
    let (me, town) = (tamer.me, &mut tamer.town);
    for line in [format!("#set me lore {skill}"), format!("#set me veterinary {skill}"), "#set me taming 100".into()] {
        town.as_owner(me, &line);
    }
    town.as_owner(me, "#add bandage 150");
    town.as_owner(me, &format!("#go {lair}"));
    let pet = town.add_mobile(me, kind);
    town.as_owner(me, &format!("#tame {pet}"));
    town.as_owner(me, &format!("#set {pet} level {level}"));
    tamer.pets.push(pet);
    tamer.train(pet)?;
    tamer.town.as_owner(me, &format!("#set {pet} hits 9000"));
    tamer.types("all guard");
    let began = tamer.now();
    let outcome = tamer.slay_boss(lair);
    fs::write(format!("{}/duel-{kind}-{level}.txt", env!("CARGO_TARGET_TMPDIR")), &tamer.transcript).unwrap();
    outcome.map(|()| (tamer.now() - began) / 60.0)
}

#[test]
#[ignore = "it fights each boss many times, and prints a table for the manual"]
fn odds_against_each_boss() {
    for (lair, kind, skill) in [("thorn_court", "polarbear", 70), ("storm_eye", "dragon", 100)] {
        for level in [1, 6, 9, 12, 16] {
            let outcomes: Vec<_> = seeds().map(|seed| duel(seed, lair, kind, level, skill).map(f64::round)).collect();
            println!("{lair} | {kind} | level {level} | {outcomes:?}");
        }
    }
}

#[test]
fn a_pet_fresh_from_the_wild_loses_to_its_boss() {
    assert!(duel(1, "thorn_court", "polarbear", 1, 70).is_err());
    assert!(duel(1, "storm_eye", "dragon", 1, 100).is_err());
}
