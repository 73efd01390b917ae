//! The two lines that a move is judged by, the best one and the one that it leads to, and what each wins.

use super::Case;
use super::gain::{Gain, Mate};
use super::material_won::MaterialWon;
use super::play::{LineMove, capture_of};
use super::tactics::is_trade;
use crate::engine::Score;
use crate::game::NodeId;

pub(super) struct Sides {
    /// The opponent's move before the one in question.
    pub last: Option<LineMove>,
    /// Whether `last` was a capture that began an exchange.
    is_in_debt: bool,
    pub best: Vec<LineMove>,
    /// The move played, and then the refutation.
    pub actual: Vec<LineMove>,
    before: Score,
    after: Score,
}

impl Sides {
    pub fn new(case: &Case) -> Sides {
        let Case { game, node, before, after, .. } = *case;
        let step = |node| LineMove::new(*game.position_before(node), game.mv(node));
        let mut earlier = game.ancestry(node).skip(1).filter(|&node| node != NodeId::ROOT).map(step);
        let (last, own) = (earlier.next(), earlier.next());
        let is_in_debt =
            last.is_some_and(|last| last.captured().is_some() && !own.is_some_and(|own| is_trade(&own, &last)));
        let mut actual = vec![step(node)];
        actual.extend(LineMove::along(game.position(node), case.refutation));
        Sides { last, is_in_debt, best: LineMove::along(game.position_before(node), case.best), actual, before, after }
    }

    pub fn played(&self) -> &LineMove {
        &self.actual[0]
    }

    pub fn replies(&self) -> &[LineMove] {
        &self.actual[1..]
    }

    pub fn is_best(&self) -> bool {
        self.best.first().is_none_or(|best| best.mv == self.played().mv)
    }

    /// The centipawns that the move gave away.
    pub fn drop(&self) -> i32 {
        self.before.centipawns() - self.after.centipawns()
    }

    /// The opponent's last capture, if the best move takes back and the line played wins nothing in its place.
    pub fn unanswered_capture(&self) -> Option<LineMove> {
        let last =
            self.last.filter(|last| self.is_in_debt && self.best.first().is_some_and(|best| is_trade(last, best)))?;
        self.actual.iter().step_by(2).take(4).all(|step| step.captured().is_none()).then_some(last)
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
        let won = self.own_winnings(&self.best)?;
        Some(Gain::new(won, &self.best, self.last.as_ref())).filter(|gain| self.is_credible(gain))
    }

    /// To take back what the opponent has just taken wins nothing, even if it is done a few moves later.
    fn own_winnings(&self, line: &[LineMove]) -> Option<MaterialWon> {
        let is_answered =
            |debt: &LineMove| capture_of(line, debt.to()).is_some() || self.played().captures_on(debt.to());
        let debt = self.last.filter(|last| self.is_in_debt && is_answered(last));
        let steps: Vec<LineMove> = debt.iter().chain(line).copied().collect();
        MaterialWon::of(&steps, steps.len() - line.len(), self.played().side(), None)
    }

    /// A line with quiet moves in it is only one way that play might go, unless the scores bear it out.
    fn is_credible(&self, gain: &Gain) -> bool {
        let (value, plies) = (gain.won.value(), gain.steps.len());
        let is_borne_out = self.is_best() || 3 * self.drop() >= 2 * value;
        match gain.main_tactic() {
            _ if gain.is_one_exchange() => true,
            Some(tactic) => tactic.ply == 0 || gain.is_forcing() || (is_borne_out && (value >= 200 || tactic.ply <= 2)),
            None if gain.is_forcing() => value >= 200 || plies <= 4,
            None => (value >= 200 || plies <= 3) && is_borne_out,
        }
    }

    /// Whether the move played wins less than `gain`.
    pub fn wins_less_than(&self, gain: &Gain) -> bool {
        self.own_winnings(&self.actual).is_none_or(|own| own.value() < gain.won.value())
    }

    /// What the refutation wins, unless the best line loses as much.
    pub fn enemy_gain(&self) -> Option<Gain<'_>> {
        let (played, enemy) = (self.played(), !self.played().side());
        // A capture that was due in any case is no consolation, unless the capturing piece is what is lost.
        let is_due = self.last.is_some_and(|last| is_trade(&last, played))
            || self.best.first().is_some_and(|best| best.captures_on(played.to()));
        let is_owed = is_due && !self.replies().first()?.captures_on(played.to());
        let late_recapture = || {
            if !self.is_in_debt {
                return None;
            }
            let last = self.last?;
            capture_of(&self.actual, last.to()).filter(|&at| at > 0 && is_trade(&last, &self.actual[at]))
        };
        let won = MaterialWon::of(&self.actual, 1, enemy, is_owed.then_some(0).or_else(late_recapture))?;
        let anyway = MaterialWon::of(&self.best, 1, enemy, None).map_or(0, |won| won.value());
        (won.value() > anyway)
            .then(|| Gain::new(won, self.replies(), Some(played)))
            .filter(|gain| self.is_credible(gain))
    }
}
