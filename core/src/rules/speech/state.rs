//! What a character keeps of tells, the chat channel and its description.

use serde::{Deserialize, Serialize};

use crate::model::MobileId;

/// Kept on a player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatState {
    pub(super) has_left_chat: bool,
    /// Whom `reply` goes to.
    #[serde(skip)]
    pub(super) last_teller: Option<MobileId>,
}

/// Kept on a player, who wrote it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description(pub(super) String);
