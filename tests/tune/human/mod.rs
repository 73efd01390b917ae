//! Fitting the model of people's moves, and holding the rated levels against people.

pub mod decisions;
pub mod instinct;
pub mod judgement;
pub mod levels;
