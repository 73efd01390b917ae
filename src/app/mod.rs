//! The workbench's model and update. Nothing here does I/O: it asks for it by starting jobs.
//!
//! The folders import in one direction: `widgets`, then `core`, then `features` and `plain`. Only `model.rs` and
//! `update.rs` know every feature.

pub(crate) mod core;
pub(crate) mod features;
mod model;
pub(crate) mod plain;
#[cfg(test)]
pub(crate) mod tests;
mod update;
pub(crate) mod widgets;

pub(crate) use self::core::{ColorDepth, Effect, Environment};
pub(crate) use model::Model;
pub(crate) use update::{Msg, update};
pub(crate) use widgets::{Gesture, Key, Mouse};
