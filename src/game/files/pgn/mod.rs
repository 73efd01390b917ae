//! Between PGN and the tree of moves.

mod lines;
mod read;
mod write;

pub(super) use read::{read, summarize};
pub(super) use write::{write, write_free};
