//! What the world tells players. Events carry meaning; each frontend chooses the prose or the packets.

use serde::{Deserialize, Serialize};

use super::{
    Channel, CursorId, Form, FormId, ItemLook, MobileLook, MobilePose, PartyMember, SpeechKind, Status, Text, View,
};
use crate::model::{Direction, EntityId, Gold, ItemId, Key, MobileId, Notoriety, Position, Skill, SkillLevel, Tune};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The first event of a session. Light, status and the surroundings follow, and then `Ready`.
    Entered(Box<MobileLook>),
    Ready,
    /// The last event of a session: the frontend says why and closes the connection.
    Dismissed(Text),
    /// A walk or a wait has ended, and typed input may go on.
    Idle,

    StepTaken {
        position: Position,
        facing: Direction,
        notoriety: Notoriety,
    },
    StepRefused {
        position: Position,
        facing: Direction,
    },
    /// The world moved the player: a step of a walk that it steers, or a jump, perhaps to another facet.
    Relocated {
        look: Box<MobileLook>,
        how: MoveKind,
    },
    /// The player came into a named place or region.
    Reached {
        name: String,
        description: String,
        /// They were in it all along, and have only left a smaller place inside it.
        was_within: bool,
    },
    /// From 0, bright, to 30.
    Light(u8),
    /// What plays where the player now is.
    Music(Option<Tune>),
    /// Where the mission that the player follows leads. A caption says it in words.
    MissionArrow(Option<Position>),

    MobileAppeared {
        look: Box<MobileLook>,
        how: MoveKind,
    },
    MobileMoved(MobilePose),
    /// Something other than its place changed. A player gets this for their own character too.
    MobileChanged(Box<MobileLook>),
    /// Percent of another mobile's hits.
    Health {
        mobile: MobileId,
        percent: u8,
    },
    /// An item is now here, on the ground, worn or in an open container, whether it is new, moved or changed.
    ItemShown(Box<ItemLook>),
    Vanished {
        entity: EntityId,
        how: MoveKind,
    },
    ContainerOpened {
        container: Box<ItemLook>,
        contents: Vec<ItemLook>,
    },
    Lifted(ItemId),
    LiftRefused(ItemId),

    Speech(Box<Speech>),
    /// A private line, or with `to` empty a line on the world's chat channel.
    Chat {
        from: Key,
        to: Option<Key>,
        text: String,
    },
    /// A line on the channel of a party, a guild or an alliance.
    GroupChat {
        channel: Channel,
        speaker: MobileId,
        from: Key,
        text: String,
    },
    /// The player's party, with the leader first, or nobody once it is over. Sent at each change of members, and up to
    /// once a second as their health and places change.
    Party(Vec<PartyMember>),
    /// From this player. A notice says the same in words.
    PartyInvitation(MobileId),
    Notice(Text),
    Refused(Text),
    /// The story of what happens, less urgent than a notice: "Bess goes for the rat."
    Narration(Text),
    /// What a graphical client shows by itself, put into words for the others: "You pick up an apple."
    Caption(Text),
    /// The answer to a typed command such as `look`.
    Shown(Box<View>),

    /// Sent whenever any of it changes.
    Status(Box<Status>),
    SkillChanged {
        skill: Skill,
        level: SkillLevel,
    },

    /// Replaces any cursor before it.
    Cursor(Cursor),
    CursorClosed(CursorId),
    Form(FormId, Box<Form>),
    FormClosed(FormId),
    Menu(Menu),

    /// Whom the player now fights.
    Opponent(Option<MobileId>),
    Blow(Box<Blow>),
    /// The corpse has been shown. A creature vanishes next; a player changes into a ghost.
    Died {
        mobile: MobileId,
        name: Key,
        corpse: Option<ItemId>,
    },
    Sound {
        id: u16,
        at: Position,
    },
    Animation {
        mobile: MobileId,
        body: u16,
        mounted: bool,
        animation: Animation,
    },
    Effect(Effect),
    /// The spells in a book, numbered from `first`, lowest bit first.
    Spellbook {
        book: Box<ItemLook>,
        first: u16,
        spells: u64,
        names: Vec<String>,
    },

    Shop(Box<Shop>),
    /// Sent when a secure trade opens, and again at each change.
    Trade(Box<Trade>),
    TradeClosed {
        mine: ItemId,
    },
}

impl Event {
    /// Others' steps and gestures, which are most of what happens in a crowd. They are drawn, and never told.
    pub fn is_only_drawn(&self) -> bool {
        matches!(self, Event::MobileMoved(_) | Event::Sound { .. } | Event::Animation { .. } | Event::Effect(_))
    }
}

/// How something came into sight or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveKind {
    /// The viewer moved, or has just entered.
    ViewMoved,
    Walked,
    /// By magic, a gate or a staff command.
    Jumped,
    /// A follower caught up with its owner.
    CaughtUp,
    /// A player logged in or out.
    Login,
    /// Made or removed, or taken by a stable or a rider. Where that matters, a message says so.
    Quietly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub speaker: MobileId,
    pub name: Key,
    pub body: u16,
    pub manner: SpeechKind,
    pub hue: u16,
    pub words: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub id: CursorId,
    pub prompt: Text,
    pub allows_ground: bool,
    pub intent: TargetIntent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetIntent {
    Neutral,
    Harmful,
    Helpful,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub target: EntityId,
    pub name: String,
    pub entries: Vec<MenuEntry>,
}

/// A UO client's own menu can show only labels that have a cliloc.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MenuEntry {
    pub label: Text,
    pub enabled: bool,
}

/// A swing, a shot, or harm from a spell or poison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub attacker: Option<(MobileId, Key)>,
    pub defender: (MobileId, Key),
    /// What did it, if not a swing: `an arrow`, `poison`.
    pub cause: Option<Key>,
    /// `None` for a miss.
    pub damage: Option<u16>,
    /// Percent of the defender's hits that is left.
    pub health: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Animation {
    Swing,
    SwingTwoHanded,
    Stab,
    Punch,
    ShootBow,
    ShootCrossbow,
    Flinch,
    Cast,
    Eat,
    Work,
    Bow,
    Salute,
    Fidget,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// An arrow or a fireball.
    Flying {
        graphic: u16,
        from: (MobileId, Position),
        to: (MobileId, Position),
    },
    Around {
        graphic: u16,
        mobile: MobileId,
        at: Position,
    },
    At {
        graphic: u16,
        at: Position,
    },
    Lightning {
        mobile: MobileId,
        at: Position,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shop {
    pub shopkeeper: MobileId,
    pub name: Key,
    /// Whether these are the shopkeeper's wares, or the player's own that the shopkeeper would buy.
    pub player_buys: bool,
    pub lines: Vec<ShopLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShopLine {
    /// The line's number from 0 when buying, and the item's id when selling.
    pub id: u32,
    pub name: String,
    /// For an animal, its body.
    pub graphic: u16,
    pub hue: u16,
    pub is_animal: bool,
    pub amount: u32,
    pub price: Gold,
}

/// One player's side of a secure trade. Goods are offered by moving them into `mine`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trade {
    pub partner: (MobileId, Key),
    pub mine: ItemId,
    pub theirs: ItemId,
    pub my_goods: Vec<ItemLook>,
    pub their_goods: Vec<ItemLook>,
    /// What the names of their goods do not tell, such as quality or what a bag holds.
    pub their_particulars: Vec<String>,
    /// Gold offered from the bank.
    pub my_gold: Gold,
    pub their_gold: Gold,
    pub i_accept: bool,
    pub they_accept: bool,
}
