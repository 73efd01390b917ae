//! The three phases of a game.

use crate::chess::{Color, PieceKind, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    /// What the position looks like on its own. A game is in the latest phase that any of its positions has had.
    pub fn of(position: &Position) -> Phase {
        let board = position.board();
        let pieces = (board.occupied() & !board.kind(PieceKind::Pawn) & !board.kind(PieceKind::King)).len();
        let has_left_home = |side: Color| (board.side(side) & side.rank(0).squares()).len() < 4;
        if pieces <= 6 {
            Phase::Endgame
        } else if pieces <= 10 || position.move_number() > 15 || Color::ALL.into_iter().any(has_left_home) {
            Phase::Middlegame
        } else {
            Phase::Opening
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}
