//! Health, in words.

use crate::messages::Message;

crate::messages! {
    UNHURT("health-unhurt") = "unhurt";
    SCRATCHED("health-scratched") = "scratched";
    WOUNDED("health-wounded") = "wounded";
    BADLY_WOUNDED("health-badly-wounded") = "badly wounded";
    NEAR_DEATH("health-near-death") = "near death";
}

/// How hurt someone is, in the steps that are told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WoundLevel {
    Unhurt,
    Scratched,
    Wounded,
    BadlyWounded,
    NearDeath,
}

impl WoundLevel {
    /// For a percent of full health.
    pub fn at(health: u8) -> WoundLevel {
        match health {
            100.. => WoundLevel::Unhurt,
            75.. => WoundLevel::Scratched,
            50.. => WoundLevel::Wounded,
            25.. => WoundLevel::BadlyWounded,
            _ => WoundLevel::NearDeath,
        }
    }
}

pub fn wounds(health: u8) -> Message {
    match WoundLevel::at(health) {
        WoundLevel::Unhurt => UNHURT,
        WoundLevel::Scratched => SCRATCHED,
        WoundLevel::Wounded => WOUNDED,
        WoundLevel::BadlyWounded => BADLY_WOUNDED,
        WoundLevel::NearDeath => NEAR_DEATH,
    }
}
