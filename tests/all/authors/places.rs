//! A place's facet, a fixture's hue and a quick spawn.

use liegeward_core::model::{EntityId, Facet, LedgerReason};

use super::Folder;
use crate::town::Town;

#[test]
fn a_place_on_one_facet_is_not_on_the_other() {
    let arena = "[[place]]\nid = 'arena'\nname = 'the Arena'\nfacet = 'felucca'\nx = 1380\ny = 3762\n\
                 areas = [{ x1 = 1379, y1 = 3761, x2 = 1381, y2 = 3763 }]\nrules = ['no_recall']";
    let mut town = Town::plan()
        .file("templates/places/own.toml", arena)
        .file("templates/fixtures/own.toml", "fixture = [{ id = 'board', item = 'sign', place = 'arena', x = 1 }]")
        .build();
    let mara = town.newcomer("Mara");
    town.expect_no(mara, "places", "Arena");
    town.expect(mara, "go arena", "That is on Felucca.");
    town.types(mara, "#go 1380 3762");
    town.expect_no(mara, "look", "Arena");

    town.types(mara, "#go arena");
    assert_eq!(town.world().position_of(mara).unwrap().facet, Facet::Felucca);
    town.expect(mara, "look", "the Arena");
    let boards = ["trammel/board", "felucca/board"].map(|id| town.world().tables.spawning.fixture(id).is_some());
    assert_eq!(boards, [false, true]);
}

#[test]
fn a_fixture_takes_its_hue_and_loses_it_again() {
    let fixtures = |hue: &str| {
        format!(
            "fixture = [{{ id = 'box', item = 'bag', place = 'sandbox', x = 3{hue} }},\n\
             {{ id = 'nag', mobile = 'horse', place = 'sandbox', x = 5{hue} }}]"
        )
    };
    let hues = |town: &Town| {
        let world = town.world();
        ["trammel/box", "trammel/nag"].map(|id| match world.tables.spawning.fixture(id).unwrap() {
            EntityId::Item(id) => world.item(id).unwrap().hue,
            EntityId::Mobile(id) => world.mobile(id).unwrap().hue,
        })
    };
    let folder = Folder::with(&[("templates/fixtures/own.toml", &fixtures(", hue = 33"))]);
    let mut town = folder.plan().build();
    let mara = town.player("Mara");
    town.restart();
    assert_eq!(hues(&town), [33, 33]);
    folder.write("templates/fixtures/own.toml", &fixtures(""));
    town.types(mara, "#reload");
    assert_eq!(hues(&town), [0, 0]);
}

#[test]
fn half_a_minute_is_thirty_seconds() {
    let flock = "spawn = [{ id = 'flock', mobile_ids = ['sheep'], min_minutes = 0.5, max_minutes = 0.5, \
                 areas = [{ x1 = 1377, y1 = 3758, x2 = 1384, y2 = 3769 }] }]";
    let mut town = Town::plan().file("templates/spawns/trammel/flock.toml", flock).build();
    let sheep = town.world().residents("trammel/flock")[0];
    town.world_mut(|world| world.remove_mobile(sheep, LedgerReason::SPAWNS).unwrap());
    town.wait("29s");
    assert!(town.world().residents("trammel/flock").is_empty());
    town.wait("2s");
    assert_eq!(town.world().residents("trammel/flock").len(), 1);
}
