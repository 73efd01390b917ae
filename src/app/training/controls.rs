//! What the usual commands mean while an exercise has the board.

use super::session::{self, Course};
use super::{COMMANDS, DRILL_GAME, MEND, NEXT, RETRY, answering, stop_waiting};
use crate::app::commands::{self as table, Command, Group};
use crate::app::hints::Hint;
use crate::app::{Focus, Model, Reply, coach};
use crate::coach::training::Stage;

/// These end the exercise, and then do what they always do.
static LEAVING: [&Command; 5] = [&table::PLAY, &table::NEW_GAME, &table::COMPUTER, &table::NEW_CHESS960, &table::OPEN];
static RESTARTING: [&Command; 3] = [&table::UNDO, &table::RESTART, &RETRY];
static KEPT: [&Command; 4] = [&table::HINT, &table::BACK, &table::FORWARD, &table::COPY];

fn is_among(command: &Command, others: &[&Command]) -> bool {
    others.iter().any(|other| other.name == command.name)
}

/// Ok, or why `command` cannot run now.
pub(in crate::app) fn permits(model: &Model, command: &Command) -> Reply {
    let is_ours = is_among(command, COMMANDS) && !is_among(command, &[&DRILL_GAME, &MEND]);
    let is_harmless = matches!(command.group, Group::Panes | Group::Program);
    let is_listed = [&LEAVING[..], &RESTARTING, &KEPT].iter().any(|list| is_among(command, list));
    if model.training.session.is_none() || is_ours || is_harmless || is_listed {
        return Ok(());
    }
    Err(format!("Not during an exercise. {} goes back to your game", model.keymap.label(&table::CANCEL)).into())
}

/// Runs `command` in place of its usual handler, if it means something else now.
pub(in crate::app) fn intercept(model: &mut Model, command: &Command) -> Option<Reply> {
    let is = |other: &Command| other.name == command.name;
    if is(&table::CANCEL) && stop_waiting(model) {
        return Some(model.say("Cancelled"));
    }
    if is(&table::CANCEL)
        && let Some(reply) = coach::cancel(model)
    {
        return Some(reply);
    }
    let task = &model.training.session.as_ref()?.task;
    let is_idle = model.board.selected.or(model.board.arrow_from).is_none() && model.focus == Focus::Board;
    Some(match task.attempt.stage() {
        _ if is(&table::CANCEL) && task.shown > 0 => answering::step_to(model, 0),
        _ if is(&table::CANCEL) && is_idle => session::finish(model),
        Stage::Solved if is(&table::SELECT) => session::next(model),
        Stage::Replying if is(&table::SELECT) => answering::reply(model),
        Stage::Asking if is(&table::SELECT) && task.shown > 0 => answering::step_to(model, 0),
        _ if is(&table::HINT) => answering::hint(model),
        _ if is(&table::BACK) => answering::step(model, -1),
        _ if is(&table::FORWARD) => answering::step(model, 1),
        _ if is_among(command, &RESTARTING) => session::restart(model),
        _ if is_among(command, &LEAVING) => {
            session::leave(model);
            command.run(model)
        }
        _ => return None,
    })
}

/// In place of the usual hint bar.
pub(in crate::app) fn hints(model: &Model) -> Option<Vec<Hint>> {
    let session = model.training.session.as_ref()?;
    let (task, is_solved) = (&session.task, session.task.attempt.stage() == Stage::Solved);
    let has_line = task.line().len() > task.shown && (is_solved || task.line().len() > 1);
    let rows: [(bool, Hint); 8] = [
        (task.shown == 0 || is_solved, (&table::SELECT, if is_solved { "go on" } else { "select" })),
        (has_line, (&table::FORWARD, if is_solved || task.shown > 0 { "next move" } else { "see why" })),
        (task.shown > 0, (&table::BACK, "back")),
        (!is_solved, (&table::HINT, "hint")),
        (true, (&table::CANCEL, if task.shown > 0 { "return" } else { "leave" })),
        (!is_solved, (&NEXT, "skip")),
        (is_solved, (&table::UNDO, "again")),
        (matches!(session.course, Course::Lesson(_)), (&super::LESSONS, "lessons")),
    ];
    Some(rows.into_iter().filter_map(|(is_shown, hint)| is_shown.then_some(hint)).collect())
}
