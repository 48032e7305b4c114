//! The Lua sandbox, and the hooks and modules that are not about pets.

use std::{cell::Cell, rc::Rc, time::Duration};

use liegeward_core::{model::MobileId, protocol::Command};
use serde_json::{Value, json};

use crate::town::Town;

/// A town with a `parrot` that runs this script.
fn with_parrot(script: &str) -> (Town, MobileId) {
    let template = "[[mobile]]\nid = 'parrot'\nname = 'a parrot'\nbody = 6\nscript_id = 'parrot'";
    let script = format!("local parrot = {{}}\n{script}\nreturn parrot");
    let mut town = Town::plan()
        .file("templates/mobiles/parrot.toml", template)
        .file("scripts/mobiles/parrot.lua", &script)
        .build();
    let mara = town.player("Mara");
    town.add(mara, "parrot");
    (town, mara)
}

#[test]
fn a_runaway_script_is_stopped_and_the_next_one_runs() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    for (code, cause) in [
        ("while true do end", "over 150000 steps"),
        ("while true do pcall(function() while true do end end) end", "over 150000 steps"),
        ("string.find(string.rep('a', 300), string.rep('a*', 40) .. 'b')", "the script was stopped"),
        ("local t = {} for i = 1, 1e9 do t[i] = string.rep('x', 1e6) .. i end", "the script was stopped"),
        ("string.rep('x', 1e9)", "memory"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local t = {} t.t = t mobile.set_prop(me, 'loop', t)", "8 tables deep"),
    ] {
        town.expect(mara, &format!("#lua {code}"), cause);
        town.expect(mara, "#lua 6 * 7", "42");
    }
}

#[test]
fn a_script_reaches_no_file_and_cannot_change_the_api() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "#lua io, os, debug, loadstring, load, dofile, getfenv", "nil, nil, nil, nil, nil, nil, nil");
    town.expect(mara, "#lua require('../../etc/passwd')", "there is no script");
    town.expect(mara, "#lua pet.tame = nil", "readonly");
}

#[test]
fn a_bad_id_gives_nil_or_false_and_never_an_error() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(
        mara,
        "#lua mobile.name(999999), pet.info('horse'), pet.lore(-1), mobile.is_player(nil), (npc.say(0, 'x'))",
        "nil, nil, nil, false, false",
    );
}

#[test]
fn a_broken_script_stops_the_start_with_its_file_and_line() {
    let fault = Town::plan().file("scripts/mobiles/broken.lua", "local x = 1\nlocal y = = 2").fault();
    assert!(fault.contains("broken.lua:2"), "{fault}");
    let fault = Town::plan().file("scripts/loop.lua", "\nevents.on('player_sings', print)").fault();
    assert!(fault.contains("loop.lua:2") && fault.contains("player_sings"), "{fault}");
}

#[test]
fn a_script_with_a_bom_and_crlf_runs() {
    let mut town = Town::plan().file("scripts/extra.lua", "\u{FEFF}-- note\r\nreturn { answer = 42 }\r\n").build();
    let mara = town.player("Mara");
    town.expect(mara, "#lua require('extra').answer", "42");
}

#[test]
fn an_error_ends_only_that_action_and_a_players_words_stay_text() {
    let (mut town, mara) =
        with_parrot("function parrot.on_speech(me, _, text) assert(text ~= 'boom') wait(2) npc.say(me, text) end");
    town.types_all(mara, &["say boom", "say \") error(\"{}"]);
    let heard = town.expect(mara, "wait 3s", "parrot * \") error(\"{}");
    assert!(!heard.contains("says, \"boom"));
    assert_one_fault(&town, "parrot.lua:2: assertion failed");
}

#[track_caller]
fn assert_one_fault(town: &Town, words: &str) {
    let faults = town.faults();
    assert!(matches!(&faults[..], [only] if only.contains(words)), "{faults:?}");
}

#[test]
fn every_error_of_a_script_is_a_fault_with_its_file_and_line() {
    let poison = "spell.poison({ spell = 'poison', caster = me, target = me }, 9)";
    for (body, fault) in [
        ("wait(1) error('late')", "parrot.lua:3: late"),
        ("timer.every(1, function() error('once') end)", "parrot.lua:3: once"),
        ("npc.spawn('dodo', npc.location(me))", "parrot.lua:3: "),
        ("npc.say(me, { id = 'squawk' })", "there is no message"),
        ("error('bare', 0)", ": bare"),
        ("wait('long')", "parrot.lua:2: wait takes seconds"),
        ("timer.alarm(me, 'recite', 1)", "parrot.lua:5: this script has no function recite"),
        (poison, "parrot.lua:3: spell.poison: level: no poison has level 9"),
    ] {
        let (mut town, mara) = with_parrot(&format!("function parrot.on_speech(me)\n{body}\nend"));
        town.types_all(mara, &["say hello", "wait 5s"]);
        let faults = town.faults();
        assert!(matches!(&faults[..], [only] if only.contains(fault) && only.contains("parrot.lua:")), "{faults:?}");
    }
    let (mut town, mara) = with_parrot("function parrot.on_context_menu() return { { label = 'No id' } } end");
    town.types(mara, "menu parrot");
    assert_one_fault(&town, "parrot.lua:2: ");
}

#[test]
fn an_error_in_typed_code_is_told_to_whoever_typed_it_however_late_it_comes() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#lua timer.after(2, function() wait(1) error('la' .. 'te') end)");
    town.expect(mara, "wait 4s", "#lua:1: late");
    town.types(mara, "#lua events.on('player_say', function() error('hu' .. 'sh') end)");
    town.expect(mara, "say hello", "#lua:1: hush");
    assert_eq!(town.world().fault_count(), 0);
}

#[test]
fn no_prop_reaches_the_data_of_a_stored_timer() {
    let (mut town, mara) = with_parrot("function parrot.recite(me, word) npc.say(me, word) end");
    town.expect(mara, "#lua timer.alarm(it, 'recite', 5, 'cracker'), npc.get_prop(it, 'timer.recite')", "true, nil");
    town.types(mara, "#lua npc.set_prop(it, 'timer.recite', { 'biscuit' })");
    town.expect(mara, "wait 6s", "parrot * cracker");
    town.expect(mara, "#lua npc.get_prop(it, 'timer.recite')[1]", "biscuit");
    town.expect(
        mara,
        "#lua for n = 1, 100 do timer.alarm(it, 'a' .. n, 60) end return timer.alarm(it, 'b', 60)",
        "false",
    );
    town.expect(mara, "#lua timer.alarm(it, 'a1'), timer.alarm(it, 'b', 60)", "true, true");
}

#[test]
fn scripts_that_set_each_other_off_for_ever_are_stopped() {
    let (mut town, mara) = with_parrot("function parrot.on_spawn(me) npc.spawn('parrot', npc.location(me)) end");
    let parrots = town.world().all_mobiles().iter().filter(|it| it.template == "parrot").count();
    assert!((2..2000).contains(&parrots), "{parrots}");
    assert_one_fault(&town, "parrot.lua:2: the script was stopped");
    town.expect(mara, "#lua 6 * 7", "42");
}

#[test]
fn a_stored_timer_and_a_prop_survive_a_restart_and_a_wait_does_not() {
    let (mut town, mara) = with_parrot(
        "function parrot.on_speech(me, _, text)
           npc.set_prop(me, 'heard', { text })
           timer.alarm(me, 'recite', 60, 'twice')
           wait(60)
           npc.say(me, 'woken')
         end
         function parrot.recite(me, how) npc.say(me, npc.get_prop(me, 'heard')[1] .. ' ' .. how) end",
    );
    town.types(mara, "say cracker");
    town.restart();
    assert!(!town.expect(mara, "wait 61s", "cracker twice").contains("woken"));
}

#[test]
fn a_repeating_timer_runs_until_it_is_cancelled() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let tick = "function() n = n + 1 mobile.message(me, 'tick ' .. n) if n == 2 then timer.cancel(t) end end";
    town.types(mara, &format!("#lua local n, t = 0 t = timer.every(1, {tick})"));
    assert!(!town.expect(mara, "wait 5s", "tick 2").contains("tick 3"));
}

#[test]
fn a_scripts_menu_and_dialogs_work_by_typing() {
    let (mut town, mara) = with_parrot(
        "function parrot.on_context_menu() return { { id = 'teach', label = 'Teach' } } end
         function parrot.on_context_menu_select(me, player)
           gump.choose(player, 'How loud?', { 'Softly', 'Loudly' }, function(index)
             gump.ask(player, 'Teach', 'Which word?', function(word)
               npc.say(me, index == 2 and word:upper() or word)
             end)
           end)
         end",
    );
    town.types_all(mara, &["menu parrot", "teach", "loudly"]);
    town.expect(mara, "pieces of eight", "PIECES OF EIGHT");
}

#[test]
fn a_creature_made_to_hunt_goes_for_a_player_who_comes_near() {
    let (mut town, mara) = with_parrot("parrot = require('common.creature').new({ hunts = true })");
    let parrot = town.world().online_state(mara).unwrap().it.unwrap();
    town.types(mara, "12s");
    town.expect(mara, &format!("#lua combat.target({parrot})"), "nil");
    town.types(mara, "6n");
    town.expect(mara, &format!("#lua combat.target({parrot}) == me"), "true");
}

#[test]
fn a_script_reads_a_shards_own_settings_but_not_the_servers() {
    let mut town = Town::with(&["fair.prize=7"]);
    let mara = town.player("Mara");
    town.expect(
        mara,
        "#lua world.setting('fair.prize'), world.setting('ultima.pets.max_followers'), world.setting('server')",
        "7, 5, nil",
    );
}

#[test]
fn a_script_gives_a_ghost_no_hits() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "#kill me");
    town.expect(mara, "#lua mobile.set_stats(me, { hits = 9 }), mobile.stats(me).hits", "false, 0");
}

#[test]
fn commands_do_not_wait_for_a_backlog_of_slow_timers() {
    let mut town = Town::new();
    let (mara, runs) = (town.player("Mara"), Rc::new(Cell::new(0)));
    town.world_mut(|world| {
        world.manual_clock = false;
        for runs in vec![runs.clone(); 10] {
            world.after(Duration::ZERO, move |_| {
                // Longer than a slice of the clock.
                std::thread::sleep(Duration::from_millis(5));
                runs.update(|count| count + 1);
                Ok(())
            });
        }
    });
    for _ in 0..5 {
        town.stage.command(mara, Command::Halt).unwrap();
    }
    assert!(runs.get() <= 1, "{} timers ran", runs.get());
}

#[test]
fn format_1_hands_the_data_of_its_timers_over_and_keeps_other_props() {
    let thing = |props: Value, data: Option<Value>| {
        let alarms = json!({ "timer.a.b": 5, "timer.list": 6, "timer.none": 7, "decay": 8 });
        let mut record = json!({ "props": props, "alarms": alarms });
        if let Some(data) = data {
            record["script_timer_data"] = data;
        }
        record
    };
    let old_props = json!({ "timer.a.b": ["x"], "timer.list": [[1, true]], "timer.none": [null], "timer.own": 3 });
    let old = thing(old_props, None);
    let new = thing(json!({ "timer.own": 3 }), Some(json!({ "a.b": "x", "list": [1, true], "none": null })));

    let database = rusqlite::Connection::open_in_memory().unwrap();
    database.execute_batch("CREATE TABLE mobiles (id, record TEXT); CREATE TABLE items (id, record TEXT)").unwrap();
    let untouched = json!({ "props": { "timer.own": [1] } });
    let cases = [
        ("mobiles", old.clone(), new.clone()),
        ("items", json!({ "details": old }), json!({ "details": new })),
        ("mobiles", untouched.clone(), untouched),
    ];
    for (id, (table, before, _)) in cases.iter().enumerate() {
        database.execute(&format!("INSERT INTO {table} VALUES ({id}, ?)"), [before.to_string()]).unwrap();
    }
    database.execute_batch(include_str!("../../../core/src/store/migrations/2/scripts.sql")).unwrap();
    for (id, (table, _, after)) in cases.iter().enumerate() {
        let query = format!("SELECT record FROM {table} WHERE id = {id}");
        let record: String = database.query_row(&query, [], |row| row.get(0)).unwrap();
        assert_eq!(&serde_json::from_str::<Value>(&record).unwrap(), after);
    }
}
