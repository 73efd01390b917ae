//! The two lines that a move is judged by, the best one and the one that it leads to, and what each wins.

use super::Case;
use super::gain::{Gain, Mate};
use super::haul::Haul;
use super::play::Step;
use super::tactics::is_trade;
use crate::engine::Score;

pub(super) struct Sides {
    /// The opponent's move before the one in question.
    pub last: Option<Step>,
    pub best: Vec<Step>,
    /// The move played, and then the refutation.
    actual: Vec<Step>,
    before: Score,
    after: Score,
}

impl Sides {
    pub fn new(case: &Case) -> Sides {
        let Case { game, node, before, after, .. } = *case;
        let step = |node| Step::new(*game.position_before(node), game.mv(node));
        let last = game.parent(node).filter(|&parent| game.parent(parent).is_some()).map(step);
        let mut actual = vec![step(node)];
        actual.extend(Step::along(game.position(node), case.refutation));
        Sides { last, best: Step::along(game.position_before(node), case.best), actual, before, after }
    }

    pub fn played(&self) -> &Step {
        &self.actual[0]
    }

    pub fn replies(&self) -> &[Step] {
        &self.actual[1..]
    }

    pub fn is_best(&self) -> bool {
        self.best.first().is_none_or(|best| best.mv == self.played().mv)
    }

    /// The centipawns that the move gave away.
    pub fn drop(&self) -> i32 {
        self.before.centipawns() - self.after.centipawns()
    }

    /// Whether the best move only takes back what the opponent has just taken.
    pub fn is_recapture(&self) -> bool {
        self.last.zip(self.best.first()).is_some_and(|(last, best)| is_trade(&last, best))
    }

    pub fn own_mate(&self) -> Option<Mate<'_>> {
        let Score::Mate(moves @ 1..) = self.before else { return None };
        Some(Mate { moves, steps: &self.best })
    }

    pub fn enemy_mate(&self) -> Option<Mate<'_>> {
        let Score::Mate(moves @ ..0) = self.after else { return None };
        Some(Mate { moves: -moves, steps: self.replies() })
    }

    pub fn own_gain(&self) -> Option<Gain<'_>> {
        let haul = Haul::of(&self.best, 0, self.played().side(), None)?;
        Some(Gain::new(haul, &self.best, self.last.as_ref()))
    }

    /// Whether the move played wins less than `gain`.
    pub fn wins_less_than(&self, gain: &Gain) -> bool {
        Haul::of(&self.actual, 0, self.played().side(), None).is_none_or(|own| own.value() < gain.haul.value())
    }

    /// What the refutation wins, unless the best line loses as much.
    pub fn enemy_gain(&self) -> Option<Gain<'_>> {
        let (played, enemy) = (self.played(), !self.played().side());
        // A capture that was due in any case is no consolation, unless the capturing piece is what is lost.
        let is_due = self.last.is_some_and(|last| is_trade(&last, played))
            || self.best.first().is_some_and(|best| best.captures_on(played.to()));
        let is_owed = is_due && !self.replies().first()?.captures_on(played.to());
        let haul = Haul::of(&self.actual, 1, enemy, is_owed.then_some(0))?;
        let anyway = Haul::of(&self.best, 1, enemy, None).map_or(0, |haul| haul.value());
        (haul.value() > anyway).then(|| Gain::new(haul, self.replies(), Some(played)))
    }
}
