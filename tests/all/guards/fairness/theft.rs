//! Nobody gets what is another's by a name, a decoy, a favour or a quick hand.

use liegeward_core::{
    model::{ItemPlace, Position},
    protocol::{Command, Destination, MoveKind},
    rules::{combat, goods, magic, pets, servants},
};

use super::{bargains::builds_a_cottage, *};

fn rook_and_mara() -> (Town, MobileId, MobileId) {
    let mut town = Town::new();
    let (rook, mara) = (town.commoner("Rook"), town.commoner("Mara"));
    (town, rook, mara)
}

fn pet(town: &mut Town, owner: MobileId, template: &str) -> MobileId {
    let pet = town.add_mobile(owner, template);
    town.as_owner(owner, &format!("#tame {pet}"));
    pet
}

fn stands(town: &Town, player: MobileId, at: Position) {
    town.world_mut(|world| world.place(player, at, MoveKind::Jumped)).unwrap();
}

#[test]
fn a_strangers_pack_horse_is_loaded_by_no_name_unasked() {
    for (name, line) in [("Chest", "put rubies in chest"), ("Fighter", "give rubies to fighter")] {
        let (mut town, rook, mara) = rook_and_mara();
        let horse = pet(&mut town, rook, "packhorse");
        town.world_mut(|world| world.mobile_mut(horse).unwrap().name = name.into());
        town.expect(rook, &format!("{name} friend Mara"), "will now accept");
        town.add(mara, "ruby 10");
        town.expect(mara, line, "a follower of Rook");
        assert_eq!(town.count(horse, "ruby"), 0);
        town.types(mara, "yes");
        assert_eq!(town.count(horse, "ruby"), 10);
    }
}

#[test]
fn a_players_whole_name_means_that_player_however_near_a_longer_one_stands() {
    let (mut town, rook, mara) = rook_and_mara();
    town.commoner("Hana");
    town.world_mut(|world| world.rename_character(rook, "Old Hana")).unwrap();
    let hana = town.world().character_named("Hana").unwrap();
    let here = town.world().position_of(mara).unwrap();
    stands(&town, rook, here);
    stands(&town, hana, here.offset(2, 0).unwrap());
    town.expect_no(mara, "trade hana", "Old Hana");
    assert_eq!(goods::trade_partner(&town.world(), mara), Some(hana));
}

#[test]
fn a_crate_that_its_merchant_has_just_given_up_takes_nothing() {
    let (mut town, rook, mara) = rook_and_mara();
    town.as_owner(rook, "#go jhelom_common; #set me bank 900; #set me strength 400; #add land_deed");
    let [counter, ..] = ["large_crate", "servant_contract", "task_instruction"].map(|it| town.add_item(rook, it));
    town.types_all(rook, &["use deed", "yes", "use contract", "Odo", "male", "give crate to Odo"]);
    town.plays(rook, &["give instruction to Odo", "merchant", "instruct"], "memory");
    let here = town.world().position_of(rook).unwrap();
    stands(&town, mara, here);
    town.add(mara, "log 20");
    town.plays(mara, &["open crate", "put 5 logs in crate"], "You put");

    town.plays(rook, &["talk to Odo", "remove a task", "merchant"], "forgets");
    town.expect(mara, "put logs in crate", "Rook left the large crate here");
    let logs = goods::carried(&town.world(), mara, "log")[0].id;
    town.command(mara, Command::Move { item: logs, amount: None, to: Destination::Item(counter, None) });
    assert_eq!(town.count(mara, "log"), 15);

    town.types(rook, "party invite Mara");
    town.plays(mara, &["party accept", "put logs in crate"], "You put");
}

#[test]
fn pulling_a_house_down_takes_no_container_from_a_servant_outside() {
    let (mut town, rook, mara) = rook_and_mara();
    let deed = builds_a_cottage(&mut town, rook);
    town.expect(rook, "house coowner Mara", "now a co-owner");
    let indoors = town.world().position_of(rook).unwrap();
    stands(&town, mara, indoors.offset(0, 5).unwrap());
    town.as_owner(mara, "#set me bank 900; #set me strength 400; #add servant_contract; #add task_instruction");
    let larder = town.add_item(mara, "larder");
    town.types_all(mara, &["use contract", "Odo", "male", "drop larder"]);
    town.plays(mara, &["give instruction to Odo", "waiter", "50", "no"], "memory");
    town.world_mut(|world| world.move_item(larder, ItemPlace::Ground(indoors))).unwrap();
    town.plays(rook, &[&format!("use {deed}"), "pull the house down", "yes"], "is pulled down");
    assert!(town.world().holder(larder).is_none() && servants::keeper_of(&town.world(), larder).is_some());
}

#[test]
fn a_friend_cannot_nag_a_pet_into_going_wild() {
    let (mut town, rook, mara) = rook_and_mara();
    let dragon = pet(&mut town, mara, "dragon");
    town.as_owner(mara, "#set me animal_taming 120; #set me animal_lore 120");
    town.expect(mara, "dragon friend Rook", "will now accept");
    for _ in 0..80 {
        town.world_mut(|world| pets::obey(world, rook, dragon));
    }
    assert_eq!(pets::loyalty(town.world().mobile(dragon).unwrap()), Some(50));
}

#[test]
fn a_carcass_is_kept_for_its_killer_as_loot_is() {
    let (mut town, rook, mara) = rook_and_mara();
    let cow = town.add_mobile(mara, "cow");
    town.world_mut(|world| combat::kill(world, cow, Some(mara))).unwrap();
    town.expect(rook, "carve", "kept for those who killed it");
    town.expect(mara, "carve", "You carve");
}

#[test]
fn only_its_owner_and_its_friends_shear_a_pet() {
    let (mut town, rook, mara) = rook_and_mara();
    pet(&mut town, mara, "sheep");
    town.expect(rook, "shear", "You can shear only");
    town.expect(mara, "shear", "You begin to shear");
}

#[test]
fn a_monsters_last_blow_takes_no_fame_from_one_who_did_the_work() {
    for (hits, wins_fame) in [(60, true), (20, false)] {
        let (mut town, _, mara) = rook_and_mara();
        let [orc, rat] = ["orc", "rat"].map(|it| town.add_mobile(mara, it));
        town.as_owner(mara, &format!("#set {orc} max_hits 100; #set {orc} hits 100"));
        town.world_mut(|world| combat::hurt(world, orc, Some(mara), hits, "")).unwrap();
        town.world_mut(|world| combat::kill(world, orc, Some(rat))).unwrap();
        assert_eq!(town.world().mobile(mara).unwrap().fame > 0, wins_fame);
    }
}

#[test]
fn a_treasure_chest_is_kept_a_while_for_whoever_unlocked_it() {
    let mut town = Town::new();
    let (mara, rook) = (crate::magic::archmage(&mut town, "Mara"), town.commoner("Rook"));
    let chest = town.add_item(mara, "treasure_chest_level_1");
    town.expect(mara, &format!("cast unlock {chest}"), "springs open");
    town.expect(rook, &format!("use {chest}"), "Someone else is at work");
    town.wait("61s");
    town.expect(rook, &format!("use {chest}"), "You take * gold");
}

#[test]
fn mark_means_a_blank_rune_and_recall_a_marked_one() {
    let mut town = Town::new();
    let mara = crate::magic::archmage(&mut town, "Mara");
    let runes = ["rune", "rune"].map(|it| town.add_item(mara, it));
    let is_marked = |town: &Town, rune| magic::destination(&town.world(), rune).is_ok();
    town.expect(mara, "cast mark rune", "You now have");
    town.expect_no(mara, "cast recall rune", "not marked yet");
    town.expect(mara, "cast mark rune", "You now have");
    assert_eq!(runes.map(|rune| is_marked(&town, rune)), [true, true]);
    town.expect(mara, "cast mark blank rune", "You have no rune called");
}
