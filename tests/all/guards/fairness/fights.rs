use liegeward_core::{
    protocol::MoveKind,
    rules::combat::{self, is_criminal},
};

use super::*;

/// In the sandbox of Felucca.
fn on_felucca(town: &mut Town, name: &str) -> MobileId {
    let player = town.commoner(name);
    town.as_owner(player, "#go 320 320 felucca; #set me max_hits 5000; #set me hits 5000");
    player
}

fn moves(town: &Town, id: MobileId, tiles_east: i32) {
    let at = town.world().position_of(id).unwrap().offset(tiles_east, 0).unwrap();
    town.world_mut(|world| world.place(id, at, MoveKind::Quietly)).unwrap();
}

/// It always obeys.
fn dog(town: &mut Town, owner: MobileId) -> MobileId {
    let dog = town.add_mobile(owner, "dog");
    town.as_owner(owner, "#tame it");
    dog
}

fn is_present(town: &Town, id: MobileId) -> bool {
    town.world().present(id).is_ok()
}

#[test]
fn a_name_means_the_creature_before_a_player_called_so_and_never_draws_a_crime() {
    let mut town = Town::new();
    let (mara, player) = (on_felucca(&mut town, "Mara"), on_felucca(&mut town, "Rat"));
    dog(&mut town, mara);
    town.expect(mara, "all kill rat", &format!("is a crime. If you mean to, name them as {player}"));
    town.plays(mara, &["kill rat", "no"], "To attack Rat is a crime");
    town.add(mara, "scroll_of_magic_arrow");
    town.expect(mara, "cast magic arrow rat", "is a crime");
    let rat = town.add_mobile(mara, "rat");
    moves(&town, rat, 6);
    town.expect(mara, "all kill rat", "goes for the rat");
    assert!(!is_criminal(&town.world(), mara));
    town.expect(mara, &format!("all kill {player}"), "criminal act");
}

#[test]
fn nor_does_the_start_of_a_name_or_a_bandage() {
    let mut town = Town::new();
    let [mara, _, outlaw] = ["Mara", "Orchid", "Horse"].map(|name| on_felucca(&mut town, name));
    town.plays(mara, &["kill orc", "no"], "To attack Orchid is a crime");
    town.world_mut(|world| combat::set_criminal(world, outlaw, true)).unwrap();
    town.as_owner(outlaw, "#set me hits 5");
    town.expect(mara, "bandage horse", "to help them is a crime");
    assert!(!is_criminal(&town.world(), mara));
}

#[test]
fn whoever_leaves_a_fight_stays_for_a_minute_and_can_be_killed() {
    let mut town = Town::new();
    let [mara, odo, pia] = ["Mara", "Odo", "Pia"].map(|name| on_felucca(&mut town, name));
    town.types(mara, "kill Odo");
    town.expect(mara, "quit", "stays in the world for 1m more");
    town.log_out(odo);
    town.log_out(pia);
    town.wait("59s");
    assert_eq!([mara, odo, pia].map(|it| is_present(&town, it)), [true, true, false]);
    town.world_mut(|world| combat::kill(world, mara, Some(odo))).unwrap();
    town.wait("2s");
    assert_eq!([mara, odo].map(|it| is_present(&town, it)), [false, false]);
    town.log_in(mara);
    assert!(!town.world().mobile(mara).unwrap().is_alive());
    town.audit();
}

#[test]
fn coming_back_ends_no_fight_and_shortens_no_stay() {
    let mut town = Town::new();
    let [mara, odo] = ["Mara", "Odo"].map(|name| on_felucca(&mut town, name));
    town.types(odo, "kill Mara");
    town.log_out(mara);
    town.wait("50s");
    town.log_in(mara);
    assert_eq!(combat::opponent(town.world().mobile(odo).unwrap()), Some(mara));
    town.wait("5s");
    town.log_out(mara);
    town.wait("30s");
    assert!(is_present(&town, mara));
    town.restart();
    assert!(!is_present(&town, mara));
}

/// Has the killer slay an orc that stands so far east of Mara. Returns the fame that she won and the things it left.
fn slays(town: &mut Town, mara: MobileId, killer: MobileId, tiles: i32) -> (i32, usize) {
    let (orc, before) = (town.add_mobile(mara, "orc"), town.world().mobile(mara).unwrap().fame);
    moves(town, orc, tiles);
    let at = town.world().position_of(orc).unwrap();
    town.world_mut(|world| combat::kill(world, orc, Some(killer))).unwrap();
    let world = town.world();
    let corpse = world.items_near(at, 0).into_iter().max().unwrap();
    (world.mobile(mara).unwrap().fame - before, world.contents_within(corpse).len())
}

#[test]
fn a_pets_kill_rewards_only_an_owner_who_is_alive_and_near() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let dog = dog(&mut town, mara);
    let (fame, loot) = slays(&mut town, mara, dog, 5);
    assert!(fame > 0 && loot > 0, "{fame} {loot}");
    assert_eq!(slays(&mut town, mara, dog, 25), (0, 0));
    town.types(mara, "#kill me");
    assert_eq!(slays(&mut town, mara, dog, 8), (0, 0));
}

#[test]
fn on_trammel_loot_is_kept_a_while_for_those_who_earned_it() {
    let mut town = Town::new();
    let (mara, rook) = (town.player("Mara"), town.commoner("Rook"));
    slays(&mut town, mara, mara, 0);
    town.expect(rook, "loot orc", "kept for those who killed it");
    town.wait("121s");
    town.expect(rook, "loot orc", "You take");
}

/// The players take these hits in turn from an orc that has 100. Returns whether each won fame.
fn wound_an_orc(town: &mut Town, blows: &[(MobileId, i16)]) -> Vec<bool> {
    let orc = town.add_mobile(blows[0].0, "orc");
    town.as_owner(blows[0].0, &format!("#set {orc} max_hits 100; #set {orc} hits 100"));
    town.world_mut(|world| {
        for &(player, hits) in blows {
            if hits < 0 {
                combat::heal(world, orc, hits.unsigned_abs()).unwrap();
            } else {
                combat::hurt(world, orc, Some(player), hits.unsigned_abs(), "").unwrap();
            }
        }
    });
    blows.iter().map(|&(player, _)| town.world().mobile(player).unwrap().fame > 0).collect()
}

#[test]
fn the_last_blow_takes_neither_the_loot_nor_the_fame() {
    let mut town = Town::new();
    let (mara, odo, rook) = (town.commoner("Mara"), town.commoner("Odo"), town.commoner("Rook"));
    assert_eq!(wound_an_orc(&mut town, &[(mara, 60), (odo, 30), (rook, 500)]), [true, true, false]);
    for other in [rook, odo] {
        town.expect(other, "loot orc", "kept for those who killed it");
    }
    town.expect(mara, "loot orc", "You take");
}

#[test]
fn wounds_that_have_healed_give_no_claim() {
    let mut town = Town::new();
    let (mara, rook) = (town.commoner("Mara"), town.commoner("Rook"));
    wound_an_orc(&mut town, &[(rook, 90), (rook, -90), (rook, 90), (rook, -90), (mara, 90), (rook, 10)]);
    town.expect(rook, "loot orc", "kept for those who killed it");
    town.expect(mara, "loot orc", "You take");
}

#[test]
fn a_lawful_fight_ends_before_it_becomes_a_crime() {
    let mut town = Town::new();
    let (mara, rook) = (on_felucca(&mut town, "Mara"), on_felucca(&mut town, "Rook"));
    moves(&town, rook, 6);
    town.as_owner(rook, "#set me criminal 1");
    town.world_mut(|world| combat::attack(world, mara, rook)).unwrap();
    town.as_owner(rook, "#set me criminal 0");
    town.wait("1s");
    town.expect_heard(mara, "another blow would be a crime");
    moves(&town, rook, -6);
    town.wait("10s");
    assert!(!is_criminal(&town.world(), mara));
}

#[test]
fn a_monster_that_was_released_or_lured_away_goes_for_no_bystander() {
    for is_lured in [false, true] {
        let mut town = Town::new();
        let (mara, rook) = (town.commoner("Mara"), town.commoner("Rook"));
        let dragon = town.add_mobile(rook, "dragon");
        if is_lured {
            let home = town.world().all_mobiles().iter().find_map(|it| it.home.clone());
            town.world_mut(|world| world.set_home(dragon, home)).unwrap();
        } else {
            town.as_owner(rook, &format!("#tame {dragon}"));
            town.plays(rook, &["dragon release", "yes"], "You release");
        }
        town.wait("10s");
        assert_eq!(combat::opponent(town.world().mobile(dragon).unwrap()), None);
        town.world_mut(|world| combat::hurt(world, dragon, Some(mara), 1, "")).unwrap();
        assert_eq!(combat::opponent(town.world().mobile(dragon).unwrap()), Some(mara));
    }
}

#[test]
fn a_corpse_means_the_orcs_before_an_innocents_that_lies_nearer() {
    let mut town = Town::new();
    let (mara, rook) = (on_felucca(&mut town, "Mara"), on_felucca(&mut town, "Rook"));
    town.add(rook, "gold 50");
    town.world_mut(|world| combat::kill(world, rook, None)).unwrap();
    let orc = town.add_mobile(mara, "orc");
    town.world_mut(|world| combat::kill(world, orc, Some(mara))).unwrap();
    town.expect(mara, "get gold from corpse", "the corpse of an orc");
    assert!(!is_criminal(&town.world(), mara));
}

mod creatures;
