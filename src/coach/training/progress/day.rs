//! A day of the calendar.

use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// It is stored as `2026-03-09`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "&str", into = "String")]
pub(crate) struct Day(Date);

impl Day {
    pub const LAST: Day = Day(Date::MAX);
    /// From a date as PGN writes it. With no date, every day is the same day long ago.
    pub fn of(today: &str) -> Day {
        Day::try_from(today.replace('.', "-").as_str()).unwrap_or_default()
    }

    pub fn plus(self, days: i16) -> Day {
        Day(self.0.saturating_add(days.days()))
    }

    /// None if `earlier` is later, as it may be after the clock has been put back.
    pub fn since(self, earlier: Day) -> Option<u32> {
        (self.0 - earlier.0).get_days().try_into().ok()
    }
}

impl TryFrom<&str> for Day {
    type Error = jiff::Error;

    fn try_from(text: &str) -> Result<Day, jiff::Error> {
        text.parse().map(Day)
    }
}

impl From<Day> for String {
    fn from(day: Day) -> String {
        day.to_string()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
