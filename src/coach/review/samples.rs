//! What an engine with random opinions would find, with no search.

use fastrand::Rng;

use super::analyst::Analysis;
use super::explain::Prober;
use super::{Alternative, Evaluation, Review, Verdict, alternatives};
use crate::chess::{Move, Position};
use crate::engine::{Line, Score};
use crate::game::{Game, NodeId};

fn hasty_prober() -> Prober {
    Prober::with_nodes(0)
}

fn any_analysis(position: &Position, dice: &mut Rng) -> Analysis {
    let (mut end, mut line) = (*position, Vec::new());
    for _ in 0..dice.usize(1..9) {
        // Captures make for more to explain.
        let Some(mv) = end.legal_moves().max_by_key(|&mv| dice.u32(..8) + 4 * u32::from(end.captured(mv).is_some()))
        else {
            break;
        };
        end = end.after(mv);
        line.push(mv);
    }
    let score = match dice.u8(..8) {
        _ if position.is_checkmate() => Score::Mate(0),
        _ if line.is_empty() => Score::Cp(0),
        0 => Score::Mate(dice.i32(1..5) * if dice.bool() { 1 } else { -1 }),
        _ => Score::Cp(dice.i32(-600..600)),
    };
    Analysis { score, line }
}

/// None if `mv` cannot be played after `node`.
pub(crate) fn any_verdict(game: &Game, node: NodeId, mv: Move, dice: &mut Rng) -> Option<Verdict> {
    let mut game = game.clone();
    let next = game.add_move(node, mv).ok()?;
    let after = any_analysis(game.position(next), dice);
    let verdict = Verdict::new(&game, next, &any_analysis(game.position(node), dice).knowing(mv, &after), &after);
    let praise = (verdict.judgement.is_none() && dice.bool()).then(|| "That is the only good move.".into());
    Some(Verdict { praise, ..verdict.explained(&game, next, &hasty_prober()) })
}

/// Of the first moves alone.
pub(crate) fn any_review(game: &Game, dice: &mut Rng) -> Review {
    let start = Evaluation { score: Score::Cp(dice.i32(-50..50)), turn: game.start_position().turn() };
    let verdict = |node| any_verdict(game, game.parent(node)?, game.mv(node), dice);
    Review { start, verdicts: game.line_after(NodeId::ROOT).take(12).map_while(verdict).collect() }
}

pub(crate) fn any_alternatives(game: &Game, node: NodeId, dice: &mut Rng) -> Vec<Alternative> {
    let mut lines: Vec<Line> = Vec::new();
    for _ in 0..dice.usize(..5) {
        let Analysis { score, line: moves } = any_analysis(game.position(node), dice);
        if !moves.is_empty() && lines.iter().all(|line| line.moves[0] != moves[0]) {
            lines.push(Line { score, depth: 1, moves });
        }
    }
    alternatives::compare(game, node, lines, None, hasty_prober)
}
