//! Follower slots, the stable, mounts and breeding.

use liegeward_core::{
    model::{MobileId, Presence},
    protocol::{Command, Event},
    rules::{
        goods::money,
        pets::{self, state::Order},
    },
};

use super::{owner_in, stand};
use crate::town::Town;

const STABLED: &str = "Your pet has been stabled.";

fn at_the_stable(settings: &[&str]) -> (Town, MobileId, MobileId) {
    let (mut town, mara, horse) =
        owner_in(if settings.is_empty() { Town::new() } else { Town::with(settings) }, "horse");
    town.add(mara, "stablemaster");
    (town, mara, horse)
}

#[test]
fn the_count_is_sent_again_at_each_change_and_a_stabled_pet_counts_for_nothing() {
    let (mut town, mara, _) = at_the_stable(&[]);
    town.keep_events(mara);
    let mut counts = Vec::new();
    for line in ["#add dragon", "#tame dragon", "stable dragon", "mount horse", "claim", "dismount", "#kill horse"] {
        town.types(mara, line);
        let sent = town
            .events(mara)
            .into_iter()
            .filter_map(|it| if let Event::Status(status) = it { Some(status.followers) } else { None });
        counts.push(sent.last().or(counts.last().copied()).unwrap_or(1));
    }
    assert_eq!(counts, [1, 4, 1, 1, 4, 4, 3]);
}

#[test]
fn the_word_stable_asks_for_a_pet_and_the_fee_comes_from_the_pack_and_then_the_bank() {
    let (mut town, mara, horse) = at_the_stable(&[]);
    let spare = town.purse(mara) - 10;
    town.types_all(mara, &[&format!("drop {spare} gold"), "#set me bank 19"]);
    town.expect(mara, "stable horse", "not have enough gold");
    assert_eq!((town.presence(horse), town.purse(mara)), (Presence::Present, 10));
    town.types(mara, "#set me bank 25");
    town.expect(mara, "stable", "Which animal");
    town.expect(mara, "horse", STABLED);
    assert_eq!(
        (town.presence(horse), town.purse(mara), money::balance(&town.world(), mara).0),
        (Presence::Stabled, 0, 5)
    );
}

#[test]
fn a_stablemaster_serves_at_12_tiles_but_not_at_13() {
    let (mut town, mara, _) = at_the_stable(&[]);
    let stablemaster = town.world().online_state(mara).unwrap().it.unwrap().mobile().unwrap();
    stand(&town, stablemaster, mara, 13);
    town.expect(mara, "stable horse", "There is no stablemaster near.");
    stand(&town, stablemaster, mara, 12);
    town.expect(mara, "stable horse", STABLED);
    assert!(town.choose(mara, stablemaster, 3006127).contains("Here you go"));
    town.expect(mara, "claim", "I have no animals stabled");
}

#[test]
fn a_pet_is_stabled_or_mounted_from_1_tile_and_a_following_one_steps_up_from_2() {
    for verb in ["stable horse", "mount horse"] {
        let (mut town, mara, horse) = at_the_stable(&[]);
        stand(&town, horse, mara, 2);
        town.types(mara, "all stay");
        town.expect_too_far(mara, verb);
        town.types_all(mara, &["all follow", verb]);
        assert_ne!(town.presence(horse), Presence::Present, "{verb}");
    }
}

#[test]
fn the_stable_refuses_summons_hirelings_loads_fighters_strangers_pets_and_one_too_many() {
    let (mut town, mara, _) = at_the_stable(&["ultima.stable.max_pets=1", "ultima.pets.max_followers=9"]);
    let (summon, cow) = (town.summon(mara, true), town.add_mobile(mara, "cow"));
    town.hireling(mara, "hire_thief", 1);
    town.pet(mara, "packllama");
    town.pet(mara, "dog");
    town.toughen(mara, cow);
    town.types_all(mara, &["#add katana", "give katana to llama", "dog kill cow"]);
    for (name, refusal) in [
        (&*summon.to_string(), "summoned creatures"),
        ("thief", "not an inn"),
        ("llama", "unload your pet"),
        ("dog", "seems to be busy"),
        ("cow", "You do not own that pet!"),
        ("shirt", "You can't stable that!"),
    ] {
        town.expect(mara, &format!("stable {name}"), refusal);
    }
    town.types(mara, "all stop");
    town.expect(mara, "stable dog", STABLED);
    town.expect(mara, "stable horse 1", "too many pets in the stables");
}

#[test]
fn a_claim_ignores_the_follower_limit_unless_it_is_set_to_check() {
    for (checks, slots) in [(false, 2), (true, 1)] {
        let (mut town, mara, _) =
            at_the_stable(&["ultima.pets.max_followers=1", &format!("ultima.stable.check_followers={checks}")]);
        town.types(mara, "stable horse");
        town.pet(mara, "dog");
        town.types(mara, "claim");
        assert_eq!(town.slots(mara), slots);
    }
}

#[test]
fn one_pet_is_claimed_by_name_by_id_or_from_a_list() {
    let (mut town, mara, horse) = at_the_stable(&[]);
    let [dog, cat] = ["dog", "cat"].map(|it| town.pet(mara, it));
    town.types_all(mara, &["stable horse", "stable dog", "stable cat", "claim dog", "claim list", "cat"]);
    assert_eq!(
        [horse, dog, cat].map(|pet| town.presence(pet)),
        [Presence::Stabled, Presence::Present, Presence::Present]
    );
    town.types(mara, &format!("claim {horse}"));
    assert_eq!(town.presence(horse), Presence::Present);
}

#[test]
fn the_same_creature_comes_back_from_the_stable_or_the_saddle_and_follows() {
    for (away, back) in
        [("stable horse", "claim"), ("mount horse", "dismount"), ("mount horse", "use me"), ("mount horse", "#kill me")]
    {
        let (mut town, mara, horse) = at_the_stable(&[]);
        let stats = town.world().mobile(horse).unwrap().stats;
        town.types_all(mara, &["all stay", away]);
        town.restart();
        town.types(mara, back);
        assert_eq!((town.presence(horse), town.order(horse)), (Presence::Present, Order::Follow(mara)), "{back}");
        assert_eq!(town.world().mobile(horse).unwrap().stats, stats);
    }
}

#[test]
fn a_pet_that_went_wild_and_was_tamed_again_stays_in_the_stable() {
    let (mut town, mara, horse) = at_the_stable(&[]);
    town.types_all(
        mara,
        &["#set horse loyalty 10", "wait 1h", "#set me animal_taming 100", "tame horse", "wait 12s", "stable horse"],
    );
    town.log_out(mara);
    town.wait("10d");
    town.restart();
    assert_eq!(pets::stabled(&town.world(), mara), [horse]);
}

#[test]
fn by_default_pets_stay_where_they_are_at_logout() {
    let (mut town, mara, horse) = at_the_stable(&[]);
    town.types(mara, "quit");
    assert_eq!(town.presence(horse), Presence::Present);
}

#[test]
fn the_pets_of_one_who_is_away_for_a_day_wait_in_the_stable_even_if_it_is_full() {
    let (mut town, mara, horse) = at_the_stable(&["ultima.stable.max_pets=1"]);
    let [dog, cat] = ["dog", "cat"].map(|it| town.pet(mara, it));
    town.types(mara, "stable horse");
    let presences = |town: &Town| [horse, dog, cat].map(|pet| town.presence(pet));
    for _ in 0..2 {
        town.log_out(mara);
        town.wait("23h");
        assert_eq!(presences(&town), [Presence::Stabled, Presence::Present, Presence::Present]);
        town.log_in(mara);
    }
    town.log_out(mara);
    town.restart();
    town.wait("25h");
    assert_eq!(presences(&town), [Presence::Stabled; 3]);
    town.log_in(mara);
    assert_eq!(presences(&town), [Presence::Stabled, Presence::Present, Presence::Present]);
    town.audit();
}

#[test]
fn stabling_at_logout_loses_no_pet_to_a_full_stable_by_quit_or_by_a_dropped_link() {
    for quits in [true, false] {
        let (mut town, mara, horse) = at_the_stable(&["ultima.pets.on_logout=stable", "ultima.stable.max_pets=2"]);
        let [dog, cat] = ["dog", "cat"].map(|it| town.pet(mara, it));
        town.types(mara, "stable horse");
        if quits {
            drop(town.types(mara, "quit"))
        } else {
            town.log_out(mara)
        }
        town.restart();
        assert_eq!(
            [horse, dog, cat].map(|pet| town.presence(pet)),
            [Presence::Stabled, Presence::Stabled, Presence::Present]
        );
        town.log_in(mara);
        assert_eq!(
            [horse, dog, cat].map(|pet| town.presence(pet)),
            [Presence::Stabled, Presence::Present, Presence::Present]
        );
    }
}

#[test]
fn only_your_own_mount_is_ridden_and_one_that_a_game_master_rides_counts_for_you() {
    let (mut town, mara, horse) = at_the_stable(&[]);
    let (odo, summon) = (town.player("Odo"), town.summon(mara, true));
    town.types_all(mara, &["#add llama", "#add cow"]);
    town.expect(mara, "mount llama", "You would have to tame it");
    town.expect(mara, "mount cow", "cannot be ridden");
    assert!(town.command(mara, Command::Use(summon.into())).contains("cannot be ridden"));
    town.expect(odo, &format!("mount {horse}"), "This isn't your mount");
    town.types_all(odo, &["#power demigod", &format!("#remove {summon}"), &format!("mount {horse}")]);
    assert_eq!((town.presence(horse), town.slots(mara), town.slots(odo)), (Presence::RiddenBy(odo), 1, 0));
}

#[test]
fn two_horses_breed_a_foal_that_grows_up_in_the_stable() {
    let (mut town, mara, _) = at_the_stable(&[]);
    town.pet(mara, "unicorn");
    town.expect(mara, "breed", "two tame horses");
    town.pet(mara, "brownhorse");
    let gold = town.purse(mara);
    town.types(mara, "breed");
    town.expect(mara, "1", "A fine foal!");
    let foal = pets::stabled(&town.world(), mara)[0];
    assert!(pets::is_bred(town.world().mobile(foal).unwrap()) && town.purse(mara) == gold - 100);
    town.expect(mara, "claim", "still a foal");
    town.expect(mara, "breed", "grown and rested");
    town.restart();
    town.types_all(mara, &["wait 6h", "claim"]);
    assert_eq!(town.presence(foal), Presence::Present);
}

#[test]
fn a_ridden_pet_takes_no_order_and_lists_none() {
    let (mut town, mara, _) = super::owner_of("horse");
    town.types_all(mara, &["rename horse Bess", "Bess guard", "mount Bess"]);
    town.expect(mara, "Bess stay", "Bess takes no orders under a rider.");
    town.expect(mara, "pets", "order: none");
}
