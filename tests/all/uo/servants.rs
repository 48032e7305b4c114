use liegeward_uo::wire::*;

use super::driver::*;

const TALK: u32 = 3_006_146;

fn summon(player: &mut UoPlayer, name: &str) -> Serial {
    let contract = player.add("servant_contract");
    player.double_click(contract);
    player.answer(&[name, "Female"]);
    *player.mobiles.iter().find(|(_, mobile)| mobile.name.contains(name)).unwrap().0
}

#[test]
fn a_servant_is_summoned_instructed_and_talked_to_by_gumps() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let servant = summon(&mut mara, "Nell");
    assert_eq!(mara.mobile(servant).state.body, 0x191);
    let (subject, paper) = ("<b>Hours</b> }{ @1@", mara.add("task_instruction"));
    mara.give(paper, 1, servant);
    mara.answer(&["Message"]);
    mara.answer(&[subject, "Dawn to dusk."]);

    odo.choose(servant, TALK);
    assert!(odo.gump().text().contains(subject), "{}", odo.gump().text());
    odo.answer(&["Hours"]);
    assert!(odo.heard("Dawn to dusk.") || odo.gump().text().contains("Dawn to dusk."));
}

#[test]
fn a_form_left_empty_comes_back_and_one_that_is_cancelled_costs_nothing() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let servant = summon(&mut mara, "Nell");
    let paper = mara.add("task_instruction");
    mara.give(paper, 1, servant);
    mara.answer(&["Message"]);
    mara.answer(&["Hours"]);
    assert!(mara.gump().text().contains("cannot be empty"));
    let cancel = mara.gump().answer().reply;
    mara.client.screen.gumps.clear();
    mara.send(cancel);
    assert!(mara.gumps.is_empty() && mara.item(paper).place.holder() == Some(mara.backpack()));
}
