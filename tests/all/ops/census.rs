//! What a world holds, counted so that the soak can say what grew, and can hold each part to its bound.

use std::{collections::BTreeMap, fmt::Write, fs};

use liegeward_core::{
    model::{ItemId, Key, MobileId},
    rules::{litter, servants},
    store::DATABASE,
    world::{RootPlace, World},
};

use crate::town::Town;

/// A pack and a bank box of 125 things, 100 pieces of furniture, 20 servants in their clothes, pets and armour.
const MOST_OF_A_PLAYER: u64 = 500;
/// Spawns come back with other kits.
const MOST_GAINED_BY_NOBODY: u64 = 50;
/// The KiB that these may gain. `docs/store.md` says what bounds each.
const BOUNDED_TABLES: [(&str, u64); 8] = [
    ("mobiles", 64),
    ("items", 256),
    ("steps", 256),
    ("mailboxes", 128),
    ("furniture", 24),
    ("furniture_by_owner", 12),
    ("lots", 32),
    ("boards", 16),
];
/// What any other table may gain, in KiB.
const MOST_GAINED_BY_A_TABLE: u64 = 4;
/// So many of the tables and of the templates that grew most are named.
const NAMED: usize = 6;
const NOBODY: &str = "nobody";
const TABLE_SIZES: &str = "SELECT 'mobiles', total(length(record)) FROM mobiles
    UNION ALL SELECT 'items', total(length(record)) FROM items
    UNION ALL SELECT 'steps', total(length(records)) FROM steps
    UNION ALL SELECT book, total(length(key) + length(record)) FROM entries GROUP BY book";

type Counts = BTreeMap<String, u64>;

#[derive(Clone, Default)]
pub struct Census {
    file_bytes: u64,
    bytes_by_table: Counts,
    entities_by_owner: Counts,
    entities_by_template: Counts,
}

impl Census {
    /// Just after a restart, when all is stored.
    pub fn of(town: &Town) -> Census {
        let (world, path) = (town.world(), town.stage.folder().unwrap().join(DATABASE));
        let mut census = Census { file_bytes: fs::metadata(&path).unwrap().len(), ..Census::default() };
        for mobile in world.all_mobiles().iter() {
            census.count(&world, &mobile.template, owner_of_mobile(&world, mobile.id));
        }
        for item in world.all_items().iter() {
            census.count(&world, &item.template, owner_of_item(&world, item.id));
        }
        let database = rusqlite::Connection::open(path).unwrap();
        let mut sizes = database.prepare(TABLE_SIZES).unwrap();
        let sizes = sizes.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get::<_, f64>(1)? as u64))).unwrap();
        census.bytes_by_table = sizes.map(Result::unwrap).collect();
        census
    }

    fn count(&mut self, world: &World, template: &Key, owner: Option<MobileId>) {
        let owner = owner.map_or(NOBODY.to_owned(), |owner| world.definite_name(owner));
        *self.entities_by_owner.entry(owner).or_default() += 1;
        *self.entities_by_template.entry(template.to_string()).or_default() += 1;
    }

    pub fn growth_since(&self, first: &Census) -> String {
        let entities: u64 = self.entities_by_owner.values().sum();
        let mut text = format!("{entities} entities, {} KiB", self.file_bytes >> 10);
        for (what, now, before) in [
            ("bytes by table", &self.bytes_by_table, &first.bytes_by_table),
            ("entities by owner", &self.entities_by_owner, &first.entities_by_owner),
            ("entities by template", &self.entities_by_template, &first.entities_by_template),
        ] {
            let most = gains(now, before).into_iter().take(NAMED).map(|(name, gain)| format!("{name} +{gain}"));
            write!(text, "\n  {what}: {}", most.collect::<Vec<_>>().join(", ")).unwrap();
        }
        text
    }

    /// The bounds are the same for a soak of any length.
    pub fn assert_is_bounded(&self, first: &Census) {
        for (owner, &count) in &self.entities_by_owner {
            let is_nobody = owner == NOBODY;
            let most =
                if is_nobody { first.entities_by_owner[NOBODY] + MOST_GAINED_BY_NOBODY } else { MOST_OF_A_PLAYER };
            assert!(count <= most, "{owner} has {count} entities: {}", self.growth_since(first));
        }
        for (table, bytes) in gains(&self.bytes_by_table, &first.bytes_by_table) {
            let listed = BOUNDED_TABLES.iter().find(|&&(name, _)| name == table);
            let most = listed.map_or(MOST_GAINED_BY_A_TABLE, |&(_, kibibytes)| kibibytes);
            assert!(bytes <= most << 10, "the table {table} gained {bytes} bytes: {}", self.growth_since(first));
        }
    }
}

/// Of all that has gained, the most first.
fn gains<'a>(now: &'a Counts, before: &Counts) -> Vec<(&'a str, u64)> {
    let mut gains = Vec::new();
    for (name, &count) in now {
        let earlier = before.get(name).copied().unwrap_or(0);
        if count > earlier {
            gains.push((name.as_str(), count - earlier));
        }
    }
    gains.sort_by_key(|&(_, gain)| std::cmp::Reverse(gain));
    gains
}

fn owner_of_mobile(world: &World, id: MobileId) -> Option<MobileId> {
    let mobile = world.mobile(id).unwrap();
    if mobile.is_player() {
        return Some(id);
    }
    mobile.owner().or_else(|| servants::record(world, id).ok()?.employer())
}

fn owner_of_item(world: &World, id: ItemId) -> Option<MobileId> {
    match world.root(id).unwrap() {
        RootPlace::Ground(outermost, _) => litter::owner(world, outermost),
        RootPlace::Worn(bearer, _) => owner_of_mobile(world, bearer),
    }
}
