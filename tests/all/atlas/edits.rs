//! An edit to a fixture or a spawn that is already in the world.

use std::{fs, path::Path};

use liegeward::Shard;
use liegeward_core::model::{EntityId, Facet, ItemPlace, MobileId, Position, terrain::Scenery};
use tempfile::TempDir;

use crate::town::Town;

pub fn write_template(overlay: &Path, folder: &str, text: &str) {
    let folder = overlay.join("templates").join(folder);
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("own.toml"), text)).unwrap();
}

/// A world with one more fixture, which an author in the sandbox is editing.
struct Workshop {
    town: Town,
    mara: MobileId,
    overlay: TempDir,
}

impl Workshop {
    fn new(keys: &str) -> Workshop {
        let overlay = TempDir::new().unwrap();
        let mut town = Town::plan().folder(overlay.path()).build();
        let mut workshop = Workshop { mara: town.player("Mara"), town, overlay };
        workshop.edit(keys);
        workshop
    }

    fn edit(&mut self, keys: &str) {
        let entry = format!("fixture = [{{ id = 'own', facet = 'trammel', {keys} }}]");
        write_template(self.overlay.path(), "fixtures", &entry);
        self.town.expect(self.mara, "#reload", "are reloaded");
        self.town.audit();
    }

    fn fixture(&self) -> EntityId {
        self.town.world().tables.spawning.fixture("trammel/own").unwrap()
    }

    fn x_of(&self, entity: impl Into<EntityId>) -> Option<u16> {
        self.town.world().position_of(entity).ok().map(|at| at.x)
    }

    fn items(&self) -> usize {
        self.town.world().all_items().len()
    }

    fn put_gold_in(&mut self, container: EntityId) -> EntityId {
        let gold = self.town.add_item(self.mara, "gold 7");
        let inside = ItemPlace::Inside(container.item().unwrap(), None);
        self.town.world_mut(|world| world.move_item(gold, inside)).unwrap();
        gold.into()
    }
}

#[test]
fn an_edited_sign_moves_and_reads_anew_and_an_unedited_one_is_left_alone() {
    let mut shop = Workshop::new("item = 'sign', place = 'sandbox', x = 1, props.text = 'Open'");
    let (first, items) = (shop.fixture(), shop.items());
    shop.town.restart();
    assert_eq!(shop.fixture(), first);
    shop.edit("item = 'sign', place = 'sandbox', x = 2, props.text = 'Shut'");
    shop.town.expect(shop.mara, "look sign", "It reads: Shut");
    assert_eq!((shop.x_of(shop.fixture()), shop.items()), (Some(322), items));
}

#[test]
fn a_door_that_is_moved_while_open_is_shut_in_its_new_doorway() {
    let mut shop = Workshop::new("item = 'door', x = 321, y = 320");
    shop.town.types(shop.mara, "2e");
    shop.edit("item = 'door', x = 330, y = 320");
    shop.town.wait("1m");
    assert_eq!(shop.x_of(shop.fixture()), Some(330));
}

#[test]
fn a_container_moves_with_what_it_holds() {
    let mut shop = Workshop::new("item = 'large_crate', x = 321, y = 320");
    let gold = shop.put_gold_in(shop.fixture());
    shop.edit("item = 'large_crate', x = 330, y = 320");
    assert_eq!(shop.x_of(gold), Some(330));
}

#[test]
fn a_container_that_is_replaced_stays_until_it_is_empty() {
    let mut shop = Workshop::new("item = 'large_crate', x = 321, y = 320");
    let old = shop.fixture();
    let gold = shop.put_gold_in(old);
    shop.edit("item = 'well', x = 330, y = 320");
    assert_eq!((shop.x_of(gold), shop.x_of(shop.fixture())), (Some(321), Some(330)));
    shop.town.types(shop.mara, "get gold from crate");
    shop.town.restart();
    assert_eq!((shop.x_of(gold), shop.x_of(old)), (Some(320), None));
}

#[test]
fn a_creature_that_a_player_has_tamed_is_not_touched() {
    let mut shop = Workshop::new("mobile = 'horse', x = 321, y = 320");
    let horse = shop.fixture();
    shop.town.types_all(shop.mara, &["#tame horse", "all stay"]);
    shop.edit("mobile = 'horse', name = 'Dobbin', x = 340, y = 320");
    shop.edit("mobile = 'cow', x = 340, y = 320");
    assert_eq!((shop.x_of(horse), shop.x_of(shop.fixture())), (Some(321), Some(340)));
}

#[test]
fn a_guide_is_moved_renamed_and_retasked_and_still_knows_a_players_mission() {
    let mission = "{ type = 'mission', data = { subject = 'Winter stores', mission = 'winter_stores' } }";
    let message = "{ type = 'message', data = { subject = 'Weather', text = 'Rain by noon.' } }";
    let mut shop =
        Workshop::new(&format!("mobile = 'servant', name = 'Odo', x = 321, y = 320, props.tasks = [{mission}]"));
    let (guide, mara) = (shop.fixture(), shop.mara);
    shop.town.types_all(mara, &["talk to Odo", "winter stores", "#add log 10"]);
    shop.edit(&format!("mobile = 'servant', name = 'Udo', x = 319, y = 320, props.tasks = [{message}, {mission}]"));
    shop.town.wait("4h");
    assert_eq!((shop.fixture(), shop.x_of(guide)), (guide, Some(319)));
    shop.town.types(mara, "give 10 log to Udo");
    shop.town.expect(mara, "inventory", "coin");
    shop.town.types(mara, "talk to Udo");
    shop.town.expect(mara, "weather", "Rain by noon.");
}

#[test]
fn a_merchant_takes_the_counter_along_and_sends_a_customers_goods_to_the_bank() {
    let merchant = |x, profit| {
        let line = format!("{{ container = 'large_crate', trade = 1, min_quality = 1, profit = {profit} }}");
        format!("mobile = 'servant', x = {x}, y = 320, props.tasks = [{{ type = 'merchant', lines = [{line}] }}]")
    };
    let mut shop = Workshop::new(&merchant(321, 0));
    let logs = shop.town.add(shop.mara, "log 5");
    shop.town.types(shop.mara, "put log in crate");
    let counter = shop.town.world().containers_of(logs.item().unwrap()).next().unwrap();
    shop.edit(&merchant(340, 5));
    assert_eq!(shop.x_of(counter), Some(340));
    assert_eq!(shop.town.world().holder(logs.item().unwrap()), Some(shop.mara));
}

#[test]
fn a_spawn_that_is_moved_has_its_wild_creatures_in_the_new_area_and_leaves_a_pet_alone() {
    let Workshop { mut town, mara, overlay } = Workshop::new("item = 'sign', x = 300, y = 300");
    let mut flock_at = |x: u16| {
        let area = format!("{{ x1 = {x}, y1 = 320, x2 = {x}, y2 = 322 }}");
        let keys = format!("mobile_ids = ['sheep'], max = 2, min_minutes = 5, max_minutes = 9, areas = [{area}]");
        write_template(overlay.path(), "spawns/trammel", &format!("spawn = [{{ id = 'flock', {keys} }}]"));
        town.types_all(mara, &["#reload", "wait 11s", "#tame sheep"]);
        let world = town.world();
        world.residents("trammel/flock").iter().map(|&sheep| world.position_of(sheep).unwrap().x).collect::<Vec<_>>()
    };
    assert_eq!((flock_at(322), flock_at(370)), (vec![322], vec![370, 370]));
    town.expect(mara, "pets", "sheep");
}

#[test]
fn a_circle_of_the_greatest_radius_covers_the_whole_map() {
    let desert = "layer = 1000\nshapes = [{ circle = [100, 100, 65535], ground = 'sand' }]";
    let shard = Shard { files: vec![("templates/maps/desert.toml".into(), desert.into())], ..Shard::default() };
    let terrain = shard.load(None).unwrap().terrain;
    assert_eq!(terrain.scenery(Position::new(Facet::Trammel, 7000, 4000, 0)), Scenery::Sand);
}
