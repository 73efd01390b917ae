//! How long a move took, by the clock times in a game's comments.

use std::time::Duration;

use crate::game::{Game, NodeId};
use crate::text::counted;

/// With less than this, any move is made in a hurry.
const TIME_TROUBLE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeSpent {
    /// On the mover's clock as the move began.
    pub had: Duration,
    pub took: Duration,
}

impl TimeSpent {
    /// None for each side's first move, before which no time is recorded.
    pub fn on(game: &Game, node: NodeId) -> Option<TimeSpent> {
        let earlier = game.ancestry(node).nth(2).filter(|&earlier| earlier != NodeId::ROOT)?;
        let (had, left) = (game.time_left(earlier)?, game.time_left(node)?);
        // A clock that has gone up by more was given time, and does not show what the move took.
        Some(TimeSpent { had, took: (had + game.increment()).checked_sub(left)? })
    }

    pub fn is_in_time_trouble(self) -> bool {
        self.had < TIME_TROUBLE
    }

    /// Whether it took a small part of the time that could be spared.
    pub fn is_hasty(self) -> bool {
        self.had >= Duration::from_secs(60) && self.took <= (self.had / 120).min(Duration::from_secs(10))
    }
}

/// "Played in 2 seconds with 8 minutes left.", if the clock may have had a part in a mistake.
pub(super) fn remark(game: &Game, node: NodeId) -> Option<String> {
    let spent = TimeSpent::on(game, node)?;
    let (took, had) = (in_words(spent.took), in_words(spent.had));
    if spent.is_in_time_trouble() {
        Some(format!("Played with only {had} left."))
    } else {
        spent.is_hasty().then(|| format!("Played in {took} with {had} left."))
    }
}

fn in_words(span: Duration) -> String {
    match span.as_secs() as usize {
        0 => "under a second".into(),
        seconds @ ..120 => counted(seconds, "second"),
        seconds => counted(seconds / 60, "minute"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remark_on(control: &str, had: &str, left: &str) -> Option<String> {
        let pgn = format!("[TimeControl \"{control}\"] 1. e4 {{[%clk {had}]}} e5 2. Ke2 {{[%clk {left}]}} *");
        let game: Game = pgn.parse().unwrap();
        remark(&game, game.end())
    }

    #[test]
    fn the_increment_is_counted_in_the_time_taken() {
        assert_eq!(remark_on("600+5", "0:08:10", "0:08:13").unwrap(), "Played in 2 seconds with 8 minutes left.");
    }

    #[test]
    fn time_trouble_is_named_and_an_ordinary_move_is_not() {
        assert_eq!(remark_on("180+0", "0:00:09", "0:00:08").unwrap(), "Played with only 9 seconds left.");
        assert_eq!(remark_on("600+0", "0:08:10", "0:07:40"), None);
    }

    #[test]
    fn time_that_was_added_says_nothing_of_the_move() {
        assert_eq!(remark_on("600+0", "0:08:10", "0:08:25"), None);
    }
}
