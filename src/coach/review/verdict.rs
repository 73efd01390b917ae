//! Weighing one move against the best.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::explain::{Case, explain};
use super::{Evaluation, Explanation, Judgement, figures};
use crate::chess::{Move, Position};
use crate::engine::{Engine, EngineError, Limit, Score, SearchRequest};
use crate::game::{Game, NodeId};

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
    pub explanation: Explanation,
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
        let judgement = Judgement::of(before, after);
        let explanation = explain(&Case { game, node, before, after, best: &best, refutation: &refutation });
        Verdict { position, played, before, after, judgement, best, refutation, explanation }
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
        let score = match self.after {
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            score => -score,
        };
        Evaluation { score, turn: !self.position.turn() }
    }
}

/// What the engine makes of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Analysis {
    /// For the side to move.
    pub score: Score,
    pub line: Vec<Move>,
}

impl Analysis {
    pub fn of(
        engine: &mut Engine,
        game: &Game,
        node: NodeId,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Analysis, EngineError> {
        let result = engine.search(&SearchRequest::at(game, node, Limit::time(time)), stop, |_| {})?;
        if stop.load(Ordering::Relaxed) {
            return Err(EngineError::Stopped);
        }
        let line = result.lines.into_iter().next().map(|line| line.moves).unwrap_or_default();
        Ok(Analysis { score: result.score, line })
    }

    /// What this analysis of the position at `node` means for the move that led there. An engine plays on past a
    /// third repetition or the fiftieth move, but whichever side stands worse would claim the draw.
    pub fn as_outcome_of(&self, game: &Game, node: NodeId) -> Analysis {
        if game.state_at(node).is_claimable() {
            Analysis { score: Score::Cp(0), line: Vec::new() }
        } else {
            self.clone()
        }
    }

    /// Takes in what is known of the position after `played`. That search saw a ply further, so it has the last word
    /// on that move: the engine's own choice is never called a mistake.
    pub fn knowing(&self, played: Move, next: &Analysis) -> Analysis {
        let score = next.score.for_previous_mover();
        let is_choice = self.line.first().is_none_or(|&best| best == played);
        if played.is_null() {
            Analysis { score, line: Vec::new() }
        } else if is_choice || score.centipawns() >= self.score.centipawns() {
            Analysis { score, line: [&[played], &next.line[..]].concat() }
        } else {
            self.clone()
        }
    }
}

/// Judges `mv` as the move after `node`; for a bare position, pass `Game::new(position)` and the root. The positions
/// before and after the move get `time` each. Setting `stop` ends it with `EngineError::Stopped`.
pub(crate) fn judge_move(
    engine: &mut Engine,
    game: &Game,
    node: NodeId,
    mv: Move,
    time: Duration,
    stop: &AtomicBool,
) -> Result<Verdict, EngineError> {
    let mut game = game.clone();
    let next = game.add_move(node, mv).map_err(|_| EngineError::IllegalRequest(format!("{mv:?}")))?;
    // The later position comes first, so that the earlier search starts from what it found.
    let after = Analysis::of(engine, &game, next, time, stop)?;
    let before = Analysis::of(engine, &game, node, time, stop)?.knowing(mv, &after.as_outcome_of(&game, next));
    Ok(Verdict::new(&game, next, &before, &after))
}

#[cfg(test)]
impl Analysis {
    /// `line` is SAN, parted by spaces.
    pub fn of_text(start: &Position, score: Score, line: &str) -> Analysis {
        let play = |position: &mut Position, san| {
            let mv = position.parse_move(san).unwrap_or_else(|refusal| panic!("{san} in {line}: {refusal}"));
            *position = position.after(mv);
            Some(mv)
        };
        Analysis { score, line: line.split_whitespace().scan(*start, play).collect() }
    }
}
