use liegeward_core::model::Direction::{East, West};
use liegeward_core::model::{MobileId, Skill};
use liegeward_core::protocol::MoveKind;
use liegeward_uo::client::Profile;
use liegeward_uo::wire::*;

use super::driver::*;

/// Walks twelve tiles, and says whether the creature came along.
fn is_followed(player: &mut UoPlayer, creature: Serial) -> bool {
    player.walk(East, 12);
    player.wait("3s");
    player.knows(creature) && player.distance_to(creature) <= 3
}

#[test]
fn a_hireling_is_asked_by_menu_paid_by_dragging_gold_and_follows() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (fighter, coins, purse) = (mara.add("hire_fighter"), mara.carried(GOLD), mara.status.gold);
    mara.choose(fighter, 3_006_120);
    let wage: u32 = mara.expect_cliloc(1_043_256).text.parse().unwrap();
    mara.give(coins, 3 * wage as u16, fighter);
    assert_eq!((&*mara.expect_cliloc(1_043_258).text, mara.expect_cliloc(1_043_258).speaker), ("3", fighter));
    assert_eq!((mara.status.followers, mara.status.gold), (2, purse - 3 * wage));
    mara.say("all follow me");
    assert!(is_followed(&mut mara, fighter));
}

#[test]
fn taming_brings_the_label_the_follower_count_and_the_right_to_rename() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let horse = mara.add("horse");
    mara.owner("#set me animal_taming 100");
    mara.use_skill(Skill::AnimalTaming);
    mara.expect_cliloc(502_789);
    mara.target(horse);
    mara.wait("13s");
    mara.expect_cliloc(502_799);
    assert!(mara.tooltip(horse).contains(&"#502006".into()), "{:?}", mara.tooltip(horse));
    odo.settle();
    assert_eq!((mara.status.followers, mara.mobile(horse).may_rename, odo.mobile(horse).may_rename), (1, true, false));

    mara.send(Rename { mobile: horse, name: "Bess".into() });
    odo.settle();
    assert_eq!((&*odo.mobile(horse).name, &*odo.tooltip(horse)[0]), ("Bess", "Bess"));

    mara.choose(horse, 3_006_118);
    mara.answer(&["Yes"]);
    assert_eq!((mara.status.followers, mara.mobile(horse).may_rename), (0, false));
}

#[test]
fn an_order_in_another_language_is_understood_by_its_keyword() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let dog = mara.pet("dog");
    mara.send(Say { text: "alle bleibt".into(), keywords: vec![0x170], ..Say::default() });
    assert!(!is_followed(&mut mara, dog));
    mara.send(Say { text: "alle folgt mir".into(), keywords: vec![0x165, 0x16C, 0x165], ..Say::default() });
    assert!(mara.cursor.is_none() && is_followed(&mut mara, dog));
}

#[test]
fn the_enhanced_clients_icons_work_without_a_menu() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player_on("Mara", ENHANCED);
    let horse = mara.add("horse");
    mara.owner("#set me animal_taming 120");
    mara.send(MenuChoice { thing: horse, index: 0x12D });
    mara.wait("13s");
    mara.send(MenuChoice { thing: horse, index: 0x82 });
    mara.expect_cliloc(1_049_671);
    mara.send(MenuChoice { thing: horse, index: 0x87 });
    assert!(!is_followed(&mut mara, horse));
    mara.walk(West, 12);
    mara.owner("#set me animal_lore 120");
    mara.send(UseSkillOn { skill: Skill::AnimalLore as u16, target: horse });
    assert!(mara.cursor.is_none() && mara.gump().text().contains("a horse (tame)"));
}

#[test]
fn a_rider_wears_the_mount_and_stays_on_through_a_login() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let horse = mara.pet("horse");
    mara.double_click(horse);
    odo.settle();
    for viewer in [&mara, &odo] {
        let saddle = viewer.worn(mara.me, layers::MOUNT).unwrap();
        assert!((0x3E9F..=0x3EA2).contains(&saddle.graphic) && !viewer.knows(horse));
    }

    // At every login a client double-clicks itself, with the bit that asks for the paperdoll.
    let mut mara = shard.returning("Mara");
    assert!(mara.worn(mara.me, layers::MOUNT).is_some());
    mara.double_click(mara.me);
    odo.settle();
    assert!([&mara, &odo].iter().all(|viewer| viewer.worn(mara.me, layers::MOUNT).is_none() && viewer.knows(horse)));
}

#[test]
fn a_pet_eats_what_is_dropped_on_it_and_what_it_refuses_comes_back() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (horse, apples, ribs) = (mara.pet("horse"), mara.add("apple 5"), mara.add("raw_ribs"));
    mara.owner("#set horse loyalty 50");
    mara.give(apples, 2, horse);
    mara.expect_cliloc(502_060);
    assert!(mara.saw(|packet| matches!(packet, FromServer::Gesture(gesture) if gesture.mobile == horse)));
    mara.give(ribs, 1, horse);
    assert_eq!(mara.item(ribs).place.holder(), Some(mara.backpack()));
}

#[test]
fn a_pack_horse_is_loaded_by_dropping_and_opened_by_its_menu() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (horse, dagger) = (mara.pet("packhorse"), mara.add("dagger"));
    mara.give(dagger, 1, horse);
    mara.choose(horse, 3_006_145);
    assert_eq!(mara.item(dagger).place.holder(), mara.worn(horse, layers::BACKPACK).map(|pack| pack.serial));
}

#[test]
fn a_pet_goes_into_the_stable_by_cursor_and_comes_back_the_same() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (stablemaster, horse) = (mara.add("stablemaster"), mara.pet("horse"));
    mara.choose(stablemaster, 3_006_126);
    mara.target(horse);
    assert_eq!((mara.knows(horse), mara.status.followers), (false, 0));
    mara.choose(stablemaster, 3_006_127);
    assert_eq!((mara.mobile(horse).may_rename, mara.status.followers), (true, 1));
}

#[test]
fn a_pet_that_follows_through_a_moongate_is_shown_afresh() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player_on("Mara", Profile { encrypted: true, ..Profile::default() });
    mara.owner("#go jhelom moongate");
    let dog = mara.pet("dog");
    mara.say("all follow me");
    let gate = mara.items.values().find(|item| item.graphic == 0xF6C).unwrap().serial;
    mara.double_click(gate);
    mara.answer(&["Felucca"]);
    assert!(mara.map == 0 && mara.distance_to(dog) <= 3);
}

#[test]
fn the_enhanced_clients_pet_window_lists_the_followers_that_are_not_stabled() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player_on("Mara", ENHANCED);
    let (stablemaster, horse, dog) = (mara.add("stablemaster"), mara.pet("horse"), mara.pet("dog"));
    assert_eq!(mara.pet_window, [horse, dog]);
    mara.choose(stablemaster, 3_006_126);
    mara.target(horse);
    mara.settle();
    assert_eq!(mara.pet_window, [dog]);
}

#[test]
fn each_order_is_understood_by_its_keyword_alone() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let dog = mara.pet("dog");
    mara.send(Rename { mobile: dog, name: "Rex".into() });
    let order = |mara: &mut UoPlayer, text: &str, keyword| {
        mara.client.screen.cursor = None;
        mara.send(Say { text: text.into(), keywords: vec![keyword], ..Say::default() });
        let service = move |town: &crate::town::Town| town.world().mobile(MobileId(dog.0)).unwrap().service.clone();
        format!("{:?}", shard.online.run(move |town| service(town).unwrap().order())).to_lowercase()
    };
    let all = [(0x170, "stay"), (0x16C, "follow"), (0x166, "guard"), (0x164, "come"), (0x16B, "guard")];
    let named = [(0x16F, "stay"), (0x163, "follow"), (0x15C, "guard"), (0x155, "come"), (0x161, "stay")];
    for (text, orders) in [("alle los", all), ("Rex los", named)] {
        for (keyword, wanted) in orders {
            order(&mut mara, "alle los", if wanted == "stay" { 0x16C } else { 0x167 });
            assert!(order(&mut mara, text, keyword).contains(wanted), "{keyword:#X}");
        }
    }
    for keyword in [0x168, 0x169, 0x15D, 0x15E, 0x15B, 0x15F, 0x16E] {
        order(&mut mara, "Rex los", keyword);
        assert!(mara.cursor.is_some(), "{keyword:#X}");
    }
    order(&mut mara, "Rex los", 0x16D);
    assert!(mara.gump().text().contains("Yes"));
}

#[test]
fn a_rider_stays_on_at_a_request_for_the_paperdoll_and_gets_the_same_horse_back_at_death() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let horse = mara.pet("horse");
    mara.double_click(horse);
    mara.double_click(Serial(mara.me.0 | DoubleClick::PAPERDOLL));
    assert!(mara.worn(mara.me, layers::MOUNT).is_some());
    mara.owner("#kill me");
    odo.settle();
    assert!(mara.worn(mara.me, layers::MOUNT).is_none() && mara.knows(horse) && odo.knows(horse));
}

#[test]
fn a_dropped_link_loses_no_pet_whether_it_stays_or_is_stabled() {
    for setting in ["ultima.pets.on_logout=stay", "ultima.pets.on_logout=stable"] {
        let shard = UoShard::start(&[setting]);
        let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
        let (dog, horse, gone) = (mara.pet("dog"), mara.pet("horse"), mara.me);
        mara.double_click(horse);
        drop(mara);
        odo.client.wait_for(|screen| !screen.knows(gone)).unwrap();
        let mut mara = shard.returning("Mara");
        mara.double_click(mara.me);
        assert!([dog, horse].iter().all(|&pet| mara.mobile(pet).may_rename) && mara.status.followers == 2, "{setting}");
    }
}

#[test]
fn lore_comes_on_two_pages_in_the_clients_own_words() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.send(UseSkillOn { skill: Skill::AnimalLore as u16, target: horse });
    let (attributes, wonderfully_happy, tactics, grain) = (1_049_593, 1_049_605, 1_044_087, 1_049_566);
    assert!([attributes, wonderfully_happy, tactics, grain].iter().all(|it| mara.gump().clilocs().contains(it)));
    assert_eq!(mara.gump().pages, 2);
}

#[test]
fn gear_dropped_on_a_hireling_is_drawn_on_it_and_can_be_lifted_off() {
    const ONE_HANDED: u8 = 1;
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let thief = mara.add("hire_thief");
    mara.owner("pay thief");
    let (dagger, katana) = (mara.worn(thief, ONE_HANDED).unwrap().graphic, mara.add("katana"));
    mara.double_click(mara.backpack());
    mara.give(katana, 1, thief);
    assert_eq!(mara.worn(thief, ONE_HANDED).unwrap().graphic, mara.item(katana).graphic);
    mara.give(katana, 1, mara.backpack());
    assert_eq!(mara.worn(thief, ONE_HANDED).unwrap().graphic, dagger);
}

#[test]
fn provocation_asks_with_two_cursors() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let [cow, bull, _] = ["cow", "bull", "lute"].map(|what| mara.add(what));
    mara.owner("#set me musicianship 100");
    mara.owner("#set me provocation 100");
    mara.use_skill(Skill::Provocation);
    mara.expect_cliloc(501_587);
    mara.target(cow);
    mara.target(bull);
    mara.expect("Your music sets the cow on the bull.");
}

#[test]
fn followers_at_rest_share_no_tile_so_that_each_can_be_clicked() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let pets = [mara.pet("horse"), mara.pet("dog")];
    mara.say("all follow me");
    let me = mara.id();
    shard.online.run(move |town| {
        town.world_mut(|world| {
            let here = world.position_of(me).unwrap();
            for pet in pets {
                world.place(MobileId(pet.0), here, MoveKind::Jumped).unwrap();
            }
        })
    });
    mara.wait("5s");
    let [horse, dog] = pets.map(|pet| mara.mobile(pet).state.at);
    assert!(horse != dog && horse != mara.at() && dog != mara.at());
}
