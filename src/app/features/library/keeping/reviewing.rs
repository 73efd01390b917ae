//! Reviewing games of the list in the background, and writing the reviews into their file as one change.

use super::{ReviewListed, ReviewedGames};
use crate::app::core::{Core, Pending, Reply, command, file_name};
use crate::app::features::library::{Library, Listing, LocateGames};
use crate::app::widgets::{Confirm, Tone};
use crate::library::{FoundGames, games, grouped};

pub(in crate::app::features::library) struct ListReview {
    job: Pending,
    done: usize,
    count: usize,
}

impl ListReview {
    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn notice(&self, core: &Core) -> String {
        // While a dialog is open, the key closes that instead.
        let place = if core.dialogs.is_empty() { "" } else { " at the board" };
        let (game, count) = (grouped(self.done + 1), grouped(self.count));
        format!(
            "Reviewing game {game} of {count}. {}{place} stops, and keeps what is done",
            core.label(command::CANCEL)
        )
    }
}

impl Library {
    pub(in crate::app::features::library) fn ask_to_review(&mut self, core: &mut Core, listing: Listing) -> Reply {
        if self.is_reviewing() {
            return Err("The last games are still being reviewed".into());
        }
        self.wait_for(core, "Finding the games", LocateGames(listing), |_, core, found| {
            let found = found?;
            let question = format!(
                "Review {}, and write the findings into {}?\nIt takes some seconds a game, and you can carry on \
                 meanwhile, but not leave. Your own comments and the other games stay as they are.",
                games(found.count()),
                file_name(found.path()),
            );
            let start = move |library: &mut Library, core: &mut Core| library.start_review(core, found.clone());
            core.open(Confirm::new("Review games", question).answer('y', "Review", start))
        })
    }

    fn start_review(&mut self, core: &mut Core, games: FoundGames) -> Reply {
        let count = games.count();
        let on_progress = |library: &mut Library, _: &mut Core, done| {
            library.review.iter_mut().for_each(|review| review.done = done);
            Ok(())
        };
        let job =
            core.start_watched(ReviewListed { engine: core.engine(), games }, on_progress, |library, core, outcome| {
                library.review = None;
                library.write_reviews(core, outcome?)
            });
        self.review = Some(ListReview { job, done: 0, count });
        core.say("Reviewing")
    }

    pub(in crate::app::features::library) fn stop_review(&mut self, core: &mut Core) -> Reply {
        self.review.iter().for_each(|review| core.hurry(&review.job));
        core.say("Stopping the review")
    }

    fn write_reviews(
        &mut self,
        core: &mut Core,
        ReviewedGames { change, known, unfit, failure }: ReviewedGames,
    ) -> Reply {
        let notes = [
            (known > 0).then(|| format!("{} had a review already", games(known))),
            (unfit > 0).then(|| format!("Left out {}, broken or with no moves", games(unfit))),
            failure,
        ];
        let notes = String::from_iter(notes.into_iter().flatten().map(|note| format!(". {note}")));
        match change {
            Some(change) => self.make(core, change, notes),
            None => core.say_in(Tone::Warning, format!("No review was written{notes}")),
        }
    }
}
