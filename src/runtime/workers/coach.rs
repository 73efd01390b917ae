//! Carries out the effects of `app::coach`. Each job has a thread and an engine of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Context;
use crate::app::JobId;
use crate::app::coach::{CoachEffect, CoachMsg};
use crate::coach::review::{DEFAULT_MOVETIME, alternatives, review_game};
use crate::engine::{Engine, EngineError, EngineSpec};

const COMPARISON_TIME: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Worker {
    /// The flags that stop the jobs; a running job holds the other reference.
    stops: Vec<(JobId, Arc<AtomicBool>)>,
}

impl Worker {
    pub fn run(&mut self, effect: CoachEffect, context: &Context) {
        match effect {
            CoachEffect::Review { job, engine, game } => {
                let work = move |engine: &mut Engine, stop: &AtomicBool, context: &Context| {
                    let tell = |percent| context.outbox.send(CoachMsg::Progress { job, percent });
                    review_game(engine, &game, DEFAULT_MOVETIME, stop, tell)
                };
                self.start(job, engine, context, work, move |outcome| CoachMsg::Reviewed { job, outcome });
            }
            CoachEffect::Compare { job, engine, game, node, played, count } => {
                let work = move |engine: &mut Engine, stop: &AtomicBool, _: &Context| {
                    alternatives(engine, &game, node, played, count, COMPARISON_TIME, stop)
                };
                self.start(job, engine, context, work, move |outcome| CoachMsg::Compared { job, outcome });
            }
            CoachEffect::Stop(job) => {
                self.stops
                    .iter()
                    .filter(|entry| entry.0 == job)
                    .for_each(|entry| entry.1.store(true, Ordering::Relaxed));
            }
        }
    }

    fn start<T>(
        &mut self,
        job: JobId,
        spec: EngineSpec,
        context: &Context,
        work: impl FnOnce(&mut Engine, &AtomicBool, &Context) -> Result<T, EngineError> + Send + 'static,
        answer: impl Fn(Result<T, String>) -> CoachMsg + Copy + Send + 'static,
    ) {
        let stop = Arc::<AtomicBool>::default();
        self.stops.retain(|entry| Arc::strong_count(&entry.1) > 1);
        self.stops.push((job, stop.clone()));
        let run = move |context: &Context| {
            // The engine is shut down after the answer has gone.
            let mut engine = Engine::start_unless(&spec, &stop);
            let outcome =
                engine.as_mut().map_err(|error| error.clone()).and_then(|engine| work(engine, &stop, context));
            context.outbox.send(answer(outcome.map_err(|error| error.to_string())));
        };
        context.spawn(run, move |error| answer(Err(error)));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stops.iter().for_each(|entry| entry.1.store(true, Ordering::Relaxed));
    }
}
