//! Lessons, drills and retries.

use super::commands::commands;
use super::panel::Panel;
use super::{Model, Reply};

#[derive(Default)]
pub(crate) struct Training {}

#[derive(Debug)]
pub(crate) enum TrainingMsg {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TrainingEffect {}

commands! { COMMANDS; }

pub(super) fn update(_: &mut Model, msg: TrainingMsg) -> Reply {
    match msg {}
}

pub(super) fn settle(_: &mut Model) {}

pub(super) fn panels(_: &Model) -> Vec<Panel> {
    Vec::new()
}

/// Ok, or why `command` cannot run now.
pub(super) fn permits(_: &Model, _: &super::commands::Command) -> Reply {
    Ok(())
}

/// Runs `command` in place of its usual handler, if it means something else now.
pub(super) fn intercept(_: &mut Model, _: &super::commands::Command) -> Option<Reply> {
    None
}

/// Takes a legal move of the user's, if it is not simply to be played.
pub(super) fn intercept_move(_: &mut Model, _: crate::chess::Move) -> Option<Reply> {
    None
}

/// In place of the usual hint bar.
pub(super) fn hints(_: &Model) -> Option<Vec<super::hints::Hint>> {
    None
}

pub(super) fn deadline(_: &Model) -> Option<std::time::Duration> {
    None
}

/// Arrows and marked squares for the board.
pub(super) fn marks(_: &Model) -> Vec<crate::game::Mark> {
    Vec::new()
}

/// Whether the Moves pane, the game's own marks and the engine would give the answer away.
pub(super) fn hides_moves(_: &Model) -> bool {
    false
}

/// The user's own document, while an exercise has the board. It is what recovery keeps, and what quitting asks about.
pub(super) fn set_aside(_: &Model) -> Option<&super::document::Document> {
    None
}

/// Rows for the empty Moves pane.
pub(super) fn invitation(_: &Model) -> Vec<super::rich::Row> {
    Vec::new()
}

/// Called once a game with an illegal move is on the board, with all the words of its main line.
pub(super) fn offer_repair(_: &mut Model, _written_moves: &[String]) {}

/// Ends any exercise, and gives the user's document back.
pub(super) fn leave(_: &mut Model) {}
