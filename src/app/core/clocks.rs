//! When the clocks run, and what a move, an undo or a fallen flag does to them.

use std::time::Duration;

use super::{Activity, Core, RemoteTurn, Reply, Tab, ending};
use crate::chess::{Color, Move};
use crate::game::{Clock, Ending, GameResult, NodeId};

/// Time runs from the first move until the game ends, for the side to move at the end of the main line. It stands
/// still in a tab that is not in front, unless the opponent is remote, and while the computer may not think.
fn side_on_the_clock(core: &Core, tab: &Tab) -> Option<Color> {
    let (sheet, game) = (tab.document.sheet(), tab.document.game()?);
    let clock = sheet.clock?;
    if game.tags.result() != GameResult::Unfinished || game.end() == NodeId::ROOT {
        return None;
    }
    let side = game.end_position().turn();
    let is_attended = tab.id == core.tab.id && !sheet.is_paused;
    let runs = match tab.activity {
        Activity::Studying => is_attended,
        Activity::PlayingComputer => is_attended && core.may_assist(),
        Activity::PlayingRemotely(RemoteTurn::Start | RemoteTurn::Link) => false,
        // It rests at zero until whoever keeps the time has ruled.
        Activity::PlayingRemotely(_) => !clock.left(side, core.now).is_zero() && !tab.is_clock_held,
        Activity::Editing(_) | Activity::Exercising | Activity::Thinking => false,
    };
    runs.then_some(side)
}

pub(super) fn settle(core: &mut Core) {
    let sides: Vec<Option<Color>> = core.tabs().map(|tab| side_on_the_clock(core, tab)).collect();
    let now = core.now;
    for (tab, side) in core.tabs_mut().zip(sides) {
        tab.document.run_clock(side, now);
    }
}

impl Core {
    /// Returns when a running clock next shows another time.
    pub(in crate::app) fn next_clock_change(&self) -> Option<Duration> {
        self.tabs().filter_map(|tab| tab.document.sheet().clock?.next_change(self.now)).min()
    }
}

/// Ends the mover's turn if the move continues the game, and returns the time that is left.
pub(super) fn press(core: &mut Core, mover: Color, mv: Move) -> Option<Duration> {
    let document = &mut core.tab.document;
    let game = document.game().filter(|game| game.tags.result() == GameResult::Unfinished)?;
    let continues_game = document.current() == game.end() || document.replaces_line();
    if !continues_game || game.child_with(document.current(), mv).is_some() {
        return None;
    }
    Some(document.sheet_mut().clock.as_mut()?.press(mover, core.now))
}

/// Returns the time beside a player's name: the live clock's, or else what the game records at the move on the board.
pub(crate) fn shown(core: &Core, color: Color) -> Option<Duration> {
    if let Some(clock) = core.tab.document.sheet().clock {
        return Some(clock.left(color, core.now));
    }
    let game = core.tab.document.game()?;
    let is_own_move = |&node: &NodeId| node != NodeId::ROOT && game.position_before(node).turn() == color;
    game.time_left(game.ancestry(core.here()).take(2).find(is_own_move)?)
}

/// After an undo or redo that changed the moves or the result, the clocks show what they showed at that move.
pub(crate) fn rewind(core: &mut Core, was: (NodeId, GameResult)) {
    let (Some(game), Some(clock)) = (core.tab.document.game(), core.tab.document.sheet().clock) else { return };
    if was != (game.end(), game.tags.result()) {
        core.tab.document.sheet_mut().clock = Some(Clock::as_recorded(clock.control, game));
    }
}

/// Ends the game if a flag has fallen. In a remote game that is for the transport to rule on.
pub(in crate::app) fn watch_flag(core: &mut Core) -> Reply {
    let Some(clock) = core.tab.document.sheet().clock else { return Ok(()) };
    match (&core.tab.activity, clock.running()) {
        (Activity::PlayingRemotely(_), _) => Ok(()),
        (_, Some(side)) if clock.left(side, core.now).is_zero() => {
            ending::finish(core, &Ending::flag_fall(&core.game()?.end_position(), side))
        }
        _ => Ok(()),
    }
}
