//! The search beyond the horizon: captures and answers to check, until the position can be evaluated.

use super::picker::{MovePicker, is_quiet};
use super::searcher::Searcher;
use super::table::{Bound, Transposition};
use super::value::{MAX_PLY, WON, is_mate, mated_at};
use crate::chess::{Bitboard, Move, Position, cpu};
use crate::engine::exchange::gains_at_least;

/// What a capture may gain besides material.
const CAPTURE_MARGIN: i32 = 120;

impl Searcher<'_> {
    pub fn quiesce(&mut self, position: &Position, alpha: i32, beta: i32, ply: usize) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            || self.quiesce_inline(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiesce_inline(&mut self, position: &Position, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        let is_stalemated_king =
            !position.board().side(position.turn()).has_several() && !position.is_check() && !position.has_legal_move();
        if self.is_aborted || ply >= MAX_PLY || is_stalemated_king || self.is_draw(position, ply) {
            return 0;
        }
        let (is_principal, in_check) = (beta - alpha > 1, position.is_check());
        let entry = self.probe(position, ply);
        if let Some(entry) = entry.filter(|entry| !is_principal && entry.settles(beta)) {
            return entry.value;
        }
        let raw_eval = self.raw_eval(position, ply, entry);
        let eval = self.corrected(position, raw_eval);
        let mut outcome =
            Transposition::of_eval(raw_eval, is_principal || entry.is_some_and(|entry| entry.was_principal));
        let mut best = match entry {
            _ if in_check => mated_at(ply),
            Some(entry) if entry.settles(eval) && !is_mate(entry.value) => entry.value,
            _ => eval,
        };
        if best >= beta {
            if entry.is_none() {
                self.shared.table.store(position.hash(), ply, outcome);
            }
            return best;
        }
        alpha = alpha.max(best);

        let hashed = entry.map_or(Move::NULL, |entry| entry.mv);
        let mut picker = if in_check { MovePicker::all(hashed, Move::NULL) } else { MovePicker::winning(hashed, 0) };
        let context = self.context(position, ply, Bitboard::EMPTY);
        while let Some(mv) = picker.next(position, self.history, &context) {
            if in_check {
                if best > -WON && (is_quiet(position, mv) || !gains_at_least(position, mv, 0)) {
                    break;
                }
            } else if eval + CAPTURE_MARGIN <= alpha && !gains_at_least(position, mv, 1) {
                best = best.max(eval + CAPTURE_MARGIN);
                continue;
            }
            let next = self.play(position, mv, ply);
            let value = -self.quiesce(&next, -beta, -alpha, ply + 1);
            if self.is_aborted {
                return 0;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, outcome.mv) = (value, mv);
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
        }
        (outcome.value, outcome.bound) = (best, if best >= beta { Bound::Lower } else { Bound::Upper });
        self.shared.table.store(position.hash(), ply, outcome);
        best
    }
}
