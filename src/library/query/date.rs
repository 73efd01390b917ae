//! Dates as games have them and people type them, with parts that may be unknown.

use std::fmt;
use std::str::FromStr;

use crate::text::excerpt;

/// Each month in English, German, French, Spanish, Italian, Portuguese and Dutch. Three letters or more stand for it.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
];

/// The digits of year, month and day, with 0 for what is unknown. It displays as far as it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date(pub(in crate::library) u32);

/// What a text gives for each part of a date, before any is checked. 0 is unknown.
struct Written {
    year: u32,
    month: u32,
    day: u32,
    /// Whether every number of the text went into one of those parts.
    is_whole: bool,
}

impl Date {
    /// The date of a game's tag. A month or a day that cannot be is unknown.
    pub(in crate::library) fn read(text: &str) -> Option<Date> {
        Written::of(text).map(|written| written.date())
    }

    pub fn year(self) -> Option<u32> {
        Some(self.0 / 10_000).filter(|&year| year > 0)
    }

    /// The last day that it may stand for.
    pub(in crate::library) fn latest(self) -> Date {
        let unknown = [10_000, 100].into_iter().find(|&unit| self.0.is_multiple_of(unit));
        Date(self.0.saturating_add(unknown.map_or(0, |unit| unit - 1)))
    }

    /// As PGN's `Date` tag has it, such as `1985.10.??`.
    pub fn tag(self) -> String {
        let known = self.to_string();
        format!("{known}{}", &"????.??.??"[known.len()..])
    }

    /// As in "15 October 1985", which nobody can take for another day.
    pub fn in_words(self) -> String {
        let (month, day) = ((self.0 / 100 % 100) as usize, self.0 % 100);
        let name = month.checked_sub(1).and_then(|index| MONTHS.get(index)?.split(' ').next());
        let day = (day > 0).then(|| day.to_string());
        let parts = [day, name.map(crate::text::capitalized), self.year().map(|year| year.to_string())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl Written {
    /// In figures, the year comes first, or else last after the day and the month.
    fn of(text: &str) -> Option<Written> {
        let (mut numbers, mut count, mut month) = ([0; 3], 0, None);
        for word in words(text) {
            if word.starts_with(char::is_alphabetic) {
                // The last one counts, since a weekday may look like a month: `mar.` is Tuesday in French.
                month = month_named(word).or(month);
                continue;
            }
            let digits = word.trim_end_matches(char::is_alphabetic);
            if let Some(slot) = numbers.get_mut(count) {
                *slot = digits.parse().unwrap_or(0);
            }
            count += 1;
        }
        let (year, month, day, used) = match (month, numbers) {
            (Some(month), [year @ 1000..=9999, day, _] | [day, year @ 1000..=9999, _]) => (year, month, day, 2),
            (Some(_), _) => return None,
            (None, [year @ 1000..=9999, month, day]) => (year, month, day, 3),
            (None, [month @ ..=12, day @ 13..=31, year @ 1000..=9999] | [day, month, year @ 1000..=9999]) => {
                (year, month, day, 3)
            }
            (None, [month, year @ 1000..=9999, 0]) => (year, month, 0, 2),
            (None, [all @ 10_000_000..=99_999_999, ..]) => (all / 10_000, all / 100 % 100, all % 100, 1),
            (None, _) => return None,
        };
        Some(Written { year, month, day, is_whole: count <= used })
    }

    fn date(&self) -> Date {
        let month = if self.month > 12 { 0 } else { self.month };
        Date(self.year * 10_000 + month * 100 + if month == 0 || self.day > 31 { 0 } else { self.day })
    }

    fn is_in_calendar(&self) -> bool {
        let is_leap = self.year.is_multiple_of(4) && (!self.year.is_multiple_of(100) || self.year.is_multiple_of(400));
        let days = match self.month {
            0 => 0,
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        self.month <= 12 && self.day <= days
    }
}

/// The numbers and names of a date, without any time of day or its zone.
fn words(text: &str) -> impl Iterator<Item = &str> {
    fn before_time(part: &str) -> &str {
        match part.find(':') {
            Some(colon) => part[..colon].rfind('T').map_or("", |letter| &part[..letter]),
            None if part.starts_with('+') => "",
            None => part,
        }
    }
    let is_gap = |symbol: char| !symbol.is_alphanumeric() && symbol != '?';
    text.split_whitespace().map(before_time).flat_map(move |part| part.split(is_gap)).filter(|word| !word.is_empty())
}

fn month_named(word: &str) -> Option<u32> {
    let word = word.to_lowercase();
    let fits = |names: &str| word.chars().count() >= 3 && names.split(' ').any(|name| name.starts_with(&word));
    let mut months = (1..).zip(MONTHS).filter(|month| fits(month.1));
    match (months.next(), months.next()) {
        (Some((month, _)), None) => Some(month),
        _ => None,
    }
}

/// Whether `word` may stand in a typed date with no meaning for it, as a weekday or the "of" in "5th of May" does.
fn is_filler(word: &str) -> bool {
    const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let word = word.to_lowercase();
    matches!(word.as_str(), "of" | "the" | "de" | "del" | "le" | "den" | "am" | "pm" | "utc" | "gmt")
        || WEEKDAYS.iter().any(|day| word.len() >= 3 && day.starts_with(&word))
}

/// Reads a typed date, in figures or in words. Unlike a game's tag, all of it must make sense.
impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Date, String> {
        let is_known = |word: &str| match word.chars().next() {
            Some('0'..='9') => word.trim_end_matches(char::is_alphabetic).parse::<u32>().is_ok(),
            _ => word.chars().all(|symbol| symbol == '?') || month_named(word).is_some() || is_filler(word),
        };
        match Written::of(text) {
            Some(written) if written.is_whole && written.is_in_calendar() && words(text).all(is_known) => {
                Ok(written.date())
            }
            _ => Err(format!("\"{}\" is not a date such as 1985, 1985.10.15 or 15 October 1985", excerpt(text))),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_the_same_in_figures_and_in_words() {
        for text in [
            "2023.10.17",
            "17/10/2023",
            "10/17/2023",
            "20231017",
            "2023-10-17T14:03:22+02:00",
            "Tue Oct 17 2023",
            "Tue Oct 17 14:03:22 UTC 2023",
            "Tuesday, October 17th, 2023",
            "the 17th of October 2023",
            "17-Oct-2023",
            "2023 Oct. 17",
            "17. Oktober 2023",
            "17 de octubre de 2023",
        ] {
            assert_eq!(text.parse().map(Date::tag).as_deref(), Ok("2023.10.17"), "{text}");
            assert_eq!(Date::read(text), Some(Date(20231017)), "{text}");
        }
    }

    #[test]
    fn what_is_not_given_stays_unknown() {
        for (text, tag) in [("1985", "1985.??.??"), ("May 1985", "1985.05.??"), ("1985.05.??", "1985.05.??")] {
            assert_eq!(text.parse().map(Date::tag).as_deref(), Ok(tag));
        }
    }

    #[test]
    fn a_typed_date_must_make_sense_throughout() {
        for text in ["30/02/2026", "20/12/26", "Octobor 2023", "May", "17 Oct", "2023.10.17.5", "2023.??.05"] {
            assert!(text.parse::<Date>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_tag_gives_as_much_as_can_be_read() {
        for (text, date) in [("Summer 1985", "1985"), ("1985.13.40", "1985"), ("mar. 17 oct. 2023", "2023.10.17")] {
            assert_eq!(Date::read(text).unwrap().to_string(), date);
        }
    }
}
