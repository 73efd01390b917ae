//! How likely a player is to choose a move: a softmax over the legal moves, each scored by a sum of fitted weights.
//! The search makes no use of it; scoresheet repair does.

pub(super) mod features;
mod weights;

use crate::chess::{Move, Position};
use features::PositionFacts;
use weights::WEIGHTS;

/// Weights are stored in hundredths.
pub const UNIT: f32 = 100.0;
/// The share of moves taken to be chosen at random: club players err more than the masters whose games were fitted.
const WHIM: f32 = 0.004;

/// The last move of each side. Null where there was none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Recent {
    theirs: Move,
    ours: Move,
}

impl Recent {
    pub const NONE: Recent = Recent { theirs: Move::NULL, ours: Move::NULL };

    /// As the other side sees it after `mv`.
    pub fn then(self, mv: Move) -> Recent {
        Recent { theirs: mv, ours: self.theirs }
    }
}

/// The negative logarithm of the chance that `played` is chosen. A pass costs nothing.
pub(crate) fn surprise(position: &Position, recent: Recent, played: Move) -> f32 {
    if played.is_null() {
        return 0.0;
    }
    let (survey, moves) = (PositionFacts::new(position, recent), position.move_list());
    let (mut chosen, mut total) = (0.0, 0.0);
    for &mv in &moves {
        let score: i32 = survey.features(mv).iter().map(|&feature| i32::from(WEIGHTS[feature])).sum();
        let odds = (score as f32 / UNIT).exp();
        total += odds;
        if mv == played {
            chosen = odds;
        }
    }
    -((1.0 - WHIM) * chosen / total + WHIM / moves.len() as f32).ln()
}
