//! Who may not sail, and why.

use liegeward_core::rules::combat;

use super::*;

#[test]
fn a_world_alone_has_no_ships_and_no_ferryman() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect_no(mara, "#go jhelom_docks", "ferryman");
    for line in ["sail south", "realms"] {
        town.expect(mara, line, "There is no other realm");
    }
}

#[test]
fn ships_sail_from_each_capitals_docks_to_the_same_docks_and_from_nowhere_else() {
    let (mut cluster, mara) = harbour();
    cluster[NORTH].plays(mara, &["#go jhelom_square", "sail south"], "Ships sail from a capital's docks");
    for capital in ["Jhelom", "Britain", "Trinsic"] {
        cluster[NORTH].expect(mara, &format!("#go {capital}_docks"), "ferryman");
        let there = cluster.sails("Mara", NORTH, SOUTH);
        cluster[SOUTH].expect(there, "look", &format!("{capital} Docks"));
        cluster.sails("Mara", SOUTH, NORTH);
    }
}

#[test]
fn the_ferryman_offers_the_realms_that_are_up() {
    let (mut cluster, mara) = harbour_in(Cluster::of(&[NORTH, SOUTH, "west"]));
    cluster.cut("west");
    cluster.settle();
    let offer = cluster[NORTH].expect(mara, "talk to ferryman", "Sail to south");
    assert!(!offer.contains("west"), "{offer}");
    cluster[NORTH].expect(mara, "south", "You sail for the realm of south");
    cluster.settle();
    cluster.comes_in("Mara", SOUTH);
}

#[test]
fn the_realm_must_be_another_that_is_up_and_so_must_the_database() {
    let (mut cluster, mara) = harbour();
    cluster[NORTH].expect(mara, "sail atlantis", "There is no realm called \"atlantis\"");
    cluster[NORTH].expect(mara, "sail to North", "You are in the realm of north already");
    cluster[NORTH].plays(mara, &["realms"], "north * you are here * Mara * south * up * south.example:4000");
    cluster.cut(SOUTH);
    cluster.settle();
    cluster[NORTH].expect(mara, "sail south", "The realm of south is down");
    cluster[NORTH].expect(mara, "realms", "south * down");
    cluster.mend(SOUTH);
    cluster.stop_database();
    cluster[NORTH].expect(mara, "sail south", &cluster::DOWN.to_string());
    cluster.start_database();
    cluster.settle();
    cluster.sails("Mara", NORTH, SOUTH);
}

#[test]
fn nobody_sails_out_of_a_fight_a_trade_the_jail_or_death() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let rat = town.add_mobile(mara, "rabbit");
    town.world_mut(|world| combat::provoke(world, rat, mara)).unwrap();
    town.types(mara, &format!("#remove {rat}"));
    town.expect(mara, "sail south", "You cannot sail in a fight");
    town.wait("5m");

    let pia = town.player("Pia");
    town.types(pia, "#go jhelom_docks");
    town.types(mara, "trade Pia");
    town.types(pia, "yes");
    town.expect(mara, "sail south", "Finish your trade");
    town.log_out(pia);

    town.plays(mara, &["#jail Mara 1", "#go jhelom_docks", "sail south"], "No ship takes a prisoner");
    town.plays(mara, &["#pardon Mara", "#go jhelom_docks", "#kill me", "sail south"], "You are dead");
    assert_eq!(cluster.holders_of("Mara"), [NORTH]);
}

#[test]
fn a_pet_that_a_moongate_would_leave_goes_to_the_stable_and_a_hireling_is_named() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    tame(town, mara, "dog", "Rex");
    hire(town, mara, "Ulf");
    town.plays(mara, &["say all stay", "sail south"], "You cannot leave Ulf behind");
    assert_eq!(follower(town, mara, "Rex").presence, Presence::Present);
    town.types(mara, "say Ulf follow me");
    assert_has(&cluster.casts_off("Mara", NORTH, SOUTH), "Rex goes to the stable");
    cluster.settle();
    let there = cluster.comes_in("Mara", SOUTH);
    let presences = ["Rex", "Ulf"].map(|name| follower(&cluster[SOUTH], there, name).presence);
    assert_eq!(presences, [Presence::Stabled, Presence::Present]);
}

#[test]
fn a_crossing_has_a_greatest_size_and_a_refusal_loses_nothing() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let scroll = named_item(town, mara, "dagger", "a long story");
    let write = |town: &Town, bytes| {
        let props = [("story".into(), "x".repeat(bytes).into())].into();
        town.world_mut(|world| world.item_mut(scroll).unwrap().details_mut().props = props);
    };
    write(town, 300_000);
    town.expect(mara, "sail south", "more than a ship can take");
    write(town, 1);
    town.world_mut(|world| {
        for _ in 0..1200 {
            let place = world.item(scroll).unwrap().place;
            let dagger = liegeward_core::rules::creation::item(world, "dagger", 1).unwrap();
            world.add_item(dagger, place, liegeward_core::model::LedgerReason::STAFF).unwrap();
        }
    });
    town.expect(mara, "sail south", "A ship takes 1200 things at most");
    cluster.assert_balanced();
}

#[test]
fn after_ten_voyages_in_a_row_a_character_waits_for_each() {
    let (mut cluster, mara) = harbour();
    cluster[SOUTH].wait("1h");
    for _ in 0..5 {
        cluster.sails("Mara", NORTH, SOUTH);
        cluster.sails("Mara", SOUTH, NORTH);
    }
    cluster[NORTH].expect(mara, "sail south", "You can sail again in 10m");
    cluster.wait("10m");
    cluster.sails("Mara", NORTH, SOUTH);
}

#[test]
fn the_record_at_home_cannot_be_played_deleted_or_jailed() {
    let (mut cluster, mara) = harbour();
    cluster.sails("Mara", NORTH, SOUTH);
    let town = &mut cluster[NORTH];
    assert_has(&town.stage.log_in(mara).unwrap_err().to_string(), "Mara is in the realm of south");
    assert!(town.hub().delete_character("mara", mara).is_err());
    let judge = town.player("Judge");
    town.expect(judge, "#jail Mara 1", "Mara is in another realm");
    assert!(!town.expect(judge, "#pardon Mara", "Mara is in another realm").contains("You pardon"));
}

#[test]
fn a_script_can_keep_a_player_in_port() {
    let script = "events.on('before_sail', function(e) return e.realm ~= 'south', 'The south is at war.' end)";
    let north = Town::plan().file("scripts/embargo.lua", script);
    let (mut cluster, mara) = harbour_in(Cluster::planned(&[(NORTH, north), (SOUTH, Town::plan())]));
    cluster[NORTH].expect(mara, "sail south", "The south is at war.");
    assert!(cluster[NORTH].world().is_online(mara));
}

#[test]
fn a_dead_pet_is_not_raised_for_an_owner_abroad_who_may_have_filled_its_slot() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let dog = tame(town, mara, "dog", "Rex");
    town.types_all(mara, &[&format!("#set {dog} bonded yes"), &format!("#kill {dog}")]);
    let near = town.world().items_near(town.world().position_of(mara).unwrap(), 3);
    let corpse = near.into_iter().find(|&it| town.world().item(it).unwrap().details().corpse.is_some()).unwrap();
    cluster.sails("Mara", NORTH, SOUTH);
    assert_has(&combat::may_raise_pet(&cluster[NORTH].world(), corpse).unwrap_err().to_string(), "in another realm");
    cluster.sails("Mara", SOUTH, NORTH);
    assert!(combat::may_raise_pet(&cluster[NORTH].world(), corpse).is_ok());
}

#[test]
fn a_console_with_no_name_passes_over_a_character_that_has_sailed() {
    let mut cluster = Cluster::of(&[NORTH, SOUTH]);
    let first = cluster[NORTH].hub().console_character(None).unwrap();
    cluster.settle();
    cluster[NORTH].stage.enter("Wanderer", Access::Owner).unwrap();
    cluster[NORTH].types(first, "#go jhelom_docks");
    let there = cluster.sails("Wanderer", NORTH, SOUTH);
    cluster[SOUTH].log_out(there);
    assert_eq!(cluster[SOUTH].hub().console_character(None), Ok(there));
    assert_ne!(cluster[NORTH].hub().console_character(None).unwrap(), first);
}

#[test]
fn an_account_gets_its_starting_gold_in_one_realm_only() {
    let mut cluster = Cluster::of(&[NORTH, SOUTH]);
    let mut purses = Vec::new();
    for (realm, name) in [(NORTH, "Mara"), (SOUTH, "Pia")] {
        let town = &cluster[realm];
        town.world_mut(|world| world.tables.accounts.get_or_default("own".into()).password = Some("a hash".into()));
        let made = town.hub().create_character("own", &liegeward_core::protocol::NewCharacter::named(name)).unwrap();
        purses.push(town.count(made, "gold") > 0);
        cluster.settle();
    }
    assert_eq!(purses, [true, false]);
}

#[test]
fn a_report_of_murder_follows_one_who_has_sailed_before_the_victim_answers() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let pia = town.player("Pia");
    for player in [mara, pia] {
        town.types(player, "#go 320 320 felucca");
    }
    town.world_mut(|world| combat::provoke(world, mara, pia)).unwrap();
    town.expect(pia, "#kill me", "report Mara as a murderer");
    town.wait("3m");
    town.types(mara, "#go jhelom_docks");
    let there = cluster.sails("Mara", NORTH, SOUTH);
    cluster[NORTH].types(pia, "yes");
    cluster.settle();
    assert_eq!(cluster[SOUTH].world().mobile(there).unwrap().fighter.murders(), 1);
}
