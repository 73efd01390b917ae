//! What the usual commands mean while an exercise has the board.

use super::course::Course;
use super::run::Run;
use super::{DRILL_GAME, GUESS, NEXT, Training};
use crate::app::core::command::{
    ADD_EXERCISE, BACK, CANCEL, CHESS960, COMPUTER, FORWARD, HINT, LESSONS, NEW_GAME, OPEN, PAUSE, PLAY, RESTART,
    RETRY, SELECT, UNDO,
};
use crate::app::core::{BoardOwner, Command, CommandId, Core, Group, HintBar, Rank, Reply};
use crate::app::widgets::{Action, action};
use crate::chess::Move;
use crate::coach::training::Stage;

fn on_run(work: fn(&mut Run, &mut Core) -> Reply) -> Action {
    action(move |training: &mut Training, core: &mut Core| work(training.current(core)?, core))
}

impl BoardOwner for Training {
    fn on_move(&self, mv: Move) -> Action {
        action(move |training: &mut Training, core: &mut Core| training.try_move(core, mv))
    }

    fn instead_of(&self, core: &Core, command: CommandId) -> Option<Action> {
        let Run { task, course, .. } = self.shown_run(core)?;
        Some(match (command, task.attempt.stage()) {
            (CANCEL, _) if self.errand.is_running() => return None,
            (CANCEL, _) | (SELECT, Stage::Asking) if task.shown > 0 => on_run(|run, core| run.step_to(core, 0)),
            (CANCEL, _) if core.tab.view.is_idle() => action(Training::finish),
            (SELECT, Stage::Solved | Stage::Failed) => action(Training::next),
            (SELECT, Stage::Replying) => on_run(Run::hurry),
            (PAUSE, _) if matches!(course, Course::Repertoire(..)) => action(Training::pause_line),
            (HINT, _) => on_run(Run::hint),
            (BACK, _) => on_run(|run, core| run.step(core, -1)),
            (FORWARD, _) => on_run(|run, core| run.step(core, 1)),
            (UNDO | RESTART | RETRY, _) => action(Training::restart),
            // These end the exercise, and then do what they always do.
            (PLAY | NEW_GAME | COMPUTER | CHESS960 | OPEN, _) => {
                action(move |training: &mut Training, core: &mut Core| {
                    training.finish(core)?;
                    core.run(command)
                })
            }
            _ => return None,
        })
    }

    fn on_word(&self, word: &str) -> Option<Action> {
        (word == "skip").then(|| action(Training::next))
    }

    fn admits(&self, command: &Command) -> bool {
        command.group == Group::Learning && ![DRILL_GAME, GUESS, ADD_EXERCISE].contains(&command.id)
    }

    fn hint_bar(&self, core: &Core) -> Option<HintBar> {
        let Run { task, course, .. } = self.shown_run(core)?;
        let is_solved = task.attempt.stage().is_over();
        let has_line = task.line().len() > task.shown && (is_solved || task.line().len() > 1);
        let offered = [
            (task.shown == 0 || is_solved, (SELECT, if is_solved { "go on" } else { "select" })),
            (has_line, (FORWARD, if is_solved || task.shown > 0 { "next move" } else { "see why" })),
            (task.shown > 0, (BACK, "back")),
            (!is_solved, (HINT, "hint")),
            (true, (CANCEL, if task.shown > 0 { "return" } else { "leave" })),
            (matches!(course, Course::Repertoire(..)), (PAUSE, "pause")),
            (!is_solved, (NEXT, "skip")),
            (is_solved, (UNDO, "again")),
            (matches!(course, Course::Lesson(_)), (LESSONS, "lessons")),
        ];
        let shown: Vec<_> = offered.into_iter().filter_map(|(is_shown, hint)| is_shown.then_some(hint)).collect();
        Some(HintBar { lead: HintBar::TYPE_A_MOVE, hints: Rank::Basic.of(&shown) })
    }

    fn leave(&self) -> Option<Action> {
        Some(action(Training::finish))
    }
}
