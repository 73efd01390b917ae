//! The exercise's panel and its marks on the board.

use super::course::{Course, Sequel};
use super::run::{Run, key_to_go_on, lesson_after};
use super::task::{Help, Task};
use super::{NEXT, Training};
use crate::app::core::{Core, Focus, Reply, command};
use crate::app::widgets::{Page, Panel, Room, Row, Tone, ids, paragraph};
use crate::coach::puzzles::theme_in_words;
use crate::coach::training::{Attempt, ExerciseKind, Stage};
use crate::game::{Ink, Mark};
use crate::text::counted;

ids!(PanelId: EXERCISE_PANEL);

pub(super) fn panel<'a>(core: &'a Core, run: &'a Run) -> Panel<'a> {
    let Run { course, number, count, .. } = run;
    let title = match course {
        Course::Lesson(title) => format!("{number}/{count} {title}"),
        _ if run.task.is_repeat => "Once more".into(),
        Course::Guess => "Guess the move".into(),
        Course::Puzzles(puzzles) => puzzles.title(core),
        Course::Repertoire(..) if run.task.attempt.exercise.kind == ExerciseKind::NewLine => "New line".into(),
        Course::Repertoire(sitting, _) => match sitting.0.moves_left() {
            0 => "Repertoire: the last line".into(),
            left => format!("Repertoire: {} more", counted(left, "move")),
        },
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

/// Where the exercise comes from, and how the learner stands.
fn heading(run: &Run, width: usize) -> Vec<Row> {
    let (attempt, exercise) = (&run.task.attempt, &run.task.attempt.exercise);
    let rating = exercise.rating().map(|rating| format!(", rated {rating}")).unwrap_or_default();
    let origin =
        Some(exercise.origin()).filter(|it| !it.is_empty()).map(|it| Row::of(Tone::Dim, format!("{it}{rating}")));
    let rows = match &run.course {
        Course::Lesson(_) | Course::Retry => [None, None],
        Course::Drills(_) => [origin, None],
        Course::Guess => [Some(Row::of(Tone::Strong, super::guess::score(attempt))), last_moves(attempt, width)],
        Course::Repertoire(..) => [origin, last_moves(attempt, width)],
        Course::Puzzles(puzzles) => [Some(puzzles.standing()).map(|(tone, words)| Row::of(tone, words)), origin],
    };
    rows.into_iter().flatten().map(|row| row.fit_within(width)).collect()
}

/// As many as fit in a row.
fn last_moves(attempt: &Attempt, width: usize) -> Option<Row> {
    let game = attempt.played(&[]);
    let (moves, start) = (Vec::from_iter(game.moves()), game.start_position());
    let tails = start.along(&moves).enumerate().skip(moves.len().saturating_sub(12));
    let line = tails.map(|(ply, (at, _))| at.numbered_line(&moves[ply..])).find(|line| line.len() <= width)?;
    Some(Row::of(Tone::Dim, line))
}

fn question(core: &Core, run: &Run, width: usize) -> Vec<Row> {
    let (attempt, mut rows) = (&run.task.attempt, heading(run, width));
    let (exercise, stage, text) = (&attempt.exercise, attempt.stage(), attempt.text());
    rows.extend(match (stage, exercise.kind) {
        (Stage::Failed, _) => {
            Some(Row::of(Tone::Bad, format!("Not this time. {} tries again", core.label(command::UNDO))))
        }
        (Stage::Solved, ExerciseKind::Drill) => Some(Row::of(Tone::Good, "Solved!")),
        (Stage::Solved, ExerciseKind::LessonStep) => Some(Row::of(Tone::Good, "Well done!")),
        (Stage::Solved, ExerciseKind::Guess) => Some(Row::of(Tone::Good, "The game is over.")),
        (Stage::Solved, ExerciseKind::Line | ExerciseKind::NewLine) => Some(Row::of(Tone::Good, "That is the line.")),
        (Stage::Asking | Stage::Replying, _) => None,
    });
    if let Some(goal) = exercise.goal {
        rows.extend(paragraph(Tone::Strong, &format!("{goal}."), width));
        let made = attempt.moves_made();
        rows.extend((made > 0).then(|| Row::of(Tone::Dim, format!("You have made {}.", counted(made, "move")))));
        rows.extend(paragraph(Tone::Plain, &attempt.first_text(), width));
        return rows;
    }
    let text = match (stage, exercise.kind) {
        (Stage::Asking, ExerciseKind::NewLine) => format!("{text}\n{} Play it.", attempt.reminder()),
        (Stage::Asking, ExerciseKind::Line) => "What does your repertoire play here?".into(),
        (Stage::Asking, ExerciseKind::Guess) => format!("{text}\nWhat did {} play?", exercise.learner),
        (Stage::Asking, _) if text.is_empty() && attempt.moves_made() > 0 => "Right so far. Keep going.".into(),
        (Stage::Asking, _) if text.is_empty() => format!("Find the best move for {}.", exercise.learner),
        (Stage::Asking, _) if !core.keymap.is_spoken() => format!("{text} {}", attempt.screen_advice()),
        (Stage::Solved, _) if text.is_empty() && !exercise.themes().is_empty() => {
            format!("Themes: {}", Vec::from_iter(exercise.themes().split_whitespace().map(theme_in_words)).join(", "))
        }
        _ => text,
    };
    rows.extend(paragraph(Tone::Plain, text.trim(), width));
    rows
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
    if !run.task.attempt.stage().is_over() {
        return Vec::new();
    }
    let has_more = !run.waiting.is_empty() || run.comes_again();
    let words = match &run.course {
        Course::Lesson(_) if !run.waiting.is_empty() => "next step",
        Course::Lesson(title) if lesson_after(title).is_some() => "next lesson",
        Course::Retry if !run.waiting.is_empty() => "next mistake",
        Course::Drills(_) if has_more => "next drill",
        Course::Puzzles(puzzles) if !puzzles.is_over(core) => "next puzzle",
        Course::Repertoire(..) if run.task.attempt.exercise.kind == ExerciseKind::NewLine => "now from memory",
        Course::Repertoire(..) if has_more => "once more",
        Course::Repertoire(sitting, _) if sitting.0.moves_left() > 0 => "next line",
        Course::Drills(Sequel::File(..) | Sequel::Agenda) | Course::Repertoire(_, Sequel::Agenda) => "go on",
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
        _ if task.attempt.exercise.kind == ExerciseKind::NewLine && task.attempt.stage() == Stage::Asking => {
            Some(Mark::along(Ink::Blue, answer))
        }
        Help::Piece => Some(Mark { ink: Ink::Blue, from: answer.from(), to: answer.from() }),
        Help::Answer => Some(Mark::along(Ink::Blue, answer)),
        Help::None | Help::Nudge => None,
    }));
    marks
}
