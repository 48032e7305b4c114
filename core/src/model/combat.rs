//! What fighting, crime and death keep.

use serde::{Deserialize, Serialize};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fighter {}

/// Kept on a corpse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Corpse {
    pub body: u16,
    pub facing: super::Direction,
    /// The template and name of what died.
    pub template: super::Key,
    pub name: super::Key,
    /// A bonded pet's corpse remembers whom it served.
    pub service: Option<super::pets::Service>,
}
