//! What an engine thinks of a position.

use std::fmt;
use std::ops::Neg;

use crate::chess::Color;

/// Engines report it for the side to move. It displays as `+0.35`, `#3` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Cp(i32),
    /// Mates in so many moves or, if negative, is mated. Zero: the side to move is mated already.
    Mate(i32),
}

impl Score {
    /// The centipawns given to a win that the endgame tables vouch for, before a mate is in sight.
    pub(crate) const CERTAIN_WIN: i32 = 10_000;

    /// Turns the score of the side to move into White's. `Mate(0)` has no sign, and stays as it is.
    pub(crate) fn for_white(self, turn: Color) -> Score {
        turn.pick(self, -self)
    }

    /// The score of the move that led here, for the side that made it.
    pub(crate) fn for_previous_mover(self) -> Score {
        match self {
            Score::Mate(moves) if moves <= 0 => Score::Mate(1 - moves),
            _ => -self,
        }
    }

    /// A number that orders scores: a mate lies beyond any count of pawns, and a quicker one further.
    pub fn centipawns(self) -> i32 {
        const MATE: i32 = 100_000;
        match self {
            Score::Cp(centipawns) => centipawns,
            Score::Mate(moves) if moves > 0 => MATE - moves,
            Score::Mate(moves) => -MATE - moves,
        }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Cp(centipawns) => Score::Cp(-centipawns),
            Score::Mate(moves) => Score::Mate(-moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Cp(0) => "0.00".into(),
            Score::Cp(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Cp, Mate};

    #[test]
    fn scores_order_display_and_step_back() {
        let rising = [Mate(0), Mate(-1), Mate(-9), Cp(-35), Cp(0), Cp(2500), Mate(9), Mate(1)];
        assert!(rising.is_sorted_by_key(|score| score.centipawns()));
        assert_eq!(rising.map(|score| score.to_string()).join(" "), "#0 #-1 #-9 -0.35 0.00 +25.00 #9 #1");
        let earlier = [Mate(0), Mate(-1), Mate(2), Cp(5)].map(|score| score.for_previous_mover());
        assert_eq!(earlier, [Mate(1), Mate(2), Mate(-2), Cp(-5)]);
    }
}
