//! Threads for work in the background. Work that cannot get a thread is dropped, and its worker reports that.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::priority;

/// Runs `work`, and turns a panic into an error, so that a job always ends with an answer.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("An internal error stopped this: {}", words.unwrap_or("no reason was given"))
    })
}

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    let in_the_background = move || {
        priority::give_way();
        work();
    };
    thread::Builder::new().spawn(in_the_background).ok()
}

type Piece = Box<dyn FnOnce() + Send>;

/// A thread that takes work in order. Dropping it waits for what it has been given.
#[derive(Default)]
pub(super) struct Queue(Option<(Sender<Piece>, JoinHandle<()>)>);

impl Queue {
    pub fn push(&mut self, work: impl FnOnce() + Send + 'static) {
        if self.0.as_ref().is_none_or(|(_, thread)| thread.is_finished()) {
            let (sender, pieces) = mpsc::channel::<Piece>();
            self.0 = spawn(move || pieces.into_iter().for_each(|piece| piece())).map(|thread| (sender, thread));
        }
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(Box::new(work));
        }
    }

    pub fn finish(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.finish();
    }
}
