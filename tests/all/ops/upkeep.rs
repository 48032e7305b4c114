//! The subcommands that look after a world.

use std::fs;

use super::program::{Site, assert_has, finish};

#[test]
fn init_writes_settings_that_load_and_never_overwrites() {
    let site = Site::new();
    site.prints(&["init", "templates/data/taming.toml"], "", "Wrote * taming.toml");
    let settings = fs::read_to_string(site.world.join("liegeward.toml")).unwrap();
    site.write("liegeward.toml", &settings.replace("max_followers = 5", "max_followers = 8"));
    site.prints(&["init"], "", "Kept");
    site.prints(&["repl"], "status\n", "0/8");
    site.refuses(&["init", "template/nothing"], "nothing built in");
}

#[test]
#[cfg_attr(windows, ignore = "needs ulimit")]
fn init_leaves_no_half_of_a_file_that_it_could_not_write() {
    let site = Site::new();
    let failed = finish(&mut site.limited("trap '' XFSZ; ulimit -f 1", &["init"]), "");
    assert_has(&failed.errors, "cannot write * liegeward.toml");
    site.prints(&["init"], "", "Wrote * liegeward.toml");
}

#[test]
fn a_job_that_only_reads_refuses_a_world_that_is_not_there() {
    for job in [&["check"][..], &["playtest", "first.play"], &["export-map", "maps"]] {
        Site::new().refuses(job, "there is no folder");
    }
}

#[test]
fn check_names_the_file_and_line_of_a_fault_and_makes_nothing() {
    let site = Site::new();
    site.write("liegeward.toml", "[server]\nuo_listen = 'nowhere'\n");
    site.refuses(&["check"], "liegeward.toml:2");
    site.write("liegeward.toml", "");
    site.prints(&["check"], "", "No world is stored");
    assert_eq!(fs::read_dir(&site.world).unwrap().count(), 1);
}

#[test]
fn a_script_with_a_nul_byte_is_refused_and_not_cut_short() {
    let site = Site::new();
    site.write("scripts/own.lua", "-- Our own\n\0return {}\n");
    site.refuses(&["check"], "there is a NUL byte");
}

#[test]
fn check_warns_of_a_template_that_nothing_reads_and_of_no_other() {
    let site = Site::new();
    site.write("templates/data/shop_own.toml", "");
    site.write("templates/data/shops_own.toml", "");
    for field in ["world.empty_field=false", "world.empty_field=true"] {
        let warnings = site.run(&["check", "--set", field], "").errors;
        assert_has(&warnings, "shop_own.toml:1");
        assert_eq!(warnings.matches("nothing reads").count(), 1, "{warnings}");
    }
}

#[test]
fn check_finds_a_broken_invariant_in_the_stored_world() {
    let site = Site::new();
    site.succeeds(&["repl"], "");
    let database = rusqlite::Connection::open(site.world.join("world.db")).unwrap();
    database.execute("DELETE FROM entries WHERE book = 'accounts'", []).unwrap();
    site.refuses(&["check"], "is on no account");
}

#[test]
fn ids_that_have_run_out_come_round_again_and_pass_over_those_in_use() {
    let site = Site::new();
    site.succeeds(&["repl"], "#add ruby\n");
    let database = rusqlite::Connection::open(site.world.join("world.db")).unwrap();
    let last_ids =
        "UPDATE header SET record = json_set(record, '$.next_item', 0x6FFFFFFF, '$.next_mobile', 0x3FFFFFFF)";
    database.execute(last_ids, []).unwrap();
    site.succeeds(&["repl"], "#add dog\n#add llama\n#add katana\n#add halberd\n#add mace\n");
    for thing in ["ruby", "katana", "halberd", "mace"] {
        site.prints(&["repl"], "inventory\n", thing);
    }
    site.prints(&["repl"], "look\n", "llama");
    site.succeeds(&["check"], "");
}

#[test]
fn removing_a_template_deletes_nothing_that_a_player_owns() {
    let site = Site::new();
    let template = "[[item]]\nid = 'rune_blade'\nbase_id = 'katana'\nname = 'rune blade'\n";
    site.write("templates/items/own.toml", template);
    site.succeeds(&["repl"], "#add rune_blade\n");
    site.write("templates/items/own.toml", "");
    site.succeeds(&["repl"], "inventory\n");
    assert_has(&site.run(&["check"], "").errors, "no template `rune_blade`");
    site.write("templates/items/own.toml", template);
    site.prints(&["repl"], "inventory\n", "rune blade");
}

#[test]
fn a_backup_of_a_running_server_holds_the_latest_and_can_be_restored() {
    let site = Site::new();
    let server = site.serve(&[]);
    site.succeeds(&["console"], "#set me bank 4321\n");
    site.succeeds(&["backup", "copy.db"], "");
    site.succeeds(&["console"], "#set me bank 7\n");
    site.refuses(&["backup", "copy.db"], "exists already");
    site.refuses(&["restore", "copy.db"], "another process");
    drop(server);
    site.prints(&["restore", "copy.db"], "", "is kept in");
    site.prints(&["repl"], "status\n", "4321");
}

#[test]
fn the_oldest_backups_make_way_and_an_operators_own_files_stay() {
    let site = Site::new();
    site.succeeds(&["repl"], "");
    site.write("backups/world-before-the-fair.db", "mine");
    let read = site.succeeds(&["repl", "--set", "server.backups_kept=2"], &"#backup\n".repeat(3));
    let made: Vec<_> = read.lines().filter_map(|line| line.strip_prefix("The world is backed up in ")).collect();
    assert_eq!(made.iter().map(|file| fs::exists(file).unwrap()).collect::<Vec<_>>(), [false, true, true]);
    assert!(site.world.join("backups/world-before-the-fair.db").exists());
}

#[test]
fn a_failed_playtest_fails_the_program_and_the_rest_still_run() {
    let site = Site::new();
    site.write("plays/a.play", "> say hello\n< goodbye\n");
    site.write("plays/b.play", "> say hello\n< hello\n");
    let played = site.run(&["playtest", "world/plays"], "");
    assert!(!played.succeeded);
    assert_has(&played.errors, "a.play:2");
    assert_has(&played.out, "ok world/plays/b.play");
}

#[test]
fn completions_name_the_subcommands() {
    Site::new().prints(&["completions", "bash"], "", "export-map");
}
