use liegeward_uo::wire::*;

use super::driver::*;

const MAGIC_ARROW: u16 = 5;
const TELEPORT: u16 = 22;
const RECALL: u16 = 32;

/// With the book that they cast from.
fn mage(shard: &UoShard) -> (UoPlayer, Serial) {
    let mut mage = shard.player("Mara");
    for reagent in ["black_pearl", "blood_moss", "mandrake_root", "sulfurous_ash"] {
        mage.add(&format!("{reagent} 10"));
    }
    mage.owner("#set me magery 120");
    let book = mage.add("full_spellbook");
    (mage, book)
}

#[test]
fn a_spellbook_opens_by_double_click_or_macro_with_its_spells_counted_from_one() {
    let shard = UoShard::start(&[]);
    let (mut mara, book) = mage(&shard);
    let by_macro = TextCommand { kind: TextCommand::OPEN_SPELLBOOK, text: "1".into() };
    for opening in [FromClient::from(DoubleClick { thing: book }), by_macro.into()] {
        mara.hush();
        mara.send(opening);
        assert!(mara.saw(|packet| *packet == OpenContainer::new(book, OpenContainer::SPELLBOOK).into()));
        let has_magic_arrow =
            |shown: &Spellbook| shown.first_spell == 1 && shown.spells[0] & 1 << (MAGIC_ARROW - 1) != 0;
        assert!(mara.saw(|packet| matches!(packet, FromServer::Spellbook(shown) if has_magic_arrow(shown))));
    }
}

#[test]
fn each_way_of_casting_shows_the_words_the_gesture_and_the_missile() {
    let shard = UoShard::start(&[]);
    let (mut mara, book) = mage(&shard);
    let ways = |target| -> [FromClient; 4] {
        [
            Cast { spell: MAGIC_ARROW }.into(),
            TextCommand { kind: TextCommand::CAST, text: "5".into() }.into(),
            TextCommand { kind: TextCommand::CAST_FROM_BOOK, text: format!("5 {}", book.0) }.into(),
            CastOn { spell: MAGIC_ARROW, target }.into(),
        ]
    };
    for way in 0..4 {
        let sheep = mara.add("sheep");
        mara.hush();
        mara.send(ways(sheep)[way].clone());
        mara.wait("2s");
        if mara.cursor.is_some() {
            mara.target(sheep);
            mara.wait("2s");
        }
        assert_eq!(mara.expect("In Por Ylem").mode, modes::SPELL);
        assert!(mara.saw(|packet| matches!(packet, FromServer::Gesture(gesture) if gesture.kind == 11)));
        assert!(
            mara.saw(|packet| matches!(packet, FromServer::Effect(arrow) if arrow.target == sheep)),
            "{:?}",
            mara.journal
        );
        mara.owner(&format!("#remove {}", sheep.0));
    }
}

#[test]
fn teleport_takes_a_spot_on_the_ground_and_recall_a_rune() {
    let shard = UoShard::start(&[]);
    let (mut mara, _) = mage(&shard);
    let (rune, spot) = (mara.add("britain_rune"), Point { x: mara.at().x + 7, ..mara.at() });
    mara.send(Cast { spell: TELEPORT });
    mara.wait("3s");
    mara.target_ground(spot);
    mara.wait("3s");
    assert_eq!(mara.at(), spot);

    mara.send(Cast { spell: RECALL });
    mara.wait("3s");
    mara.target(rune);
    mara.wait("3s");
    mara.expect("Britain");
    assert!(mara.mobiles.len() > 1);
}

#[test]
fn a_summons_health_bar_never_offers_to_rename_it() {
    const AIR_ELEMENTAL: u16 = 60;
    let shard = UoShard::start(&[]);
    let (mut mara, _) = mage(&shard);
    mara.add("spider_silk 10");
    for pool in ["intelligence", "mana"] {
        mara.owner(&format!("#set me {pool} 100"));
    }
    mara.send(Cast { spell: AIR_ELEMENTAL });
    mara.wait("8s");
    let summon = *mara.mobiles.keys().find(|&&it| it != mara.me).unwrap_or_else(|| panic!("{:#?}", mara.journal));
    mara.owner(&format!("#set {} poison lesser", summon.0));
    mara.settle();
    assert!(mara.mobile(summon).poisoned && !mara.mobile(summon).may_rename);
}

#[test]
fn a_static_that_is_aimed_at_stands_for_its_tile_whatever_height_comes_with_it() {
    let shard = UoShard::start(&[]);
    let (mut mara, _) = mage(&shard);
    let spot = Point { x: mara.at().x + 3, ..mara.at() };
    mara.send(Cast { spell: TELEPORT });
    mara.wait("3s");
    let cursor = mara.take_cursor();
    mara.send(Target { x: spot.x, y: spot.y, z: spot.z + 5, graphic: 0x519, ..cursor });
    mara.wait("3s");
    assert_eq!(mara.at(), spot);
}
