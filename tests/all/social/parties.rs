//! Parties, `follow` and `assist`.

use liegeward_core::{
    model::{MobileId, Notoriety},
    protocol::{Command, Event},
    rules::{combat, pets::state::Order},
    world::{Activity, Allegiance},
};

use super::order_of;
use crate::{pets::stand, town::Town};

pub fn band(town: &mut Town, leader: MobileId, guests: &[MobileId]) {
    for &guest in guests {
        let name = town.world().definite_name(guest);
        town.types(leader, &format!("party invite {name}"));
        town.expect(guest, "party accept", "You join the party");
    }
    town.hush();
}

fn three() -> (Town, [MobileId; 3]) {
    let mut town = Town::new();
    let [mara, odo, pia] = ["Mara", "Odo", "Pia"].map(|name| town.commoner(name));
    band(&mut town, mara, &[odo, pia]);
    (town, [mara, odo, pia])
}

#[test]
fn a_party_talks_among_itself_and_passes_its_lead_on_until_one_is_left() {
    let (mut town, [mara, odo, pia]) = three();
    let stranger = town.commoner("Rook");
    town.types(pia, "ignore Odo");
    town.types(odo, "party say to the left");
    town.expect_heard(mara, "[party] Odo: to the left");
    assert!(!town.heard(pia).contains("left") && !town.heard(stranger).contains("left"));
    town.expect(odo, "party", "Mara (leader)*100%");
    town.expect(odo, "party invite Rook", "Only Mara");
    town.expect(odo, "party kick Pia", "Only Mara");
    town.expect(stranger, "party accept", "Nobody waits");
    town.expect(stranger, "party invite Odo", "in a party already");
    town.log_out(mara);
    town.expect_heard(pia, "Odo now leads");
    town.expect(odo, "party kick Pia", "The party is over");
    town.audit();
}

#[test]
fn a_party_has_a_limit_that_holds_for_invitations_made_before_it_was_reached() {
    let mut town = Town::with(&["ultima.social.party_size=2"]);
    let [mara, odo, pia] = ["Mara", "Odo", "Pia"].map(|name| town.commoner(name));
    town.types_all(mara, &["party invite Odo", "party invite Pia"]);
    town.expect(odo, "accept", "You join");
    town.expect(pia, "party accept", "2 members at most");
}

#[test]
fn members_and_their_pets_cannot_harm_each_other_on_felucca() {
    let (mut town, [mara, odo, pia]) = three();
    for player in [mara, odo, pia] {
        town.as_owner(player, "#go sandbox felucca");
    }
    let [dog, cat] = [(mara, "dog"), (odo, "cat")].map(|(owner, kind)| {
        let pet = town.add_mobile(owner, kind);
        town.as_owner(owner, "#tame it");
        pet
    });
    for (attacker, defender) in [(mara, odo), (mara, cat), (dog, odo), (dog, cat)] {
        assert!(combat::may_attack(&town.world(), attacker, defender).is_err());
    }
    assert_eq!(town.world().notoriety(Some(mara), town.world().mobile(cat).unwrap()), Notoriety::Ally);

    town.types(pia, "party leave");
    town.command(pia, Command::Attack(odo));
    band(&mut town, mara, &[pia]);
    town.wait("1s");
    assert_eq!(combat::opponent(town.world().mobile(pia).unwrap()), None, "joining ends a fight");
    assert_eq!(town.world().stance(dog, pia), Allegiance::Party);
}

#[test]
fn the_leaders_go_takes_the_willing_with_their_pets_through_a_moongate() {
    let (mut town, [mara, odo, pia]) = three();
    for player in [mara, odo, pia] {
        town.as_owner(player, "#go jhelom_square");
    }
    town.add(mara, "horse");
    town.as_owner(mara, "#tame it");
    town.types(mara, "mount it");
    let dog = town.add_mobile(odo, "dog");
    town.as_owner(odo, "#tame it");
    town.types(pia, "party follow off");
    let pias_place = town.world().position_of(pia).unwrap();
    town.types(mara, "go britain bank");
    town.wait("10s");
    assert!(town.world().within(4, mara, odo) && town.world().within(4, odo, dog));
    assert!(!town.world().within(500, mara, pia));
    assert_eq!(town.world().position_of(pia), Ok(pias_place));

    let maras_place = town.world().position_of(mara).unwrap();
    town.types(odo, "go square");
    assert_eq!(town.world().position_of(mara), Ok(maras_place), "only the leader's go counts");
}

#[test]
fn companions_stop_when_the_leader_does() {
    let (mut town, [mara, odo, pia]) = three();
    for player in [mara, odo, pia] {
        town.as_owner(player, "#go jhelom_square");
    }
    town.world_mut(|world| {
        world.enqueue(mara, Command::Typed("go britain bank".into()));
        world.after(std::time::Duration::from_secs(2), move |world| {
            world.enqueue(mara, Command::Halt);
            Ok(())
        });
    });
    town.wait("1m");
    town.expect_heard(odo, "You set out with Mara");
    assert!(town.world().within(10, mara, odo) && !town.world().is_busy(odo));
}

#[test]
fn follow_walks_with_a_player_until_a_step_of_ones_own_and_follow_me_is_still_an_order() {
    let mut town = Town::new();
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Odo"));
    let dog = town.add_mobile(odo, "dog");
    town.as_owner(odo, "#tame it");
    town.types_all(odo, &["stay", "follow me"]);
    assert_eq!(order_of(&town, dog), Order::Follow(odo));
    town.expect(odo, "follow Nobody", "Nobody");

    town.expect(odo, "follow mara", "You follow Mara");
    town.types(mara, "30e");
    town.wait("2s");
    assert!(town.world().within(2, mara, odo));
    town.expect(odo, "n", "You no longer follow Mara");
    town.types(mara, "10w");
    assert!(!town.world().within(5, mara, odo));

    town.types(odo, "follow Mara");
    town.types_all(mara, &["ignore Odo", "10w"]);
    town.expect_heard(odo, "You no longer follow Mara");
    town.expect(odo, "follow Mara", "does not want your company");
}

#[test]
fn assist_joins_a_fight_and_never_a_crime() {
    let (mut town, [mara, odo, pia]) = three();
    town.expect(odo, "assist Mara", "fighting nothing");
    let troll = town.add_mobile(mara, "troll");
    town.command(mara, Command::Attack(troll));
    town.expect(odo, "assist Mara", "You join Mara against the troll");
    assert_eq!(combat::opponent(town.world().mobile(odo).unwrap()), Some(troll));

    town.as_owner(mara, "#remove troll");
    let innocent = town.add_mobile(mara, "hire_fighter");
    town.command(mara, Command::Attack(innocent));
    town.expect(pia, "assist Mara", "without a crime");
}

#[test]
fn a_kill_is_shared_among_the_living_members_who_are_near_and_took_part() {
    let (mut town, [mara, odo, pia]) = three();
    let (idle, far) = (town.commoner("Idle"), town.commoner("Far"));
    band(&mut town, mara, &[idle, far]);
    let ogre = town.add_mobile(mara, "ogre");
    town.as_owner(mara, "#set ogre max_hits 5000");
    town.as_owner(mara, "#set ogre hits 5000");
    for player in [mara, odo, pia, far] {
        town.world_mut(|world| combat::provoke(world, player, ogre).unwrap());
    }
    stand(&town, far, mara, 40);
    town.as_owner(pia, "#kill me");
    let fame = |town: &Town| [mara, odo, pia, idle, far].map(|player| town.world().mobile(player).unwrap().fame);
    let before = fame(&town);
    town.world_mut(|world| combat::kill(world, ogre, Some(mara)).unwrap());
    let after = fame(&town);
    assert_eq!(std::array::from_fn(|index| after[index] > before[index]), [true, true, false, false, false]);
    assert_eq!(after[0] - before[0], after[1] - before[1]);
}

#[test]
fn the_roster_is_sent_when_it_changes_and_only_then() {
    let mut town = Town::new();
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Odo"));
    town.keep_events(mara);
    band(&mut town, mara, &[odo]);
    town.wait("2s");
    town.events(mara);
    town.wait("5s");
    assert!(!town.events(mara).iter().any(|event| matches!(event, Event::Party(_))));
    town.as_owner(odo, "#go britain_bank");
    town.wait("1s");
    let there = town.world().position_of(odo).unwrap();
    assert!(town.events(mara).iter().any(|event| matches!(event, Event::Party(all) if all[1].position == there)));
    town.expect(mara, "party", "Odo*Britain");
}

#[test]
fn party_talk_does_not_wait_for_the_end_of_a_walk() {
    let (mut town, [mara, odo, _]) = three();
    town.world_mut(|world| world.begin_activity(odo, Activity::Waiting).unwrap());
    for line in ["Party say slow down", "say later"] {
        town.stage.session(odo).unwrap().type_line(line);
    }
    let read = town.expect_heard(mara, "[party] Odo: slow down");
    assert!(!read.contains("later"), "{read}");
}
