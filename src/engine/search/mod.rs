//! The built-in search. Its threads all search the same root and help each other through the hash table.

mod budget;
mod deepening;
mod fallible;
mod hints;
mod history;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod searcher;
mod short_mate;
mod table;
mod value;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use super::request::{Root, tighter};
use super::{SearchRequest, SearchResult};
use budget::Budget;
use fallible::Fallible;
use history::History;
use searcher::{Searcher, Shared};
use table::TranspositionTable;

/// What is kept from one search to the next.
struct Memory {
    table: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    is_blank: bool,
}

impl Memory {
    fn new(threads: usize, kilobytes: usize) -> Memory {
        let histories = (0..threads).map(|_| History::new()).collect();
        Memory { table: TranspositionTable::new(kilobytes), histories, is_blank: true }
    }
}

pub(super) struct BuiltIn {
    threads: usize,
    hash_megabytes: usize,
    /// The time that each move loses on its way to the clock.
    pub overhead: Duration,
    memory: Option<Memory>,
}

impl BuiltIn {
    pub const NAME: &str = "Tabiya";
    pub const MAX_THREADS: usize = 256;
    pub const MAX_HASH_MEGABYTES: usize = 65_536;
    pub const OVERHEAD: Duration = Duration::from_millis(15);

    pub fn new(threads: usize, hash_megabytes: usize) -> BuiltIn {
        BuiltIn {
            threads: threads.clamp(1, BuiltIn::MAX_THREADS),
            hash_megabytes: hash_megabytes.clamp(1, BuiltIn::MAX_HASH_MEGABYTES),
            overhead: BuiltIn::OVERHEAD,
            memory: None,
        }
    }

    /// Allocates now what the first search would.
    pub fn prepare(&mut self) {
        self.memory();
    }

    pub fn free_memory(&mut self) {
        self.memory = None;
    }

    fn memory(&mut self) -> &mut Memory {
        self.memory.get_or_insert_with(|| Memory::new(self.threads, self.hash_megabytes * 1024))
    }

    pub fn new_game(&mut self) {
        if let Some(memory) = self.memory.as_mut().filter(|memory| !memory.is_blank) {
            memory.table.clear();
            memory.histories.fill_with(History::new);
            memory.is_blank = true;
        }
    }

    /// The root must have a legal move.
    pub fn search(
        &mut self,
        request: &SearchRequest,
        root: &Root,
        stop: &AtomicBool,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let (began, overhead, mut limit) = (Instant::now(), self.overhead, request.limit);
        let seed = request.seed.unwrap_or(0);
        let fallible = request.level.weakness().map(|weakness| Fallible::new(weakness, seed, &root.position));
        // A weak level neither profits from analysis nor leaves its errors in it.
        let mut scratch;
        let memory = if let Some(Fallible { weakness, .. }) = fallible {
            limit.depth = tighter(limit.depth, Some(weakness.depth));
            limit.nodes = tighter(limit.nodes, Some(weakness.nodes));
            scratch = Memory::new(1, 16 + weakness.nodes as usize / 64);
            &mut scratch
        } else {
            self.memory()
        };
        memory.is_blank = false;
        memory.table.begin_search();
        let (budget, is_done, nodes) =
            (Budget::new(&limit, began, overhead), AtomicBool::new(false), AtomicU64::new(0));
        let shared = &Shared { table: &memory.table, budget, fallible, stop, is_done, nodes };
        let (main, helpers) = memory.histories.split_at_mut(1);
        thread::scope(|scope| {
            for history in helpers {
                let help = move || Searcher::new(shared, history, root).deepen(&root.position, request, &mut |_| {});
                // If the system has no more threads to give, the search does without.
                let _ = thread::Builder::new().name("search".into()).spawn_scoped(scope, help);
            }
            let result = Searcher::new(shared, &mut main[0], root).deepen(&root.position, request, on_progress);
            shared.is_done.store(true, Relaxed);
            result
        })
    }
}
