//! Magic as a UO client and the console send and see it.

use liegeward_uo::wire::*;

use crate::{
    console::driver::Driver,
    town::Town,
    uo::driver::{UoPlayer, UoShard},
};

const FIREBALL: u16 = 18;
const BLESS_ICON: u16 = 1048;

/// The seconds and the title of each icon of that number that was sent, or `None` where it was taken away.
fn buffs(player: &UoPlayer, icon: u16) -> Vec<Option<(u16, String)>> {
    let mut found = Vec::new();
    for packet in &player.passing {
        if let FromServer::Buff(buff) = packet
            && buff.icon == icon
        {
            found.push(buff.details.first().map(|shown| (shown.seconds, shown.arguments.clone())));
        }
    }
    found
}

#[test]
fn a_buff_icon_is_sent_once_comes_back_at_login_with_the_time_left_and_goes_with_its_spell() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#set me magery 100");
    let scroll = mara.add("scroll_of_bless");
    mara.double_click(mara.backpack());
    mara.double_click(scroll);
    mara.target(mara.me);
    mara.wait("20s");
    assert_eq!(buffs(&mara, BLESS_ICON), [Some((120, "\tBless".to_owned()))]);
    drop(mara);
    let mut mara = shard.returning("Mara");
    assert!(matches!(buffs(&mara, BLESS_ICON)[..], [Some((90..=101, _))]), "{:?}", buffs(&mara, BLESS_ICON));
    mara.hush();
    mara.wait("102s");
    assert_eq!(buffs(&mara, BLESS_ICON), [None]);
}

#[test]
fn a_client_raises_a_field_on_the_ground_and_picks_a_shape_from_a_gump() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#set me magery 120");
    mara.owner("#set me intelligence 100");
    let (field, polymorph) = (mara.add("scroll_of_fire_field"), mara.add("scroll_of_polymorph"));
    mara.double_click(mara.backpack());
    mara.double_click(field);
    mara.target_ground(Point { x: mara.at().x + 3, ..mara.at() });
    mara.wait("2s");
    assert_eq!(mara.items.values().filter(|item| item.graphic == 0x3996).count(), 5);
    mara.double_click(polymorph);
    mara.wait("3s");
    mara.answer(&["a wolf"]);
    assert_eq!(mara.mobile(mara.me).state.body, 0xE1);
}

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

#[test]
fn the_console_shows_a_timed_effect_in_its_header_and_the_time_left_in_status() {
    let town = Town::new();
    let mut console = Driver::join(town.hub(), "Mara");
    for line in ["#set me magery 100", "#add scroll_of_agility", "cast agility me", "status"] {
        console.type_line(line);
    }
    console.expect_shown("UNDER AGILITY");
    console.expect_shown("Agility for 2m");
}
