//! What the world keeps of a player only while they are online.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{World, dialogs::Dialogs};
use crate::{
    model::{Direction, EntityId, ItemId, Key, MobileId, Position, Power, Presence, Time, Tune, prefetch},
    protocol::{Access, Event, Failure, FrontendKind, Message, MoveKind, Outcome, Recipient, Status},
    rules::{
        combat::state::OnlineFighter, goods::state::WorkInProgress, missions::state::MissionArrow,
        movement::state::OnlineWalker, pets::state::NpcServiceTimers, skills::state::OnlineSkillState,
    },
};

/// A hub has only a few sinks, and never this one.
const NOBODY: Recipient = Recipient { sink: u8::MAX, slot: 0 };

pub(super) type OnlineStates = FxHashMap<MobileId, Box<OnlineState>>;

pub struct OnlineState {
    pub recipient: Recipient,
    pub frontend: FrontendKind,
    pub access: Access,
    /// Set while an owner's staff command runs, and the dialogs that it opened.
    pub elevated: bool,
    pub last_command_at: Time,
    /// The last thing added or named.
    pub it: Option<EntityId>,
    pub activity: Activity,
    /// Grows with each activity, so that the timer of an ended one does nothing.
    pub ticket: u32,
    /// The labels of the context menu last sent.
    pub menu: Option<(EntityId, Vec<Message>)>,
    /// The containers that the player looks into, oldest first.
    pub opened: Vec<ItemId>,
    /// What was last sent, so that only changes are.
    pub place: Option<Key>,
    pub light: Option<u8>,
    pub music: Option<Tune>,
    pub arrow: MissionArrow,
    pub status: Option<Status>,
    pub labour: WorkInProgress,
    pub attention: NpcServiceTimers,
    pub walker: OnlineWalker,
    pub learner: OnlineSkillState,
    pub fighter: OnlineFighter,
    /// If the player leaves before then, the character stays in the world.
    pub in_fight_until: Time,
    /// The player has left, and the character stays until then.
    pub lingers_until: Option<Time>,
    /// When the sounds that their commands made would end, had they come at the allowed rate.
    pub(super) sounds_paid_until: Time,
    /// The staff commands that were refused, each of which is logged only once.
    pub refused_staff_verbs: Vec<String>,
    pub(super) dialogs: Dialogs,
}

#[derive(Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Idle,
    Walking(VecDeque<Direction>),
    Waiting,
}

impl OnlineState {
    pub fn new(recipient: Recipient, frontend: FrontendKind, access: Access) -> OnlineState {
        OnlineState {
            recipient,
            frontend,
            access,
            elevated: false,
            last_command_at: Time(0),
            it: None,
            activity: Activity::Idle,
            ticket: 0,
            menu: None,
            opened: Vec::new(),
            place: None,
            light: None,
            music: None,
            arrow: MissionArrow::default(),
            status: None,
            labour: WorkInProgress::default(),
            attention: NpcServiceTimers::default(),
            walker: OnlineWalker::default(),
            learner: OnlineSkillState::default(),
            fighter: OnlineFighter::default(),
            in_fight_until: Time(0),
            lingers_until: None,
            sounds_paid_until: Time(0),
            refused_staff_verbs: Vec::new(),
            dialogs: Dialogs::default(),
        }
    }
}

impl World {
    pub fn online_state(&self, player: MobileId) -> Outcome<&OnlineState> {
        self.online.get(&player).map(Box::as_ref).ok_or(Failure::Gone)
    }

    pub fn online_state_mut(&mut self, player: MobileId) -> Outcome<&mut OnlineState> {
        self.online.get_mut(&player).map(Box::as_mut).ok_or(Failure::Gone)
    }

    /// Refused for one who is not online.
    pub fn begin_command(&mut self, player: MobileId) -> Outcome {
        let now = self.now;
        self.online_state_mut(player)?.last_command_at = now;
        self.actor = Some(player);
        Ok(())
    }

    /// When all that follows from a command is done.
    pub fn end_command(&mut self) {
        self.actor = None;
    }

    /// The player whose command set off what is happening now. A timer has none.
    pub fn actor(&self) -> Option<MobileId> {
        self.actor
    }

    /// What a step of this player from there would read. The position is given so that no look-up waits for another.
    pub fn prefetch_step(&self, player: MobileId, from: Position) {
        let (mobile, online_state) = (self.mobiles.get(player.0), self.online.get(&player).map(Box::as_ref));
        self.terrain().prefetch(from);
        self.player_grid.prefetch(from);
        if let Some(mobile) = mobile {
            prefetch(mobile);
        }
        if let Some(online_state) = online_state {
            prefetch(online_state);
        }
    }

    pub fn is_online(&self, player: MobileId) -> bool {
        self.online.contains_key(&player)
    }

    /// Online, and not just lingering after a fight.
    pub fn is_connected(&self, player: MobileId) -> bool {
        self.online_state(player).is_ok_and(|state| state.lingers_until.is_none())
    }

    /// In the order of their ids.
    pub fn online(&self) -> impl Iterator<Item = MobileId> {
        self.online.keys().copied().sorted_unstable()
    }

    pub fn online_count(&self) -> usize {
        self.online.len()
    }

    /// The power that a player acts with now: their own, or all of it within an owner's staff command.
    pub fn authority(&self, player: MobileId) -> Power {
        match self.online_state(player) {
            Ok(online_state) if online_state.elevated => Power::Implementor,
            _ => self.mobile(player).map_or(Power::Player, |mobile| mobile.power()),
        }
    }

    /// Whether the player is staff, or at one of the owner's consoles.
    pub fn oversees(&self, player: MobileId) -> bool {
        self.authority(player).is_staff() || self.online_state(player).is_ok_and(|state| state.access == Access::Owner)
    }

    pub fn set_it(&mut self, player: MobileId, entity: impl Into<EntityId>) {
        if let Ok(online_state) = self.online_state_mut(player) {
            online_state.it = Some(entity.into());
        }
    }

    /// Brings a character into the world where it left it.
    pub fn bring_online(&mut self, player: MobileId, mut state: OnlineState) -> Outcome {
        // One who was lingering takes up the fight where it is.
        if let Ok(old) = self.online_state(player) {
            (state.in_fight_until, state.ticket) = (old.in_fight_until, old.ticket);
            self.take_offline(player)?;
        }
        self.place_online(player, state, MoveKind::Login)?;
        let look = self.mobile_look(player, self.mobile(player)?);
        self.send(player, Event::Entered(Box::new(look)));
        self.show_surroundings(player);
        self.touch_status(player);
        Ok(())
    }

    pub(super) fn place_online(&mut self, player: MobileId, state: OnlineState, how: MoveKind) -> Outcome {
        let at = self.mobile(player)?.position;
        self.withdraw(player, Presence::Away, how)?;
        self.online.insert(player, Box::new(state));
        self.place(player, at, how)?;
        self.wake_around(at);
        Ok(())
    }

    /// Leaves the character in the world, and sends its events to nobody.
    pub fn disconnect(&mut self, player: MobileId, until: Time) -> Outcome {
        self.begin_activity(player, Activity::Idle)?;
        let state = self.online_state_mut(player)?;
        (state.recipient, state.lingers_until, state.in_fight_until) = (NOBODY, Some(until), until);
        let at = self.position_of(player)?;
        if let Some(mut viewer) = self.player_grid.remove(player, at) {
            viewer.recipient = NOBODY;
            self.player_grid.add(viewer, at);
        }
        Ok(())
    }

    pub fn take_offline(&mut self, player: MobileId) -> Outcome {
        self.online.remove(&player).ok_or(Failure::Gone)?;
        self.sectors.player_went(self.mobile(player)?.position);
        self.withdraw(player, Presence::Away, MoveKind::Login)
    }

    /// Starts a walk or a wait in place of any other, and returns its ticket.
    pub fn begin_activity(&mut self, player: MobileId, activity: Activity) -> Outcome<u32> {
        let online_state = self.online_state_mut(player)?;
        online_state.activity = activity;
        online_state.ticket = online_state.ticket.wrapping_add(1);
        Ok(online_state.ticket)
    }

    pub fn end_activity(&mut self, player: MobileId) {
        if self.is_busy(player) && self.begin_activity(player, Activity::Idle).is_ok() {
            self.send(player, Event::Idle);
        }
    }

    /// Does nothing if another walk or wait has taken the place of the one with that ticket.
    pub fn end_activity_of(&mut self, player: MobileId, ticket: u32) {
        if self.holds_ticket(player, ticket) {
            self.end_activity(player);
        }
    }

    pub fn is_busy(&self, player: MobileId) -> bool {
        self.online_state(player).is_ok_and(|online_state| online_state.activity != Activity::Idle)
    }

    pub fn holds_ticket(&self, player: MobileId, ticket: u32) -> bool {
        self.online_state(player)
            .is_ok_and(|online_state| online_state.ticket == ticket && online_state.activity != Activity::Idle)
    }
}
