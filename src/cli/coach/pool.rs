//! Reviewing games side by side, each on an engine of its own, and handing them back in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::engine::Engine;

/// Calls `work` on every job and `deliver` on the results in the jobs' order. When `deliver` fails, the flag that
/// `work` is given is set, and no more jobs are begun.
pub(super) fn map_in_order<J: Send, T: Send, E>(
    engines: Vec<Engine>,
    jobs: Vec<J>,
    work: impl Fn(&mut Engine, J, &AtomicBool) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, stop) = (Mutex::new(jobs.into_iter().enumerate()), AtomicBool::new(false));
    let next_job = || queue.lock().ok()?.next().filter(|_| !stop.load(Ordering::Relaxed));
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for mut engine in engines {
            let (sender, next_job, work, stop) = (sender.clone(), &next_job, &work, &stop);
            scope.spawn(move || {
                std::iter::from_fn(next_job)
                    .try_for_each(|(index, job)| sender.send((index, work(&mut engine, job, stop))).map_err(drop))
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                deliver(result).inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                due += 1;
            }
        }
        Ok(())
    })
}
