//! The exercise's panel and its marks on the board.

use super::session::{Course, Help, Session, Task, has_cursor, key_to_go_on, lesson_after};
use super::{LESSONS, NEXT};
use crate::app::commands::Command;
use crate::app::layout::panel_room;
use crate::app::overlays::Page;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{Action, Model};
use crate::coach::training::Stage;
use crate::game::{Ink, Mark};

pub(super) fn panel(model: &Model) -> Option<Panel> {
    let Session { course, number, count, .. } = model.training.session.as_ref()?;
    let title = match course {
        Course::Lesson(title) => format!("{number}/{count} {title}"),
        _ if number > count => "Once more".into(),
        Course::Drills(_) => format!("Drill {number}/{count}"),
        Course::Retry => format!("Retry {number}/{count}"),
    };
    Some(Panel { title, rows })
}

/// A row that says what a key does, and does it when clicked.
pub(super) fn offer(model: &Model, command: &'static Command, words: &str) -> Row {
    Row::of(Tone::Accent, model.keymap.label(command)).add(Tone::Plain, format!(" {words}")).on_click(command.action())
}

/// When all does not fit, the question gives way to the feedback, and the rest is a click away.
fn rows(model: &Model, width: usize) -> Vec<Row> {
    let Some(session) = &model.training.session else { return Vec::new() };
    let (question, feedback, footer) =
        (question(model, session, width), feedback(&session.task, width), footer(model, session));
    let room = panel_room(model).max(3);
    let spaced = |parts: &[&Vec<Row>]| {
        parts.iter().filter(|part| !part.is_empty()).map(|part| part.to_vec()).collect::<Vec<_>>().join(&Row::default())
    };
    let mut layouts = vec![spaced(&[&question, &feedback, &footer]), [&question[..], &feedback, &footer].concat()];
    layouts.extend((!feedback.is_empty()).then(|| [&feedback[..], &footer].concat()));
    let mut rows = layouts.iter().find(|rows| rows.len() <= room).or(layouts.last()).cloned().unwrap_or_default();
    if rows.len() > room {
        rows.truncate(room - 1);
        rows.push(Row::of(Tone::Accent, "… read all: Tab, Enter").on_click(Action::new(read_all)));
    }
    rows
}

fn read_all(model: &mut Model) -> crate::app::Reply {
    let width = Page::WIDTH.min(usize::from(model.size.width).saturating_sub(4));
    let Some(session) = &model.training.session else { return Ok(()) };
    let rows = [question(model, session, width), feedback(&session.task, width)].concat();
    model.focus = crate::app::Focus::Board;
    model.open(Page::new("The exercise", rows))
}

fn question(model: &Model, session: &Session, width: usize) -> Vec<Row> {
    let (attempt, mut rows) = (&session.task.attempt, Vec::new());
    let (exercise, stage, text) = (&attempt.exercise, attempt.stage(), attempt.text());
    if matches!(session.course, Course::Drills(_)) && !exercise.origin().is_empty() {
        let rating = exercise.rating().map(|rating| format!(", rated {rating}")).unwrap_or_default();
        rows.push(Row::of(Tone::Dim, format!("{}{rating}", exercise.origin())).fit(width));
    }
    if stage == Stage::Solved {
        rows.push(Row::of(Tone::Good, if exercise.is_lesson { "Well done!" } else { "Solved!" }));
    }
    let has_begun = attempt.played(&[]).moves().count() > 1;
    let text = match stage {
        Stage::Asking if text.is_empty() && has_begun => "Right so far. Keep going.".into(),
        Stage::Asking if text.is_empty() => format!("Find the best move for {}.", exercise.learner),
        Stage::Solved if text.is_empty() && !exercise.themes().is_empty() => {
            format!("Themes: {}", exercise.themes().split_whitespace().map(in_words).collect::<Vec<_>>().join(", "))
        }
        Stage::Asking if has_cursor(model) => format!("{text} {}", attempt.screen_advice()).trim_end().into(),
        _ => text,
    };
    rows.extend(paragraph(Tone::Plain, &text, width));
    rows
}

/// `mateIn2` is "mate in 2", which a filter takes too.
fn in_words(theme: &str) -> String {
    let (mut words, mut follows_small_letter) = (String::new(), false);
    for symbol in theme.chars() {
        if follows_small_letter && (symbol.is_ascii_uppercase() || symbol.is_ascii_digit()) {
            words.extend([' ', symbol.to_ascii_lowercase()]);
        } else {
            words.push(symbol);
        }
        follows_small_letter = symbol.is_ascii_lowercase();
    }
    words
}

fn feedback(task: &Task, width: usize) -> Vec<Row> {
    let mut rows = task.feedback.as_ref().map_or(Vec::new(), |it| paragraph(it.tone, &it.words, width));
    let line = task.line();
    if line.len() > 1 && task.feedback.is_some() && !task.attempt.exercise.is_lesson {
        rows.extend(paragraph(Tone::Dim, &task.attempt.position().numbered_line(&line), width));
    }
    rows
}

fn footer(model: &Model, session: &Session) -> Vec<Row> {
    if session.task.attempt.stage() != Stage::Solved {
        return Vec::new();
    }
    let comes_again = session.task.outcome == Some(false) && session.number <= session.count;
    let words = match &session.course {
        Course::Lesson(_) if !session.waiting.is_empty() => "next step",
        Course::Lesson(title) if lesson_after(title).is_some() => "next lesson",
        Course::Retry if !session.waiting.is_empty() => "next mistake",
        Course::Drills(more) if !session.waiting.is_empty() || more.is_some() || comes_again => "next drill",
        _ => "back to your game",
    };
    vec![offer(model, key_to_go_on(model), words).on_click(NEXT.action())]
}

/// Arrows and marked squares for the board.
pub(in crate::app) fn marks(model: &Model) -> Vec<Mark> {
    let Some(task) = model.training.session.as_ref().map(|it| &it.task).filter(|task| task.shown == 0) else {
        return Vec::new();
    };
    let mut marks: Vec<Mark> = task.attempt.notes().marks().take(64).collect();
    let tried = task.feedback.iter().flat_map(|feedback| &feedback.line);
    marks.extend([Ink::Red, Ink::Yellow].into_iter().zip(tried).map(|(ink, &mv)| Mark::along(ink, mv)));
    marks.extend(task.attempt.answer().and_then(|answer| match task.help {
        Help::Piece => Some(Mark { ink: Ink::Blue, from: answer.from(), to: answer.from() }),
        Help::Answer => Some(Mark::along(Ink::Blue, answer)),
        Help::None | Help::Nudge => None,
    }));
    marks
}

/// Rows for the empty Moves pane.
pub(in crate::app) fn invitation(model: &Model) -> Vec<Row> {
    let key = Row::of(Tone::Accent, model.keymap.label(&LESSONS)).pad_to(7);
    vec![key.add(Tone::Plain, " never played? Lessons").on_click(LESSONS.action())]
}
