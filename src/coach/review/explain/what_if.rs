//! The tests of a supposed cause. Each takes it away in some manner, and gives a claim only if that mends at least half
//! of what the move lost.

use super::claim::Claim;
use super::inquiry::Inquiry;
use super::play::LineMove;
use crate::chess::{Move, Position, Setup};
use crate::coach::review::figures::{chances, loss};
use crate::engine::Score;

/// What a pawn of material is worth on the scale of the scores.
const PAWN_IN_SCORE: i32 = 270;

fn tenths(score: Score) -> i32 {
    (10.0 * chances(score.centipawns())) as i32
}

fn edited(position: &Position, edit: impl Fn(&mut Setup) -> Option<()>) -> Option<Position> {
    let mut setup = position.to_setup();
    edit(&mut setup)?;
    setup.drop_stale_rights();
    setup.validate().ok()
}

/// Whether `mv` goes to the square that `step` goes to, or makes the threat that it makes.
fn is_like(step: &LineMove, mv: Move) -> bool {
    let other = LineMove::new(step.before, mv);
    other.to() == step.to() || step.threats().first().is_some_and(|target| other.threats().contains(target))
}

impl Inquiry<'_> {
    fn lost(&self) -> i32 {
        (10.0 * loss(self.case.before, self.case.after)) as i32
    }

    fn cause(&self, mended: i32) -> Option<Claim> {
        Some(Claim::Cause { lost: self.lost(), mended }).filter(Claim::holds)
    }

    fn movers_score(&self, position: &Position) -> Score {
        let score = self.prober.score(position);
        if position.turn() == self.mover() { score } else { score.for_previous_mover() }
    }

    /// The mover's scores after the move played and after the best.
    fn baseline(&self) -> (Score, Score) {
        let score = |step: Option<&LineMove>| self.movers_score(&step.unwrap_or(self.played()).after);
        *self.baseline.get_or_init(|| (score(None), score(self.best.first())))
    }

    /// A short search may not see all that the long one did, which is no cure, so `score` is held against both.
    fn mended_to(&self, score: Score) -> i32 {
        tenths(score) - (tenths(self.baseline().0) + tenths(self.case.after)) / 2
    }

    /// Gives the mover `value` centipawns of material back.
    pub fn if_repaid(&self, value: i32) -> Option<Claim> {
        let after = self.case.after.centipawns();
        self.cause(tenths(Score::Cp(after + value * PAWN_IN_SCORE / 100)) - tenths(self.case.after))
    }

    /// Takes `value` centipawns of material from what the best move achieves.
    pub fn if_not_won(&self, value: i32) -> Option<Claim> {
        let before = self.case.before.centipawns();
        self.cause(tenths(self.case.before) - tenths(Score::Cp(before - value * PAWN_IN_SCORE / 100)))
    }

    /// Forbids the opponent the refutation's first move, and those like it.
    pub fn if_no_reply(&self) -> Option<Claim> {
        self.cause(self.mended_without_reply()?)
    }

    fn mended_without_reply(&self) -> Option<i32> {
        *self.tests[0].get_or_init(|| {
            let reply = self.replies().first()?;
            let other = self.prober.best_of(&reply.before, |mv| !is_like(reply, mv))?;
            Some(self.mended_to(other.score.for_previous_mover()))
        })
    }

    /// Whether the reply is worth a word, though it may not be the cause: a second search finds no other as good.
    pub fn does_reply_matter(&self) -> bool {
        let is_alone = |mended| mended > self.mended_to(self.baseline().0).min(self.lost() / 4);
        self.mended_without_reply().is_some_and(is_alone) && !self.does_reply_come_anyway()
    }

    /// Whether the refutation's first move would be about the opponent's best after the best move too, so that allowing
    /// it is not what parts the two.
    pub fn does_reply_come_anyway(&self) -> bool {
        const AS_GOOD: i32 = 25;
        let ([best, rest @ ..], Some(reply)) = (&self.best[..], self.replies().first()) else { return false };
        let is_same_target = reply.captured() == best.after.captured(reply.mv);
        let is_as_good = |line: crate::engine::Line| {
            line.score.for_previous_mover().centipawns() <= self.baseline().1.centipawns() + AS_GOOD
        };
        is_same_target
            && (rest.first().is_some_and(|answer| answer.mv == reply.mv)
                || self.prober.best_of(&best.after, |mv| mv == reply.mv).is_some_and(is_as_good))
    }

    /// Forbids the mover the best move: it is the cause if no other move does nearly as well.
    pub fn if_no_best(&self) -> Option<Claim> {
        let test = || {
            let best = self.best.first()?;
            let other = self.prober.best_of(&best.before, |mv| !is_like(best, mv))?;
            Some((tenths(self.baseline().1) + tenths(self.case.before)) / 2 - tenths(other.score))
        };
        self.cause((*self.tests[1].get_or_init(test))?)
    }

    /// Forbids the mover every check, capture and threat.
    pub fn if_only_quiet(&self) -> Option<Claim> {
        let at = &self.played().before;
        let other = self.prober.best_of(at, |mv| !LineMove::new(*at, mv).is_forcing())?;
        self.cause((tenths(self.baseline().1) + tenths(self.case.before)) / 2 - tenths(other.score))
    }

    /// Leaves everything where it stood, which shows that the move itself does the harm.
    pub fn if_not_moved(&self) -> Option<Claim> {
        let test = || Some(self.mended_to(self.movers_score(&self.played().before.after_null()?)));
        self.cause((*self.tests[2].get_or_init(test))?)
    }

    /// Plays the best wanted move other than the best of all.
    pub fn if_another_move(&self, is_wanted: impl Fn(&LineMove) -> bool) -> Option<Claim> {
        let best = self.best.first()?;
        self.if_played(|step| step.mv != best.mv && is_wanted(step))
    }

    /// Plays the best wanted move instead.
    pub fn if_played(&self, is_wanted: impl Fn(&LineMove) -> bool) -> Option<Claim> {
        let played = self.played();
        let is_other = |mv: Move| mv != played.mv && is_wanted(&LineMove::new(played.before, mv));
        self.cause(self.mended_to(self.prober.best_of(&played.before, is_other)?.score))
    }

    /// Changes the board at a point of the refutation.
    pub fn if_changed(&self, at: &Position, edit: impl Fn(&mut Setup) -> Option<()>) -> Option<Claim> {
        let changed = edited(at, edit)?;
        self.cause(tenths(self.movers_score(&changed)) - tenths(self.movers_score(at)))
    }

    /// Changes the board after the move played and after the best alike: the gap between them has to close.
    pub fn if_changed_in_both(&self, edit: impl Fn(&mut Setup, &LineMove) -> Option<()>) -> Option<Claim> {
        let change = |step: &LineMove| edited(&step.after, |setup| edit(setup, step));
        let (played, best) = (change(self.played())?, change(self.best.first()?)?);
        // In centipawns, as a change that decides the game would close any gap in winning chances.
        let gap =
            |played: Score, best: Score| best.centipawns().clamp(-2000, 2000) - played.centipawns().clamp(-2000, 2000);
        let old = gap(self.baseline().0, self.baseline().1).min(gap(self.case.after, self.case.before));
        let new = gap(self.movers_score(&played), self.movers_score(&best)).max(0);
        self.cause(self.lost() * (old - new) / gap(self.case.after, self.case.before).max(1))
    }
}
