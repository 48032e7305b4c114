use liegeward_core::protocol::NewCharacter;
use liegeward_telnet::codes::*;

use super::{Client, client::PASSWORD, listen};
use crate::town::Online;

#[test]
fn a_login_sent_before_any_negotiation_is_kept() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    client.send(b"create Mara open-sesame\nsay early\n");
    client.send(&[IAC, WILL, NAWS, IAC, DONT, GMCP]);
    assert!(client.until("You say, \"early\"").contains("Jhelom Square"));
}

#[test]
fn backspaces_do_not_end_up_in_a_name() {
    let online = Online::start(&[]);
    let mut client = Client::create(listen(&online), "Mx\x08arr\x7fa");
    assert!(client.types("status").contains("Mara\n"));
}

#[test]
fn input_is_hidden_only_around_a_password() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    let echoes = |client: &Client| (client.count(&[IAC, WILL, ECHO]), client.count(&[IAC, WONT, ECHO]));
    client.until("> ");
    assert_eq!(echoes(&client), (0, 0));
    client.send_line("create Mara");
    client.until("Password: ");
    assert_eq!(echoes(&client), (1, 0));
    client.send(&[IAC, DO, ECHO]);
    client.send_line("two words");
    client.until("again: ");
    client.expect("two words", "Jhelom Square");
    let (hidden, shown) = echoes(&client);
    assert_eq!(hidden, shown);
    assert!(!client.text().contains("two words"));
}

#[test]
fn a_returning_player_needs_the_right_password() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let mut first = Client::create(address, "Mara");
    first.send_line("quit");
    assert!(first.rest().contains("Farewell."));

    let mut client = Client::open(address);
    client.send_line("connect mara guess\r\ncreate MARA other\r\nmy-password");
    client.until("The name or the password is wrong.");
    client.until("already a character");
    client.expect(&format!("  CONNECT mara {PASSWORD} "), "Jhelom Square");
    assert!(!client.text().contains("my-password"));
}

#[test]
fn an_account_with_several_characters_plays_the_one_that_is_named() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let _first = Client::create(address, "Mara");
    online.run(|town| town.hub().create_character("mara", &NewCharacter::named("Ysolde")).unwrap());

    let mut client = Client::open(address);
    client.send_line(&format!("connect mara/nobody {PASSWORD}"));
    client.until("It has Mara and Ysolde.");
    client.expect(&format!("connect mara/ysolde {PASSWORD}"), "You also have Mara");
    client.expect("status", "Ysolde");
}

#[test]
fn a_browser_that_posts_a_login_is_shut_out() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    client.send(b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\ncreate Mara open-sesame\r\n");
    assert!(!client.rest().contains("Jhelom"));
}

#[test]
fn a_client_that_never_logs_in_is_closed() {
    let online = Online::start(&["limits.seconds_to_log_in=1"]);
    assert!(Client::open(listen(&online)).rest().contains("too long to log in"));
}

#[test]
fn a_password_is_changed_by_giving_the_old_one_and_the_new_one_twice() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let _first = Client::create(address, "Mara");
    let mut client = Client::open(address);
    for (lines, answer) in [
        ("guess\nfresh-hay\nfresh-hay".to_owned(), "is wrong"),
        (format!("{PASSWORD}\nfresh-hay\nfrehs-hay"), "Those two differ"),
        (format!("{PASSWORD}\nfresh-hay\nfresh-hay"), "is changed"),
    ] {
        client.send_line(&format!("password Mara\n{lines}"));
        client.until(answer);
    }
    client.expect("connect Mara fresh-hay", "Jhelom Square");
}

#[test]
fn a_client_that_types_on_and_on_with_no_login_is_closed() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    client.send(&b"x\n".repeat(200));
    assert!(client.rest().contains("too many lines"));
}

#[test]
fn who_before_a_login_counts_the_players() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let (_first, mut client) = (Client::create(address, "Mara"), Client::open(address));
    client.send_line("WHO");
    assert!(!client.until("1 player online.").contains("Mara"));
}

#[test]
fn a_name_that_passes_for_the_staff_or_another_player_is_refused_before_any_account_is_made() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let _mara = Client::create(address, "Mara");
    for (name, refusal) in [("Admin", "That name is not allowed"), ("Mara_", "looks too much like the name of Mara")] {
        let mut client = Client::open(address);
        client.send_line(&format!("create {name} {PASSWORD}"));
        client.until(refusal);
    }
    assert_eq!(online.run(|town| town.world().tables.accounts.len()), 1);
}
