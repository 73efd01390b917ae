//! The message line, on which every action answers.

use super::{Core, Reply};
use crate::app::widgets::Tone;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub tone: Tone,
    pub text: String,
}

impl Core {
    /// Answers on the message line. It returns `Ok`, so that a handler can end with it.
    pub fn say(&mut self, text: impl Into<String>) -> Reply {
        self.say_in(Tone::Plain, text)
    }

    pub fn say_in(&mut self, tone: Tone, text: impl Into<String>) -> Reply {
        self.tell(tone, text);
        Ok(())
    }

    /// Puts `text` on the message line, for a caller that has no reply to give.
    pub fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.message = Message { tone, text: text.into() };
    }
}
