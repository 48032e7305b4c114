//! The log is private, and no flood fills the disk or hides another line.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

#[cfg(unix)]
use super::program::assert_private;
use super::program::{Site, assert_has};

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn junk_connections_are_folded_into_a_count() {
    let site = Site::new();
    let server = site.serve(&[]);
    for _ in 0..150 {
        let mut junk = TcpStream::connect(server.uo).unwrap();
        junk.write_all(&[0x33; 200]).unwrap();
        junk.read_to_end(&mut Vec::new()).ok();
    }
    let _odo = server.player("create", "Odo");
    server.signal("TERM");
    assert!(server.exits_well());

    let log = site.logs("liegeward");
    assert_has(&log, "more like this were left out: UO connection closed");
    assert!(log.matches("UO connection closed").count() < 150, "{log}");
}

#[test]
fn a_script_that_logs_without_end_is_folded_and_every_staff_command_is_kept() {
    let site = Site::new();
    site.write("scripts/mobiles/own.lua", "for _ = 1, 50 do print('again') end\nreturn {}\n");
    site.succeeds(&["repl"], &("#reload\n".to_owned() + &"#stats\n".repeat(20)));
    assert_has(&site.logs("liegeward"), "more like this were left out: again");
    assert_eq!(site.logs("audit").matches("#stats").count(), 20);
}

#[test]
#[cfg(unix)]
fn only_the_servers_user_can_read_the_logs() {
    let site = Site::new();
    site.write("logs/liegeward.2020-01-01.log", "An older version left this open to all.");
    site.succeeds(&["repl"], "#stats\n");
    assert_private(&site.world.join("logs"));
}
