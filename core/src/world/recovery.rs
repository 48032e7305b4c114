//! Carries the clock and the players over from a world that a panic broke to the one that is loaded in its place.

use super::{OnlineState, VIEW_RANGE, World};
use crate::{
    model::{EntityId, ItemId, Layer, MobileId},
    protocol::{Access, Event, FrontendKind, Message, MoveKind, Outcome, Recipient},
};

/// A player who was in the broken world, and what their client still shows of it.
pub struct InterruptedSession {
    pub player: MobileId,
    recipient: Recipient,
    frontend: FrontendKind,
    access: Access,
    ticket: u32,
    last_dialog_id: u32,
    opened: Vec<ItemId>,
    seen: Vec<EntityId>,
    /// They close its forms, its cursor and its trade, and end its walk.
    closing_events: Vec<Event>,
}

impl World {
    pub fn interrupted_sessions(&self) -> Vec<InterruptedSession> {
        let connected = self.online().filter(|&player| self.is_connected(player));
        let states = connected.filter_map(|player| Some((player, self.online_state(player).ok()?)));
        states.map(|(player, state)| self.interrupted_session(player, state)).collect()
    }

    fn interrupted_session(&self, player: MobileId, state: &OnlineState) -> InterruptedSession {
        let mut closing_events = state.dialogs.closing_events();
        closing_events.extend(self.worn_on(player, Layer::Trade).map(|mine| Event::TradeClosed { mine }));
        if self.is_busy(player) {
            closing_events.push(Event::Idle);
        }
        let mut seen: Vec<_> = self.items_in_sight_of_owner(player).into_iter().map(EntityId::from).collect();
        if let Ok(here) = self.position_of(player) {
            seen.extend(self.mobiles_near(here, VIEW_RANGE).into_iter().map(EntityId::from));
            seen.extend(self.items_near(here, VIEW_RANGE).into_iter().map(EntityId::from));
        }
        InterruptedSession {
            player,
            recipient: state.recipient,
            frontend: state.frontend,
            access: state.access,
            ticket: state.ticket,
            last_dialog_id: state.dialogs.last_id,
            opened: state.opened.clone(),
            seen,
            closing_events,
        }
    }

    /// What the player wears, and what lies at the top of their pack and of the containers that they look into.
    fn items_in_sight_of_owner(&self, player: MobileId) -> Vec<ItemId> {
        let mut items = self.mobile(player).map(|mobile| mobile.worn.clone()).unwrap_or_default();
        let opened = self.online_state(player).map(|state| state.opened.clone()).unwrap_or_default();
        for container in opened.into_iter().chain(self.worn_on(player, Layer::Backpack)) {
            items.extend(self.item(container).iter().flat_map(|container| &container.contents));
        }
        items
    }

    /// The clock does not go back, no id is used twice, and no roll of the dice can be had again.
    pub fn carry_on_from(&mut self, broken: &World) {
        self.now = broken.now;
        self.manual_clock = broken.manual_clock;
        self.timers.wall_clock = broken.timers.wall_clock;
        self.dice = broken.dice.clone();
        self.particulars = broken.particulars;
        self.next_mobile = broken.next_mobile;
        self.next_item = broken.next_item;
    }

    /// Shows the player the world again, on the connection that they have.
    pub fn resume_session(&mut self, session: &InterruptedSession) -> Outcome {
        let player = session.player;
        let mut state = OnlineState::new(session.recipient, session.frontend, session.access);
        state.ticket = session.ticket;
        state.dialogs.last_id = session.last_dialog_id;
        state.opened = session.opened.iter().copied().filter(|&container| self.item(container).is_ok()).collect();
        self.place_online(player, state, MoveKind::ViewMoved)?;

        for event in &session.closing_events {
            self.send(player, event.clone());
        }
        self.show_own_place(player, MoveKind::ViewMoved);
        for &entity in &session.seen {
            if !self.is_in_view(player, entity) {
                self.send(player, Event::Vanished { entity, how: MoveKind::ViewMoved });
            }
        }
        self.show_surroundings(player);
        self.reshow(player);
        for item in self.items_in_sight_of_owner(player) {
            self.reshow(item);
        }
        self.touch_status(player);
        Ok(())
    }

    pub fn dismiss_interrupted(&mut self, session: &InterruptedSession, reason: Message) {
        self.outbox.push([session.recipient], || Event::Dismissed(reason.into()));
    }
}
