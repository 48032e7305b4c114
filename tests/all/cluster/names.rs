//! Characters' names and accounts, across a cluster.

use liegeward_core::{
    host::AccountCommand,
    model::Key,
    protocol::NewCharacter,
    rules::{
        characters,
        cluster::{self, Database, Status, membership},
    },
};

use super::harness::Cluster;
use crate::town::Town;

fn holder(cluster: &Cluster, seen_from: &str, name: &str) -> Option<Key> {
    cluster::character(&cluster[seen_from].world(), name).map(|entry| entry.realm.clone())
}

fn create(town: &Town, account: &str, name: &str) -> Result<(), String> {
    town.world_mut(|world| world.tables.accounts.get_or_default(account.into()).password = Some("a hash".into()));
    town.hub().create_character(account, &NewCharacter::named(name)).map(drop).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_name_that_is_taken_in_one_realm_is_refused_in_another_until_it_is_erased() {
    let mut cluster = Cluster::of(&["north", "south"]);
    assert_eq!(cluster::status(&cluster["south"].world()), Status::Up);
    let bill = cluster["north"].player("Bill");
    cluster.settle();
    assert_eq!(holder(&cluster, "south", "BILL").as_deref(), Some("north"));
    cluster.restart("south");
    cluster.settle();
    assert!(create(&cluster["south"], "other", "bill").unwrap_err().contains("already a character"));
    assert!(create(&cluster["south"], "other", "BiII").unwrap_err().contains("looks too much like"));

    cluster["north"].log_out(bill);
    cluster["north"].world_mut(|world| characters::delete(world, bill)).unwrap();
    cluster.settle();
    assert_eq!(create(&cluster["south"], "other", "Bill"), Ok(()));
}

#[test]
fn of_two_who_take_a_name_in_the_same_moment_the_second_gets_a_number() {
    let mut cluster = Cluster::of(&["north", "south"]);
    cluster["north"].player("Mara");
    let second = cluster["south"].player("Mara");
    cluster.settle();
    cluster["south"].expect_heard(second, "took the name Mara first, so you are Mara2");
    assert_eq!(holder(&cluster, "north", "mara2").as_deref(), Some("south"));
    assert_eq!(cluster["south"].world().character_named("Mara2"), Some(second));
    cluster.audit();
}

#[test]
fn an_account_has_seven_characters_in_the_whole_cluster_and_makes_none_in_an_outage() {
    let mut cluster = Cluster::of(&["north", "south"]);
    for name in ["Ada", "Bea", "Cyd", "Dee", "Eve", "Fay"] {
        create(&cluster["north"], "many", name).unwrap();
    }
    cluster.settle();
    cluster.stop_database();
    assert!(create(&cluster["south"], "many", "Gus").unwrap_err().contains("link to the other realms is down"));
    cluster.start_database();
    cluster.settle();
    create(&cluster["south"], "many", "Gus").unwrap();
    assert!(create(&cluster["south"], "many", "Hal").unwrap_err().contains("7 characters at most"));
}

#[test]
fn a_restored_realm_frees_the_names_made_since_and_does_not_revive_one_erased_since() {
    let mut cluster = Cluster::of(&["north", "south"]);
    let (old, stays) = (cluster["north"].player("Old"), cluster["north"].player("Stays"));
    cluster.settle();
    let backup = cluster.back_up("north");
    cluster["north"].player("Young");
    cluster["north"].log_out(old);
    cluster["north"].world_mut(|world| characters::delete(world, old)).unwrap();
    cluster.settle();
    cluster["south"].player("Old");
    cluster.settle();

    cluster.restore("north", &backup);
    assert!(cluster["north"].stage.log_in(stays).unwrap_err().to_string().contains("restored from a backup"));
    cluster.settle();
    cluster["north"].log_in(stays);
    assert_eq!(cluster["north"].world().character_named("Old"), None);
    assert_eq!(holder(&cluster, "north", "old").as_deref(), Some("south"));
    assert_eq!(holder(&cluster, "south", "young"), None);
    cluster.audit();
}

#[test]
fn a_world_with_clashing_names_does_not_join_and_a_retired_realm_frees_its_own() {
    let mut cluster = Cluster::of(&["north", "south"]);
    cluster["north"].player("Mara");
    cluster.settle();
    let played = || {
        let mut town = Town::new();
        town.player("Mara");
        town.player("Tom");
        town
    };
    let refusal = cluster.join("east", played()).unwrap_err().0;
    assert_eq!(refusal, "the cluster already has\n  the character Mara, which mara has in north");
    assert_eq!(cluster.with_database("north", |database| database.realms()).len(), 2);

    cluster.take("north");
    assert_eq!(cluster.with_database("north", |database: &mut Database| membership::remove_realm(database)), ["Mara"]);
    cluster.join("east", played()).unwrap();
    assert_eq!(holder(&cluster, "south", "tom").as_deref(), Some("east"));
    assert!(cluster["south"].world().tables.accounts.contains_key("tom"));
}

#[test]
fn an_ssh_key_opens_every_realm_and_an_account_adds_only_so_many_in_an_hour() {
    const KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILM+rvN+ot98qgEN796jTiQfZfG1KaT0PtFDJ/XFSqti";
    let mut cluster = Cluster::of(&["north", "south"]);
    let order = AccountCommand::Create { name: "mara".into(), hash: "a hash".into() };
    assert!(cluster["north"].hub().manage(order).unwrap().contains("as soon as this realm reaches its cluster"));
    cluster.settle();
    let mara = cluster["north"].player("Mara");
    let keys_in_south = |cluster: &mut Cluster| {
        cluster.settle();
        let account = cluster["south"].world().tables.accounts["mara"].clone();
        assert_eq!(account.password.as_deref(), Some("a hash"));
        account.ssh_keys
    };
    for _ in 0..20 {
        cluster["north"].expect(mara, &format!("sshkey add {KEY}"), "now opens the account");
        assert_eq!(keys_in_south(&mut cluster), [KEY]);
        cluster["north"].expect(mara, "sshkey remove 1", "is removed");
        assert!(keys_in_south(&mut cluster).is_empty());
    }
    cluster["north"].expect(mara, &format!("sshkey add {KEY}"), "many keys lately");
}

#[test]
fn a_console_is_told_which_realm_has_its_character() {
    let mut cluster = Cluster::of(&["north", "south"]);
    cluster["north"].hub().console_character(None).unwrap();
    cluster.settle();
    let south = cluster["south"].hub();
    assert!(south.console_character(Some("wanderer")).unwrap_err().to_string().contains("is in the realm of north"));
    let own = south.console_character(None).unwrap();
    assert_eq!(south.world().mobile(own).unwrap().name, "Wanderer2");
}
