//! Lessons, drills and retries. A run of exercises has a tab of its own, whose document holds only the moves played so
//! far.

mod answering;
mod choosing;
mod controls;
mod jobs;
mod retry;
mod run;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub(crate) use jobs::{ReadBatch, ReadProgress, StoreResult};

use self::run::Run;
use crate::app::core::command::{LESSONS, RETRY};
use crate::app::core::{Command, CommandId, Core, Decorations, Feature, Job, Pending, Refused, Reply, commands, need};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, Tone, action};

const PRACTISE: CommandId = CommandId::new("practise");
const DUE: CommandId = CommandId::new("drill-due");
const DRILL_GAME: CommandId = CommandId::new("drill-game");
const DRILL_FILE: CommandId = CommandId::new("train");
const NEXT: CommandId = CommandId::new("next");

type Answer = Box<dyn FnOnce(&mut Training, &mut Core) -> Reply>;

#[derive(Default)]
pub(crate) struct Training {
    run: Option<Run>,
    /// The one job whose answer is awaited.
    asking: Option<Pending>,
    /// An answer waits here while a dialog is open, which an exercise would close.
    answer: Option<Answer>,
}

impl Feature for Training {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                LESSONS "Lessons: learn to play" Assists Game [Char('I')] need::nothing => Training::lessons;
                PRACTISE "Practise: drills, puzzles, your mistakes" Assists Game [Char('P')]
                    need::nothing => Training::practise;
                RETRY "Retry a mistake, with the answer hidden" Assists Game [Char('Y')] need::game => Training::retry;
                DUE "Drill what is due today" Assists Game [] need::nothing => Training::drill_due;
                DRILL_GAME "Drill the mistakes of this game" Assists Game []
                    retry::need_mistakes => Training::drill_game;
                DRILL_FILE "Drill a file: games, exercises, puzzles" Assists Game [] need::nothing => choosing::file;
                NEXT "Go on, or skip, to the next exercise" Assists Game [Char('S')]
                    Training::need_exercise => Training::next;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.run.take_if(|run| core.find_tab(run.tab).is_none());
        if core.remote_turn().is_some() {
            self.stop_waiting();
        }
        if core.dialogs.is_empty()
            && let Some(answer) = self.answer.take()
        {
            answer(self, core)?;
        }
        self.settle_task(core)
    }

    fn shows_without_help(&self) -> bool {
        true
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.shown_run(core).map(|run| view::panel(core, run)))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.marks.extend(self.shown_run(core).into_iter().flat_map(|run| view::marks(&run.task)));
    }

    fn cancel(&self, _: &Core) -> Option<Action> {
        let cancel = |training: &mut Training, core: &mut Core| {
            training.stop_waiting();
            core.say("Cancelled")
        };
        self.is_waiting().then(|| action(cancel))
    }

    /// Returns whether an answer or the other side's move is about to come.
    fn is_busy(&self, core: &Core) -> bool {
        self.is_waiting() || self.deadline(core).is_some()
    }

    fn deadline(&self, core: &Core) -> Option<std::time::Duration> {
        self.shown_run(core)?.task.reply_at
    }
}

impl Training {
    /// Returns the run, if its tab is in front.
    fn shown_run(&self, core: &Core) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.tab == core.tab.id)
    }

    fn current(&mut self, core: &Core) -> Result<&mut Run, Refused> {
        self.run.as_mut().filter(|run| run.tab == core.tab.id).ok_or_else(|| "No lesson or drill is under way".into())
    }

    fn need_exercise(&self, core: &Core) -> Reply {
        self.shown_run(core).map(drop).ok_or_else(|| "No lesson or drill is under way".into())
    }

    /// Starts `job` in place of any other. `then` takes its answer once no dialog is open.
    fn ask<J: Job<Progress = String>>(
        &mut self,
        core: &mut Core,
        job: J,
        then: impl FnOnce(&mut Training, &mut Core, Result<J::Answer, String>) -> Reply + 'static,
    ) {
        self.stop_waiting();
        self.asking = Some(core.start_watched(job, warn, |training, _, outcome| {
            training.answer = Some(Box::new(move |training, core| then(training, core, outcome)));
            Ok(())
        }));
    }

    fn is_waiting(&self) -> bool {
        self.asking.as_ref().is_some_and(Pending::is_running)
    }

    fn stop_waiting(&mut self) {
        (self.asking, self.answer) = (None, None);
    }
}

fn warn(_: &mut Training, core: &mut Core, words: String) -> Reply {
    core.say_in(Tone::Warning, words)
}
