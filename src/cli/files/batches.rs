//! Working through a file's games on every core, in order and in constant memory.

use std::sync::atomic::AtomicBool;
use std::thread;

use crate::cli::parallel::map_in_order;
use crate::game::files::{Entry, Problem};

const BATCH_BYTES: usize = 1 << 17;
const BATCH_GAMES: usize = 512;

/// Calls `work` on each entry with its number from 1, and `deliver` on the results in the file's order. The inner
/// error is the one that ended `entries`.
pub(super) fn map_games<T: Send, E>(
    mut entries: impl Iterator<Item = Result<Entry, Problem>>,
    work: impl Fn(usize, &Entry) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<Result<(), Problem>, E> {
    let (mut ending, mut count) = (Ok(()), 0);
    let next_batch = || {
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
    // A batch returns with its results, because freeing memory on the thread that allocated it is much cheaper.
    let work_through = |_: &mut (), batch: Vec<(usize, Entry)>, _: &AtomicBool| {
        let results: Vec<T> = batch.iter().map(|(number, entry)| work(*number, entry)).collect();
        (results, batch)
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    map_in_order(vec![(); cores], std::iter::from_fn(next_batch), 2 * cores, work_through, |(results, _)| {
        results.into_iter().try_for_each(&mut deliver)
    })?;
    Ok(ending)
}
