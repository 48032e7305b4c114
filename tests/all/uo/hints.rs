//! A hint names its command as a UO client must type it.

use liegeward_uo::wire::Serial;

use super::driver::*;

fn named(player: &UoPlayer, name: &str) -> Serial {
    let has_name = |serial: &&Serial| player.tooltip(**serial).iter().any(|line| line.contains(name));
    *player.mobiles.keys().filter(|serial| player.tooltips.contains_key(serial)).find(has_name).unwrap()
}

#[test]
fn perrin_names_a_command_as_it_is_typed_here() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    mara.double_click(named(&mara, "Perrin"));
    mara.answer(&["Taming a horse"]);
    mara.expect(r#"(or type "[tame horse")"#);
}

#[test]
fn a_missions_step_does_too_when_it_is_given_and_in_the_journal() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    mara.say("[talk Tobias");
    mara.wait("10s");
    mara.answer(&["A roof for the night"]);
    mara.expect(r#"type "[go stable"."#);
    mara.say("[journal");
    assert!(mara.gump().text().contains("[go"), "{}", mara.gump().text());
}

#[test]
fn a_tooltip_stays_narrow() {
    let shard = UoShard::start(&[]);
    let mara = shard.newcomer("Mara");
    let tooltip = mara.tooltip(named(&mara, "Perrin")).join("\n");
    assert!(tooltip.contains("complexion") && tooltip.lines().all(|line| line.len() <= 48), "{tooltip}");
}

#[test]
fn halt_which_hints_name_is_a_command_here_too() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.say("[halt");
    assert!(mara.journal.is_empty(), "{:?}", mara.journal);
}
