//! Weighing one move against the best. A review, `explain` and "what else" all come here, and so they agree.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::analyst::{Analysis, Analyst, Effort, Team};
use super::explain::{Case, Prober, explain};
use super::{Evaluation, Explanation, Judgement, figures};
use crate::chess::{Move, Position};
use crate::engine::{Engine, EngineError, Score};
use crate::game::{Game, NodeId};

/// For each of the two to five searches that weigh a move.
const NODES: u64 = 48_000;
/// For each of a move's two positions, if an outside engine is given no time.
pub(super) const USUAL_TIME: Duration = Duration::from_millis(400);
/// A little under an inaccuracy, as a short look may have underrated the loss.
pub(super) const SUSPECT_LOSS: f64 = 3.5;
/// Past this, a longer look would not change the judgement.
const PLAIN_LOSS: f64 = 25.0;
/// Under this, a mark is often the engine's own error, and has to survive a look of `DOUBTFUL_NODES` at both moves.
const DOUBTFUL_LOSS: f64 = 14.0;
const DOUBTFUL_NODES: u64 = 150_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// Before the move.
    pub position: Position,
    pub played: Move,
    /// For the mover, with the best move.
    pub before: Score,
    /// For the mover, with the move played. Giving mate is `Mate(1)`.
    pub after: Score,
    pub judgement: Option<Judgement>,
    /// From `position`. It starts with `played` if there was nothing better.
    pub best: Vec<Move>,
    /// The best play after the move; empty if the move ends the game or lets a draw be claimed.
    pub refutation: Vec<Move>,
    /// In a review, only a marked move has words.
    pub explanation: Explanation,
    /// Only a review gives any.
    pub praise: Option<String>,
}

impl Verdict {
    /// A retry is right if it loses fewer points than this.
    pub(super) const TOLERANCE: f64 = 4.0;

    /// `before` and `after` are the analyses of the positions on either side of `node`'s move.
    pub(super) fn new(game: &Game, node: NodeId, before: &Analysis, after: &Analysis) -> Verdict {
        let after = after.as_outcome_of(game, node);
        let (position, played) = (*game.position_before(node), game.mv(node));
        let (best, refutation) = (before.line.clone(), after.line.clone());
        let (before, after) = (before.score, after.score.for_previous_mover());
        let (judgement, explanation) = (Judgement::of(before, after), Explanation::default());
        Verdict { position, played, before, after, judgement, best, refutation, explanation, praise: None }
    }

    pub(super) fn case<'a>(&'a self, game: &'a Game, node: NodeId) -> Case<'a> {
        Case { game, node, before: self.before, after: self.after, best: &self.best, refutation: &self.refutation }
    }

    pub(super) fn explained(self, game: &Game, node: NodeId, prober: &Prober) -> Verdict {
        Verdict { explanation: explain(self.case(game, node), prober), ..self }
    }

    /// Points of win%, from 0 to 100.
    pub fn loss(&self) -> f64 {
        figures::loss(self.before, self.after)
    }

    /// Whether the move would do as the answer to a retry.
    pub fn is_right(&self) -> bool {
        self.judgement.is_none() && self.loss() < Verdict::TOLERANCE
    }

    /// Of the position after the move.
    pub fn evaluation(&self) -> Evaluation {
        Evaluation { score: self.outcome().score, turn: !self.position.turn() }
    }

    /// The analysis of the position after the move.
    pub(super) fn outcome(&self) -> Analysis {
        let score = match self.after {
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            score => -score,
        };
        Analysis { score, line: self.refutation.clone() }
    }
}

/// The verdict on the move at `node`, as yet without words. If it is limited by time, it takes twice `time` at most.
pub(super) fn weigh(analyst: &mut Analyst, game: &Game, node: NodeId, time: Duration) -> Result<Verdict, EngineError> {
    let (parent, played) = (game.parent(node).unwrap_or(node), game.mv(node));
    let (first, again) = (analyst.limit(NODES, time * 11 / 20), analyst.limit(NODES, time * 3 / 10));
    let loss = |before: &Analysis, after: &Analysis| figures::loss(before.score, after.score.for_previous_mover());
    // The later position comes first, so that the earlier search starts from what it found.
    let mut after = analyst.look_after(game, parent, played, first)?;
    let mut before = analyst.look(game, parent, first)?.knowing(played, &after);
    let is_suspect =
        loss(&before, &after) >= SUSPECT_LOSS || Verdict::new(game, node, &before, &after).judgement.is_some();
    if let Some(&best) = before.line.first().filter(|_| is_suspect) {
        // The best move is looked at as deeply as the one played, or trouble that was coming anyway would be blamed on it.
        let deeper = analyst.look_after(game, parent, best, again)?.preceded_by(best);
        let has_failed = figures::loss(before.score, deeper.score) >= SUSPECT_LOSS;
        before = if has_failed { analyst.look(game, parent, again)? } else { deeper };
        if loss(&before, &after) < PLAIN_LOSS {
            after = analyst.look_after(game, parent, played, again)?;
        }
        before = before.knowing(played, &after);
    }
    if let Some((limit, &best)) = analyst.extra_limit(DOUBTFUL_NODES).zip(before.line.first())
        && Verdict::new(game, node, &before, &after).judgement.is_some()
        && loss(&before, &after) < DOUBTFUL_LOSS
    {
        after = analyst.look_after(game, parent, played, limit)?;
        before = analyst.look_after(game, parent, best, limit)?.preceded_by(best).knowing(played, &after);
    }
    Ok(Verdict::new(game, node, &before, &after))
}

/// Judges `mv` as the move after `node`; for a bare position, pass `Game::new(position)` and the root. A time is for
/// each of the positions before and after the move. Setting `stop` ends it with `EngineError::Stopped`.
pub(crate) fn judge_move(
    engine: &mut Engine,
    game: &Game,
    node: NodeId,
    mv: Move,
    effort: Effort,
    stop: &AtomicBool,
) -> Result<Verdict, EngineError> {
    let mut game = game.clone();
    let next = game.child_with(node, mv).map_or_else(|| game.add_move(node, mv), Ok);
    let next = next.map_err(|_| EngineError::IllegalRequest(format!("{mv:?}")))?;
    let time = if let Effort::Time(time) = effort { time } else { USUAL_TIME };
    let verdict = Team::new(engine, effort, 1, stop).alone(|analyst| weigh(analyst, &game, next, time))?;
    Ok(verdict.explained(&game, next, &Prober::default()))
}
