//! The part of the loop that the full screen and the dialogue share.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::workers::Workers;
use super::{Event, Outbox, terminal};
use crate::app::net::NetEffect;
use crate::app::{Effect, Environment, Model, Msg, update};
use crate::settings::Settings;
use crate::storage::Folders;

const LONGEST_START: Duration = Duration::from_millis(300);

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
            today: jiff::Zoned::now().strftime("%Y.%m.%d").to_string(),
            seed: fastrand::u64(..),
            home: folders.home.clone(),
            working_folder: std::env::current_dir().unwrap_or_else(|_| folders.home.clone()),
            colors: terminal::color_depth(|name| std::env::var(name).ok()),
            size: Default::default(),
        });
        let workers = Workers::new(outbox.clone(), folders);
        Session { model, workers, work: Vec::new(), outbox, inbox, started: Instant::now() }
    }

    /// Gives recovery a moment, so that the first frame and the first key meet the recovered game.
    pub(super) fn finish_starting(&mut self) {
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
        for msg in [Msg::Time(self.started.elapsed())].into_iter().chain(msg) {
            self.work.extend(update(&mut self.model, msg));
        }
        if self.work.iter().any(|effect| matches!(effect, Effect::Quit)) {
            self.say_goodbye();
        }
        self.work.extract_if(.., |effect| matches!(effect, Effect::Quit | Effect::Suspend | Effect::Copy(_))).collect()
    }

    /// For when the user has chosen to exit. If the program ends in any other way, its network game can be taken up.
    pub(super) fn say_goodbye(&mut self) {
        self.work.push(NetEffect::Close.into());
    }

    pub(super) fn start_work(&mut self) {
        self.work.drain(..).for_each(|effect| self.workers.run(effect));
    }

    /// `tell` and `start_work` in one.
    pub(super) fn handle(&mut self, msg: Option<Msg>) -> Vec<Effect> {
        let for_front_end = self.tell(msg);
        self.start_work();
        for_front_end
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.start_work();
    }
}
