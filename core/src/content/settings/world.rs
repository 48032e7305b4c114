//! `[world]`, `[bench]`, `[ultima.npcs]` and `[ultima.spawns]`.

use serde::{Deserialize, Serialize};

use super::Within;
use crate::model::Key;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct World {
    /// The id of the place where new characters start, on Trammel.
    pub start: Key,
    /// Flat ground with no spawns or fixtures, for load tests. Such a world listens on loopback only.
    pub empty_field: bool,
}

impl Default for World {
    fn default() -> World {
        World { start: "jhelom_square".into(), empty_field: false }
    }
}

/// Used only on the empty field.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bench {
    /// New characters stand at random on a square of this many tiles a side.
    pub area: Within<1, 3000>,
    /// Each gets this many tame dogs.
    pub pets: Within<0, 50>,
}

impl Default for Bench {
    fn default() -> Bench {
        Bench { area: Within(1000), pets: Within(0) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Npcs {
    pub think_interval_ms: Within<100, 10_000>,
}

impl Default for Npcs {
    fn default() -> Npcs {
        Npcs { think_interval_ms: Within(500) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spawns {
    pub enabled: bool,
    /// Whether a region's first spawn fills it.
    pub initial_fill: bool,
}

impl Default for Spawns {
    fn default() -> Spawns {
        Spawns { enabled: true, initial_fill: true }
    }
}
