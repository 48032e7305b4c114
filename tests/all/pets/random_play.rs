//! Whatever two players do with their followers, none is lost or doubled, and the count is right.

use liegeward_core::{
    model::{Dice, MobileId, Presence},
    rules::{followers, movement},
    world::TravelMethod,
};

use crate::town::Town;

const NAMES: [&str; 5] = ["Ash", "Bess", "Cob", "Dun", "Elm"];
const KINDS: [&str; 5] = ["horse", "packllama", "dog", "unicorn", "cat"];
const LINES: [&str; 22] = [
    "all follow",
    "all stay",
    "all guard",
    "all come",
    "{} stop",
    "{} patrol 4 north",
    "{} friend {other}",
    "{} transfer {other}",
    "accept",
    "accept",
    "decline",
    "stable {}",
    "claim",
    "claim {}",
    "mount {}",
    "dismount",
    "give 1 gold to {}",
    "{} drop",
    "#kill me",
    "#resurrect me",
    "3e",
    "3w",
];

fn play(seed: u64) {
    let logout = if seed.is_multiple_of(2) { "ultima.pets.on_logout=stable" } else { "ultima.pets.on_logout=stay" };
    let mut town =
        Town::plan().seed(seed).settings(&[logout, "ultima.stable.fee=0", "ultima.pets.disobey_loss=0"]).build();
    let players = ["Mara", "Odo"].map(|name| town.player(name));
    town.add(players[0], "stablemaster");
    let pets: Vec<MobileId> = (0..5)
        .map(|index| {
            let pet = town.pet(players[index % 2], KINDS[index]);
            town.types(players[index % 2], &format!("rename it {}", NAMES[index]));
            pet
        })
        .collect();
    let mut dice = Dice::new(seed);
    for _ in 0..400 {
        let who = dice.roll(0..=1);
        let (player, other) = (players[who], ["Odo", "Mara"][who]);
        match dice.roll(0..=39) {
            0 => town.restart(),
            1 | 2 => {
                town.log_out(player);
                town.log_in(player);
            }
            3 | 4 => {
                let to = town.world().position_of(players[1 - who]).unwrap();
                town.world_mut(|world| {
                    movement::travel(
                        world,
                        player,
                        to,
                        *dice.pick(&[TravelMethod::Gate, TravelMethod::Recall]).unwrap(),
                    )
                })
                .unwrap();
            }
            _ => {
                let line =
                    dice.pick(&LINES).unwrap().replace("{}", dice.pick(&NAMES).unwrap()).replace("{other}", other);
                town.types_all(player, &[&line, "cancel"]);
            }
        }
        let world = town.world();
        let mut owned: Vec<_> = players.iter().flat_map(|&it| followers::owned(&world, it)).map(|pet| pet.id).collect();
        owned.sort_unstable();
        assert_eq!(owned, pets, "seed {seed}");
        for player in players {
            let out = pets
                .iter()
                .map(|&pet| world.mobile(pet).unwrap())
                .filter(|pet| pet.owner() == Some(player) && pet.presence != Presence::Stabled);
            let slots: u32 = out.map(|pet| world.content.taming.creatures[&pet.template].slots).sum();
            assert_eq!(world.online_state(player).unwrap().status.as_ref().unwrap().followers, slots, "seed {seed}");
        }
    }
    town.audit();
}

#[test]
fn random_play_never_loses_or_doubles_a_pet_and_the_count_is_always_right() {
    for seed in 1..=4 {
        play(seed);
    }
}
