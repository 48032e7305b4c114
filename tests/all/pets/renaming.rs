//! Rename.

use liegeward_core::{
    model::MobileId,
    protocol::{Event, Query, View},
};

use super::owner_of;
use crate::town::Town;

fn name(town: &Town, pet: MobileId) -> String {
    town.world().mobile(pet).unwrap().name.to_string()
}

#[test]
fn a_name_is_1_to_16_letters_and_not_a_banned_one() {
    let (mut town, mara, horse) = owner_of("horse");
    for (wanted, answer) in [
        ("Abcdefghijklmnopq", "1 to 16 letters"),
        ("R2D2", "1 to 16 letters"),
        ("Black Bess", "1 to 16 letters"),
        ("Bess!", "1 to 16 letters"),
        ("LORD", "isn't very polite"),
        ("Administrator", "isn't very polite"),
        ("B", "Pet a horse renamed to B"),
        ("Abcdefghijklmnop", "Pet B renamed to Abcdefghijklmnop"),
    ] {
        town.expect(mara, &format!("rename {horse} {wanted}"), answer);
    }
}

#[test]
fn the_players_around_see_the_new_name() {
    let (mut town, mara, _) = owner_of("horse");
    let odo = town.player("Odo");
    town.keep_events(odo);
    town.types(mara, "rename horse Bess");
    assert!(town.events(odo).iter().any(|event| matches!(event, Event::MobileChanged(look) if look.name == "Bess")));
}

#[test]
fn the_name_stays_through_a_ride_and_the_stable_and_goes_at_release() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types_all(
        mara,
        &["#add stablemaster", "rename horse Bess", "rename Bess Meg", "mount Meg", "dismount", "stable Meg", "claim"],
    );
    assert_eq!(name(&town, horse), "Meg");
    town.types_all(mara, &["Meg release", "yes"]);
    assert_eq!(name(&town, horse), "a horse");
}

#[test]
fn the_owner_renames_a_pet_nobody_a_summon_and_staff_any_creature() {
    let (mut town, mara, horse) = owner_of("horse");
    let (odo, summon) = (town.commoner("Odo"), town.summon(mara, true));
    let may = |town: &Town, who, pet| {
        matches!(town.query(who, Query::Health(pet)), Some(View::Health { may_rename: true, .. }))
    };
    assert_eq!([may(&town, mara, horse), may(&town, mara, summon), may(&town, odo, horse)], [true, false, false]);
    town.expect(mara, &format!("rename {summon} Wisp"), "cannot be renamed");
    town.expect(odo, &format!("rename {horse} Mine"), "is not yours");
    town.types(mara, "#power Odo demigod");
    town.expect(odo, &format!("rename {horse} Mine"), "renamed to Mine");
    town.expect(odo, "rename Mara Mine", "is not yours");
}
