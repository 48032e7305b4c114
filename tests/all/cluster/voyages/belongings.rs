//! What sails, and what stays.

use std::collections::BTreeMap;

use liegeward_core::{
    model::{EntityId, GoldAccount, Power, Prop},
    rules::{goods, pets},
};

use super::*;

/// With a mount, a bonded pet, a hireling in her helmet, a stabled pet that is half way to bonding, and a pet in a bag.
fn outfit(town: &mut Town, mara: MobileId) {
    let foal = tame(town, mara, "horse", "Pip");
    town.add(mara, "apple 3");
    town.types(mara, &format!("give 1 apple to {foal}"));
    town.world_mut(|world| pets::stable(world, mara, foal)).unwrap();
    town.wait("2h");
    let (cat, bag) = (tame(town, mara, "cat", "Tib"), town.add_item(mara, "bag"));
    town.world_mut(|world| pets::put_away(world, cat, bag)).unwrap();
    let horse = tame(town, mara, "horse", "Bess");
    town.expect(mara, &format!("mount {horse}"), "You mount");
    let dog = tame(town, mara, "dog", "Rex");
    town.types(mara, &format!("#set {dog} bonded yes"));
    let (hireling, cloak) = (hire(town, mara, "Ulf"), town.add_item(mara, "cloak"));
    town.types(mara, &format!("give {cloak} to {hireling}"));
    assert!(town.world().mobile(hireling).unwrap().service.as_ref().unwrap().was_lent(cloak));
    let heirloom = named_item(town, mara, "dagger", "an heirloom");
    town.world_mut(|world| goods::send_to_bank(world, mara, heirloom)).unwrap();
}

fn records(town: &Town, player: MobileId) -> Prop {
    serde_json::to_value(town.world().copy_travellers(player, None).unwrap()).unwrap()
}

fn leaves(path: String, value: &Prop, found: &mut BTreeMap<String, Prop>) {
    match value {
        Prop::Object(fields) => fields.iter().for_each(|(key, inner)| leaves(format!("{path}.{key}"), inner, found)),
        Prop::Array(list) => list.iter().zip(0..).for_each(|(inner, at)| leaves(format!("{path}.{at}"), inner, found)),
        leaf => _ = found.insert(path, leaf.clone()),
    }
}

/// It knows no field by name, so it also holds for those that are added later.
#[test]
fn every_stored_value_arrives_as_it_was_or_as_the_new_id_or_the_same_span() {
    let (mut cluster, mara) = harbour();
    outfit(&mut cluster[NORTH], mara);
    // No id of the north can then pass for one of the south.
    cluster[SOUTH].world_mut(|world| {
        for _ in 0..20_000 {
            world.reserve_id(mara.into()).unwrap();
            world.reserve_id(ItemId::FIRST.into()).unwrap();
        }
    });
    let ids = |town: &Town, player| town.world().copy_travellers(player, None).unwrap().ids().map(u32::from).collect();
    let (old_ids, before): (Vec<u32>, _) = (ids(&cluster[NORTH], mara), records(&cluster[NORTH], mara));
    cluster.casts_off("Mara", NORTH, SOUTH);
    cluster.settle();
    let there = cluster[SOUTH].world().character_named("Mara").unwrap();
    let new_ids: BTreeMap<_, _> = old_ids.into_iter().map(i64::from).zip(ids(&cluster[SOUTH], there)).collect();
    let clock_shift = cluster[SOUTH].world().now().0 as i64 - cluster[NORTH].world().now().0 as i64;

    let (mut old, mut new) = (BTreeMap::new(), BTreeMap::new());
    leaves(String::new(), &before, &mut old);
    leaves(String::new(), &records(&cluster[SOUTH], there), &mut new);
    let (mut renumbered, mut shifted) = (0, 0);
    for (path, was) in old {
        if [".character.presence", ".position.", ".citizen.", ".journal.", ".voyager.", ".employer."]
            .iter()
            .any(|local| path.contains(local))
        {
            continue;
        }
        let is = new.get(&path).and_then(Prop::as_i64).unwrap_or(0);
        match was.as_i64() {
            Some(id) if new_ids.get(&id).is_some_and(|&new_id| i64::from(new_id) == is) => renumbered += 1,
            Some(id) if id >= ItemId::FIRST.0.into() && new_ids.contains_key(&id) => panic!("{path} kept its id"),
            Some(time) if time != is && is == time + clock_shift => shifted += 1,
            Some(time) if path.contains("alarms") => panic!("{path} was {time}, and is {is}"),
            _ => assert_eq!(new.get(&path), Some(&was), "{path}"),
        }
    }
    assert!(renumbered > 50 && shifted > 5, "{renumbered} ids, {shifted} times");
    cluster.assert_balanced();
}

#[test]
fn a_player_arrives_with_mount_pets_hireling_stable_and_bank_and_brings_them_back() {
    let (mut cluster, mara) = harbour();
    outfit(&mut cluster[NORTH], mara);
    let sheets = |town: &mut Town, mara| town.types_all(mara, &["inventory", "skills"]);
    let outlook =
        |town: &mut Town, mara| town.types(mara, "pets").lines().find(|it| it.contains("Pip")).unwrap().to_owned();
    let purse = |town: &Town, mara| town.world().balance(&GoldAccount::Purse(follower(town, mara, "Ulf").id));
    let town = &mut cluster[NORTH];
    let before = (sheets(town, mara), outlook(town, mara), purse(town, mara), town.bank(mara));

    for (from, to) in [(NORTH, SOUTH), (SOUTH, NORTH)] {
        let id = cluster.sails("Mara", from, to);
        cluster[to].expect_heard(id, &format!("You have landed in the realm of {to}"));
        cluster.restart(from);
        cluster.restart(to);
        cluster.settle();
        let town = &mut cluster[to];
        assert_eq!((sheets(town, id), outlook(town, id), purse(town, id), town.bank(id)), before);
        assert_eq!(follower(town, id, "Bess").presence, Presence::RiddenBy(id));
        assert!(follower(town, id, "Rex").service.unwrap().is_bonded());
        assert!(town.world().within(3, id, follower(town, id, "Ulf").id));
        assert_eq!(banked(town, id), ["an heirloom"]);
        assert_eq!(["Bess", "Rex", "Ulf", "Pip", "Tib"].map(|name| cluster.creatures_called(name)), [1; 5]);
        cluster.assert_balanced();
    }
    let bag = packed(&cluster[NORTH], mara, "bag").unwrap();
    cluster[NORTH].world_mut(|world| pets::bring_back(world, bag, mara)).unwrap();
    assert_eq!(follower(&cluster[NORTH], mara, "Tib").presence, Presence::Present);
}

#[test]
fn guild_power_and_a_pets_friends_stay_home_and_are_whole_on_return() {
    let (mut cluster, mara) = harbour();
    let town = &mut cluster[NORTH];
    let pia = town.player("Pia");
    tame(town, mara, "dog", "Rex");
    town.types_all(pia, &["#go jhelom_docks"]);
    town.types_all(mara, &["#set me bank 50000", "#power demigod", "guild create Wayfarers [WAY]"]);
    town.types(mara, "Rex friend Pia");
    let guild = town.world().mobile(mara).unwrap().guild.unwrap();
    assert_eq!(follower(town, mara, "Rex").service.unwrap().friends(), [pia]);

    let there = cluster.sails("Mara", NORTH, SOUTH);
    cluster[NORTH].expect_heard(pia, "Mara sails for the realm of south");
    let abroad = cluster[SOUTH].world().mobile(there).unwrap().clone();
    assert_eq!((abroad.guild, abroad.power()), (None, Power::Player));
    let friend = follower(&cluster[SOUTH], there, "Rex").service.unwrap().friends()[0];
    assert!(!cluster[SOUTH].world().exists(friend.into()));
    cluster.restart(NORTH);
    cluster.restart(SOUTH);
    cluster.settle();

    assert_eq!(cluster.sails("Mara", SOUTH, NORTH), mara);
    let home = cluster[NORTH].world().mobile(mara).unwrap().clone();
    assert_eq!((home.guild, home.power()), (Some(guild), Power::Demigod));
    assert_eq!(follower(&cluster[NORTH], mara, "Rex").service.unwrap().friends(), [pia]);
}

#[test]
fn what_comes_to_a_character_at_home_meanwhile_is_added_on_its_return() {
    let (mut cluster, mara) = harbour();
    let own = named_item(&mut cluster[NORTH], mara, "dagger", "an heirloom");
    cluster[NORTH].world_mut(|world| goods::send_to_bank(world, mara, own)).unwrap();
    cluster.sails("Mara", NORTH, SOUTH);
    let pia = cluster[NORTH].player("Pia");
    let gift = named_item(&mut cluster[NORTH], pia, "dagger", "a gift");
    cluster[NORTH]
        .world_mut(|world| {
            goods::send_to_bank(world, mara, gift).unwrap();
            goods::money::credit(
                world,
                mara,
                liegeward_core::model::Gold(7),
                liegeward_core::model::LedgerReason::STAFF,
            )
        })
        .unwrap();
    cluster.sails("Mara", SOUTH, NORTH);
    assert_eq!(
        (cluster[NORTH].bank(mara), banked(&cluster[NORTH], mara)),
        (1007, vec!["a gift".into(), "an heirloom".into()])
    );
}

#[test]
fn what_has_no_template_there_is_kept_and_is_itself_again_at_home() {
    let items = "[[item]]\nid = \"conch\"\nname = \"conch\"\ngraphic = 4036\nweight = 100\n";
    let mobiles = "[[mobile]]\nid = \"selkie\"\nbase_id = \"dog\"\nname = \"a selkie\"\n";
    let north = Town::plan().file("templates/items/own.toml", items).file("templates/mobiles/own.toml", mobiles);
    let (mut cluster, mara) = harbour_in(Cluster::planned(&[(NORTH, north), (SOUTH, Town::plan())]));
    cluster[NORTH].add(mara, "conch");
    let pet = tame(&mut cluster[NORTH], mara, "dog", "Sel");
    cluster[NORTH].world_mut(|world| world.mobile_mut(pet).unwrap().template = "selkie".into());
    cluster.sails("Mara", NORTH, SOUTH);
    cluster.wait("10m");
    cluster.sails("Mara", SOUTH, NORTH);
    cluster[NORTH].expect(mara, "inventory", "a conch");
    assert_eq!(follower(&cluster[NORTH], mara, "Sel").template, "selkie");
}

#[test]
fn the_props_that_the_settings_name_are_translated() {
    let plan = Town::plan().settings(&["ultima.voyages.id_props=[\"favourite\"]"]);
    let (mut cluster, mara) = harbour_in(Cluster::planned(&[(NORTH, plan.clone()), (SOUTH, plan)]));
    cluster[NORTH].wait("1h");
    let dog = tame(&mut cluster[NORTH], mara, "dog", "Rex");
    cluster[NORTH].world_mut(|world| {
        let ready = world.now().seconds() + 30.0;
        let props = [("favourite", dog.0.into()), ("horn_ready", ready.into()), ("score", dog.0.into())];
        world.mobile_mut(mara).unwrap().props.extend(props.map(|(key, value): (_, Prop)| (key.into(), value)));
    });
    let there = cluster.sails("Mara", NORTH, SOUTH);
    let props = cluster[SOUTH].world().mobile(there).unwrap().props.clone();
    assert_eq!(props["favourite"], u32::from(EntityId::from(follower(&cluster[SOUTH], there, "Rex").id)));
    assert_eq!(props["horn_ready"].as_f64().unwrap().round(), cluster[SOUTH].world().now().seconds().round() + 30.0);
    assert_eq!(props["score"], dog.0);
}
