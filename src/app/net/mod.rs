//! A game over the network.

use super::commands::commands;
use super::panel::Panel;
use super::{Model, Reply};

#[derive(Default)]
pub(crate) struct Net {}

#[derive(Debug)]
pub(crate) enum NetMsg {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NetEffect {}

commands! { COMMANDS; }

pub(super) fn update(_: &mut Model, msg: NetMsg) -> Reply {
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

/// Ok unless it is the other player's move.
pub(super) fn ensure_users_move(_: &Model) -> Reply {
    Ok(())
}

pub(super) fn forbids_help(_: &Model) -> bool {
    false
}

pub(super) fn stops_clock(_: &Model) -> bool {
    false
}

/// Whether this program decides that a flag has fallen.
pub(super) fn judges_time(_: &Model) -> bool {
    true
}
