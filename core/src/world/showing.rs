//! Tells players what comes into their view, moves in it and leaves it.

use std::collections::{BTreeMap, BTreeSet};

use super::{VIEW_RANGE, World, looks::pose, player_grid::Viewer, sight::is_concealed};
use crate::{
    model::{EntityId, ItemId, Mobile, MobileId, Notoriety, Position},
    protocol::{Event, MobilePose, MoveKind, Outcome, Recipient},
};

/// A player's oldest open container is forgotten past this many.
const MAX_OPEN_CONTAINERS: usize = 32;

/// A move that has been made, and is yet to be shown.
pub(super) struct Move {
    pub mobile: MobileId,
    pub from: Position,
    pub to: Position,
    /// Whether the mobile is a player who is online, and has changed tile.
    pub moves_a_view: bool,
}

fn recipients_of(viewers: &[Viewer]) -> impl Iterator<Item = Recipient> {
    viewers.iter().map(|viewer| viewer.recipient)
}

impl World {
    /// The players who have this position in view, but for one.
    pub(super) fn viewers_of(&self, at: Position, except: Option<MobileId>) -> Vec<Viewer> {
        self.player_grid.near(at, VIEW_RANGE).map(|it| it.what).filter(|viewer| Some(viewer.player) != except).collect()
    }

    /// Sends one event for each colour that the mobile has among those of the viewers who can see it.
    pub(super) fn show_as_seen(
        &mut self,
        id: MobileId,
        viewers: &[Viewer],
        event: &dyn Fn(&World, &Mobile, Notoriety) -> Event,
    ) {
        if viewers.is_empty() {
            return;
        }
        let mut outbox = std::mem::take(&mut self.outbox);
        if let Ok(mobile) = self.present(id) {
            if is_concealed(*mobile.conditions) || self.notoriety_varies(mobile) {
                let mut by_colour = BTreeMap::<u8, (Notoriety, Vec<Recipient>)>::new();
                for viewer in viewers.iter().filter(|viewer| self.can_see(viewer.player, mobile)) {
                    let colour = self.notoriety(Some(viewer.player), mobile);
                    by_colour.entry(colour as u8).or_insert((colour, Vec::new())).1.push(viewer.recipient);
                }
                for (colour, recipients) in by_colour.into_values() {
                    outbox.push(recipients, || event(self, mobile, colour));
                }
            } else {
                outbox.push(recipients_of(viewers), || event(self, mobile, self.notoriety(None, mobile)));
            }
        }
        self.outbox = outbox;
    }

    fn show_appearing(&mut self, id: MobileId, how: MoveKind, viewers: &[Viewer]) {
        self.show_as_seen(id, viewers, &|world, mobile, colour| Event::MobileAppeared {
            look: Box::new(world.look_with(mobile, colour)),
            how,
        });
    }

    fn show_vanishing(&mut self, id: MobileId, how: MoveKind, viewers: &[Viewer]) {
        self.outbox.push(recipients_of(viewers), || Event::Vanished { entity: id.into(), how });
    }

    pub(super) fn show_arrival(&mut self, id: MobileId, at: Position, how: MoveKind) {
        self.count_as_shown(id);
        self.show_landing(id, at, how);
    }

    fn show_landing(&mut self, id: MobileId, at: Position, how: MoveKind) {
        let (heeding, ignoring) = self.viewers_by_heed(id, at);
        self.show_appearing(id, how, &heeding);
        self.show_appearing(id, MoveKind::Quietly, &ignoring);
    }

    /// Those in view of the spot, and apart from them those who ignore this player, and want no word of their moves.
    fn viewers_by_heed(&self, id: MobileId, at: Position) -> (Vec<Viewer>, Vec<Viewer>) {
        self.viewers_of(at, Some(id)).into_iter().partition(|viewer| !self.account_ignores(viewer.player, id))
    }

    pub(super) fn show_departure(&mut self, id: MobileId, from: Position, how: MoveKind) {
        let (heeding, ignoring) = self.viewers_by_heed(id, from);
        self.show_vanishing(id, how, &heeding);
        self.show_vanishing(id, MoveKind::Quietly, &ignoring);
    }

    /// A step or a turn. The walker's own client is answered by the rule that allowed it.
    pub(super) fn show_step(&mut self, step: Move, running: bool) {
        let Move { mobile: id, from, to, moves_a_view } = step;
        let mut viewers = std::mem::take(&mut self.step_viewers);
        self.player_grid.find_step_viewers(id, from, to, &mut viewers);
        self.show_as_seen(id, &viewers.throughout, &|_, mobile, colour| {
            Event::MobileMoved(MobilePose { running, ..pose(mobile, colour) })
        });
        self.show_vanishing(id, MoveKind::Walked, &viewers.only_before);
        self.show_appearing(id, MoveKind::Walked, &viewers.only_after);
        if moves_a_view {
            // Sight is mutual, so those who lose or gain sight of the walker are the players whom it loses or gains.
            self.shift_view(id, Some(from), to, &viewers.only_before, &viewers.only_after);
        }
        self.step_viewers = viewers;
    }

    /// Any move but a step: the mobile vanishes, and appears elsewhere.
    pub(super) fn show_jump(&mut self, jump: Move, how: MoveKind) {
        let Move { mobile: id, from, to, moves_a_view } = jump;
        self.show_departure(id, from, how);
        self.show_landing(id, to, how);
        if moves_a_view {
            self.show_own_place(id, how);
            let (lost, gained) = (self.player_grid.only_seeing(from, to), self.player_grid.only_seeing(to, from));
            self.shift_view(id, Some(from), to, &lost, &gained);
        }
    }

    pub fn show_own_place(&mut self, player: MobileId, how: MoveKind) {
        if let Ok(mobile) = self.mobile(player) {
            self.send(player, Event::Relocated { look: Box::new(self.mobile_look(player, mobile)), how });
        }
    }

    /// Shows a player all that is in view.
    pub fn show_surroundings(&mut self, player: MobileId) {
        if let Ok(here) = self.position_of(player) {
            self.shift_view(player, None, here, &[], &self.viewers_of(here, Some(player)));
        }
    }

    /// Shows a player what is in view at `to` and was not at `from`, and takes away what no longer is. The caller has
    /// found the other players among those.
    fn shift_view(&mut self, player: MobileId, from: Option<Position>, to: Position, lost: &[Viewer], met: &[Viewer]) {
        let Ok(recipient) = self.online_state(player).map(|state| state.recipient) else { return };
        let mut outbox = std::mem::take(&mut self.outbox);
        let mut take_away = |entity| outbox.push([recipient], || Event::Vanished { entity, how: MoveKind::ViewMoved });
        if let Some(from) = from {
            self.sectors.visit_only_near(from, Some(to), VIEW_RANGE, &mut take_away);
        }
        for other in lost {
            take_away(other.player.into());
        }
        let mut show = |entity| {
            if let Some(event) = self.coming_into_view(player, entity) {
                outbox.push([recipient], || event);
            }
        };
        self.sectors.visit_only_near(to, from, VIEW_RANGE, &mut show);
        for other in met {
            show(other.player.into());
        }
        self.outbox = outbox;
    }

    fn coming_into_view(&self, player: MobileId, entity: EntityId) -> Option<Event> {
        Some(match entity {
            EntityId::Item(id) => Event::ItemShown(Box::new(self.item_look(self.item(id).ok()?))),
            EntityId::Mobile(id) => {
                let mobile = self.mobile(id).ok().filter(|mobile| id != player && self.can_see(player, mobile))?;
                Event::MobileAppeared { look: Box::new(self.mobile_look(player, mobile)), how: MoveKind::ViewMoved }
            }
        })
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
        outbox.push(self.item_viewers(id).map(|viewer| viewer.recipient), || event(self));
        self.outbox = outbox;
        if let Some(holder) = self.holder(id) {
            self.touch_status(holder);
        }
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
