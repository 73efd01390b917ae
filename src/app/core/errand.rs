//! The one job whose answer a feature waits for, and which may open a dialog or an exercise when it comes.

use super::{Core, Feature, Job, Pending, Reply};
use crate::app::widgets::Tone;

type Then<State> = Box<dyn FnOnce(&mut State, &mut Core) -> Reply>;

pub(crate) struct Errand<State> {
    job: Option<Pending>,
    /// An answer waits here while a dialog is open, or it would cover or close what the user is typing.
    answer: Option<Then<State>>,
}

impl<State> Default for Errand<State> {
    fn default() -> Self {
        Errand { job: None, answer: None }
    }
}

impl<State: Feature + AsMut<Errand<State>>> Errand<State> {
    /// Starts `job` in place of any other. What it reports on the way is shown as a warning.
    pub fn start<J: Job<Progress = String>>(
        &mut self,
        core: &mut Core,
        job: J,
        then: impl FnOnce(&mut State, &mut Core, Result<J::Answer, String>) -> Reply + 'static,
    ) {
        self.stop();
        let warn = |_: &mut State, core: &mut Core, words| core.say_in(Tone::Warning, words);
        self.job = Some(core.start_watched(job, warn, |state, _, outcome| {
            state.as_mut().answer = Some(Box::new(move |state, core| then(state, core, outcome)));
            Ok(())
        }));
    }

    /// The feature's `settle` calls this. A remote game ends the wait, as it allows no help.
    pub fn settle(state: &mut State, core: &mut Core) -> Reply {
        if core.remote_turn().is_some() {
            state.as_mut().stop();
        }
        state.as_mut().answer.take_if(|_| core.dialogs.is_empty()).map_or(Ok(()), |answer| answer(state, core))
    }

    pub fn cancel(state: &mut State, core: &mut Core) -> Reply {
        state.as_mut().stop();
        core.say("Cancelled")
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Pending::is_running)
    }

    pub fn stop(&mut self) {
        *self = Errand::default();
    }
}
