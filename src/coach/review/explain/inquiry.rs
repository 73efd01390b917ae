//! The two lines that a move is judged by, the best one and the one that it leads to, and what each wins.

use std::cell::OnceCell;

use super::Case;
use super::deed::Deed;
use super::gain::{Gain, Mate};
use super::material_won::{MaterialWon, Means};
use super::play::{LineMove, capture_of, is_trade};
use super::probe::Prober;
use crate::chess::Color;
use crate::engine::Score;
use crate::engine::exchange::exchange;
use crate::game::NodeId;

pub(super) struct Inquiry<'a> {
    pub case: Case<'a>,
    pub prober: &'a Prober,
    /// The opponent's move before the one in question.
    pub last: Option<LineMove>,
    /// Whether `last` was a capture that began an exchange.
    is_in_debt: bool,
    pub best: Vec<LineMove>,
    /// The move played, and then the refutation.
    pub actual: Vec<LineMove>,
    /// What the prober makes of the move played and of the best, which is what its other findings are held against.
    pub(super) baseline: OnceCell<(Score, Score)>,
    own_gain: OnceCell<Option<Gain>>,
    /// Of the best move and of the reply.
    deeds: [OnceCell<Option<Deed>>; 2],
    /// What was mended in each of the tests that many causes share.
    pub(super) tests: [OnceCell<Option<i32>>; 3],
}

impl<'a> Inquiry<'a> {
    pub fn new(case: Case<'a>, prober: &'a Prober) -> Inquiry<'a> {
        let Case { game, node, .. } = case;
        let step = |node| LineMove::new(*game.position_before(node), game.mv(node));
        let mut earlier = game.ancestry(node).skip(1).filter(|&node| node != NodeId::ROOT).map(step);
        let (last, own) = (earlier.next(), earlier.next());
        let is_in_debt =
            last.is_some_and(|last| last.captured().is_some() && !own.is_some_and(|own| is_trade(&own, &last)));
        let actual = [vec![step(node)], prober.played_out(game.position(node), case.refutation)].concat();
        let best = prober.played_out(game.position_before(node), case.best);
        let (baseline, own_gain, deeds, tests) = Default::default();
        Inquiry { case, prober, last, is_in_debt, best, actual, baseline, own_gain, deeds, tests }
    }

    pub fn played(&self) -> &LineMove {
        &self.actual[0]
    }

    pub fn mover(&self) -> Color {
        self.played().side()
    }

    pub fn replies(&self) -> &[LineMove] {
        &self.actual[1..]
    }

    pub fn is_best(&self) -> bool {
        self.best.first().is_none_or(|best| best.mv == self.played().mv)
    }

    pub fn best_deed(&self) -> Option<&Deed> {
        self.deeds[0].get_or_init(|| self.best.first().and_then(|_| Deed::of(&self.best, self.prober))).as_ref()
    }

    pub fn reply_deed(&self) -> Option<&Deed> {
        self.deeds[1]
            .get_or_init(|| self.replies().first().and_then(|_| Deed::of(self.replies(), self.prober)))
            .as_ref()
    }

    /// The centipawns that the move gave away.
    pub fn drop(&self) -> i32 {
        self.case.before.centipawns() - self.case.after.centipawns()
    }

    /// Whether the move costs so little that a matter of position can be all that there is to it.
    pub fn is_slight(&self) -> bool {
        self.drop() <= 280
    }

    /// Whether `gain` can be the point. To name a mere pawn where the game is thrown away would hide the rest.
    pub fn is_in_scale(&self, gain: &Gain) -> bool {
        gain.won.value() > 100 || self.drop() <= 450 || gain.main_tactic().is_some()
    }

    /// Whether the game is still close enough for a matter of position to count.
    pub fn is_undecided(&self) -> bool {
        self.case.before.centipawns().abs() <= 450
    }

    /// Whether the best line loses what `capture`, the reply, takes, and to no better end.
    pub fn is_taken_anyway(&self, capture: &LineMove) -> bool {
        let is_taken_back = |line: &[LineMove]| line.get(2).is_some_and(|next| next.captures_on(capture.to()));
        let is_same = |answer: &LineMove| {
            capture.captured_on().is_some_and(|at| answer.captures_on(at) && at != self.played().to())
                && answer.captured() == capture.captured()
        };
        let is_sold =
            |answer: &LineMove| capture.captures_on(self.best[0].from()) && answer.captures_on(self.best[0].to());
        let is_at_once = self.best.get(1).is_some_and(|answer| is_same(answer) || is_sold(answer))
            && self.best[0].taken() <= self.played().taken()
            && is_taken_back(&self.best) == is_taken_back(&self.actual);
        let is_put_off = self.best.get(3).is_some_and(|later| later.mv == capture.mv && is_same(later))
            && self.best[0].taken() + self.best[2].taken() <= 100
            && is_taken_back(&self.best[2..]) == is_taken_back(&self.actual);
        is_at_once || is_put_off
    }

    /// The opponent's last capture, if the best move takes back and the line played wins nothing in its place.
    pub fn unanswered_capture(&self) -> Option<LineMove> {
        let best = self.best.first()?;
        let last = self.last.filter(|last| self.is_in_debt && is_trade(last, best))?;
        let wins_as_much = |step: &LineMove| step.taken() >= best.taken();
        let is_made_up = self.actual.iter().step_by(2).take(3).any(wins_as_much);
        (exchange(&best.before, best.mv) > 0 && !is_made_up).then_some(last)
    }

    pub fn own_mate(&self) -> Option<Mate<'_>> {
        let Score::Mate(moves @ 1..) = self.case.before else { return None };
        Some(Mate { moves, steps: &self.best })
    }

    pub fn enemy_mate(&self) -> Option<Mate<'_>> {
        let Score::Mate(moves @ ..0) = self.case.after else { return None };
        Some(Mate { moves: -moves, steps: self.replies() })
    }

    /// What the best line wins by force.
    pub fn own_gain(&self) -> Option<&Gain> {
        self.own_gain.get_or_init(|| self.own_gain_by(Means::Forcing)).as_ref()
    }

    /// To get out of check wins nothing, whatever the opponent gives away afterwards.
    pub fn own_gain_by(&self, means: Means) -> Option<Gain> {
        self.best.first().filter(|best| !best.before.is_check() || best.is_aggressive())?;
        let count = |line: &[LineMove], means| self.own_winnings(line, means);
        Gain::find(&self.best, self.last.as_ref(), (self.prober, means), count)
    }

    /// To take back what the opponent has just taken wins nothing, even if it is done a few moves later.
    fn own_winnings(&self, line: &[LineMove], means: Means) -> Option<MaterialWon> {
        let is_answered = |debt: &LineMove| {
            capture_of(line, debt.to()).is_some_and(|at| at <= 4) || self.played().captures_on(debt.to())
        };
        let is_open = |debt: &LineMove| debt.after.legal_moves().any(|mv| mv.to() == debt.to());
        let debt = self.last.filter(|last| self.is_in_debt && is_open(last) && is_answered(last));
        let steps: Vec<LineMove> = debt.iter().chain(line).copied().collect();
        MaterialWon::of(&steps, steps.len() - line.len(), self.mover(), None, means)
    }

    /// Whether the move played prepares the very capture that the quiet first move of `line` prepares.
    pub fn comes_to_the_same(&self, line: &[LineMove]) -> bool {
        let ([first, _, capture, ..], [_, _, own, ..]) = (line, &self.actual[..]) else { return false };
        first.captured().is_none() && capture.taken() > 100 && own.mv == capture.mv && own.taken() == capture.taken()
    }

    /// Whether the move played wins less than `gain`.
    pub fn wins_less_than(&self, gain: &Gain) -> bool {
        let (played, value) = (self.played(), gain.won.value());
        let is_kept = self.replies().first().is_none_or(|reply| reply.captured().is_none());
        let is_recapture = self.last.is_some_and(|last| is_trade(&last, played));
        let has_taken_as_much = is_kept && !is_recapture && played.taken() >= value;
        !has_taken_as_much
            && !self.comes_to_the_same(&gain.steps)
            && self.own_winnings(&self.actual, Means::Any).is_none_or(|own| own.value() < value)
    }

    /// What `replies` wins, unless the best line loses as much.
    pub fn enemy_gain(&self, replies: &[LineMove], means: Means) -> Option<Gain> {
        let count = |line: &[LineMove], means| self.enemy_winnings(line, means);
        let anyway = MaterialWon::of(&self.best, 1, !self.mover(), None, means).map_or(0, |won| won.value());
        count(replies, means).filter(|won| won.value() > anyway)?;
        Gain::find(replies, Some(self.played()), (self.prober, means), count)
    }

    fn enemy_winnings(&self, replies: &[LineMove], means: Means) -> Option<MaterialWon> {
        let played = self.played();
        let line = [&[*played], replies].concat();
        // A capture that was due in any case is no consolation, unless the capturing piece is what is lost.
        let is_due = self.last.is_some_and(|last| is_trade(&last, played))
            || self.best.first().is_some_and(|best| best.captures_on(played.to()));
        let is_owed = is_due && !replies.first()?.captures_on(played.to());
        let late_recapture = || {
            let last = self.last.filter(|_| self.is_in_debt)?;
            capture_of(&line, last.to()).filter(|&at| (1..=4).contains(&at) && is_trade(&last, &line[at]))
        };
        MaterialWon::of(&line, 1, !self.mover(), is_owed.then_some(0).or_else(late_recapture), means)
    }
}
