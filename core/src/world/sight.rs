//! Keeps what each player sees up to date. It follows from positions alone, so no list of seen things is kept.

use std::collections::{BTreeMap, BTreeSet};

use super::{GONE, World, audience::Watcher, looks::pose, sectors::Spotted};
use crate::{
    model::{EntityId, ItemId, ItemPlace, Key, Layer, Mobile, MobileId, Notoriety, Position},
    protocol::{Event, Link, Outcome, Passage, Pose},
};

pub const VIEW_RANGE: u16 = 18;
/// A player's oldest open container is forgotten past this many.
const MAX_OPEN_CONTAINERS: usize = 32;

/// What has changed in this command and is yet to be shown.
#[derive(Default)]
pub(super) struct Unshown {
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
    pose: Pose,
    names: (Key, Option<Key>),
    owner: Option<MobileId>,
    bonded: bool,
    mount: Option<MobileId>,
}

fn is_concealed(conditions: crate::model::Conditions) -> bool {
    conditions.hidden || (conditions.dead && !conditions.at_war)
}

impl World {
    /// Whether a mobile is not concealed from the viewer. The living see a ghost only when it is at war.
    pub fn can_see(&self, viewer: MobileId, subject: &Mobile) -> bool {
        let sees_ghosts = |viewer: &Mobile| !viewer.is_alive() && !subject.conditions.hidden;
        !is_concealed(subject.conditions)
            || viewer == subject.id
            || self.mobile(viewer).is_ok_and(|viewer| viewer.power().is_staff() || sees_ghosts(viewer))
    }

    /// Whether a player's client knows of a thing. A serial for which this is false was forged, or is stale.
    pub fn is_in_view(&self, player: MobileId, entity: EntityId) -> bool {
        self.within(VIEW_RANGE, player, entity)
            && match entity {
                EntityId::Mobile(id) => self.mobile(id).is_ok_and(|mobile| self.can_see(player, mobile)),
                EntityId::Item(id) => {
                    self.holder(id) == Some(player) || self.item_viewers(id).any(|it| it.player == player)
                }
            }
    }

    /// Whether no wall or shut door is between the two.
    pub fn in_line_of_sight(&self, one: impl Into<EntityId>, other: impl Into<EntityId>) -> bool {
        match (self.position_of(one), self.position_of(other)) {
            (Ok(from), Ok(to)) => self.terrain().sees(from, to) && !self.has_door_between(from, to),
            _ => false,
        }
    }

    fn has_door_between(&self, from: Position, to: Position) -> bool {
        let (from, to) = (from.min(to), from.max(to));
        let tiles = i32::from(from.distance(to));
        let along =
            |start: u16, end: u16, n: i32| (2 * (i32::from(end) - i32::from(start)) * n + tiles).div_euclid(2 * tiles);
        let mut between = (1..tiles).filter_map(|n| from.offset(along(from.x, to.x, n), along(from.y, to.y, n)));
        between.any(|at| self.obstacle_at(at).is_some_and(|obstacle| self.is_a(obstacle, "door")))
    }

    /// Sends one event for each colour that the mobile has among those of the watchers who can see it.
    fn show_as_seen(
        &mut self,
        id: MobileId,
        (centre, tiles): (Position, u16),
        wanted: impl Fn(&Spotted<Watcher>) -> bool,
        event: impl Fn(&World, &Mobile, Notoriety) -> Event,
    ) {
        let mut outbox = std::mem::take(&mut self.outbox);
        if let Ok(mobile) = self.present(id) {
            let watchers = self.audience.near(centre, tiles).filter(wanted).map(|watcher| watcher.what);
            if is_concealed(mobile.conditions) || self.notoriety_varies(mobile) {
                let mut by_colour = BTreeMap::<u8, (Notoriety, Vec<Link>)>::new();
                for watcher in watchers.filter(|watcher| self.can_see(watcher.player, mobile)) {
                    let colour = self.notoriety(Some(watcher.player), mobile);
                    by_colour.entry(colour as u8).or_insert((colour, Vec::new())).1.push(watcher.link);
                }
                by_colour.into_values().for_each(|(colour, links)| outbox.push(links, || event(self, mobile, colour)));
            } else {
                outbox.push(watchers.map(|watcher| watcher.link), || event(self, mobile, self.notoriety(None, mobile)));
            }
        }
        self.outbox = outbox;
    }

    fn show_appearing(&mut self, id: MobileId, how: Passage, wanted: impl Fn(&Spotted<Watcher>) -> bool) {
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
        how: Passage,
        wanted: impl Fn(&Spotted<Watcher>) -> bool,
    ) {
        let watchers = self.audience.near(from, VIEW_RANGE);
        let audience = watchers.filter(|it| it.what.player != id && wanted(it)).map(|it| it.what.link);
        self.outbox.push(audience, || Event::Vanished { entity: id.into(), how });
    }

    pub(super) fn show_arrival(&mut self, id: MobileId, how: Passage) {
        self.unshown.mobiles.remove(&id);
        for worn in self.mobiles.get(id.0).into_iter().flat_map(|mobile| &mobile.worn) {
            self.unshown.items.remove(worn);
        }
        self.show_appearing(id, how, |_| true);
    }

    pub(super) fn show_departure(&mut self, id: MobileId, from: Position, how: Passage) {
        self.show_vanishing(id, from, how, |_| true);
    }

    /// Returns whether the move may have led into or out of a player's view.
    pub(super) fn show_move(&mut self, id: MobileId, from: Position, running: bool, how: Passage) -> bool {
        let Ok(to) = self.position_of(id) else { return false };
        if how != Passage::Walked {
            self.show_vanishing(id, from, how, |_| true);
            self.show_appearing(id, how, |_| true);
            return true;
        }
        // Most steps cross nobody's edge of view, and then one pass over the watchers is enough.
        let crosses_an_edge = std::cell::Cell::new(false);
        let sees_both_ends = |it: &Spotted<Watcher>| {
            let (saw, sees) = (it.at.is_within(VIEW_RANGE, from), it.at.is_within(VIEW_RANGE, to));
            if saw != sees {
                crosses_an_edge.set(true);
            }
            saw && sees && it.what.player != id
        };
        self.show_as_seen(id, (to, VIEW_RANGE + 1), sees_both_ends, |_, mobile, colour| {
            Event::MobileMoved(Pose { running, ..pose(mobile, colour) })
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
        how: Passage,
        company_changes: bool,
    ) {
        if how != Passage::Walked {
            self.show_own_place(player, how);
        }
        self.shift_view(player, Some(from), to, company_changes);
    }

    pub fn show_own_place(&mut self, player: MobileId, how: Passage) {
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
            let players = company_changes.then(|| self.audience.only_near(here, there, VIEW_RANGE));
            self.sectors.only_near(here, there, VIEW_RANGE).chain(players.into_iter().flatten().map(EntityId::from))
        };
        let how = Passage::ViewMoved;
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
        let opened = &mut self.seat_mut(player)?.opened;
        opened.retain(|&open| open != container);
        opened.drain(..opened.len().saturating_sub(MAX_OPEN_CONTAINERS - 1));
        opened.push(container);
        self.send(player, event);
        Ok(())
    }

    fn item_viewers(&self, id: ItemId) -> impl Iterator<Item = Watcher> {
        let place = self.item(id).ok().map(|item| item.place);
        let sees = move |player: MobileId| match place {
            Some(ItemPlace::Inside(container, _)) => {
                self.item(container).is_ok_and(|pack| pack.place == ItemPlace::Worn(player, Layer::Backpack))
                    || self.seat(player).is_ok_and(|seat| seat.opened.contains(&container))
            }
            Some(ItemPlace::Worn(bearer, layer)) => {
                layer.is_shown() && self.mobile(bearer).is_ok_and(|bearer| self.can_see(player, bearer))
            }
            _ => true,
        };
        let near = self.position_of(id).into_iter().flat_map(|at| self.audience.near(at, VIEW_RANGE));
        near.map(|watcher| watcher.what).filter(move |watcher| sees(watcher.player))
    }

    fn send_to_viewers(&mut self, id: ItemId, event: impl FnOnce(&World) -> Event) {
        let mut outbox = std::mem::take(&mut self.outbox);
        outbox.push(self.item_viewers(id).map(|watcher| watcher.link), || event(self));
        self.outbox = outbox;
        self.holder(id).into_iter().for_each(|holder| self.touch_status(holder));
    }

    /// Takes an item out of sight before it moves. Whoever looked into it must open it again.
    pub(super) fn hide_item(&mut self, id: ItemId) -> Outcome {
        self.send_to_viewers(id, |_| Event::Vanished { entity: id.into(), how: Passage::Quietly });
        if self.item_template(self.item(id)?).container.is_some() {
            let closed: BTreeSet<_> = self.contents_within(id).into_iter().chain([id]).collect();
            for player in self.position_of(id).map(|at| self.players_near(at, VIEW_RANGE)).unwrap_or_default() {
                self.seat_mut(player)?.opened.retain(|open| !closed.contains(open));
            }
        }
        Ok(())
    }

    fn seen(&self, mobile: &Mobile) -> Seen {
        let still = Pose {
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
        let mobile = self.mobiles.get(id.0).ok_or(GONE)?;
        if mobile.is_present() && !self.unshown.mobiles.contains_key(&id) {
            self.unshown.mobiles.insert(id, Some(self.seen(mobile)));
            if mobile.is_player() {
                self.touch_status(id);
            }
        }
        Ok(())
    }

    /// Shows a thing again though its body, name and colour are as they were: its hair or its tooltip has changed.
    pub fn reshow(&mut self, entity: impl Into<EntityId>) {
        match entity.into() {
            EntityId::Mobile(id) => drop(self.unshown.mobiles.insert(id, None)),
            EntityId::Item(id) => drop(self.unshown.items.insert(id)),
        }
    }

    /// Has the player's status worked out again at the end of this command, and sent if it differs.
    pub fn touch_status(&mut self, player: MobileId) {
        if self.is_online(player) {
            self.unshown.statuses.insert(player);
        }
    }

    pub fn changed_mobiles(&self) -> Vec<MobileId> {
        self.unshown.mobiles.keys().copied().collect()
    }

    /// Shows what this command changed, and returns the players whose status may have.
    pub fn show_changes(&mut self) -> BTreeSet<MobileId> {
        while let Some((id, before)) = self.unshown.mobiles.pop_first() {
            self.show_changed_mobile(id, before);
        }
        while let Some(id) = self.unshown.items.pop_first() {
            let Some(item) = self.items.get_mut(id.0) else { continue };
            item.revision = item.revision.wrapping_add(1);
            let item = item.clone();
            self.send_to_viewers(id, |world| Event::ItemShown(Box::new(world.item_look(&item))));
        }
        std::mem::take(&mut self.unshown.statuses)
    }

    fn show_changed_mobile(&mut self, id: MobileId, before: Option<Seen>) -> Option<()> {
        let mobile = self.present(id).ok()?;
        let (now, at, concealed) = (self.seen(mobile), mobile.position, is_concealed(mobile.conditions));
        let was_concealed = before.as_ref().map_or(concealed, |before| is_concealed(before.outward.pose.conditions));
        if was_concealed == concealed && before.as_ref().is_some_and(|before| before.health != now.health) {
            self.show_as_seen(
                id,
                (at, VIEW_RANGE),
                |it| it.what.player != id,
                |_, _, _| Event::Health { mobile: id, percent: now.health },
            );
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
            self.send_to(&blind, Event::Vanished { entity: id.into(), how: Passage::Quietly });
        }
        self.show_as_seen(
            id,
            (at, VIEW_RANGE),
            |_| true,
            |world, mobile, colour| Event::MobileChanged(Box::new(world.look_with(mobile, colour))),
        );
        Some(())
    }
}
