//! World props, stored schedules and world events.

use std::time::{Duration, UNIX_EPOCH};

use liegeward_core::{
    model::{WallClockSchedule, WallTime},
    rules::schedules,
};

use super::{Folder, assert_has_all};
use crate::{scripting::lua, town::Town};

const BELL: &str = "local bell = {}\n\
                    function bell.ring(data) world.set_prop(data, (world.get_prop(data) or 0) + 1) end\n\
                    schedule.set('hourly', { every = 3600, call = 'bell.ring', data = 'hourly' })\n\
                    schedule.set('vespers', { at = 'Tue 18:00', call = 'bell.ring', data = 'vespers' })\n\
                    return bell";
const RAID: &str = "local raid = {}\n\
                    function raid.on_start(event)\n\
                      local at = world.place('jhelom_paddock')\n\
                      for _ = 1, 30 do world_event.adopt(event, npc.spawn('eagle', at)) end\n\
                      schedule.set('drum', { every = 60, call = 'events.raid.drum', event = event })\n\
                    end\n\
                    function raid.drum() world.broadcast('Drums.') end\n\
                    function raid.on_stop(_, left) world.set_prop('left', left) end\n\
                    return raid";

fn raid(timing: &str) -> Folder {
    let event = format!("[[event]]\nid = 'raid'\nname = 'The raid'\nscript_id = 'raid'\n{timing}");
    Folder::with(&[("scripts/events/raid.lua", RAID), ("templates/data/events_own.toml", &event)])
}

fn time(text: &str) -> WallTime {
    humantime::parse_rfc3339_weak(text).unwrap().into()
}

#[test]
fn world_props_are_stored_and_bounded() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    lua(&mut town, mara, "world.set_prop('fair.prize', { gold = 5 }) world.set_prop('fairy', 1)");
    town.restart();
    assert_eq!(lua(&mut town, mara, "world.get_prop('fair.prize').gold, #world.prop_keys('fair.')"), "5, 1");
    for start in [0, 1000, 2000, 3000] {
        lua(&mut town, mara, &format!("for n = 1, 1000 do world.set_prop('n' .. {start} + n, n) end"));
    }
    assert_has_all(&lua(&mut town, mara, "world.set_prop('more', 1)"), &["false", "4000 props at most"]);
    assert_eq!(lua(&mut town, mara, "world.set_prop('fairy', nil), (world.set_prop('more', 1))"), "true, true");
}

#[test]
fn a_schedule_keeps_its_count_through_reloads_and_restarts() {
    let folder = Folder::with(&[("scripts/bell.lua", BELL)]);
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    lua(&mut town, mara, "schedule.set('once', { after = 5000, call = 'bell.ring', data = 'once' })");
    let rung = "world.get_prop('hourly'), world.get_prop('once'), world.get_prop('vespers')";
    town.wait("30m");
    town.types(mara, "#reload");
    town.wait("29m");
    town.restart();
    assert_eq!(lua(&mut town, mara, rung), "nil, nil, nil");
    town.wait("1m");
    assert_eq!(lua(&mut town, mara, rung), "1, nil, nil");
    town.wait("40h 59m");
    assert_eq!(lua(&mut town, mara, rung), "41, 1, nil");
    town.wait("1m");
    assert_eq!(lua(&mut town, mara, rung), "42, 1, 1");

    // Three weeks pass on the wall clock, as they would with the server down.
    town.world_mut(|world| world.set_wall_clock(time("2001-01-24 09:00:00")));
    town.wait("2m");
    assert_eq!(lua(&mut town, mara, rung), "42, 1, 2");

    folder.write("scripts/bell.lua", "");
    town.types(mara, "#reload");
    assert_has_all(&town.faults().concat(), &["the schedule hourly is cancelled", "bell.lua returns no function ring"]);
    assert_eq!(lua(&mut town, mara, "#schedule.names()"), "0");
}

#[test]
fn a_wrong_schedule_is_an_error_that_says_why() {
    let mut town = Town::plan().file("scripts/bell.lua", BELL).build();
    let mara = town.player("Mara");
    for (plan, cause) in [
        ("call = 'bell.ring'", "one of after, every and at"),
        ("after = 1, every = 1, call = 'bell.ring'", "one of after, every and at"),
        ("at = '25:00', call = 'bell.ring'", "is not a time such as"),
        ("at = '1999-01-01 12:00', call = 'bell.ring'", "has passed"),
        ("after = 1, call = 'bell.rung'", "no function rung"),
        ("after = 1, call = 'ring'", "a script and its function"),
        ("after = 1, call = 'bell.ring', event = 'raid'", "not running"),
        ("afer = 1, call = 'bell.ring'", "afer"),
    ] {
        town.expect(mara, &format!("#lua schedule.set('x', {{ {plan} }})"), cause);
    }
}

#[test]
fn each_form_of_time_finds_its_next_moment() {
    for (pattern, next) in [
        ("20:00", "2027-01-04 20:00:00"),
        ("13:00", "2027-01-05 13:00:00"),
        (" SATURDAY  8:05 UTC", "2027-01-09 08:05:00"),
        ("mon 13:00", "2027-01-11 13:00:00"),
        ("tue 01:00 +02:00", "2027-01-04 23:00:00"),
        ("12-24 18:00 -08:00", "2027-12-25 02:00:00"),
        ("02-29 00:00", "2028-02-29 00:00:00"),
        ("2031-06-01 12:00", "2031-06-01 12:00:00"),
    ] {
        let found = pattern.parse::<WallClockSchedule>().unwrap().next_after(time("2027-01-04 13:00:00"));
        assert_eq!(found, Some(time(next)), "{pattern}");
    }
    for wrong in ["", "20", "24:00", "s 20:00", "02-30 10:00", "20:00 +é", "sat sun 20:00", "é-é 1:00"] {
        assert!(wrong.parse::<WallClockSchedule>().is_err(), "{wrong}");
    }
}

#[test]
fn a_yearly_time_comes_once_in_every_year() {
    for date in ["01-01 00:00", "12-31 23:59"] {
        let (pattern, mut last) =
            (date.parse::<WallClockSchedule>().unwrap(), WallTime::from(UNIX_EPOCH + Duration::from_secs(1 << 30)));
        last = pattern.next_after(last).unwrap();
        for _ in 0..200 {
            let next = pattern.next_after(last).unwrap();
            assert!([365, 366].map(|days| days * 86_400).contains(&(next.0 - last.0)), "{date} after {last:?}");
            last = next;
        }
    }
}

#[test]
fn an_event_runs_through_a_restart_and_takes_away_all_that_no_player_has() {
    let folder = raid("every = '2h'\nlasts = '10m'");
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    town.wait("2h");
    let eagles = schedules::creatures(&town.world(), "raid");
    assert_eq!(eagles.len(), 30);
    lua(&mut town, mara, &format!("pet.tame(me, {})", eagles[0]));

    let (bag, loot) = (town.add_item(mara, "bag"), town.add_item(mara, "ruby"));
    town.types_all(mara, &["put ruby in bag", "drop bag"]);
    assert_eq!(lua(&mut town, mara, &format!("world_event.adopt('raid', {bag})")), "true");
    let own = town.add_item(mara, "amber");
    town.types(mara, "put amber in bag");

    town.restart();
    town.expect(mara, "wait 9m", "Drums.");
    town.wait("61s");
    assert_eq!(eagles.iter().filter(|&&eagle| town.world().mobile(eagle).is_ok()).collect::<Vec<_>>(), [&eagles[0]]);
    assert_eq!([bag, loot, own].map(|item| town.world().item(item).is_ok()), [false, false, true]);
    assert_eq!(lua(&mut town, mara, "world.get_prop('left')"), "29");
    town.expect_no(mara, "wait 5m", "Drums.");
    town.audit();
}

#[test]
fn an_event_is_started_stopped_and_listed_by_name_and_stops_when_its_template_goes() {
    let folder = raid("");
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    let state = |town: &Town| schedules::list_events(&town.world()).iter().any(|it| it.id == "raid" && it.is_running);
    assert!(town.world_mut(|world| schedules::stop_event(world, "raid")).is_err());
    assert!(town.world_mut(|world| schedules::start_event(world, "rade")).is_err());
    town.world_mut(|world| schedules::start_event(world, "raid")).unwrap();
    assert!(state(&town) && town.world_mut(|world| schedules::start_event(world, "raid")).is_err());

    let eagles = schedules::creatures(&town.world(), "raid");
    folder.write("templates/data/events_own.toml", "");
    town.types_all(mara, &["#reload", "wait 1s"]);
    assert!(!state(&town) && eagles.iter().all(|&eagle| town.world().mobile(eagle).is_err()));
}

#[test]
fn an_event_that_was_missed_runs_only_for_what_is_left_of_it() {
    let folder = raid("at = ['20:00']\nlasts = '1h'");
    let mut town = folder.plan().build();
    for (now, is_running) in [("02 09:00", false), ("05 20:50", true), ("05 20:59", true), ("05 21:00", false)] {
        town.world_mut(|world| world.set_wall_clock(time(&format!("2001-01-{now}:00"))));
        town.wait("61s");
        assert_eq!(schedules::is_running(&town.world(), "raid"), is_running, "{now}");
    }
    let fault = raid("every = '1h'\nlasts = '2h'\nat = ['noon']").plan().fault();
    assert_has_all(&fault, &["own.toml:6", "shorter than `every`", "own.toml:7", "`noon` is not a time"]);
}
