//! A database that goes missing, and file names that SQLite would read as something else.

use std::fs;

#[cfg(unix)]
use super::program::assert_private;
use super::program::{Site, assert_has};

#[test]
fn a_folder_that_has_lost_its_database_is_refused_until_a_backup_is_restored() {
    let site = Site::new();
    let read = site.succeeds(&["repl"], "#set me bank 4321\n#backup\n");
    let backup = read.lines().find_map(|line| line.strip_prefix("The world is backed up in ")).unwrap();
    fs::remove_file(site.world.join("world.db")).unwrap();

    for job in [&["repl"][..], &["serve"], &["check"]] {
        site.refuses(job, "world.db is missing");
    }
    assert_has(&site.run(&["account", "create", "pia"], "open sesame\n").errors, "liegeward restore FILE");
    assert!(!site.world.join("world.db").exists());
    site.succeeds(&["restore", backup], "");
    site.prints(&["repl"], "status\n", "4321");
}

#[test]
#[cfg(unix)]
fn a_write_ahead_log_or_a_link_with_no_database_is_a_loss_too() {
    let site = Site::new();
    site.write("world.db-wal", "");
    site.refuses(&["repl"], "world.db-wal shows that there was a world");
    fs::remove_file(site.world.join("world.db-wal")).unwrap();
    std::os::unix::fs::symlink("unmounted/world.db", site.world.join("world.db")).unwrap();
    site.refuses(&["repl"], "world.db is missing");
}

#[test]
#[cfg_attr(windows, ignore = "Windows lets nobody remove it")]
fn a_database_that_is_removed_under_a_running_server_is_written_again() {
    let site = Site::new();
    let server = site.serve(&[]);
    site.succeeds(&["console"], "#set me bank 4321\n");
    fs::remove_file(site.world.join("world.db")).unwrap();
    site.succeeds(&["console"], "#set me animal_taming 77\n");
    server.logs("is written again");
    site.succeeds(&["console"], "#set me strength 99\n");
    site.succeeds(&["backup", "copy.db"], "");
    drop(server);

    site.succeeds(&["check"], "");
    let status = site.succeeds(&["repl"], "status\n");
    assert_has(&status, "4321");
    assert_has(&status, "99");
}

#[test]
#[cfg(unix)]
fn a_file_name_is_never_read_as_a_uri() {
    let mut site = Site::new();
    site.world = "file:world?mode=memory".into();
    site.succeeds(&["repl"], "#set me bank 4321\n");
    for name in ["file:odd.db", ":memory:", "odd%20name?mode=ro#.db"] {
        site.succeeds(&["backup", name], "");
        let made = site.folder.path().join(name);
        assert!(fs::metadata(&made).unwrap().len() > 0, "{name}");
        assert_private(&made);
        site.succeeds(&["restore", name], "");
    }
    site.prints(&["repl"], "status\n", "4321");
    assert_eq!(fs::read_dir(&site.folder).unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn a_draft_that_lies_in_the_way_passes_on_no_permissions() {
    let site = Site::new();
    site.succeeds(&["repl"], "");
    fs::write(site.folder.path().join("copy.db.part"), "").unwrap();
    site.succeeds(&["backup", "copy.db"], "");
    assert_private(&site.folder.path().join("copy.db"));
}

/// Before 3.51.3, a checkpoint that raced with a reset of the write-ahead log could lose commits.
#[test]
fn the_bundled_sqlite_has_the_fix_for_a_reset_log() {
    assert!(rusqlite::version_number() >= 3_051_003);
}
