//! What a graphical client must be told, since it cannot work it out.

use liegeward_core::model::terrain::BlockPosition;
use liegeward_core::model::{Area, Facet};
use liegeward_core::rules::missions;
use liegeward_uo::client::{Place, Profile};
use liegeward_uo::wire::*;

use super::driver::*;
use crate::town::built_in_content;

const COUNTER: u16 = 0xB3E;

#[test]
fn the_login_screens_list_seven_characters_and_describe_the_city_without_arguments() {
    let screen = UoShard::start(&[]).connect("mara", Profile::default()).unwrap().screen;
    assert_ne!(screen.features & 0x1000, 0);
    assert_eq!(screen.characters.unwrap().cities[0].place[4], 3_000_001);
}

#[test]
fn a_pet_answers_an_order_with_words_and_a_sound_but_picking_up_is_not_told() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.say("all follow me");
    mara.expect("No follower of yours is near enough");
    mara.pet("horse");
    let dagger = mara.add("dagger");
    mara.hush();
    mara.lift(dagger, 1);
    mara.send(DropItem { item: dagger, at: mara.at(), onto: Serial::WORLD });
    assert_eq!(mara.journal, []);
    mara.say("all follow me");
    assert!(mara.journal.iter().any(|line| line.speaker == Serial::WORLD), "{:?}", mara.journal);
    assert!(mara.saw(|packet| matches!(packet, FromServer::Sound(_))));
}

#[test]
fn a_ghost_is_told_what_to_do() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#kill me");
    mara.expect("You are a ghost");
}

#[test]
fn felucca_is_desolate_and_comes_with_a_warning() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let Point { x, y, .. } = mara.at();
    for (facet, season, warned) in [("felucca", Season::DESOLATION, true), ("trammel", Season::SUMMER, false)] {
        mara.hush();
        mara.owner(&format!("#go {x} {y} {facet}"));
        assert_eq!((mara.season, mara.heard("other players may attack you")), (season, warned));
    }
}

#[test]
fn a_thing_dropped_on_a_counter_lies_there_and_can_be_taken_back() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let terrain = &built_in_content().terrain;
    let counter_in = |area: Area| {
        let at = BlockPosition::of_tile(Facet::Trammel, area.x1.midpoint(area.x2), area.y1.midpoint(area.y2));
        let counter = *terrain.block(at).statics.iter().find(|thing| thing.id == COUNTER)?;
        at.tiles().nth(counter.index()).map(|(x, y)| Point { x, y, z: counter.z + 6 })
    };
    let top = terrain.painted_areas().into_iter().find_map(counter_in).unwrap();
    mara.owner(&format!("#go {} {}", top.x, top.y));
    let dagger = mara.add("dagger");
    mara.lift(dagger, 1);
    mara.send(DropItem { item: dagger, at: top, onto: Serial::WORLD });
    assert_eq!(mara.item(dagger).place, Place::Ground(top), "{:?}", mara.journal);
    mara.give(dagger, 1, mara.backpack());
    assert_eq!(mara.item(dagger).place.holder(), Some(mara.backpack()));
}

#[test]
fn what_is_left_of_a_split_stack_stays_where_it_was() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let gold = mara.carried(GOLD);
    let place = mara.item(gold).place;
    mara.lift(gold, 1);
    assert_eq!(mara.items.values().find(|item| item.graphic == GOLD).unwrap().place, place);
}

#[test]
fn a_bags_tooltip_follows_what_a_typed_command_puts_in_it() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    let bag = mara.add("bag");
    mara.add("katana");
    mara.say("[put katana in bag");
    let filled = mara.tooltip(bag).join("\n");
    assert!(filled.contains("Holds 1 item"), "{filled}");
}

#[test]
fn a_tooltip_follows_its_text_and_keeps_its_units_small() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let (bag, dagger) = (mara.add("bag"), mara.add("dagger"));
    let empty = mara.tooltip(bag);
    mara.give(dagger, 1, bag);
    mara.settle();
    let filled = mara.tooltip(bag).join("\n");
    assert!(filled != empty.join("\n") && filled.contains("Holds 1 item"), "{filled}");
    assert!(filled.contains("Weighs") && !filled.contains(" g") && !filled.contains(" kg"), "{filled}");
}

#[test]
fn music_is_that_of_the_smallest_place_that_has_any() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    for (place, tune) in
        [("jhelom_bank", Some(12)), ("jhelom_tavern", Some(34)), ("kingswood", Some(27)), ("sandbox", None)]
    {
        mara.owner(&format!("#go {place}"));
        assert_eq!(mara.music, tune, "{place}");
    }
}

#[test]
fn the_quest_arrow_follows_a_mission_until_it_is_put_away() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    let (player, servant) = (mara.id(), mara.id());
    shard.online.run(move |town| {
        let giver = missions::state::MissionGiver { servant, task: 0 };
        town.world_mut(|world| missions::start(world, player, &"the_quiet_way".into(), giver)).unwrap();
    });
    mara.settle();
    let spot =
        |place: &str| built_in_content().places.get(place).map(|it| it.on(Facet::Trammel)).map(|at| (at.x, at.y));
    assert_eq!(mara.arrow, spot("jhelom_temple"));
    mara.owner("#go britain_temple");
    assert_eq!(mara.arrow, None);
    mara.owner("#go britain_bank");
    assert_eq!(mara.arrow, spot("britain_temple"));
    mara.send(ArrowClick { with_right_button: true });
    assert_eq!(mara.arrow, None);
    mara.say("[arrow quiet");
    assert_eq!(mara.arrow, spot("britain_temple"));
    mara.say("[abandon quiet");
    assert_eq!(mara.arrow, None);
}

#[test]
fn things_that_were_made_together_do_not_lie_on_top_of_each_other() {
    use liegeward_core::model::{ContainerSpot, ItemId};
    let spots: Vec<_> = (0..8).map(|nth| ContainerSpot::scattered(ItemId(ItemId::FIRST.0 + 5000 + nth))).collect();
    for (index, one) in spots.iter().enumerate() {
        for other in &spots[..index] {
            assert!(one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) >= 12, "{spots:?}");
        }
    }
}
