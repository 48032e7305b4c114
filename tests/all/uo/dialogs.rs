use liegeward_uo::wire::*;

use super::driver::*;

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
