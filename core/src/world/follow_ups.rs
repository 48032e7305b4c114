//! What rules leave for the simulation to do before the command ends. This is how a rule reaches a later rule module, a
//! script or the host without calling it.

use std::{collections::VecDeque, time::Duration};

use super::{DialogCallback, TypedLine, World};
use crate::{
    model::{EntityId, Gold, Item, ItemId, ItemPlace, Key, Mobile, MobileId, Position, Prop},
    protocol::{Command, Outcome, SpeechKind},
    rules::contact::state::Restriction,
    rules::dues::state::Due,
};

/// Something that has happened. Every rule module hears of it, in order, and then the scripts.
#[derive(Clone, Debug)]
pub enum GameEvent {
    CharacterCreated(MobileId),
    Entered(MobileId),
    /// The player is still in the world, and is gone once this is dealt with.
    Leaving(MobileId),
    /// A creature was made. Loading a world makes none.
    Spawned(MobileId),
    /// Reported again when its template is edited.
    FixturePlaced {
        fixture: Key,
        entity: EntityId,
    },
    /// A player came near a creature that slept.
    Woke(MobileId),
    Removed(Box<Mobile>),

    /// The realm has reached its cluster's database and has caught up, as after each start and each outage.
    ClusterUp,
    /// The world is alone again.
    ClusterLeft,
    /// The cluster's entry for the character of that name, in lower case, has changed or gone.
    DirectoryChanged(Key),
    /// News has been kept for a character who is in another realm.
    NewsForAbroad(MobileId),
    /// A salary or a rent that waited for another realm is to be charged now. If the bank here does not cover it,
    /// neither would the payer's gold there.
    DueCollected {
        due: Due,
        held_abroad: Gold,
    },

    /// Only players' steps are reported.
    Stepped {
        player: MobileId,
        running: bool,
    },
    Travelled {
        traveller: MobileId,
        from: Position,
        way: TravelMethod,
    },
    /// A player has begun a walk with `go`.
    SetOut {
        player: MobileId,
        goal: Position,
    },
    /// A player came into another named place.
    Reached {
        player: MobileId,
        place: Key,
    },
    Spoke(Box<PlayerSpeech>),
    /// A typed line would work if the player came within so many tiles of the thing.
    OutOfReach {
        player: MobileId,
        thing: EntityId,
        reach: u16,
        line: Box<TypedLine>,
    },

    /// `from` is `None` for a new item, and for the part that stays when a stack is split.
    ItemMoved {
        item: ItemId,
        from: Option<ItemPlace>,
    },
    /// A player took this item from there.
    Took {
        player: MobileId,
        item: ItemId,
        from: ItemPlace,
    },
    ItemRemoved(Box<Item>),
    /// A player tried to drag an item, and may not.
    LiftRefused {
        player: MobileId,
        item: ItemId,
    },
    AskedServants(Box<TradeRequest>),
    /// A player poured liquid into this vessel.
    Poured {
        player: MobileId,
        into: ItemId,
    },

    /// One has made the other its opponent, and may still be far from it.
    Engaged {
        attacker: MobileId,
        defender: MobileId,
    },
    /// A swing, shot or hostile spell, whether or not it landed.
    Attacked {
        attacker: MobileId,
        defender: MobileId,
    },
    Hurt {
        victim: MobileId,
        by: Option<MobileId>,
        damage: u16,
    },
    /// A dead creature can still be read while this is dealt with.
    Died {
        victim: MobileId,
        killer: Option<MobileId>,
        corpse: Option<ItemId>,
    },

    Tamed {
        creature: MobileId,
        owner: MobileId,
        hired: bool,
    },
    /// Something that a mission may ask for, such as `feed` or `stable`, and the template that it was done to.
    Did {
        player: MobileId,
        deed: &'static str,
        to: Key,
    },
}

/// How someone travelled, which decides who comes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TravelMethod {
    /// A moongate, a teleporter or Gate Travel.
    Gate,
    /// Recall or Sacred Journey.
    Recall,
    /// Teleport, staff commands, the jail and the help menu.
    Alone,
}

/// A typed `buy` or `sell` that no shopkeeper is near to answer.
#[derive(Clone, Debug)]
pub struct TradeRequest {
    pub player: MobileId,
    /// Those that may be meant, nearest first.
    pub servants: Vec<MobileId>,
    pub player_buys: bool,
    pub count: Option<u32>,
    /// Empty if the player asks for a list.
    pub name: String,
}

/// What a player said.
#[derive(Clone, Debug)]
pub struct PlayerSpeech {
    pub speaker: MobileId,
    pub text: String,
    pub manner: SpeechKind,
    /// The UO keyword ids in it, found by the core or by the client.
    pub keywords: Vec<u16>,
}

/// A function of a script, to be called once the rule has returned.
#[derive(Clone, Debug)]
pub struct ScriptCall {
    /// As `require` names it: `spells.recall`.
    pub module: Key,
    pub function: Key,
    pub args: Vec<Prop>,
    /// Whether the script may lack it.
    pub is_optional: bool,
}

pub enum FollowUp {
    GameEvent(GameEvent),
    Command(MobileId, Command),
    WithAccess {
        player: MobileId,
        item: ItemId,
        need: ItemAccess,
        action: DialogCallback,
    },
    Script(ScriptCall),
    /// A line of Lua from the owner's console.
    Evaluate(MobileId, String),
    Task(Box<dyn FnOnce(&mut World)>),
    /// Runs with no borrow of the world held, as a script's callback must.
    Callback(Box<dyn FnOnce()>),
}

/// What a player wants to do with an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemAccess {
    /// Double-click it, which for a container is to look inside.
    Use,
    /// Take it from where it is.
    Take,
    /// Put something into it or onto it.
    Fill,
    /// Cut meat and hides from it.
    Carve,
}

/// What only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum HostRequest {
    /// End the player's wait after this much real time.
    Pause {
        player: MobileId,
        ticket: u32,
        span: Duration,
    },
    Dismiss {
        player: MobileId,
        reason: String,
    },
    /// A staff command that the program around the world carries out, such as `reload` or `shutdown`.
    Operate {
        by: MobileId,
        operation: &'static str,
        argument: String,
    },
    /// A request or a broadcast waits to go.
    SendToCluster,
    /// End the connections that a ban from another realm covers.
    EnforceBan(Restriction),
}

#[derive(Default)]
pub(super) struct PendingWork {
    work: VecDeque<FollowUp>,
    requests: Vec<HostRequest>,
}

impl World {
    pub fn report(&mut self, event: GameEvent) {
        self.follow_ups.work.push_back(FollowUp::GameEvent(event));
    }

    /// Has the player give a command next, with all its checks. This is how typed names become clicks.
    pub fn enqueue(&mut self, player: MobileId, command: Command) {
        self.follow_ups.work.push_back(FollowUp::Command(player, command));
    }

    /// Acts next, if every rule module lets the player at the item. A refusal of either is told to the player.
    pub fn with_access(
        &mut self,
        player: MobileId,
        item: ItemId,
        need: ItemAccess,
        action: impl FnOnce(&mut World) -> Outcome + 'static,
    ) {
        self.follow_ups.work.push_back(FollowUp::WithAccess { player, item, need, action: Box::new(action) });
    }

    pub fn call_script(&mut self, module: &str, function: &str, args: Vec<Prop>) {
        let call = ScriptCall { module: module.into(), function: function.into(), args, is_optional: false };
        self.follow_ups.work.push_back(FollowUp::Script(call));
    }

    pub fn call_script_if_defined(&mut self, module: &str, function: &str, args: Vec<Prop>) {
        let call = ScriptCall { module: module.into(), function: function.into(), args, is_optional: true };
        self.follow_ups.work.push_back(FollowUp::Script(call));
    }

    /// Runs within this command, after the events reported so far are dealt with.
    pub fn then(&mut self, task: impl FnOnce(&mut World) + 'static) {
        self.follow_ups.work.push_back(FollowUp::Task(Box::new(task)));
    }

    pub fn add_follow_up(&mut self, work: FollowUp) {
        self.follow_ups.work.push_back(work);
    }

    pub fn next_follow_up(&mut self) -> Option<FollowUp> {
        self.follow_ups.work.pop_front()
    }

    pub fn follow_up_count(&self) -> usize {
        self.follow_ups.work.len()
    }

    /// Sends the first `count` to the back, in their order.
    pub fn postpone_follow_ups(&mut self, count: usize) {
        self.follow_ups.work.rotate_left(count);
    }

    pub fn request(&mut self, request: HostRequest) {
        self.follow_ups.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.follow_ups.requests)
    }
}
