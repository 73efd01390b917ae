//! Work in the background. A job is plain data, which `runtime/jobs` carries out.
//!
//! Starting a job returns a `Pending`, and dropping that cancels it. The answer to a cancelled job is dropped here, so
//! a feature never sees a stale one.

use std::any::{Any, type_name};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::handler::{Handler, state_mut};
use super::{Core, Effect, Feature, Features, Reply, command};
use crate::app::widgets::Action;
use crate::engine::EngineSpec;

/// Describes a piece of work: the fields are its input.
pub(crate) trait Job: Any + Clone + Send + Sync {
    /// What it reports while it runs; `()` if nothing.
    type Progress: Any + Send;
    type Answer: Any + Send;

    /// Returns the engine that it needs. While a remote game runs such a job is stopped, and gets no answer.
    fn engine(&self) -> Option<&EngineSpec> {
        None
    }
}

/// Ties a reply to its job. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JobId(u64);

/// A job on its way to the runtime.
#[derive(Clone, Debug)]
pub(crate) struct JobOrder {
    pub id: JobId,
    pub name: &'static str,
    pub job: Arc<dyn Any + Send + Sync>,
}

#[derive(Debug)]
pub(crate) struct JobReply {
    pub id: JobId,
    pub event: JobEvent,
}

#[derive(Debug)]
pub(crate) enum JobEvent {
    /// The job is waiting for an engine that is slow to start, and this sentence says so.
    EngineLoading(String),
    EngineReady,
    /// Something is wrong with the engine's tables, book or options.
    EngineWarning(String),
    Progress(Box<dyn Any + Send>),
    /// An error is a sentence for the user.
    Done(Result<Box<dyn Any + Send>, String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It runs for as long as its `Pending` is kept.
    Wanted,
    /// It runs to its end without a `Pending`.
    Detached,
    Ended,
}

/// A job that has been started. Dropping this cancels the job, and neither of its handlers runs again.
#[must_use = "dropping it cancels the job"]
pub(crate) struct Pending {
    id: JobId,
    stage: Rc<Cell<Stage>>,
}

impl Pending {
    pub fn is_running(&self) -> bool {
        self.stage.get() != Stage::Ended
    }

    /// Lets the job run to its end, as a write to the disk must.
    pub fn detach(self) {
        self.stage.set(Stage::Detached);
    }
}

type OnProgress = Rc<dyn Fn(&mut Core, &mut dyn Features, Box<dyn Any + Send>) -> Reply>;
type OnDone = Box<dyn FnOnce(&mut Core, &mut dyn Features, Result<Box<dyn Any + Send>, String>) -> Reply>;

struct Running {
    id: JobId,
    stage: Rc<Cell<Stage>>,
    uses_engine: bool,
    awaits_engine: bool,
    on_progress: OnProgress,
    on_done: OnDone,
}

impl Running {
    fn is_wanted(&self) -> bool {
        Rc::strong_count(&self.stage) > 1 || self.stage.get() == Stage::Detached
    }
}

#[derive(Default)]
pub(super) struct Jobs {
    started: u64,
    running: Vec<Running>,
}

fn unpacked<T: Any>(payload: Box<dyn Any + Send>) -> Result<T, String> {
    payload.downcast().map(|value| *value).map_err(|_| format!("An internal error: expected {}", type_name::<T>()))
}

impl Core {
    /// Starts `job`. Unless it is cancelled, `on_done` is called once with the feature's state and the answer.
    pub fn start<J: Job, State: Feature>(
        &mut self,
        job: J,
        on_done: impl FnOnce(&mut State, &mut Core, Result<J::Answer, String>) -> Reply + 'static,
    ) -> Pending {
        self.start_watched(job, |_, _, _| Ok(()), on_done)
    }

    /// Like `start`, and calls `on_progress` with each report.
    pub fn start_watched<J: Job, State: Feature>(
        &mut self,
        job: J,
        on_progress: impl Fn(&mut State, &mut Core, J::Progress) -> Reply + 'static,
        on_done: impl FnOnce(&mut State, &mut Core, Result<J::Answer, String>) -> Reply + 'static,
    ) -> Pending {
        self.launch(
            job,
            Rc::new(move |core, features, report| on_progress(state_mut(features)?, core, unpacked(report)?)),
            Box::new(move |core, features, outcome| on_done(state_mut(features)?, core, outcome.and_then(unpacked))),
        )
    }

    /// Starts a job that nobody waits for. Only its failure is heard of, on the message line.
    pub fn send_off(&mut self, job: impl Job<Answer = ()>) {
        let on_done: OnDone = Box::new(|_, _, outcome| Ok(outcome.map(drop)?));
        self.launch(job, Rc::new(|_, _, _| Ok(())), on_done).detach();
    }

    fn launch<J: Job>(&mut self, job: J, on_progress: OnProgress, on_done: OnDone) -> Pending {
        self.jobs.started += 1;
        let (id, stage) = (JobId(self.jobs.started), Rc::new(Cell::new(Stage::Wanted)));
        let uses_engine = job.engine().is_some();
        // Whatever this job replaces is stopped first, so that its worker is free.
        self.stop_unwanted_jobs();
        self.emit(Effect::Start(JobOrder { id, name: type_name::<J>(), job: Arc::new(job) }));

        let running = Running { id, stage: stage.clone(), uses_engine, awaits_engine: false, on_progress, on_done };
        self.jobs.running.push(running);
        Pending { id, stage }
    }

    /// Asks a job to answer with what it has so far.
    pub fn hurry(&mut self, job: &Pending) {
        self.emit(Effect::Stop(job.id));
    }

    pub(super) fn stop_unwanted_jobs(&mut self) {
        let forbids_engine = self.remote_turn().is_some();
        let is_unwanted = |job: &mut Running| !job.is_wanted() || job.uses_engine && forbids_engine;
        for job in self.jobs.running.extract_if(.., is_unwanted) {
            job.stage.set(Stage::Ended);
            self.effects.push(Effect::Stop(job.id));
        }
    }

    pub(in crate::app) fn deliver(&mut self, features: &mut dyn Features, JobReply { id, event }: JobReply) -> Reply {
        // An engine tells of a fault only once, whether or not the job that met it is still wanted.
        if let JobEvent::EngineWarning(warning) = &event {
            self.engine_warning = Some(format!("{warning}. The engine does without it"));
        }
        let Some(index) = self.jobs.running.iter().position(|job| job.id == id && job.is_wanted()) else {
            return Ok(());
        };
        let job = &mut self.jobs.running[index];
        match event {
            JobEvent::EngineLoading(words) => {
                job.awaits_engine = true;
                self.say(format!("{words}. {} cancels", self.label(command::CANCEL)))
            }
            JobEvent::EngineReady if std::mem::take(&mut job.awaits_engine) => self.say(""),
            JobEvent::EngineReady | JobEvent::EngineWarning(_) => Ok(()),
            JobEvent::Progress(report) => job.on_progress.clone()(self, features, report),
            JobEvent::Done(outcome) => {
                let job = self.jobs.running.remove(index);
                job.stage.set(Stage::Ended);
                (job.on_done)(self, features, outcome)
            }
        }
    }

    pub fn awaits_engine(&self) -> bool {
        self.jobs.running.iter().any(|job| job.awaits_engine)
    }

    /// Gives up on an engine that is still loading. Each job that waited for it fails.
    pub fn stop_awaiting_engine(&mut self) -> Reply {
        let waiting: Vec<JobId> = self.jobs.running.iter().filter(|job| job.awaits_engine).map(|job| job.id).collect();
        self.effects.extend(waiting.iter().copied().map(Effect::Stop));
        let fail_all = move |core: &mut Core, features: &mut dyn Features| {
            let mut reply = Ok(());
            for &id in &waiting {
                let event = JobEvent::Done(Err("The engine was stopped while it loaded".into()));
                reply = core.deliver(features, JobReply { id, event });
            }
            reply
        };
        self.run(Action::holding(Handler::OfFeatures(Box::new(fail_all))))
    }
}
