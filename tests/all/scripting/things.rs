//! Reading and changing mobiles and items, and making and moving items.

use super::{expect_lua, lua, tame_horse};
use crate::town::Town;

#[test]
fn what_is_set_is_read_back_and_lasts() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = tame_horse(&mut town, mara);
    let set = "{ name = 'Bess', hits = 80, max_hits = 90, strength = 200, hue = 0x21, tactics = 55.5, bonded = true }";
    assert_eq!(lua(&mut town, mara, &format!("mobile.set({horse}, {set})")), "true");
    lua(&mut town, mara, "mobile.set(me, { bank = 500, hunger = 3, title = 'the Bold' })");
    town.restart();
    let get = format!("local h = mobile.get({horse}) return h.name, h.hits, h.max_hits, h.hue, h.tactics, h.bonded");
    assert_eq!(lua(&mut town, mara, &get), "Bess, 80, 90, 33, 55.5, true");
    expect_lua(&mut town, mara, "local p = mobile.get(me) return p.bank, p.hunger, p.title", "500, 3, the Bold");
    assert_eq!(lua(&mut town, mara, "mobile.set(999999, { hue = 1 }), mobile.get(999999)"), "false, nil");
}

#[test]
fn every_property_that_is_read_can_be_set() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (horse, apple) = (tame_horse(&mut town, mara), town.add_item(mara, "apple"));
    assert_eq!(lua(&mut town, mara, &format!("mobile.set({horse}, mobile.get({horse}))")), "true");
    let code = format!("local all = item.get({apple}) all.sealed = nil return item.set({apple}, all)");
    assert_eq!(lua(&mut town, mara, &code), "true");
}

#[test]
fn an_unknown_key_is_an_error_and_changes_nothing() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "horse");
    let code = "mobile.set(it, { name = 'Bess', strenght = 5 })";
    expect_lua(&mut town, mara, code, "mobile.set: there is no property \"strenght\"; did you mean strength?");
    assert_eq!(lua(&mut town, mara, "mobile.name(it)"), "a horse");
    expect_lua(&mut town, mara, "mobile.set(it, { hits = 60001 })", "hits cannot be \"60001\": That must be from 1 to");
    expect_lua(&mut town, mara, "mobile.set(me, { name = 'Admin' })", "name cannot be changed");
    expect_lua(&mut town, mara, "item.set(mobile.pack(me), { colour = 1 })", "no property \"colour\"");
    expect_lua(&mut town, mara, "item.count(me, 'aple')", "apple");
}

#[test]
fn items_are_made_and_moved_anywhere_and_gold_stays_accounted_for() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let bag = lua(&mut town, mara, "(item.create('bag', mobile.location(me)))");
    let gold = lua(&mut town, mara, &format!("(item.create('gold', {bag}, 70))"));
    assert_eq!(
        lua(&mut town, mara, &format!("item.contents({bag}), item.container({gold})")),
        format!("[{gold}], {bag}")
    );
    let code =
        format!("local had = item.count(me, 'gold') item.move({gold}, me, 30) return item.count(me, 'gold') - had");
    assert_eq!(lua(&mut town, mara, &code), "30");
    expect_lua(&mut town, mara, &format!("item.move({bag}, {bag})"), "nil, A thing cannot go inside itself");
    expect_lua(&mut town, mara, &format!("item.move(mobile.pack(me), {bag})"), "nil, That is someone's own container");

    town.add(mara, "horse");
    lua(&mut town, mara, "events.on('mobile_died', function(e) item.create('apple', e.corpse, 3) end) combat.kill(it)");
    town.expect(mara, "loot", "3 apples");
    let code =
        "local blade = item.create('dagger', it) return item.equip(blade, it), mobile.worn(it).one_handed == blade";
    town.add(mara, "ettin");
    assert_eq!(lua(&mut town, mara, code), "true, true");
    town.audit();
}

#[test]
fn players_are_listed_while_they_are_online() {
    let mut town = Town::new();
    let (mara, tom) = (town.player("Mara"), town.player("Tom"));
    assert_eq!(lua(&mut town, mara, "world.players()"), format!("[{mara},{tom}]"));
    town.log_out(tom);
    assert_eq!(lua(&mut town, mara, "world.players(), world.character('tom')"), format!("[{mara}], {tom}"));
}

#[test]
fn a_refused_value_changes_nothing_and_tells_nobody() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let (horse, stein) = (tame_horse(&mut town, mara), town.add_item(mara, "beer_stein"));
    let all = format!("mobile.get(me), mobile.get({horse}), career.info({horse}), item.get({stein})");
    let before = lua(&mut town, mara, &all);
    for (code, refused) in [
        ("mobile.set(me, { bank = 9, criminal = true, murders = 9, poison = 'lethal', thirst = 99 })".into(), "thirst"),
        (format!("mobile.set({horse}, {{ strength = 300, level = 3, hidden = true, loyalty = 500 }})"), "loyalty"),
        (format!("mobile.set({horse}, {{ max_hits = 10, hits = 11 }})"), "hits"),
        (format!("mobile.set({horse}, {{ hue = 5, bank = 5 }})"), "bank"),
        (format!("item.set({stein}, {{ liquid = 'ale', hue = 5, quality = 101 }})"), "quality"),
        (format!("item.set({stein}, {{ liquid = 'ale 99999' }})"), "liquid"),
    ] {
        let read = lua(&mut town, mara, &code);
        assert!(read.contains(&format!("{refused} cannot be")) && read.lines().count() == 1, "{code}: {read}");
        assert_eq!(lua(&mut town, mara, &all), before, "{code}");
    }
    town.wait("10s");
    assert_eq!(lua(&mut town, mara, &all), before);
    town.audit();
}

#[test]
fn a_notice_waits_for_a_player_who_is_away() {
    let mut town = Town::new();
    let (mara, odo) = (town.player("Mara"), town.player("Odo"));
    town.log_out(odo);
    expect_lua(&mut town, mara, &format!("mobile.notify({odo}, 'Your policy has lapsed.')"), "true");
    assert!(town.log_in(odo).contains("Your policy has lapsed."));
}
