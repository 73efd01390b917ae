//! Carries out the effects of `app::training`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::{Context, ENGINE_PATIENCE, Queue, guarded, next_job};
use crate::app::JobId;
use crate::app::training::{Answer, Question, TrainingEffect, TrainingMsg};
use crate::coach::review::judge_move;
use crate::coach::training::{Progress, Record, read_batch, read_file, recurring_mistakes, store};
use crate::engine::{Engine, EngineSpec};
use crate::storage::RealDisk;

/// For each of the two positions that a verdict needs.
const JUDGING_TIME: Duration = Duration::from_millis(250);

enum Job {
    Ask(JobId, Question, Arc<AtomicBool>),
    Record(Record),
}

/// One queue, so that a question sees every result that was recorded before it.
#[derive(Default)]
pub(super) struct Worker {
    queue: Queue<Job>,
    /// Of the newest question.
    stop: Arc<AtomicBool>,
}

impl Worker {
    pub fn run(&mut self, effect: TrainingEffect, context: &Context) {
        match effect {
            TrainingEffect::Ask(job, question) => {
                std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
                self.queue.push(Job::Ask(job, question, self.stop.clone()), context, serve);
            }
            TrainingEffect::Stop => self.stop.store(true, Ordering::Relaxed),
            TrainingEffect::Record(record) => self.queue.push(Job::Record(record), context, serve),
            TrainingEffect::Mend(job, sheet) => context.spawn(
                move |context| context.outbox.send(TrainingMsg::Mended(job, Ok(sheet.repairs()))),
                move |why| TrainingMsg::Mended(job, Err(why)),
            ),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn serve(jobs: Receiver<Job>, context: Context) {
    let mut engine: Option<(EngineSpec, Engine)> = None;
    while let Some(job) = next_job(&jobs, ENGINE_PATIENCE, || engine.iter_mut().for_each(|(_, idle)| idle.rest())) {
        match job {
            Job::Ask(job, question, stop) => {
                let answer = guarded(|| answer(question, &mut engine, &stop, &context)).inspect_err(|_| engine = None);
                context.outbox.send(TrainingMsg::Answered(job, answer.flatten()));
            }
            Job::Record(record) => match store::record(&RealDisk, &context.folders, &record) {
                Ok(None) => {}
                Ok(Some(copy)) => warn(&context, format!("The progress file was damaged. It is kept as {copy}")),
                Err(error) => warn(&context, format!("Progress was not saved: {error}")),
            },
        }
    }
}

fn warn(context: &Context, words: String) {
    context.outbox.send(TrainingMsg::Warning(words));
}

/// Training goes on without the earlier progress if that cannot be read.
fn progress(context: &Context) -> Progress {
    let loaded = store::load(&RealDisk, &context.folders);
    loaded.inspect_err(|error| warn(context, format!("Progress was not read: {error}"))).unwrap_or_default()
}

fn answer(
    question: Question,
    running: &mut Option<(EngineSpec, Engine)>,
    stop: &AtomicBool,
    context: &Context,
) -> Result<Answer, String> {
    match question {
        Question::Progress => Ok(Answer::Progress(progress(context))),
        Question::Batch { path, filter, today } => {
            let batch = read_file(&path, |source| read_batch(source, &filter, &progress(context), today, stop));
            batch.map(Answer::Batch).map_err(|error| error.to_string())
        }
        Question::Recurring(path) => {
            let players = read_file(&path, |source| recurring_mistakes(source, stop));
            players.map(Answer::Recurring).map_err(|error| error.to_string())
        }
        Question::Judge { engine: spec, game, node, mv } => {
            let engine = match running.take().filter(|running| running.0 == spec) {
                Some((_, engine)) => engine,
                None => Engine::start_unless(&spec, stop).map_err(|error| error.to_string())?,
            };
            let verdict = judge_move(&mut running.insert((spec, engine)).1, &game, node, mv, JUDGING_TIME, stop);
            verdict.map(|verdict| Answer::Verdict(Box::new(verdict))).map_err(|error| error.to_string())
        }
    }
}
