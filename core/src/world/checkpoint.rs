//! What the store takes from the world, and how a world is made from what it kept.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{NetItemsAdded, World};
use crate::{
    content::Content,
    model::{
        Dice, Direction, EntityId, Item, ItemId, ItemPlace, Mobile, MobileId, Position, Presence, StoredRecord, Tables,
        Time,
    },
};

/// No stored item lies deeper in containers than this; one that seems to is in a loop.
const MAX_STORED_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct UnsavedChanges {
    pub entities: FxHashSet<EntityId>,
    pub moved: FxHashMap<MobileId, MobileMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldHeader {
    pub now: Time,
    pub dice: Dice,
    pub next_mobile: MobileId,
    pub next_item: ItemId,
    pub issued: NetItemsAdded,
}

/// All that a step changes. It is newer than any record of that mobile from an earlier checkpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MobileMove {
    pub id: MobileId,
    pub position: Position,
    pub facing: Direction,
}

/// `None` for what was removed.
type Copied = Option<Box<dyn StoredRecord>>;

/// Copies of all that changed since the last checkpoint.
pub struct Checkpoint {
    pub header: WorldHeader,
    pub entities: Vec<(EntityId, Copied)>,
    /// Mobiles that only moved, and so are not among `entities`.
    pub moved: Vec<MobileMove>,
    /// Table, key and record.
    pub entries: Vec<(&'static str, String, Copied)>,
}

/// A whole stored world.
pub struct StoredWorld {
    pub header: WorldHeader,
    pub mobiles: Vec<Mobile>,
    pub items: Vec<Item>,
    pub tables: Tables,
}

impl World {
    /// A consistent checkpoint. Call it only between commands.
    pub fn take_changes(&mut self) -> Checkpoint {
        let UnsavedChanges { entities, moved } = &self.unsaved;
        let moved = moved.values().filter(|step| !entities.contains(&step.id.into())).copied().collect();
        let entities = entities.iter().map(|&id| (id, self.copy_of(id))).collect();
        self.unsaved.moved.clear();
        self.unsaved.entities = FxHashSet::default();
        let mut entries = Vec::new();
        for (name, table) in self.tables.named() {
            table.take_changes(&mut |key, record| entries.push((name, key, record)));
        }
        let header = WorldHeader {
            now: self.now,
            dice: self.dice.clone(),
            next_mobile: self.next_mobile,
            next_item: self.next_item,
            issued: self.issued(),
        };
        Checkpoint { header, entities, moved, entries }
    }

    /// How many whole entities the next checkpoint would copy.
    pub fn unsaved_len(&self) -> usize {
        self.unsaved.entities.len()
    }

    fn copy_of(&self, entity: EntityId) -> Copied {
        Some(match entity {
            EntityId::Mobile(id) => Box::new(self.mobile(id).ok()?.clone()),
            EntityId::Item(id) => Box::new(self.item(id).ok()?.clone()),
        })
    }

    /// Rebuilds every index. The error lists each reference that leads nowhere.
    pub fn restore(content: Arc<Content>, snapshot: StoredWorld) -> Result<World, Vec<String>> {
        let StoredWorld { header: WorldHeader { now, dice, next_mobile, next_item, issued }, mobiles, items, tables } =
            snapshot;
        let mut world = World { now, dice, next_mobile, next_item, tables, ..World::new(content, 0) };
        world.flows.insert("before this start", issued);
        let mut faults = Vec::new();
        for mobile in mobiles {
            if (1..ItemId::FIRST.0).contains(&mobile.id.0) {
                world.mobiles.insert(mobile.id.0, mobile);
            } else {
                faults.push(format!("mobile {} has an id that no mobile can have", mobile.id));
            }
        }
        for item in items {
            if (ItemId::FIRST..ItemId::END).contains(&item.id) {
                world.timers.index(item.id.into(), &item.details().timers);
                world.items.insert(item.id.0, item);
            } else {
                faults.push(format!("item {} has an id that no item can have", item.id));
            }
        }
        for id in world.mobiles.iter().map(|mobile| mobile.id).collect::<Vec<_>>() {
            if world.restore_mobile(id).is_none() {
                faults.push(format!("mobile {id} has an owner or a rider that does not exist"));
            }
        }
        for (id, place) in world.items.iter().map(|item| (item.id, item.place)).collect::<Vec<_>>() {
            let loops =
                matches!(place, ItemPlace::Inside(..)) && world.containers_of(id).nth(MAX_STORED_DEPTH).is_some();
            if loops || world.attach(id).is_err() {
                faults.push(format!("item {id} is in a place that does not exist: {place:?}"));
            }
        }
        if faults.is_empty() { Ok(world) } else { Err(faults) }
    }

    fn restore_mobile(&mut self, id: MobileId) -> Option<()> {
        self.index_mobile(id).ok()?;
        let mobile = self.mobiles.get_mut(id.0)?;
        match (mobile.presence, mobile.position) {
            (Presence::Present, _) if mobile.is_player() => mobile.presence = Presence::Away,
            (Presence::Present, at) => self.sectors.add_mobile(id, at),
            (Presence::RiddenBy(rider), _) => self.mobiles.get_mut(rider.0)?.mount = Some(id),
            (Presence::Away | Presence::Stabled | Presence::ForSale | Presence::Penned | Presence::InItem(_), _) => {}
        }
        Some(())
    }
}
