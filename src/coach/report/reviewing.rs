//! Reviewing those of a player's games that have no review yet.

use std::sync::atomic::AtomicBool;

use super::kept::{KeptReviews, bare};
use super::played::Played;
use super::{PlayersGames, Report};
use crate::coach::review::{Effort, annotate, has_current_review, review_game};
use crate::engine::{Engine, EngineError};
use crate::game::Game;

#[derive(Clone, Debug)]
pub(crate) struct ReportProgress {
    /// How many games have a review, and how many are to have one.
    pub done: usize,
    pub total: usize,
    /// On the games that are done, if any are.
    pub so_far: Option<Report>,
}

/// Reviews the latest games first, and keeps each review as soon as it is made. `on_progress` hears before each game.
/// Setting `stop` ends it with `EngineError::Stopped`.
pub(crate) fn review_selection(
    selection: &PlayersGames,
    engine: &mut Engine,
    (effort, cores): (Effort, usize),
    kept: &KeptReviews,
    stop: &AtomicBool,
    mut on_progress: impl FnMut(ReportProgress),
) -> Result<Report, EngineError> {
    let digest = |index: usize, game: Game| {
        let selected = &selection.games[index];
        Played::new(selected.number, game, selected.color, selection.rating)
    };
    let with_tags = |mut reviewed: Game, original: Game| {
        reviewed.tags = original.tags;
        reviewed
    };
    let known = |index: usize| match selection.games[index].entry.read().game {
        game if has_current_review(&game) => Some(digest(index, game)),
        game => Some(digest(index, with_tags(kept.find(&bare(&game))?, game))),
    };
    let mut played: Vec<Option<Played>> = (0..selection.count()).map(known).collect();
    let report = |played: &[Option<Played>]| Report::new(selection, &Vec::from_iter(played.iter().flatten()));
    let mut failure = None;
    for index in (0..played.len()).rev() {
        if played[index].is_some() {
            continue;
        }
        let done = played.iter().flatten().count();
        on_progress(ReportProgress { done, total: played.len(), so_far: (done > 0).then(|| report(&played)) });
        // The game may stand twice in the file, or another copy of the program may have got to it.
        played[index] = known(index);
        if played[index].is_none() {
            let original = selection.games[index].entry.read().game;
            let (bare, mut reviewed) = (bare(&original), bare(&original));
            annotate(&mut reviewed, &review_game(engine, &bare, (effort, cores), stop, drop)?);
            failure = kept.keep(&bare, &reviewed).err().or(failure);
            played[index] = Some(digest(index, with_tags(reviewed, original)));
        }
    }
    let mut report = report(&played);
    report.notes.extend(failure.map(|why| format!("The reviews could not be kept for next time: {why}")));
    Ok(report)
}
