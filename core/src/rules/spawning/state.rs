//! What the world remembers of the fixtures and doors that it has put in place.

use serde::{Deserialize, Serialize};

use crate::model::{Direction, ItemId, Key, NamedTables, Position, Props, TrackedMap, is_default};

/// What the templates last said of a fixture, so that an edit can be told from whatever has happened to it since.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FixtureSnapshot {
    pub at: Position,
    pub facing: Direction,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub graphic: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub props: Props,
}

/// A square of an installed map that has been searched for doorways.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SurveyedSquare {
    /// The fingerprint of the terrain.
    pub terrain: String,
    /// Each doorway, and the door that was hung in it.
    pub doors: Vec<(Position, ItemId)>,
}

#[derive(Default)]
pub struct Tables {
    /// By the id of the fixture.
    pub blueprints: TrackedMap<Key, FixtureSnapshot>,
    /// By the square's north-west corner.
    pub surveys: TrackedMap<Position, SurveyedSquare>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("blueprints", &mut self.blueprints), ("surveys", &mut self.surveys)]
    }
}
