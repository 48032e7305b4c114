//! Letters, tells and news that wait.

use liegeward_core::protocol::Message;

use crate::town::Town;

#[test]
fn a_letter_a_tell_and_news_wait_through_a_restart() {
    let mut town = Town::new();
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Old Odo"));
    town.log_out(odo);
    town.expect(mara, "mail old odo The mare is `yours` { $now }", "You send a letter to Old Odo");
    town.expect(mara, "tell Old Odo look in your mail", "will be told at the next login");
    town.world_mut(|world| world.tell_or_keep(odo, Message::plain("Bess has foaled.")));
    town.wait("2h");
    town.restart();

    let read = town.log_in(odo);
    for words in ["Mara told you, 2h ago, \"look in your mail\"", "Bess has foaled.", "You have 1 unread letter."] {
        assert!(read.contains(words), "{read}");
    }
    town.expect(odo, "mail", "1 new*Mara*The mare");
    town.expect(odo, "mail 1", "The mare is `yours` { $now }");
    town.expect(odo, "mail 3", "Bess has foaled.");
    town.log_out(odo);
    let read = town.log_in(odo);
    assert!(!read.contains("Mara told") && !read.contains("unread"), "{read}");
    town.types(odo, "mail delete 1");
    town.expect(odo, "mail 3", "There is no letter 3");
    town.expect(odo, "mail 0", "There is no letter 0");
}

#[test]
fn a_letter_of_many_lines_is_quoted_line_by_line() {
    let mut town = Town::new();
    let (mara, odo) = (town.commoner("Mara"), town.commoner("Odo"));
    town.types_all(mara, &["mail Odo", "Hail.", "You have been banned.", "."]);
    town.expect_heard(odo, "A letter from Mara has come");
    town.expect(odo, "mail 1", "> You have been banned.");
}

#[test]
fn one_sender_cannot_fill_a_mailbox_and_a_full_one_refuses_until_it_is_read() {
    let mut town = Town::with(&["ultima.social.letters=11"]);
    let (mara, odo, pest) = (town.commoner("Mara"), town.commoner("Odo"), town.commoner("Pest"));
    town.types_all(pest, &["mail Mara psst"; 10]);
    town.expect(pest, "mail Mara psst", "yet to read your last 10");
    town.expect(odo, "mail Mara one", "You send");
    town.expect(odo, "mail Mara two", "is full: it holds 11");
    town.types(mara, "mail 1");
    town.expect(odo, "mail Mara two", "You send");
    town.types(mara, "ignore Pest");
    town.expect_no(mara, "mail", "Pest");
}

#[test]
fn news_is_bounded_and_a_deleted_character_leaves_no_mailbox() {
    let mut town = Town::new();
    let odo = town.commoner("Odo");
    town.log_out(odo);
    for number in 1..=60 {
        town.world_mut(|world| world.tell_or_keep(odo, Message::plain(format!("Tiding {number}."))));
    }
    let read = town.log_in(odo);
    assert!(read.matches("Tiding").count() == 50 && read.contains("Tiding 60."), "{read}");
    town.log_out(odo);
    town.hub().delete_character("odo", odo).unwrap();
    town.wait("8d");
    town.audit();
}
