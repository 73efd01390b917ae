//! How people choose their moves. The rated levels play by it, and scoresheet repair ranks its guesses by it.
//!
//! `instinct` gives every move a chance at sight, `judgement` weighs the likeliest by short searches, and a
//! `Temperament` says how steadily a player of some rating keeps to the result.

mod deliberation;
pub mod features;
pub mod instinct;
pub mod judgement;
mod player;
mod temperament;
mod weights;

use std::time::Instant;

use super::request::Root;
use super::search::Appraiser;
use super::{Limit, Manner, SearchRequest, SearchResult};
use crate::chess::{Move, Position};
pub use deliberation::Deliberation;
use instinct::Attention;
pub use player::{Pace, RatedPlayer, Recent};
pub use temperament::Temperament;

/// Chasing a bare king for ever teaches nobody anything, so every level has this much technique.
const MATING_SEARCH: Limit = Limit { depth: Some(10), ..Limit::nodes(20_000) };

/// The move of a rated level, and none at full strength. With no seed, it is the move that a person is likeliest to
/// play. It takes a few milliseconds, whatever the limit. The root must have a legal move.
pub(super) fn play(request: &SearchRequest, root: &Root) -> Option<SearchResult> {
    let (began, rating, position) = (Instant::now(), request.level.rating()?, &root.position);
    if request.seed.is_some() && !position.board().side(!position.turn()).has_several() {
        let mut appraiser = Appraiser::new(root);
        let lines = Vec::from_iter(appraiser.best_line(&request.only, MATING_SEARCH));
        return Some(SearchResult::new(lines, appraiser.nodes, began.elapsed()));
    }
    let is_hurried =
        request.limit.clocks.is_some_and(|clocks| Pace::of(clocks.own + 40 * clocks.own_increment) != Pace::Slow);
    let player = RatedPlayer { rating, pace: if is_hurried { Pace::Blitz } else { Pace::Slow } };
    let deliberation = Deliberation::new(root, &request.only, player);
    let mut dice = fastrand::Rng::with_seed(request.seed.unwrap_or(0) ^ position.hash());
    let mut ranked: Vec<_> = deliberation.candidates.iter().zip(&deliberation.careful).collect();
    if request.seed.is_some() {
        ranked[..=drawn(&deliberation.chances(Temperament::at(rating)), &mut dice)].rotate_right(1);
    }
    ranked[usize::from(request.seed.is_some())..].sort_by(|a, b| b.1.total_cmp(a.1));
    let mut manner: Manner = temperament::manner(&deliberation, ranked.first()?.0, rating, &mut dice);
    // The first moves are known by heart.
    manner.thought_percent = manner.thought_percent * position.move_number().clamp(3, 12) / 12;
    let lines = ranked.iter().take(request.lines.max(1)).map(|(candidate, _)| candidate.line.clone()).collect();
    Some(SearchResult { manner: Some(manner), ..SearchResult::new(lines, deliberation.nodes, began.elapsed()) })
}

/// The place of one of `chances`, which add up to 1.
fn drawn(chances: &[f32], dice: &mut fastrand::Rng) -> usize {
    let mut left = dice.f32();
    let is_drawn = |chance: &f32| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(0)
}

/// Turns scores into chances that add up to 1.
#[inline(always)]
pub fn into_chances(scores: &mut [f32]) {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - most).max(-30.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// For each legal move, the negative logarithm of the chance that a club player chooses it.
pub(crate) fn surprises(position: &Position, recent: Recent) -> impl Iterator<Item = (Move, f32)> + use<> {
    /// The share of moves taken to be chosen at random, so that none is out of the question.
    const WHIM: f32 = 0.002;
    let (moves, player) = (position.move_list(), RatedPlayer { rating: 1800, pace: Pace::Slow });
    let chances = instinct::chances(position, recent, player, Attention::Careful, &moves);
    let floor = WHIM / moves.len() as f32;
    moves.into_iter().zip(chances).map(move |(mv, chance)| (mv, -((1.0 - WHIM) * chance + floor).ln()))
}
