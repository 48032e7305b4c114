//! One account in every realm, on real processes.

use liegeward_uo::{
    client::{Client, Fault, Profile},
    wire::{Era, GameLogin, LoginRefused, NewCharacter, Version},
};

use super::{
    postgres::Postgres,
    realm::{eventually, serve, site, stop},
};

const PASSWORD: &str = "open-sesame";
const CHEAP_HASHES: &str = "[server]\npassword_hash_kib = 8\n";

#[test]
#[ignore = "needs PostgreSQL"]
fn a_uo_client_is_listed_the_realms_that_are_up_and_is_relayed_to_the_one_that_it_chooses() {
    let postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", CHEAP_HASHES), site(&postgres, "south", CHEAP_HASHES));
    let (in_north, in_south) = (serve(&north), serve(&south));
    let servers = || Client::servers(in_north.uo, "mara", PASSWORD).unwrap_or_default();
    eventually("south is listed", || servers() == ["North", "South"]);

    let (_, oldest) = Era::FIRST_VERSIONS[0];
    for (name, version) in [("Mara", oldest), ("Odo", Version([67, 0, 102, 0])), ("Tom", Version([7, 0, 33, 1]))] {
        let profile = Profile { version, encrypted: true, ultima_live: true };
        let mut client = Client::connect_to_realm(in_north.uo, "south", profile, name, PASSWORD).unwrap();
        client.create(NewCharacter { name: name.into(), ..NewCharacter::default() }).unwrap();
        in_south.logs(&format!("{name} came in"));
    }

    let guess = GameLogin { key: 0xF700_0001, account: "mara".into(), password: "a guess".into() };
    let refusal = Client::resume(in_south.uo, Profile::default(), guess).map(drop);
    assert!(matches!(refusal, Err(Fault::Refused(LoginRefused::WRONG_PASSWORD))));

    stop(in_south);
    eventually("south is not listed", || servers() == ["North"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_new_password_in_one_realm_ends_the_sessions_in_another() {
    let postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", ""), site(&postgres, "south", ""));
    let (_in_north, in_south) = (serve(&north), serve(&south));
    let mut mara = in_south.player("create", "Mara");
    eventually("north has the account", || north.run(&["account", "password", "mara"], "a-new-password\n").succeeded);
    mara.reads("This account has a new password");
    in_south.dial("connect Mara open-sesame").reads("The name or the password is wrong");
    in_south.player_with("connect", "Mara", "a-new-password");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_text_player_at_the_wrong_realm_is_told_the_address_and_may_make_another_character() {
    let postgres = Postgres::start();
    let (north, south) = (site(&postgres, "north", CHEAP_HASHES), site(&postgres, "south", CHEAP_HASHES));
    let (in_north, in_south) = (serve(&north), serve(&south));
    in_north.player("create", "Mara");
    eventually("south knows of her", || {
        let revisions = "SELECT bool_and((heartbeat::json #>> '{cursor,revision}')::int >= 2) FROM liegeward.realms";
        postgres.sql(revisions) == "t"
    });
    let directions = format!("Mara is in the realm of north. Connect to {} to go on.", in_north.telnet);
    in_south.dial("connect Mara open-sesame").reads(&directions);
    in_south.dial("Mara\r\nopen-sesame").reads(&directions);
    in_south.dial("connect mara/Odo open-sesame");
    in_south.logs("Odo came in");
    in_south.dial("connect mara/mara open-sesame").reads(&directions);
}
