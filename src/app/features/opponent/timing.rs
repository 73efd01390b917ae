//! How long the computer thinks, and how long it seems to.

use std::time::Duration;

use crate::app::core::Core;
use crate::chess::Color;
use crate::engine::{Clocks, Limit, Manner};

/// A reply that comes sooner hides the user's own move.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const UNTIMED_THOUGHT: Duration = Duration::from_millis(1500);
/// Even on a long clock, nobody wants to wait longer.
const LONGEST_THOUGHT: Duration = Duration::from_secs(15);
/// What a rated level takes over an ordinary move: with no clock, and at most on one.
const ORDINARY_PAUSE: Duration = Duration::from_millis(900);
const LONGEST_ORDINARY_PAUSE: Duration = Duration::from_secs(3);

/// `pondered` is how long the engine has already spent on this position, while it was the user's move.
pub(super) fn limit(core: &Core, side: Color, pondered: Duration) -> Limit {
    let Some(clock) = core.tab.document.sheet().clock else {
        return Limit::time(UNTIMED_THOUGHT.saturating_sub(pondered).max(SHORTEST_REPLY));
    };
    let (own, opponent) = (clock.left(side, core.now), clock.left(!side, core.now));
    let (own_increment, opponent_increment) = (clock.grace(side), clock.grace(!side));
    let clocks = Clocks { own, opponent, own_increment, opponent_increment, moves_to_go: clock.moves_to_go(side) };
    Limit { time: Some(LONGEST_THOUGHT), ..Limit::clocks(clocks) }
}

/// Returns how long after the user's move the reply is played, if it is ready by then.
pub(super) fn pause(core: &Core, side: Color, manner: Option<Manner>) -> Duration {
    let left = core.tab.document.sheet().clock.map(|clock| clock.left(side, core.now));
    let ordinary = left.map_or(ORDINARY_PAUSE, |left| (left / 80).min(LONGEST_ORDINARY_PAUSE));
    let thought = manner.map_or(Duration::ZERO, |manner| ordinary * manner.thought_percent.into() / 100);
    let is_hurried = left.is_some_and(|left| left < 60 * SHORTEST_REPLY);
    if is_hurried { thought } else { thought + SHORTEST_REPLY }
}
