//! Whatever can be played on the built-in maps can be played on an installation's.

use std::collections::BTreeSet;

use liegeward::Shard;
use liegeward_core::{content::Content, model::Facet};

use super::files::Installation;
use crate::{
    atlas::{inhabitants, position, tour, whereabouts},
    town::built_in_content,
};

fn nothing_is_missing(list: impl Fn(&Content) -> BTreeSet<String>) {
    let (wanted, found) = (list(&built_in_content()), list(&Installation::level().content(&Shard::default())));
    assert!(!wanted.is_empty());
    assert_eq!(wanted.difference(&found).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_creature_of_the_built_in_world_is_alive_on_both_facets() {
    let (town, built_in) = (Installation::level().town(), built_in_content());
    let wanted = built_in.spawns.values().flat_map(|spawn| &spawn.choices).map(|(id, _)| id);
    for facet in [Facet::Trammel, Facet::Felucca] {
        assert_eq!(inhabitants::missing(&town, facet, wanted.clone()), [""; 0]);
    }
}

#[test]
fn every_kind_of_fixture_is_there_but_the_doors() {
    nothing_is_missing(|content| {
        let fixtures = content.fixtures.values().filter_map(|it| it.item.as_ref().or(it.mobile.as_ref()));
        fixtures.filter(|id| !content.items.get(*id).is_some_and(|it| it.is("door"))).map(|it| it.to_string()).collect()
    });
}

#[test]
fn every_shop_has_its_sign() {
    nothing_is_missing(|content| {
        content.fixtures.keys().filter(|id| id.ends_with("_sign")).map(|it| it.to_string()).collect()
    });
}

#[test]
fn every_town_has_its_common_and_its_premises() {
    nothing_is_missing(|content| {
        let land = &content.servants.land;
        let commons = land.iter().flat_map(|land| &land.commons).map(|it| it.to_string());
        commons.chain(land.iter().flat_map(|land| &land.premises).map(|it| it.name.clone())).collect()
    });
}

#[test]
fn every_kind_of_landmark_and_every_rule_of_a_place_is_there() {
    nothing_is_missing(|content| {
        let kinds = content.places.keys().filter_map(|id| id.strip_prefix("britain_")).map(str::to_owned);
        kinds.chain(content.places.values().flat_map(|place| &place.rules).map(|it| it.to_string())).collect()
    });
}

#[test]
fn every_place_is_described_and_holds_its_own_spot_and_every_spawn_is_near_one() {
    let content = Installation::level().content(&Shard::default());
    for (id, place) in content.places.iter() {
        assert!(place.contains(place.as_written(Facet::Trammel)) && !place.description.is_empty(), "{id}");
    }
    for (id, spawn) in &content.spawns {
        let mut named = content.places.values().flat_map(|place| &place.areas);
        assert!(named.any(|area| area.overlaps(&spawn.areas[0])), "{id}");
    }
    assert_eq!(inhabitants::hostile_in_town(&content), [""; 0]);
}

#[test]
fn a_newcomer_can_go_to_every_listed_place_and_home_again() {
    let installation = Installation::level();
    let mut town = installation.empty_town();
    let mara = town.newcomer("Mara");
    tour(&mut town, mara);
    town.types(mara, "go jhelom square");
    assert_eq!(whereabouts(&town, mara), "jhelom_square");
}

#[test]
fn a_deed_claims_land_on_each_common_and_a_servant_may_stand_in_the_sandbox() {
    let installation = Installation::level();
    let mut town = installation.empty_town();
    let mara = town.player("Mara");
    town.types(mara, "#add servant_contract");
    town.types_all(mara, &["use contract", "Odo", "male"]);
    town.expect(mara, "look odo", "A servant of Mara");
    assert_eq!(position(&town, mara).x, 5504);
    for common in ["jhelom_common", "britain_common", "trinsic_common"] {
        town.types_all(mara, &[&format!("#go {common}"), "#add land_deed", "use it"]);
        town.expect(mara, "yes", "This land is now yours");
    }
}
