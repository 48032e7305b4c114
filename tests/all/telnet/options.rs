use std::io::Read;

use liegeward_telnet::codes::*;

use super::{
    Client,
    client::{PASSWORD, subnegotiation},
    listen,
};
use crate::town::Online;

fn window(columns: u8, rows: u8) -> Vec<u8> {
    [vec![IAC, WILL, NAWS], subnegotiation(NAWS, &[0, columns, 0, rows])].concat()
}

fn terminal_types(types: &[&str]) -> Vec<u8> {
    let answers = types.iter().flat_map(|name| subnegotiation(TTYPE, format!("\0{name}").as_bytes()));
    [IAC, WILL, TTYPE].into_iter().chain(answers).collect()
}

#[test]
fn a_plain_client_gets_nothing_that_it_did_not_agree_to() {
    let online = Online::start(&[]);
    let mut client = Client::create(listen(&online), "Mara");
    client.types("look; chat hail; 2n; help");
    let after_the_offers = client.bytes.iter().skip_while(|&&byte| byte != b'\n');
    assert!(after_the_offers.copied().all(|byte| byte == b'\r' || byte == b'\n' || (b' '..=b'~').contains(&byte)));
}

#[test]
fn a_prompt_and_nothing_else_is_marked() {
    let online = Online::start(&[]);
    let address = listen(&online);
    for (name, agreed, mark) in [("Mara", [IAC, DO, EOR], END_OF_RECORD), ("Odo", [IAC, WILL, NAWS], GO_AHEAD)] {
        let mut client = Client::create_after(address, &agreed, name);
        client.types("look");
        let marks = client.count(&[IAC, END_OF_RECORD]) + client.count(&[IAC, GO_AHEAD]);
        assert!(marks >= 2 && marks == client.count(&[b'>', b' ', IAC, mark]));
    }
}

#[test]
fn a_terminal_type_sent_a_byte_at_a_time_never_runs_as_a_command() {
    let online = Online::start(&[]);
    let mut client = Client::create(listen(&online), "Mara");
    client.send(b"say he");
    for byte in terminal_types(&["say leak\r\n", "XTERM", "XTERM"]).chunks(1) {
        client.send(byte);
    }
    let read = client.types("llo");
    assert!(read.contains("\x1b[93m\"hello\"\x1b[0m") && !read.contains("leak"), "{read}");
}

#[test]
fn text_is_wrapped_to_the_window_as_it_changes() {
    let online = Online::start(&[]);
    let mut client = Client::create_after(listen(&online), &window(50, 0), "Mara");
    let widest = |text: String| text.lines().map(str::len).max().unwrap();
    assert!((40..50).contains(&widest(client.types("look; map; help; status; places"))));
    client.send(&window(120, 0));
    assert!((100..120).contains(&widest(client.types("look"))));
}

#[test]
fn a_long_answer_pauses_at_each_windowful() {
    let online = Online::start(&[]);
    let mut client = Client::create_after(listen(&online), &window(80, 10), "Mara");
    for line in ["map", ""] {
        client.send_line(line);
        assert_eq!(client.until("q to stop] ").lines().count(), 10);
    }
    assert!(!client.expect("time", "It is").contains("North is up"));
}

#[test]
fn the_screen_reader_mode_holds_from_before_the_first_room_and_is_remembered() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let typed = [&terminal_types(&["XTERM", "XTERM"])[..], b"screenreader\r\n"].concat();
    let announced = terminal_types(&["MUDLET", "ANSI", "MTTS 69"]);
    for (name, opening) in [("Mara", typed), ("Odo", announced)] {
        let mut first = Client::create_after(address, &opening, name);
        first.send_line("quit");
        first.rest();
        let mut second = Client::open(address);
        second.types(&format!("connect {name} {PASSWORD}"));
        second.expect("map", "North: * of road");
        for text in [first.text(), second.text()] {
            assert!(!text[text.find("Jhelom Square").unwrap()..].contains(['@', '\x1b']), "{text}");
        }
    }
}

#[test]
fn gmcp_tells_of_vitals_status_room_followers_and_channels_when_they_change() {
    let online = Online::start(&[]);
    let mut client = Client::create_after(listen(&online), &[IAC, DO, GMCP], "Mara");
    client.types("chat \"hail\"");
    client.types("time");
    for start in ["Char.Vitals {\"hp\":", "Char.Status {", "Char.Followers []", "Room.Info {"] {
        assert_eq!(client.count(&[&[IAC, SB, GMCP], start.as_bytes()].concat()), 1, "{start}");
    }
    assert_eq!(client.count(br#""name":"Jhelom Square""#), 1);
    assert_eq!(client.count(br#""text":"\"hail\"""#), 1);

    client.send(&subnegotiation(GMCP, br#"Core.Supports.Set ["Room 1"]"#));
    client.types("n; chat again");
    assert_eq!((client.count(b"Room.Info"), client.count(b"Comm.Channel.Text")), (2, 1));
}

#[test]
fn mssp_counts_the_players() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let _mara = Client::create(address, "Mara");
    let mut crawler = Client::open(address);
    crawler.send(&[IAC, DO, MSSP]);
    crawler.until_bytes(b"\x01NAME\x02Liegeward\x01PLAYERS\x021\x01UPTIME");
    crawler.send_line("MSSP-REQUEST");
    crawler.until("PLAYERS\t1\n");
}

#[test]
fn all_that_follows_the_mccp_marker_is_one_whole_zlib_stream() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    client.send(&[IAC, DO, MCCP2]);
    client.send_line("create Mara open-sesame\r\nsay packed\r\nquit");
    client.rest();
    let marker = subnegotiation(MCCP2, &[]);
    let start = client.bytes.windows(marker.len()).position(|bytes| bytes == marker).unwrap() + marker.len();
    let mut text = String::new();
    flate2::read::ZlibDecoder::new(&client.bytes[start..]).read_to_string(&mut text).unwrap();
    assert!(text.contains("You say, \"packed\"") && text.ends_with("Farewell.\r\n"), "{text}");
}
