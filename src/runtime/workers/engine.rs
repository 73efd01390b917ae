//! Keeps one engine, and runs the newest search on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::{Context, ENGINE_PATIENCE, Queue, guarded, next_job};
use crate::app::JobId;
use crate::app::engine::{EngineEffect, EngineMsg};
use crate::engine::{Engine, EngineChoice, EngineError, EngineSpec, SearchRequest, SearchResult, installed_stockfish};

struct Job {
    id: JobId,
    spec: EngineSpec,
    request: Box<SearchRequest>,
    stop: Arc<AtomicBool>,
}

#[derive(Default)]
pub(super) struct Worker {
    queue: Queue<Job>,
    /// Of the newest search.
    stop: Arc<AtomicBool>,
}

impl Worker {
    pub fn run(&mut self, effect: EngineEffect, context: &Context) {
        match effect {
            EngineEffect::Search { job, engine, request } => {
                std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
                self.queue.push(Job { id: job, spec: engine, request, stop: self.stop.clone() }, context, serve);
            }
            EngineEffect::Stop => self.stop.store(true, Ordering::Relaxed),
            EngineEffect::LookForStockfish => {
                context.outbox.send(EngineMsg::Installed(installed_stockfish().as_deref().map(EngineChoice::program)));
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // An outside engine that is stuck at its start dies with this process, and must not hold up the exit.
        self.queue.wait_at_most(Duration::from_secs(3));
    }
}

struct Running {
    spec: EngineSpec,
    engine: Engine,
    was_playing: bool,
}

fn serve(jobs: Receiver<Job>, context: Context) {
    let mut running: Option<Running> = None;
    while let Some(job) = next_job(&jobs, ENGINE_PATIENCE, || running.iter_mut().for_each(|idle| idle.engine.rest())) {
        let job = jobs.try_iter().last().unwrap_or(job);
        let outcome = guarded(|| search(&mut running, &job, &context)).inspect_err(|_| running = None);
        let outcome = outcome.and_then(|result| result.map_err(|error| error.to_string()));
        context.outbox.send(EngineMsg::Done { job: job.id, outcome });
    }
}

fn search(slot: &mut Option<Running>, job: &Job, context: &Context) -> Result<SearchResult, EngineError> {
    let EngineSpec { choice, threads, hash } = &job.spec;
    let running = match slot.take().filter(|running| running.spec == job.spec) {
        Some(running) => slot.insert(running),
        None => slot.insert(Running {
            spec: job.spec.clone(),
            engine: Engine::start(choice, *threads, *hash)?,
            was_playing: false,
        }),
    };
    // A weak level must not borrow what a hint found at full strength, nor a hint inherit the level's oversights.
    let is_playing = job.request.seed.is_some();
    if std::mem::replace(&mut running.was_playing, is_playing) != is_playing {
        running.engine.new_game();
    }
    context.outbox.send(EngineMsg::Started { job: job.id, name: running.engine.name().into() });
    running.engine.search(&job.request, &job.stop, |result| {
        if !is_playing {
            context.outbox.send(EngineMsg::Progress { job: job.id, result: result.clone() });
        }
    })
}
