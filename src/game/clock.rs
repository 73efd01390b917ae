//! Chess clocks. Times are spans since some fixed moment, handed in by the caller.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::time_control::{Period, is_default};
use super::{Game, NodeId, Notes, TimeControl};
use crate::chess::{ByColor, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// Not counting the stretch that is running.
    left: ByColor<Duration>,
    /// What is left of the mover's delay, not counting the stretch that is running.
    delay_left: Duration,
    /// The moves made on this clock, which tell each side's period.
    #[serde(default, skip_serializing_if = "is_default")]
    moves_made: ByColor<u32>,
    /// Whose time runs, and since when.
    #[serde(skip)]
    running: Option<(Color, Duration)>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        let left = ByColor::from_fn(|_| control.starting_time());
        let delay_left = control.period_after(0).0.delay();
        Clock { control, left, delay_left, moves_made: ByColor::default(), running: None }
    }

    /// The clock as it stood after the last move of the main line. Moves with no time were made before it started.
    pub fn as_recorded(control: TimeControl, game: &Game) -> Clock {
        let mut clock = Clock::new(control);
        for node in game.line_after(NodeId::ROOT) {
            if let Some(left) = game.notes(node).clock() {
                let mover = game.position_before(node).turn();
                clock.left[mover] = left;
                clock.moves_made[mover] += 1;
            }
        }
        clock.delay_left = clock.period(game.end_position().turn()).delay();
        clock
    }

    /// The same clock stopped, with other times.
    pub fn with_times(self, left: ByColor<Duration>) -> Clock {
        Clock { left, running: None, ..self }
    }

    fn period(&self, color: Color) -> Period {
        self.control.period_after(self.moves_made[color]).0
    }

    /// The most that the next move of `color` can take without costing time.
    pub fn grace(&self, color: Color) -> Duration {
        self.period(color).bonus.span()
    }

    /// How many moves `color` must make before it gets more time. None in a period that lasts to the end.
    pub fn moves_to_go(&self, color: Color) -> Option<u32> {
        let (period, made) = self.control.period_after(self.moves_made[color]);
        Some(u32::from(period.moves?.get()) - made)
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
        let (mut gain, ends_period) = (self.period(mover).increment(), self.moves_to_go(mover) == Some(1));
        self.moves_made[mover] = self.moves_made[mover].saturating_add(1);
        if ends_period {
            gain = gain.saturating_add(self.period(mover).base);
        }
        self.left[mover] = self.left[mover].saturating_add(gain);
        self.delay_left = self.period(!mover).delay();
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

    /// White's time in seconds after each move, when every move takes ten.
    fn times_of(control: &str, moves: usize) -> Vec<u64> {
        let mut clock = Clock::new(control.parse().unwrap());
        let one_move = |_| {
            let [white, _] = Color::ALL.map(|color| {
                clock.run(Some(color), at(0));
                clock.press(color, at(10))
            });
            white.as_secs()
        };
        (0..moves).map(one_move).collect()
    }

    #[test]
    fn the_last_move_of_a_period_brings_the_time_and_the_bonus_of_the_next() {
        assert_eq!(times_of("2/1+1:1/2d4:5+20", 5), [51, 162, 456, 466, 476]);
    }

    #[test]
    fn a_last_period_with_a_number_of_moves_is_repeated() {
        assert_eq!(times_of("1/1:2/2", 5), [170, 160, 270, 260, 370]);
    }

    #[test]
    fn a_stored_clock_is_still_in_its_period() {
        let mut clock = Clock::new("2/10+1:5d3".parse().unwrap());
        clock.press(Color::White, at(0));
        let stored: Clock = serde_json::from_str(&serde_json::to_string(&clock).unwrap()).unwrap();
        assert_eq!((stored, stored.moves_to_go(Color::White)), (clock, Some(1)));
    }

    #[test]
    fn with_no_minutes_each_side_starts_with_one_increment() {
        assert_eq!(Clock::new("0+2".parse().unwrap()).left(Color::Black, at(0)), at(2));
        assert_eq!(times_of("0+12", 2), [14, 16]);
    }

    fn game_with_times(times: &[&str]) -> Game {
        let mut game = Game::default();
        for time in times {
            let node = game.add_move(game.end(), game.end_position().legal_moves().next().unwrap()).unwrap();
            game.notes_mut(node).set_command("clk", Some(*time).filter(|time| !time.is_empty()));
        }
        game
    }

    #[test]
    fn a_period_counts_only_the_moves_that_were_made_on_the_clock() {
        let game = game_with_times(&["", "", "0:00:50"]);
        let clock = Clock::as_recorded("3/1".parse().unwrap(), &game);
        assert_eq!(Color::ALL.map(|color| clock.moves_to_go(color)), [Some(2), Some(3)]);
        assert_eq!(Color::ALL.map(|color| clock.left(color, at(0))), [at(50), at(60)]);
    }
}
