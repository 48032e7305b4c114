//! Talk across realms, and the ignores, mutes and bans that limit it.

use liegeward_core::{
    host::{Credentials, LoginIntent},
    model::MobileId,
    protocol::Access,
};

use super::{harness::Cluster, market::FIELD};
use crate::town::Town;

/// Mara is in the north and Odo in the south, and neither is staff.
fn apart() -> (Cluster, MobileId, MobileId) {
    let plan = Town::plan().settings(&FIELD).settings(&["server.password_hash_kib=8"]);
    let mut cluster = Cluster::planned(&[("north", plan.clone()), ("south", plan)]);
    let (mara, odo) = (cluster["north"].commoner("Mara"), cluster["south"].commoner("Odo"));
    cluster.wait("1s");
    (cluster, mara, odo)
}

#[test]
fn who_lists_each_realm_that_is_up_and_follows_comings_and_goings() {
    let (mut cluster, mara, odo) = apart();
    let read = cluster["north"].expect(mara, "who", "In south, 1 player");
    assert!(read.contains("Mara") && read.contains("Odo"), "{read}");
    cluster.restart("north");
    cluster.settle();
    cluster.wait("1s");
    cluster["north"].expect(mara, "who", "Odo");

    cluster["south"].log_out(odo);
    cluster.wait("1s");
    cluster["north"].expect_no(mara, "who", "Odo");
    cluster["south"].log_in(odo);
    cluster.wait("1s");
    cluster.cut("south");
    cluster.settle();
    cluster["north"].expect_no(mara, "who", "south");
}

#[test]
fn a_tell_is_heard_and_answered_or_waits_for_the_next_login() {
    let (mut cluster, mara, odo) = apart();
    cluster["north"].expect(mara, "tell odo Is the ferry in?", "You tell Odo");
    cluster.settle();
    cluster["south"].expect_heard(odo, "Mara tells you*Is the ferry in?");
    cluster["south"].types(odo, "reply At dusk");
    cluster.settle();
    cluster["north"].expect_heard(mara, "Odo tells you*At dusk");

    cluster["south"].log_out(odo);
    cluster["north"].types(mara, "reply Wait for me");
    cluster.settle();
    cluster["north"].expect_heard(mara, "Odo is not in the world now, and will be told");
    assert!(cluster["south"].log_in(odo).contains("Wait for me"));
}

#[test]
fn a_letter_waits_for_a_realm_that_is_down_and_the_eleventh_comes_back() {
    let (mut cluster, mara, odo) = apart();
    cluster.cut("south");
    cluster.settle();
    for number in 1..=11 {
        cluster["north"].expect(mara, &format!("mail Odo Letter {number}"), "south, which is down");
        cluster.wait("10s");
    }
    cluster.mend("south");
    cluster.settle();
    cluster["north"].expect_heard(mara, "has come back. Odo has yet to read your last 10 letters");
    cluster["south"].expect(odo, "mail 10", "Letter 10");
    cluster["south"].expect(odo, "mail 11", "There is no letter 11");
}

#[test]
fn letters_old_and_under_way_follow_a_character_who_sails_and_so_does_whom_it_ignores() {
    let mut cluster = Cluster::of(&["north", "south"]);
    let [mara, rook] = ["Mara", "Rook"].map(|name| cluster["north"].commoner(name));
    let odo = cluster["south"].commoner("Odo");
    cluster.settle();
    cluster["south"].types(odo, "mail Mara Come south");
    cluster["north"].types(mara, "ignore Rook");
    cluster.wait("1s");
    cluster["south"].types(odo, "mail Mara Bring logs");
    cluster.exchange("south");
    cluster["north"].as_owner(mara, "#go jhelom_docks");
    cluster["north"].expect(mara, "sail south", "You sail for");
    cluster.settle();

    let mara = cluster["south"].stage.enter("Mara", Access::Player).unwrap();
    let read = cluster["south"].expect(mara, "mail", "Come south");
    assert_eq!(read.matches("Bring logs").count(), 1, "{read}");
    cluster["south"].expect(mara, "ignore", "You ignore Rook");
    cluster["north"].expect(rook, "tell Mara Come back", "does not want to hear from you");
    cluster.audit();
}

#[test]
fn chat_reaches_every_realm_once_and_with_the_database_down_only_this_one() {
    let (mut cluster, mara, odo) = apart();
    cluster["north"].expect(mara, "chat Logs for sale", "Logs for sale");
    cluster.settle();
    assert_eq!(cluster["south"].heard(odo).matches("Logs for sale").count(), 1);
    assert!(!cluster["north"].heard(mara).contains("Logs for sale"));
    cluster["south"].types(odo, "chat off");
    cluster["north"].types(mara, "chat Going cheap");
    cluster.settle();
    assert!(!cluster["south"].heard(odo).contains("Going cheap"));

    cluster.stop_database();
    cluster["north"].expect(mara, "chat Anyone?", "Only this realm heard that");
    for line in ["tell Odo Hello", "mail Odo Hello"] {
        cluster["north"].expect(mara, line, "The link to the other realms is down");
    }
}

#[test]
fn the_limit_on_lines_holds_and_a_page_carries_what_was_said_from_abroad() {
    let (mut cluster, mara, odo) = apart();
    let read: String = (0..40).map(|_| cluster["north"].types(mara, "tell Odo Buy my logs")).collect();
    cluster.settle();
    let let_through = read.matches("You tell Odo").count();
    assert!(read.contains("talking too fast") && let_through > 0);
    assert_eq!(cluster["south"].heard(odo).matches("Buy my logs").count(), let_through);
    cluster["south"].expect(odo, "page Mara pesters me", "The last lines that Mara said go with it");
}

#[test]
fn an_ignore_works_at_once_and_reaches_the_other_realm_when_it_can() {
    let (mut cluster, mara, odo) = apart();
    cluster.stop_database();
    cluster["south"].expect(odo, "ignore Mara", "You now ignore Mara");
    cluster.wait("1s");
    cluster.restart("south");
    cluster.start_database();
    cluster.exchange("north");
    // North has not heard of it yet, so south turns these away.
    cluster["north"].types_all(mara, &["tell Odo Psst", "mail Odo Psst", "chat Psst"]);
    cluster["south"].hush();
    cluster.settle();
    cluster["north"].expect_heard(mara, "has come back. Odo does not want to hear from you");
    assert!(!cluster["south"].heard(odo).contains("Psst"));
    cluster["north"].expect(mara, "tell Odo Psst", "Odo does not want to hear from you");

    cluster["south"].types(odo, "unignore Mara");
    cluster.wait("1s");
    cluster["north"].expect(mara, "tell Odo Friends?", "You tell Odo");
}

#[test]
fn a_mute_holds_in_every_realm_until_it_ends_or_any_realm_lifts_it() {
    let (mut cluster, mara, odo) = apart();
    cluster["north"].as_owner(mara, "#mute Odo 1h");
    cluster.wait("1s");
    cluster["south"].expect_heard(odo, "The staff have muted you for 1h");
    cluster.restart("south");
    cluster.wait("59m");
    cluster["south"].expect(odo, "chat Hello", "You are muted for another");
    cluster.wait("1m");
    cluster["south"].expect_no(odo, "chat Hello", "muted");

    cluster["south"].as_owner(odo, "#mute Mara 2d");
    cluster.wait("1s");
    assert!(cluster["north"].as_owner(mara, "#unmute Mara").contains("no longer muted"));
    cluster.wait("1s");
    assert!(cluster["south"].as_owner(odo, "#unmute Mara").contains("is not muted"));
}

#[test]
fn a_ban_of_an_account_ends_its_play_elsewhere_and_outlasts_a_restore() {
    let (mut cluster, mara, odo) = apart();
    let backup = cluster.back_up("north");
    assert!(cluster["north"].as_owner(mara, "#ban Odo 3d Rude").contains("The account odo is banned for 3d"));
    cluster.wait("1s");
    cluster["south"].expect_heard(odo, "banned until * UTC: Rude");
    assert!(cluster["south"].stage.log_in(odo).is_err());

    cluster.restore("north", &backup);
    cluster.settle();
    cluster["north"].log_in(mara);
    assert!(cluster["north"].as_owner(mara, "#unban Odo").contains("no longer banned"));
    cluster.wait("1s");
    cluster["south"].log_in(odo);
}

#[test]
fn a_realm_that_joins_does_not_put_back_a_ban_that_is_lifted_meanwhile() {
    let (mut cluster, mara, _) = apart();
    let networks: Vec<_> = (0..150).map(|last| format!("192.0.2.{last}")).collect();
    for verb in ["#ban", "#unban"] {
        for network in networks.iter().rev() {
            cluster["north"].as_owner(mara, &format!("{verb} {network}"));
        }
        for _ in 0..2 {
            cluster["north"].wait("1s");
            cluster.settle();
        }
        if verb == "#ban" {
            cluster.join("east", Town::with(&FIELD)).unwrap();
            assert_eq!(cluster["east"].world().tables.address_bans.len(), 150);
        }
    }
    cluster.wait("2s");
    assert!(cluster.realms().iter().all(|realm| cluster[realm].world().tables.address_bans.is_empty()));
}

/// Straight to the hub: the address is only a value, and no socket is opened.
#[tokio::test]
async fn a_world_that_joins_brings_its_bans_and_ignores_and_gets_the_clusters() {
    let (mut cluster, mara, _) = apart();
    cluster["north"].as_owner(mara, "#ban 192.0.2.0/24 1d Spam");
    cluster.wait("1s");
    let mut old = Town::with(&FIELD);
    let [gil, rook] = ["Gil", "Rook"].map(|name| old.commoner(name));
    old.as_owner(gil, "#ban 198.51.100.7 Bots");
    old.types(gil, "ignore Rook");
    old.as_owner(gil, "#mute Rook 2h");
    cluster.join("east", old).unwrap();

    for (realm, from, news) in [("east", "192.0.2.9", "banned until"), ("south", "198.51.100.7", "banned: Bots")] {
        let credentials = Credentials { name: "x".into(), password: "a secret".into(), address: from.parse().unwrap() };
        let refusal = cluster[realm].hub().log_in(credentials, LoginIntent::ConnectOrCreate).await.map(drop);
        assert!(refusal.unwrap_err().to_string().contains(news), "{realm}");
    }
    cluster["east"].expect(rook, "chat Hello", "You are muted");
    cluster["east"].expect(gil, "ignore", "You ignore Rook");
    assert!(cluster["north"].as_owner(mara, "#unmute Rook").contains("no longer muted"));
}
