//! Doing jobs side by side, and handing their results back in order.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

/// No more is read ahead, however many cores wait for huge jobs.
const WAITING_BYTES: usize = 32 << 20;

/// Calls `work` on every job, and `deliver` on the results in the jobs' order.
///
/// Each of the `tools`, such as an engine, goes to a thread of its own, which takes the next job whenever it is free.
/// A job comes with the bytes that it holds, and at most `most_waiting` are taken but not yet delivered. When `deliver`
/// fails, the flag that `work` is given is set, and no more jobs are begun.
pub(super) fn map_in_order<Tool: Send, Job: Send, Done: Send, E>(
    tools: Vec<Tool>,
    jobs: impl Iterator<Item = (Job, usize)>,
    most_waiting: usize,
    work: impl Fn(&mut Tool, Job, &AtomicBool) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let ((to_threads, queue), (to_caller, results)) = (mpsc::channel(), mpsc::channel());
    let (queue, stop) = (Mutex::new(queue), AtomicBool::new(false));
    let next_job = || queue.lock().ok()?.recv().ok();
    let serve = |mut tool| {
        while let Some((index, job)) = next_job()
            && !stop.load(Ordering::Relaxed)
        {
            // A panic is passed on, as the caller would otherwise wait for this result for ever.
            let done = panic::catch_unwind(AssertUnwindSafe(|| work(&mut tool, job, &stop)));
            _ = to_caller.send((index, done));
        }
    };
    thread::scope(|scope| {
        // The threads end when this sender is dropped, however the scope is left.
        let to_threads = to_threads;
        let (mut tools, mut jobs) = (tools.into_iter(), jobs.enumerate().fuse());
        let (mut waiting, mut waiting_bytes, mut early) = (VecDeque::new(), 0, BTreeMap::new());
        loop {
            while waiting.len() < most_waiting
                && waiting_bytes < WAITING_BYTES
                && let Some((index, (job, bytes))) = jobs.next()
            {
                if let Some(tool) = tools.next() {
                    scope.spawn(|| serve(tool));
                }
                _ = to_threads.send((index, job));
                waiting.push_back((index, bytes));
                waiting_bytes += bytes;
            }
            let Some((due, bytes)) = waiting.pop_front() else { return Ok(()) };
            waiting_bytes -= bytes;
            let done = loop {
                match early.remove(&due) {
                    Some(done) => break done,
                    None => early.extend(results.recv()),
                }
            };
            stop.store(done.is_err(), Ordering::Relaxed);
            let done = done.unwrap_or_else(|panic| panic::resume_unwind(panic));
            deliver(done).inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
        }
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_result_that_is_ready_early_waits_for_its_turn() {
        let (third_has_begun, mut delivered) = (AtomicBool::new(false), Vec::new());
        let work = |_: &mut (), job: usize, _: &AtomicBool| {
            third_has_begun.fetch_or(job == 2, Ordering::Relaxed);
            while job == 0 && !third_has_begun.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            job
        };
        let ending = map_in_order(vec![(); 2], (0..5).map(|job| (job, 0)), 5, work, |job| {
            delivered.push(job);
            Ok::<(), ()>(())
        });
        assert_eq!((ending, delivered), (Ok(()), vec![0, 1, 2, 3, 4]));
    }

    /// Returns how many of endless jobs had been taken when the first delivery failed.
    fn jobs_taken(bytes: usize, most_waiting: usize) -> usize {
        let taken = Cell::new(0);
        let jobs = std::iter::repeat(((), bytes)).inspect(|_| taken.set(taken.get() + 1));
        assert_eq!(map_in_order(vec![(); 2], jobs, most_waiting, |_, (), _| (), |()| Err("full")), Err("full"));
        taken.get()
    }

    #[test]
    fn small_jobs_are_read_ahead_up_to_their_number() {
        assert_eq!(jobs_taken(1, 7), 7);
    }

    #[test]
    fn huge_jobs_are_read_ahead_up_to_their_bytes() {
        assert_eq!(jobs_taken(WAITING_BYTES / 2, 7), 2);
    }

    #[test]
    #[should_panic(expected = "a fault in the work")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let work = |_: &mut (), job: usize, _: &AtomicBool| assert!(job != 1, "a fault in the work");
        _ = map_in_order(vec![(); 2], (0..5).map(|job| (job, 0)), 5, work, Ok::<(), ()>);
    }
}
