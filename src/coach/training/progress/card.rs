//! One thing to remember, and when FSRS has it asked again.

use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};

use super::Day;

/// A card is due when the chance of recalling it has sunk to this.
const RETENTION: f32 = 0.9;
const LONGEST_WAIT: f32 = 3650.0;
/// Version 1 waited so many days after a miss, and after each clean solution since.
const FIRST_INTERVALS: [i16; 5] = [1, 3, 7, 21, 60];
/// What FSRS gives a card that begins with a miss, as all of version 1's did.
const AFTER_A_MISS: f32 = 6.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredCard")]
pub(super) struct Card {
    pub due: Day,
    last: Day,
    /// In days.
    stability: f32,
    /// From 1 to 10.
    difficulty: f32,
    /// A drill is held whole, so it comes back even if its file is gone. A move of a repertoire has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub pgn: String,
}

/// As any version wrote it.
#[derive(Deserialize)]
struct StoredCard {
    due: Day,
    last: Option<Day>,
    stability: Option<f32>,
    difficulty: Option<f32>,
    #[serde(default)]
    streak: usize,
    #[serde(default)]
    pgn: String,
}

impl From<StoredCard> for Card {
    fn from(StoredCard { due, last, stability, difficulty, streak, pgn }: StoredCard) -> Card {
        let wait = FIRST_INTERVALS[streak.min(FIRST_INTERVALS.len() - 1)];
        let last = last.unwrap_or_else(|| due.plus(-wait));
        Card {
            due,
            last,
            stability: stability.unwrap_or(wait.into()),
            difficulty: difficulty.unwrap_or(AFTER_A_MISS),
            pgn,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recall {
    Missed,
    /// It was shown a moment ago, so getting it right proves little.
    Fresh,
    Clean,
}

impl Card {
    /// A miss always comes back the next day.
    pub fn after(old: Option<&Card>, recall: Recall, today: Day, pgn: String) -> Card {
        let memory = old.map(|card| MemoryState { stability: card.stability, difficulty: card.difficulty });
        let elapsed = old.and_then(|card| today.since(card.last)).unwrap_or(0);
        let Ok(next) = FSRS::default().next_states(memory, RETENTION, elapsed) else {
            // Only figures that were edited by hand are refused.
            return Card { due: today.plus(1), last: today, stability: 1.0, difficulty: AFTER_A_MISS, pgn };
        };
        let (state, most) = match recall {
            Recall::Missed => (next.again, 1.0),
            Recall::Fresh => (next.hard, LONGEST_WAIT),
            Recall::Clean => (next.good, LONGEST_WAIT),
        };
        let MemoryState { stability, difficulty } = state.memory;
        Card {
            due: today.plus(state.interval.round().clamp(1.0, most) as i16),
            last: today,
            stability,
            difficulty,
            pgn,
        }
    }
}
