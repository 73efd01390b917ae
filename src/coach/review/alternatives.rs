//! What else was possible: the best few moves of a position, beside the one played.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::explain::{Case, summary};
use super::{Evaluation, Judgement};
use crate::chess::Move;
use crate::engine::{Engine, EngineError, Limit, Line, Score, SearchRequest};
use crate::game::{Game, NodeId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alternative {
    /// The move and the play that follows; never empty.
    pub line: Vec<Move>,
    pub evaluation: Evaluation,
    /// Against the best of them.
    pub judgement: Option<Judgement>,
    /// What it achieves or allows, to follow its name: "forks the king and the rook on a8".
    pub summary: String,
}

/// The best `count` moves after `node`, and `played` in any case, the best first. It takes about `time`.
pub(crate) fn alternatives(
    engine: &mut Engine,
    game: &Game,
    node: NodeId,
    played: Option<Move>,
    count: usize,
    time: Duration,
    stop: &AtomicBool,
) -> Result<Vec<Alternative>, EngineError> {
    let position = game.position(node);
    let request = SearchRequest { lines: count, ..SearchRequest::at(game, node, Limit::time(time * 3 / 4)) };
    let mut lines = engine.search(&request, stop, |_| {})?.lines;
    let is_missing = |mv: &Move| position.is_legal(*mv) && lines.iter().all(|line| line.moves[0] != *mv);
    if let Some(mv) = played.filter(is_missing)
        && !lines.is_empty()
    {
        // Not every engine can be held to one move, so the position after it is searched.
        let mut request = SearchRequest::at(game, node, Limit::time(time / 4));
        request.moves.push(mv);
        let reply = engine.search(&request, stop, |_| {})?;
        let moves = std::iter::once(mv).chain(reply.lines.into_iter().take(1).flat_map(|line| line.moves)).collect();
        lines.push(Line { score: reply.score.for_previous_mover(), depth: 0, moves });
    }
    if stop.load(Ordering::Relaxed) {
        return Err(EngineError::Stopped);
    }
    Ok(compare(game, node, lines))
}

/// Orders the engine's `lines` after `node`, and describes each against the best.
pub(super) fn compare(game: &Game, node: NodeId, mut lines: Vec<Line>) -> Vec<Alternative> {
    let (position, mut game) = (game.position(node), game.clone());
    for line in &mut lines {
        // A search of the position after the move plays on, where the side that stands worse would claim the draw.
        if game.state_after(node, line.moves[0]).is_some_and(|state| state.is_claimable()) {
            line.score = Score::Cp(0);
            line.moves.truncate(1);
        }
    }
    lines.sort_by_key(|line| Reverse(line.score.centipawns()));
    let describe = |line: &Line| {
        let (best, node) = (&lines[0], game.add_move(node, line.moves[0]).ok()?);
        let (before, after, refutation) = (best.score, line.score, &line.moves[1..]);
        Some(Alternative {
            line: line.moves.clone(),
            evaluation: Evaluation { score: after, turn: position.turn() },
            judgement: Judgement::of(before, after),
            summary: summary(&Case { game: &game, node, before, after, best: &best.moves, refutation }),
        })
    };
    lines.iter().filter_map(describe).collect()
}
