//! Guessing the moves of a game, for points.

use super::{Attempt, Ruling};
use crate::coach::review::{Judgement, Verdict};
use crate::game::NodeId;
use crate::text::counted;

/// For the game's move. Any other sound one gets a point less, and an inaccuracy two.
const FULL_POINTS: usize = 3;

impl Attempt {
    pub(super) fn guessed(&mut self, child: NodeId) -> Ruling {
        self.points = self.points.map(|points| points + FULL_POINTS);
        self.advance(child)
    }

    /// A move that was found with a hint is worth one point.
    pub fn charge_for_hint(&mut self) {
        self.points[0] = self.points[0].saturating_sub(FULL_POINTS - 1);
    }

    pub(super) fn score(&mut self, verdict: &Verdict) -> Ruling {
        let Some(child) = self.tree.next(self.node) else { return self.refuse(verdict.played) };
        let own = self.position().san(verdict.played);
        let (points, why) = match verdict.judgement {
            None if verdict.best.first() == Some(&verdict.played) => {
                (FULL_POINTS, format!("Your {own} is the engine's choice."))
            }
            None => (FULL_POINTS - 1, format!("Your {own} is sound too.")),
            Some(Judgement::Inaccuracy) => (1, format!("Your {}", verdict.explanation.why)),
            Some(_) => (0, format!("Your {}", verdict.explanation.why)),
        };
        self.points = [self.points[0] + points, self.points[1] + FULL_POINTS];
        self.advance(child);
        Ruling::Scored(format!(
            "The game went {}. {why} You get {}.",
            self.tree.numbered_san(child),
            counted(points, "point")
        ))
    }
}
