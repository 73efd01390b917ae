//! The workbench's model and update. Nothing here does I/O: it asks for it with effects.

mod action;
pub(crate) mod coach;
pub(crate) mod commands;
pub(crate) mod dialogue;
pub(crate) mod document;
pub(crate) mod engine;
pub(crate) mod files;
mod help;
pub(crate) mod hints;
mod key;
pub(crate) mod layout;
pub(crate) mod library;
mod menu;
mod model;
pub(crate) mod move_list;
mod msg;
pub(crate) mod net;
pub(crate) mod overlays;
mod panel;
mod preferences;
pub(crate) mod rich;
pub(crate) mod scene;
pub(crate) mod screens;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod training;
mod update;

pub(crate) use action::{Action, Refused, Reply};
pub(crate) use key::{Gesture, Key, Mouse};
pub(crate) use model::{ColorDepth, Environment, Focus, Model};
pub(crate) use msg::{Effect, JobId, Msg};
pub(crate) use update::update;
