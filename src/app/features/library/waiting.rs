//! Waiting in plain sight for an answer that will ask a question or change the board.

use super::Library;
use crate::app::core::{Core, Job, Reply};
use crate::app::widgets::{Confirm, ids};

ids!(DialogId: WAITING);

impl Library {
    /// Starts `job` behind a dialog that says `words`. The dialog takes the keys that would otherwise answer a question
    /// that the user has not seen yet, and closing it cancels the job.
    pub(super) fn wait_for<J: Job>(
        &mut self,
        core: &mut Core,
        words: &str,
        job: J,
        then: impl FnOnce(&mut Library, &mut Core, Result<J::Answer, String>) -> Reply + 'static,
    ) -> Reply {
        self.configure(core);
        self.awaited = Some(core.start(job, |library: &mut Library, core, answer| {
            library.awaited = None;
            core.dialogs.close(WAITING);
            then(library, core, answer)
        }));
        core.dialogs.close(WAITING);
        core.open_as(WAITING, Confirm::new("One moment", format!("{words}…")))
    }

    pub(super) fn settle_waiting(&mut self, core: &mut Core) {
        if !core.dialogs.is_open(WAITING) || core.remote_turn().is_some() {
            self.awaited = None;
            core.dialogs.close(WAITING);
        }
    }
}
