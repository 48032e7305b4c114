use liegeward_core::{
    model::{Dice, ItemPlace, Layer, LedgerReason, Time},
    protocol::{Command, Query, View},
    rules::creation,
};

use super::*;

fn wears(town: &Town, id: MobileId, layer: Layer) -> Option<String> {
    let world = town.world();
    Some(world.item(world.worn_on(id, layer)?).unwrap().template.to_string())
}

#[test]
fn the_dead_leave_all_but_the_blessed_and_get_it_back_as_it_was() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add plate_chest", "wear it", "#add bag", "put knife in bag"]);
    town.expect(mara, "#kill me", "You are a ghost");
    let (ghost, fallen) = (mobile(&town, mara), held(&town, corpses(&town, mara)[0]));
    assert_eq!((ghost.body, ghost.hits.now, ghost.stamina.now, ghost.mana.now), (402, 0, 0, 0));
    assert!(["gold", "plate_chest", "bag", "bandage"].iter().all(|it| fallen.contains(&it.to_string())), "{fallen:?}");
    assert_eq!(
        (count(&town, mara, "skinning_knife"), wears(&town, mara, Layer::Robe).unwrap()),
        (1, "death_shroud".into())
    );

    town.restart();
    town.types(mara, "25e");
    assert_eq!(mobile(&town, mara).hits.now, 0);
    town.types_all(mara, &["#resurrect me", "#kill me"]);
    town.expect(mara, "#resurrect me", "Type loot");
    let raised = mobile(&town, mara);
    assert_eq!((raised.body, raised.hits.now, raised.stamina.now, raised.mana.now), (400, 10, 25, 0));
    assert_eq!(wears(&town, mara, Layer::Robe).unwrap(), "death_robe");
    town.expect(mara, "loot", "You gather your belongings");
    assert_eq!((count(&town, mara, "gold"), wears(&town, mara, Layer::Chest).unwrap()), (300, "plate_chest".into()));
    town.audit();
}

#[test]
fn a_ghost_cannot_fight_lift_or_use_skills_and_is_seen_only_at_war() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    let rat = town.add_mobile(mara, "rat");
    town.types(mara, "#kill me");
    let knife = goods::carried(&town.world(), mara, "skinning_knife")[0].id;
    for command in [Command::Attack(rat), Command::Lift { item: knife, amount: 1 }, Command::Use(knife.into())] {
        assert!(town.command(mara, command).contains("You are dead"));
    }
    for line in ["kill rat", "loot", "hide", "bandage me"] {
        town.expect(mara, line, "You are dead");
    }
    assert_eq!(town.query(odo, Query::Mobile(mara)), None);
    town.expect(mara, "war", "show yourself");
    assert!(matches!(town.query(odo, Query::Mobile(mara)), Some(View::Mobile(_))));
}

#[test]
fn a_ghost_walks_to_any_capitals_healer_and_lives_for_a_tenth_of_its_fame() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for capital in ["jhelom", "britain", "trinsic"] {
        town.types_all(mara, &[&format!("#go {capital}_square"), "#set me fame 1000", "#kill me"]);
        assert_eq!(town.expect(mara, "go healer", "return to life?").matches("call thee back").count(), 1);
        town.expect(mara, "yes", "You return to life");
        assert_eq!(mobile(&town, mara).fame, 900);
    }
}

#[test]
fn a_healer_refuses_a_murderer_whom_an_ankh_takes() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add healer", "#set me murders 5"]);
    let ankh = town.world_mut(|world| {
        let ankh = creation::item(world, "ankh", 1)?;
        world.add_item(ankh, ItemPlace::Ground(world.position_of(mara)?.offset(0, 2).unwrap()), LedgerReason::STAFF)
    });
    assert!(town.command(mara, Command::Use(ankh.unwrap().into())).contains("life back to the dead"));
    town.expect(mara, "#kill me", "I shall not resurrect thee");
    town.types(mara, "use ankh");
    town.expect(mara, "yes", "You return to life");
}

#[test]
fn an_offer_of_life_cannot_be_carried_away() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add healer", "#kill me"]);
    put(&town, mara, 13, mara);
    town.expect(mara, "yes", "strayed too far");
    town.expect(mara, "go to healer", "return to life?");
}

#[test]
fn a_corpse_lasts_seven_minutes_through_a_restart_and_takes_nothing_in() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["#add orc", "#kill orc"]);
    town.expect(mara, "put bread in corpse", "cannot put things");
    town.expect_no(mara, "get corpse", "You pick up the corpse");
    town.wait("6m 59s");
    town.restart();
    assert_eq!(corpses(&town, mara).len(), 1);
    town.wait("1s");
    assert_eq!(corpses(&town, mara), []);
    town.audit();
}

#[test]
fn a_monster_pays_in_gold_loot_and_fame() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let golem = town.add_mobile(mara, "earth_golem");
    town.world_mut(|world| combat::hurt(world, golem, Some(mara), 1000, "")).unwrap();
    town.expect(mara, "loot", "You take *gold coins*ore*from the corpse of an earth golem");
    assert!((400..=470).contains(&count(&town, mara, "gold")));
    assert_eq!((mobile(&town, mara).fame, mobile(&town, mara).karma), (35, 35));
    town.expect(mara, "loot", "no corpse with anything");
    town.expect(mara, "loot golem", "holds nothing");
}

#[test]
fn a_hireling_leaves_an_empty_corpse_a_summon_none_and_a_pack_animal_its_load() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let far_off = Time(u64::MAX);
    follower(&mut town, mara, "cat", ServiceTerms::Summoned(Summoned::new(far_off, true)));
    town.types(mara, "#kill cat");
    assert_eq!(corpses(&town, mara), []);

    follower(&mut town, mara, "hire_paladin", ServiceTerms::Hired(Hired::new(far_off)));
    town.types_all(mara, &["#kill paladin", "#add hire_fighter", "#kill fighter"]);
    assert_eq!(corpses(&town, mara).into_iter().map(|corpse| held(&town, corpse).len()).collect::<Vec<_>>(), [0, 0]);

    let mule = follower(&mut town, mara, "packhorse", TAME);
    town.world_mut(|world| {
        creation::item(world, "apple", 3).and_then(|it| goods::give(world, mule, it, LedgerReason::STAFF))
    })
    .unwrap();
    town.types(mara, "#kill packhorse");
    town.expect(mara, "loot", "3 apples");
    town.audit();
}

#[test]
fn staff_raise_a_wild_creature_from_an_unbonded_pets_corpse_and_a_bonded_pet_from_its_own() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (terms, owner) in [(TAME, None), (BONDED, Some(mara))] {
        follower(&mut town, mara, "horse", terms);
        town.types(mara, "#kill it");
        town.expect(mara, "#resurrect corpse", "You raise the horse");
        let raised = town.world().online_state(mara).unwrap().it.unwrap().mobile().unwrap();
        assert_eq!((mobile(&town, raised).owner(), corpses(&town, mara)), (owner, vec![]));
    }
}

#[test]
fn the_staff_commands_are_not_for_players_and_kill_no_townsfolk() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.commoner("Odo"));
    for line in ["#kill mara", "#resurrect me", "#jail mara 1", "#pardon odo"] {
        town.expect(odo, line, "You need the power");
    }
    town.add(mara, "healer");
    town.expect(mara, "#kill healer", "cannot die");
    town.expect(mara, "#resurrect odo", "is not dead");
}

#[test]
fn the_help_menu_moves_a_ghost_at_once_and_the_living_after_standing_still() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types_all(mara, &["stuck", "trinsic", "n"]);
    town.expect(mara, "wait 30s", "you stay where you are");
    town.types_all(mara, &["stuck", "trinsic"]);
    town.expect_no(mara, "wait 29s", "Trinsic");
    town.expect(mara, "wait 1s", "Trinsic");
    town.restart();
    town.expect(mara, "stuck", "You may ask again in 30m");
    town.types_all(mara, &["#kill me", "stuck"]);
    town.expect(mara, "jhelom", "return to life?");
}

#[test]
fn the_help_menu_is_no_way_out_of_a_fight_or_a_crime() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    dummy(&mut town, mara, "cow");
    town.types(mara, "kill cow");
    town.expect(mara, "stuck", "middle of a fight");
    town.types_all(mara, &["peace", "#set me criminal 1"]);
    town.expect(mara, "stuck", "no help for a criminal");
}

#[test]
fn no_run_of_violence_breaks_the_world() {
    const LINES: [&str; 20] = [
        "kill orc",
        "kill odo",
        "kill mara",
        "kill dog",
        "#add orc",
        "#add snake",
        "#add healer",
        "peace",
        "war",
        "loot",
        "loot corpse",
        "bandage me",
        "#resurrect me",
        "#resurrect corpse",
        "#kill me",
        "yes",
        "cancel",
        "3e",
        "3w",
        "hide",
    ];
    for seed in 0..4 {
        let (mut town, mut dice) = (Town::seeded(seed), Dice::new(seed));
        let players: [_; 2] = rivals(&mut town).into();
        follower(&mut town, players[0], "dog", BONDED);
        for turn in 1..=200 {
            town.types(*dice.pick(&players).unwrap(), dice.pick(&LINES).unwrap());
            town.wait(&format!("{}ms", dice.roll(0..=2000)));
            if turn % 100 == 0 {
                town.restart();
            }
        }
        let world = town.world();
        assert!(players.iter().all(|&it| world.mobile(it).is_ok_and(|it| it.is_alive() == (it.hits.now > 0))));
    }
}

#[test]
fn a_raised_pack_animal_has_its_saddlebags_and_all_its_load() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    follower(&mut town, mara, "packhorse", BONDED);
    town.types_all(mara, &["#add ruby", "give ruby to horse", "#kill horse", "#resurrect corpse"]);
    let mule = mobile(&town, mara).owned[0];
    assert_eq!((wears(&town, mule, Layer::Backpack).unwrap(), count(&town, mule, "ruby")), ("saddlebags".into(), 1));
    town.audit();
}

#[test]
fn a_contract_in_a_dead_pack_animals_load_does_not_rot_with_it() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    follower(&mut town, mara, "packhorse", TAME);
    town.types_all(mara, &["#add servant_contract", "give contract to horse", "#kill horse"]);
    assert_eq!(count(&town, mara, "servant_contract"), 0);
    town.wait("7m");
    assert_eq!((corpses(&town, mara), count(&town, mara, "servant_contract")), (vec![], 1));
}

#[test]
fn a_ghost_does_nothing_with_a_cursor_that_was_opened_in_life() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.types_all(mara, &["#add cow", "#kill cow", "use knife"]);
    town.types(odo, "#kill mara");
    town.expect(mara, "cow corpse", "You are dead");
}

#[test]
fn a_raised_pet_brings_no_second_kit() {
    let dog = "[[mobile]]\nid = 'lapdog'\nbase_id = 'dog'\nequipment = [{ items = ['cloak'] }]";
    let mut town = Town::plan().file("templates/mobiles/own.toml", dog).build();
    let mara = town.player("Mara");
    let cloaks = |town: &Town| town.world().all_items().iter().filter(|it| it.template == "cloak").count();
    follower(&mut town, mara, "lapdog", BONDED);
    let before = cloaks(&town);
    town.types(mara, "#kill it");
    town.expect(mara, "#resurrect corpse", "You raise");
    assert_eq!(cloaks(&town), before);
}

#[test]
fn a_ghost_in_a_dungeon_is_sent_to_the_ankh_at_its_mouth_and_finds_its_corpse_again() {
    let mut town = Town::with(&["ultima.spawns.enabled=false"]);
    let mara = town.player("Mara");
    town.types(mara, "#go blackhollow_den");
    town.expect(mara, "#kill me", "revive* to walk to the ankh");
    let died = town.world().now();
    town.expect(mara, "revive", "return to life?");
    assert!(town.world().now().since(died).as_secs() < 90);
    town.wait("28m");
    town.types_all(mara, &["yes", "wait 20m"]);
    town.expect(mara, "loot", "You gather your belongings");
    town.expect(mara, "revive", "You are alive.");
}

#[test]
fn a_ghost_who_asks_for_a_healer_does_not_walk_past_an_ankh() {
    let mut town = Town::with(&["ultima.spawns.enabled=false"]);
    let mara = town.player("Mara");
    town.types_all(mara, &["#go blackhollow_den", "#kill me"]);
    let died = town.world().now();
    town.expect(mara, "go healer", "return to life?");
    assert!(town.world().now().since(died).as_secs() < 90);
}

#[test]
fn a_place_is_the_nearest_on_foot() {
    let mut town = Town::with(&["ultima.spawns.enabled=false"]);
    let mara = town.player("Mara");
    town.types(mara, "#go blackhollow_mouth");
    let healer = |town: &Town| {
        let world = town.world();
        let place = liegeward_core::rules::movement::place_named(&world, world.position_of(mara).unwrap(), "healer");
        place.unwrap().name.clone()
    };
    let from_outside = healer(&town);
    town.types(mara, "#go blackhollow_den");
    assert_eq!(healer(&town), from_outside);
}

#[test]
fn a_player_is_told_when_their_corpse_crumbles_with_their_things() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "#kill me", "holds your things for 30m");
    town.expect_no(mara, "wait 29m", "crumbled");
    town.expect(mara, "wait 1m", "Your corpse has crumbled");
}
