//! The terminal, the loop, and the workers that carry out effects.

mod input;
pub(crate) mod plain;
mod signals;
mod terminal;
pub(crate) mod workers;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::app::{Effect, Environment, Model, Msg, update};
use crate::settings::Settings;
use crate::storage::Folders;
use terminal::Screen;
use workers::Workers;

/// Keeps a flood of messages from holding up the next frame.
const LARGEST_BATCH: usize = 256;
const LONGEST_START: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("The workbench needs a terminal. Without one, try `tabiya show` or `tabiya plain`")]
    NoTerminal,
    #[error("The terminal failed: {0}")]
    Terminal(#[from] io::Error),
}

/// What the one channel carries.
#[allow(clippy::large_enum_variant, reason = "nearly every event is a message, so a box would save nothing")]
pub(crate) enum Event {
    Msg(Msg),
    /// Stop now: a signal came, or the input has ended.
    Leave,
    Suspend,
}

/// The sending end of the channel. Nobody minds if the loop has ended.
#[derive(Clone)]
pub(crate) struct Outbox(Sender<Event>);

impl Outbox {
    pub fn channel() -> (Outbox, Receiver<Event>) {
        let (sender, inbox) = mpsc::channel();
        (Outbox(sender), inbox)
    }

    pub fn send(&self, msg: impl Into<Msg>) {
        self.post(Event::Msg(msg.into()));
    }

    fn post(&self, event: Event) {
        _ = self.0.send(event);
    }
}

/// A model with its workers and its clock, whatever shows it to the user.
pub(crate) struct Session {
    pub model: Model,
    workers: Workers,
    outbox: Outbox,
    inbox: Receiver<Event>,
    started: Instant,
}

impl Session {
    pub fn new(folders: Folders, settings: Settings) -> Session {
        let (outbox, inbox) = Outbox::channel();
        let model = Model::new(Environment {
            settings,
            today: jiff::Zoned::now().strftime("%Y.%m.%d").to_string(),
            seed: fastrand::u64(..),
            home: folders.home.clone(),
            working_folder: std::env::current_dir().unwrap_or_else(|_| folders.home.clone()),
            colors: terminal::color_depth(|name| std::env::var(name).ok()),
            size: Default::default(),
        });
        Session { model, workers: Workers::new(outbox.clone(), folders), outbox, inbox, started: Instant::now() }
    }

    /// Gives recovery a moment, so that the first frame and the first key meet the recovered game.
    fn finish_starting(&mut self) {
        self.handle(None);
        while self.model.files.is_busy()
            && let Ok(event) = self.inbox.recv_timeout(LONGEST_START)
        {
            match event {
                Event::Msg(msg) => _ = self.handle(Some(msg)),
                other => return self.outbox.post(other),
            }
        }
    }

    /// Blocks until an event or the model's next deadline.
    fn wait(&self) -> Option<Event> {
        match self.model.deadline().map(|deadline| deadline.saturating_sub(self.started.elapsed())) {
            Some(span) => self
                .inbox
                .recv_timeout(span)
                .map_or_else(|error| (error == RecvTimeoutError::Disconnected).then_some(Event::Leave), Some),
            None => Some(self.inbox.recv().unwrap_or(Event::Leave)),
        }
    }

    /// Tells the model the time and then `msg`, and hands the effects to the workers. Returns those that are for
    /// the front end: quitting, suspending and copying.
    fn handle(&mut self, msg: Option<Msg>) -> Vec<Effect> {
        let messages = [Msg::Time(self.started.elapsed())].into_iter().chain(msg);
        let effects: Vec<Effect> = messages.flat_map(|msg| update(&mut self.model, msg)).collect();
        effects.into_iter().filter_map(|effect| self.workers.run(effect)).collect()
    }
}

/// Runs the full-screen workbench until the user leaves. Dropping the session then finishes saves, writes the
/// recovery file and stops the engines, after a panic too.
pub(crate) fn run(mut session: Session) -> Result<(), RunError> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(RunError::NoTerminal);
    }
    signals::watch(session.outbox.clone())?;
    session.finish_starting();
    let mut screen = Screen::enter()?;
    input::watch(session.outbox.clone())?;
    let mut first = Some(Event::Msg(Msg::Resize(screen.size()?)));
    loop {
        for index in 0..LARGEST_BATCH {
            let msg = match if index == 0 { first.take() } else { session.inbox.try_recv().ok() } {
                None if index > 0 => break,
                None => None,
                Some(Event::Msg(msg)) => Some(msg),
                Some(Event::Leave) => return Ok(()),
                Some(Event::Suspend) => Some(Msg::Resize(screen.suspend()?)),
            };
            for effect in session.handle(msg) {
                match effect {
                    Effect::Quit => return Ok(()),
                    Effect::Suspend => session.outbox.post(Event::Suspend),
                    Effect::Copy(text) => screen.copy(&text)?,
                    _ => {}
                }
            }
        }
        screen.draw(&session.model)?;
        first = session.wait();
    }
}
