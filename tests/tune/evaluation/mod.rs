//! Training the evaluation's network: labelling positions, fitting the weights, and writing them for the program.

pub mod label;
mod sample;
mod teacher;
pub mod train;
