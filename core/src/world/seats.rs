//! What the world keeps of a player only while they are online.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{World, dialogs::Dialogs};
use crate::{
    model::{Direction, EntityId, ItemId, Key, MobileId, Position, Power, Presence, Props, Time, prefetch},
    protocol::{Access, Event, Frontend, Link, Message, Outcome, Passage, Status},
};

const OFFLINE: Message = Message::new("That player is not in the world.");

pub(super) type Seats = FxHashMap<MobileId, Box<Seat>>;

pub struct Seat {
    pub link: Link,
    pub frontend: Frontend,
    pub access: Access,
    /// Set while an owner's staff command runs, and the dialogs that it opened.
    pub elevated: bool,
    /// The last thing added or named.
    pub it: Option<EntityId>,
    pub activity: Activity,
    /// Grows with each activity, so that the timer of an ended one does nothing.
    pub ticket: u32,
    pub next_step: Time,
    /// The labels of the context menu last sent.
    pub menu: Option<(EntityId, Vec<Message>)>,
    /// The containers that the player looks into, oldest first.
    pub opened: Vec<ItemId>,
    /// What was last sent, so that only changes are.
    pub place: Option<Key>,
    pub light: Option<u8>,
    pub status: Option<Status>,
    /// What rules and scripts keep for as long as the player stays.
    pub notes: Props,
    pub(super) dialogs: Dialogs,
}

#[derive(Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Idle,
    Walking(VecDeque<Direction>),
    Waiting,
}

impl Seat {
    pub fn new(link: Link, frontend: Frontend, access: Access) -> Seat {
        Seat {
            link,
            frontend,
            access,
            elevated: false,
            it: None,
            activity: Activity::Idle,
            ticket: 0,
            next_step: Time(0),
            menu: None,
            opened: Vec::new(),
            place: None,
            light: None,
            status: None,
            notes: Props::new(),
            dialogs: Dialogs::default(),
        }
    }
}

impl World {
    pub fn seat(&self, player: MobileId) -> Outcome<&Seat> {
        self.seats.get(&player).map(Box::as_ref).ok_or(OFFLINE)
    }

    pub fn seat_mut(&mut self, player: MobileId) -> Outcome<&mut Seat> {
        self.seats.get_mut(&player).map(Box::as_mut).ok_or(OFFLINE)
    }

    /// What a step of this player from there would read. The position is given so that no look-up waits for another.
    pub fn prefetch_step(&self, player: MobileId, from: Position) {
        let (mobile, seat) = (self.mobiles.get(player.0), self.seats.get(&player).map(Box::as_ref));
        self.terrain().prefetch(from);
        self.audience.prefetch(from);
        mobile.into_iter().for_each(prefetch);
        seat.into_iter().for_each(prefetch);
    }

    pub fn is_online(&self, player: MobileId) -> bool {
        self.seats.contains_key(&player)
    }

    /// In the order of their ids.
    pub fn online(&self) -> impl Iterator<Item = MobileId> {
        self.seats.keys().copied().sorted_unstable()
    }

    pub fn online_count(&self) -> usize {
        self.seats.len()
    }

    /// The power that a player acts with now: their own, or all of it within an owner's staff command.
    pub fn authority(&self, player: MobileId) -> Power {
        match self.seat(player) {
            Ok(seat) if seat.elevated => Power::Implementor,
            _ => self.mobile(player).map_or(Power::Player, |mobile| mobile.power()),
        }
    }

    pub fn set_it(&mut self, player: MobileId, entity: impl Into<EntityId>) {
        if let Ok(seat) = self.seat_mut(player) {
            seat.it = Some(entity.into());
        }
    }

    /// Brings a character into the world where it left it.
    pub fn seat_player(&mut self, player: MobileId, seat: Seat) -> Outcome {
        let at = self.mobile(player)?.position;
        self.withdraw(player, Presence::Away, Passage::Login)?;
        self.seats.insert(player, Box::new(seat));
        self.place(player, at, Passage::Login)?;
        self.wake_around(at);
        let look = self.mobile_look(player, self.mobile(player)?);
        self.send(player, Event::Entered(Box::new(look)));
        self.show_surroundings(player);
        self.touch_status(player);
        Ok(())
    }

    pub fn unseat_player(&mut self, player: MobileId) -> Outcome {
        self.seats.remove(&player).ok_or(OFFLINE)?;
        self.sectors.player_went(self.mobile(player)?.position);
        self.withdraw(player, Presence::Away, Passage::Login)
    }

    /// Starts a walk or a wait in place of any other, and returns its ticket.
    pub fn begin_activity(&mut self, player: MobileId, activity: Activity) -> Outcome<u32> {
        let seat = self.seat_mut(player)?;
        seat.activity = activity;
        seat.ticket = seat.ticket.wrapping_add(1);
        Ok(seat.ticket)
    }

    pub fn end_activity(&mut self, player: MobileId) {
        if self.is_busy(player) && self.begin_activity(player, Activity::Idle).is_ok() {
            self.send(player, Event::Idle);
        }
    }

    pub fn is_busy(&self, player: MobileId) -> bool {
        self.seat(player).is_ok_and(|seat| seat.activity != Activity::Idle)
    }

    pub fn holds_ticket(&self, player: MobileId, ticket: u32) -> bool {
        self.seat(player).is_ok_and(|seat| seat.ticket == ticket && seat.activity != Activity::Idle)
    }
}
