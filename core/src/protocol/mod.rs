//! What passes between the world and a frontend. All of it is serialisable, for the attached console and recordings.

mod command;
mod event;
mod form;
mod look;
mod outcome;
mod party;
mod pictures;
mod timed_effect;
mod view;

pub use crate::messages::{Message, Text};
pub use command::{Command, CursorId, Destination, NewCharacter, SpeechKind, Target, TradeAction};
pub use event::{
    Animation, Blow, Cursor, Effect, Event, Menu, MenuEntry, MoveKind, Shop, ShopLine, Speech, TargetIntent, Trade,
};
pub use form::{Answer, Block, Field, FieldKind, Form, FormId, ID_COLUMN, Report, Value};
pub use look::{CorpseLook, ItemLook, MobileLook, MobilePose, MobileRole, WornLook};
pub use outcome::{Failure, Fault, Outcome};
pub use party::{Channel, PartyAction, PartyMember};
pub use pictures::{FamilyTree, Gauge};
pub use timed_effect::TimedEffect;
pub use view::{
    CommandHelp, FollowerKind, FollowerRow, Inventory, ItemTree, Landmark, Map, MapTile, OnlineRow, Paperdoll, Query,
    Scene, Status, View,
};

use serde::{Deserialize, Serialize};

/// Which way a player came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum FrontendKind {
    #[strum(serialize = "UO")]
    Uo,
    Telnet,
    #[strum(serialize = "SSH")]
    Ssh,
    Console,
}

/// "Owner" is not a power: it belongs to local consoles alone, and allows every staff command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Player,
    Owner,
}

/// Where a player's events go: a frontend of the hub, and that frontend's own number for the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipient {
    pub sink: u8,
    pub slot: u32,
}
