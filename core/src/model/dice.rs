//! The world's only source of chance, and the rolls that templates ask for.

use std::{ops::RangeInclusive, str::FromStr};

use rand::{RngExt, SeedableRng, distr::uniform::SampleUniform, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::SkillValue;

/// Seeded, portable, and stored with the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Dice that follow from these and a name. These stay as they are.
    pub fn fork(&self, name: &str) -> Dice {
        const FNV_PRIME: u64 = 0x100_0000_01B3;
        let seed: u64 = self.0.clone().random();
        Dice::new(name.bytes().fold(seed, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)))
    }

    /// An empty range gives its start.
    pub fn roll<T: SampleUniform + PartialOrd + Copy>(&mut self, range: RangeInclusive<T>) -> T {
        if range.is_empty() { *range.start() } else { self.0.random_range(range) }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> Option<&'a T> {
        among.choose(&mut self.0)
    }

    pub fn pick_weighted<'a, T>(&mut self, among: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        among.choose_weighted(&mut self.0, |choice| u64::from(weight(choice))).ok()
    }
}

/// A number in a template: `12`, `"1d20+40"` or `"29.3-44"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub enum Roll {
    Between(SkillValue, SkillValue),
    Dice { count: u8, sides: u16, plus: i16 },
}

impl Roll {
    pub const fn fixed(value: i32) -> Roll {
        Roll::Between(SkillValue::whole(value), SkillValue::whole(value))
    }

    pub fn min(self) -> i32 {
        match self {
            Roll::Between(low, _) => low.0 / 10,
            Roll::Dice { count, plus, .. } => i32::from(count) + i32::from(plus),
        }
    }

    pub fn max(self) -> i32 {
        match self {
            Roll::Between(_, high) => high.0 / 10,
            Roll::Dice { count, sides, plus } => i32::from(count) * i32::from(sides) + i32::from(plus),
        }
    }

    pub fn whole(self, dice: &mut Dice) -> i32 {
        match self {
            Roll::Between(..) => dice.roll(self.min()..=self.max()),
            Roll::Dice { count, sides, plus } => {
                (0..count).map(|_| i32::from(dice.roll(1..=sides))).sum::<i32>() + i32::from(plus)
            }
        }
    }

    /// For stats, hues and amounts, which are never negative.
    pub fn count(self, dice: &mut Dice) -> u16 {
        self.whole(dice).clamp(0, u16::MAX.into()) as u16
    }

    pub fn tenths(self, dice: &mut Dice) -> SkillValue {
        match self {
            Roll::Between(low, high) => SkillValue(dice.roll(low.0..=high.0)),
            Roll::Dice { .. } => SkillValue::whole(self.whole(dice)),
        }
    }
}

impl Default for Roll {
    fn default() -> Roll {
        Roll::fixed(0)
    }
}

impl FromStr for Roll {
    type Err = String;

    fn from_str(written: &str) -> Result<Roll, String> {
        let text = written.to_ascii_lowercase().replace(' ', "");
        let number = |text: &str| match text.strip_prefix("0x") {
            Some(hex) => u16::from_str_radix(hex, 16).ok().map(|value| SkillValue::whole(value.into())),
            None => text.parse::<f64>().ok().filter(|value| value.abs() < 1e8).map(SkillValue::from_points),
        };
        let range = || {
            let (low, high) = text.split_once('-')?;
            Some((number(low)?, number(high)?)).filter(|(low, high)| low <= high)
        };
        let dice = || {
            let (count, rest) = text.split_once('d')?;
            let (sides, plus) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
            let sides = sides.parse().ok().filter(|&sides| sides > 0)?;
            Some(Roll::Dice { count: count.parse().ok()?, sides, plus: plus.parse().ok()? })
        };
        let between = number(&text).map(|value| (value, value)).or_else(range);
        (between.map(|(low, high)| Roll::Between(low, high)).or_else(dice)).ok_or_else(|| {
            format!("`{written}` is not a number, a range such as \"10-20\" or dice such as \"1d20+40\"")
        })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, a range such as \"10-20\" or dice such as \"1d20+40\"")]
enum Written {
    Number(f64),
    Text(String),
}

impl TryFrom<Written> for Roll {
    type Error = String;

    fn try_from(written: Written) -> Result<Roll, String> {
        match written {
            Written::Number(value) => value.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_reaches_both_ends_of_what_was_written_and_no_further() {
        let mut dice = Dice::new(1);
        for (written, low, high) in
            [("7", 7, 7), ("-600", -600, -600), ("3 - 9", 3, 9), ("2D4-1", 1, 7), ("0x1d-0x1f", 29, 31)]
        {
            let roll: Roll = written.parse().unwrap();
            let rolled: Vec<i32> = (0..500).map(|_| roll.whole(&mut dice)).collect();
            assert_eq!((rolled.iter().min(), rolled.iter().max()), (Some(&low), Some(&high)), "{written}");
            assert_eq!((roll.min(), roll.max()), (low, high));
        }
    }

    #[test]
    fn nonsense_is_no_roll() {
        for written in ["", "d", "1d0", "9-3", "nan", "1d6+x"] {
            assert!(written.parse::<Roll>().is_err(), "{written}");
        }
    }
}
