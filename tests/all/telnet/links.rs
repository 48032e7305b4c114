use super::{Client, client::PASSWORD, listen};
use crate::town::Online;

#[test]
fn two_players_see_and_hear_each_other() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let mut mara = Client::create(address, "Mara");
    let mut odo = Client::create(address, "Odo");
    mara.until("Odo enters the world.");
    odo.expect("look", "Mara");
    odo.types("say Grüße; 馬 \x1b[2J`here`");
    mara.until("Odo says, \"Grüße; 馬 `here`\"");
    odo.send_line("quit");
    assert_eq!(mara.until("Odo leaves the world."), "\nOdo leaves the world.");
}

#[test]
fn a_dropped_link_is_resumed_with_what_was_missed() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let mut odo = Client::create(address, "Odo");
    let mut mara = Client::create(address, "Mara");
    mara.stop_sending();
    mara.rest();
    odo.types("tell Mara are you there?");

    let read = Client::open(address).expect(&format!("connect Mara {PASSWORD}"), "where you left off");
    assert!(read.contains("Odo tells you, \"are you there?\"") && read.contains("Jhelom Square"), "{read}");
    odo.types("");
    assert!(!odo.text().contains("Mara leaves"));
}

#[test]
fn a_character_whose_player_stays_away_leaves_the_world() {
    let online = Online::start(&["telnet.seconds_to_resume=0"]);
    let address = listen(&online);
    let mut odo = Client::create(address, "Odo");
    drop(Client::create(address, "Mara"));
    odo.until("Mara leaves the world.");
}

#[test]
fn a_second_login_takes_over_from_the_first() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let mut first = Client::create(address, "Mara");
    let mut second = Client::open(address);
    second.types(&format!("connect Mara {PASSWORD}"));
    assert!(first.rest().contains("taken over by another connection"));
    drop(first);
    second.expect("who", "1 player online");
}

#[test]
fn a_piped_script_runs_to_its_end_after_the_input_has_closed() {
    let online = Online::start(&[]);
    let mut client = Client::open(listen(&online));
    client.send(b"create Mara open-sesame\n3n\nsay arrived");
    client.stop_sending();
    assert!(client.rest().contains("You say, \"arrived\""));
}

#[test]
fn of_more_pasted_lines_than_the_queue_holds_none_is_lost() {
    let online = Online::start(&[]);
    let mut client = Client::create(listen(&online), "Mara");
    let read = client.types(&format!("5n{}", "\ntime".repeat(270)));
    assert_eq!(read.matches("It is ").count(), 270);
}

#[test]
fn a_long_line_is_refused_and_an_endless_one_closes_only_its_own_connection() {
    let online = Online::start(&[]);
    let address = listen(&online);
    let mut odo = Client::create(address, "Odo");
    let mut mara = Client::create(address, "Mara");
    mara.expect(&format!("say {}", "a".repeat(5000)), "That line is too long");
    mara.send(&[b'a'; 100_000]);
    assert!(mara.rest().contains("That line is too long"));
    assert!(!odo.expect("who", "1 player online").contains("aaa"));
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let settings = ["limits.queued_output_kib=64", "telnet.seconds_to_resume=0"];
    let online = Online::start(&settings);
    let address = listen(&online);
    let mut odo = Client::create(address, "Odo");
    let _mara = Client::create(address, "Mara");
    let flood = "a".repeat(100_000);
    while online.run(|town| town.world().online().count()) > 1 {
        let flood = flood.clone();
        online.run(move |town| {
            let mara = town.world().character_named("Mara").unwrap();
            town.world_mut(|world| world.tell(mara, flood.into()));
        });
    }
    odo.until("Mara leaves the world.");
}
