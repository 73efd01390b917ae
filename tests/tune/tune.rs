//! Fits the weights of the evaluation.

fn main() {}
