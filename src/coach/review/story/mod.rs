//! What a reviewed game comes to: where it left the known openings, how each phase went, and what decided it. It is all
//! read from the game's notes, so a review of any release has a story.

use super::{Finding, Judgement, MoveScore, Phase, evaluation_at, findings};
use crate::chess::{ByColor, Color};
use crate::game::{Game, NodeId};
use crate::library::{Opening, Openings};

const MOST_MOMENTS: usize = 5;
/// A fault that comes back within so many half-moves has never gone away.
const REPEAT_PLIES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Story {
    pub departure: Option<Departure>,
    /// Each side's accuracy in the phases that the game reached.
    pub phases: Vec<(Phase, ByColor<Option<f64>>)>,
    /// In the order of the game.
    pub moments: Vec<Finding>,
}

/// Where a game left the table of openings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Departure {
    /// The last name that the game had.
    pub opening: Opening,
    /// The first move after the last known position; none if the game ended there.
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScoredMove {
    pub node: NodeId,
    pub phase: Phase,
    pub score: MoveScore,
}

impl Story {
    pub fn of(game: &Game, openings: &Openings) -> Story {
        let moves = scored_moves(game);
        let of_phase = |phase: Phase| {
            let of_side = |side: Color| {
                MoveScore::accuracy(
                    moves.iter().filter(|it| it.phase == phase && it.score.mover == side).map(|it| it.score),
                )
            };
            moves.iter().any(|it| it.phase == phase).then(|| (phase, ByColor::from_fn(of_side)))
        };
        let phases = Phase::ALL.into_iter().filter_map(of_phase).collect();
        Story { departure: Departure::of(game, openings), phases, moments: key_moments(game, None) }
    }
}

impl Departure {
    pub fn of(game: &Game, openings: &Openings) -> Option<Departure> {
        let early: Vec<NodeId> = game.line_after(NodeId::ROOT).take(openings.depth()).collect();
        let opening = early.iter().rev().find_map(|&node| openings.at(game.position(node)))?.clone();
        let last_known = early.iter().rfind(|&&node| openings.knows(game.position(node)))?;
        Some(Departure { opening, node: game.next(*last_known) })
    }

    /// "Italian Game: Two Knights Defence. White left it with 5.h3."
    pub fn words(&self, game: &Game) -> String {
        let name = &self.opening.name;
        match self.node {
            Some(node) => {
                format!(
                    "{name}. {} left the named lines with {}.",
                    game.position_before(node).turn(),
                    game.numbered_san(node)
                )
            }
            None => format!("{name}, to the end."),
        }
    }
}

/// The moves of the main line, as far as it has evaluations.
pub(crate) fn scored_moves(game: &Game) -> Vec<ScoredMove> {
    let nodes = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT));
    let (nodes, evaluations): (Vec<_>, Vec<_>) =
        nodes.map_while(|node| Some((node, evaluation_at(game, node)?))).unzip();
    let mut phase = Phase::Opening;
    let scored = |(&node, score)| {
        phase = phase.max(Phase::of(game.position_before(node)));
        ScoredMove { node, phase, score }
    };
    nodes.iter().skip(1).zip(MoveScore::between(&evaluations)).map(scored).collect()
}

/// Whether `later` is the fault of `earlier` over again: the same thing is still there to be taken, or the same move
/// to be played.
fn is_repeat(game: &Game, earlier: &Finding, later: &Finding) -> bool {
    let victim = |finding: &Finding| {
        let reply = *finding.refutation.first()?;
        Some((reply.to(), game.position(finding.node).captured(reply)?))
    };
    let is_same_reply = earlier.refutation.first().is_some_and(|reply| later.refutation.first() == Some(reply))
        || victim(earlier).is_some_and(|piece| victim(later) == Some(piece));
    let is_same_chance =
        earlier.best.destination() == later.best.destination() && earlier.best.kind() == later.best.kind();
    let is_same = match (earlier.kind.is_missed_chance(), later.kind.is_missed_chance()) {
        (true, true) => is_same_chance,
        (false, false) => is_same_reply,
        _ => earlier.best == later.best,
    };
    is_same
        && earlier.mover == later.mover
        && game.ancestry(later.node).take(REPEAT_PLIES + 1).any(|it| it == earlier.node)
}

/// The findings with each lasting fault counted once, where it first arose, and at the most that it ever cost.
pub(crate) fn without_repeats(game: &Game, findings: Vec<Finding>) -> Vec<Finding> {
    // Each fault's first finding, and its latest.
    let mut faults: Vec<(Finding, Finding)> = Vec::new();
    for finding in findings {
        match faults.iter_mut().rev().take(REPEAT_PLIES).find(|(_, latest)| is_repeat(game, latest, &finding)) {
            Some((first, latest)) => {
                (first.loss, first.judgement) = (first.loss.max(finding.loss), first.judgement.max(finding.judgement));
                *latest = finding;
            }
            None => faults.push((finding.clone(), finding)),
        }
    }
    faults.into_iter().map(|(first, _)| first).collect()
}

/// The one to five marked moves that did most to decide the game, of one side or both; none if no move is marked.
pub(crate) fn key_moments(game: &Game, side: Option<Color>) -> Vec<Finding> {
    let mut weighed: Vec<(f64, usize, Finding)> = without_repeats(game, findings(game))
        .into_iter()
        .filter(|finding| side.is_none_or(|side| side == finding.mover))
        .enumerate()
        .map(|(place, finding)| (decisiveness(game, &finding), place, finding))
        .collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let greatest = weighed.first().map_or(0.0, |first| first.0);
    let matters = |(weight, _, finding): &(f64, usize, Finding)| {
        *weight >= 0.4 * greatest && finding.judgement >= Judgement::Mistake
    };
    let mut moments: Vec<_> = weighed.into_iter().enumerate().filter(|(rank, it)| *rank == 0 || matters(it)).collect();
    moments.truncate(MOST_MOMENTS);
    moments.sort_by_key(|(_, (_, place, _))| *place);
    moments.into_iter().map(|(_, (_, _, finding))| finding).collect()
}

/// The loss, counted in full only as far as it lasted: an error that is handed straight back decides nothing.
fn decisiveness(game: &Game, finding: &Finding) -> f64 {
    let chances = |node| Some(evaluation_at(game, node)?.win_percent(finding.mover));
    let (Some(before), Some(after)) = (game.parent(finding.node).and_then(chances), chances(finding.node)) else {
        return finding.loss;
    };
    let best_later = game.line_after(finding.node).take(REPEAT_PLIES).filter_map(chances).fold(after, f64::max);
    let lasting = (before - best_later).clamp(0.0, finding.loss);
    0.45 * finding.loss + 0.55 * lasting
}

#[cfg(test)]
mod tests;
