//! Amounts that must not be mixed up.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::translation::{read_past_time, read_time};

crate::messages! {
    GRAMS("weight-grams") = "{ $grams } g";
    KILOGRAMS("weight-kilograms") = "{ $kilograms } kg";
}

/// Sums saturate, which suits tallies. What changes hands uses the checked `spend`, `gain` and `times`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gold(pub u64);

impl Gold {
    pub fn spend(self, price: Gold) -> Option<Gold> {
        self.0.checked_sub(price.0).map(Gold)
    }

    pub fn gain(self, more: Gold) -> Option<Gold> {
        self.0.checked_add(more.0).map(Gold)
    }

    pub fn times(self, count: u64) -> Option<Gold> {
        self.0.checked_mul(count).map(Gold)
    }
}

impl fmt::Display for Gold {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A weight. Sums saturate, since anything that heavy is refused anyway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grams(pub u64);

impl Grams {
    const PER_STONE: u64 = 500;

    /// UO gives loads in stones, and a stone is half a kilogram here.
    pub const fn from_stones(stones: u64) -> Grams {
        Grams(stones * Self::PER_STONE)
    }

    pub fn stones(self) -> u64 {
        self.0.div_ceil(Self::PER_STONE)
    }

    pub fn times(self, count: u32) -> Grams {
        Grams(self.0.saturating_mul(count.into()))
    }
}

macro_rules! saturating_sums {
    ($($unit:ident),*) => {$(
        impl Add for $unit {
            type Output = $unit;
            fn add(self, more: $unit) -> $unit {
                $unit(self.0.saturating_add(more.0))
            }
        }

        impl AddAssign for $unit {
            fn add_assign(&mut self, more: $unit) {
                *self = *self + more;
            }
        }

        impl Sum for $unit {
            fn sum<I: Iterator<Item = $unit>>(parts: I) -> $unit {
                parts.fold($unit(0), Add::add)
            }
        }
    )*};
}

saturating_sums!(Gold, Grams);

impl fmt::Display for Grams {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0 < 1000 {
            GRAMS.with("grams", self.0).fmt(out)
        } else {
            KILOGRAMS.with("kilograms", (self.0 / 10) as f64 / 100.0).fmt(out)
        }
    }
}

/// A skill's value in tenths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SkillValue(pub i32);

impl SkillValue {
    pub const fn whole(points: i32) -> SkillValue {
        SkillValue(points * 10)
    }

    pub fn from_points(points: f64) -> SkillValue {
        SkillValue((points * 10.0).round() as i32)
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for SkillValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1}", self.points())
    }
}

/// How well a thing is made, from 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u8")]
pub struct Quality(u8);

impl Quality {
    pub fn clamped(value: i64) -> Quality {
        Quality(value.clamp(1, 100) as u8)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<i64> for Quality {
    type Error = String;
    fn try_from(value: i64) -> Result<Quality, String> {
        (1..=100).contains(&value).then(|| Quality::clamped(value)).ok_or(format!("quality is 1 to 100, not {value}"))
    }
}

impl From<Quality> for u8 {
    fn from(quality: Quality) -> u8 {
        quality.0
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Milliseconds that the world has run. The clock stands still while the server is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(#[serde(deserialize_with = "read_time")] pub u64);

impl Time {
    /// Zero if `earlier` is not earlier.
    pub fn since(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

/// When something began that a traveller carries on with. That can be before the clock of the realm that it has come to
/// began, where a `Time` would stop at zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastTime(#[serde(deserialize_with = "read_past_time")] i64);

impl PastTime {
    pub fn age(self, now: Time) -> Duration {
        Duration::from_millis(now.0.saturating_sub_signed(self.0))
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl From<Time> for PastTime {
    fn from(time: Time) -> PastTime {
        PastTime(time.0 as i64)
    }
}

impl Add<Duration> for Time {
    type Output = Time;
    fn add(self, span: Duration) -> Time {
        Time(self.0.saturating_add(span.as_millis().try_into().unwrap_or(u64::MAX)))
    }
}
