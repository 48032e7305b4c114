use std::fs;

use liegeward_core::rules::staff_templates::SpawnsInForce;

use super::*;

const HORSES: &str = "trammel/jhelom_horses";

#[test]
fn a_spawner_fills_at_once_refills_and_lasts_through_restart_and_reload() {
    let (mut town, gil, _) = evening();
    town.plays(gil, ADD_WOLVES, "The spawner wolves is saved");
    let wolves = town.world().residents(WOLVES).to_vec();
    assert!(wolves.len() == 4 && wolves.iter().all(|&wolf| town.world().within(8, gil, wolf)));
    town.restart();
    town.as_owner(gil, "#reload");
    assert_eq!(town.world().residents(WOLVES), wolves);
    town.types(gil, &format!("#remove {}", wolves[0]));
    town.expect(gil, "#spawner", "wolves * timberwolf * 3/4 * staff");
    town.wait("2m");
    assert_eq!(kinds_in(&town, WOLVES), ["timberwolf"; 4]);
}

#[test]
fn an_edit_keeps_what_is_not_retyped_and_neither_it_nor_removal_takes_a_tamed_creature() {
    let (mut town, gil, _) = evening();
    town.types_all(gil, ADD_WOLVES);
    let pet = town.world().residents(WOLVES)[0];
    town.types(gil, &format!("#tame {pet}"));
    town.plays(gil, &["#SPAWNER Edit  Wolves", "Dog", "", "0.5", "", ""], "is saved");
    assert_eq!(kinds_in(&town, WOLVES), ["dog"; 4]);
    town.expect(gil, "#spawner remove wolves", "is removed");
    town.restart();
    town.wait("5m");
    assert!(kinds_in(&town, WOLVES).is_empty() && town.world().mobile(pet).is_ok());
    town.expect(gil, "#spawner edit wolves", "There is no spawner wolves");
}

#[test]
fn a_spawner_of_items_clears_them_away() {
    let (mut town, gil, _) = evening();
    let items = town.world().all_items().len();
    town.plays(gil, &["#spawner add orchard", "apple", "", "", "", ""], "is saved");
    assert_eq!(town.world().all_items().len(), items + 3);
    town.types(gil, "#spawner remove orchard");
    assert_eq!(town.world().all_items().len(), items);
}

#[test]
fn a_wrong_answer_is_refused_as_in_a_file_and_the_form_comes_back_filled_in() {
    let (mut town, gil, _) = evening();
    town.types(gil, "#spawner add wolves");
    for (answers, cause) in [
        (["timberwolff", "4", "1", "2", "6"], "did you mean `timberwolf`"),
        (["timberwolf, apple", "", "", "", ""], "of creatures or of items"),
        (["timberwolf", "", "3", "", ""], "this is over `max_minutes`"),
        (["", "", "nan", "", ""], "this must be from 0"),
        (["", "101", "1", "", ""], "can be 100 at most"),
        (["", "four", "", "", ""], "is not a number"),
        (["", "4", "", "", "101"], "can be 100 at most"),
    ] {
        town.plays(gil, &answers, cause);
        assert!(SpawnsInForce::of(&town.world()).get(WOLVES).is_none());
    }
    town.plays(gil, &["", "", "", "", "6"], "is saved");
    town.expect(gil, "#spawner add wolves", "already");
    town.expect(gil, "#spawner add ../wolves", "A name is up to 60");
}

#[test]
fn a_spawner_of_the_files_is_changed_on_one_facet_and_can_be_put_back() {
    let (mut town, gil, _) = evening();
    town.expect(gil, "#spawner remove jhelom_horses", "is in the files");
    town.plays(gil, &["#spawner edit jhelom_horses", "", "2", "", "", ""], "is saved");
    town.restart();
    assert_eq!((kinds_in(&town, HORSES).len(), kinds_in(&town, "felucca/jhelom_horses").len()), (2, 4));
    town.expect(gil, "#spawner remove jhelom_horses", "as the files have it");
    assert_eq!(kinds_in(&town, HORSES).len(), 4);
}

#[test]
fn a_spawner_whose_creature_leaves_the_files_is_set_aside_until_it_returns() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) =
        (folder.path().join("templates/mobiles/own.toml"), "mobile = [{ id = 'warg', base_id = 'dog' }]");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, text).unwrap();
    let (mut town, gil, _) = evening_in(Town::plan().folder(folder.path()));
    town.plays(gil, &["#spawner add wolves", "warg", "", "", "", ""], "is saved");
    fs::remove_file(&file).unwrap();
    assert!(town.as_owner(gil, "#reload").contains("no longer fits the files"));
    town.expect(gil, "#spawner", "not in use");
    assert!(town.world_mut(liegeward_core::rules::staff::export::overlay).is_err());
    fs::write(&file, text).unwrap();
    town.as_owner(gil, "#reload");
    town.wait("1m");
    assert_eq!(kinds_in(&town, WOLVES), ["warg"; 3]);
}
