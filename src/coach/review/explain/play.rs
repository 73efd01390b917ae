//! An engine's line laid out on the board.

use super::board::{attacks_from, is_in_danger, mate_threat, worth};
use super::pawns::{advance, is_passed};
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square};
use crate::engine::exchange::piece_value;

#[derive(Clone, Copy)]
pub(super) struct LineMove {
    pub before: Position,
    pub mv: Move,
    pub after: Position,
}

impl LineMove {
    pub fn new(before: Position, mv: Move) -> LineMove {
        let after = if mv.is_null() { before.after_null().unwrap_or(before) } else { before.after(mv) };
        LineMove { before, mv, after }
    }

    /// The legal start of `line`.
    pub fn along(start: &Position, line: &[Move]) -> Vec<LineMove> {
        start.along(line).map(|(before, mv)| LineMove::new(before, mv)).collect()
    }

    pub fn side(&self) -> Color {
        self.before.turn()
    }

    pub fn kind(&self) -> PieceKind {
        self.mv.kind()
    }

    pub fn from(&self) -> Square {
        self.mv.from()
    }

    pub fn to(&self) -> Square {
        self.mv.destination()
    }

    pub fn captured(&self) -> Option<PieceKind> {
        if self.mv.is_null() { None } else { self.before.captured(self.mv) }
    }

    /// What the captured piece was worth; nothing if there was none.
    pub fn taken(&self) -> i32 {
        self.captured().map_or(0, piece_value)
    }

    /// Where the captured piece stood.
    pub fn captured_on(&self) -> Option<Square> {
        let passed_pawn = || Square::new(self.to().file(), self.from().rank());
        self.captured().map(|_| if self.mv.is_en_passant() { passed_pawn() } else { self.to() })
    }

    pub fn captures_on(&self, square: Square) -> bool {
        self.captured_on() == Some(square)
    }

    pub fn changes_material(&self) -> bool {
        self.captured().is_some() || self.mv.promotion().is_some()
    }

    pub fn gives_check(&self) -> bool {
        self.after.is_check()
    }

    /// The enemy pieces that the moved piece now attacks.
    pub fn targets(&self) -> Bitboard {
        attacks_from(&self.after, self.to()) & self.after.board().side(!self.side())
    }

    /// The enemy pieces that it would now pay to take and before did not, the most valuable first.
    pub fn threats(&self) -> Vec<Square> {
        let is_new = |&square: &Square| is_in_danger(&self.after, square) && !is_in_danger(&self.before, square);
        let mut threats: Vec<Square> = self.after.board().side(!self.side()).into_iter().filter(is_new).collect();
        threats.sort_by_key(|&square| -worth(&self.after, square));
        threats
    }

    pub fn pushes_passed_pawn(&self) -> bool {
        self.kind() == PieceKind::Pawn && (self.mv.promotion().is_some() || is_passed(&self.after, self.to()))
    }

    /// Whether the opponent has to see to it at once, or the mover had no choice but to meet a check.
    pub fn is_forcing(&self) -> bool {
        self.before.is_check() || self.is_aggressive()
    }

    /// Whether it captures, checks or threatens.
    pub fn is_aggressive(&self) -> bool {
        self.changes_material()
            || self.gives_check()
            || self.pushes_passed_pawn() && advance(self.side(), self.to()) >= 5
            || !self.threats().is_empty()
            || mate_threat(&self.after).is_some()
    }

    /// Whether it brings a knight or bishop off its first rank.
    pub fn develops(&self) -> bool {
        matches!(self.kind(), PieceKind::Knight | PieceKind::Bishop)
            && advance(self.side(), self.from()) == 0
            && advance(self.side(), self.to()) > 0
    }
}

/// Whether `reply` only takes back what `capture` took.
pub(super) fn is_trade(capture: &LineMove, reply: &LineMove) -> bool {
    reply.captures_on(capture.to()) && capture.taken() >= reply.taken()
}

/// Follows the piece on `square` through `steps`, and gives the index of the step that captures it.
pub(super) fn capture_of(steps: &[LineMove], mut square: Square) -> Option<usize> {
    steps.iter().position(|step| {
        let is_taken = step.captures_on(square);
        if step.from() == square {
            square = step.to();
        }
        is_taken
    })
}

pub(super) fn moves_of(steps: &[LineMove]) -> Vec<Move> {
    steps.iter().map(|step| step.mv).collect()
}
