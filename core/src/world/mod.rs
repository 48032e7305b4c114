//! The state of the world, and the moves that keep it whole. The rules decide; nothing here refuses for a game reason.
//!
//! Whatever is changed through `mobile_mut` or `item_mut` is stored, and shown to those who see it, with no more ado.

mod allies;
mod checkpoint;
mod dialogs;
mod faults;
mod follow_ups;
mod items;
mod ledger;
mod looks;
mod mobiles;
mod notoriety;
mod online;
mod outbox;
mod particulars;
mod pending_updates;
mod player_grid;
mod recovery;
mod rehearsal;
mod script_hooks;
mod sectors;
mod showing;
mod sight;
mod timers;
mod travellers;
mod typed_line;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use allies::Allegiance;
pub use checkpoint::{Checkpoint, MobileMove, StoredWorld, WorldHeader};
pub use dialogs::{CursorSpec, DialogCallback, NO, OpenOffer, TargetPreference, YES};
pub use follow_ups::{
    FollowUp, GameEvent, HostRequest, ItemAccess, PlayerSpeech, ScriptCall, TradeRequest, TravelMethod,
};
pub use items::{INSIDE_ITSELF, NOT_THAT_MANY, NetItemsAdded, RootPlace};
pub use ledger::{BANK_SHORT, Payment, PaymentError};
pub use online::{Activity, OnlineState};
pub use outbox::Outbox;
pub use recovery::InterruptedSession;
pub use script_hooks::{ScriptCommand, ScriptHooks, ScriptListener};
pub use sight::VIEW_RANGE;
pub use timers::{DueTimer, StoredTimer};
pub use travellers::Travellers;
pub use typed_line::{REACH, TypedLine};

use crate::{
    content::{Content, Settings, StaffTemplates, items::ItemTemplate, mobiles::MobileTemplate},
    model::{
        Dice, EntityId, EntityTable, Item, ItemId, Key, Mobile, MobileId, Player, Position, Tables, Time,
        terrain::{Building, Terrain},
        words,
    },
    protocol::{Failure, Message, Outcome},
};

crate::messages! {
    NOT_A_PLAYER("world-not-a-player") = "That is not a player.";
}

pub struct World {
    /// Clone the `Arc` to read templates while changing the world.
    pub content: Arc<Content>,
    /// The map of the content, with the houses on it.
    terrain: Terrain,
    /// What `rules::staff_templates` has read from its table.
    pub staff_templates: Arc<StaffTemplates>,
    pub dice: Dice,
    pub tables: Tables,
    /// Whether time moves only when it is asked to.
    pub manual_clock: bool,

    now: Time,
    /// While this is ahead of `now`, the host runs the world as fast as it can.
    hurry_until: Time,
    mobiles: EntityTable<Mobile>,
    items: EntityTable<Item>,
    next_mobile: MobileId,
    next_item: ItemId,
    /// Players by name, in lower case.
    characters: BTreeMap<String, MobileId>,
    /// Players by the `words::likeness` of their names.
    likenesses: BTreeSet<(String, MobileId)>,
    /// The creatures that count for each spawn region.
    residents: BTreeMap<Key, Vec<MobileId>>,
    flows: BTreeMap<&'static str, NetItemsAdded>,

    sectors: sectors::Sectors,
    player_grid: player_grid::PlayerGrid,
    step_viewers: player_grid::StepViewers,
    timers: timers::Timers,
    online: online::OnlineStates,
    follow_ups: follow_ups::PendingWork,
    typed_line: Option<TypedLine>,
    /// The player whose command runs, until all that follows from it is done.
    actor: Option<MobileId>,
    /// Asks every rule module, which only the simulation can.
    particulars: fn(&World, EntityId) -> Vec<Message>,
    script_hooks: ScriptHooks,
    faults: faults::Faults,
    outbox: Outbox,
    unsaved: checkpoint::UnsavedChanges,
    pending_updates: pending_updates::PendingUpdates,
}

impl World {
    pub fn new(content: Arc<Content>, seed: u64) -> World {
        World {
            terrain: content.terrain.without_buildings(),
            content,
            staff_templates: Arc::default(),
            dice: Dice::new(seed),
            tables: Tables::default(),
            manual_clock: false,
            now: Time(0),
            hurry_until: Time(0),
            mobiles: EntityTable::starting_at(1),
            items: EntityTable::starting_at(ItemId::FIRST.0),
            next_mobile: MobileId(1),
            next_item: ItemId::FIRST,
            characters: BTreeMap::new(),
            likenesses: BTreeSet::new(),
            residents: BTreeMap::new(),
            flows: BTreeMap::new(),
            sectors: sectors::Sectors::new(),
            player_grid: player_grid::PlayerGrid::new(),
            step_viewers: Default::default(),
            timers: Default::default(),
            online: Default::default(),
            follow_ups: Default::default(),
            typed_line: None,
            actor: None,
            particulars: |_, _| Vec::new(),
            script_hooks: Default::default(),
            faults: Default::default(),
            outbox: Outbox::default(),
            unsaved: Default::default(),
            pending_updates: Default::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn settings(&self) -> &Settings {
        &self.content.settings
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn add_building(&mut self, building: Building) {
        self.terrain.add_building(building);
    }

    pub fn remove_building(&mut self, inside: Position) {
        self.terrain.remove_building(inside);
    }

    /// Starts again from the map of the content, which a reload may have changed.
    pub fn replace_buildings(&mut self, buildings: Vec<Building>) {
        self.terrain = self.content.terrain.without_buildings();
        for building in buildings {
            self.terrain.add_building(building);
        }
    }

    pub fn mobile(&self, id: MobileId) -> Outcome<&Mobile> {
        self.mobiles.get(id.0).ok_or(Failure::Gone)
    }

    /// A mobile that stands in the world: not stabled, ridden or logged out.
    pub fn present(&self, id: MobileId) -> Outcome<&Mobile> {
        self.mobiles.get(id.0).filter(|mobile| mobile.is_present()).ok_or(Failure::Gone)
    }

    pub fn mobile_mut(&mut self, id: MobileId) -> Outcome<&mut Mobile> {
        self.remember_look(id)?;
        self.unsaved.entities.insert(id.into());
        self.mobile_mut_untracked(id)
    }

    /// For the fields that are neither stored nor shown.
    pub fn mobile_mut_untracked(&mut self, id: MobileId) -> Outcome<&mut Mobile> {
        self.mobiles.get_mut(id.0).ok_or(Failure::Gone)
    }

    pub fn player(&self, id: MobileId) -> Outcome<&Player> {
        self.mobile(id)?.player.as_deref().ok_or_else(|| NOT_A_PLAYER.into())
    }

    pub fn player_mut(&mut self, id: MobileId) -> Outcome<&mut Player> {
        self.mobile_mut(id)?.player.as_deref_mut().ok_or_else(|| NOT_A_PLAYER.into())
    }

    pub fn item(&self, id: ItemId) -> Outcome<&Item> {
        self.items.get(id.0).ok_or(Failure::Gone)
    }

    /// Its amount changes only through `split_item`, `merge_items` and `use_up`, which keep the tally.
    pub fn item_mut(&mut self, id: ItemId) -> Outcome<&mut Item> {
        let item = self.items.get_mut(id.0).ok_or(Failure::Gone)?;
        self.unsaved.entities.insert(id.into());
        self.pending_updates.items.insert(id);
        Ok(item)
    }

    pub fn mobile_template(&self, mobile: &Mobile) -> &MobileTemplate {
        self.content.mobiles.or_plain(&mobile.template)
    }

    pub fn item_template(&self, item: &Item) -> &ItemTemplate {
        self.content.items.or_forgotten(&item.template)
    }

    /// Whether a mobile's template has this trait, or an item's is of this kind.
    pub fn is_a(&self, entity: impl Into<EntityId>, kind: &str) -> bool {
        match entity.into() {
            EntityId::Mobile(id) => self.mobile(id).is_ok_and(|mobile| self.mobile_template(mobile).has(kind)),
            EntityId::Item(id) => self.item(id).is_ok_and(|item| self.item_template(item).is(kind)),
        }
    }

    pub fn exists(&self, entity: EntityId) -> bool {
        match entity {
            EntityId::Mobile(id) => self.mobile(id).is_ok(),
            EntityId::Item(id) => self.item(id).is_ok(),
        }
    }

    /// Where it stands or lies, or where its bearer stands. Refused for what is out of the world.
    pub fn position_of(&self, entity: impl Into<EntityId>) -> Outcome<Position> {
        match entity.into() {
            EntityId::Mobile(id) => Ok(self.present(id)?.position),
            EntityId::Item(id) => match self.root(id)? {
                RootPlace::Ground(_, at) => Ok(at),
                RootPlace::Worn(bearer, _) => self.position_of(bearer),
            },
        }
    }

    /// Whether both are in the world and no farther apart than this.
    pub fn within(&self, tiles: u16, one: impl Into<EntityId>, other: impl Into<EntityId>) -> bool {
        matches!((self.position_of(one), self.position_of(other)), (Ok(one), Ok(other)) if one.is_within(tiles, other))
    }

    /// A player by exact name, in any case, online or not.
    pub fn character_named(&self, name: &str) -> Option<MobileId> {
        self.characters.get(&name.to_lowercase()).copied()
    }

    /// A player whose name a reader could take for this one.
    pub fn character_like(&self, name: &str) -> Option<MobileId> {
        let look = words::likeness(name);
        let alike = self.likenesses.range((look.clone(), MobileId(0))..=(look, MobileId(u32::MAX)));
        alike.map(|&(_, id)| id).find(|&id| self.mobile(id).is_ok_and(|other| words::could_pass_for(name, &other.name)))
    }

    /// Every player's character, online or not.
    pub fn characters(&self) -> impl Iterator<Item = MobileId> {
        self.characters.values().copied()
    }

    /// For start-up, audits and tests. No rule scans all entities.
    pub fn all_mobiles(&self) -> &EntityTable<Mobile> {
        &self.mobiles
    }

    /// As `all_mobiles`.
    pub fn all_items(&self) -> &EntityTable<Item> {
        &self.items
    }
}
