//! Tells players what comes into their view, moves in it and leaves it.

use std::collections::{BTreeMap, BTreeSet};

use super::{VIEW_RANGE, World, looks::pose, player_grid::Viewer, sectors::Positioned, sight::is_concealed};
use crate::{
    model::{EntityId, ItemId, Mobile, MobileId, Notoriety, Position},
    protocol::{Event, MobilePose, MoveKind, Outcome, Recipient},
};

/// A player's oldest open container is forgotten past this many.
const MAX_OPEN_CONTAINERS: usize = 32;

impl World {
    /// Sends one event for each colour that the mobile has among those of the watchers who can see it.
    pub(super) fn show_as_seen(
        &mut self,
        id: MobileId,
        (centre, tiles): (Position, u16),
        wanted: impl Fn(&Positioned<Viewer>) -> bool,
        event: impl Fn(&World, &Mobile, Notoriety) -> Event,
    ) {
        let mut outbox = std::mem::take(&mut self.outbox);
        if let Ok(mobile) = self.present(id) {
            let watchers = self.player_grid.near(centre, tiles).filter(wanted).map(|watcher| watcher.what);
            if is_concealed(*mobile.conditions) || self.notoriety_varies(mobile) {
                let mut by_colour = BTreeMap::<u8, (Notoriety, Vec<Recipient>)>::new();
                for watcher in watchers.filter(|watcher| self.can_see(watcher.player, mobile)) {
                    let colour = self.notoriety(Some(watcher.player), mobile);
                    by_colour.entry(colour as u8).or_insert((colour, Vec::new())).1.push(watcher.recipient);
                }
                by_colour
                    .into_values()
                    .for_each(|(colour, recipients)| outbox.push(recipients, || event(self, mobile, colour)));
            } else {
                outbox.push(watchers.map(|watcher| watcher.recipient), || {
                    event(self, mobile, self.notoriety(None, mobile))
                });
            }
        }
        self.outbox = outbox;
    }

    fn show_appearing(&mut self, id: MobileId, how: MoveKind, wanted: impl Fn(&Positioned<Viewer>) -> bool) {
        let Ok(at) = self.position_of(id) else { return };
        self.show_as_seen(
            id,
            (at, VIEW_RANGE),
            |it| it.what.player != id && wanted(it),
            |world, mobile, colour| Event::MobileAppeared { look: Box::new(world.look_with(mobile, colour)), how },
        );
    }

    fn show_vanishing(
        &mut self,
        id: MobileId,
        from: Position,
        how: MoveKind,
        wanted: impl Fn(&Positioned<Viewer>) -> bool,
    ) {
        let watchers = self.player_grid.near(from, VIEW_RANGE);
        let audience = watchers.filter(|it| it.what.player != id && wanted(it)).map(|it| it.what.recipient);
        self.outbox.push(audience, || Event::Vanished { entity: id.into(), how });
    }

    pub(super) fn show_arrival(&mut self, id: MobileId, how: MoveKind) {
        self.count_as_shown(id);
        self.show_appearing(id, how, |_| true);
    }

    pub(super) fn show_departure(&mut self, id: MobileId, from: Position, how: MoveKind) {
        self.show_vanishing(id, from, how, |_| true);
    }

    /// Returns whether the move may have led into or out of a player's view.
    pub(super) fn show_move(&mut self, id: MobileId, from: Position, running: bool, how: MoveKind) -> bool {
        let Ok(to) = self.position_of(id) else { return false };
        if how != MoveKind::Walked {
            self.show_vanishing(id, from, how, |_| true);
            self.show_appearing(id, how, |_| true);
            return true;
        }
        // Most steps cross nobody's edge of view, and then one pass over the watchers is enough.
        let crosses_an_edge = std::cell::Cell::new(false);
        let sees_both_ends = |it: &Positioned<Viewer>| {
            let (saw, sees) = (it.at.is_within(VIEW_RANGE, from), it.at.is_within(VIEW_RANGE, to));
            if saw != sees {
                crosses_an_edge.set(true);
            }
            saw && sees && it.what.player != id
        };
        self.show_as_seen(id, (to, VIEW_RANGE + 1), sees_both_ends, |_, mobile, colour| {
            Event::MobileMoved(MobilePose { running, ..pose(mobile, colour) })
        });
        if crosses_an_edge.get() {
            self.show_vanishing(id, from, how, |it| !it.at.is_within(VIEW_RANGE, to));
            self.show_appearing(id, how, |it| !it.at.is_within(VIEW_RANGE, from));
        }
        crosses_an_edge.get()
    }

    /// Moves a player's view with them. A step is answered by its rule, and anything else here.
    pub(super) fn follow_with_view(
        &mut self,
        player: MobileId,
        from: Position,
        to: Position,
        how: MoveKind,
        company_changes: bool,
    ) {
        if how != MoveKind::Walked {
            self.show_own_place(player, how);
        }
        self.shift_view(player, Some(from), to, company_changes);
    }

    pub fn show_own_place(&mut self, player: MobileId, how: MoveKind) {
        if let Ok(mobile) = self.mobile(player) {
            self.send(player, Event::Relocated { look: Box::new(self.mobile_look(player, mobile)), how });
        }
    }

    /// Shows a player all that is in view.
    pub fn show_surroundings(&mut self, player: MobileId) {
        if let Ok(here) = self.position_of(player) {
            self.shift_view(player, None, here, true);
        }
    }

    /// Shows a player what is in view at `to` and was not at `from`, and takes away what no longer is. Sight is mutual,
    /// so other players are looked for only if this one has come into a view or left one.
    fn shift_view(&mut self, player: MobileId, from: Option<Position>, to: Position, company_changes: bool) {
        let only_near = |here, there| {
            let players = company_changes.then(|| self.player_grid.only_near(here, there, VIEW_RANGE));
            self.sectors.only_near(here, there, VIEW_RANGE).chain(players.into_iter().flatten().map(EntityId::from))
        };
        let how = MoveKind::ViewMoved;
        let mut events = Vec::new();
        if let Some(from) = from {
            events.extend(only_near(from, Some(to)).map(|entity| Event::Vanished { entity, how }));
        }
        events.extend(only_near(to, from).filter_map(|entity| match entity {
            EntityId::Item(id) => Some(Event::ItemShown(Box::new(self.item_look(self.item(id).ok()?)))),
            EntityId::Mobile(id) => {
                let mobile = self.mobile(id).ok().filter(|mobile| id != player && self.can_see(player, mobile))?;
                Some(Event::MobileAppeared { look: Box::new(self.mobile_look(player, mobile)), how })
            }
        }));
        events.into_iter().for_each(|event| self.send(player, event));
    }

    /// Shows a container's contents to a player, now and as they change.
    pub fn open_container(&mut self, player: MobileId, container: ItemId) -> Outcome {
        let item = self.item(container)?;
        let contents = item.contents.iter().filter_map(|&id| Some(self.item_look(self.item(id).ok()?))).collect();
        let event = Event::ContainerOpened { container: Box::new(self.item_look(item)), contents };
        let opened = &mut self.online_state_mut(player)?.opened;
        opened.retain(|&open| open != container);
        opened.drain(..opened.len().saturating_sub(MAX_OPEN_CONTAINERS - 1));
        opened.push(container);
        self.send(player, event);
        Ok(())
    }

    pub(super) fn send_to_viewers(&mut self, id: ItemId, event: impl FnOnce(&World) -> Event) {
        let mut outbox = std::mem::take(&mut self.outbox);
        outbox.push(self.item_viewers(id).map(|watcher| watcher.recipient), || event(self));
        self.outbox = outbox;
        self.holder(id).into_iter().for_each(|holder| self.touch_status(holder));
    }

    /// Takes an item out of sight before it moves. Whoever looked into it must open it again.
    pub(super) fn hide_item(&mut self, id: ItemId) -> Outcome {
        self.send_to_viewers(id, |_| Event::Vanished { entity: id.into(), how: MoveKind::Quietly });
        if self.item_template(self.item(id)?).container.is_some() {
            let closed: BTreeSet<_> = self.contents_within(id).into_iter().chain([id]).collect();
            for player in self.position_of(id).map(|at| self.players_near(at, VIEW_RANGE)).unwrap_or_default() {
                self.online_state_mut(player)?.opened.retain(|open| !closed.contains(open));
            }
        }
        Ok(())
    }
}
