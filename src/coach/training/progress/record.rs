//! The changes that are made to a learner's progress.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::card::{Card, Recall};
use super::{Day, Progress};
use crate::coach::puzzles::THEMES;
use crate::coach::training::Exercise;
use crate::coach::training::repertoire::{RepertoireFile, SlipKeys};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PuzzleRace {
    Streak,
    TimedRun,
}

/// How one question went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trial {
    /// With no wrong move and no hint.
    pub is_clean: bool,
    pub took: Duration,
}

/// One change. It is applied to the file as it then stands, so two running copies lose nothing of each other's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    /// The profile has been made, and nothing more.
    Enrolled,
    Lesson(String),
    Drill(Box<Exercise>, Trial),
    /// Like a drill, but it leaves the rating alone.
    RacePuzzle(Box<Exercise>, Trial),
    Race(PuzzleRace, usize),
    /// A move of a repertoire, by its key.
    Move(String, Trial),
    Paused(String),
    Resumed(String),
    Slips(Vec<SlipKeys>),
    Opened(RepertoireFile),
    Forgot(RepertoireFile),
}

/// Follows the latest answers. One over which the learner walked away counts as no more than a slow one.
fn follow(pace: &mut f32, trial: Trial) {
    if trial.is_clean {
        *pace += (trial.took.as_secs_f32().clamp(1.0, (*pace * 4.0).max(1.0)) - *pace) / 10.0;
    }
}

impl Progress {
    pub fn apply(&mut self, record: &Record, today: Day) {
        if matches!(record, Record::Lesson(_) | Record::Drill(..) | Record::RacePuzzle(..) | Record::Move(..)) {
            self.last_day = Some(today);
        }
        match record {
            Record::Enrolled => {}
            Record::Lesson(title) => _ = self.lessons.insert(title.clone()),
            Record::Drill(exercise, trial) => {
                follow(&mut self.pace.drill, *trial);
                self.rate(exercise, *trial, today);
                self.schedule(exercise, *trial, today);
            }
            Record::RacePuzzle(exercise, trial) => self.schedule(exercise, *trial, today),
            Record::Race(race, score) => _ = self.records.insert(*race, self.best(*race).max(*score)),
            Record::Move(key, trial) => self.schedule_move(key, *trial, today),
            Record::Paused(key) => _ = self.paused.insert(key.clone()),
            Record::Resumed(key) => _ = self.paused.remove(key),
            Record::Slips(slips) => slips.iter().for_each(|slip| self.make_due(slip, today)),
            Record::Opened(file) if self.repertoires.contains(file) => {}
            Record::Opened(file) => self.repertoires.push(file.clone()),
            Record::Forgot(file) => self.repertoires.retain(|known| known != file),
        }
    }

    pub fn best(&self, race: PuzzleRace) -> usize {
        self.records.get(&race).copied().unwrap_or(0)
    }

    /// Elo's rule, with steps that are long at first. Only the first sight of a puzzle counts.
    fn rate(&mut self, exercise: &Exercise, trial: Trial, today: Day) {
        let Some(theirs) = exercise.rating().filter(|_| !self.has_seen(&exercise.key())) else { return };
        let own = f64::from(self.rating());
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(theirs) - own) / 400.0));
        let stride = (1200.0 / (self.ratings.len() as f64 + 5.0)).max(24.0);
        let step = (stride * (f64::from(trial.is_clean) - expected)).abs().max(1.0);
        let rating = if trial.is_clean { own + step } else { own - step };
        self.ratings.push((today, rating.round().clamp(100.0, 3500.0) as u32));
    }

    fn schedule(&mut self, exercise: &Exercise, Trial { is_clean, .. }: Trial, today: Day) {
        let key = exercise.key();
        let themes = exercise.themes().split([' ', ',']).filter(|theme| THEMES.contains(theme));
        for theme in Vec::from_iter(themes.filter(|_| !self.has_seen(&key))) {
            let [solved, tried] = self.themes.entry(theme.into()).or_default();
            (*solved, *tried) = (solved.saturating_add(is_clean.into()), tried.saturating_add(1));
        }
        let card = match self.cards.get(&key) {
            old if !is_clean => Card::after(old, Recall::Missed, today, exercise.to_pgn()),
            // Solving it again before it is due proves nothing.
            Some(card) if card.due > today => return,
            Some(card) => Card::after(Some(card), Recall::Clean, today, card.pgn.clone()),
            None => return self.solved.extend([key]),
        };
        self.solved.remove(&key);
        self.cards.insert(key, card);
    }

    fn schedule_move(&mut self, key: &str, trial: Trial, today: Day) {
        follow(&mut self.pace.r#move, trial);
        let old = self.moves.get(key);
        let recall = match old {
            _ if !trial.is_clean => Recall::Missed,
            Some(card) if card.due > today => return,
            Some(_) => Recall::Clean,
            None => Recall::Fresh,
        };
        self.moves.insert(key.into(), Card::after(old, recall, today, String::new()));
    }

    fn make_due(&mut self, slip: &SlipKeys, today: Day) {
        if self.slips.insert(slip.occasion.clone()) {
            let mut card = Card::after(self.moves.get(&slip.card), Recall::Missed, today, String::new());
            card.due = today;
            self.moves.insert(slip.card.clone(), card);
        }
    }
}
