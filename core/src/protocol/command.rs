//! What a player asks of the world.

use serde::{Deserialize, Serialize};

use super::{Answer, FormId, PartyAction};
use crate::model::{
    ContainerSpot, Direction, EntityId, Gold, Hair, ItemId, Key, Lock, MobileId, Position, Race, Sex, Skill,
    SkillValue, Stat, Stats,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum Command {
    /// A typed command, a staff command, an order or a game word. The core resolves its names, and it becomes one of
    /// the commands below where there is one.
    Typed(String),

    /// One step, or only a turn if the player faces another way. Answered by `StepTaken` or `StepRefused`.
    Step {
        direction: Direction,
        running: bool,
    },
    /// Find a path and walk it. The player is busy until `Idle`.
    WalkTo(Position),
    /// Stop walking or waiting.
    Halt,
    /// Send the player's own position and surroundings again.
    Resync,

    /// `keywords` are the ids that a UO client found in the text. A `hue` of 0 is the frontend's usual colour.
    Say {
        text: String,
        manner: SpeechKind,
        hue: u16,
        keywords: Vec<u16>,
    },

    /// A double click. On oneself it dismounts.
    Use(EntityId),
    /// `Use`, with the answer to the cursor that it opens.
    UseOn {
        item: ItemId,
        target: Target,
    },
    /// Start to drag part or all of a stack. The lifted part keeps its id and stays where it is until it is moved, so
    /// a dropped link loses nothing. Answered by `Lifted` or `LiftRefused`.
    Lift {
        item: ItemId,
        amount: u32,
    },
    /// With no amount, the whole stack. An item that is refused or partly used is shown again where it lies.
    Move {
        item: ItemId,
        amount: Option<u32>,
        to: Destination,
    },
    OpenDoor,

    OpenMenu(EntityId),
    /// `entry` indexes the menu last sent for that target.
    Choose {
        target: EntityId,
        entry: usize,
    },
    /// The entry with this cliloc, from a menu that was never opened: the Enhanced Client's icons.
    ChooseCliloc {
        target: EntityId,
        cliloc: u32,
    },
    /// `None` cancels.
    Target {
        cursor: CursorId,
        target: Option<Target>,
    },
    /// `None` cancels.
    Answer {
        form: FormId,
        answer: Option<Answer>,
    },

    /// A target, if given, answers the cursor that the skill opens.
    UseSkill {
        skill: Skill,
        target: Option<Target>,
    },
    LockSkill(Skill, Lock),
    LockStat(Stat, Lock),
    WarMode(bool),
    Attack(MobileId),
    /// Spells are numbered as the UO client numbers them.
    Cast {
        spell: u16,
        target: Option<Target>,
    },
    OpenSpellbook,
    Rename {
        creature: MobileId,
        name: String,
    },
    /// Lines of the `Shop` last shown: the line's `id` and how many.
    Buy {
        shopkeeper: MobileId,
        lines: Vec<(u32, u32)>,
    },
    Sell {
        shopkeeper: MobileId,
        lines: Vec<(u32, u32)>,
    },
    Trade(TradeAction),
    Party(PartyAction),
    /// Writes what others read of the player's character. An empty text clears it.
    Describe(String),
    /// The menu that frees a stuck player.
    CallForHelp,
    /// Keep a preference with the account. `null` forgets it.
    Prefer {
        key: Key,
        value: crate::model::Prop,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpeechKind {
    #[default]
    Say,
    Emote,
    Whisper,
    Yell,
    Shout,
    Scream,
    Shriek,
    /// Words of power.
    Spell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Ground(Position),
    /// Into a container, or onto a stack of the same.
    Item(ItemId, Option<ContainerSpot>),
    /// Giving, feeding, paying or trading. Onto oneself, it goes into the pack.
    Mobile(MobileId),
    /// Onto a body, on the item's own layer.
    Wear(MobileId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CursorId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Entity(EntityId),
    /// The core puts it on the player's own facet.
    Ground(Position),
    /// A name, or for the ground `here` or a direction with a count. The core resolves it before any rule sees it.
    Named(String),
}

impl Target {
    pub fn entity(&self) -> Option<EntityId> {
        if let Target::Entity(id) = self { Some(*id) } else { None }
    }

    pub fn mobile(&self) -> Option<MobileId> {
        self.entity()?.mobile()
    }

    pub fn item(&self) -> Option<ItemId> {
        self.entity()?.item()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TradeAction {
    Accept(bool),
    OfferGold(Gold),
    Cancel,
}

/// What a player chose for a new character. Whatever is left out comes from the profession's kit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NewCharacter {
    pub name: String,
    pub sex: Sex,
    pub race: Race,
    pub profession: Option<Key>,
    pub stats: Option<Stats>,
    pub skills: Vec<(Skill, SkillValue)>,
    pub skin_hue: Option<u16>,
    pub hair: Option<Hair>,
    pub beard: Option<Hair>,
    pub shirt_hue: Option<u16>,
    pub pants_hue: Option<u16>,
}

impl NewCharacter {
    pub fn named(name: &str) -> NewCharacter {
        NewCharacter { name: name.to_owned(), ..NewCharacter::default() }
    }
}
