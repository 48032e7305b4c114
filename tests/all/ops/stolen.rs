//! Taking back a stolen account.

use liegeward_core::{
    host::{AccountCommand, hash_password},
    model::MobileId,
    protocol::NewCharacter,
};
use liegeward_uo::{
    client::{Client as UoClient, Fault, Profile},
    wire::GameLogin,
};

use super::program::{Site, assert_has};
use crate::{
    telnet::{self, Client},
    town::Town,
    uo::driver::{PASSWORD, UoShard},
};

/// Opens a connection of the account at each stage of a login, and expects that `act` ends them all.
fn ends_every_connection(act: impl FnOnce(&UoShard), news: &str) {
    let shard = UoShard::start(&[]);
    let mut in_the_world = shard.player("Tom");
    shard.online.run(|town| town.hub().create_character("tom", &NewCharacter::named("Bess")).unwrap());
    let mut by_telnet = Client::open(telnet::listen(&shard.online));
    by_telnet.expect(&format!("connect tom/bess {PASSWORD}"), "Jhelom Square");
    let mut at_the_list = shard.connect("tom", Profile::default()).unwrap();
    let relay = UoClient::relay(shard.address, Profile::default(), "tom", PASSWORD).unwrap();
    let mut bystander = shard.player("Pia");

    act(&shard);

    assert!(matches!(in_the_world.client.wait_for(|_| false), Err(Fault::Closed)));
    in_the_world.expect(news);
    assert_has(&by_telnet.rest(), news);
    assert!(matches!(at_the_list.wait_for(|_| false), Err(Fault::Closed)));
    let on_the_way = GameLogin { key: relay.key, account: "tom".into(), password: PASSWORD.into() };
    assert!(matches!(UoClient::resume(shard.address, Profile::default(), on_the_way), Err(Fault::Refused(_))));
    bystander.say("still here");
    bystander.expect("still here");
}

fn order(shard: &UoShard, order: AccountCommand) {
    shard.online.run(|town| town.hub().manage(order).unwrap());
}

#[test]
fn a_reset_password_ends_every_connection_of_the_account() {
    let hash = hash_password("pearl-barley", 8).unwrap();
    ends_every_connection(
        |shard| order(shard, AccountCommand::SetPassword { name: "tom".into(), hash }),
        "new password",
    );
}

#[test]
fn a_ban_ends_every_connection_of_the_account() {
    let ban = AccountCommand::Ban { name: "Bess".into(), terms: "Stolen".into() };
    ends_every_connection(|shard| order(shard, ban), "banned: Stolen");
}

#[test]
fn the_owner_of_an_account_puts_a_thief_out_by_changing_the_password() {
    let change = |shard: &UoShard| {
        let mut owner = Client::open(telnet::listen(&shard.online));
        owner.send_line(&format!("password tom\n{PASSWORD}\npearl-barley\npearl-barley"));
        owner.until("is changed");
    };
    ends_every_connection(change, "new password");
}

#[test]
fn a_password_that_staff_reset_in_game_ends_the_session() {
    let site = Site::new();
    let server = site.serve(&[]);
    let mut odo = server.player("create", "Odo");
    site.prints(&["console"], "#password Odo the Bald\n", "no account or character");
    site.prints(&["console"], "#password Odo\n", "is now");
    odo.reads("has a new password");
}

/// Staff, and Tom, who has deleted his character with a pet and a fortune.
fn after_a_deletion(settings: &[&str]) -> (Town, MobileId, MobileId) {
    let mut town = Town::with(settings);
    let (gil, tom) = (town.player("Gil"), town.player("Tom"));
    town.types_all(tom, &["#set me bank 4321", "#add horse", "#tame it"]);
    town.log_out(tom);
    town.hub().delete_character("tom", tom).unwrap();
    assert_eq!(town.hub().characters("tom"), []);
    (town, gil, tom)
}

#[test]
fn a_deleted_character_comes_back_whole_within_a_week() {
    let (mut town, gil, tom) = after_a_deletion(&[]);
    assert_has(&town.hub().manage(AccountCommand::List).unwrap(), "tom: Tom (deleted)");
    assert!(town.hub().create_character("gil", &NewCharacter::named("Tom")).is_err());
    town.wait("6d");
    town.restart();
    town.expect(gil, "#undelete tom", "Tom is back on the account tom");
    town.wait("2d");

    town.log_in(tom);
    town.expect(tom, "balance", "4321");
    town.expect(tom, "pets", "horse");
    town.audit();
}

#[test]
fn a_deleted_character_is_erased_after_a_week_or_at_once_if_the_shard_says_so() {
    for (days, wait) in [(7, "169h"), (0, "1s")] {
        let (mut town, _, tom) = after_a_deletion(&[&format!("server.deleted_characters_days={days}")]);
        town.wait(wait);
        assert!(town.world().mobile(tom).is_err());
        assert!(town.hub().manage(AccountCommand::Undelete { character: "Tom".into() }).is_err());
        town.audit();
    }
}

#[test]
fn making_and_deleting_characters_neither_grows_the_world_nor_pushes_the_real_one_out() {
    let (town, _, tom) = after_a_deletion(&[]);
    for _ in 0..20 {
        let junk = town.hub().create_character("tom", &NewCharacter::named("Tom")).unwrap();
        town.hub().delete_character("tom", junk).unwrap();
    }
    assert_eq!(town.world().tables.accounts["tom"].characters.len(), 7);
    town.hub().manage(AccountCommand::Undelete { character: "Tom2".into() }).unwrap();
    assert_eq!(town.hub().characters("tom"), [(tom, "Tom2".into())]);
    town.audit();
}
