//! The game screen: making moves, stepping through them and writing about them.

pub(crate) mod annotate;
pub(crate) mod board;
pub(crate) mod clocks;
pub(crate) mod ending;
pub(crate) mod entry;
pub(crate) mod navigation;
pub(crate) mod new_game;
pub(crate) mod new_game_form;
pub(crate) mod paste;
pub(crate) mod play;
pub(crate) mod tags;
pub(crate) mod variations;

pub(crate) use board::BoardInput;
pub(crate) use entry::Entry;
