//! The calendar: a day is three real hours, a week seven days, a starfall four weeks, a year twelve starfalls.

use std::{fmt, time::Duration};

use super::Time;
use crate::messages::Message;

pub const DAY: Duration = Duration::from_secs(3 * 60 * 60);
pub const WEEK: Duration = DAY.saturating_mul(7);
pub const STARFALL: Duration = WEEK.saturating_mul(4);
pub const YEAR: Duration = STARFALL.saturating_mul(12);
pub const REAL_DAY: Duration = Duration::from_hours(24);

crate::messages! {
    ANT("calendar-day-ant") = "Ant";
    LUCK("calendar-day-luck") = "Luck";
    WURM("calendar-day-wurm") = "Wurm";
    WRATH("calendar-day-wrath") = "Wrath";
    TEARS("calendar-day-tears") = "Tears";
    SLEEP("calendar-day-sleep") = "Sleep";
    AWAKENING("calendar-day-awakening") = "Awakening";

    DIAMONDS("calendar-starfall-diamonds") = "Diamonds";
    SAW("calendar-starfall-saw") = "Saw";
    DIGGING("calendar-starfall-digging") = "Digging";
    LEAF("calendar-starfall-leaf") = "Leaf";
    BEAR("calendar-starfall-bear") = "Bear";
    SNAKE("calendar-starfall-snake") = "Snake";
    WHITE_SHARK("calendar-starfall-white-shark") = "White Shark";
    FIRES("calendar-starfall-fires") = "Fires";
    RAVEN("calendar-starfall-raven") = "Raven";
    DANCERS("calendar-starfall-dancers") = "Dancers";
    OMENS("calendar-starfall-omens") = "Omens";
    SILENCE("calendar-starfall-silence") = "Silence";

    DAWN("calendar-dawn") = "dawn";
    MORNING("calendar-morning") = "morning";
    AFTERNOON("calendar-afternoon") = "afternoon";
    EVENING("calendar-evening") = "evening";
    DUSK("calendar-dusk") = "dusk";
    NIGHT("calendar-night") = "night";

    DATE("calendar-date") =
        "{ $hour }:{ $minute } on the day of { $day }, week { $week } of the starfall of { $starfall }, year { $year }";
}

pub const DAYS: [Message; 7] = [ANT, LUCK, WURM, WRATH, TEARS, SLEEP, AWAKENING];
const STARFALLS: [Message; 12] =
    [DIAMONDS, SAW, DIGGING, LEAF, BEAR, SNAKE, WHITE_SHARK, FIRES, RAVEN, DANCERS, OMENS, SILENCE];

const MINUTE_MS: u64 = DAY.as_millis() as u64 / (24 * 60);
/// A new world opens at eight in the morning.
const OPENING_MINUTE: u64 = 8 * 60;

/// The game days that have ended since the world began.
pub fn day_number(time: Time) -> u64 {
    (time.0 / MINUTE_MS + OPENING_MINUTE) / (24 * 60)
}

/// Every part counts from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u64,
    pub starfall: u64,
    pub week: u64,
    pub day: u64,
    pub hour: u64,
    pub minute: u64,
}

impl Date {
    pub fn at(time: Time) -> Date {
        let minutes = time.0 / MINUTE_MS + OPENING_MINUTE;
        let days = minutes / (24 * 60);
        Date {
            year: days / (7 * 4 * 12),
            starfall: days / (7 * 4) % 12,
            week: days / 7 % 4,
            day: days % 7,
            hour: minutes / 60 % 24,
            minute: minutes % 60,
        }
    }

    pub fn time(self) -> Time {
        let days = ((self.year * 12 + self.starfall) * 4 + self.week) * 7 + self.day;
        Time(((days * 24 + self.hour) * 60 + self.minute).saturating_sub(OPENING_MINUTE) * MINUTE_MS)
    }

    /// From 0 at day to 12 at night, on the UO client's scale.
    pub fn darkness(self) -> u8 {
        let minute = self.hour * 60 + self.minute;
        let (dawn_ends, dusk_begins) = (6 * 60, 20 * 60);
        let minutes_from_daylight = u64::saturating_sub(dawn_ends, minute).max(minute.saturating_sub(dusk_begins));
        (minutes_from_daylight / 10).min(12) as u8
    }

    pub fn part_of_day(self) -> String {
        let part = match self.hour {
            4..6 => DAWN,
            6..12 => MORNING,
            12..17 => AFTERNOON,
            17..20 => EVENING,
            20..22 => DUSK,
            _ => NIGHT,
        };
        part.to_string()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        DATE.with("hour", format_args!("{:02}", self.hour))
            .with("minute", format_args!("{:02}", self.minute))
            .with("day", &DAYS[self.day as usize % 7])
            .with("week", self.week + 1)
            .with("starfall", &STARFALLS[self.starfall as usize % 12])
            .with("year", self.year + 1)
            .fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_and_its_time_agree() {
        let election = Date { year: 3, starfall: 5, week: 3, day: 4, hour: 12, minute: 0 };
        assert_eq!(Date::at(election.time()), election);
        assert_eq!(Date::at(election.time() + YEAR), Date { year: 4, ..election });
    }

    #[test]
    fn noon_is_bright_and_midnight_dark() {
        let darkness = |hour| Date { hour, ..Date::default() }.darkness();
        assert_eq!([12, 21, 0, 5].map(darkness), [0, 6, 12, 6]);
    }
}
