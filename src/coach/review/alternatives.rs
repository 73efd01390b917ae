//! What else was possible: the best few moves of a position, beside the one played.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::analyst::{Effort, Team};
use super::explain::{Case, Prober, summary};
use super::{Evaluation, Judgement, evaluation_at, finding_at, is_reviewed, judge_move};
use crate::chess::Move;
use crate::engine::{Engine, EngineError, Line, Score, SearchRequest};
use crate::game::{Game, NodeId};

const NODES: u64 = 400_000;
const TIME: Duration = Duration::from_millis(500);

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

/// The best `count` moves after `node`, and `played` in any case, the best first. What it says of the move played and
/// of the best one is what a review says.
pub(crate) fn alternatives(
    engine: &mut Engine,
    game: &Game,
    node: NodeId,
    played: Option<Move>,
    count: usize,
    stop: &AtomicBool,
) -> Result<Vec<Alternative>, EngineError> {
    let (_, mut lines) = Team::new(engine, Effort::Usual, 1, stop).alone(|analyst| {
        analyst.lines(&SearchRequest { lines: count, ..SearchRequest::at(game, node, analyst.limit(NODES, TIME)) })
    })?;
    let Some(played) = played.filter(|&mv| game.position(node).is_legal(mv) && !lines.is_empty()) else {
        return Ok(compare(game, node, lines, None, Prober::default));
    };
    let verdict = judge_move(engine, game, node, played, Effort::Usual, stop)?;
    let line = |score, moves| Line { score, depth: 0, moves };
    let mut actual = line(verdict.after, [&[played], &verdict.refutation[..]].concat());
    let (mut best, mut judgement) = (line(verdict.before, verdict.best), verdict.judgement);

    // The review may be another engine's, or have had only a quick look at this move. It has the last word all the same.
    let reviewed = game.child_with(node, played).filter(|&child| is_reviewed(game) && game.is_main_line(child));
    if let Some((child, evaluation)) = reviewed.and_then(|child| Some((child, evaluation_at(game, child)?))) {
        let finding = finding_at(game, child);
        let is_agreed =
            finding.as_ref().map(|it| (it.judgement, it.best)) == judgement.zip(best.moves.first().copied());
        (actual.score, judgement) = (evaluation.score.for_previous_mover(), finding.as_ref().map(|it| it.judgement));
        let before = evaluation_at(game, node).map_or(best.score, |evaluation| evaluation.score);
        match finding {
            _ if is_agreed => {}
            Some(finding) => {
                let other = judge_move(engine, game, node, finding.best, Effort::Usual, stop)?;
                best = line(before, [&[finding.best], &other.refutation[..]].concat());
            }
            None => best.score = before,
        }
    }
    let top = std::cmp::max_by_key(best.score, actual.score, |score| score.centipawns());
    lines.retain(|other| other.moves[0] != played && other.moves.first() != best.moves.first());
    for other in &mut lines {
        other.score = std::cmp::min_by_key(other.score, top, |score| score.centipawns());
    }
    let mut all = if best.moves.first().is_none_or(|&mv| mv == played) { vec![actual] } else { vec![best, actual] };
    all.extend(lines);
    all.sort_by_key(|line| Reverse(line.score.centipawns()));
    let kept = all.into_iter().enumerate().filter(|(rank, line)| *rank < count || line.moves[0] == played);
    Ok(compare(game, node, kept.map(|(_, line)| line).collect(), Some((played, judgement)), Prober::default))
}

/// Orders the engine's `lines` after `node`, and describes each against the best. One move's judgement may be `given`.
pub(super) fn compare(
    game: &Game,
    node: NodeId,
    mut lines: Vec<Line>,
    given: Option<(Move, Option<Judgement>)>,
    prober: fn() -> Prober,
) -> Vec<Alternative> {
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
        let given = given.filter(|given| given.0 == line.moves[0]).map(|given| given.1);
        let (after, refutation) = (line.score, &line.moves[1..]);
        let before = if given == Some(None) { after } else { best.score };
        Some(Alternative {
            line: line.moves.clone(),
            evaluation: Evaluation { score: after, turn: position.turn() },
            judgement: given.unwrap_or(Judgement::of(before, after)),
            summary: summary(Case { game: &game, node, before, after, best: &best.moves, refutation }, &prober()),
        })
    };
    lines.iter().filter_map(describe).collect()
}
