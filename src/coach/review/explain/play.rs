//! An engine's line laid out on the board.

use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};
use crate::engine::exchange::{exchange, piece_value};

#[derive(Clone, Copy)]
pub(in crate::coach::review) struct LineMove {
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

    pub fn san(&self) -> String {
        self.before.san(self.mv)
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

    /// The enemy pieces that the moved piece now attacks.
    pub fn targets(&self) -> Bitboard {
        attacks_from(&self.after, self.to()) & self.after.board().side(!self.side())
    }

    /// Those of `targets` that it would pay to take, were it the mover's turn again. Empty after a check.
    pub fn threats(&self) -> Bitboard {
        self.targets().into_iter().filter(|&target| is_winnable_from(&self.after, self.to().bit(), target)).collect()
    }
}

pub(super) fn sans(steps: &[LineMove]) -> String {
    steps.iter().map(LineMove::san).collect::<Vec<_>>().join(" ")
}

/// The king outranks everything, and an empty square is worth nothing.
pub(super) fn worth(position: &Position, square: Square) -> i32 {
    match position.board().kind_at(square) {
        Some(PieceKind::King) => 10_000,
        kind => kind.map_or(0, piece_value),
    }
}

/// "the king", or "the bishop on b4".
pub(super) fn named(position: &Position, square: Square) -> String {
    match position.board().kind_at(square) {
        Some(PieceKind::King) => "the king".into(),
        _ => position.board().describe(square.bit()),
    }
}

pub(super) fn attacks_from(position: &Position, from: Square) -> Bitboard {
    position.piece_at(from).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, from, position.board().occupied()))
}

/// The pieces that guard the one on `square`, pinned or not, counting those that stand behind `attacker`.
pub(super) fn defenders(position: &Position, square: Square, attacker: Square) -> Bitboard {
    let Some(piece) = position.piece_at(square) else { return Bitboard::EMPTY };
    let board = position.board();
    board.attackers_through(square, board.occupied() & !attacker.bit()) & board.side(piece.color)
}

/// The piece that the slider on `from` would hit if the one on `front` were gone.
pub(super) fn behind(position: &Position, from: Square, front: Square) -> Option<Square> {
    let (piece, occupied) = (position.piece_at(from)?, position.board().occupied());
    let uncovered = attacks::of(piece, from, occupied ^ front.bit()) & !attacks::of(piece, from, occupied);
    (uncovered & position.board().side(!piece.color)).first()
}

/// Whether the piece on `square` could be taken at a profit if it were its enemy's turn.
pub(super) fn is_in_danger(position: &Position, square: Square) -> bool {
    is_winnable_from(position, Bitboard::ALL, square)
}

fn is_winnable_from(position: &Position, origins: Bitboard, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let hunting = if piece.color == position.turn() { position.after_null() } else { Some(*position) };
    hunting.is_some_and(|hunting| {
        let takes = |mv: &Move| origins.has(mv.from()) && mv.to() == square && !mv.is_castling();
        hunting.legal_moves().filter(takes).any(|mv| exchange(&hunting, mv) > 0)
    })
}

/// The mate in one that the side to move must guard against.
pub(super) fn mate_threat(position: &Position) -> Option<LineMove> {
    let passed = position.after_null()?;
    passed.legal_moves().map(|mv| LineMove::new(passed, mv)).find(|step| step.after.is_checkmate())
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
