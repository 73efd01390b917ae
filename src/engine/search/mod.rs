//! The built-in search. Its threads all search the same root and help each other through the hash table.

mod appraisal;
mod budget;
mod deepening;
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
mod whim;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::request::Root;
use super::tablebases::Tablebases;
use super::{Limit, Score, SearchRequest, SearchResult, human};
use crate::chess::Move;
pub(super) use appraisal::{Appraisal, Appraiser};
use budget::Budget;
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

/// How another thread steers a search.
#[derive(Clone, Copy)]
pub(super) struct Controls<'a> {
    pub stop: &'a AtomicBool,
    /// While it is set the search is on the opponent's time, and no limit of time ends it.
    pub is_pondering: &'a AtomicBool,
}

impl Controls<'_> {
    pub fn stopped_by(stop: &AtomicBool) -> Controls<'_> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Controls { stop, is_pondering: &NEVER }
    }
}

pub(super) struct BuiltIn {
    threads: usize,
    hash_megabytes: usize,
    /// The time that each move loses on its way to the clock.
    pub overhead: Duration,
    pub tablebases: Option<Arc<Tablebases>>,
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
            tablebases: None,
            memory: None,
        }
    }

    /// A quick opinion of a move that came with no score.
    pub fn estimate(root: &Root, mv: Move) -> Score {
        Appraiser::new(root).best_line(&[mv], Limit::nodes(2_000)).map_or(Score::Cp(0), |line| line.score)
    }

    /// Allocates now what the first search would.
    pub fn prepare(&mut self) {
        self.memory.get_or_insert_with(|| Memory::new(self.threads, self.hash_megabytes * 1024));
    }

    /// The first fault that a search met in the endgame tables. It waits while another engine shares them.
    pub fn take_table_fault(&mut self) -> Option<String> {
        Arc::get_mut(self.tablebases.as_mut()?)?.take_fault().map(|fault| fault.to_string())
    }

    pub fn free_memory(&mut self) {
        self.memory = None;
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
        controls: Controls,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        // A rated level neither profits from analysis nor leaves its errors in it.
        if let Some(result) = human::play(request, root) {
            return result;
        }
        let budget = Budget::new(&request.limit, Instant::now(), self.overhead);
        let memory = self.memory.get_or_insert_with(|| Memory::new(self.threads, self.hash_megabytes * 1024));
        memory.is_blank = false;
        memory.table.begin_search();
        let tablebases = self.tablebases.as_deref();
        let known = &tablebases.map(|tables| tables.moves(&root.position)).unwrap_or_default();
        // Where the tables give the distances they already see to the win, and the search is left to find the mate.
        let has_distances = !known.is_empty() && known.iter().all(|known| known.dtz.is_some());
        let shared = &Shared::new(&memory.table, budget, controls, tablebases.filter(|_| !has_distances));
        let (main, helpers) = memory.histories.split_at_mut(1);
        thread::scope(|scope| {
            for history in helpers {
                let help =
                    move || Searcher::new(shared, history, root).deepen(&root.position, request, known, &mut |_| {});
                // If the system has no more threads to give, the search does without.
                let _ = thread::Builder::new().name("search".into()).spawn_scoped(scope, help);
            }
            let result = Searcher::new(shared, &mut main[0], root).deepen(&root.position, request, known, on_progress);
            shared.is_done.store(true, Relaxed);
            result
        })
    }
}
