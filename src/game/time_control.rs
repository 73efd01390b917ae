//! How much time a game allows: as it is typed, and as PGN's tags record it.

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Tags;
use crate::text::excerpt;

const MINUTE: Duration = Duration::from_secs(60);
const SECOND: Duration = Duration::from_secs(1);
const LONGEST_SPAN: Duration = Duration::from_secs(100 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bonus {
    /// This is added after each move.
    Increment(Duration),
    /// This passes before the clock starts to run.
    Delay(Duration),
}

impl Bonus {
    /// The most that a move can take without costing time.
    pub fn span(self) -> Duration {
        let (Bonus::Increment(span) | Bonus::Delay(span)) = self;
        span
    }
}

/// A stretch of the game with its own allowance of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Period {
    /// How many moves each side must make in it. With none, it lasts for the rest of the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Option<NonZeroU16>,
    pub base: Duration,
    pub bonus: Bonus,
}

/// One to three periods. It is typed and shown in minutes and seconds: `10`, `10+5`, `10d5` for a delay, or
/// `40/90+30:30+30`. As in PGN, a last period that has a number of moves is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    /// Flattened, because the first recovery files held one period's fields here.
    #[serde(flatten)]
    first: Period,
    #[serde(default, skip_serializing_if = "is_default")]
    later: [Option<Period>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\" is not a clock: {flaw}")]
pub(crate) struct ParseTimeControlError {
    text: String,
    flaw: ClockFlaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum ClockFlaw {
    #[error("give minutes and seconds, as in 10+5, 10d5 for a delay, or 40/90+30 for 40 moves")]
    Unreadable,
    #[error("with no minutes it needs an increment, as in 0+2")]
    NoTime,
    #[error("each period but the last needs its number of moves, as in 40/90+30:30+30")]
    EndlessPeriod,
    #[error("it can have three periods at most")]
    TooManyPeriods,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn parse_span(number: &str, unit: Duration) -> Result<Duration, ClockFlaw> {
    let count: f64 = number.trim().replace(',', ".").parse().map_err(|_| ClockFlaw::Unreadable)?;
    let seconds = count * unit.as_secs_f64();
    if !(0.0..=LONGEST_SPAN.as_secs_f64()).contains(&seconds) {
        return Err(ClockFlaw::Unreadable);
    }
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl Period {
    fn parse(text: &str) -> Result<Period, ClockFlaw> {
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().map_err(|_| ClockFlaw::Unreadable)?), times),
            None => (None, text),
        };
        let (base, bonus) = times.split_once(['+', '|', 'd', 'D']).unwrap_or((times, "0"));
        let kind = if times.contains(['d', 'D']) { Bonus::Delay } else { Bonus::Increment };
        let period = Period { moves, base: parse_span(base, MINUTE)?, bonus: kind(parse_span(bonus, SECOND)?) };
        if period.base.is_zero() && period.increment().is_zero() { Err(ClockFlaw::NoTime) } else { Ok(period) }
    }

    pub fn increment(self) -> Duration {
        if let Bonus::Increment(span) = self.bonus { span } else { Duration::ZERO }
    }

    pub fn delay(self) -> Duration {
        if let Bonus::Delay(span) = self.bonus { span } else { Duration::ZERO }
    }

    /// The nearest that PGN's standard can say: it has whole seconds, and no delay.
    fn in_standard_terms(self) -> Period {
        let whole = |span: Duration| Duration::from_secs(span.as_secs() + u64::from(span.subsec_nanos() > 0));
        Period { base: whole(self.base), bonus: Bonus::Increment(whole(self.increment())), ..self }
    }

    fn spelled(self, base_unit: Duration) -> String {
        let base = self.base.as_secs_f64() / base_unit.as_secs_f64();
        let sign = if let Bonus::Delay(_) = self.bonus { 'd' } else { '+' };
        let bonus = self.bonus.span().as_secs_f64();
        match self.moves {
            Some(moves) if bonus == 0.0 && sign == '+' => format!("{moves}/{base}"),
            Some(moves) => format!("{moves}/{base}{sign}{bonus}"),
            None => format!("{base}{sign}{bonus}"),
        }
    }
}

fn spelled(periods: impl Iterator<Item = Period>, base_unit: Duration) -> String {
    periods.map(|period| period.spelled(base_unit)).collect::<Vec<_>>().join(":")
}

impl TimeControl {
    fn parse(text: &str) -> Result<TimeControl, ClockFlaw> {
        // With no periods to part, a comma is a decimal point.
        let separators: &[char] = if text.contains('/') { &[':', ';', ','] } else { &[] };
        let periods = text.split(separators).map(Period::parse);
        let periods: Vec<Period> = periods.collect::<Result<_, _>>()?;
        if periods.iter().rev().skip(1).any(|period| period.moves.is_none()) {
            return Err(ClockFlaw::EndlessPeriod);
        }
        match periods[..] {
            [first] => Ok(TimeControl { first, later: [None, None] }),
            [first, second] => Ok(TimeControl { first, later: [Some(second), None] }),
            [first, second, third] => Ok(TimeControl { first, later: [Some(second), Some(third)] }),
            _ => Err(ClockFlaw::TooManyPeriods),
        }
    }

    fn periods(&self) -> impl Iterator<Item = Period> {
        std::iter::once(self.first).chain(self.later.into_iter().flatten())
    }

    /// What each side starts with. With no minutes, as in `0+2`, that is one increment.
    pub fn starting_time(&self) -> Duration {
        if self.first.base.is_zero() { self.first.increment() } else { self.first.base }
    }

    /// The period in force for a side that has made `moves_made` moves, and how many of them were made in it.
    pub(super) fn period_after(&self, moves_made: u32) -> (Period, u32) {
        let (mut last, mut rest) = (self.first, moves_made);
        for period in self.periods() {
            match period.moves.map(|moves| u32::from(moves.get())) {
                Some(moves) if moves <= rest => (last, rest) = (period, rest - moves),
                _ => return (period, rest),
            }
        }
        (last, last.moves.map_or(rest, |moves| rest % u32::from(moves.get())))
    }

    /// The first period alone, for the whole game, with some time to start on.
    pub fn simplified(&self) -> TimeControl {
        // Three seconds are a twentieth of a minute, so the minutes stay short to write.
        let rounded_up = Duration::from_secs(3 * self.starting_time().as_secs().max(1).div_ceil(3));
        let base = if self.first.base.is_zero() { rounded_up } else { self.first.base };
        TimeControl { first: Period { moves: None, base, ..self.first }, later: [None, None] }
    }
}

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<TimeControl, ParseTimeControlError> {
        TimeControl::parse(text).map_err(|flaw| ParseTimeControlError { text: excerpt(text), flaw })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&spelled(self.periods(), MINUTE))
    }
}

impl Tags {
    /// `TimeControl` takes the standard's form. A delay or a part of a second also needs `TimeControlDetails`.
    pub fn set_time_control(&mut self, control: TimeControl) {
        let exact = spelled(control.periods(), SECOND);
        let standard = spelled(control.periods().map(Period::in_standard_terms), SECOND);
        self.set("TimeControl", &standard);
        if exact == standard {
            self.remove("TimeControlDetails");
        } else {
            self.set("TimeControlDetails", exact);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(text: &str) -> TimeControl {
        text.parse().unwrap()
    }

    #[test]
    fn a_clock_is_shown_in_one_form_however_it_was_typed() {
        for (shown, typed) in [
            ("10+0", &["10", " 10 + 0 "][..]),
            ("0.5+1", &["0,5+1", ".5|1"]),
            ("10d5", &["10 D5"]),
            ("0+2", &["0|2"]),
            ("40/90+30", &["40 / 90 + 30"]),
            ("40/90+30:30+30", &["40/90+30, 30+30", "40/90+30,30+30", "40/90+30; 30+30"]),
            ("40/120:20/60:15+30", &["40/120+0 : 20/60 : 15+30"]),
        ] {
            for text in typed.iter().chain([&shown]) {
                assert_eq!(control(text).to_string(), shown, "{text}");
            }
        }
    }

    #[test]
    fn nonsense_is_not_a_clock_and_the_refusal_says_why() {
        let unreadable = ["", "-3", "ten", "5+x", "inf", "NaN+1", "1e300", "1:30", "0/90", "40/", "40/90:"];
        for (flaw, texts) in [
            (ClockFlaw::Unreadable, &unreadable[..]),
            (ClockFlaw::NoTime, &["0", "0+0", "0d5", "40/0"]),
            (ClockFlaw::EndlessPeriod, &["90:40/30"]),
            (ClockFlaw::TooManyPeriods, &["1/1:1/1:1/1:1"]),
        ] {
            for text in texts {
                assert_eq!(text.parse::<TimeControl>().unwrap_err().flaw, flaw, "{text}");
            }
        }
    }

    #[test]
    fn the_tag_is_standard_and_what_it_cannot_say_goes_into_another() {
        let mut tags = Tags::default();
        for (typed, standard, details) in [
            ("10d5", "600+0", Some("600d5")),
            ("0.02+0.5", "2+1", Some("1.2+0.5")),
            ("10+5", "600+5", None),
            ("0+2", "0+2", None),
            ("40/120", "40/7200", None),
            ("40/90+30:30+30", "40/5400+30:1800+30", None),
        ] {
            tags.set_time_control(control(typed));
            assert_eq!((tags.get("TimeControl"), tags.get("TimeControlDetails")), (Some(standard), details));
        }
    }

    #[test]
    fn the_tag_of_the_first_release_is_still_read() {
        let game: crate::Game = "[TimeControl \"5400d5\"] 1. e4 {[%clk 1:30]} *".parse().unwrap();
        assert_eq!(game.tag("TimeControl"), Some("5400d5"));
        assert_eq!(game.time_left(game.end()), Some(90 * MINUTE));
    }
}
