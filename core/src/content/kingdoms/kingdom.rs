//! A kingdom and its offices.

use serde::Deserialize;

use crate::{
    content::{
        settings::Bounded,
        span::{BoundedDuration, Minutes},
    },
    model::Key,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kingdom {
    pub name: String,
    /// The id of a place.
    pub capital: Key,
    /// Whether new characters belong to it.
    #[serde(default)]
    pub first: bool,
}

/// Every kingdom has each office.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Office {
    pub name: String,
    #[serde(default)]
    pub power: OfficePower,
    /// How far a rate may be moved, or how strong a boon is.
    #[serde(default = "usual_amount")]
    pub amount: Bounded<0, 50>,
    /// How long a boon lasts.
    #[serde(default = "usual_span")]
    pub minutes: Minutes<1, 1440>,
    /// The least time between two decrees.
    #[serde(default = "usual_rest")]
    pub rest_minutes: Minutes<1, 525_600>,
}

/// What the holder of an office can decree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfficePower {
    #[default]
    None,
    Proclaim,
    Chronicle,
    Tax,
    Duty,
    Pardon,
    Spy,
    Escort,
    Rally,
    Arm,
    Spur,
    Teach,
}

fn usual_amount() -> Bounded<0, 50> {
    Bounded(3)
}

fn usual_span() -> Minutes<1, 1440> {
    BoundedDuration(30.0)
}

/// A day of the calendar.
fn usual_rest() -> Minutes<1, 525_600> {
    BoundedDuration(180.0)
}
