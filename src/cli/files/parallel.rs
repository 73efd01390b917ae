//! Working through a file's games on every core, in order and in constant memory.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread;

use crate::game::files::{Entry, Problem};

const BATCH_BYTES: usize = 1 << 17;
const BATCH_GAMES: usize = 512;
/// No more is read ahead, however many cores wait for huge games.
const WAITING_BYTES: usize = 32 << 20;

/// Calls `work` on each entry with its number from 1, and `deliver` on the results in the file's order. The inner
/// error is the one that ended `entries`.
pub(super) fn map_in_order<T: Send, E>(
    mut entries: impl Iterator<Item = Result<Entry, Problem>>,
    work: impl Fn(usize, &Entry) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<Result<(), Problem>, E> {
    let (mut ending, mut count) = (Ok(()), 0);
    let mut next_batch = || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES && batch.len() < BATCH_GAMES {
            match entries.next() {
                Some(Ok(entry)) => {
                    (bytes, count) = (bytes + entry.bytes().len(), count + 1);
                    batch.push((count, entry));
                }
                Some(Err(problem)) => ending = Err(problem),
                None => break,
            }
        }
        (!batch.is_empty()).then_some((batch, bytes))
    };
    thread::scope(|scope| {
        let (cores, work) = (thread::available_parallelism().map_or(1, usize::from), &work);
        let mut workers = Vec::new();
        // Workers take the batches in turn, so their results come back in order. A batch returns with its results,
        // because freeing memory on the thread that allocated it is much cheaper.
        let (mut sent, mut delivered, mut waiting) = (0, 0, VecDeque::new());
        loop {
            while waiting.len() < 2 * cores
                && waiting.iter().sum::<usize>() < WAITING_BYTES
                && let Some((batch, bytes)) = next_batch()
            {
                waiting.push_back(bytes);
                if sent < cores {
                    let (to_worker, batches) = mpsc::channel::<Vec<(usize, Entry)>>();
                    let (to_main, results) = mpsc::channel();
                    scope.spawn(move || {
                        batches.into_iter().try_for_each(|batch| {
                            let done: Vec<T> = batch.iter().map(|(number, entry)| work(*number, entry)).collect();
                            to_main.send((done, batch)).map_err(drop)
                        })
                    });
                    workers.push((to_worker, results));
                }
                // A worker hangs up only by panicking, which the scope passes on.
                let _ = workers[sent % cores].0.send(batch);
                sent += 1;
            }
            let Some(Ok((results, _))) = (delivered < sent).then(|| workers[delivered % cores].1.recv()) else {
                return Ok(());
            };
            results.into_iter().try_for_each(&mut deliver)?;
            waiting.pop_front();
            delivered += 1;
        }
    })?;
    Ok(ending)
}
