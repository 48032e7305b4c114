//! Finds what a command has changed of the things that it touched, and shows that when it ends.

use std::collections::{BTreeMap, BTreeSet};

use super::{VIEW_RANGE, World, looks::pose, sight::is_concealed};
use crate::{
    model::{EntityId, ItemId, Key, Mobile, MobileId, Position},
    protocol::{Event, Failure, MobilePose, MoveKind, Outcome},
};

#[derive(Default)]
pub(super) struct PendingUpdates {
    /// How each looked before. `None` shows it whatever has changed.
    mobiles: BTreeMap<MobileId, Option<Seen>>,
    pub items: BTreeSet<ItemId>,
    statuses: BTreeSet<MobileId>,
}

struct Seen {
    outward: Outward,
    health: u8,
}

#[derive(PartialEq)]
struct Outward {
    pose: MobilePose,
    names: (Key, Option<Key>),
    owner: Option<MobileId>,
    bonded: bool,
    mount: Option<MobileId>,
}

impl World {
    fn seen(&self, mobile: &Mobile) -> Seen {
        let still = MobilePose {
            position: Position::default(),
            facing: Default::default(),
            ..pose(mobile, self.notoriety(None, mobile))
        };
        let outward = Outward {
            pose: still,
            names: (mobile.name.clone(), mobile.title.clone()),
            owner: mobile.owner(),
            bonded: mobile.service.as_ref().is_some_and(|service| service.is_bonded()),
            mount: mobile.mount,
        };
        Seen { outward, health: mobile.hits.percent() }
    }

    pub(super) fn remember_look(&mut self, id: MobileId) -> Outcome {
        let mobile = self.mobiles.get(id.0).ok_or(Failure::Gone)?;
        if mobile.is_present() && !self.pending_updates.mobiles.contains_key(&id) {
            self.pending_updates.mobiles.insert(id, Some(self.seen(mobile)));
            if mobile.is_player() {
                self.touch_status(id);
            }
        }
        Ok(())
    }

    /// For a mobile that is about to be shown whole.
    pub(super) fn count_as_shown(&mut self, id: MobileId) {
        self.pending_updates.mobiles.remove(&id);
        for worn in self.mobiles.get(id.0).into_iter().flat_map(|mobile| &mobile.worn) {
            self.pending_updates.items.remove(worn);
        }
    }

    /// Shows a thing again though its body, name and colour are as they were: its hair or its tooltip has changed.
    pub fn reshow(&mut self, entity: impl Into<EntityId>) {
        match entity.into() {
            EntityId::Mobile(id) => drop(self.pending_updates.mobiles.insert(id, None)),
            EntityId::Item(id) => drop(self.pending_updates.items.insert(id)),
        }
    }

    /// Has the player's status worked out again at the end of this command, and sent if it differs.
    pub fn touch_status(&mut self, player: MobileId) {
        if self.is_online(player) {
            self.pending_updates.statuses.insert(player);
        }
    }

    pub fn changed_mobiles(&self) -> Vec<MobileId> {
        self.pending_updates.mobiles.keys().copied().collect()
    }

    /// Shows what this command changed, and returns the players whose status may have.
    pub fn show_changes(&mut self) -> BTreeSet<MobileId> {
        while let Some((id, before)) = self.pending_updates.mobiles.pop_first() {
            self.show_changed_mobile(id, before);
        }
        while let Some(id) = self.pending_updates.items.pop_first() {
            let Some(item) = self.items.get_mut(id.0) else { continue };
            item.revision = item.revision.wrapping_add(1);
            let item = item.clone();
            self.send_to_viewers(id, |world| Event::ItemShown(Box::new(world.item_look(&item))));
        }
        std::mem::take(&mut self.pending_updates.statuses)
    }

    fn show_changed_mobile(&mut self, id: MobileId, before: Option<Seen>) -> Option<()> {
        let mobile = self.present(id).ok()?;
        let (now, at, concealed) = (self.seen(mobile), mobile.position, is_concealed(*mobile.conditions));
        let was_concealed = before.as_ref().map_or(concealed, |before| is_concealed(before.outward.pose.conditions));
        if was_concealed == concealed && before.as_ref().is_some_and(|before| before.health != now.health) {
            let others = self.viewers_of(at, Some(id));
            self.show_as_seen(id, &others, &|_, _, _| Event::Health { mobile: id, percent: now.health });
        }
        if before.as_ref().is_some_and(|before| before.outward == now.outward) {
            return None;
        }
        let mobile = self.mobiles.get_mut(id.0)?;
        mobile.revision = mobile.revision.wrapping_add(1);
        if concealed && !was_concealed {
            let mobile = self.mobile(id).ok()?;
            let blind: Vec<_> =
                self.players_near(at, VIEW_RANGE).into_iter().filter(|&it| !self.can_see(it, mobile)).collect();
            self.send_to(&blind, Event::Vanished { entity: id.into(), how: MoveKind::Quietly });
        }
        self.show_as_seen(id, &self.viewers_of(at, None), &|world, mobile, colour| {
            Event::MobileChanged(Box::new(world.look_with(mobile, colour)))
        });
        Some(())
    }
}
