//! What is due on a day, of the drills and of every repertoire.

use std::fmt;
use std::sync::Arc;

use super::{Day, Progress};
use crate::coach::training::repertoire::{Repertoire, RepertoireFile, RepertoireStanding};
use crate::text::{counted, join_words};

#[derive(Clone)]
pub(crate) struct Agenda {
    pub progress: Progress,
    pub today: Day,
    pub repertoires: Vec<(Arc<Repertoire>, RepertoireStanding)>,
    /// The repertoires that could not be read, each with the reason.
    pub lost: Vec<(RepertoireFile, String)>,
}

/// It displays as "3 drills and 12 moves, about 4 minutes".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Workload {
    pub drills: usize,
    pub moves: usize,
    minutes: usize,
}

impl Agenda {
    /// It reads the repertoires' files, as only they can tell which moves are still in them.
    pub fn read(progress: Progress, today: Day) -> Agenda {
        let (mut repertoires, mut lost) = (Vec::new(), Vec::new());
        for file in &progress.repertoires {
            match Repertoire::open(file).map(|it| (it.standing(&progress, today), it)) {
                Ok((standing, repertoire)) => repertoires.push((Arc::new(repertoire), standing)),
                Err(error) => lost.push((file.clone(), error.to_string())),
            }
        }
        Agenda { progress, today, repertoires, lost }
    }

    pub fn workload(&self) -> Workload {
        let Progress { cards, pace, .. } = &self.progress;
        let drills = cards.values().filter(|card| card.due <= self.today).count();
        let moves = self.repertoires.iter().map(|(_, standing)| standing.due).sum();
        let seconds = drills as f32 * pace.drill + moves as f32 * pace.r#move;
        Workload { drills, moves, minutes: (seconds / 60.0).ceil() as usize }
    }

    /// The first day after today on which anything is due.
    pub fn next_due(&self) -> Option<Day> {
        let drills = self.progress.cards.values().map(|card| card.due).filter(|&due| due > self.today);
        drills.chain(self.repertoires.iter().filter_map(|(_, standing)| standing.next)).min()
    }
}

impl Workload {
    pub fn count(&self) -> usize {
        self.drills + self.moves
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.drills, "drill"), (self.moves, "move")].into_iter().filter(|part| part.0 > 0);
        match join_words(parts.map(|(count, noun)| counted(count, noun)), "and") {
            parts if parts.is_empty() => f.write_str("nothing is due"),
            parts => write!(f, "{parts}, about {}", counted(self.minutes, "minute")),
        }
    }
}
