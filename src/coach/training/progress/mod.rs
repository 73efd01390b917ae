//! What a learner has done, and what is due when.

mod agenda;
mod card;
mod day;
mod profile;
mod record;
pub(crate) mod store;

pub(crate) use agenda::Agenda;
pub(crate) use day::Day;
pub(crate) use profile::Profile;
pub(crate) use record::{PuzzleRace, Record, Trial};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

use super::Exercise;
use super::repertoire::RepertoireFile;

use card::Card;

const FIRST_RATING: u32 = 800;

/// Version 1 had only `lessons`, `cards` and `solved`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    version: u64,
    /// The titles of those that were finished.
    lessons: BTreeSet<String>,
    /// Missed drills, by `card_key`, as are `solved` and `moves`.
    cards: BTreeMap<String, Card>,
    solved: BTreeSet<String>,
    /// The learner's own moves, of all repertoires.
    #[serde(default)]
    moves: BTreeMap<String, Card>,
    /// The moves at which paused lines begin.
    #[serde(default)]
    paused: BTreeSet<String>,
    /// The slips in real games that have been made due, so that none counts twice.
    #[serde(default)]
    slips: BTreeSet<String>,
    #[serde(default)]
    pub repertoires: Vec<RepertoireFile>,
    /// After each rated puzzle.
    #[serde(default)]
    pub ratings: Vec<(Day, u32)>,
    /// How many were solved at the first try, and how many were tried.
    #[serde(default)]
    pub themes: BTreeMap<String, [u32; 2]>,
    #[serde(default)]
    pub records: BTreeMap<PuzzleRace, usize>,
    #[serde(default)]
    pace: Tempo,
    /// A pupil's, as it was first written.
    #[serde(default)]
    name: String,
    #[serde(default)]
    last_day: Option<Day>,
}

/// The seconds that the learner has lately taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Tempo {
    drill: f32,
    r#move: f32,
}

impl Default for Tempo {
    fn default() -> Tempo {
        Tempo { drill: 40.0, r#move: 8.0 }
    }
}

/// A row of the table of all pupils.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PupilRow {
    pub profile: Profile,
    pub rating: Option<u32>,
    pub puzzles: usize,
    pub lessons: usize,
    pub due: usize,
    pub last_day: Option<Day>,
    /// The theme that goes worst.
    pub weakness: Option<String>,
}

impl Progress {
    pub fn has_finished(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    pub fn rating(&self) -> u32 {
        self.ratings.last().map_or(FIRST_RATING, |last| last.1)
    }

    /// The first `most` drills that are due by `day`, the longest overdue first.
    pub fn due(&self, day: Day, most: usize) -> Vec<Exercise> {
        let mut cards: Vec<&Card> = self.cards.values().filter(|card| card.due <= day).collect();
        cards.sort_by_key(|card| card.due);
        cards.into_iter().filter_map(|card| Exercise::from_pgn(&card.pgn)).take(most).collect()
    }

    /// The drills that have been missed, those that are due soonest first.
    pub fn missed(&self, most: usize) -> Vec<Exercise> {
        self.due(Day::LAST, most)
    }

    pub(super) fn has_seen(&self, key: &str) -> bool {
        self.cards.contains_key(key) || self.solved.contains(key)
    }

    /// Whether it is new, or due again.
    pub(super) fn wants(&self, exercise: &Exercise, today: Day) -> bool {
        let key = exercise.key();
        self.cards.get(&key).map_or(!self.solved.contains(&key), |card| card.due <= today)
    }

    /// None for a move that has not been learned.
    pub(super) fn move_due(&self, key: &str) -> Option<Day> {
        self.moves.get(key).map(|card| card.due)
    }

    pub(super) fn is_paused(&self, key: &str) -> bool {
        self.paused.contains(key)
    }

    /// The one that goes worst first. A few tries prove little, so each starts from two solved of three.
    pub fn themes_by_weakness(&self) -> Vec<(&str, [u32; 2])> {
        let mut themes = Vec::from_iter(self.themes.iter().map(|(theme, counts)| (theme.as_str(), *counts)));
        themes.sort_by_key(|&(_, [solved, tried])| 1000 * (u64::from(solved) + 2) / (u64::from(tried) + 3));
        themes
    }

    fn row(&self, profile: Profile, due: usize) -> PupilRow {
        let is_weak = |&(_, [solved, tried]): &(&str, [u32; 2])| tried >= 3 && solved < tried;
        PupilRow {
            profile,
            rating: self.ratings.last().map(|last| last.1),
            puzzles: self.solved.len() + self.cards.len(),
            lessons: self.lessons.len(),
            due,
            last_day: self.last_day,
            weakness: self.themes_by_weakness().into_iter().find(is_weak).map(|(theme, _)| theme.into()),
        }
    }
}
