//! The time of the real world, and the moments of it that a schedule can name.

use std::{
    str::FromStr,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

const DAY: i64 = 86_400;
/// From Thursday, the first day of 1970.
const WEEKDAYS: [&str; 7] = ["thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday"];
const EXAMPLES: &str = r#""20:00", "sat 20:00", "12-24 18:00" or "2031-06-01 12:00 +02:00""#;
/// The longest wait for a 29 February.
const YEARS_SEARCHED: i64 = 8;

/// Seconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WallTime(pub i64);

impl WallTime {
    /// What the wall clock reads as a world begins, if no host brings the real one: 00:00 on Monday 1 January 2001.
    pub const MANUAL_START: WallTime = WallTime(978_307_200);

    pub fn plus(self, span: Duration) -> WallTime {
        WallTime(self.0.saturating_add_unsigned(span.as_secs()))
    }

    pub fn minus(self, span: Duration) -> WallTime {
        WallTime(self.0.saturating_sub_unsigned(span.as_secs()))
    }
}

impl From<SystemTime> for WallTime {
    fn from(time: SystemTime) -> WallTime {
        WallTime(0).plus(time.duration_since(UNIX_EPOCH).unwrap_or_default())
    }
}

/// `20:00`, `sat 20:00`, `12-24 18:00` or `2031-06-01 12:00`, in UTC unless it ends in an offset such as `+02:00`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WallClockSchedule {
    written: String,
    days: Days,
    /// From the start of that day in UTC. An offset may take it past either end.
    seconds: i64,
}

#[derive(Clone, Debug, PartialEq)]
enum Days {
    All,
    /// Its index in `WEEKDAYS`.
    Weekly(i64),
    /// As `12-24`.
    Yearly(String),
    /// Counted from the start of 1970.
    Once(i64),
}

impl WallClockSchedule {
    /// The first moment that fits and is later than this, if there is one.
    pub fn next_after(&self, time: WallTime) -> Option<WallTime> {
        let first = (time.0 - self.seconds).div_euclid(DAY) + 1;
        let day = match &self.days {
            Days::All => first,
            Days::Weekly(weekday) => first + (weekday - first).rem_euclid(7),
            Days::Once(day) => Some(*day).filter(|&day| day >= first)?,
            Days::Yearly(date) => {
                let last_year = 1969 + first * 400 / 146_097;
                let years = last_year..=last_year + YEARS_SEARCHED + 2;
                years.filter_map(|year| day_number(&format!("{year}-{date}"))).find(|&day| day >= first)?
            }
        };
        Some(WallTime(day * DAY + self.seconds))
    }
}

impl FromStr for WallClockSchedule {
    type Err = String;

    fn from_str(written: &str) -> Result<WallClockSchedule, String> {
        let text = written.to_lowercase();
        let mut words: Vec<_> = text.split_whitespace().filter(|&word| word != "utc").collect();
        let offset = words.pop_if(|word| word.starts_with(['+', '-'])).map_or(Some(0), offset_seconds);
        let (days, time) = match words[..] {
            [time] => (Some(Days::All), time),
            [day, time] => (days(day), time),
            _ => (None, ""),
        };
        match (days, seconds_of_day(time), offset) {
            (Some(days), Some(time), Some(offset)) => {
                Ok(WallClockSchedule { written: written.to_owned(), days, seconds: time - offset })
            }
            _ => Err(format!("`{written}` is not a time such as {EXAMPLES}")),
        }
    }
}

fn days(word: &str) -> Option<Days> {
    if let Some(weekday) = WEEKDAYS.iter().position(|name| word.len() >= 3 && name.starts_with(word)) {
        return Some(Days::Weekly(weekday as i64));
    }
    // That was a leap year, so it had every date.
    if day_number(&format!("2000-{word}")).is_some() {
        return Some(Days::Yearly(word.to_owned()));
    }
    day_number(word).map(Days::Once)
}

fn day_number(date: &str) -> Option<i64> {
    let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
    Some(WallTime::from(midnight).0 / DAY)
}

fn seconds_of_day(time: &str) -> Option<i64> {
    let (hour, minute) = time.split_once(':')?;
    let (hour, minute) = (hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?);
    (hour < 24 && minute < 60).then(|| i64::from(hour) * 3600 + i64::from(minute) * 60)
}

fn offset_seconds(word: &str) -> Option<i64> {
    let seconds = seconds_of_day(&word[1..])?;
    Some(if word.starts_with('-') { -seconds } else { seconds })
}

impl TryFrom<String> for WallClockSchedule {
    type Error = String;

    fn try_from(written: String) -> Result<WallClockSchedule, String> {
        written.parse()
    }
}

impl From<WallClockSchedule> for String {
    fn from(pattern: WallClockSchedule) -> String {
        pattern.written
    }
}
