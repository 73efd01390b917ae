//! What the function that does a job has to hand.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::threads::guarded;
use crate::app::Msg;
use crate::app::core::{Job, JobEvent, JobId, JobReply};
use crate::runtime::Outbox;
use crate::storage::{Disk, Folders};

/// An error is a sentence for the user.
pub(super) type Answer<J> = Result<<J as Job>::Answer, String>;

/// Does one job. If it is dropped without having answered, the job fails, so that nobody waits for ever.
pub(super) struct Worker<J: Job> {
    pub id: JobId,
    /// It is set when the job is cancelled or hurried. Long work looks at it now and then; a write does not.
    pub stop: Arc<AtomicBool>,
    pub folders: Folders,
    pub disk: Arc<dyn Disk>,
    outbox: Outbox,
    has_answered: bool,
    job: PhantomData<J>,
}

impl<J: Job> Worker<J> {
    pub fn new(id: JobId, outbox: Outbox, folders: Folders, disk: Arc<dyn Disk>) -> Worker<J> {
        Worker { id, stop: Arc::default(), folders, disk, outbox, has_answered: false, job: PhantomData }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn report(&self, progress: J::Progress) {
        self.send(JobEvent::Progress(Box::new(progress)));
    }

    pub fn answer(mut self, answer: Answer<J>) {
        self.has_answered = true;
        self.send(JobEvent::Done(answer.map(|answer| Box::new(answer) as _)));
    }

    /// Answers with what `work` returns, or with its panic.
    pub fn answer_with(self, work: impl FnOnce(&Worker<J>) -> Answer<J>) {
        let answer = guarded(|| work(&self)).flatten();
        self.answer(answer);
    }

    fn send(&self, event: JobEvent) {
        self.outbox.send(Msg::Job(JobReply { id: self.id, event }));
    }
}

impl<J: Job> Drop for Worker<J> {
    fn drop(&mut self) {
        if !self.has_answered && !self.is_stopped() {
            self.send(JobEvent::Done(Err(
                "The work could not be carried out: its thread ended or never started".into()
            )));
        }
    }
}
