//! Principal-variation search of one position below the root.

use arrayvec::ArrayVec;

use super::history::Context;
use super::picker::{MovePicker, is_quiet};
use super::pruning::{Candidate, Singularity};
use super::searcher::Searcher;
use super::table::{Bound, Transposition};
use super::value::{INFINITY, MAX_EVAL, MAX_PLY, UNKNOWN, WON, is_mate, mated_at};
use crate::chess::{Bitboard, Move, PieceKind, Position, attacks, cpu};

/// The question put to the search about one position.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach `beta`.
    pub expects_cut: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Move,
}

impl Window {
    /// For the position after a move: its exact value, if that is within the bounds.
    #[inline(always)]
    pub fn full_reply(&self, depth: i32) -> Window {
        let (alpha, beta) = (-self.beta, -self.alpha);
        Window { alpha, beta, depth, ply: self.ply + 1, expects_cut: false, excluded: Move::NULL }
    }

    /// For the position after a move: only whether the move reaches `bar`.
    #[inline(always)]
    pub fn scout_reply(&self, bar: i32, depth: i32, expects_cut: bool) -> Window {
        Window { alpha: -bar, beta: 1 - bar, depth, ply: self.ply + 1, expects_cut, excluded: Move::NULL }
    }
}

/// What is known about a position before any of its moves is tried.
pub struct Node<'a> {
    pub position: &'a Position,
    pub window: Window,
    pub entry: Option<Transposition>,
    pub is_principal: bool,
    pub was_principal: bool,
    pub eval: i32,
    /// Whether the side to move stands better than on its last turn.
    pub is_improving: bool,
}

impl Searcher<'_> {
    pub fn search(&mut self, position: &Position, window: Window) -> i32 {
        if window.depth <= 0 {
            return self.quiesce(position, window.alpha, window.beta, window.ply);
        }
        cpu::accelerated(
            #[inline(always)]
            || self.search_inline(position, window),
        )
    }

    #[inline(always)]
    fn search_inline(&mut self, position: &Position, mut window: Window) -> i32 {
        let (ply, is_principal, is_whole) = (window.ply, window.beta - window.alpha > 1, window.excluded.is_null());
        if self.is_aborted || ply >= MAX_PLY || self.is_draw(position, ply) {
            return 0;
        }
        // No mate from here can beat a shorter one that is already known.
        window.alpha = window.alpha.max(mated_at(ply));
        window.beta = window.beta.min(-mated_at(ply + 1));
        if window.alpha >= window.beta && !is_principal {
            return window.alpha;
        }
        window.beta = window.beta.max(window.alpha + 1);
        window.depth = window.depth.min(MAX_PLY as i32);

        let entry = self.probe(position, ply);
        if let Some(entry) = entry
            && (is_whole && !is_principal && entry.depth >= window.depth && entry.settles(window.beta))
        {
            return entry.value;
        }
        let was_principal = is_principal || entry.is_some_and(|entry| entry.was_principal);
        if is_whole && let Some(value) = self.look_up(position, ply) {
            let (mv, depth) = (Move::NULL, MAX_PLY as i32);
            let known = Transposition { mv, value, eval: UNKNOWN, depth, bound: Bound::Exact, was_principal };
            self.shared.table.store(position.hash(), ply, known);
            return value;
        }
        let raw_eval = self.raw_eval(position, ply, entry);
        if entry.is_none() {
            self.shared.table.store(position.hash(), ply, Transposition::of_eval(raw_eval, was_principal));
        }
        let eval = self.corrected(position, raw_eval);
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::NULL;
        self.frames[ply + 2].cuts = 0;
        let before = self.frames[ply - 1].eval;
        if entry.is_none() && eval != UNKNOWN && before != UNKNOWN {
            // A move that raises the evaluation is worth trying early. The two turns' worth of tempo is no gain.
            self.reward_previous(ply, (4 * (20 - eval - before)).clamp(-300, 300));
        }
        let eval_ago = |plies| ply.checked_sub(plies).map(|ply| self.frames[ply].eval).filter(|&eval| eval != UNKNOWN);
        let is_improving = eval > eval_ago(2).or_else(|| eval_ago(4)).unwrap_or(UNKNOWN);

        let mut node = Node { position, window, entry, is_principal, was_principal, eval, is_improving };
        if !is_principal
            && is_whole
            && !position.is_check()
            && let Some(value) = self.cut_early(&node)
        {
            return value;
        }
        // Without a move to try first the search would be dear, and the position can hardly have mattered so far.
        if window.depth >= 4 && (is_principal || window.expects_cut) && entry.is_none_or(|entry| entry.mv.is_null()) {
            node.window.depth -= 1;
        }

        let depth = node.window.depth;
        let (value, mv) = self.search_moves(&mut node);
        if is_whole && !self.is_aborted {
            let bound = match () {
                () if value >= window.beta => Bound::Lower,
                () if mv.is_null() => Bound::Upper,
                () => Bound::Exact,
            };
            let outcome = Transposition { mv, value, eval: raw_eval, depth, bound, was_principal };
            self.shared.table.store(position.hash(), ply, outcome);
            if bound == Bound::Upper && (is_principal || window.expects_cut) {
                self.reward_previous(ply, bonus_at(outcome.depth) / 2);
            }
            if eval != UNKNOWN
                && value.abs() <= MAX_EVAL
                && outcome.settles(eval)
                && (mv.is_null() || is_quiet(position, mv))
            {
                self.history.correct(position, outcome.depth, value - eval);
            }
        }
        value
    }

    /// The best value, and its move if that raised alpha.
    #[inline(always)]
    fn search_moves(&mut self, node: &mut Node) -> (i32, Move) {
        let (position, Window { ply, beta, excluded, .. }) = (node.position, node.window);
        let hashed = node.entry.map_or(Move::NULL, |entry| entry.mv);
        let context = self.context(position, ply, threatened(position));
        let mut picker = MovePicker::all(hashed, self.frames[ply].killer);
        let (mut best, mut best_move, mut number) = (-INFINITY, Move::NULL, 0);
        let mut failures = ArrayVec::<Move, 48>::new();

        while let Some(mv) = picker.next(position, self.history, &context) {
            if mv == excluded {
                continue;
            }
            number += 1;
            let is_quiet = is_quiet(position, mv);
            let record = if is_quiet { self.history.quiet(&context, mv) } else { self.history.capture(position, mv) };
            let candidate = Candidate { mv, number, is_quiet, record };
            if best > -WON && node.prunes(&candidate, &mut picker) {
                continue;
            }
            let extension = match if mv == hashed { self.singularity(node) } else { Singularity::Extend(0) } {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(value) => return (value, Move::NULL),
            };
            let next = self.play(position, mv, ply);
            self.frames[ply + 1].double_extensions += u8::from(extension > 1);
            self.frames[ply + 1].quiet_context = is_quiet.then_some(context);
            let value = self.search_move(node, &candidate, &next, extension);
            if self.is_aborted {
                return (0, Move::NULL);
            }
            best = best.max(value);
            if value > node.window.alpha {
                (node.window.alpha, best_move) = (value, mv);
                if node.is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    self.learn_from_cut(node, &context, mv, &failures);
                    break;
                }
                // With one good move in hand, the rest need less proof.
                node.window.depth -= i32::from((4..12).contains(&node.window.depth) && !is_mate(value));
                continue;
            }
            // The latest of very many failures are not worth recording.
            let _ = failures.try_push(mv);
        }
        match () {
            () if number > 0 => (best, best_move),
            () if !excluded.is_null() => (node.window.alpha, Move::NULL),
            () => (if position.is_check() { mated_at(ply) } else { 0 }, Move::NULL),
        }
    }

    /// A later move is first scouted, at less depth, and searched in full only if it surprises.
    #[inline(always)]
    pub fn search_move(&mut self, node: &Node, candidate: &Candidate, next: &Position, extension: i32) -> i32 {
        let window = &node.window;
        let is_forcing_check = next.is_check() && window.depth == 1 && (window.ply as i32) < 2 * self.root_depth;
        let mut depth = window.depth - 1 + if is_forcing_check { 1 } else { extension };
        let bar = window.alpha + 1;
        if candidate.number > 1 || !node.is_principal {
            let reduction = node.reduction(candidate, next, self.frames[window.ply + 1].cuts).min(depth - 1).max(0);
            let mut value = bar;
            if reduction > 0 {
                value = -self.search(next, window.scout_reply(bar, depth - reduction, true));
                depth += i32::from(value >= bar + 50 + 2 * depth && (window.ply as i32) < self.root_depth);
            }
            if value >= bar {
                value = -self.search(next, window.scout_reply(bar, depth, !window.expects_cut));
            }
            if value < bar || !node.is_principal {
                return value;
            }
        }
        -self.search(next, window.full_reply(depth))
    }

    fn learn_from_cut(&mut self, node: &Node, context: &Context, cutter: Move, failures: &[Move]) {
        let position = node.position;
        let bonus = bonus_at(node.window.depth + i32::from(node.eval < node.window.beta));
        self.frames[node.window.ply].cuts += 1;
        let is_cutter_quiet = is_quiet(position, cutter);
        if is_cutter_quiet {
            self.frames[node.window.ply].killer = cutter;
            self.history.reward_quiet(context, cutter, bonus);
        } else {
            self.history.reward_capture(position, cutter, bonus);
        }
        for &mv in failures {
            if !is_quiet(position, mv) {
                self.history.reward_capture(position, mv, -bonus);
            } else if is_cutter_quiet {
                self.history.reward_quiet(context, mv, -bonus);
            }
        }
    }
}

/// What a move earns in the history tables for deciding a search of this depth.
fn bonus_at(depth: i32) -> i32 {
    (220 * depth - 120).min(2_000)
}

/// The squares that the waiting side attacks.
#[inline(always)]
fn threatened(position: &Position) -> Bitboard {
    let (board, them) = (position.board(), !position.turn());
    let mut squares = attacks::pawns(them, board.pieces(them, PieceKind::Pawn)) | attacks::king(position.king(them));
    for from in board.pieces(them, PieceKind::Knight) {
        squares |= attacks::knight(from);
    }
    for from in board.side(them) & board.diagonal_sliders() {
        squares |= attacks::bishop(from, board.occupied());
    }
    for from in board.side(them) & board.straight_sliders() {
        squares |= attacks::rook(from, board.occupied());
    }
    squares
}
