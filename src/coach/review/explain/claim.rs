//! The facts that a sentence can state, each with all that is needed to check it.

use super::board::{
    are_kings_opposed, attacks_from, bearing_on, behind, defenders, is_in_danger, is_trapped, lead, mobility,
};
use super::pawns::{is_doubled, is_hole, is_isolated, is_passed, outruns_king};
use crate::chess::{Color, Move, PieceKind, Position, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The moves are legal, one after another.
    Plays {
        from: Position,
        line: Vec<Move>,
    },
    Mates {
        from: Position,
        line: Vec<Move>,
    },
    /// Once the line is over and the loser has had the last word, `winner` leads by `value` more than at its start.
    Wins {
        from: Position,
        line: Vec<Move>,
        winner: Color,
        value: i32,
    },
    /// Something holds of one square.
    About {
        at: Position,
        square: Square,
        fact: Fact,
    },
    /// The side that is not to move has the opposition.
    Opposition {
        at: Position,
    },
    /// With the supposed cause taken away, a search gave back `mended` of the `lost` tenths of a point of win%.
    Cause {
        lost: i32,
        mended: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// It is named in the sentence, and this stands on it.
    Holds(Option<PieceKind>),
    /// The piece here attacks or guards that square.
    Reaches(Square),
    DoesNotReach(Square),
    /// The slider here looks at `rear` through `front`.
    LooksThrough {
        front: Square,
        rear: Square,
    },
    Undefended,
    /// It would pay to take the piece here.
    InDanger,
    Safe,
    Trapped,
    Contested {
        attackers: u32,
        defenders: u32,
    },
    /// The piece here has so many squares to go to.
    Mobility(u32),
    Passed,
    Doubled,
    Isolated,
    OutrunsKing,
    /// No pawn of that side can ever attack it.
    Hole(Color),
}

impl Claim {
    pub fn holds(&self) -> bool {
        match self {
            Claim::Plays { from, line } => end_of(from, line).is_some(),
            Claim::Mates { from, line } => end_of(from, line).is_some_and(|end| end.is_checkmate()),
            Claim::Wins { from, line, winner, value } => end_of(from, line).is_some_and(|end| {
                let is_answered = end.turn() == *winner || !end.has_legal_move();
                is_answered && lead(&end, *winner) - lead(from, *winner) >= *value
            }),
            Claim::About { at, square, fact } => fact.holds(at, *square),
            Claim::Opposition { at } => are_kings_opposed(at),
            Claim::Cause { lost, mended } => *lost > 0 && 2 * mended >= *lost,
        }
    }

    /// The square that a sentence with this claim names.
    pub fn named_square(&self) -> Option<Square> {
        if let Claim::About { square, fact: Fact::Holds(_), .. } = self { Some(*square) } else { None }
    }
}

impl Fact {
    fn holds(self, at: &Position, square: Square) -> bool {
        match self {
            Fact::Holds(kind) => at.board().kind_at(square) == kind,
            Fact::Reaches(target) => attacks_from(at, square).has(target),
            Fact::DoesNotReach(target) => !attacks_from(at, square).has(target),
            Fact::LooksThrough { front, rear } => behind(at, square, front) == Some(rear),
            Fact::Undefended => defenders(at, square).is_empty(),
            Fact::InDanger => is_in_danger(at, square),
            Fact::Safe => !is_in_danger(at, square),
            Fact::Trapped => is_trapped(at, square),
            Fact::Contested { attackers, defenders } => at.piece_at(square).is_some_and(|piece| {
                [!piece.color, piece.color].map(|side| bearing_on(at, square, side)) == [attackers, defenders]
            }),
            Fact::Mobility(squares) => mobility(at, square) == squares,
            Fact::Passed => is_passed(at, square),
            Fact::Doubled => is_doubled(at, square),
            Fact::Isolated => is_isolated(at, square),
            Fact::OutrunsKing => outruns_king(at, square),
            Fact::Hole(side) => is_hole(at, side, square),
        }
    }
}

fn end_of(start: &Position, line: &[Move]) -> Option<Position> {
    line.iter().try_fold(*start, |at, &mv| if mv.is_null() { at.after_null() } else { at.play(mv).ok() })
}
