//! One thread's state during a search, and the bookkeeping that every kind of node shares.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::Controls;
use super::budget::Budget;
use super::history::{Arrival, Context, History};
use super::table::{Bound, Transposition, TranspositionTable};
use super::value::{MAX_EVAL, MAX_PLY, TABLE_WIN, UNKNOWN};
use crate::chess::{Bitboard, Move, Position};
use crate::engine::eval::Evaluator;
use crate::engine::request::Root;
use crate::engine::tablebases::Tablebases;

/// Nodes between two looks at the clock and the stop flag: well under a millisecond.
const CHECK_INTERVAL: u64 = 256;
/// The first iteration gives the search a move and a score, so only a freak position may have it cut short.
const FIRST_ITERATION_NODES: u64 = 20_000;

/// What the threads of one search have in common.
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub budget: Budget,
    pub controls: Controls<'a>,
    tablebases: Option<&'a Tablebases>,
    /// Set when the main thread has its answer.
    pub is_done: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        budget: Budget,
        controls: Controls<'a>,
        tablebases: Option<&'a Tablebases>,
    ) -> Shared<'a> {
        Shared { table, budget, controls, tablebases, is_done: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }

    pub fn is_pondering(&self) -> bool {
        self.controls.is_pondering.load(Relaxed)
    }
}

/// What is known about one half-move of the line being searched.
#[derive(Clone)]
pub struct PlyState {
    pub eval: i32,
    pub killer: Move,
    /// The move that led here.
    pub previous: Move,
    pub arrival: Arrival,
    /// The circumstances of that move, if it was a quiet one of the main search.
    pub quiet_context: Option<Context>,
    /// How many replies have cut the search off since the move before last was made.
    pub cuts: u32,
    /// Half-moves back to the last pass or the start of the record.
    pub since_pass: usize,
    pub double_extensions: u8,
    pub line: ArrayVec<Move, MAX_PLY>,
}

pub struct Searcher<'a> {
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub frames: Vec<PlyState>,
    evaluator: Evaluator,
    /// The game's positions, then those of the current line; the root's is at `root_index`.
    hashes: Vec<u64>,
    root_index: usize,
    pub nodes: u64,
    pub root_depth: i32,
    /// Once set, every value that comes back is meaningless.
    pub is_aborted: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(shared: &'a Shared<'a>, history: &'a mut History, root: &Root) -> Searcher<'a> {
        let root_index = root.moves.len();
        let frame = PlyState {
            eval: UNKNOWN,
            killer: Move::NULL,
            previous: root.moves.last().copied().unwrap_or(Move::NULL),
            arrival: Arrival::NONE,
            quiet_context: None,
            cuts: 0,
            since_pass: root_index,
            double_extensions: 0,
            line: ArrayVec::new(),
        };
        let (frames, mut hashes) = (vec![frame; MAX_PLY + 2], root.hashes.clone());
        hashes.resize(root_index + MAX_PLY + 2, 0);
        let evaluator = Evaluator::new(&root.position, MAX_PLY + 2);
        Searcher { shared, history, frames, evaluator, hashes, root_index, nodes: 0, root_depth: 0, is_aborted: false }
    }

    /// Of all threads.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % CHECK_INTERVAL
    }

    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, ply: usize) -> Position {
        let next = position.after(mv);
        self.descend(&next, mv, ply);
        next
    }

    /// Records that `mv`, which may be a pass, leads from `ply` to `next`.
    #[inline(always)]
    pub fn descend(&mut self, next: &Position, mv: Move, ply: usize) {
        self.shared.table.prefetch(next.hash());
        self.hashes[self.root_index + ply + 1] = next.hash();
        self.evaluator.enter(next, ply + 1);
        let PlyState { since_pass, double_extensions, .. } = self.frames[ply];
        let frame = &mut self.frames[ply + 1];
        (frame.previous, frame.quiet_context, frame.double_extensions) = (mv, None, double_extensions);
        (frame.arrival, frame.since_pass) =
            if mv.is_null() { (Arrival::NONE, 0) } else { (Arrival::of(!next.turn(), mv), since_pass + 1) };
        frame.line.clear();
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_INTERVAL) {
            self.check_limits();
        }
    }

    #[cold]
    fn check_limits(&mut self) {
        let shared = self.shared;
        let nodes = shared.nodes.fetch_add(CHECK_INTERVAL, Relaxed) + CHECK_INTERVAL;
        if self.root_depth > 1 || self.nodes > FIRST_ITERATION_NODES {
            let is_spent = !shared.is_pondering() && shared.budget.is_spent(nodes);
            self.is_aborted |= is_spent || shared.controls.stop.load(Relaxed) || shared.is_done.load(Relaxed);
        }
    }

    /// A position that repeats one inside the search is a draw, since it could be repeated again. One from the
    /// game must have stood twice.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position, ply: usize) -> bool {
        let (here, clock) = (self.root_index + ply, usize::from(position.halfmove_clock()));
        let (mut back, mut has_stood) = (4, false);
        while back <= clock.min(self.frames[ply].since_pass) {
            if self.hashes[here - back] == self.hashes[here] {
                if back < ply || has_stood {
                    return true;
                }
                has_stood = true;
            }
            back += 2;
        }
        clock >= 100 && !position.is_checkmate() || position.is_insufficient_material()
    }

    /// The table's entry; a mate that the 50-move rule may forestall is not trusted.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Transposition> {
        let entry = self.shared.table.probe(position.hash(), ply)?;
        Some(if position.halfmove_clock() >= 90 { Transposition { bound: Bound::None, ..entry } } else { entry })
    }

    /// The evaluation as the table keeps it.
    #[inline(always)]
    pub fn raw_eval(&mut self, position: &Position, ply: usize, entry: Option<Transposition>) -> i32 {
        match entry {
            _ if position.is_check() => UNKNOWN,
            Some(entry) if entry.eval != UNKNOWN => entry.eval,
            _ => self.evaluator.evaluate(position, ply).clamp(-MAX_EVAL, MAX_EVAL),
        }
    }

    /// Fades as the 50-move rule nears, and takes in what searches of similar positions found.
    #[inline(always)]
    pub fn corrected(&self, position: &Position, raw_eval: i32) -> i32 {
        if raw_eval == UNKNOWN {
            return UNKNOWN;
        }
        raw_eval * (256 - i32::from(position.halfmove_clock().min(100))) / 256 + self.history.correction(position)
    }

    /// The value that the endgame tables give. They know nothing of moves already made towards the fiftieth.
    #[inline(always)]
    pub fn look_up(&self, position: &Position, ply: usize) -> Option<i32> {
        let outcome = self.shared.tablebases.filter(|_| position.halfmove_clock() == 0)?.outcome(position)?;
        Some(i32::from(outcome.sign_under_the_rules()) * (TABLE_WIN - ply as i32))
    }

    #[inline(always)]
    pub fn context(&self, position: &Position, ply: usize, threatened: Bitboard) -> Context {
        let ago = |plies: usize| self.frames[ply.saturating_sub(plies - 1)].arrival;
        Context { side: position.turn(), earlier: [ago(1), ago(2), ago(4)], threatened }
    }

    /// Credits the move that led to `ply`, if it was quiet.
    #[inline(always)]
    pub fn reward_previous(&mut self, ply: usize, bonus: i32) {
        if let PlyState { quiet_context: Some(context), previous, .. } = &self.frames[ply] {
            self.history.reward_quiet(context, *previous, bonus);
        }
    }

    /// Makes `mv` and the line below it the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [frame, below, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend(below.line.iter().copied().take(MAX_PLY - 1));
        }
    }
}
