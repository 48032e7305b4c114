//! Events on their way to players. Each is built once, with its audience.

use std::{ops::Range, time::Duration};

use itertools::Itertools;

use super::{GameEvent, VIEW_RANGE, World};
use crate::{
    model::{MobileId, Position},
    protocol::{Animation, Event, Message, Recipient, Report, View},
};

/// Others hear so many of the sounds that a player's commands make, and then one in each such span.
const SOUNDS_AT_ONCE: u32 = 20;
const SOUND_COST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Outbox {
    events: Vec<(Event, Range<usize>)>,
    recipients: Vec<Recipient>,
}

impl Outbox {
    /// The event is not built for an empty audience.
    pub(super) fn push(&mut self, audience: impl IntoIterator<Item = Recipient>, event: impl FnOnce() -> Event) {
        let start = self.recipients.len();
        self.recipients.extend(audience);
        if self.recipients.len() > start {
            self.events.push((event(), start..self.recipients.len()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Event, &[Recipient])> {
        self.events.iter().map(|(event, audience)| (event, &self.recipients[audience.clone()]))
    }

    /// Whether any event after the first few gives anyone but this recipient something to draw again.
    pub fn redraws_for_others(&self, skipped: usize, own: Recipient) -> bool {
        self.iter().skip(skipped).any(|(event, audience)| {
            let redraws = matches!(
                event,
                Event::MobileAppeared { .. }
                    | Event::MobileChanged(_)
                    | Event::ItemShown(_)
                    | Event::Vanished { .. }
                    | Event::Animation { .. }
            );
            redraws && audience.iter().any(|&recipient| recipient != own)
        })
    }

    /// Each event counts once for each recipient.
    pub fn deliveries(&self) -> usize {
        self.recipients.len()
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.recipients.clear();
    }
}

impl World {
    pub fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    /// Trades the events so far for an empty outbox, whose memory is used again.
    pub fn swap_outbox(&mut self, empty: &mut Outbox) {
        std::mem::swap(&mut self.outbox, empty);
    }

    /// To one player. Anyone who is not online is passed over.
    pub fn send(&mut self, player: MobileId, event: Event) {
        self.send_to(&[player], event);
    }

    /// One who is named twice in a row, as the giver and the receiver of a thing, gets it once.
    pub fn send_to(&mut self, players: &[MobileId], event: Event) {
        self.outbox
            .push(players.iter().dedup().filter_map(|player| Some(self.online.get(player)?.recipient)), || event);
    }

    pub fn send_near(&mut self, centre: Position, tiles: u16, event: Event) {
        let viewers = self.player_grid.near(centre, tiles);
        self.outbox.push(viewers.map(|viewer| viewer.what.recipient), || event);
    }

    /// To all who have this position in view.
    pub fn send_around(&mut self, centre: Position, event: Event) {
        self.send_near(centre, VIEW_RANGE, event);
    }

    pub fn broadcast(&mut self, event: Event) {
        self.outbox.push(self.online.values().map(|online_state| online_state.recipient), || event);
    }

    pub fn tell(&mut self, player: MobileId, message: Message) {
        self.send(player, Event::Notice(message.into()));
    }

    /// To the consoles and the staff who are in the world.
    pub fn tell_staff(&mut self, message: &Message) {
        let staff: Vec<_> = self.online().filter(|&player| self.oversees(player)).collect();
        self.send_to(&staff, Event::Notice(message.text()));
    }

    /// Tells the player now, or else keeps it in their mailbox for the next login.
    pub fn tell_or_keep(&mut self, player: MobileId, message: Message) {
        if self.is_connected(player) {
            self.tell(player, message);
        } else {
            self.tell_and_keep(player, message);
        }
    }

    /// As `tell_or_keep`, for news that even a player who is online may want to read again.
    pub fn tell_and_keep(&mut self, player: MobileId, message: Message) {
        if self.player(player).is_ok() {
            let is_read = self.is_connected(player);
            self.tables.mail.keep_news(player, self.now, message.text(), is_read);
            if self.is_abroad(player) {
                self.report(GameEvent::NewsForAbroad(player));
            }
            self.tell(player, message);
        }
    }

    /// Tells the players within so many tiles of a mobile, but for the mobile itself.
    pub fn tell_others(&mut self, mobile: MobileId, tiles: u16, event: Event) {
        let Ok(centre) = self.position_of(mobile) else { return };
        let viewers = self.player_grid.near(centre, tiles).map(|viewer| viewer.what);
        self.outbox.push(viewers.filter(|viewer| viewer.player != mobile).map(|viewer| viewer.recipient), || event);
    }

    /// Puts into words, for a text player, what a graphical client shows by itself.
    pub fn caption(&mut self, player: MobileId, message: Message) {
        self.send(player, Event::Caption(message.into()));
    }

    /// Tells a player what happens, less urgently than `tell`.
    pub fn narrate(&mut self, player: MobileId, message: Message) {
        self.send(player, Event::Narration(message.into()));
    }

    pub fn show_view(&mut self, player: MobileId, view: View) {
        self.send(player, Event::Shown(Box::new(view)));
    }

    pub fn show_report(&mut self, player: MobileId, report: Report) {
        self.show_view(player, View::Report(report));
    }

    pub fn play_sound(&mut self, at: Position, sound: impl Into<Option<u16>>) {
        let Some(id) = sound.into() else { return };
        match self.actor().filter(|&actor| !self.oversees(actor)) {
            Some(actor) => {
                let audience = self.audience_of_noise(actor, at);
                self.send_to(&audience, Event::Sound { id, at });
            }
            None => self.send_around(at, Event::Sound { id, at }),
        }
    }

    /// A player can slam a door or make a dog bark without end. Others hear only so much, and none if they ignore them.
    fn audience_of_noise(&mut self, actor: MobileId, at: Position) -> Vec<MobileId> {
        let (now, mut audience) = (self.now, self.players_near(at, VIEW_RANGE));
        let Ok(state) = self.online_state_mut(actor) else { return audience };
        let is_heard = state.sounds_paid_until.since(now) < SOUND_COST * SOUNDS_AT_ONCE;
        if is_heard {
            state.sounds_paid_until = state.sounds_paid_until.max(now) + SOUND_COST;
        }
        audience.retain(|&listener| listener == actor || (is_heard && !self.account_ignores(listener, actor)));
        audience
    }

    /// False unless both are players.
    pub(super) fn account_ignores(&self, listener: MobileId, actor: MobileId) -> bool {
        let Ok(actor) = self.player(actor) else { return false };
        self.tables.contact.is_ignored_by_anyone(&actor.account)
            && self.player(listener).is_ok_and(|it| self.tables.contact.ignores(&it.account, &actor.account))
    }

    pub fn animate(&mut self, mobile: MobileId, animation: Animation) {
        if let Ok(actor) = self.present(mobile) {
            let event = Event::Animation { mobile, body: actor.body, mounted: actor.mount.is_some(), animation };
            if actor.conditions.hidden {
                let mut audience = self.players_near(actor.position, VIEW_RANGE);
                audience.retain(|&viewer| self.can_see(viewer, actor));
                self.send_to(&audience, event);
            } else {
                self.send_around(actor.position, event);
            }
        }
    }
}
