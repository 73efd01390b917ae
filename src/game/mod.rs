//! Games: the tree of moves, its edits, clocks, and the files that hold it.

mod arena;
mod clock;
mod content;
mod edit;
pub(crate) mod files;
mod marks;
mod notes;
mod reading_order;
mod recorded_time;
mod tags;
mod tree;

pub(crate) use clock::{Clock, TimeControl, clock_face, flag_fall};
pub(crate) use content::{Content, FreeBoard};
pub(crate) use edit::{Step, Transaction};
pub(crate) use marks::{Ink, Mark};
pub(crate) use notes::{Nag, Notes};
pub(crate) use tags::{GameResult, Tags};
pub use tree::Game;
pub(crate) use tree::NodeId;
