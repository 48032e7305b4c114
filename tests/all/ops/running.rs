//! Starting, reaching and stopping the program.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
};

use liegeward_uo::client::{Client, Profile};

#[cfg(unix)]
use super::program::assert_private;
use super::program::{FREE_PORTS, PROGRAM, Serving, Site, assert_has, finish};

#[test]
fn a_piped_repl_finds_the_world_as_the_last_one_left_it() {
    let site = Site::new();
    site.succeeds(&["repl", "--as", "Mara"], "#set me bank 4321\n#go sandbox\n");
    site.prints(&["repl"], "status\n", "4321");
    site.prints(&["repl"], "look\n", "The Sandbox");
    site.prints(&["check"], "", "The world in * is sound");
}

#[test]
fn on_a_manual_clock_the_same_seed_and_input_give_the_same_output_and_leave_nothing_behind() {
    let site = Site::new();
    let play = |seed| {
        let mut command = Command::new(PROGRAM);
        command.args(["repl", "--clock", "manual", "--seed", seed]);
        let played =
            finish(command.envs(["HOME", "XDG_DATA_HOME", "TMPDIR"].map(|it| (it, site.folder.path()))), INPUT);
        assert!(played.succeeded && !played.errors.contains("Listening"), "{}", played.errors);
        played.out
    };
    const INPUT: &str = "#add horse 3\n#inspect horse\nwait 2m\n5n\nlook\n";
    assert_eq!(play("7"), play("7"));
    assert_ne!(play("7"), play("8"));
    assert_eq!(fs::read_dir(&site.folder).unwrap().count(), 0);
}

#[test]
fn without_a_terminal_play_points_to_repl_and_makes_no_world() {
    let site = Site::new();
    site.refuses(&["--uo-listen", "off", "--telnet-listen", "off"], "liegeward repl");
    assert!(!site.world.exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn serve_outlives_a_closed_input_and_a_signal_stops_it_with_all_stored() {
    let site = Site::new();
    for (signal, verb) in [("TERM", "create"), ("INT", "connect")] {
        let server = site.serve(&[]);
        let mut odo = server.player(verb, "Odo");
        Client::connect(server.uo, Profile::default(), "odo", "open-sesame").unwrap();
        server.signal(signal);
        odo.reads("The server has stopped");
        assert!(server.exits_well());
    }
    assert_has(&site.logs("liegeward"), "The whole world is stored");
    assert!(!site.logs("").contains("open-sesame"));
}

#[test]
fn a_second_process_on_a_world_is_refused_and_the_first_runs_on() {
    let site = Site::new();
    let server = site.serve(&[]);
    site.refuses(&["repl"], "another process has the world");
    assert_has(&server.get("/health"), "200 OK");
    site.prints(&["console"], "who\n", "Wanderer");
}

#[test]
fn a_port_that_is_taken_is_named_with_its_flag() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let cause = TcpListener::bind(&address).unwrap_err();
    let serve = |telnet, ssh| ["serve", "--uo-listen", "off", "--telnet-listen", telnet, "--ssh-listen", ssh];
    Site::new().refuses(&serve(&address, "off"), &format!("(--telnet-listen): {cause}"));
    Site::new().refuses(&serve("off", &address), &format!("(--ssh-listen): {cause}"));
}

#[test]
fn a_console_attaches_through_a_socket_of_the_owners_alone_however_deep_the_world_lies() {
    let mut site = Site::new();
    site.world.push("deep".repeat(40));
    site.refuses(&["console"], "no server runs");
    let server = site.serve(&[]);
    let mut odo = server.player("create", "Odo");
    site.succeeds(&["console", "--as", "Warden"], "#broadcast Hear ye\n");
    odo.reads("Hear ye");
    #[cfg(unix)]
    for private in ["sockets", "sockets/console.sock", "sockets/control.sock", "world.db"] {
        assert_private(&site.world.join(private));
    }
}

#[test]
fn a_shutdown_is_announced_can_be_called_off_and_is_in_the_audit_log() {
    let site = Site::new();
    let server = site.serve(&[]);
    let mut odo = server.player("create", "Odo");
    odo.expect("#shutdown", "You need the power");
    site.prints(&["console"], "#shutdown soon\n#shutdown 1h\n", "Give a span");
    odo.reads("The server will stop in 1h");
    site.succeeds(&["console"], "#shutdown cancel\n#shutdown 1s\n");
    assert_has(&odo.reads("The server has stopped"), "will not stop after all");
    assert!(server.exits_well());
    assert_has(&site.logs("audit"), "Odo: #shutdown * allowed=false");
    assert_has(&site.logs("audit"), "Wanderer: #shutdown 1s");
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_leaves_the_old_running() {
    let site = Site::new();
    let server = site.serve(&[]);
    site.write("templates/items/own.toml", "[[item]]\nid = 'rune_blade'\nbase_id = 'katana'\nname = 'rune blade'\n");
    server.logs("are reloaded");
    site.write("templates/items/own.toml", "[[item]]\nid = 'rune_blade'\nbase_id = 'katanna'\n");
    server.logs("own.toml:3");
    let read = site.succeeds(&["console"], "#reload\n#add rune_blade\ninventory\n");
    assert_has(&read, "did you mean `katana`");
    assert_has(&read, "rune blade");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn a_hang_up_reloads_and_a_broken_script_leaves_the_old_ones_running() {
    let site = Site::new();
    let server = site.serve(&["--set", "server.reload_on_save=false"]);
    site.write("scripts/mobiles/hireling.lua", "local hireling = {}\nfunction hireling.(\n");
    server.signal("HUP");
    server.logs("hireling.lua:2");
    site.prints(&["console"], "#go sandbox\n#add hire_fighter\nhire\n", "available for hire");
    site.refuses(&["check"], "hireling.lua:2");
}

#[test]
fn metrics_count_the_players_and_the_commits() {
    let site = Site::new();
    let server = site.serve(&[]);
    let _odo = server.player("create", "Odo");
    let metrics = server.get("/metrics");
    assert_has(&metrics, "liegeward_players 1");
    assert_has(&metrics, "liegeward_store_commits_total");
    assert_has(&server.get("/elsewhere"), "404");
    site.prints(&["console"], "#stats\n", "Players * 2");
}

/// A limit on the size of files stands in for the disk.
#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn a_disk_that_takes_no_more_raises_the_alarm_and_spoils_nothing() {
    let site = Site::new();
    site.succeeds(&["repl"], "#set me bank 4321\n");
    let server = Serving::start(site.limited("ulimit -f 2048", &["serve"]).args(FREE_PORTS));
    site.succeeds(&["console"], &"#go sandbox\n#add horse 500\n".repeat(8));
    server.logs("The world cannot be stored");

    assert_has(&server.get("/health"), "503");
    site.prints(&["console"], "status\n", "4321");
    site.refuses(&["account", "power", "Wanderer", "hero"], "in force, but the server cannot store them yet");
    site.succeeds(&["console"], "#shutdown\n");
    server.logs("will not stop after all");
    server.signal("TERM");
    server.logs("will stop once its latest changes are stored");
    site.prints(&["console"], "status\n", "4321");
    server.signal("TERM");
    server.logs("could not be stored");
    assert!(!server.exits_well());
    site.prints(&["repl"], "status\n", "4321");
    site.succeeds(&["check"], "");
}

#[test]
fn a_change_of_terrain_is_pointed_out_once() {
    let site = Site::new();
    let warns = |arguments| site.run(arguments, "").errors.contains("The terrain is not the one");
    let on_the_field = ["repl", "--set", "world.empty_field=true"];
    assert_eq!([&["repl"][..], &on_the_field, &on_the_field].map(warns), [false, true, false]);
}

#[test]
fn a_recording_keeps_no_password_however_it_was_asked_for() {
    let site = Site::new();
    let mut repl = site.command(&["repl", "--record", "mine.play", "--set", "server.password_hash_kib=8"]);
    let mut repl = repl.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Its first words come once its sockets are open.
    repl.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    site.succeeds(&["account", "create", "pia"], "open-sesame\n");
    repl.stdin.take().unwrap().write_all(b"#password pia\nagain\n").unwrap();
    let read = String::from_utf8(repl.wait_with_output().unwrap().stdout).unwrap();
    let invented: Vec<_> =
        read.lines().filter_map(|line| line.strip_prefix("The password of the account pia is now ")).collect();

    let script = fs::read_to_string(site.folder.path().join("mine.play")).unwrap();
    assert_eq!(invented.len(), 2, "{read}");
    assert!(invented.iter().all(|password| !script.contains(password)), "{script}");
}

#[test]
fn a_recording_replays_on_either_clock() {
    for (clock, wait) in [("manual", "wait 1m"), ("real", "wait 1s")] {
        let site = Site::new();
        let input = format!("#add horse\n{wait}\n2n\nsay Good morrow\n#stats\nxyzzy\n");
        site.succeeds(
            &["repl", "--clock", clock, "--record", "mine.play", "--set", "ultima.pets.max_followers=8"],
            &input,
        );
        let script = fs::read_to_string(site.folder.path().join("mine.play")).unwrap();
        for line in ["set ultima.pets.max_followers=8", "Wanderer> say Good morrow", "Wanderer< Unknown command"] {
            assert_has(&script, line);
        }
        site.prints(&["playtest", "mine.play"], "", "ok");
        site.refuses(&["repl", "--record", "other.play"], "needs a new world");
    }
}
