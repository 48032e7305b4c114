//! The line console, and one command.

use std::time::{Duration, Instant};

use liegeward_core::model::Power;

use super::client::{Client, Host, PATIENCE};
use crate::ops::program::assert_has;

#[tokio::test]
async fn one_command_prints_its_answer_alone_and_news_goes_aside() {
    let host = Host::start(&[]);
    host.run("Mara", "who").await;
    host.run("Tam", "mail Mara The horse is fed").await;
    let time = host.run("Mara", "time").await;
    assert_eq!((time.text().lines().count(), time.status), (1, Some(0)), "{}", time.text());
    assert_has(&time.errors, "mail");
    assert_eq!(host.run("Mara", "#stats").await.status, Some(1));
}

#[tokio::test]
async fn with_no_terminal_every_line_runs_before_the_end_however_it_was_saved() {
    let host = Host::start(&[]);
    let mut mara = host.pipe("Mara").await;
    mara.send(format!("\u{FEFF}say first\r\n{}{}\n", "balance\n".repeat(300), "x".repeat(40_000))).await;
    mara.send(b"say caf\xE9\nsay last").await;
    mara.channel.eof().await.unwrap();
    mara.until_closed().await;
    let read = mara.text();
    for words in ["You say*first", "too long", "You say*caf", "You say*last"] {
        assert_has(&read, words);
    }
    assert!(!read.contains("too far ahead") && !read.contains(['\x1b', '\r']), "{read}");
    assert_eq!(mara.status, Some(0));
}

#[tokio::test]
async fn a_line_console_that_stops_reading_is_dropped() {
    let host = Host::start(&["limits.queued_output_kib=64"]);
    let mut mara = host.pipe("Mara").await;
    host.grant("Mara", Power::Demigod);
    mara.send("help staff\n".repeat(100)).await;
    let began = Instant::now();
    while host.online.run(|town| town.hub().connections()) > 0 {
        assert!(began.elapsed() < PATIENCE, "the connection is never dropped");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    mara.until_closed().await;
    assert_eq!(mara.status, None);
}

#[tokio::test]
async fn a_screen_reader_gets_the_line_console_at_once_and_from_then_on() {
    let host = Host::start(&[]);
    let mut mara = host.full_screen("Mara").await;
    mara.send("screenreader\r").await;
    mara.until(|client| !client.terminal.screen().alternate_screen() && client.text().ends_with("> ")).await;

    let mut mara = Client::with_terminal(host.log_in("Mara").await, "xterm", 80, 24).await;
    mara.until(|client| client.text().ends_with("> ")).await;
    let before = mara.out.len();
    mara.send("whx\x7fo\r").await;
    mara.until_shown("Mara*SSH").await;
    assert!(mara.out[before..].starts_with(b"whx\x08 \x08o\r\n"), "{}", mara.text());
    assert!(!mara.out.contains(&0x1B));
}

#[tokio::test]
async fn a_dumb_terminal_has_history_completion_and_a_way_out() {
    let host = Host::start(&[]);
    let mut mara = Client::with_terminal(host.log_in("Mara").await, "dumb", 80, 24).await;
    mara.send("whisp\t").await;
    mara.until(|client| client.text().ends_with("whisper ")).await;
    mara.enter("good day", "You whisper*good day").await;
    mara.enter("oops\x15\x1b[A\x17night", "You whisper*good night").await;
    mara.send("\x04").await;
    mara.until_closed().await;
    assert_eq!(mara.status, Some(0));
    assert!(!mara.out.contains(&0x1B));
}
