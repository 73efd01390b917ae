//! The moves of a file's games with their figures, followed from position to position.

use super::Explorer;
use crate::app::core::{Core, Pending};
use crate::app::features::library::jobs::Explored;
use crate::app::features::library::{Indexing, Library, WatchPosition};
use crate::chess::Position;
use crate::library::Exploration;

#[derive(Default)]
pub(super) struct Feed {
    watched: Option<(WatchPosition, Pending)>,
    /// The last answer stays in sight, dimmed, until the next comes, so that the panel does not flicker.
    pub answer: Option<(Position, Explored)>,
    is_answered: bool,
}

impl Feed {
    /// `own` finds this feed again when an answer comes.
    pub fn follow(&mut self, core: &mut Core, wanted: Option<WatchPosition>, own: fn(&mut Explorer) -> &mut Feed) {
        self.watched.take_if(|(watched, _)| Some(&*watched) != wanted.as_ref());
        if let (None, Some(job)) = (&self.watched, wanted) {
            let position = job.position;
            let show = move |library: &mut Library, _: &mut Core, answer: Explored| {
                if let Some(feed) = library.explorer.as_mut().map(own) {
                    feed.is_answered = !matches!(answer, Ok((_, Indexing::Running { .. })));
                    feed.answer = Some((position, answer));
                }
                Ok(())
            };
            self.watched = Some((job.clone(), core.start_watched(job, show, |_, _, ended| Ok(ended?))));
            self.is_answered = false;
        }
    }

    pub fn stop(&mut self) {
        self.watched = None;
    }

    pub fn is_awaited(&self) -> bool {
        !self.is_answered && self.watched.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn found_in(&self, position: &Position) -> Option<&Exploration> {
        let (_, answer) = self.answer.as_ref().filter(|answer| answer.0 == *position)?;
        answer.as_ref().ok().map(|answer| &answer.0)
    }
}
