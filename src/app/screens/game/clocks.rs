//! When the clocks run, and what a move, an undo or a fallen flag does to them.

use std::time::Duration;

use super::ending;
use crate::app::document::Seat;
use crate::app::{Model, Reply, commands, net};
use crate::chess::{ByColor, Color, Move};
use crate::game::{Clock, Ending, Game, GameResult, NodeId};

pub(crate) fn need_pausable(model: &Model) -> Reply {
    let sheet = model.document.sheet();
    let has_computer = Color::ALL.iter().any(|&color| matches!(sheet.seats[color], Seat::Computer(_)));
    if sheet.clock.is_some() || has_computer { Ok(()) } else { Err("There is no clock or computer to pause".into()) }
}

pub(crate) fn toggle_pause(model: &mut Model) -> Reply {
    model.engines.is_paused ^= true;
    let key = model.keymap.label(&commands::PAUSE);
    model.say(if model.engines.is_paused { format!("Paused. {key} or a move resumes") } else { "Resumed".into() })
}

/// Time runs from the first move until the game ends, for the side to move at the end of the main line.
fn side_on_the_clock(model: &Model) -> Option<Color> {
    let game = model.document.game().filter(|game| game.tags.result() == GameResult::Unfinished)?;
    let is_stopped =
        model.engines.is_paused || model.editor.is_some() || net::stops_clock(model) || game.end() == NodeId::ROOT;
    (!is_stopped).then(|| game.end_position().turn())
}

pub(crate) fn settle(model: &mut Model) {
    let (side, now) = (model.document.sheet().clock.and_then(|_| side_on_the_clock(model)), model.now);
    model.document.run_clock(side, now);
}

/// Ends the mover's turn if the move continues the game, and returns the time that is left.
pub(crate) fn press(model: &mut Model, mover: Color, mv: Move) -> Option<Duration> {
    let game = model.document.game().filter(|game| game.tags.result() == GameResult::Unfinished)?;
    if game.child_with(model.document.current(), mv).is_some() {
        return None;
    }
    let (continues_game, now) = (model.document.current() == game.end() || model.document.replaces_line(), model.now);
    model.document.sheet_mut().clock.as_mut().filter(|_| continues_game).map(|clock| clock.press(mover, now))
}

/// What each side had left after its last move up to `node`, from `[%clk]`.
fn recorded(game: &Game, node: NodeId) -> ByColor<Option<Duration>> {
    let last_move_of = |color: Color| {
        game.ancestry(node).take(2).find(|&up| up != NodeId::ROOT && game.position_before(up).turn() == color)
    };
    ByColor::from_fn(|color| game.time_left(last_move_of(color)?))
}

/// The time beside a player's name: the live clock's, or else what the game records at the move on the board.
pub(crate) fn shown(model: &Model, color: Color) -> Option<Duration> {
    let live = model.document.sheet().clock.map(|clock| clock.left(color, model.now));
    live.or_else(|| recorded(model.document.game()?, model.document.current())[color])
}

/// After an undo or redo that changed the moves or the result, the clocks show what they showed at that move.
pub(crate) fn rewind(model: &mut Model, was: (NodeId, GameResult)) {
    let (Some(game), Some(clock)) = (model.document.game(), model.document.sheet().clock) else { return };
    if was != (game.end(), game.tags.result()) {
        model.document.sheet_mut().clock = Some(Clock::as_recorded(clock.control, game));
    }
}

pub(crate) fn watch_flag(model: &mut Model) -> Reply {
    let Some(clock) = model.document.sheet().clock.filter(|_| net::judges_time(model)) else { return Ok(()) };
    match clock.running().filter(|&side| clock.left(side, model.now).is_zero()) {
        Some(flagged) => ending::finish(model, &Ending::flag_fall(&model.game()?.end_position(), flagged)),
        None => Ok(()),
    }
}
