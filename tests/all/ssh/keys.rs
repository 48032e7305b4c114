//! Public keys: added in the game, and good for a login until they are removed.

use liegeward_core::host::{AccountCommand, hash_password};
use russh::keys::{Algorithm, HashAlg, PrivateKey};

use super::client::{Client, Host};
use crate::{console::driver::Driver, ops::program::assert_has, telnet, town::Town, uo::driver::UoShard};

const ECDSA: &str = "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBCzVOdSmjD958h+9Ua\
                     RHXiBtrHoAE0JYhzv+C59LIvQkvNxIPzujTvB9Xn5F7mLE+5eQ9kej+lu1x5x16l/HVI8=";

fn new_key() -> (PrivateKey, String) {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
    let line = format!("{} mara@loom; spare", key.public_key().to_string());
    (key, line)
}

async fn opens(host: &Host, user: &str, key: &PrivateKey) -> bool {
    host.connect().await.offer_key(user, key).await.unwrap()
}

#[tokio::test]
async fn a_key_added_by_telnet_opens_that_account_alone_until_it_is_removed() {
    let (host, (key, line)) = (Host::start(&[]), new_key());
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    let mut mara = telnet::Client::create(telnet::listen(&host.online), "Mara");
    host.run("Tam", "who").await;
    mara.expect("sshkey", "no SSH key");
    mara.expect(&format!("SSHKEY  Add  {line} "), &fingerprint);
    mara.expect("sshkey", &format!("1*{fingerprint}*mara@loom; spare"));
    assert!(!opens(&host, "Tam", &key).await && !opens(&host, "Mara", &new_key().0).await);

    let mut link = host.connect().await;
    assert!(link.offer_key("MARA", &key).await.unwrap());
    let mut thief = host.connect().await;
    assert!(thief.offer_key("Mara", &key).await.unwrap());
    let mut mara = Client::without_terminal(link).await;
    mara.expect("sshkey remove 2", "no key with that number").await;
    mara.expect("sshkey remove 1", "is removed").await;
    assert_has(&Client::run(thief, "who").await.errors, "has been removed");
    assert!(!opens(&host, "Mara", &key).await);
}

#[tokio::test]
async fn a_new_password_removes_every_key_and_a_ban_keeps_them_out() {
    let (host, (key, line)) = (Host::start(&[]), new_key());
    let mut mara = host.full_screen("Mara").await;
    mara.enter("sshkey add", "Paste the line").await;
    mara.send(format!("\x1b[200~{line}\r\n\x1b[201~")).await;
    mara.until_shown("now opens").await;

    host.manage(AccountCommand::Ban { name: "Mara".into(), terms: "theft".into() });
    let mut link = host.connect().await;
    assert!(!link.offer_key("Mara", &key).await.unwrap());
    assert_has(&link.converse("Mara", &[]).await.unwrap().1, "theft");
    host.manage(AccountCommand::Unban { name: "Mara".into() });
    assert!(opens(&host, "Mara", &key).await);

    host.manage(AccountCommand::SetPassword { name: "Mara".into(), hash: hash_password("barley-corn", 8).unwrap() });
    assert!(!opens(&host, "Mara", &key).await);
}

#[tokio::test]
async fn what_is_no_usable_key_is_refused_with_the_cause() {
    let (host, (_, line)) = (Host::start(&[]), new_key());
    let mut mara = host.pipe("Mara").await;
    mara.expect(&format!("sshkey add {}", &line[..60]), "not a whole public key").await;
    mara.expect("sshkey add -----BEGIN OPENSSH PRIVATE KEY-----", "not a whole public key").await;
    mara.expect(&format!("sshkey add {ECDSA}"), "Only Ed25519").await;
    mara.expect("sshkey sharpen", "Usage").await;
    mara.expect(&format!("sshkey add {line}\nsshkey add \"{line}\""), "has that key already").await;
    let more: String = (0..10).map(|_| format!("sshkey add {}\n", new_key().1)).collect();
    let read = mara.expect(&more, "can have 10 keys").await;
    assert_eq!(read.matches("now opens").count(), 9);
}

#[test]
fn a_uo_player_adds_a_key_in_a_gump_and_removes_it() {
    let (shard, (key, line)) = (UoShard::start(&[]), new_key());
    let mut mara = shard.player("Mara");
    mara.say("[sshkey add");
    mara.answer(&[&line]);
    mara.expect(&format!("{} now opens", key.fingerprint(HashAlg::Sha256)));
    mara.say("[sshkey remove 1");
    mara.expect("is removed");
}

#[test]
fn the_consoles_account_takes_no_key() {
    let town = Town::new();
    let answer = Driver::join(town.hub(), "Mara").type_line(&format!("sshkey add {}", new_key().1));
    assert_has(&answer, "cannot be reached from the network");
}
