//! The learner's moves, the replies to them, and hints.

use std::time::Duration;

use super::session::{self, Feedback, Help, current};
use super::{Purpose, Question, ask, stop_waiting};
use crate::app::rich::Tone;
use crate::app::{Model, Reply, commands, engine};
use crate::chess::Move;
use crate::coach::review::Verdict;
use crate::coach::training::{Rebuke, Ruling, Stage};

/// Long enough to see one's own move before the board changes again.
const REPLY_DELAY: Duration = Duration::from_millis(600);

/// Takes a legal move of the user's, if it is not simply to be played.
pub(in crate::app) fn intercept_move(model: &mut Model, mv: Move) -> Option<Reply> {
    model.training.session.is_some().then(|| try_move(model, mv))
}

fn try_move(model: &mut Model, mv: Move) -> Reply {
    let select = model.keymap.label(session::key_to_go_on(model));
    let task = &mut current(model)?.task;
    match task.attempt.stage() {
        Stage::Solved => return Err(format!("This one is solved. {select} goes on").into()),
        Stage::Replying => {
            return Err(format!("You are {}: make one move at a time", task.attempt.exercise.learner).into());
        }
        Stage::Asking if task.shown > 0 => return step_to(model, 0),
        Stage::Asking => {}
    }
    if let Some(ruling) = task.attempt.try_move(mv) {
        stop_waiting(model);
        return rule(model, mv, ruling);
    }
    let (game, san) = (Box::new(task.attempt.played(&[])), task.attempt.position().san(mv));
    ask(model, Purpose::Try(mv), Question::Judge { engine: engine::spec(model), node: game.end(), game, mv });
    model.say(format!("Looking at {san}"))
}

pub(super) fn judged(model: &mut Model, verdict: &Verdict) -> Reply {
    let ruling = current(model)?.task.attempt.weigh(verdict);
    rule(model, verdict.played, ruling)
}

/// A move that nobody could judge is not held against the learner.
pub(super) fn unjudged(model: &mut Model, mv: Move, why: &str) -> Reply {
    let words = "That is not the listed answer, and the engine could not say if it is good.".into();
    current(model)?.task.feedback = Some(Feedback { tone: Tone::Warning, words, line: vec![mv] });
    Err(why.into())
}

fn rule(model: &mut Model, mv: Move, ruling: Ruling) -> Reply {
    let task = &mut current(model)?.task;
    task.shown = 0;
    let (tone, Rebuke { why, line }) = match ruling {
        Ruling::Wrong(rebuke) => (Tone::Bad, rebuke),
        Ruling::Playable(rebuke) => (Tone::Warning, rebuke),
        Ruling::Right => {
            let game = task.attempt.played(&[]);
            (task.feedback, task.help) = (None, Help::None);
            model.board.cursor = mv.destination();
            model.say_in(Tone::Good, format!("Right: {}", game.position_before(game.end()).describe_move(mv)))?;
            return go_on(model);
        }
    };
    let san = task.attempt.position().san(mv);
    task.feedback = Some(Feedback { tone, words: why, line });
    if tone == Tone::Bad {
        session::settle_outcome(model, false)?;
    }
    model.board.cursor = mv.from();
    session::show(model)?;
    model.say_in(tone, format!("Not quite. {san} is taken back, so you can try again"))
}

/// Shows the task as it now stands, and starts whatever comes next.
pub(super) fn go_on(model: &mut Model) -> Reply {
    let now = model.now;
    let task = &mut current(model)?.task;
    if task.attempt.stage() == Stage::Replying && task.attempt.sequel().first().is_some_and(|mv| mv.is_null()) {
        task.attempt.reply();
    }
    let stage = task.attempt.stage();
    task.reply_at = (stage == Stage::Replying).then_some(now + REPLY_DELAY);
    if stage == Stage::Solved {
        session::on_solved(model)?;
    }
    session::show(model)
}

/// Plays the other side's move, if one is waiting.
pub(super) fn reply(model: &mut Model) -> Reply {
    let attempt = &mut current(model)?.task.attempt;
    let before = *attempt.position();
    let Some(mv) = attempt.reply() else { return Ok(()) };
    let prompt = if attempt.stage() == Stage::Asking { ". Your move" } else { "" };
    if model.message.tone != Tone::Warning {
        model.say(format!("{}{prompt}", before.describe_move(mv)))?;
    }
    go_on(model)
}

/// Someone who starts a move has finished waiting, and finished looking at a line.
pub(super) fn settle(model: &mut Model) {
    let Some(task) = model.training.session.as_ref().map(|session| &session.task) else { return };
    let is_moving = !model.entry.text().is_empty() || model.board.selected.is_some();
    if task.reply_at.is_some_and(|due| due <= model.now || is_moving) {
        _ = reply(model);
    } else if task.shown > 0 && is_moving {
        _ = step_to(model, 0);
    }
}

pub(super) fn step(model: &mut Model, moves: isize) -> Reply {
    let task = &current(model)?.task;
    match task.shown.checked_add_signed(moves).filter(|&shown| shown <= task.line().len()) {
        Some(shown) => step_to(model, shown),
        None if task.shown > 0 => model.say("That is the end of the line"),
        None => model.say("There is no line to step through here"),
    }
}

pub(super) fn step_to(model: &mut Model, shown: usize) -> Reply {
    let task = &mut current(model)?.task;
    task.shown = shown;
    let words = match task.attempt.position().along(&task.line()).take(shown).last() {
        Some((position, mv)) => format!("{}: {}", position.numbered_san(mv), position.describe_move(mv)),
        None if task.attempt.stage() == Stage::Solved => "Back at the solution".into(),
        None => "Back at the question. Your move".into(),
    };
    session::show(model)?;
    model.say(words)
}

/// A nudge if there is one, then the piece, then the move.
pub(super) fn hint(model: &mut Model) -> Reply {
    let key = model.keymap.label(&commands::HINT);
    reply(model)?;
    let task = &mut current(model)?.task;
    let answer = task.attempt.answer().filter(|_| task.attempt.stage() == Stage::Asking).ok_or("This one is solved")?;
    let position = task.attempt.position();
    let (help, words, message) = match (task.help, task.attempt.hint()) {
        (Help::None, Some(nudge)) => (Help::Nudge, nudge, format!("{key} again names the piece")),
        (Help::None | Help::Nudge, _) => {
            let piece = position.board().describe(answer.from().bit());
            (Help::Piece, format!("Move {piece}."), format!("{key} again gives the answer"))
        }
        (Help::Piece | Help::Answer, _) => {
            let words = format!("The answer is {}: {}.", position.san(answer), position.describe_move(answer));
            (Help::Answer, words, "Play it to go on".into())
        }
    };
    let words = if help == Help::Answer { words } else { format!("Hint: {words}") };
    (task.help, task.shown) = (help, 0);
    task.feedback = Some(Feedback { tone: Tone::Accent, words, line: Vec::new() });
    session::settle_outcome(model, false)?;
    session::show(model)?;
    model.say(message)
}
