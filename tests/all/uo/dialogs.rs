use liegeward_core::model::{Direction, Skill};
use liegeward_uo::wire::*;

use super::driver::*;

#[test]
fn a_cursor_is_answered_only_under_its_own_id_even_by_a_cancel() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.say("all follow");
    mara.say("all kill");
    let old = mara.take_cursor();
    assert_eq!(old.intent, Target::HARMFUL);
    mara.use_skill(Skill::AnimalLore);
    mara.send(Target { x: 0xFFFF, y: 0xFFFF, ..old.clone() });
    mara.send(Target { thing: horse, ..old });
    assert!(mara.gumps.is_empty());
    mara.target(horse);
    assert!(mara.gump().text().contains("a horse (tame)"));
}

#[test]
fn a_cancelled_cursor_takes_no_later_answer() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.use_skill(Skill::AnimalLore);
    let cursor = mara.take_cursor();
    mara.send(Target { x: 0xFFFF, y: 0xFFFF, ..cursor.clone() });
    mara.send(Target { thing: horse, ..cursor });
    assert!(mara.gumps.is_empty());
}

#[test]
fn a_reply_to_a_gump_or_menu_that_is_not_open_does_nothing() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    for kind in [0, 461, 0x1000, 0x1001, 0x2001, u32::MAX] {
        mara.send(GumpReply { sender: mara.me, kind, button: 1, ..GumpReply::default() });
    }
    mara.send(MenuChoice { thing: mara.me, index: 0 });
    assert!(mara.journal.is_empty() && mara.passing.is_empty() && mara.gumps.is_empty());
}

#[test]
fn menu_entries_without_a_cliloc_are_behind_options() {
    const OPTIONS: u32 = 1_015_326;
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    assert_eq!(mara.open_menu(horse).last(), Some(&OPTIONS));
    mara.choose(horse, OPTIONS);
    mara.open_menu(horse);
    assert!(mara.gumps.is_empty(), "the world keeps one menu, so a new one closes the old one's gump");
    mara.choose(horse, OPTIONS);
    mara.answer(&["Ride"]);
    assert!(mara.worn(mara.me, layers::MOUNT).is_some());
}

#[test]
fn the_help_button_offers_a_way_out() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let stuck_at = mara.at();
    mara.send(HelpRequest {});
    mara.answer(&["I am stuck"]);
    mara.answer(&["Jhelom"]);
    mara.wait("31s");
    assert_ne!(mara.at(), stuck_at);
}

#[test]
fn a_serial_is_taken_for_where_it_is_and_not_for_where_the_client_says() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.say("all stay");
    mara.walk(Direction::East, 14);
    mara.use_skill(Skill::AnimalLore);
    let (cursor, Point { x, y, z }) = (mara.take_cursor(), mara.at());
    mara.send(Target { thing: horse, x, y, z, ..cursor });
    mara.expect_cliloc(500_446);
}

#[test]
fn a_menu_that_was_opened_by_the_owner_does_nothing_for_them_once_the_pet_is_free() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let dog = mara.pet("dog");
    let guard = mara.open_menu(dog).iter().position(|&cliloc| cliloc == 3_006_107).unwrap();
    let index = mara.menu.as_ref().unwrap().entries[guard].index;
    mara.say("dog release");
    mara.answer(&["Yes"]);
    mara.hush();
    mara.send(MenuChoice { thing: dog, index });
    assert!(mara.status.followers == 0 && mara.journal.iter().all(|line| line.cliloc != Some(1_049_671)));
}

#[test]
fn a_form_opens_where_the_last_one_was_and_takes_no_reply_that_was_meant_for_that() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (stuck_at, mut late) = (mara.at(), GumpReply::default());
    for _ in 0..2 {
        mara.say("[stuck");
        mara.send(GumpReply { button: 1, ..late.clone() });
        assert!([0, mara.gump().kind].contains(&late.kind));
        late = mara.gump().answer().reply;
        mara.answer(&["Cancel"]);
    }
    mara.wait("31s");
    assert_eq!(mara.at(), stuck_at);
}

#[test]
fn the_clients_answer_to_a_cursor_that_the_server_took_back_does_not_cancel_the_next() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.pet("horse");
    mara.use_skill(Skill::AnimalLore);
    let (old, me) = (mara.cursor.clone().unwrap(), mara.id());
    shard.online.run(move |town| town.world_mut(|world| world.close_cursor(me)));
    mara.settle();
    assert!(mara.cursor.is_none());
    mara.use_skill(Skill::AnimalLore);
    mara.send(Target { x: 0xFFFF, y: 0xFFFF, ..old });
    mara.target(horse);
    assert_eq!(mara.gumps.len(), 1);
}
