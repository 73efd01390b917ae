//! The review of a game, and what else was possible.

use super::commands::commands;
use super::panel::Panel;
use super::{Model, Reply};

#[derive(Default)]
pub(crate) struct Coach {}

#[derive(Debug)]
pub(crate) enum CoachMsg {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CoachEffect {}

commands! { COMMANDS; }

pub(super) fn update(_: &mut Model, msg: CoachMsg) -> Reply {
    match msg {}
}

pub(super) fn settle(_: &mut Model) {}

pub(super) fn panels(_: &Model) -> Vec<Panel> {
    Vec::new()
}

/// Arrows and marked squares for the board.
pub(super) fn marks(_: &Model) -> Vec<crate::game::Mark> {
    Vec::new()
}
