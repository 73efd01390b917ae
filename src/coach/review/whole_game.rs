//! Reviewing a main line: a quick look at every position, then a longer one at both sides of each suspect move.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::verdict::Analysis;
use super::{Evaluation, Judgement, Verdict, figures, win_percent};
use crate::chess::ByColor;
use crate::engine::{Engine, EngineError};
use crate::game::{Game, NodeId};

/// The first look at each position. A whole review takes at most three times as long as all its first looks.
pub(crate) const DEFAULT_MOVETIME: Duration = Duration::from_millis(40);

/// A little under an inaccuracy, as the quick look may have underrated the loss.
const SUSPECT_LOSS: f64 = 4.0;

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

/// `on_progress` gets a percentage that never falls. Setting `stop` ends the review with `EngineError::Stopped`.
pub(crate) fn review_game(
    engine: &mut Engine,
    game: &Game,
    movetime: Duration,
    stop: &AtomicBool,
    mut on_progress: impl FnMut(u8),
) -> Result<Review, EngineError> {
    let nodes: Vec<NodeId> = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).collect();
    let plies = nodes.len() - 1;
    engine.new_game();

    // Going backwards lets each search build on what the game went on to show.
    let mut looks = Vec::new();
    for &node in nodes.iter().rev() {
        looks.push(Analysis::of(engine, game, node, movetime, stop)?);
        on_progress((45 * looks.len() / nodes.len()) as u8);
    }
    looks.reverse();

    let mut is_confirmed = vec![false; nodes.len()];
    // Every position may have a second look as long as its first; as much time again goes to those that need it.
    let (mut spare, mut done, mut percent) = (movetime.saturating_mul(nodes.len() as u32), 0, 45);
    loop {
        let settled = settle(game, &nodes, &looks, &is_confirmed);
        let is_suspect = |ply: usize| {
            let outcome = settled[ply + 1].as_outcome_of(game, nodes[ply + 1]);
            let (before, after) = (settled[ply].score, outcome.score.for_previous_mover());
            (win_percent(before) - win_percent(after)).abs() >= SUSPECT_LOSS || Judgement::of(before, after).is_some()
        };
        let borders_suspect = |at: usize| (at.saturating_sub(1)..plies.min(at + 1)).any(is_suspect);
        let waiting: Vec<usize> = (0..nodes.len()).filter(|&at| !is_confirmed[at] && borders_suspect(at)).collect();
        let Some(&at) = waiting.last() else {
            let verdict = |(ply, &node): (usize, &NodeId)| Verdict::new(game, node, &settled[ply], &settled[ply + 1]);
            let start = Evaluation { score: settled[0].score, turn: game.start_position().turn() };
            on_progress(100);
            return Ok(Review { start, verdicts: nodes[1..].iter().enumerate().map(verdict).collect() });
        };
        // Some is held back, as second looks turn up new suspects.
        let extra = (spare / (waiting.len() as u32 * 5 / 4 + 2)).min(movetime.saturating_mul(5));
        looks[at] = Analysis::of(engine, game, nodes[at], movetime + extra, stop)?;
        (is_confirmed[at], spare, done) = (true, spare - extra, done + 1);
        percent = percent.max(45 + 55 * done / (done + waiting.len()));
        on_progress(percent as u8);
    }
}

/// Each look, corrected by the ones after it. A quick look does not overrule a long one.
fn settle(game: &Game, nodes: &[NodeId], looks: &[Analysis], is_confirmed: &[bool]) -> Vec<Analysis> {
    const LONGEST_LINE: usize = 24;
    let mut settled = looks.to_vec();
    for ply in (0..nodes.len() - 1).rev().filter(|&ply| is_confirmed[ply + 1] || !is_confirmed[ply]) {
        let next = nodes[ply + 1];
        settled[ply] = looks[ply].knowing(game.mv(next), &settled[ply + 1].as_outcome_of(game, next));
        settled[ply].line.truncate(LONGEST_LINE);
    }
    settled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::EngineChoice;

    fn review(pgn: &str, stop: bool) -> (Result<Review, EngineError>, Vec<u8>) {
        let game = crate::game::files::Reader::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().read().game;
        let (mut engine, mut percents) = (Engine::start(&EngineChoice::BuiltIn, 1, 1).unwrap(), Vec::new());
        let stop = AtomicBool::new(stop);
        (review_game(&mut engine, &game, Duration::from_millis(20), &stop, |percent| percents.push(percent)), percents)
    }

    #[test]
    fn a_pass_is_not_judged_and_progress_never_falls() {
        let (review, percents) = review("1. f3 -- 2. g4 e5 3. a3 Qh4# 0-1", false);
        let verdicts = review.unwrap().verdicts;
        assert_eq!((verdicts.len(), verdicts[1].judgement, verdicts[5].judgement), (6, None, None));
        assert!(verdicts[4].judgement.is_some() && verdicts[4].explanation.why.contains("Qh4#"));
        assert!(percents.is_sorted() && percents.last() == Some(&100), "{percents:?}");
    }

    /// The last three verdicts on `moves`, in which White is a rook up.
    fn last_verdicts(fen_end: &str, moves: &str) -> [Verdict; 3] {
        let pgn = format!("[FEN \"6k1/5pp1/7p/8/8/7P/5PP1/2R3K1 {fen_end}\"]\n\n{moves} *");
        review(&pgn, false).0.unwrap().verdicts.last_chunk().unwrap().clone()
    }

    #[test]
    fn the_winner_blunders_by_letting_the_loser_complete_a_repetition() {
        let [_, allowing, completing] = last_verdicts("w - - 0 1", "Rc8+ Kh7 Rc1 Kg8 Rc8+ Kh7 Rc1 Kg8");
        assert_eq!((allowing.judgement, completing.judgement), (Some(Judgement::Blunder), None));
        assert_eq!(allowing.explanation.why, "Rc1 lets Black claim a draw by threefold repetition with Kg8.");
        assert_eq!(completing.explanation.why, "With Kg8, Black can claim a draw by threefold repetition.");
    }

    #[test]
    fn the_winner_blunders_by_completing_a_repetition_even_if_the_game_goes_on() {
        let [completing, ..] = last_verdicts("b - - 0 1", "1... Kh7 Rc2 Kg8 Rc1 Kh7 Rc2 Kg8 Rc1 g6 Rc7");
        assert_eq!(completing.judgement, Some(Judgement::Blunder));
        assert_eq!(completing.explanation.why, "Rc1 lets Black claim a draw by threefold repetition.");
    }

    #[test]
    fn the_winner_blunders_by_letting_the_fifty_moves_run_out() {
        let [_, allowing, _] = last_verdicts("b - - 97 90", "90... Kh7 Rc2 Kg8");
        assert_eq!(allowing.judgement, Some(Judgement::Blunder));
        assert!(allowing.explanation.why.contains("the 50-move rule"), "{}", allowing.explanation);
    }

    #[test]
    fn a_stopped_review_has_no_result() {
        assert_eq!(review("1. e4 e5 *", true).0, Err(EngineError::Stopped));
    }
}
