use liegeward_uo::wire::*;

use super::driver::*;

#[test]
fn speech_is_echoed_and_heard_in_its_manner_hue_and_script() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    mara.say("Grüß dich, 馬");
    mara.send(Say { mode: modes::EMOTE, text: "*bows*".into(), ..Say::default() });
    mara.send(Say { mode: modes::YELL, keywords: vec![0x9E], text: "wie spät".into(), hue: 0 });
    mara.send(SayAscii { mode: modes::WHISPER, hue: 0, text: "psst".into() });
    odo.settle();
    for listener in [&mara, &odo] {
        let heard: Vec<_> =
            listener.journal.iter().filter(|line| line.name == "Mara").map(|line| (line.mode, &*line.text)).collect();
        let said = [
            (modes::SAY, "Grüß dich, 馬"),
            (modes::EMOTE, "*bows*"),
            (modes::YELL, "wie spät"),
            (modes::WHISPER, "psst"),
        ];
        assert_eq!(heard, said);
    }
}

#[test]
fn a_command_is_never_spoken_even_if_the_client_found_keywords_in_it() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    for text in ["#add bank", "[time", ".time"] {
        mara.hush();
        mara.send(Say { text: text.into(), keywords: vec![0x02, 0x9E], ..Say::default() });
        assert!(mara.heard("You need the power") || mara.heard("It is "), "{:?}", mara.journal);
    }
    mara.say("... [well]");
    odo.settle();
    assert_eq!(odo.journal.iter().map(|line| &*line.text).collect::<Vec<_>>(), ["... [well]"]);
}

#[test]
fn staff_commands_work_for_a_character_with_the_power() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#power implementor");
    mara.say("#set me animal_lore 77.5");
    assert_eq!(mara.skills[&2].value, 775);
}

#[test]
fn what_a_typed_command_shows_comes_as_a_gump() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let shown = [
        ("[status", "followers 0/5"),
        ("[pets", "no followers"),
        ("[inventory", "gold coins"),
        ("[skills", "Animal Taming"),
        ("[who", "Mara"),
        ("[look", "andbox"),
        ("[places", "Jhelom"),
        ("[map", "Surroundings"),
        ("[help", "[inventory"),
        ("[help pets", "[pets"),
    ];
    for (line, words) in shown {
        mara.say(line);
        assert!(mara.gump().text().contains(words), "{line}: {}", mara.gump().text());
    }
    assert_eq!(mara.gumps.len(), 1, "each replaces the last");
}

#[test]
fn a_name_comes_by_label_name_plate_health_bar_and_tooltip() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let horse = mara.add("horse");
    assert_eq!(
        (&*mara.mobile(horse).name, mara.mobile(horse).hits, mara.mobile(horse).may_rename),
        ("a horse", 100, false)
    );
    assert!(mara.tooltip(horse)[0].to_lowercase().contains("a horse"));
    mara.send(Click { thing: horse });
    assert_eq!((mara.expect("a horse").mode, mara.expect("a horse").speaker), (modes::LABEL, horse));
    mara.client.screen.mobiles.get_mut(&horse).unwrap().name.clear();
    mara.send(NameRequest { mobile: horse });
    assert_eq!(mara.mobile(horse).name, "a horse");
}

#[test]
fn nothing_is_told_of_a_serial_that_is_out_of_view_or_made_up() {
    let shard = UoShard::start(&[]);
    let (mut mara, far_away) = (shard.player("Mara"), shard.newcomer("Odo"));
    let known = mara.tooltips.len();
    for thing in [far_away.me, far_away.backpack(), Serial(0), Serial(0x7000_0008), Serial::WORLD] {
        mara.send(TooltipRequest { things: vec![thing] });
        mara.send(Inquiry { kind: Inquiry::STATUS, mobile: thing });
        mara.send(Click { thing });
        mara.double_click(thing);
        mara.double_click(Serial(thing.0 | DoubleClick::PAPERDOLL));
        assert_eq!(mara.open_menu(thing), [0; 0]);
    }
    assert!(mara.tooltips.len() == known && !mara.heard("Odo") && mara.passing.is_empty(), "{:?}", mara.passing);
}

#[test]
fn skill_and_stat_locks_are_kept() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.send(LockSkill { skill: 35, lock: 2 });
    mara.send(LockStat { stat: 1, lock: 1 });
    mara.send(LockSkill { skill: 999, lock: 9 });
    drop(mara);
    let mara = shard.returning("Mara");
    assert_eq!(mara.skills[&35].lock, 2);
    assert!(mara.saw(|packet| matches!(packet, FromServer::StatLocks(stats) if stats.locks == 0b00_01_00)));
}

#[test]
fn what_is_meant_for_a_guild_is_not_spoken_aloud() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    for mode in [modes::GUILD, modes::ALLIANCE] {
        mara.hush();
        mara.send(Say { mode, text: "a secret".into(), ..Say::default() });
        odo.settle();
        assert!(mara.heard("in no guild") && odo.journal.is_empty());
    }
}

#[test]
fn townsfolk_answer_to_keywords_in_any_language_however_many_come() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    for person in ["banker", "stablemaster", "hire_fighter"] {
        mara.add(person);
    }
    for (keyword, answer) in [(0x01, 1_042_759), (0x09, 502_671), (0x162, 1_043_256)] {
        mara.send(Say { text: "bitte".into(), keywords: vec![keyword; 60], ..Say::default() });
        mara.expect_cliloc(answer);
    }
    for keyword in [0x00, 0x02, 0x3C] {
        mara.send(Say { text: "bitte 5".into(), keywords: vec![keyword], ..Say::default() });
    }
    assert!(mara.heard("You withdraw 5") && mara.shop.is_some() && mara.worn(mara.me, layers::BANK).is_some());
}

#[test]
fn a_paperdoll_brings_the_tooltips_of_what_is_worn_and_the_older_request_works_too() {
    let shard = UoShard::start(&[]);
    let (mut mara, odo) = (shard.player("Mara"), shard.player("Odo"));
    mara.settle();
    mara.double_click(odo.me);
    assert!(
        mara.saw(|packet| matches!(packet, FromServer::Paperdoll(doll) if (doll.mobile, doll.flags) == (odo.me, 0)))
    );
    assert!(mara.tooltip(mara.worn(odo.me, 5).unwrap().serial)[0].contains("shirt"));
    mara.client.screen.tooltips.clear();
    mara.send(OldTooltipRequest { thing: odo.me });
    assert_eq!(mara.tooltip(odo.me)[0], "Odo");
}

#[test]
fn the_macros_for_a_bow_and_a_salute_are_acted_out() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    for (action, text) in (0..).zip(["bow", "salute"]) {
        mara.send(TextCommand { kind: TextCommand::GESTURE, text: text.into() });
        odo.settle();
        assert!(odo.saw(|packet| *packet == Gesture { mobile: mara.me, kind: 7, action, variant: 0 }.into()), "{text}");
    }
}
