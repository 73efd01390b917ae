//! Reviewing a main line: a quick look at every position, and then a long one at each move that matters.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::analyst::{Analysis, Analyst, Effort, Team};
use super::explain::{Prober, may_deserve_praise, praise};
use super::verdict::{SUSPECT_LOSS, weigh};
use super::{Evaluation, Judgement, Verdict, figures, win_percent};
use crate::chess::ByColor;
use crate::engine::{Engine, EngineError};
use crate::game::{Game, NodeId};

const QUICK_NODES: u64 = 10_000;
/// The quick look of an outside engine that is given no time.
const QUICK_TIME: Duration = Duration::from_millis(40);
/// The quick looks are shared out in stretches of so many positions. It is fixed, so that the cores make no difference.
const STRETCH: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Review {
    pub start: Evaluation,
    /// One for each move of the main line.
    pub verdicts: Vec<Verdict>,
}

impl Review {
    pub fn accuracy(&self) -> ByColor<Option<f64>> {
        let later = self.verdicts.iter().map(Verdict::evaluation);
        figures::game_accuracy(&std::iter::once(self.start).chain(later).collect::<Vec<_>>())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ReviewNews {
    /// It never falls.
    Percent(u8),
    /// The move at this node is marked, and the finished review will say the same of it.
    Mark(NodeId, Box<Verdict>),
}

struct Reviewer<'a> {
    game: &'a Game,
    /// The root, and then each move.
    nodes: Vec<NodeId>,
    /// One for each node.
    looks: Vec<Analysis>,
    /// One for each move, once it has had its long look.
    weighed: Vec<Option<Verdict>>,
    /// For each move, whether the quick look found that it may be worth praise.
    is_notable: Vec<bool>,
}

/// A time is the first look at each position, and all the looks together take at most three times as long as those.
/// Setting `stop` ends the review with `EngineError::Stopped`.
pub(crate) fn review_game(
    engine: &mut Engine,
    game: &Game,
    (effort, cores): (Effort, usize),
    stop: &AtomicBool,
    mut on_news: impl FnMut(ReviewNews),
) -> Result<Review, EngineError> {
    let nodes: Vec<NodeId> = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).collect();
    let (count, time) = (nodes.len(), if let Effort::Time(time) = effort { time } else { QUICK_TIME });
    engine.new_game();
    let mut team = Team::new(engine, effort, cores, stop);
    let (mut looks, mut is_notable, mut done) = (vec![Analysis::DRAW; count], vec![false; count], 0);

    let stretches: Vec<Range<usize>> =
        (0..count).step_by(STRETCH).rev().map(|at| at..count.min(at + STRETCH)).collect();
    let look = |analyst: &mut Analyst, stretch: &Range<usize>| look_over(analyst, game, &nodes, stretch.clone(), time);
    team.share(&stretches, look, |stretch, found| {
        for (at, (look, notable)) in stretch.clone().rev().zip(found) {
            (looks[at], is_notable[at]) = (look, notable);
        }
        done += stretch.len();
        on_news(ReviewNews::Percent((20 * done / count) as u8));
    })?;

    let mut reviewer = Reviewer { game, nodes, looks, weighed: vec![None; count - 1], is_notable };
    let (mut spare, mut done, mut percent) = (time.saturating_mul(2 * count as u32), 0, 20);
    while let waiting @ [_, ..] = &reviewer.waiting()[..] {
        // Some is held back, as long looks turn up new suspects.
        let each = (spare / (waiting.len() as u32 * 5 / 4 + 1) / 2).min(time.saturating_mul(6));
        spare -= each * 2 * waiting.len() as u32;
        let (total, mut found) = (done + waiting.len() + 1, Vec::new());
        team.share(
            waiting,
            |analyst, &ply| reviewer.judge(analyst, ply, each),
            |&ply, verdict: Verdict| {
                if verdict.judgement.is_some() {
                    on_news(ReviewNews::Mark(reviewer.nodes[ply + 1], Box::new(verdict.clone())));
                }
                found.push((ply, verdict));
                done += 1;
                percent = percent.max(20 + 75 * done / total);
                on_news(ReviewNews::Percent(percent as u8));
            },
        )?;
        found.into_iter().for_each(|(ply, verdict)| reviewer.weighed[ply] = Some(verdict));
    }

    let mut verdicts: Vec<Verdict> = (0..count - 1).map(|ply| reviewer.verdict(ply)).collect();
    let follows_error = |ply: usize| ply > 0 && verdicts[ply - 1].judgement >= Some(Judgement::Mistake);
    let good: Vec<usize> = (0..count - 1).filter(|&ply| follows_error(ply) || reviewer.is_notable[ply]).collect();
    let mut praised = Vec::new();
    let commend = |_: &mut Analyst, &ply: &usize| {
        Ok(praise(verdicts[ply].case(game, reviewer.nodes[ply + 1]), follows_error(ply), &Prober::default()))
    };
    team.share(&good, commend, |&ply, words| praised.push((ply, words)))?;
    praised.into_iter().for_each(|(ply, words)| verdicts[ply].praise = words);

    on_news(ReviewNews::Percent(100));
    let score = verdicts.first().map_or(reviewer.looks[0].score, |first| first.before);
    Ok(Review { start: Evaluation { score, turn: game.start_position().turn() }, verdicts })
}

/// The quick look at each position of `stretch` from the last to the first, so that each search builds on what the game
/// went on to show; and whether the move that was played there may be worth praise.
fn look_over(
    analyst: &mut Analyst,
    game: &Game,
    nodes: &[NodeId],
    stretch: Range<usize>,
    time: Duration,
) -> Result<Vec<(Analysis, bool)>, EngineError> {
    let prober = Prober::with_nodes(QUICK_NODES / 3);
    let look_at = |at: usize| {
        let look = analyst.look(game, nodes[at], analyst.limit(QUICK_NODES, time))?;
        let chosen = nodes.get(at + 1).filter(|&&next| look.line.first() == Some(&game.mv(next)));
        let is_notable = chosen.is_some_and(|&next| {
            let second = || prober.best_of(game.position(nodes[at]), |mv| mv != game.mv(next)).map(|line| line.score);
            may_deserve_praise(game, next, look.score, second)
        });
        Ok((look, is_notable))
    };
    stretch.rev().map(look_at).collect()
}

impl Reviewer<'_> {
    fn judge(&self, analyst: &mut Analyst, ply: usize, time: Duration) -> Result<Verdict, EngineError> {
        let node = self.nodes[ply + 1];
        let verdict = weigh(analyst, self.game, node, time)?;
        Ok(if verdict.judgement.is_some() { verdict.explained(self.game, node, &Prober::default()) } else { verdict })
    }

    /// The best that is known of the position before the move at `ply`.
    fn position_at(&self, ply: usize) -> Analysis {
        let weighed = |ply: usize| self.weighed.get(ply)?.as_ref();
        match (ply.checked_sub(1).and_then(weighed), weighed(ply)) {
            (_, Some(next)) => Analysis { score: next.before, line: next.best.clone() },
            (Some(last), _) if !last.refutation.is_empty() => last.outcome(),
            _ => self.looks[ply].clone(),
        }
    }

    fn verdict(&self, ply: usize) -> Verdict {
        self.weighed[ply].clone().unwrap_or_else(|| {
            let node = self.nodes[ply + 1];
            let after = self.position_at(ply + 1).as_outcome_of(self.game, node);
            Verdict::new(self.game, node, &self.position_at(ply).knowing(self.game.mv(node), &after), &after)
        })
    }

    /// The moves that need a long look and have had none, the largest swing first.
    fn waiting(&self) -> Vec<usize> {
        let swing = |ply: usize| {
            let verdict = self.verdict(ply);
            let swing = win_percent(self.position_at(ply).score) - win_percent(verdict.after);
            let is_suspect = verdict.judgement.is_some() || swing >= SUSPECT_LOSS || swing <= -2.0 * SUSPECT_LOSS;
            (!verdict.played.is_null() && (is_suspect || self.is_notable[ply])).then_some((swing, ply))
        };
        let mut swings: Vec<(f64, usize)> =
            (0..self.weighed.len()).filter(|&ply| self.weighed[ply].is_none()).filter_map(swing).collect();
        swings.sort_by(|a, b| b.0.total_cmp(&a.0));
        swings.into_iter().map(|(_, ply)| ply).collect()
    }
}

#[cfg(test)]
mod tests;
