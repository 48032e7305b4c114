//! No two passwords are equal, and no new one is weak, wherever it is typed.

use liegeward_uo::{
    client::{Client as UoClient, Fault, Profile},
    wire::LoginRefused,
};

use super::program::{Site, assert_has};
use crate::{
    telnet::{self, Client},
    town::Online,
    uo::driver::UoShard,
};

#[test]
fn bytes_that_do_not_decode_open_no_account_and_make_none() {
    let online = Online::start(&[]);
    let address = telnet::listen(&online);
    let _first = Client::create(address, "Mara");
    let mut client = Client::open(address);
    // Eight Cyrillic letters in CP1251.
    let letters = b"\xE2\xEE\xF0\xEE\xF2\xE0\xEC\xE8\n";
    let change = [&b"password Mara\nopen-sesame\n"[..], letters].concat();
    for start in [&b"create Boris "[..], b"connect Mara ", &change] {
        client.send(&[start, letters].concat());
        client.until("bytes that are not UTF-8");
    }
    client.expect("create Boris воротами", "Jhelom Square");

    let mut other = Client::open(address);
    other.send_line("connect Boris колесами");
    other.until("is wrong");
}

#[test]
fn a_new_password_on_telnet_is_long_enough_and_is_asked_for_twice() {
    let online = Online::start(&[]);
    let mut client = Client::open(telnet::listen(&online));
    for (lines, answer) in [
        ("create Mara x", "needs 8 characters"),
        ("create Mara ворота", "needs 8 characters"),
        ("create Mara ????????", "cannot have a \"?\""),
        ("create Mara\nopen-sesame\nopen-seasme", "No account was made"),
        ("password Mara\nopen-sesame\nshort\nshort", "needs 8 characters"),
    ] {
        client.send_line(lines);
        client.until(answer);
    }
    assert!(online.run(|town| town.world().tables.accounts.is_empty()));
    client.send_line("create Mara\nopen-sesame\nopen-sesame");
    client.until("Jhelom Square");
}

#[test]
fn a_uo_player_reads_why_a_new_password_is_refused() {
    let shard = UoShard::start(&[]);
    // A UO client sends a question mark for each Cyrillic letter.
    for (password, cause) in [("short", "needs 8 characters"), ("воротами", "cannot have a \"?\"")] {
        assert_has(&UoClient::servers(shard.address, "boris", password).unwrap().join(" "), cause);
        let refused = UoClient::connect(shard.address, Profile::default(), "boris", password);
        assert!(matches!(refused, Err(Fault::Refused(LoginRefused::WRONG_PASSWORD))));
    }
    assert!(shard.online.run(|town| town.world().tables.accounts.is_empty()));
}

#[test]
fn the_command_line_keeps_to_the_least_length_which_is_a_setting() {
    let site = Site::new();
    assert_has(&site.run(&["account", "create", "Pia"], "short   \n").errors, "needs 8 characters");
    site.succeeds(&["account", "create", "Pia", "--set", "server.min_password_length=1"], "x\n");
    assert_has(&site.run(&["account", "password", "Pia"], "y\n").errors, "needs 8 characters");
    site.serve(&[]).player_with("connect", "Pia", "x");
}
