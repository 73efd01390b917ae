//! Planning changes to a file of games, making them, and taking them back.

use std::path::Path;
use std::sync::Arc;

use super::service::IndexService;
use super::tasks::{IndexJob, NotYet, Rest};
use crate::app::features::library::{
    FindLastChange, MakeChange, PlanChore, RescueGames, ReviewListed, ReviewedGames, UndoChange,
};
use crate::coach::review::{Effort, all_cores, annotate, has_current_review, review_game};
use crate::game::Content;
use crate::library::{Keeper, NewVersions};
use crate::runtime::jobs::engines::{Loan, Role};
use crate::runtime::jobs::worker::{Answer, Worker};
use crate::storage::LastChange;

impl IndexJob for PlanChore {
    fn paths(&self) -> Vec<&Path> {
        vec![&self.listing.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let ((index, hits), chore) = (service.all_listed(&self.listing)?, self.chore.clone());
        Ok(Box::new(move |worker| {
            Keeper { index: &index, disk: &*worker.disk, stop: &worker.stop }.propose(&chore, &hits)
        }))
    }
}

fn in_words<T>(outcome: Result<T, impl ToString>) -> Result<T, String> {
    outcome.map_err(|error| error.to_string())
}

pub(in crate::runtime::jobs) fn make_change(job: MakeChange, worker: &Worker<MakeChange>) -> Answer<MakeChange> {
    in_words(job.change.make(&*worker.disk, &worker.folders, &job.open))
}

pub(in crate::runtime::jobs) fn find_last_change(
    job: FindLastChange,
    worker: &Worker<FindLastChange>,
) -> Answer<FindLastChange> {
    in_words(LastChange::find(&*worker.disk, &worker.folders, job.0.as_deref()))
}

pub(in crate::runtime::jobs) fn undo_change(job: UndoChange, worker: &Worker<UndoChange>) -> Answer<UndoChange> {
    in_words(job.change.take_back(&*worker.disk, &worker.folders, &job.open))
}

pub(in crate::runtime::jobs) fn rescue_games(job: RescueGames, worker: &Worker<RescueGames>) -> Answer<RescueGames> {
    in_words(job.0.rescue_games(&*worker.disk, &worker.folders))
}

/// When it is stopped, or the engine fails, it answers with the games that are done.
pub(in crate::runtime::jobs) fn review(
    job: ReviewListed,
    worker: &Worker<ReviewListed>,
    loan: &mut Loan,
) -> Answer<ReviewListed> {
    let (engine, mut versions) = (loan.engine_as(Role::Reviewer), NewVersions::default());
    let change = |versions: &NewVersions| in_words(versions.change(&*worker.disk, &job.games, "Reviewed"));
    // A file that cannot take the reviews is refused before any time is spent.
    change(&versions)?;
    let mut outcome = ReviewedGames::default();
    for (done, entry) in in_words(job.games.entries())?.enumerate() {
        worker.report(done);
        let Ok(entry) = entry.map_err(|error| outcome.failure = Some(error.to_string())) else { break };
        let mut read = entry.read();
        if read.problem.is_some() || entry.has_unreadable_text() || read.game.moves().next().is_none() {
            outcome.unfit += 1;
        } else if has_current_review(&read.game) {
            outcome.known += 1;
        } else if !versions.has(&entry) {
            match review_game(engine, &read.game, (Effort::Usual, all_cores()), &worker.stop, drop) {
                Ok(review) => _ = annotate(&mut read.game, &review),
                Err(error) => {
                    outcome.failure = (!worker.is_stopped()).then(|| error.to_string());
                    break;
                }
            }
            outcome.unfit += usize::from(versions.add(&entry, &Content::Game(read.game)).is_err());
        }
    }
    Ok(ReviewedGames { change: change(&versions)?.map(Arc::new), ..outcome })
}
