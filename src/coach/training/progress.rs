//! What the learner has done, and when each missed drill comes back.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Exercise;

/// Days until a missed drill comes back, and until it comes again after each clean solution.
const INTERVALS: [i32; 5] = [1, 3, 7, 21, 60];

/// It is stored as `2026-03-09`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Day(Date);

impl Day {
    /// From a date as PGN writes it. With no date, every day is the same day long ago.
    pub fn of(today: &str) -> Day {
        Day::try_from(today.replace('.', "-")).unwrap_or_default()
    }
}

impl TryFrom<String> for Day {
    type Error = jiff::Error;

    fn try_from(text: String) -> Result<Day, jiff::Error> {
        text.parse().map(Day)
    }
}

impl From<Day> for String {
    fn from(day: Day) -> String {
        day.to_string()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A missed drill. It holds the whole exercise, so it comes back even if its file is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Card {
    due: Day,
    /// Clean solutions since the last miss.
    streak: usize,
    pgn: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The titles of those that were finished.
    lessons: BTreeSet<String>,
    /// By `Exercise::key`, as is `solved`.
    cards: BTreeMap<String, Card>,
    solved: BTreeSet<String>,
}

/// One change. It is applied to the file as it then stands, so two running copies lose nothing of each other's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Lesson(String),
    /// Clean: with no wrong move and no hint.
    Drill {
        exercise: Box<Exercise>,
        is_clean: bool,
        today: Day,
    },
}

impl Progress {
    pub fn has_finished(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    /// The longest overdue first.
    pub fn due(&self, today: Day) -> Vec<Exercise> {
        let mut cards: Vec<&Card> = self.cards.values().filter(|card| card.due <= today).collect();
        cards.sort_by_key(|card| card.due);
        cards.into_iter().filter_map(|card| Exercise::from_pgn(&card.pgn)).collect()
    }

    pub fn next_due(&self, today: Day) -> Option<Day> {
        self.cards.values().map(|card| card.due).filter(|&due| due > today).min()
    }

    /// Whether it is new, or due again.
    pub(super) fn wants(&self, exercise: &Exercise, today: Day) -> bool {
        let key = exercise.key();
        self.cards.get(&key).map_or(!self.solved.contains(&key), |card| card.due <= today)
    }

    pub(super) fn apply(&mut self, record: &Record) {
        match record {
            Record::Lesson(title) => _ = self.lessons.insert(title.clone()),
            Record::Drill { exercise, is_clean, today } => self.schedule(exercise, *is_clean, *today),
        }
    }

    fn schedule(&mut self, exercise: &Exercise, is_clean: bool, today: Day) {
        let key = exercise.key();
        let streak = match self.cards.get(&key) {
            _ if !is_clean => 0,
            // Solving it again before it is due proves nothing.
            Some(card) if card.due > today => return,
            Some(card) => card.streak.saturating_add(1),
            None => INTERVALS.len(),
        };
        if let Some(days) = INTERVALS.get(streak) {
            self.solved.remove(&key);
            self.cards
                .insert(key, Card { due: Day(today.0.saturating_add(days.days())), streak, pgn: exercise.to_pgn() });
        } else {
            self.cards.remove(&key);
            self.solved.insert(key);
        }
    }
}
