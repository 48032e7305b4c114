//! Parties, and the channels on which a group talks.

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, Position};

/// Where one takes a `None`, a cursor asks whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartyAction {
    Invite(Option<MobileId>),
    /// To remove oneself is to leave.
    Remove(Option<MobileId>),
    /// The invitation of this player.
    Accept(MobileId),
    Decline(MobileId),
    Say(String),
    Tell(MobileId, String),
    /// Whether the party may take from the player's own corpse.
    ShareCorpse(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyMember {
    pub id: MobileId,
    pub name: Key,
    /// These three are in percent.
    pub health: u8,
    pub mana: u8,
    pub stamina: u8,
    pub is_alive: bool,
    pub position: Position,
}

/// GMCP sends these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Party,
    Guild,
    Alliance,
}
