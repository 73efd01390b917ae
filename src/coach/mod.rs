//! The coach: reviews and their explanations, training, and scoresheet repair.

mod fitting;
pub(crate) mod mend;
pub(crate) mod players;
pub(crate) mod preparation;
pub(crate) mod puzzles;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod training;
