//! `[world]`, `[bench]`, `[ultima.npcs]` and `[ultima.spawns]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::model::Key;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldSettings {
    /// The id of the place where new characters start, on Trammel.
    pub start: Key,
    /// Flat ground with no spawns or fixtures, for load tests. Such a world listens on loopback only.
    pub empty_field: bool,
    /// Whether a text player who acts on something out of reach walks up to it first.
    pub walk_up_first: bool,
}

impl Default for WorldSettings {
    fn default() -> WorldSettings {
        WorldSettings { start: "jhelom_square".into(), empty_field: false, walk_up_first: true }
    }
}

/// Used only on the empty field.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LoadTestSettings {
    /// New characters stand at random on a square of this many tiles a side.
    pub area: Bounded<1, 3000>,
    /// Each gets this many tame dogs.
    pub pets: Bounded<0, 50>,
}

impl Default for LoadTestSettings {
    fn default() -> LoadTestSettings {
        LoadTestSettings { area: Bounded(1000), pets: Bounded(0) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct NpcSettings {
    pub think_interval_ms: Bounded<100, 10_000>,
}

impl Default for NpcSettings {
    fn default() -> NpcSettings {
        NpcSettings { think_interval_ms: Bounded(500) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnSettings {
    pub enabled: bool,
    /// Whether a region's first spawn fills it.
    pub initial_fill: bool,
}

impl Default for SpawnSettings {
    fn default() -> SpawnSettings {
        SpawnSettings { enabled: true, initial_fill: true }
    }
}
