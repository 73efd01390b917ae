//! The two screens: the game, and the position editor.

pub(crate) mod editor;
pub(crate) mod game;
