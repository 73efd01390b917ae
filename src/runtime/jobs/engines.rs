//! The one engine service. It keeps an engine between jobs, and starts another only while two jobs run at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::threads::{self, guarded};
use super::worker::{Answer, Worker};
use crate::app::Msg;
use crate::app::core::{Job, JobEvent, JobId, JobReply};
use crate::engine::{Engine, EngineError, EngineSpec, Loading};
use crate::runtime::Outbox;

/// How long the built-in engine keeps its tables after a search. They are most of the program's memory.
const PATIENCE: Duration = Duration::from_secs(5);
/// An outside engine that is stuck dies with this process, and must not hold up the exit.
const LONGEST_EXIT: Duration = Duration::from_secs(3);

pub(super) struct EngineService(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    outbox: Outbox,
}

#[derive(Default)]
struct State {
    idle: Option<Loan>,
    /// How often an engine has come back, which tells one rest from the next.
    returns: u64,
    /// The jobs that have an engine or are waiting for one, oldest first.
    claims: Vec<EngineClaim>,
}

struct EngineClaim {
    job: JobId,
    spec: EngineSpec,
    stop: Arc<AtomicBool>,
    /// Ends the loading of its engine. A stop does not, if a later job is waiting for the same engine.
    abandon: Arc<AtomicBool>,
    has_engine: bool,
    /// What to tell the user while its engine loads.
    loading: Option<String>,
}

impl EngineClaim {
    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// What an engine is being used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    WeakOpponent,
    /// An opponent at full strength too, which may know what was found for a hint or for the coach.
    Analyst,
    Reviewer,
}

/// An engine, as it is lent to a job.
pub(super) struct Loan {
    engine: Engine,
    spec: EngineSpec,
    last_role: Option<Role>,
    /// The job that has it, to which news of its loading goes.
    holder: Arc<Mutex<JobId>>,
}

impl Loan {
    /// An outside engine at a weak level must not borrow what a hint found at full strength, and a review must not
    /// depend on what went before.
    pub fn engine_as(&mut self, role: Role) -> &mut Engine {
        if self.last_role.replace(role).is_some_and(|last| last != role || role == Role::Reviewer) {
            self.engine.new_game();
        }
        &mut self.engine
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl EngineService {
    pub fn new(outbox: &Outbox) -> EngineService {
        EngineService(Arc::new(Shared { state: Mutex::default(), changed: Condvar::new(), outbox: outbox.clone() }))
    }

    pub fn run<J: Job>(&self, job: J, worker: Worker<J>, work: fn(J, &Worker<J>, &mut Loan) -> Answer<J>) {
        let Some(spec) = job.engine().cloned() else { return worker.answer(Err("This job names no engine".into())) };
        let (shared, id) = (self.0.clone(), worker.id);
        let (stop, abandon) = (worker.stop.clone(), Arc::<AtomicBool>::default());
        let claim = EngineClaim {
            job: id,
            spec: spec.clone(),
            stop,
            abandon: abandon.clone(),
            has_engine: false,
            loading: None,
        };
        locked(&shared.state).claims.push(claim);
        let thread = threads::spawn(move || {
            // An engine that was in use during a panic is not kept.
            let (loan, answer) = match guarded(|| {
                let mut loan = shared.borrow(id, &spec, &abandon)?;
                shared.pass_on_warnings(id, &mut loan.engine);
                let answer = work(job, &worker, &mut loan);
                shared.pass_on_warnings(id, &mut loan.engine);
                Ok((loan, answer))
            }) {
                Ok(Ok((loan, answer))) => (Some(loan), answer),
                Ok(Err::<_, EngineError>(error)) => (None, Err(error.to_string())),
                Err(panic) => (None, Err(panic)),
            };
            let (spare, returns) = shared.give_back(id, loan);
            worker.answer(answer);
            drop(spare);
            shared.rest_if_unused(returns);
        });
        if thread.is_none() {
            self.0.give_back(id, None);
        }
    }

    /// Stops the loading of every engine that no job is waiting for any more.
    pub fn abandon_unwanted_loading(&self) {
        let claims = &locked(&self.0.state).claims;
        for claim in claims {
            if claims.iter().all(|other| other.spec != claim.spec || other.is_stopped()) {
                claim.abandon.store(true, Ordering::Relaxed);
            }
        }
    }
}

impl Drop for EngineService {
    fn drop(&mut self) {
        self.abandon_unwanted_loading();
        let is_in_use = |state: &mut State| !state.claims.is_empty();
        let waited = self.0.changed.wait_timeout_while(locked(&self.0.state), LONGEST_EXIT, is_in_use);
        let idle = waited.unwrap_or_else(PoisonError::into_inner).0.idle.take();
        self.0.changed.notify_all();
        drop(idle);
    }
}

impl Shared {
    /// A job that has been stopped is about to give its engine back, so that one is waited for.
    fn borrow(self: &Arc<Self>, job: JobId, spec: &EngineSpec, abandon: &AtomicBool) -> Result<Loan, EngineError> {
        let (mut state, mut was_told) = (locked(&self.state), false);
        let kept = loop {
            let mut own_and_later = state.claims.iter().skip_while(|claim| claim.job != job);
            if own_and_later.next().is_some_and(EngineClaim::is_stopped)
                && own_and_later.any(|later| later.spec == *spec)
            {
                return Err(EngineError::Stopped);
            }
            if let Some(loan) = state.idle.take_if(|idle| idle.spec == *spec) {
                break Some(loan);
            }
            let is_ending = |claim: &&EngineClaim| claim.has_engine && claim.is_stopped() && claim.spec == *spec;
            let Some(ending) = state.claims.iter().find(is_ending) else { break None };
            if !was_told && let Some(words) = &ending.loading {
                self.tell(job, JobEvent::EngineLoading(words.clone()));
                was_told = true;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        for claim in state.claims.iter_mut().filter(|claim| claim.job == job) {
            claim.has_engine = true;
        }
        drop(state);
        self.changed.notify_all();
        if was_told {
            self.tell(job, JobEvent::EngineReady);
        }
        match kept {
            Some(loan) => {
                *locked(&loan.holder) = job;
                Ok(loan)
            }
            None => self.start_engine(job, spec, abandon),
        }
    }

    fn start_engine(
        self: &Arc<Self>,
        job: JobId,
        spec: &EngineSpec,
        abandon: &AtomicBool,
    ) -> Result<Loan, EngineError> {
        let holder = Arc::new(Mutex::new(job));
        let (service, user): (Weak<Shared>, _) = (Arc::downgrade(self), holder.clone());
        let on_loading = move |news| {
            if let Some(service) = service.upgrade() {
                let job = *locked(&user);
                service.note_loading(job, news);
            }
        };
        let engine = Engine::start_reporting(spec, abandon, on_loading)?;
        Ok(Loan { engine, spec: spec.clone(), last_role: None, holder })
    }

    fn note_loading(&self, job: JobId, news: Loading) {
        let words = if let Loading::Began(words) = news { Some(words.to_string()) } else { None };
        self.tell(job, words.clone().map_or(JobEvent::EngineReady, JobEvent::EngineLoading));
        if let Some(claim) = locked(&self.state).claims.iter_mut().find(|claim| claim.job == job) {
            claim.loading = words;
        }
        self.changed.notify_all();
    }

    fn pass_on_warnings(&self, job: JobId, engine: &mut Engine) {
        let warnings = engine.take_warnings();
        if !warnings.is_empty() {
            self.tell(job, JobEvent::EngineWarning(warnings.join(". ")));
        }
    }

    fn tell(&self, id: JobId, event: JobEvent) {
        self.outbox.send(Msg::Job(JobReply { id, event }));
    }

    /// Returns an engine that is now one too many, which takes a while to shut down, and the number of this return.
    fn give_back(&self, job: JobId, loan: Option<Loan>) -> (Option<Loan>, u64) {
        let mut state = locked(&self.state);
        state.claims.retain(|claim| claim.job != job);
        state.returns += u64::from(loan.is_some());
        let spare = loan.and_then(|loan| state.idle.replace(loan));
        self.changed.notify_all();
        (spare, state.returns)
    }

    fn rest_if_unused(&self, returns: u64) {
        let is_unused = |state: &mut State| state.returns == returns && state.idle.is_some();
        let waited = self.changed.wait_timeout_while(locked(&self.state), PATIENCE, is_unused);
        let (mut state, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        if wait.timed_out()
            && let Some(idle) = &mut state.idle
        {
            idle.engine.rest();
        }
    }
}
