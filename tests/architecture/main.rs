//! Keeps the program in shape by reading its source. Each rule is a function that returns what breaks it.
//!
//! Code under `#[cfg(test)]` is exempt from them all.

mod jobs;
mod layers;
mod paths;
mod purity;
mod source;
mod tokens;
mod workbench;
