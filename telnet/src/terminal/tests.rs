use proptest::prelude::*;

use super::*;

fn sub(option: u8, data: &[u8]) -> Vec<u8> {
    [&[IAC, SB, option], data, &[IAC, SE]].concat()
}

/// A terminal that has heard this, and has nothing left to send.
fn after(input: &[u8]) -> Terminal {
    let mut terminal = Terminal::open();
    terminal.receive(input);
    terminal.unsent().clear();
    terminal
}

#[test]
fn a_client_is_understood_with_its_input_cut_at_every_byte() {
    let input = [
        &[IAC, WILL, TTYPE, IAC, WILL, NAWS][..],
        b"connect Ma",
        &sub(TTYPE, b"\0TINTIN++"),
        &sub(NAWS, &[0, IAC, IAC, 0, 13]),
        "ré secret\r\n".as_bytes(),
        &sub(TTYPE, b"\0XTERM"),
        &sub(TTYPE, b"\0MTTS 65"),
        b"look\r\0",
    ]
    .concat();
    let mut uncut = Terminal::open();
    uncut.receive(&input);
    for cut in 0..=input.len() {
        let mut terminal = Terminal::open();
        let heard: Vec<_> =
            [&input[..cut], &input[cut..]].into_iter().flat_map(|part| terminal.receive(part)).collect();
        assert_eq!(heard, ["connect Maré secret", "look"].map(|line| Heard::Line(line.to_owned())));
        assert_eq!((terminal.width, terminal.height), (Some(255), Some(13)));
        assert!(terminal.has_colour() && terminal.has_screen_reader() && !terminal.is_introducing_itself());
        assert_eq!(terminal.unsent(), uncut.unsent());
    }
}

#[test]
fn a_prompt_is_marked_only_as_the_client_can_take_it() {
    let marks: [(&[u8], &[u8]); 5] = [
        (&[], &[]),
        (&[IAC, WONT, NAWS, IAC, DONT, EOR], &[]),
        (&[IAC, WILL, NAWS], &[IAC, GO_AHEAD]),
        (&[IAC, WILL, NAWS, IAC, DO, SUPPRESS_GO_AHEAD], &[]),
        (&[IAC, WILL, NAWS, IAC, DO, EOR], &[IAC, END_OF_RECORD]),
    ];
    for (agreed, mark) in marks {
        let mut terminal = after(agreed);
        terminal.mark_prompt();
        assert_eq!(terminal.unsent(), mark);
    }
}

#[test]
fn unknown_options_are_refused_and_refusals_are_not_answered() {
    let mut terminal = after(&[]);
    terminal.receive(&[IAC, DO, 99, IAC, WILL, 98, IAC, DONT, 99, IAC, WONT, 98, IAC, DONT, GMCP, IAC, DO, ECHO]);
    assert_eq!(terminal.unsent(), &[IAC, WONT, 99, IAC, DONT, 98, IAC, WONT, ECHO][..]);
}

#[test]
fn compression_that_was_stopped_is_not_started_again() {
    let mut terminal = after(&[IAC, DO, MCCP2, IAC, DONT, MCCP2]);
    terminal.receive(&[IAC, DO, MCCP2]);
    assert_eq!(terminal.unsent(), &[IAC, WONT, MCCP2][..]);
}

#[test]
fn an_agreed_charset_holds_both_ways() {
    let mut terminal = after(&[&[IAC, DO, CHARSET][..], &sub(CHARSET, b"\x02iso-8859-1")].concat());
    terminal.write("éÿ馬");
    assert_eq!(terminal.unsent(), &[0xE9, IAC, IAC, b'?'][..]);
    assert_eq!(terminal.receive(&[0xE9, IAC, IAC, b'\n']), [Heard::Line("éÿ".to_owned())]);
}

#[test]
fn of_the_charsets_that_a_client_offers_the_widest_is_taken() {
    let mut terminal = after(&[IAC, WILL, CHARSET]);
    terminal.receive(&[sub(CHARSET, b"\x01 KOI8-R US-ASCII utf-8"), sub(CHARSET, b"\x01;KOI8-R")].concat());
    assert_eq!(terminal.unsent(), &[sub(CHARSET, b"\x02utf-8"), sub(CHARSET, b"\x03")].concat());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_bytes_give_the_same_in_one_piece_as_in_many_and_no_line_holds_a_break(
        input in prop::collection::vec(prop_oneof![any::<u8>(), Just(IAC), SB..=DONT, Just(SE), Just(b'\n')], 0..200),
    ) {
        let (mut whole, mut pieces) = (Terminal::open(), Terminal::open());
        let heard = whole.receive(&input);
        prop_assert_eq!(&heard, &input.chunks(1).flat_map(|byte| pieces.receive(byte)).collect::<Vec<_>>());
        prop_assert!(!heard.iter().any(|it| matches!(it, Heard::Line(line) if line.contains(['\r', '\n', '\x1b']))));
    }
}
