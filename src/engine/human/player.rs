//! Who is to move, and what has just been played.

use std::time::Duration;

use crate::chess::{Move, PieceKind, Position};

/// The kinds of game that the model tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Online, with ten minutes or more.
    Slow,
    Blitz,
    Bullet,
    /// A tournament at the board.
    Tournament,
    /// The games of one person who fills so much of a file that their habits would be taken for everyone's.
    OnePlayer,
}

impl Pace {
    pub const COUNT: usize = 5;

    /// Of an online game in which each side has `time` for forty moves.
    pub fn of(time: Duration) -> Pace {
        match time.as_secs() {
            0..180 => Pace::Bullet,
            180..480 => Pace::Blitz,
            _ => Pace::Slow,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedPlayer {
    /// On Lichess's scale, or FIDE's in a tournament.
    pub rating: u16,
    pub pace: Pace,
}

impl RatedPlayer {
    /// The rating as the model takes it. Below 800 there were no games to learn from.
    pub fn standing(self) -> f32 {
        (f32::from(self.rating.clamp(800, 2700)) - 1700.0) / 500.0
    }
}

/// The last move of each side. Null where there was none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recent {
    pub(super) theirs: Move,
    pub(super) ours: Move,
}

impl Recent {
    pub const NONE: Recent = Recent { theirs: Move::NULL, ours: Move::NULL };

    /// As the other side sees it after `mv`.
    pub fn then(self, mv: Move) -> Recent {
        Recent { theirs: mv, ours: self.theirs }
    }

    /// Whether the other side's move, which led to `position`, took something.
    pub(super) fn was_capture(self, position: &Position) -> bool {
        let mv = self.theirs;
        let is_push = mv.kind() == PieceKind::Pawn && mv.from().file() == mv.to().file();
        !mv.is_null() && !is_push && position.halfmove_clock() == 0
    }
}
