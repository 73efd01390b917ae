//! The terminal, the loop, and the workers that carry out effects.

mod frames;
mod full_screen;
mod graphics;
mod input;
mod job_control;
pub(crate) mod jobs;
pub(crate) mod plain;
#[cfg(unix)]
mod reader;
mod session;
mod signals;
mod terminal;

use std::sync::mpsc::{self, Receiver, Sender};

pub(crate) use full_screen::run;
pub(crate) use session::{RunError, Session, today};

use crate::app::Msg;

/// What the one channel carries.
#[allow(clippy::large_enum_variant, reason = "nearly every event is a message, so a box would save nothing")]
pub(crate) enum Event {
    Msg(Msg),
    /// Stop now: a signal came, or the terminal has gone.
    Leave,
    /// The dialogue has read its last line, which is a way to quit.
    EndOfInput,
    Suspend,
    /// The program was stopped, perhaps without warning, and runs again.
    #[cfg_attr(not(unix), allow(dead_code, reason = "Windows has no job control"))]
    Continued,
    /// The terminal has answered a question about its graphics.
    #[cfg_attr(not(unix), allow(dead_code, reason = "a Windows console is asked nothing"))]
    Answer(graphics::Answer),
    /// The terminal's window has gained or lost the focus.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only xterm needs this"))]
    FocusChange,
}

/// The sending end of the channel. Nobody minds if the loop has ended.
#[derive(Clone)]
pub(crate) struct Outbox(Sender<Event>);

impl Outbox {
    pub fn channel() -> (Outbox, Receiver<Event>) {
        let (sender, inbox) = mpsc::channel();
        (Outbox(sender), inbox)
    }

    pub fn send(&self, msg: Msg) {
        self.post(Event::Msg(msg));
    }

    fn post(&self, event: Event) {
        _ = self.0.send(event);
    }
}
