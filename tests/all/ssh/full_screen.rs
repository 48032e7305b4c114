//! The full screen, read from a terminal in memory.

use liegeward_core::model::Power;

use super::client::{Client, Host};

const CTRL_Q: &str = "\x11";
const UP: &str = "\x1b[A";

/// Where the bar of keys is, and how far the header reaches.
fn size(client: &Client) -> (usize, usize) {
    let screen = client.terminal.screen();
    let columns = (0..200).filter(|&column| screen.cell(0, column).is_some_and(|cell| cell.inverse())).count();
    (columns, screen.rows(0, 200).position(|row| row.contains("? help")).map_or(0, |row| row + 1))
}

#[tokio::test]
async fn it_has_a_mouse_and_colour_and_gives_the_terminal_back() {
    let host = Host::start(&[]);
    let mut mara = host.full_screen("Mara").await;
    host.grant("Mara", Power::Demigod);
    mara.enter("#go sandbox\r#add horse", "ho a horse 1 n").await;
    let has_colour = |client: &Client| client.terminal.screen().cell(5, 5).unwrap().bgcolor() != vt100::Color::Default;
    mara.until(has_colour).await;
    mara.click("a horse").await;
    mara.until_shown("Inspect").await;
    mara.send("\x1b").await;
    mara.until_gone("Inspect").await;
    mara.send("colour off\r").await;
    mara.until(|client| !has_colour(client)).await;

    mara.send(CTRL_Q).await;
    mara.until_closed().await;
    let screen = mara.terminal.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!((screen.mouse_protocol_mode(), mara.status), (vt100::MouseProtocolMode::None, Some(0)));
}

#[tokio::test]
async fn it_follows_the_window_and_ignores_sizes_that_no_window_has() {
    let host = Host::start(&[]);
    let mut mara = Client::with_terminal(host.log_in("Mara").await, "xterm", u32::MAX, 0).await;
    mara.until(|client| size(client) == (80, 24)).await;
    for (columns, rows) in [(1, 1), (1999, 1999), (3, 1999), (150, 50)] {
        mara.resize(columns, rows).await;
    }
    mara.until(|client| size(client) == (150, 50)).await;
    for (columns, rows) in [(0, 0), (65_536 + 90, 30), (u32::MAX, u32::MAX)] {
        mara.resize(columns, rows).await;
    }
    mara.enter("say still here", "You say*still here").await;
    assert_eq!(size(&mara), (150, 50));
}

#[tokio::test]
async fn broken_sequences_and_other_players_codes_do_nothing() {
    let host = Host::start(&[]);
    let (mut mara, mut tam) = (host.full_screen("Mara").await, host.pipe("Tam").await);
    mara.send(b"\x1b[<0;0;0M\x1b[<0;65535;65535M\x1b[<32;65535;1M\x1b[999;999;999x\xff\xc3\x1b[?1;2z").await;
    mara.enter("say fine", "You say*fine").await;
    tam.types("tell Mara \x1b]0;owned\x07\u{9b}2J\x1b[5ihello").await;
    mara.until_shown("hello").await;
    assert!(!["\x1b]", "\x07", "\u{9b}", "\x1b[5i"].iter().any(|code| mara.text().contains(code)));

    mara.enter("ignore Tam", "You now ignore Tam").await;
    tam.types("tell Mara pester").await;
    mara.enter("say done", "You say*done").await;
    assert!(!mara.screen().contains("pester"));
}

#[tokio::test]
async fn history_ends_with_the_session() {
    let host = Host::start(&[]);
    let mut mara = host.full_screen("Mara").await;
    mara.enter("whisper my secret", "You whisper").await;
    mara.enter(&format!("{UP}s"), "You whisper*my secrets").await;
    let mut tam = host.full_screen("Tam").await;
    tam.enter(&format!("{UP}say first"), "You say*first").await;
    assert!(!tam.screen().contains("secret"));
}

#[tokio::test]
async fn a_client_that_stops_reading_holds_up_nobody_and_is_shown_the_present_when_it_reads_again() {
    let host = Host::start(&[]);
    let (mut mara, mut tam) = (host.full_screen("Mara").await, host.full_screen("Tam").await);
    // Each new size takes a whole frame, and a few of those are all that its window has room for.
    for round in 0..6 {
        mara.resize(200 - round % 2, 60).await;
        tam.enter(&format!("tell Mara round {round}"), &format!("You tell*round {round}")).await;
    }
    mara.until_shown("round 5").await;
}
