//! Passwords, new accounts, limits, and all that a client may not do.

use liegeward_core::host::AccountCommand;
use russh::Error;

use super::{
    client::{Client, Host, PASSWORD},
    link::Link,
};
use crate::{ops::program::assert_has, telnet};

async fn refusal(host: &Host, user: &str, answers: &[&str]) -> String {
    let (is_in, shown) = host.connect().await.converse(user, answers).await.unwrap();
    assert!(!is_in, "{shown}");
    shown
}

#[tokio::test]
async fn a_newcomer_makes_an_account_that_telnet_and_a_plain_password_open_too() {
    let host = Host::start(&[]);
    let mut link = host.connect().await;
    let (is_in, shown) = link.converse("Mara", &[PASSWORD]).await.unwrap();
    assert!(is_in && shown.contains("no account called Mara") && shown.contains("The same again"), "{shown}");
    assert_has(&Client::run(link, "who").await.text(), "Mara*SSH");

    let mut link = host.connect().await;
    assert!(!link.0.authenticate_password("mara", "barley-corn").await.unwrap().success());
    assert!(link.0.authenticate_password("MARA", PASSWORD).await.unwrap().success());
    let mut by_ssh = Client::without_terminal(link).await;
    telnet::Client::open(telnet::listen(&host.online)).expect(&format!("connect Mara {PASSWORD}\r\nwho"), "Mara");
    by_ssh.until_closed().await;
    assert_has(&by_ssh.text(), "taken over");
}

#[tokio::test]
async fn no_account_is_made_by_a_slip_or_against_the_rules() {
    let host = Host::start(&[]);
    assert_has(&refusal(&host, "Mara", &[PASSWORD, "open-sesamy"]).await, "Those two differ");
    assert_has(&refusal(&host, "Mara", &["short"]).await, "needs 8 characters");
    assert_has(&refusal(&host, "(console)", &[PASSWORD]).await, "An account's name is");
    assert!(!refusal(&host, "\x1b[2JMara;", &[PASSWORD]).await.contains('\x1b'));
    assert!(!host.connect().await.0.authenticate_password("Mara", PASSWORD).await.unwrap().success());
    assert!(!host.online.run(|town| town.hub().has_account("mara").unwrap()));

    let closed = Host::start(&["server.open_registration=false"]);
    assert_has(&refusal(&closed, "Mara", &[PASSWORD]).await, "is wrong");
}

#[tokio::test]
async fn a_player_changes_a_password_and_picks_a_character() {
    let host = Host::start(&[]);
    host.run("Mara", "who").await;
    assert_has(&refusal(&host, "Mara+password", &["barley-corn"]).await, "is wrong");
    let answers = [PASSWORD, "barley-corn", "barley-corn"];
    assert!(host.connect().await.converse("Mara+password", &answers).await.unwrap().0);
    assert_has(&refusal(&host, "Mara", &[PASSWORD]).await, "is wrong");

    let mut link = host.connect().await;
    assert!(link.converse("Mara/Bess", &["barley-corn"]).await.unwrap().0);
    let refused = Client::run(link, "who").await;
    assert_eq!(
        (refused.errors.as_str(), refused.status),
        ("That account has no such character. It has Mara.\n", Some(1))
    );
}

#[tokio::test]
async fn guesses_and_connections_count_with_telnets() {
    let limits = ["limits.trust_loopback=false", "limits.failed_logins_per_minute=2", "limits.connections=0"];
    let host = Host::start(&limits);
    host.run("Mara", "who").await;
    let mut by_telnet = telnet::Client::open(telnet::listen(&host.online));
    by_telnet.send_line("connect Mara barley-corn");
    by_telnet.until("is wrong");
    assert_has(&refusal(&host, "Mara", &["barley-corn"]).await, "is wrong");
    assert_has(&refusal(&host, "Mara", &[PASSWORD]).await, "too many tries");

    let full = Host::start(&["limits.connections=1"]);
    let _first = full.connect().await;
    assert_has(&telnet::Client::open(full.address).rest(), "The server is full");
}

#[tokio::test]
async fn a_ban_ends_the_session_and_says_why_at_the_next_login() {
    let host = Host::start(&[]);
    let (mut playing, waiting) = (host.full_screen("Mara").await, host.log_in("Mara").await);
    host.manage(AccountCommand::Ban { name: "Mara".into(), terms: "selling bad fish".into() });
    playing.until_closed().await;
    assert!(!playing.terminal.screen().alternate_screen());
    assert_has(&playing.screen(), "selling bad fish");
    assert_has(&Client::run(waiting, "who").await.errors, "selling bad fish");
    assert_has(&refusal(&host, "Mara", &[PASSWORD]).await, "selling bad fish");
}

#[tokio::test]
async fn a_client_that_never_logs_in_is_dropped() {
    let host = Host::start(&["limits.seconds_to_log_in=1"]);
    assert_eq!(telnet::Client::open(host.address).rest(), "SSH-2.0-Liegeward\n");
}

#[tokio::test]
async fn there_is_no_forwarding_file_transfer_or_shell() {
    let host = Host::start(&[]);
    let link: Link = host.log_in("Mara").await;
    let own_port = host.address.port().into();
    let forwarded = link.0.channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1).await;
    assert!(matches!(forwarded, Err(Error::ChannelOpenFailure(_))));
    assert!(matches!(link.0.tcpip_forward("127.0.0.1", 0).await, Err(Error::RequestDenied)));

    let channel = link.0.channel_open_session().await.unwrap();
    assert!(link.0.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    let mut sftp = Client::over(link, channel);
    sftp.until_closed().await;
    assert!(sftp.was_refused && host.run("Mara", "scp -t notes").await.was_refused);

    let shell = host.run("Mara", "sh -c 'echo hello'").await;
    assert_has(&shell.text(), "Unknown command \"sh\"");
    assert_eq!(shell.status, Some(1));
}
