//! A remote terminal's bytes as keys.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use liegeward_tui::remote::KeyDecoder;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{console::driver::Driver, town::Town};

fn decoded(bytes: &[u8]) -> Vec<Event> {
    KeyDecoder::default().decode(bytes)
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

#[test]
fn keys_clicks_and_pastes_are_read() {
    let shift_up = Event::Key(KeyEvent::new(KeyCode::Up, KeyModifiers::SHIFT));
    let (enter, horse) = (key(KeyCode::Enter), key(KeyCode::Char('馬')));
    assert_eq!(decoded("馬\x1b[1;2A\r\n\n".as_bytes()), [horse, shift_up, enter.clone(), enter]);
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click = Event::Mouse(MouseEvent { kind, column: 299, row: 4, modifiers: KeyModifiers::NONE });
    assert_eq!(decoded(b"\x1b[<0;300;5M"), [click]);
    let pasted = |text: &str| Event::Paste(text.to_owned());
    assert_eq!(decoded(b"\x1b[200~?\t\x1b[201~\t"), [pasted("?"), pasted("\t"), key(KeyCode::Tab)]);
}

#[test]
fn a_broken_sequence_costs_no_key_after_it() {
    for broken in [&b"\x1b[<0;0;1M"[..], b"\x1b[32;1;0M", b"\x1b[<1;2z", b"\x1b[?9x", b"\x1b[99~", b"\xe9", b"\xff"] {
        assert_eq!(decoded(&[broken, b"a"].concat()), [key(KeyCode::Char('a'))], "{}", broken.escape_ascii());
    }
    assert_eq!(decoded(b"\x1b[1;\r"), [key(KeyCode::Enter)]);
    assert_eq!(decoded(b"\x1b\x1b[A"), [key(KeyCode::Esc), key(KeyCode::Up)]);
}

fn typing() -> impl Strategy<Value = Vec<u8>> {
    let sequence = "\x1b\\[(<|\\?|20[01]~|M)?([0-9]{0,5};){0,2}[0-9]{0,5}[Mm~uA-Z]?".prop_map(String::into_bytes);
    let pieces = prop_oneof![sequence, prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec(pieces, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn no_cut_matters(bytes in typing(), cut in 1..8usize) {
        let mut decoder = KeyDecoder::default();
        let piecemeal: Vec<_> = bytes.chunks(cut).flat_map(|piece| decoder.decode(piece)).collect();
        prop_assert_eq!(piecemeal, decoded(&bytes));
    }
}

#[test]
fn a_click_or_a_drag_far_outside_the_window_does_no_harm() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    let gold = console.find("Gold");
    let drag = format!("\x1b[<0;{};{}M\x1b[<32;65535;65535M\x1b[<0;65535;65535m", gold.x + 1, gold.y + 1);
    for event in decoded(format!("{drag}\x1b[<0;65535;1M\x1b[<2;1;65535M\x1b[<64;65535;65535M").as_bytes()) {
        console.event(event);
    }
    assert!(console.type_line("say fine").contains("You say"));
}
