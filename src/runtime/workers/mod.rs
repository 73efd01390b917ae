//! The workers. Each starts its threads when it is first needed, and finishes or stops its work when it is dropped.

mod coach;
mod engine;
pub(crate) mod files;
mod library;
mod net;
mod priority;
mod training;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Outbox;
use crate::app::{Effect, Msg};
use crate::storage::Folders;

/// What every worker is given.
#[derive(Clone)]
pub(crate) struct Context {
    pub outbox: Outbox,
    pub folders: Folders,
}

/// Runs `work`, and turns a panic into an error, so that a job always ends with an answer.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("An internal error stopped this: {}", words.unwrap_or("no reason was given"))
    })
}

fn start_thread(work: impl FnOnce() + Send + 'static) -> std::io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        priority::give_way();
        work();
    })
}

impl Context {
    /// Runs one job on a thread that nobody waits for. If it panics or cannot start, `on_failure` answers for it.
    fn spawn<M: Into<Msg>>(
        &self,
        work: impl FnOnce(&Context) + Send + 'static,
        on_failure: impl Fn(String) -> M + Clone + Send + 'static,
    ) {
        let (context, fail) = (self.clone(), on_failure.clone());
        let job = move || guarded(|| work(&context)).unwrap_or_else(|error| context.outbox.send(fail(error)));
        if let Err(error) = start_thread(job) {
            self.outbox.send(on_failure(format!("Cannot start a thread: {error}")));
        }
    }
}

/// A thread that takes jobs in order. Dropping it waits for those that it has been given.
struct Queue<T>(Option<(Sender<T>, JoinHandle<()>)>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Queue(None)
    }
}

impl<T: Send + 'static> Queue<T> {
    /// `serve` becomes the thread, the first time.
    fn push(&mut self, job: T, context: &Context, serve: fn(Receiver<T>, Context)) {
        if self.0.as_ref().is_none_or(|(_, thread)| thread.is_finished()) {
            let ((sender, receiver), own) = (mpsc::channel(), context.clone());
            match start_thread(move || serve(receiver, own)) {
                Ok(thread) => self.0 = Some((sender, thread)),
                Err(error) => return context.outbox.send(Msg::Trouble(format!("Cannot start a thread: {error}"))),
            }
        }
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(job);
        }
    }
}

/// How long the built-in engine keeps its tables after a search. They are most of the program's memory.
const ENGINE_PATIENCE: Duration = Duration::from_secs(5);

/// Waits for a queue's next job, and calls `on_idle` once if none comes within `patience`.
fn next_job<T>(jobs: &Receiver<T>, patience: Duration, on_idle: impl FnOnce()) -> Option<T> {
    jobs.recv_timeout(patience).ok().or_else(|| {
        on_idle();
        jobs.recv().ok()
    })
}

impl<T> Queue<T> {
    /// Ends the queue, and leaves its thread behind if it takes longer than `patience`.
    fn wait_at_most(&mut self, patience: Duration) {
        let Some((sender, thread)) = self.0.take() else { return };
        drop(sender);
        let started = Instant::now();
        while !thread.is_finished() && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl<T> Drop for Queue<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

/// The files come first, so that they are safe before anything else is waited for.
pub(crate) struct Workers {
    files: files::Worker,
    engine: engine::Worker,
    coach: coach::Worker,
    training: training::Worker,
    library: library::Worker,
    net: net::Worker,
    context: Context,
}

impl Workers {
    pub fn new(outbox: Outbox, folders: Folders) -> Workers {
        let (files, engine, coach, training, library, net) = Default::default();
        Workers { files, engine, coach, training, library, net, context: Context { outbox, folders } }
    }

    pub fn run(&mut self, effect: Effect) {
        match effect {
            Effect::Quit | Effect::Suspend | Effect::Copy(_) => {}
            Effect::SaveSettings { old, new } => self.files.save_settings(*old, *new, &self.context),
            Effect::File(effect) => self.files.run(effect, &self.context),
            Effect::Engine(effect) => self.engine.run(effect, &self.context),
            Effect::Coach(effect) => self.coach.run(effect, &self.context),
            Effect::Training(effect) => self.training.run(effect, &self.context),
            Effect::Library(effect) => self.library.run(effect, &self.context),
            Effect::Net(effect) => self.net.run(effect, &self.context),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_idles_only_when_no_job_waits_and_then_goes_on() {
        let (sender, jobs) = mpsc::channel();
        sender.send(1).unwrap();
        assert_eq!(next_job(&jobs, ENGINE_PATIENCE, || panic!("a job was waiting")), Some(1));
        assert_eq!(next_job(&jobs, Duration::ZERO, move || sender.send(2).unwrap()), Some(2));
        assert_eq!(next_job(&jobs, ENGINE_PATIENCE, || {}), None);
    }
}
