//! Games: the tree of moves, its edits, clocks, and the files that hold it.

mod absorb;
mod arena;
mod clock;
mod content;
mod edit;
mod ending;
pub(crate) mod files;
mod marks;
mod notes;
mod reading_order;
mod recorded_time;
mod tags;
mod time_control;
mod tree;

pub(crate) use clock::{Clock, clock_face};
pub(crate) use content::{Content, FreeBoard};
pub(crate) use edit::{EditKind, Spot, Step, Transaction};
pub(crate) use ending::Ending;
pub(crate) use marks::{Ink, Mark};
pub(crate) use notes::{Nag, Notes};
pub(crate) use tags::{GameResult, Tags};
pub(crate) use time_control::TimeControl;
pub use tree::Game;
pub(crate) use tree::NodeId;
