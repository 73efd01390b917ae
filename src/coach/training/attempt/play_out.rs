//! Playing a position out against the engine. A move that throws the goal away is explained and taken back.

use super::{Attempt, Rebuke, Ruling, Stage, rebuke};
use crate::chess::{Move, State};
use crate::coach::review::{Verdict, lead};
use crate::coach::training::goal::Goal;
use crate::engine::Score;
use crate::engine::exchange::best_capture;
use crate::text::counted;

/// In centipawns: under this a win is in doubt, and as far the other way a draw is.
const WON: i32 = 250;
/// A win that is played out ends with this gain of material, and this score.
const DECISIVE: [i32; 2] = [450, 700];
/// The engine that a goal was set with is another, so its figure need not be met exactly.
const ALLOWANCE: i32 = 100;
/// A short search can be trusted to find a mate of so many moves.
const SURE_MATE: usize = 4;

impl Attempt {
    pub(super) fn stage_towards(&self, goal: Goal) -> Stage {
        let (state, is_learners_turn) =
            (self.tree.state_at(self.node), self.position().turn() == self.exercise.learner);
        let limit = match goal {
            Goal::Mate(limit) => limit,
            Goal::Draw(moves) | Goal::Advantage(_, moves) => Some(moves),
            Goal::Win | Goal::Promotion => None,
        };
        let is_content_with_draw = matches!(goal, Goal::Draw(_) | Goal::Advantage(..=0, _));
        match state {
            _ if self.is_cut_short => Stage::Solved,
            State::Checkmate if is_learners_turn => Stage::Failed,
            State::Checkmate => Stage::Solved,
            _ if (state.is_over() || state.is_claimable()) && is_content_with_draw => Stage::Solved,
            _ if state.is_over() || state.is_claimable() || Some(self.moves_made()) == limit => Stage::Failed,
            _ if is_learners_turn => Stage::Asking,
            _ => Stage::Replying,
        }
    }

    /// Whether the next move, the other side's or the one for a hint, has yet to come from the engine.
    pub fn lacks_script(&self) -> bool {
        self.exercise.goal.is_some() && !self.stage().is_over() && self.tree.next(self.node).is_none()
    }

    pub fn add_to_script(&mut self, mv: Move) {
        _ = self.lacks_script().then(|| self.tree.add_move(self.node, mv));
    }

    pub(super) fn weigh_towards(&mut self, goal: Goal, verdict: &Verdict) -> Ruling {
        let (mv, score, made) = (verdict.played, verdict.after.centipawns(), self.moves_made() + 1);
        let (after, side) = (self.position().after(mv), self.exercise.learner);
        let first_score = *self.first_score.get_or_insert(verdict.before.centipawns());
        let least = match goal {
            Goal::Draw(_) => -WON,
            Goal::Advantage(wanted, _) => wanted - ALLOWANCE,
            Goal::Mate(_) | Goal::Win | Goal::Promotion => WON,
        };
        if score < least && !verdict.is_right() {
            return Ruling::Wrong(rebuke(verdict));
        }
        if let Goal::Mate(Some(limit)) = goal {
            let left = (limit + 1).saturating_sub(made);
            let is_in_time = |score| matches!(score, Score::Mate(moves @ 1..) if moves as usize <= left);
            if left <= SURE_MATE && is_in_time(verdict.before) && !is_in_time(verdict.after) {
                let (san, left) = (self.position().san(mv), counted(left, "move"));
                let why = format!("{san} is too slow: there is a mate in the {left} that you have left.");
                return Ruling::Wrong(Rebuke { why, line: vec![mv] });
            }
        }
        let gain = lead(&after, side) - best_capture(&after) - lead(&self.tree.start_position(), side);
        self.is_cut_short = match goal {
            Goal::Mate(_) => false,
            Goal::Win => gain >= DECISIVE[0] && score >= DECISIVE[1],
            Goal::Promotion => mv.promotion().is_some() && score >= least,
            // One who has played the best moves throughout has done what could be done.
            Goal::Draw(moves) | Goal::Advantage(_, moves) => {
                made >= moves && score >= least.min(first_score - ALLOWANCE)
            }
        };
        self.branch(mv, &[], String::new())
    }
}
