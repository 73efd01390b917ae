//! Chess clocks. Times are spans since some fixed moment, handed in by the caller.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{GameResult, Notes};
use crate::chess::{ByColor, Color, Position};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bonus {
    /// Added after each move.
    Increment(Duration),
    /// Passes before the clock starts to run.
    Delay(Duration),
}

/// Typed and shown as minutes and seconds: `10`, `10+5`, or `10d5` for a delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    pub base: Duration,
    pub bonus: Bonus,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a clock: give minutes and seconds, as in 10+5, or 10d5 for a delay")]
pub(crate) struct ParseTimeControlError(String);

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<TimeControl, ParseTimeControlError> {
        const LONGEST: f64 = 100.0 * 3600.0;
        let span = |number: &str, unit: f64| {
            let seconds = number.trim().replace(',', ".").parse::<f64>().ok()? * unit;
            (0.0..=LONGEST).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
        };
        let (base, bonus) = text.split_once(['+', '|', 'd', 'D']).unwrap_or((text, "0"));
        let kind = if text.contains(['d', 'D']) { Bonus::Delay } else { Bonus::Increment };
        match (span(base, 60.0), span(bonus, 1.0)) {
            (Some(base), Some(bonus)) if !base.is_zero() => Ok(TimeControl { base, bonus: kind(bonus) }),
            _ => Err(ParseTimeControlError(excerpt(text))),
        }
    }
}

impl TimeControl {
    /// The value of PGN's `TimeControl` tag, which counts in seconds.
    pub fn tag(&self) -> String {
        self.spelled(1.0)
    }

    /// The most that a move can take without costing time.
    pub fn grace(&self) -> Duration {
        let (Bonus::Increment(span) | Bonus::Delay(span)) = self.bonus;
        span
    }

    fn spelled(&self, unit: f64) -> String {
        let sign = if matches!(self.bonus, Bonus::Delay(_)) { 'd' } else { '+' };
        format!("{}{sign}{}", self.base.as_secs_f64() / unit, self.grace().as_secs_f64())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelled(60.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// Not counting the stretch that is running.
    left: ByColor<Duration>,
    /// What is left of the mover's delay, not counting the stretch that is running.
    delay_left: Duration,
    /// Whose time runs, and since when.
    #[serde(skip)]
    running: Option<(Color, Duration)>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock::with_times(control, ByColor::from_fn(|_| control.base))
    }

    /// Stopped, at the start of a turn.
    pub fn with_times(control: TimeControl, left: ByColor<Duration>) -> Clock {
        let delay_left = if let Bonus::Delay(delay) = control.bonus { delay } else { Duration::ZERO };
        Clock { control, left, delay_left, running: None }
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    pub fn left(&self, color: Color, now: Duration) -> Duration {
        match self.running {
            Some((mover, since)) if mover == color => {
                self.left[color].saturating_sub(now.saturating_sub(since).saturating_sub(self.delay_left))
            }
            _ => self.left[color],
        }
    }

    /// Runs the time of `color`, or nobody's.
    pub fn run(&mut self, color: Option<Color>, now: Duration) {
        if let Some((mover, since)) = self.running {
            self.left[mover] = self.left(mover, now);
            self.delay_left = self.delay_left.saturating_sub(now.saturating_sub(since));
        }
        self.running = color.map(|color| (color, now));
    }

    /// Ends the turn of `mover` and stops the clock. Returns the time that `mover` has left.
    pub fn press(&mut self, mover: Color, now: Duration) -> Duration {
        self.run(None, now);
        if let Bonus::Increment(increment) = self.control.bonus {
            self.left[mover] = self.left[mover].saturating_add(increment);
        }
        *self = Clock::with_times(self.control, self.left);
        self.left[mover]
    }

    /// When the running time next shows other digits, or runs out.
    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        let left = self.left(self.running()?, now);
        let unit: u32 = if left <= TENTHS_BELOW + Duration::from_secs(1) { 100_000_000 } else { 1_000_000_000 };
        Some(now + left.min(Duration::from_nanos((left.subsec_nanos() % unit).into()) + Duration::from_millis(1)))
    }
}

const TENTHS_BELOW: Duration = Duration::from_secs(10);

/// "04:12", "1:30:00", or with tenths in the last ten seconds.
pub(crate) fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs();
    match seconds / 3600 {
        0 if left < TENTHS_BELOW => format!("00:{seconds:02}.{}", left.subsec_millis() / 100),
        0 => format!("{:02}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// The result when `flagged` runs out of time.
pub(crate) fn flag_fall(position: &Position, flagged: Color) -> GameResult {
    if position.can_mate(!flagged) { GameResult::Win(!flagged) } else { GameResult::Draw }
}

impl Notes {
    /// The mover's time after the move, from `[%clk]`.
    pub fn clock(&self) -> Option<Duration> {
        let mut parts = self.commands("clk").next()?.split(':');
        let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?))?;
        (0.0..1e9).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
    }

    pub fn set_clock(&mut self, left: Duration) {
        let (seconds, tenths) = (left.as_secs(), left.subsec_millis() / 100);
        let fraction = if tenths > 0 { format!(".{tenths}") } else { String::new() };
        self.set_command(
            "clk",
            Some(&format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    #[test]
    fn an_increment_is_added_and_a_delay_is_free_even_across_a_pause() {
        for (control, left) in [("1+5", 57), ("1d5", 57), ("1", 52), ("1d10", 60)] {
            let mut clock = Clock::new(control.parse().unwrap());
            clock.run(Some(Color::White), at(100));
            clock.run(None, at(104));
            clock.run(Some(Color::White), at(500));
            assert_eq!(clock.press(Color::White, at(504)), at(left), "{control}");
            assert_eq!(clock.left(Color::Black, at(900)), at(60));
        }
    }

    #[test]
    fn nonsense_is_not_a_clock() {
        for text in ["", "0", "-3", "ten", "5+x", "inf", "NaN+1", "1e300"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_flag_fall_is_a_draw_when_the_other_side_cannot_mate() {
        let cases: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../tests/fixtures/timeouts.json")).unwrap();
        let cases = cases.iter().map(|case| ["fen", "flagged", "result"].map(|field| case[field].as_str().unwrap()));
        let more = [
            ["4k1n1/8/8/8/8/8/8/Q3K3 w - -", "white", "1/2-1/2"],
            ["4kb2/8/8/8/8/8/8/R3K3 w - -", "white", "1/2-1/2"],
            ["4kb2/8/8/8/8/8/8/N3K3 w - -", "white", "0-1"],
        ];
        for [fen, flagged, result] in cases.chain(more) {
            let flagged = if flagged == "white" { Color::White } else { Color::Black };
            assert_eq!(flag_fall(&fen.parse().unwrap(), flagged).marker(), result, "{fen}");
        }
    }
}
