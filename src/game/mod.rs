//! Games: the tree of moves, its edits, and the files that hold it.

mod content;
pub(crate) mod files;
mod notes;
mod tags;
mod tree;

pub(crate) use content::Content;
pub(crate) use notes::{Nag, Notes};
pub(crate) use tags::{GameResult, Tags};
pub use tree::Game;
pub(crate) use tree::NodeId;
