//! The clock times that a game's comments record.

use std::time::Duration;

use super::{Game, NodeId, Notes};

impl Game {
    /// The time that the mover had left after `node`, from `[%clk]`.
    pub(crate) fn time_left(&self, node: NodeId) -> Option<Duration> {
        let notes = self.notes(node);
        let unit = if has_two_parts(notes) && self.records_hours_and_minutes() { 60 } else { 1 };
        Some(notes.clock()? * unit)
    }

    /// What each move adds in the first period, by the `TimeControl` tag.
    pub(crate) fn increment(&self) -> Duration {
        let period = self.tags.get("TimeControl").and_then(|tag| tag.split([':', ',']).next()).unwrap_or_default();
        let added = period.split_once('+').map_or("", |parts| parts.1.trim_start());
        let digits = added.split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or_default();
        Duration::from_secs(digits.parse::<u16>().unwrap_or(0).into())
    }

    /// The length of the first period, by the `TimeControl` tag.
    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        self.tags.get("TimeControl").and_then(first_period)
    }

    /// `1:30` is minutes and seconds, unless the time control shows that the game began with hours and minutes, as
    /// scoresheets and older electronic boards have it.
    fn records_hours_and_minutes(&self) -> bool {
        /// The first time is looked for among so many half-moves. An opening may be written with no times.
        const OPENING: usize = 60;
        let mut opening = self.line_after(NodeId::ROOT).take(OPENING).map(|node| self.notes(node));
        let first = opening.find_map(|notes| Some((notes, notes.clock()?)));
        let (Some((notes, first)), Some(allowed)) = (first, self.time_allowed()) else {
            return false;
        };
        // The two readings are 60 times apart, so the first move has left about the whole period in only one.
        has_two_parts(notes) && first * 8 < allowed
    }
}

fn has_two_parts(notes: &Notes) -> bool {
    notes.commands("clk").next().is_some_and(|time| time.matches(':').count() == 1)
}

/// The length of the first period of a `TimeControl` tag, such as `5400+30` or `40/7200:3600`.
fn first_period(tag: &str) -> Option<Duration> {
    let period = tag.split([':', ',']).next()?;
    let length = period.split('/').nth(1).unwrap_or(period).trim();
    let rest = length.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number: u32 = length[..length.len() - rest.len()].parse().ok()?;
    // The tag counts seconds, but people write `90+30`, `40/120` and `90 min` in it.
    let is_typed = period.contains('/') || rest.trim_start().starts_with(['m', 'M', '\'']) || rest.starts_with("+30");
    let unit = if is_typed && number <= 180 { 60 } else { 1 };
    Some(Duration::from_secs(u64::from(number) * unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(control: &str, first: &str, last: &str) -> Option<u64> {
        let pgn = format!("[TimeControl \"{control}\"] 1. e4 {{[%clk {first}]}} e5 {{[%clk {last}]}} *");
        let game: Game = pgn.parse().unwrap();
        game.time_left(game.end()).map(|left| left.as_secs())
    }

    #[test]
    fn two_parts_are_hours_and_minutes_where_the_time_control_says_so() {
        for control in ["5400+30", "40/5400+30:1800+30", "90+30", "40/90", "90 min + 30 sec"] {
            assert_eq!(seconds_left(control, "1:30", "0:25"), Some(25 * 60), "{control}");
        }
    }

    #[test]
    fn two_parts_are_otherwise_minutes_and_seconds() {
        for (control, first) in [("90+1", "1:30"), ("5400+30", "90:00"), ("5400", "1:30:00"), ("?", "1:30")] {
            assert_eq!(seconds_left(control, first, "0:25"), Some(25), "{control}");
        }
    }
}
