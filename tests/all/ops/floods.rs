//! Input far past each limit, sent to the real program under a cap on its memory and its processor time.

use std::{
    io::{self, Write},
    net::{Shutdown, TcpStream},
    thread,
};

use super::program::{Caller, FREE_PORTS, Serving, Site, assert_has};

const CAPS: &str = "ulimit -d 262144 && ulimit -t 60";

/// A server, and a player who has done nothing wrong.
fn capped(site: &Site) -> (Serving, Caller) {
    let server = Serving::start(site.limited(CAPS, &["serve", "--set", "server.password_hash_kib=8"]).args(FREE_PORTS));
    let bystander = server.player("create", "Pia");
    (server, bystander)
}

fn assert_served(bystander: &mut Caller) {
    bystander.expect("balance", "Your bank balance");
}

/// Sends the opening, and then the filling without end, until the connection is closed.
fn pour(stream: &TcpStream, opening: &[u8], filling: &[u8]) {
    let (mut stream, opening, filling) = (stream.try_clone().unwrap(), opening.to_vec(), filling.repeat(1024));
    thread::spawn(move || -> io::Result<()> {
        stream.write_all(&opening)?;
        loop {
            stream.write_all(&filling)?;
        }
    });
}

#[test]
fn what_never_ends_is_cut_off() {
    let site = Site::new();
    let (server, mut bystander) = capped(&site);
    for opening in [&b"say "[..], b"\xFF\xFA\x18"] {
        let mut caller = server.dial("");
        pour(&caller.0, opening, b"a");
        caller.reads("too long");
        assert_served(&mut bystander);
    }
    pour(&TcpStream::connect(server.uo).unwrap(), b"", b"\xAD\xFF\xFF");
    server.logs("not a UO login");
    assert_served(&mut bystander);
}

#[test]
fn a_line_that_is_too_long_or_nests_too_deep_is_refused_and_its_sender_plays_on() {
    let site = Site::new();
    let (server, mut bystander) = capped(&site);
    let mut mara = server.player("create", "Mara");
    mara.expect(&"a".repeat(5000), "That line is too long");
    mara.expect(&"look;".repeat(700), "30 commands at most");
    mara.expect("repeat 999 repeat 999 repeat 999 look", "30 commands at most");
    mara.expect("alias again_and_again again_and_again; again_and_again\r\nagain_and_again", "Unknown command");
    [&mut mara, &mut bystander].into_iter().for_each(assert_served);
}

#[test]
fn others_are_served_during_a_flood_of_commands_or_of_negotiation() {
    let site = Site::new();
    let (server, mut bystander) = capped(&site);
    for (name, filling) in [("Mara", &b"look\r\n"[..]), ("Odo", b"\xFF\xFD\x63"), ("Rook", b"\r\n")] {
        let Caller(flooder) = server.player("create", name);
        let mut output = flooder.try_clone().unwrap();
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        pour(&flooder, b"", filling);
        for _ in 0..10 {
            assert_served(&mut bystander);
        }
        flooder.shutdown(Shutdown::Both).ok();
    }
}

#[test]
fn a_script_that_would_take_all_time_or_memory_is_stopped() {
    let site = Site::new();
    let (_server, mut bystander) = capped(&site);
    for (code, cause) in [
        ("while true do pcall(function() while true do end end) end", "steps"),
        ("local text = 'x' while true do text = text .. text end", "steps"),
        ("return string.rep('x', 1e9)", "memory"),
        ("return string.find(string.rep('a', 20000), '.-.-.-.-b')", "steps"),
        ("local function deeper() return 1 + deeper() end return deeper()", "stack overflow"),
    ] {
        assert_has(&site.succeeds(&["console"], &format!("#lua {code}\n")), cause);
        assert_served(&mut bystander);
    }
}
