//! Hands out moves, likeliest first, generating each kind only when it is needed.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use crate::chess::{Bitboard, Move, MoveList, PieceKind, Position, attacks, cpu};
use crate::engine::exchange::{gains_at_least, immediate_gain};

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickingStage {
    Hashed,
    ListCaptures,
    GoodCaptures,
    Killer,
    ListQuiets,
    Quiets,
    BadCaptures,
}

/// Whether the move neither captures nor promotes.
#[inline(always)]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.board().side(!position.turn()).has(mv.to()) && !mv.is_en_passant() && mv.promotion().is_none()
}

/// By kind, the squares from which a piece of the side to move would give check.
#[inline(always)]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.board().occupied());
    let king = position.king(them);
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [attacks::pawn(them, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

pub struct MovePicker {
    stage: PickingStage,
    hashed: Move,
    killer: Move,
    /// A score above a move's sixteen bits, so that the greatest number is the best move.
    scored: ArrayVec<i32, 288>,
    bad_captures: ArrayVec<Move, 32>,
    /// Captures that gain less than this wait until the end.
    threshold: i32,
    pub skips_quiets: bool,
    wants_bad_captures: bool,
}

impl MovePicker {
    /// Every legal move. `hashed` and `killer` may be any bits.
    #[inline(always)]
    pub fn all(hashed: Move, killer: Move) -> MovePicker {
        let (scored, bad_captures) = (ArrayVec::new(), ArrayVec::new());
        let (stage, skips_quiets, wants_bad_captures) = (PickingStage::Hashed, false, true);
        MovePicker { stage, hashed, killer, scored, bad_captures, threshold: 0, skips_quiets, wants_bad_captures }
    }

    /// The captures and promotions that gain at least `threshold`.
    #[inline(always)]
    pub fn winning(hashed: Move, threshold: i32) -> MovePicker {
        let mut picker = MovePicker::all(hashed, Move::NULL);
        (picker.threshold, picker.skips_quiets, picker.wants_bad_captures) = (threshold, true, false);
        picker
    }

    pub fn next(&mut self, position: &Position, history: &History, context: &Context) -> Option<Move> {
        cpu::accelerated(
            #[inline(always)]
            || self.advance(position, history, context),
        )
    }

    #[inline(always)]
    fn advance(&mut self, position: &Position, history: &History, context: &Context) -> Option<Move> {
        loop {
            match self.stage {
                PickingStage::Hashed => {
                    self.stage = PickingStage::ListCaptures;
                    let mv = self.hashed;
                    if !mv.is_null()
                        && position.is_legal(mv)
                        && (self.wants_bad_captures
                            || !is_quiet(position, mv) && gains_at_least(position, mv, self.threshold))
                    {
                        return Some(mv);
                    }
                }
                PickingStage::ListCaptures => {
                    self.stage = PickingStage::GoodCaptures;
                    let mut moves = MoveList::new();
                    position.push_forcing_moves(&mut moves);
                    for &mv in moves.iter().filter(|&&mv| mv != self.hashed) {
                        let score = immediate_gain(position, mv) * 12 + history.capture(position, mv) / 4;
                        self.scored.push((score - mv.kind() as i32) << 16 | i32::from(mv.to_bits()));
                    }
                }
                PickingStage::GoodCaptures => match self.take_best() {
                    Some(mv) => {
                        let is_good = mv.promotion().is_none_or(|kind| kind == PieceKind::Queen)
                            && gains_at_least(position, mv, self.threshold);
                        if is_good || self.wants_bad_captures && self.bad_captures.try_push(mv).is_err() {
                            return Some(mv);
                        }
                    }
                    None if self.wants_bad_captures => {
                        self.bad_captures.reverse();
                        self.stage = PickingStage::Killer;
                    }
                    None => return None,
                },
                PickingStage::Killer | PickingStage::ListQuiets | PickingStage::Quiets if self.skips_quiets => {
                    self.stage = PickingStage::BadCaptures;
                }
                PickingStage::Killer => {
                    self.stage = PickingStage::ListQuiets;
                    let mv = self.killer;
                    if !mv.is_null() && mv != self.hashed && is_quiet(position, mv) && position.is_legal(mv) {
                        return Some(mv);
                    }
                }
                PickingStage::ListQuiets => {
                    self.stage = PickingStage::Quiets;
                    let mut moves = MoveList::new();
                    position.push_quiet_moves(&mut moves);
                    let checking = checking_squares(position).map(|squares| squares & !context.threatened);
                    for &mv in moves.iter().filter(|&&mv| mv != self.hashed && mv != self.killer) {
                        let is_safe_check = checking[mv.kind().index()].has(mv.to());
                        let score = history.quiet(context, mv) / 4 + if is_safe_check { 2_500 } else { 0 };
                        self.scored.push(score << 16 | i32::from(mv.to_bits()));
                    }
                }
                PickingStage::Quiets => match self.take_best() {
                    None => self.stage = PickingStage::BadCaptures,
                    best => return best,
                },
                PickingStage::BadCaptures => return self.bad_captures.pop(),
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = self.scored.iter().copied().reduce(i32::max)?;
        let place = self.scored.iter().position(|&scored| scored == best)?;
        self.scored.swap_remove(place);
        Some(Move::from_bits(best as u16))
    }
}
