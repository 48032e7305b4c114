//! Calling the staff.

use liegeward_uo::wire::HelpRequest;

use crate::{town::Town, uo::driver::UoShard};

#[test]
fn a_page_lasts_carries_what_was_said_and_is_answered_to_someone_offline() {
    let mut town = Town::new();
    let (mara, pest, _) = (town.commoner("Mara"), town.commoner("Pest"), town.commoner("Odo"));
    town.types_all(pest, &["say you smell", "tell Mara and worse", "tell Odo a secret", "quit"]);
    town.expect(mara, "page Pest's words are vile!", "The last lines that Pest said go with it");
    town.log_out(mara);
    town.restart();

    let warden = town.player("Warden");
    town.log_out(warden);
    assert!(town.log_in(warden).contains("1 page waits"));
    town.expect(warden, "#pages", "Mara (offline)*words are vile");
    let page = town.expect(warden, "#pages mara", "you smell");
    assert!(page.contains("and worse") && !page.contains("a secret"), "{page}");
    town.types(warden, "#pages answer Mara I have muted him.");
    town.expect(warden, "#pages", "No page is waiting");
    assert!(town.log_in(mara).contains("Warden of the staff answers your page: I have muted him."));
    town.expect(mara, "mail 1", "I have muted him.");
}

#[test]
fn talk_to_others_wipes_out_nothing_that_the_caller_was_told() {
    let mut town = Town::with(&["ultima.social.lines_per_minute=0"]);
    let (mara, pest, warden) = (town.commoner("Mara"), town.commoner("Pest"), town.player("Warden"));
    town.types(pest, "tell Mara you smell");
    for accomplice in ["Ada", "Ben", "Cal", "Dot", "Eve", "Fay"] {
        town.commoner(accomplice);
        town.types(pest, &format!("repeat 25 tell {accomplice} filler"));
    }
    town.types(mara, "page Pest is vile");
    town.expect(warden, "#pages mara", "you smell");
}

#[test]
fn an_account_has_one_page_of_five_lines_and_may_withdraw_it() {
    let mut town = Town::new();
    let (mara, warden) = (town.commoner("Mara"), town.player("Warden"));
    town.types_all(mara, &["page help"; 5]);
    town.expect_heard(warden, "Mara pages the staff");
    town.expect(mara, "page help", "A page holds 5 lines");
    town.expect(mara, "#pages", "You need the power");
    town.expect(mara, "page cancel", "You withdraw");
    town.expect(warden, "#pages close Mara", "no page waiting");
}

#[test]
fn bring_fetches_a_player_from_anywhere() {
    let mut town = Town::new();
    let (warden, mara) = (town.player("Warden"), town.newcomer("Mara"));
    town.types(warden, "#bring mara");
    assert!(town.world().within(1, warden, mara));
    town.expect_heard(mara, "Warden of the staff has brought you");
    town.log_out(mara);
    town.expect(warden, "#bring Mara", "not in the world");
}

#[test]
fn the_help_button_reports_a_player() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut pest) = (shard.player("Mara"), shard.player("Pest"));
    pest.say("you <b>smell");
    mara.send(HelpRequest {});
    mara.answer(&["Report a player"]);
    mara.answer(&["pest", "He is rude"]);
    mara.expect("number 1");
    shard.online.run(|town| {
        let warden = town.player("Warden");
        town.expect(warden, "#pages answer Mara", "you <b>smell");
        town.types(warden, "Thank you");
    });
    mara.settle();
    mara.expect("answers your page: Thank you");
}
