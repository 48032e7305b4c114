//! A number in a setting or a template, with its range.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A whole number whose range is part of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "i64")]
pub struct Bounded<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    pub fn seconds(self) -> Duration {
        Duration::from_secs(self.0.into())
    }

    pub fn minutes(self) -> Duration {
        self.seconds() * 60
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<i64> for Bounded<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let within = u32::try_from(value).ok().filter(|value| (MIN..=MAX).contains(value));
        within.map(Bounded).ok_or_else(|| format!("this must be from {MIN} to {MAX}, not {value}"))
    }
}

/// A number that may have a fraction. Its range is part of its type, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Hundredths<const MIN: u32, const MAX: u32>(pub f64);

impl<const MIN: u32, const MAX: u32> Hundredths<MIN, MAX> {
    pub fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Hundredths<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let [min, max] = [MIN, MAX].map(|bound| f64::from(bound) / 100.0);
        let within = (min..=max).contains(&value).then_some(Hundredths(value));
        within.ok_or_else(|| format!("this must be from {min} to {max}, not {value}"))
    }
}
