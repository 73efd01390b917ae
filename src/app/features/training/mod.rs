//! Lessons, drills, puzzles, retries and the lines of a repertoire. A run of exercises has a tab of its own, whose
//! document holds only the moves played so far.

mod answering;
mod choosing;
mod controls;
mod course;
mod guess;
mod jobs;
mod progress_page;
mod puzzles;
mod retry;
mod run;
mod task;
#[cfg(test)]
pub(crate) mod tests;
mod today;
mod view;

pub(crate) use jobs::{ReadBatch, ReadPuzzlePool};

use self::run::Run;
use crate::app::core::command::{LESSONS, PUZZLES, RETRY};
use crate::app::core::{Command, CommandId, Core, Decorations, Errand, Feature, Refused, Reply, commands, need};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, action};

const PRACTISE: CommandId = CommandId::new("practise");
const TODAY: CommandId = CommandId::new("today");
const DUE: CommandId = CommandId::new("drill-due");
const THEME: CommandId = CommandId::new("puzzle-theme");
const STREAK: CommandId = CommandId::new("streak");
const TIMED_RUN: CommandId = CommandId::new("timed-run");
const PROGRESS: CommandId = CommandId::new("progress");
const GUESS: CommandId = CommandId::new("guess");
const DRILL_GAME: CommandId = CommandId::new("drill-game");
const DRILL_FILE: CommandId = CommandId::new("train");
const NEXT: CommandId = CommandId::new("next");

#[derive(Default)]
pub(crate) struct Training {
    run: Option<Run>,
    errand: Errand<Training>,
}

impl AsMut<Errand<Training>> for Training {
    fn as_mut(&mut self) -> &mut Errand<Training> {
        &mut self.errand
    }
}

impl Feature for Training {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                LESSONS "Lessons: learn to play" Assists Game [Char('I')] need::nothing => Training::lessons;
                PRACTISE "Practise: drills, puzzles, your mistakes" Assists Game [Char('P')]
                    need::nothing => Training::practise;
                PUZZLES "Puzzles, at your level" Assists Game [Char('z')] need::nothing => Training::puzzles;
                THEME "Puzzles on a theme" Assists Game [] need::nothing => Training::choose_theme;
                STREAK "Streak: until the first miss" Assists Game [] need::nothing => Training::streak;
                TIMED_RUN "Timed run: three minutes" Assists Game [] need::nothing => Training::timed_run;
                TODAY "Today: what is due" Assists Game [] need::nothing => Training::today;
                PROGRESS "Progress: rating and themes" Assists Game [] need::nothing => Training::show_progress;
                GUESS "Guess the moves of this game" Assists Game [] guess::need_moves => guess::choose_side;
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
        if self.run.as_ref().is_some_and(|run| run.profile != core.profile) {
            self.close(core);
        }
        Errand::settle(self, core)?;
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
        self.errand.is_running().then(|| action(Errand::<Training>::cancel))
    }

    /// Returns whether an answer or the other side's move is about to come.
    fn is_busy(&self, core: &Core) -> bool {
        self.errand.is_running() || self.shown_run(core).is_some_and(|run| run.task.is_about_to_reply())
    }

    fn deadline(&self, core: &Core) -> Option<std::time::Duration> {
        let run = self.shown_run(core)?;
        run.task.reply_at.into_iter().chain(run.course.puzzles().and_then(|puzzles| puzzles.next_tick(core))).min()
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
}
