//! Dates as games have them, with parts that may be unknown.

use std::fmt;
use std::str::FromStr;

use crate::text::excerpt;

/// The digits of year, month and day, with 0 for what is unknown. It displays as far as it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date(pub(in crate::library) u32);

impl Date {
    /// The year comes first, or last after day and month. Whatever else cannot be read is unknown.
    pub(in crate::library) fn read(text: &str) -> Option<Date> {
        let mut parts = parts(text).map(|part| part.parse::<u32>().unwrap_or(0));
        let (year, month, day) = match [(); 3].map(|()| parts.next().unwrap_or(0)) {
            [year @ 100..=9999, month, day] => (year, month, day),
            [month @ ..=12, day @ 13..=31, year @ 100..=9999] | [day, month, year @ 100..=9999] => (year, month, day),
            [month, year @ 100..=9999, 0] => (year, month, 0),
            _ => return None,
        };
        let month = if month > 12 { 0 } else { month };
        Some(Date(year * 10_000 + month * 100 + if month == 0 || day > 31 { 0 } else { day }))
    }

    pub fn year(self) -> Option<u32> {
        Some(self.0 / 10_000).filter(|&year| year > 0)
    }

    /// The last day that it may stand for.
    pub(in crate::library) fn latest(self) -> Date {
        let unknown = [10_000, 100].into_iter().find(|&unit| self.0.is_multiple_of(unit));
        Date(self.0.saturating_add(unknown.map_or(0, |unit| unit - 1)))
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['.', '-', '/', ' ', '–']).filter(|part| !part.is_empty())
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Date, String> {
        let given = parts(text.trim()).filter(|part| part.contains(|symbol| symbol != '?')).count();
        let date = Date::read(text.trim()).filter(|date| parts(&date.to_string()).count() == given);
        date.ok_or_else(|| format!("\"{}\" is not a date such as 1985, 1985.10 or 1985.10.15", excerpt(text)))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.year(), self.0 / 100 % 100, self.0 % 100) {
            (None, ..) => Ok(()),
            (Some(year), 0, _) => write!(f, "{year}"),
            (Some(year), month, 0) => write!(f, "{year}.{month:02}"),
            (Some(year), month, day) => write!(f, "{year}.{month:02}.{day:02}"),
        }
    }
}
