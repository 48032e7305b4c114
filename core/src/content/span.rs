//! A span of time that is written as a number of some unit. It may have a fraction: `max_minutes = 0.5`.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

pub type Seconds<const MIN: u32, const MAX: u32> = BoundedDuration<1, MIN, MAX>;
pub type Minutes<const MIN: u32, const MAX: u32> = BoundedDuration<60, MIN, MAX>;
pub type Hours<const MIN: u32, const MAX: u32> = BoundedDuration<3600, MIN, MAX>;
pub type Days<const MIN: u32, const MAX: u32> = BoundedDuration<86_400, MIN, MAX>;

/// From `MIN` to `MAX` units, each of `UNIT_SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "f64")]
pub struct BoundedDuration<const UNIT_SECONDS: u32, const MIN: u32, const MAX: u32>(pub f64);

impl<const UNIT_SECONDS: u32, const MIN: u32, const MAX: u32> BoundedDuration<UNIT_SECONDS, MIN, MAX> {
    pub fn duration(self) -> Duration {
        Duration::from_millis((self.0 * f64::from(UNIT_SECONDS) * 1000.0).round() as u64)
    }
}

impl<const UNIT_SECONDS: u32, const MIN: u32, const MAX: u32> TryFrom<f64> for BoundedDuration<UNIT_SECONDS, MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if !(f64::from(MIN)..=f64::from(MAX)).contains(&value) {
            return Err(format!("this must be from {MIN} to {MAX}, not {value}"));
        }
        if value > 0.0 && value * f64::from(UNIT_SECONDS) < 1.0 {
            return Err("this is under a second".to_owned());
        }
        Ok(BoundedDuration(value))
    }
}

/// A whole number is written with no point, as it was typed.
impl<const UNIT_SECONDS: u32, const MIN: u32, const MAX: u32> Serialize for BoundedDuration<UNIT_SECONDS, MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_u32(self.0 as u32) } else { serializer.serialize_f64(self.0) }
    }
}
