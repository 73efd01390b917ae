//! The coach: reviews and their explanations, training, and scoresheet repair.

pub(crate) mod mend;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod training;
