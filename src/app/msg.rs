//! What goes into `update`, and what comes out.

use std::time::Duration;

use ratatui::layout::Size;

use super::coach::{CoachEffect, CoachMsg};
use super::engine::{EngineEffect, EngineMsg};
use super::files::{FileEffect, FileMsg};
use super::library::{LibraryEffect, LibraryMsg};
use super::net::{NetEffect, NetMsg};
use super::training::{TrainingEffect, TrainingMsg};
use super::{Key, Mouse};
use crate::settings::Settings;

/// Ties a reply to its request. It is never reused, so a stale reply matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JobId(pub(super) u64);

/// One variant for each source.
#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
    /// One line of the line-by-line dialogue.
    Line(String),
    Resize(Size),
    /// Monotonic time since the program started.
    Time(Duration),
    /// Something went wrong outside that the user should know of.
    Trouble(String),
    File(FileMsg),
    Engine(EngineMsg),
    Coach(CoachMsg),
    Training(TrainingMsg),
    Library(LibraryMsg),
    Net(NetMsg),
}

/// Work for the runtime, as plain data.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Quit,
    Suspend,
    Copy(String),
    SaveSettings { old: Box<Settings>, new: Box<Settings> },
    File(FileEffect),
    Engine(EngineEffect),
    Coach(CoachEffect),
    Training(TrainingEffect),
    Library(LibraryEffect),
    Net(NetEffect),
}

macro_rules! carries {
    ($($variant:ident($message:ty, $effect:ty)),*) => {$(
        impl From<$message> for Msg {
            fn from(message: $message) -> Msg {
                Msg::$variant(message)
            }
        }

        impl From<$effect> for Effect {
            fn from(effect: $effect) -> Effect {
                Effect::$variant(effect)
            }
        }
    )*};
}

carries!(
    File(FileMsg, FileEffect),
    Engine(EngineMsg, EngineEffect),
    Coach(CoachMsg, CoachEffect),
    Training(TrainingMsg, TrainingEffect),
    Library(LibraryMsg, LibraryEffect),
    Net(NetMsg, NetEffect)
);
