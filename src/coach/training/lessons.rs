//! The lessons that come with the program.

use std::sync::LazyLock;

use super::Exercise;
use crate::coach::review::Kind;
use crate::coach::training::ExerciseKind;
use crate::game::Game;
use crate::game::files::{Entry, Problem, Reader};

macro_rules! lesson_files {
    ($($name:literal),* $(,)?) => { [$(include_str!(concat!("../../../assets/lessons/", $name, ".pgn"))),*] };
}

#[rustfmt::skip]
pub(super) const FILES: [&str; 44] = lesson_files![
    "01-board", "02-rook", "03-bishop", "04-queen", "05-king", "06-knight", "07-pawn", "08-capturing", "09-values",
    "10-check", "11-checkmate", "12-castling", "13-en-passant", "14-promotion", "15-draws", "16-two-rooks",
    "17-queen-and-king", "18-forks", "19-pins", "20-first-moves", "21-threats", "22-loose-pieces", "23-counting",
    "24-double-attacks", "25-skewers", "26-discoveries", "27-traps", "28-back-rank", "29-defenders", "30-deflection",
    "31-overloading", "32-attraction", "33-in-between", "34-mating-patterns", "35-king-safety", "36-queen-mate",
    "37-rook-mate", "38-two-bishops", "39-square", "40-opposition", "41-lucena", "42-philidor", "43-trades",
    "44-pawns-and-pieces",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub title: String,
    pub steps: Vec<Exercise>,
}

/// The built-in lesson whose `Teaches` tag names the cause, or the motif that was missed.
pub(crate) fn lesson_on(kind: Kind) -> Option<&'static Lesson> {
    let key = if let Kind::Missed(motif) = kind { Kind::Allowed(motif) } else { kind }.key();
    let teaches = |step: &Exercise| step.game.tag("Teaches").is_some_and(|keys| keys.split(' ').any(|it| it == key));
    lessons().iter().find(|lesson| lesson.steps.first().is_some_and(teaches))
}

impl Lesson {
    const MOST_STEPS: usize = 500;

    /// A file is a lesson if its first game has this tag.
    pub(super) fn title_in(game: &Game) -> Option<&str> {
        game.tags.known("Lesson")
    }

    /// A lesson with a broken step is refused whole, so that its writer hears of it.
    pub(super) fn read(entries: impl Iterator<Item = Result<Entry, Problem>>) -> Result<Lesson, Problem> {
        let mut lesson = Lesson { title: String::new(), steps: Vec::new() };
        for entry in entries {
            let entry = entry?;
            let read = entry.read();
            read.problem.map_or(Ok(()), Err)?;
            if lesson.steps.is_empty() {
                lesson.title = Lesson::title_in(&read.game).unwrap_or_default().into();
            } else if lesson.steps.len() == Lesson::MOST_STEPS {
                return Err(Problem::past_limit(entry.line(), "The lesson", Lesson::MOST_STEPS, "steps"));
            }
            let unanswerable =
                || Problem::malformed(entry.line(), "This step has no right move for the learner, and no goal");
            lesson.steps.push(Exercise::new(read.game, ExerciseKind::LessonStep).ok_or_else(unanswerable)?);
        }
        Ok(lesson)
    }
}

/// In the order in which they are meant to be taken.
pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        FILES.iter().filter_map(|text| Lesson::read(Reader::new(text.as_bytes()).ok()?).ok()).collect()
    });
    &LESSONS
}
