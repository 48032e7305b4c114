//! Magic as a UO client sends and sees it.

use liegeward_uo::wire::*;

use crate::uo::driver::UoShard;

const FIREBALL: u16 = 18;

#[test]
fn a_client_drops_a_scroll_on_its_book_opens_it_and_casts_with_a_cursor() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (book, scroll) = (mara.add("spellbook"), mara.add("scroll_of_fireball"));
    mara.double_click(mara.backpack());
    mara.give(scroll, 1, book);
    mara.double_click(book);
    let bits = (1_u64 << (FIREBALL - 1)).to_le_bytes();
    assert!(mara.saw(|packet| matches!(packet, FromServer::Spellbook(shown) if shown.spells == bits)));

    mara.owner("#add black_pearl");
    mara.owner("#set me magery 100");
    let bull = mara.add("bull");
    mara.send(Cast { spell: FIREBALL });
    mara.wait("1s");
    mara.expect("Vas Flam");
    mara.target(bull);
    assert!(mara.saw(|packet| matches!(packet, FromServer::Damage(damage) if damage.mobile == bull)));
}
