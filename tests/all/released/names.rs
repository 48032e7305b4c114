//! Every name that 0.1.0 listed for its users still exists.

use std::collections::BTreeSet;

use super::read_kept;
use crate::ops::program::{Site, assert_has};

const ON_EMPTY_FIELD: [&str; 5] = ["repl", "--clock", "manual", "--set", "world.empty_field=true"];

#[test]
fn every_setting_is_still_known() {
    let (site, settings) = (Site::new(), read_kept("names/settings.toml"));
    site.write("liegeward.toml", &settings);
    site.succeeds(&["check"], "");

    // A table that the server does not know is the shard's own, and would take any key.
    let keys = settings.lines().map(|line| line.split_once(" = ").unwrap().0);
    let tables: BTreeSet<_> = keys.map(|key| key.rsplit_once('.').unwrap().0).collect();
    for table in tables {
        site.refuses(&["check", "--set", &format!("{table}.no_such_key=1")], "no_such_key");
    }

    // These two have no default, and send the server to files that are not here.
    site.refuses(&["check", "--set", "server.uo_files=missing_folder"], "world/missing_folder");
    let tls = [
        "serve",
        "--uo-listen",
        "off",
        "--telnet-listen",
        "127.0.0.1:0",
        "--set",
        "telnet.tls_listen=127.0.0.1:0",
        "--ssh-listen",
        "off",
    ];
    site.refuses(&tls, "certificate.pem");
}

#[test]
fn every_subcommand_and_flag_is_still_taken() {
    let site = Site::new();
    let flags = "--uo-listen off --telnet-listen off --metrics-listen off --uo-files uo --content a --content b \
                 --set a.b=1 --set a.c=2 --seed 1 --clock real --as Mara --record first.play";
    let play = format!("play {flags}");
    for line in [
        flags,
        &play,
        "repl --clock manual",
        "serve",
        "console --line",
        "playtest --transcript a.play b.play",
        "init a b",
        "check",
        "backup file",
        "restore file",
        "account list",
        "account create Mara",
        "account password Mara",
        "account ban Mara reason",
        "account unban Mara",
        "account power Mara high_god",
        "export-map folder",
    ] {
        // The words before `--help` are parsed, and an unknown one is refused.
        let words: Vec<_> = line.split(' ').chain(["--help"]).collect();
        site.succeeds(&words, "");
    }
    site.refuses(&["serve", "--no-such-flag", "--help"], "--no-such-flag");
    site.refuses(&["account", "no-such-command", "--help"], "no-such-command");
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        site.prints(&["completions", shell], "", "export-map");
    }
}

#[test]
fn every_typed_verb_and_staff_command_is_still_understood() {
    // The nonsense keeps a command from doing anything, and the last line shows how an unknown one is answered.
    let commands = read_kept("names/commands.txt");
    let mut lines = String::new();
    for verb in commands.lines() {
        let stands_alone = ["commands", "cancel", "halt", "again", "aliases"].contains(&verb);
        lines.extend([verb, if stands_alone { "" } else { " qqq" }, "\ncancel\n"]);
    }
    let read = Site::new().succeeds(&ON_EMPTY_FIELD, &format!("{lines}no_such_verb\n"));
    let unknown: Vec<_> = read.lines().filter(|line| line.contains("Unknown command")).collect();
    assert!(matches!(unknown[..], [last] if last.contains("no_such_verb")), "{unknown:#?}");

    for verb in ["quit", "logout"] {
        let read = Site::new().succeeds(&ON_EMPTY_FIELD, &format!("say before\n{verb}\nsay after\n"));
        assert!(read.contains("\"before\"") && !read.contains("\"after\""), "{read}");
    }
}

#[test]
fn every_lua_function_is_still_there() {
    let functions = read_kept("names/lua.txt");
    let lines: String = functions.lines().map(|name| format!("#lua print('{name} is a', type({name}))\n")).collect();
    let read = Site::new().succeeds(&ON_EMPTY_FIELD, &lines);
    for name in functions.lines() {
        assert_has(&read, &format!("{name} is a function"));
    }
}

#[test]
fn every_metric_is_still_served() {
    let site = Site::new();
    let server = site.serve(&["--set", "world.empty_field=true"]);
    assert_has(&server.get("/health"), "200 OK");
    let page = server.get("/metrics");
    let served: BTreeSet<_> = page.lines().filter_map(|line| line.split([' ', '{']).next()).collect();
    for name in read_kept("names/metrics.txt").lines() {
        assert!(served.contains(name), "{name} is not in\n{page}");
    }
}
