//! No password is ever written to a file.

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
    process::Stdio,
};

use liegeward_uo::client::Client;
use walkdir::WalkDir;

use crate::{
    ops::program::{Killed, Site},
    telnet,
};

/// Logs, the database, backups, recordings and whatever else is there.
fn files_holding(site: &Site, secret: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(&site.folder).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    let holds = |path: &PathBuf| String::from_utf8_lossy(&fs::read(path).unwrap()).to_lowercase().contains(secret);
    files.map(|file| file.into_path()).filter(holds).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn a_password_right_wrong_changed_or_misplaced_is_in_no_file() {
    let site = Site::new();
    site.succeeds(&["account", "create", "Pia"], "quince-1\n");
    let server = site.serve(&[]);
    Client::connect(server.uo, Default::default(), "pia", "quince-1").unwrap();
    assert!(Client::connect(server.uo, Default::default(), "pia", "quince-2").is_err());
    server.dial("connect Pia quince-3").reads("is wrong");
    server.dial("quince-4\r\nconect Pia quince-4\r\nconnect Pia quince-4").reads("is wrong");
    server.dial("password Pia\r\nquince-1\r\nquince-5\r\nquince-5").reads("is changed");
    // A client that logs in by itself may send its line again.
    server.dial("create Odo quince-6\r\nconnect Odo quince-6").reads("Unknown command");
    site.succeeds(&["account", "password", "odo"], "quince-7\n");
    server.signal("TERM");
    assert!(server.exits_well());

    assert!(!files_holding(&site, "odo").is_empty());
    assert_eq!(files_holding(&site, "quince"), Vec::<PathBuf>::new());
}

#[test]
fn a_password_that_the_server_invents_is_in_no_recording() {
    let site = Site::new();
    let mut repl = site.command(&["repl", "--record", "mine.play", "--telnet-listen", "127.0.0.1:0"]);
    let mut repl = Killed(repl.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut notes = BufReader::new(repl.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = notes.find_map(|line| Some(line.split_once("for telnet on ")?.1.parse().unwrap())).unwrap();
    telnet::Client::create(address, "Pia");

    let asking = b"#password Pia\nagain\nalias renew #password Pia\nrenew\nlook\n";
    repl.0.stdin.take().unwrap().write_all(asking).unwrap();
    let read = io::read_to_string(repl.0.stdout.take().unwrap()).unwrap();
    let invented: Vec<_> = read.lines().filter_map(|line| Some(line.split_once("pia is now ")?.1)).collect();
    assert_eq!(invented.len(), 3, "{read}");
    for password in invented {
        assert_eq!(files_holding(&site, &password.to_lowercase()), Vec::<PathBuf>::new());
    }
}
