//! A run of exercises: taking the board, going from one to the next, and giving the board back.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use super::{TrainingEffect, answering, choosing, stop_waiting};
use crate::app::document::{Document, Sheet};
use crate::app::move_list::Scroll;
use crate::app::rich::Tone;
use crate::app::screens::game::BoardInput;
use crate::app::{Focus, Model, Refused, Reply, commands};
use crate::chess::{Color, Move, Square};
use crate::coach::training::{Attempt, Day, Exercise, Filter, Lesson, Record, Stage, lessons};
use crate::game::{Content, Game, Ink};
use crate::text::counted;

#[derive(Clone)]
pub(super) enum Course {
    /// By its title.
    Lesson(String),
    /// With the file that has more of them, if there is one.
    Drills(Option<(PathBuf, Filter)>),
    Retry,
}

/// What the user had before the first exercise.
pub(super) struct Aside {
    pub document: Document,
    bottom_side: Color,
    cursor: Square,
    focus: Focus,
    scroll: Option<Scroll>,
}

/// What is said about the learner's last move or request.
pub(super) struct Feedback {
    pub tone: Tone,
    pub words: String,
    /// A wrong move and its punishment.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    Nudge,
    Piece,
    Answer,
}

/// The exercise on the board.
pub(super) struct Task {
    pub attempt: Attempt,
    pub feedback: Option<Feedback>,
    pub help: Help,
    pub reply_at: Option<Duration>,
    /// How many moves of `line` the board shows.
    pub shown: usize,
    /// Whether it went cleanly, once that is settled: by the first slip or hint, or else by the solution.
    pub outcome: Option<bool>,
}

impl Task {
    fn new(exercise: Exercise) -> Task {
        let attempt = Attempt::new(exercise);
        Task { attempt, feedback: None, help: Help::None, reply_at: None, shown: 0, outcome: None }
    }

    /// The moves that the learner can step through: why a try fails, or how the solution goes on.
    pub fn line(&self) -> Vec<Move> {
        match &self.feedback {
            _ if self.attempt.stage() == Stage::Solved => self.attempt.sequel(),
            feedback => feedback.iter().flat_map(|feedback| feedback.line.clone()).collect(),
        }
    }
}

pub(super) struct Session {
    pub aside: Aside,
    pub course: Course,
    pub task: Task,
    pub waiting: VecDeque<Exercise>,
    /// Of `task`, from 1. Past `count` come the missed drills, once more.
    pub number: usize,
    pub count: usize,
    clean: usize,
}

pub(super) fn current(model: &mut Model) -> Result<&mut Session, Refused> {
    model.training.session.as_mut().ok_or_else(|| "No lesson or drill is under way".into())
}

pub(super) fn need_one(model: &Model) -> Reply {
    if model.training.session.is_some() { Ok(()) } else { Err("No lesson or drill is under way".into()) }
}

/// The line-by-line dialogue has no cursor, and no board to look at.
pub(super) fn has_cursor(model: &Model) -> bool {
    model.keymap.keys(&commands::SELECT).next().is_some()
}

/// What leads from a solved exercise to the next.
pub(super) fn key_to_go_on(model: &Model) -> &'static commands::Command {
    if has_cursor(model) { &commands::SELECT } else { &super::NEXT }
}

pub(super) fn begin_lesson(model: &mut Model, lesson: &Lesson) -> Reply {
    begin(model, Course::Lesson(lesson.title.clone()), lesson.steps.clone())
}

pub(super) fn begin(model: &mut Model, course: Course, exercises: Vec<Exercise>) -> Reply {
    choosing::ensure_board_is_free(model)?;
    let (count, mut waiting) = (exercises.len(), VecDeque::from(exercises));
    let task = Task::new(waiting.pop_front().ok_or("There is nothing to drill here")?);
    let aside = model.training.session.take().map_or_else(|| put_aside(model), |session| session.aside);
    model.training.session = Some(Session { aside, course, task, waiting, number: 1, count, clean: 0 });
    present(model)
}

fn put_aside(model: &mut Model) -> Aside {
    model.document.run_clock(None, model.now);
    let document = mem::replace(&mut model.document, Document::new(Sheet::clean(Content::Game(Game::default()))));
    let Model { bottom_side, focus, .. } = *model;
    Aside { document, bottom_side, cursor: model.board.cursor, focus, scroll: model.scroll.take() }
}

/// Ends any exercise, and gives the user's document back.
pub(in crate::app) fn leave(model: &mut Model) {
    stop_waiting(model);
    let Some(Session { aside, .. }) = model.training.session.take() else { return };
    (model.bottom_side, model.focus, model.scroll) = (aside.bottom_side, aside.focus, aside.scroll);
    model.entry.clear();
    put_on_board(model, aside.document, aside.cursor);
}

/// The root is not told of a change of position, or it might turn the board round.
fn put_on_board(model: &mut Model, document: Document, cursor: Square) {
    model.last_shown = (document.revision(), document.current());
    (model.document, model.board) = (document, BoardInput::at(cursor));
}

/// Brings the board into line with the task.
pub(super) fn show(model: &mut Model) -> Reply {
    let task = &current(model)?.task;
    let game = task.attempt.played(&task.line().into_iter().take(task.shown).collect::<Vec<_>>());
    let end = game.end();
    let mut document = Document::new(Sheet::clean(Content::Game(game)));
    document.go_to(end);
    put_on_board(model, document, model.board.cursor);
    Ok(())
}

/// Sets up a task that has just begun, with the cursor on the piece that it points to, or else on the king.
fn present(model: &mut Model) -> Reply {
    stop_waiting(model);
    let attempt = &current(model)?.task.attempt;
    let (learner, position) = (attempt.exercise.learner, *attempt.position());
    let own_pieces = position.board().side(learner);
    let pointed = attempt.notes().marks().find(|mark| mark.ink == Ink::Green && own_pieces.has(mark.from));
    model.board.cursor = pointed.map_or(position.king(learner), |mark| mark.from);
    (model.bottom_side, model.focus) = (learner, Focus::Board);
    model.entry.clear();
    let how = match has_cursor(model) {
        true => "Move with the arrows and Enter, by typing, or with the mouse",
        false => "Type your move, or \"board\" to hear the position",
    };
    model.say(format!("You are {learner}. {how}"))?;
    answering::go_on(model)
}

pub(super) fn restart(model: &mut Model) -> Reply {
    let task = &mut current(model)?.task;
    *task = Task { outcome: task.outcome, ..Task::new(task.attempt.exercise.clone()) };
    present(model)?;
    model.say("Back at the start of this exercise")
}

/// The first outcome of a drill is the one that counts, and is stored at once.
pub(super) fn settle_outcome(model: &mut Model, is_clean: bool) -> Reply {
    let today = Day::of(&model.today);
    let session = current(model)?;
    if session.task.outcome.is_some() || matches!(session.course, Course::Lesson(_)) {
        return Ok(());
    }
    session.task.outcome = Some(is_clean);
    if session.number <= session.count {
        session.clean += usize::from(is_clean);
        let exercise = Box::new(session.task.attempt.exercise.clone());
        model.emit(TrainingEffect::Record(Record::Drill { exercise, is_clean, today }));
    }
    Ok(())
}

pub(super) fn on_solved(model: &mut Model) -> Reply {
    settle_outcome(model, true)?;
    let session = current(model)?;
    if let Course::Lesson(title) = &session.course
        && session.waiting.is_empty()
    {
        let record = Record::Lesson(title.clone());
        model.emit(TrainingEffect::Record(record));
    }
    Ok(())
}

pub(super) fn lesson_after(title: &str) -> Option<&'static Lesson> {
    lessons().iter().skip_while(|lesson| lesson.title != title).nth(1)
}

/// Goes to the next exercise. One that is not solved yet counts as missed.
pub(super) fn next(model: &mut Model) -> Reply {
    settle_outcome(model, false)?;
    let session = current(model)?;
    let was_solved_with_help = session.task.outcome == Some(false) && session.task.attempt.stage() == Stage::Solved;
    if was_solved_with_help && matches!(session.course, Course::Drills(_)) && session.number <= session.count {
        session.waiting.push_back(session.task.attempt.exercise.clone());
    }
    if let Some(exercise) = session.waiting.pop_front() {
        (session.task, session.number) = (Task::new(exercise), session.number + 1);
        return present(model);
    }
    match session.course.clone() {
        Course::Lesson(title) => match lesson_after(&title) {
            Some(lesson) => begin_lesson(model, lesson),
            None => finish(model),
        },
        Course::Drills(Some((path, filter))) => start_with_more(model, path, filter),
        Course::Drills(None) | Course::Retry => finish(model),
    }
}

fn start_with_more(model: &mut Model, path: PathBuf, filter: Filter) -> Reply {
    let score = score(current(model)?);
    choosing::start_with_file(model, path, filter)?;
    model.say(format!("{score}. Fetching more"))
}

fn score(session: &Session) -> String {
    let tried = session.number.min(session.count)
        - usize::from(session.task.outcome.is_none() && session.number <= session.count);
    let missed = match tried - session.clean {
        0 => String::new(),
        1 => "; the missed one comes back tomorrow".into(),
        missed => format!("; {} come back tomorrow", counted(missed, "missed drill")),
    };
    if tried == 0 {
        "Back at your game".into()
    } else {
        format!("{} of {tried} right first time{missed}", session.clean)
    }
}

/// Leaves, with a last word.
pub(super) fn finish(model: &mut Model) -> Reply {
    let [list, play] = [&super::LESSONS, &commands::COMPUTER].map(|command| model.keymap.label(command));
    let session = current(model)?;
    let words = match session.course {
        Course::Lesson(_) => {
            format!("Back at your game. {list} lists the lessons. {play} plays the computer: try level 1")
        }
        _ => score(session),
    };
    leave(model);
    model.say(words)
}
