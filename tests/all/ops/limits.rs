//! The hub's limits. The addresses here are only counted: no socket is opened.

use std::net::IpAddr;

use liegeward_core::host::{Credentials, LoginError, LoginIntent};

use crate::town::Town;

const HOME: &str = "192.0.2.1";
const ELSEWHERE: &str = "192.0.2.2";
const LOOPBACK: &str = "127.0.0.1";
const CHEAP_HASH: &str = "server.password_hash_kib=8";

fn address(text: &str) -> IpAddr {
    text.parse().unwrap()
}

async fn log_in(town: &Town, from: &str, name: &str, password: &str) -> Result<(), LoginError> {
    let credentials = Credentials { name: name.into(), password: password.into(), address: address(from) };
    town.hub().log_in(credentials, LoginIntent::ConnectOrCreate).await.map(drop)
}

#[test]
fn an_address_holds_only_so_many_connections_at_once() {
    let town = Town::with(&["limits.connections_per_address=1", "limits.connections=5"]);
    let admit = |from| town.hub().admit(address(from)).map_err(|refusal| refusal.to_string());
    let mut held = Vec::from([HOME, "2001:db8::1", LOOPBACK, LOOPBACK].map(|from| admit(from).unwrap()));
    for same in [HOME, "::ffff:192.0.2.1", "2001:db8::2"] {
        assert!(admit(same).err().unwrap().contains("from your address"), "{same}");
    }
    held.push(admit(ELSEWHERE).unwrap());
    assert!(admit(LOOPBACK).err().unwrap().contains("full"));
    held.clear();
    assert!(admit(HOME).is_ok());
}

#[tokio::test]
async fn guessing_stops_the_guesser_and_nobody_else() {
    let town = Town::with(&[CHEAP_HASH, "limits.failed_logins_per_minute=2"]);
    log_in(&town, HOME, "mara", "open-sesame").await.unwrap();
    for guesser in [ELSEWHERE, LOOPBACK] {
        assert_eq!(log_in(&town, guesser, "mara", "pearl-barley").await, Err(LoginError::Wrong));
        assert_eq!(log_in(&town, guesser, "mara", "wheat").await, Err(LoginError::Wrong));
        assert_eq!(log_in(&town, guesser, "mara", "open-sesame").await, Err(LoginError::TooOften));
    }
    assert_eq!(log_in(&town, HOME, " MARA ", "open-sesame").await, Ok(()));
    assert_eq!(log_in(&town, LOOPBACK, "odo", "open-sesame").await, Ok(()));
}

#[tokio::test]
async fn an_address_makes_only_so_many_accounts_and_a_closed_server_none() {
    let mut town = Town::with(&[CHEAP_HASH, "limits.new_accounts_per_day=1"]);
    assert_eq!(log_in(&town, HOME, "mara", "open-sesame").await, Ok(()));
    town.restart();
    assert_eq!(log_in(&town, HOME, "odo", "open-sesame").await, Err(LoginError::TooManyAccounts));
    assert_eq!(log_in(&town, ELSEWHERE, "odo", "open-sesame").await, Ok(()));
    town.wait("24h");
    assert_eq!(log_in(&town, HOME, "pia", "open-sesame").await, Ok(()));
    let closed = Town::with(&["server.open_registration=false"]);
    assert_eq!(log_in(&closed, LOOPBACK, "mara", "open-sesame").await, Err(LoginError::Closed));
}

#[tokio::test]
async fn only_an_addresss_first_accounts_of_a_day_get_starting_gold() {
    let town = Town::with(&[CHEAP_HASH, "limits.purses_per_day=1"]);
    for (from, name, gold) in [(HOME, "mara", 800), (HOME, "odo", 0), (ELSEWHERE, "pia", 800)] {
        log_in(&town, from, name, "open-sesame").await.unwrap();
        let character = town.make_character(name, name).unwrap();
        assert_eq!(liegeward_core::rules::goods::money::wealth(&town.world(), character).0, gold, "{name}");
    }
}

#[tokio::test]
async fn an_addresss_later_accounts_draw_on_one_share_and_the_loopbacks_do_not() {
    let town = Town::with(&[CHEAP_HASH]);
    for (from, names, last_counts_as) in [(HOME, ["a", "b", "c"], "b"), (LOOPBACK, ["d", "e", "f"], "f")] {
        for name in names {
            log_in(&town, from, name, "open-sesame").await.unwrap();
        }
        assert_eq!(liegeward_core::rules::allowances::claimant(&town.world(), &names[2].into()), last_counts_as);
    }
}

#[tokio::test]
async fn no_login_reaches_the_consoles_characters() {
    let town = Town::new();
    town.hub().console_character(None).unwrap();
    assert_eq!(log_in(&town, LOOPBACK, "(console)", "open-sesame").await, Err(LoginError::BadName));
}

#[tokio::test]
async fn an_account_cannot_log_in_and_out_without_end() {
    let town = Town::with(&[CHEAP_HASH, "limits.logins_per_minute=2"]);
    for expected in [Ok(()), Ok(()), Err(LoginError::TooOften)] {
        assert_eq!(log_in(&town, HOME, "mara", "open-sesame").await, expected);
    }
    assert_eq!(log_in(&town, HOME, "odo", "open-sesame").await, Ok(()));
    assert_eq!(log_in(&town, ELSEWHERE, "mara", "open-sesame").await, Ok(()));
}
