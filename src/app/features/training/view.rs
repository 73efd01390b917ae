//! The exercise's panel and its marks on the board.

use super::run::{Course, Help, Outcome, Run, Task, key_to_go_on, lesson_after};
use super::{NEXT, Training};
use crate::app::core::{Core, Focus, Reply};
use crate::app::widgets::{Page, Panel, Room, Row, Tone, ids, paragraph};
use crate::coach::training::{ExerciseKind, Stage};
use crate::game::{Ink, Mark};

ids!(PanelId: EXERCISE_PANEL);

pub(super) fn panel<'a>(core: &'a Core, run: &'a Run) -> Panel<'a> {
    let Run { course, number, count, .. } = run;
    let title = match course {
        Course::Lesson(title) => format!("{number}/{count} {title}"),
        _ if number > count => "Once more".into(),
        Course::Drills(_) => format!("Drill {number}/{count}"),
        Course::Retry => format!("Retry {number}/{count}"),
    };
    Panel::new(EXERCISE_PANEL, title, move |room| rows(core, run, room))
}

/// When all does not fit, the question gives way to the feedback, and the rest is a click away.
fn rows(core: &Core, run: &Run, Room { width, height, .. }: Room) -> Vec<Row> {
    let (question, feedback, footer) = (question(core, run, width), feedback(&run.task, width), footer(core, run));
    let room = height.max(3);
    let spaced = |parts: &[&Vec<Row>]| {
        parts.iter().filter(|part| !part.is_empty()).map(|part| part.to_vec()).collect::<Vec<_>>().join(&Row::default())
    };
    let mut layouts = vec![spaced(&[&question, &feedback, &footer]), [&question[..], &feedback, &footer].concat()];
    layouts.extend((!feedback.is_empty()).then(|| [&feedback[..], &footer].concat()));
    let mut rows = layouts.iter().find(|rows| rows.len() <= room).or(layouts.last()).cloned().unwrap_or_default();
    if rows.len() > room {
        rows.truncate(room - 1);
        rows.push(Row::of(Tone::Accent, "… read all: Tab, Enter").on_click(read_all));
    }
    rows
}

fn read_all(training: &mut Training, core: &mut Core) -> Reply {
    let (run, width) = (training.current(core)?, Page::WIDTH.min(usize::from(core.size.width).saturating_sub(4)));
    let rows = [question(core, run, width), feedback(&run.task, width)].concat();
    core.tab.view.focus = Focus::Board;
    core.open(Page::new("The exercise", rows))
}

fn question(core: &Core, run: &Run, width: usize) -> Vec<Row> {
    let (attempt, mut rows) = (&run.task.attempt, Vec::new());
    let (exercise, stage, text) = (&attempt.exercise, attempt.stage(), attempt.text());
    if matches!(run.course, Course::Drills(_)) && !exercise.origin().is_empty() {
        let rating = exercise.rating().map(|rating| format!(", rated {rating}")).unwrap_or_default();
        rows.push(Row::of(Tone::Dim, format!("{}{rating}", exercise.origin())).fit(width));
    }
    if stage == Stage::Solved {
        rows.push(Row::of(
            Tone::Good,
            if exercise.kind == ExerciseKind::LessonStep { "Well done!" } else { "Solved!" },
        ));
    }
    let has_begun = attempt.played(&[]).moves().count() > 1;
    let text = match stage {
        Stage::Asking if text.is_empty() && has_begun => "Right so far. Keep going.".into(),
        Stage::Asking if text.is_empty() => format!("Find the best move for {}.", exercise.learner),
        Stage::Solved if text.is_empty() && !exercise.themes().is_empty() => {
            format!("Themes: {}", exercise.themes().split_whitespace().map(in_words).collect::<Vec<_>>().join(", "))
        }
        Stage::Asking if !core.keymap.is_spoken() => format!("{text} {}", attempt.screen_advice()).trim_end().into(),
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
    if line.len() > 1 && task.feedback.is_some() && task.attempt.exercise.kind == ExerciseKind::Drill {
        rows.extend(paragraph(Tone::Dim, &task.attempt.position().numbered_line(&line), width));
    }
    rows
}

fn footer(core: &Core, run: &Run) -> Vec<Row> {
    if run.task.attempt.stage() != Stage::Solved {
        return Vec::new();
    }
    let comes_again = run.task.outcome == Some(Outcome::Missed) && run.number <= run.count;
    let words = match &run.course {
        Course::Lesson(_) if !run.waiting.is_empty() => "next step",
        Course::Lesson(title) if lesson_after(title).is_some() => "next lesson",
        Course::Retry if !run.waiting.is_empty() => "next mistake",
        Course::Drills(more) if !run.waiting.is_empty() || more.is_some() || comes_again => "next drill",
        _ => "back to your game",
    };
    let key = Row::of(Tone::Accent, core.label(key_to_go_on(core)));
    vec![key.add(Tone::Plain, format!(" {words}")).on_click(NEXT)]
}

/// Returns the arrows and marked squares for the board.
pub(super) fn marks(task: &Task) -> Vec<Mark> {
    if task.shown > 0 {
        return Vec::new();
    }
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
