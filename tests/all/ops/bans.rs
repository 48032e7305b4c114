//! Bans with an end and by address, and staff commands that could hit the wrong person.

use liegeward_core::{
    host::{AccountCommand, Credentials, LoginIntent},
    protocol::NewCharacter,
};
use liegeward_uo::{
    client::{Client as UoClient, Fault, Profile},
    wire::LoginRefused,
};

use super::program::{Site, assert_has};
use crate::{
    telnet::{self, Client},
    town::Town,
    uo::driver::{PASSWORD, UoShard},
};

const CHEAP_HASH: &str = "server.password_hash_kib=8";

/// Straight to the hub: the address is only a value, and no socket is opened.
async fn log_in(town: &Town, from: &str, name: &str) -> Result<(), String> {
    let credentials = Credentials { name: name.into(), password: PASSWORD.into(), address: from.parse().unwrap() };
    town.hub().log_in(credentials, LoginIntent::ConnectOrCreate).await.map(drop).map_err(|error| error.to_string())
}

#[test]
fn an_end_is_a_span_or_a_date_and_a_mistyped_one_bans_nobody() {
    let mut town = Town::new();
    let (gil, _odo) = (town.player("Gil"), town.commoner("Odo"));
    for typed in ["7", "2020-01-01 Rude", "2999-13-01", "until noon", "0s", "500years"] {
        town.expect(gil, &format!("#ban Odo {typed}"), "is no end for a ban");
    }
    town.expect(gil, "#bans", "Nobody is banned");
    for (typed, answer, listed) in [
        ("3d Rude", "The account odo is banned for 3d.", "UTC * Rude"),
        ("for 2 Weeks Rude", "banned for 14d.", "UTC * Rude"),
        ("until 2099-01-31 Rude", "banned for", "2099-01-31 00:00:0"),
        ("forever 3 strikes", "is banned.", "forever * 3 strikes"),
        ("for a 3rd time", "is banned.", "forever * for a 3rd time"),
    ] {
        town.expect(gil, &format!("#ban Odo {typed}"), answer);
        town.expect(gil, "#bans", listed);
    }
}

#[test]
fn a_ban_runs_out_by_itself() {
    let mut town = Town::new();
    let (gil, odo) = (town.player("Gil"), town.commoner("Odo"));
    town.types(gil, "#ban Odo 1h Rude");
    town.expect_heard(odo, "banned until * UTC: Rude");
    town.restart();
    assert!(town.stage.log_in(odo).is_err());

    town.world_mut(|world| {
        let ban = world.tables.accounts.get_mut("odo").unwrap().ban.as_mut().unwrap();
        ban.ends_at = ban.ends_at.map(|end| end - 3600);
    });
    town.log_in(odo);
    town.expect(gil, "#bans", "Nobody is banned");
    town.expect(gil, "#unban Odo", "is not banned");
}

#[test]
fn a_banned_player_reads_why_and_until_when_on_uo_and_telnet() {
    let shard = UoShard::start(&[]);
    let (mut gil, mut odo) = (shard.player("Gil"), shard.player("Odo"));
    gil.owner("#power demigod");
    gil.say("#ban Odo 2d Sold a lame horse");
    assert!(matches!(odo.client.wait_for(|_| false), Err(Fault::Closed)));
    odo.expect("banned until");

    let news = "This account is banned until * UTC: Sold a lame horse";
    assert_has(&UoClient::servers(shard.address, "odo", PASSWORD).unwrap().join(" "), news);
    assert!(matches!(shard.connect("odo", Profile::default()), Err(Fault::Refused(LoginRefused::BLOCKED))));
    let mut by_telnet = Client::open(telnet::listen(&shard.online));
    by_telnet.send_line(&format!("connect odo {PASSWORD}"));
    by_telnet.until("This account is banned until");
}

#[tokio::test]
async fn a_ban_covers_an_address_or_a_network_and_no_other() {
    let mut town = Town::with(&[CHEAP_HASH]);
    let gil = town.player("Gil");
    log_in(&town, "2001:db8:1::5", "pest").await.unwrap();
    town.expect(gil, "#ban address:pest Spam", "The address 2001:db8:1::/64 is banned.");
    town.expect(gil, "#ban 192.0.2.77/24 1d Spam", "The address 192.0.2.0/24 is banned for 1d.");
    town.expect(gil, "#ban 0.0.0.0/0", "a /8 network at most");
    town.restart();

    for banned in ["2001:db8:1::9", "192.0.2.1", "::ffff:192.0.2.200"] {
        assert_has(&log_in(&town, banned, "fresh").await.unwrap_err(), "Your address is banned");
    }
    log_in(&town, "2001:db8:2::9", "pest").await.unwrap();
    town.expect(gil, "#unban 192.0.2.0/24", "no longer banned");
    log_in(&town, "192.0.2.1", "fresh").await.unwrap();
}

#[tokio::test]
async fn staff_ban_no_address_that_their_equals_play_from_nor_a_proxy_by_mistake() {
    let mut town = Town::with(&[CHEAP_HASH]);
    let gil = town.commoner("Gil");
    town.as_owner(gil, "#power demigod");
    log_in(&town, "192.0.2.1", "chief").await.unwrap();
    town.hub().create_character("chief", &NewCharacter::named("Ysolde")).unwrap();
    town.as_owner(gil, "#power Ysolde archangel");
    town.expect(gil, "#ban 192.0.2.0/24", "as much power as you");

    log_in(&town, "127.0.0.1", "pest").await.unwrap();
    town.expect(gil, "#ban address:pest", "came from this machine");
}

#[test]
fn the_command_line_bans_an_address_and_ends_its_connections() {
    let site = Site::new();
    let server = site.serve(&[]);
    let mut odo = server.player("create", "Odo");
    site.prints(&["account", "ban", "127.0.0.1", "12h", "Too", "loud"], "", "is banned for 12h");
    odo.reads("Your address is banned until");
    server.dial("create Pia open-sesame").reads("Your address is banned until");
    site.prints(&["account", "list"], "", "odo: Odo; last from 127.0.0.1");
    site.prints(&["account", "list"], "", "127.0.0.1/32: banned until * Too loud");
    site.succeeds(&["account", "unban", "127.0.0.1"], "");
    server.player("connect", "Odo");
}

#[tokio::test]
async fn a_name_that_could_mean_two_accounts_is_refused_with_a_way_to_say_each() {
    let mut town = Town::with(&[CHEAP_HASH]);
    let gil = town.player("Gil");
    for (account, character) in [("bob", "Aldric"), ("pest", "Bob"), ("sly", "Aldric the Bold"), ("10.0.0.1", "Ten")] {
        log_in(&town, "127.0.0.1", account).await.unwrap();
        town.hub().create_character(account, &NewCharacter::named(character)).unwrap();
    }
    let both = "\"account:bob\" or \"character:Bob\"";
    let refused = town.hub().manage(AccountCommand::Ban { name: "Bob".into(), terms: String::new() });
    assert_has(&refused.unwrap_err().to_string(), both);
    assert!(town.hub().manage(AccountCommand::SetPassword { name: "Bob".into(), hash: String::new() }).is_err());
    town.expect(gil, "#ban Bob", both);
    town.expect(gil, "#unban Bob", both);
    town.expect(gil, "#ban Aldric the Bold is rude", "\"character:Aldric\" or \"character:Aldric the Bold\"");
    town.expect(gil, "#ban 10.0.0.1", "\"address:10.0.0.1\" or \"account:10.0.0.1\"");
    town.expect(gil, "#bans", "Nobody is banned");

    town.expect(gil, "#ban character:Bob", "The account pest is banned");
    town.expect(gil, "#ban \"character:Aldric the Bold\" Rude", "The account sly is banned");
    town.expect(gil, "#ban \"Aldric\" the Bold says so", "The account bob is banned");
}

#[test]
fn a_staff_command_does_not_hit_someone_nearer_whose_name_is_alike() {
    let mut town = Town::new();
    let (gil, mara, _near) = (town.player("Gil"), town.newcomer("Mara"), town.commoner("Mara the Bold"));
    for line in ["#set Mara bank 0", "#kill Mara", "#inventory Mara clear"] {
        town.expect(gil, line, &format!("the character Mara (id {mara}), or Mara the Bold"));
    }
    town.expect(gil, &format!("#set {mara} bank 0"), "You set bank of Mara to 0");

    town.commoner("Mara 3");
    town.expect(gil, "#jail Mara 3", "Put the name that you mean in quotes");
    town.types(gil, "#jail \"Mara\" 3");
    assert!(town.world().mobile(mara).unwrap().fighter.is_jailed());
}

#[test]
fn a_span_just_past_the_longest_that_can_be_counted_is_no_end() {
    let mut town = Town::new();
    let (gil, _odo) = (town.player("Gil"), town.commoner("Odo"));
    town.expect(gil, &format!("#ban Odo until {}s 1000ms", u64::MAX), "is no end for a ban");
    town.expect(gil, "#ban Odo 1d 12h Rude", "banned for 1d 12h.");
}
