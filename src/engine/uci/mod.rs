//! The Universal Chess Interface, from both ends: a client for outside engines and a server for the built-in one.

mod client;
mod go;
mod info;
mod lifeline;
mod loading;
mod moves;
mod options;
mod orders;
mod process;
mod served_options;
mod server;
mod session;

pub(super) use client::Client;
pub(crate) use lifeline::pause_engines;
pub(crate) use loading::Loading;
pub(super) use loading::LoadingListener;
pub(super) use moves::read_line;
pub use options::{EngineOption, OptionKind};
pub(crate) use server::serve;
pub use session::Deadlines;

#[cfg(any(test, fuzzing))]
pub(crate) use self::{
    go::Go,
    info::Findings,
    options::{UciOptions, WantedValue},
    process::lines,
};
