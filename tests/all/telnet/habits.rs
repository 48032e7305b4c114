//! Logins, negotiation and GMCP as real clients do them. What Mudlet sends is as its source has it.

use liegeward_telnet::{Heard, Terminal, codes::*};
use serde_json::Value;
use socket2::SockRef;

use super::{
    Client,
    client::{PASSWORD, subnegotiation},
    listen,
};
use crate::{ops::program::Site, town::Online};

const MUDLET_SUPPORTS: &[u8] =
    br#"Core.Supports.Set [ "Char 1", "Char.Skills 1", "Char.Items 1", "Room 1", "Client.Media 1", "Char.Login 1"]"#;
const DATA_MARK: u8 = 242;

fn make_account(online: &Online, name: &str) -> std::net::SocketAddr {
    let address = listen(online);
    let mut client = Client::create(address, name);
    client.send_line("quit");
    client.rest();
    address
}

/// The bodies of the GMCP messages of that name so far.
fn received(client: &Client, package: &str) -> Vec<Value> {
    let opening = [&[SB, GMCP], package.as_bytes(), b" "].concat();
    let bodies = client.bytes.split(|&byte| byte == IAC).filter_map(|part| part.strip_prefix(opening.as_slice()));
    bodies.map(|body| serde_json::from_slice(body).unwrap()).collect()
}

/// What a terminal that has heard the first sends in answer to the second.
fn answer(before: &[u8], input: &[u8]) -> Vec<u8> {
    let mut terminal = Terminal::open();
    terminal.receive(before);
    terminal.unsent().clear();
    terminal.receive(input);
    terminal.write("é");
    terminal.unsent().to_vec()
}

#[test]
fn a_name_and_then_a_password_log_in_but_a_newcomers_guess_asks_for_none() {
    let online = Online::start(&[]);
    let address = make_account(&online, "Mara");
    for name in ["Mara", " MARA ", "mara/Mara"] {
        let mut client = Client::open(address);
        client.expect(&format!("{name}\r\n{PASSWORD}"), "Jhelom Square");
        assert_eq!(client.text().matches("New here?").count(), 1);
    }
    let mut newcomer = Client::open(address);
    newcomer.expect(&format!("hello\r\ncreate Odo {PASSWORD}"), "Jhelom Square");
}

#[test]
fn mudlet_logs_in_by_gmcp_and_is_told_goodbye() {
    let online = Online::start(&[]);
    let mut client = Client::open(make_account(&online, "Mara"));
    client.send(&[&[IAC, DO, GMCP][..], &subnegotiation(GMCP, MUDLET_SUPPORTS)].concat());
    client.until_bytes(br#"Char.Login.Default {"type":["password-credentials"]}"#);
    let credentials = |password| format!(r#"{{"account":"Mara:Mara","password":"{password}"}}"#);
    for body in ["{}".to_owned(), credentials("not-the-one"), credentials(PASSWORD), credentials(PASSWORD)] {
        client.send(&subnegotiation(GMCP, format!("Char.Login.Credentials {body}").as_bytes()));
    }
    client.expect("time", "It is");
    let results = received(&client, "Char.Login.Result");
    assert_eq!(results.iter().map(|result| &result["success"]).collect::<Vec<_>>(), [false, true]);
    assert!(results[0]["message"].as_str().unwrap().contains("password"));
    client.send_line("quit");
    client.rest();
    assert_eq!(client.count(b"Core.Goodbye"), 1);
}

#[test]
fn each_exit_of_a_room_names_the_room_that_it_leads_to() {
    let online = Online::start(&[]);
    let mut client = Client::create_after(listen(&online), &[IAC, DO, GMCP], "Mara");
    let ways = ["n", "e", "sw"];
    for way in ways {
        client.types(way);
    }
    let rooms = received(&client, "Room.Info");
    assert_eq!(rooms.len(), 4);
    for (pair, way) in rooms.windows(2).zip(ways) {
        assert_eq!(pair[0]["exits"][way], pair[1]["num"], "{way}");
        assert_ne!(pair[0]["num"], pair[1]["num"]);
    }
    assert_eq!((&rooms[3]["num"], rooms[3]["area"].as_str()), (&rooms[0]["num"], Some("Trammel")));
}

#[test]
fn mtts_decides_the_charset_unless_one_is_agreed() {
    let mtts = |flags: &str| subnegotiation(TTYPE, format!("\0MTTS {flags}").as_bytes());
    let agreed = [&[IAC, DO, CHARSET][..], &subnegotiation(CHARSET, b"\x02UTF-8")].concat();
    assert_eq!(answer(&[], &mtts("1")), b"?");
    assert_eq!(answer(&[], &mtts("5")), "é".as_bytes());
    assert_eq!(answer(&agreed, &mtts("1")), "é".as_bytes());
}

#[test]
fn when_both_ends_ask_for_a_charset_the_servers_request_stands() {
    let (both, request) = ([IAC, WILL, CHARSET, IAC, DO, CHARSET], subnegotiation(CHARSET, b"\x01[TTABLE]\x01;ASCII"));
    assert_eq!(answer(&both, &request), [subnegotiation(CHARSET, b"\x03"), "é".into()].concat());
    let declined = [&both[..], &subnegotiation(CHARSET, b"\x03")].concat();
    assert_eq!(answer(&declined, &request), [subnegotiation(CHARSET, b"\x02ASCII"), "?".into()].concat());
}

#[test]
fn no_malformed_negotiation_costs_more_than_one_line() {
    let alphabet = [IAC, SB, SE, WILL, DO, NAWS, GMCP, 0];
    for number in 0..alphabet.len().pow(5) {
        let noise = [0, 1, 2, 3, 4].map(|place| alphabet[number / alphabet.len().pow(place) % alphabet.len()]);
        let heard = Terminal::open().receive(&[&noise[..], b"lost\r\nlook\r\n"].concat());
        // Noise that is no command is text, and may stand before the line.
        assert!(matches!(heard.last(), Some(Heard::Line(line)) if line.ends_with("look")), "{noise:?}");
    }
    let mut terminal = Terminal::open();
    terminal.receive(&subnegotiation(NAWS, &[0, 255, 0, 24]));
    assert_eq!((terminal.width, terminal.height), (Some(255), Some(24)));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn are_you_there_is_answered_a_synch_spoils_no_line_and_sigquit_stops_cleanly() {
    let site = Site::new();
    let server = site.serve(&["--set", "server.password_hash_kib=8"]);
    let mut client = Client::create(server.telnet, "Mara");
    SockRef::from(&client.stream).send_out_of_band(&[IAC, ARE_YOU_THERE, IAC, DATA_MARK]).unwrap();
    client.until("the server is here");
    client.expect("time", "It is");
    server.signal("QUIT");
    assert!(server.exits_well());
}
