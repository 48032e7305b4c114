//! Finds the template for a type that a spawner names.

use std::collections::HashMap;

use liegeward_core::{content::Content, model::Key};

/// The types whose template has another name. `air_elemental` and its like are what mages summon.
const RENAMED: [(&str, &str); 21] = [
    ("AirElemental", "wild_air_elemental"),
    ("AnimalTrainer", "stablemaster"),
    ("BaseEscortable", "traveller"),
    ("Daemon", "wild_daemon"),
    ("EarthElemental", "wild_earth_elemental"),
    ("EscortableMage", "travelling_mage"),
    ("EscortableWanderingHealer", "wandering_healer"),
    ("FarmableCabbage", "cabbage"),
    ("FarmableCarrot", "carrot"),
    ("FarmableCotton", "cotton"),
    ("FarmableOnion", "onion"),
    ("FarmableWheat", "wheat"),
    ("FireElemental", "wild_fire_elemental"),
    ("Fisherman", "fishmonger"),
    ("HeadlessOne", "headless"),
    ("HirePeasant", "hire_beggar"),
    ("Mage", "mage_shopkeeper"),
    ("MiniatureMushroom", "mushroom"),
    ("SpidersSilk", "spider_silk"),
    ("TreasureLevel1h", "treasure_chest_level_1"),
    ("WaterElemental", "wild_water_elemental"),
];

#[derive(Clone)]
pub struct Template {
    pub id: Key,
    pub is_item: bool,
}

pub struct Types(HashMap<String, Template>);

impl Types {
    pub fn of(content: &Content) -> Types {
        let mut templates = HashMap::new();
        for id in content.items.keys() {
            templates.insert(plain(id), Template { id: id.clone(), is_item: true });
        }
        for id in content.mobiles.keys() {
            templates.insert(plain(id), Template { id: id.clone(), is_item: false });
        }
        for (name, id) in RENAMED {
            match templates.get(&plain(id)).cloned() {
                Some(template) => templates.insert(plain(name), template),
                None => templates.remove(&plain(name)),
            };
        }
        Types(templates)
    }

    pub fn find(&self, name: &str) -> Option<&Template> {
        self.0.get(&plain(name))
    }
}

/// `OrcCaptain` and `orc_captain` are the same.
fn plain(name: &str) -> String {
    name.trim().replace('_', "").to_lowercase()
}
