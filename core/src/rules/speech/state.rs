//! What a character keeps of tells, the chat channel and its description.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Key, Time};

/// Kept on a player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatState {
    pub(super) has_left_chat: bool,
    /// Whom `reply` goes to.
    #[serde(skip)]
    pub(super) last_teller: Option<Key>,
}

/// Who is online in each of the other realms, as last heard. It is not stored.
#[derive(Default)]
pub struct Rosters {
    pub(super) by_realm: BTreeMap<Key, HeardRoster>,
    /// When this realm next tells the others its own.
    pub(super) next_announcement: Option<Time>,
}

pub struct HeardRoster {
    pub(super) at: Time,
    pub(super) players: usize,
    pub(super) names: Vec<Key>,
}

/// Kept on a player, who wrote it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description(pub(super) String);
