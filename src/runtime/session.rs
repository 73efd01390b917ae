//! The part of the loop that the full screen and the dialogue share.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::jobs::Workers;
use super::{Event, Outbox, terminal};

use crate::app::{Effect, Environment, Model, Msg, update};
use crate::settings::Settings;
use crate::storage::{Folders, RealDisk};

const LONGEST_START: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("The workbench needs a terminal. Without one, try `tabiya show` or `tabiya plain`")]
    NoTerminal,
    #[error("The terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("Unsaved work is lost, as the recovery file could not be written: {0}")]
    WorkLost(String),
}

/// As PGN writes it.
pub(crate) fn today() -> String {
    jiff::Zoned::now().strftime("%Y.%m.%d").to_string()
}

/// A model with its workers and its clock, whatever shows it to the user.
pub(crate) struct Session {
    pub model: Model,
    workers: Workers,
    /// Asked for by the model, and not yet given to the workers.
    work: Vec<Effect>,
    pub(super) outbox: Outbox,
    pub(super) inbox: Receiver<Event>,
    started: Instant,
}

impl Session {
    pub fn new(folders: Folders, settings: Settings) -> Session {
        let (outbox, inbox) = Outbox::channel();
        let model = Model::new(Environment {
            settings,
            today: today(),
            seed: fastrand::u64(..),
            home: folders.home.clone(),
            working_folder: std::env::current_dir().unwrap_or_else(|_| folders.home.clone()),
            colors: terminal::color_depth(|name| std::env::var(name).ok()),
            size: Default::default(),
        });
        let workers = Workers::new(outbox.clone(), folders, Arc::new(RealDisk));
        Session { model, workers, work: Vec::new(), outbox, inbox, started: Instant::now() }
    }

    /// Gives recovery a moment, so that the first frame and the first key meet the recovered game.
    pub(super) fn finish_starting(&mut self) {
        self.handle(None);
        while self.model.features.recovery.is_looking()
            && let Ok(event) = self.inbox.recv_timeout(LONGEST_START)
        {
            match event {
                Event::Msg(msg) => _ = self.handle(Some(msg)),
                other => return self.outbox.post(other),
            }
        }
    }

    /// Blocks until an event or the model's next deadline, and for `longest` at most.
    pub(super) fn wait(&self, longest: Option<Duration>) -> Option<Event> {
        let until_deadline = self.model.deadline().map(|deadline| deadline.saturating_sub(self.started.elapsed()));
        match until_deadline.into_iter().chain(longest).min() {
            Some(span) => self
                .inbox
                .recv_timeout(span)
                .map_or_else(|error| (error == RecvTimeoutError::Disconnected).then_some(Event::Leave), Some),
            None => Some(self.inbox.recv().unwrap_or(Event::Leave)),
        }
    }

    /// Tells the model the time and then `msg`. Returns the effects that are for the front end: quitting, suspending
    /// and copying. The others wait for `start_work`.
    pub(super) fn tell(&mut self, msg: Option<Msg>) -> Vec<Effect> {
        // The program may be left open overnight.
        if matches!(msg, Some(Msg::Key(_) | Msg::Line(_) | Msg::Mouse(_))) {
            self.model.core.today = today();
        }
        for msg in [Msg::Time(self.started.elapsed())].into_iter().chain(msg) {
            self.work.extend(update(&mut self.model, msg));
        }
        let is_for_front_end = |effect: &mut Effect| !matches!(effect, Effect::Start(_) | Effect::Stop(_));
        let for_front_end: Vec<Effect> = self.work.extract_if(.., is_for_front_end).collect();
        if for_front_end.iter().any(|effect| matches!(effect, Effect::Quit)) {
            self.say_goodbye();
        }
        for_front_end
    }

    /// For when the user has chosen to exit. If the program ends in any other way, its network game can be taken up.
    pub(super) fn say_goodbye(&mut self) {
        self.start_work();
        self.workers.say_goodbye();
    }

    pub(super) fn start_work(&mut self) {
        self.workers.run(self.work.drain(..));
    }

    /// `tell` and `start_work` in one.
    pub(super) fn handle(&mut self, msg: Option<Msg>) -> Vec<Effect> {
        let for_front_end = self.tell(msg);
        self.start_work();
        for_front_end
    }

    /// Runs with no screen until the host is listening or the guest is in, so that a refusal can reach the shell.
    pub fn open_link(&mut self) -> Result<(), String> {
        let mut msg = None;
        loop {
            self.handle(msg);
            if let Some(outcome) = self.model.features.remote.opening_outcome() {
                return outcome;
            }
            msg = match self.wait(None) {
                Some(Event::Msg(msg)) => Some(msg),
                Some(_) => return Err("Stopped before the link was made".into()),
                None => None,
            };
        }
    }

    /// Sees the last write of the recovery file through, with a second try if it fails. Dropping the session then
    /// finishes saves and stops the engines.
    pub(super) fn end(mut self) -> Result<(), RunError> {
        self.wait_for_recovery();
        self.handle(Some(Msg::Ending));
        self.wait_for_recovery();
        self.model.features.recovery.failure().map_or(Ok(()), |why| Err(RunError::WorkLost(why.into())))
    }

    fn wait_for_recovery(&mut self) {
        self.start_work();
        self.workers.finish_recovery();
        let events: Vec<Event> = self.inbox.try_iter().collect();
        for event in events {
            if let Event::Msg(reply @ Msg::Job(_)) = event {
                self.handle(Some(reply));
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.start_work();
    }
}
