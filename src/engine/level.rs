//! Playing strengths.

use std::fmt;

use serde::{Deserialize, Serialize};

/// From 1 to 10, which is full strength. It displays as "3 (Learner)" and is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// How a level falls short of full strength.
#[derive(Clone, Copy)]
pub(super) struct Weakness {
    pub depth: u8,
    pub nodes: u64,
    /// The most by which a position is misjudged, in centipawns.
    pub noise: i32,
    /// The chance, in percent, of overlooking a move of ordinary difficulty.
    pub oversight: u32,
}

const NAMES: [&str; 10] =
    ["First game", "Beginner", "Learner", "Casual", "Improver", "Steady", "Sharp", "Strong", "Fierce", "Full strength"];

const WEAKNESSES: [Weakness; 9] = [
    Weakness { depth: 1, nodes: 200, noise: 400, oversight: 130 },
    Weakness { depth: 1, nodes: 300, noise: 220, oversight: 62 },
    Weakness { depth: 2, nodes: 500, noise: 170, oversight: 34 },
    Weakness { depth: 2, nodes: 700, noise: 120, oversight: 16 },
    Weakness { depth: 3, nodes: 1_000, noise: 90, oversight: 8 },
    Weakness { depth: 5, nodes: 1_600, noise: 70, oversight: 4 },
    Weakness { depth: 7, nodes: 2_800, noise: 50, oversight: 1 },
    Weakness { depth: 10, nodes: 6_000, noise: 30, oversight: 0 },
    Weakness { depth: 16, nodes: 17_000, noise: 15, oversight: 0 },
];

impl Level {
    pub const WEAKEST: Level = Level(1);
    pub(crate) const FULL: Level = Level(NAMES.len() as u8);

    pub fn new(number: u8) -> Option<Level> {
        Level::all().find(|level| level.0 == number)
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Level> + Clone {
        (Level::WEAKEST.0..=Level::FULL.0).map(Level)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[usize::from(self.0 - 1)]
    }

    /// None at full strength.
    pub(super) fn weakness(self) -> Option<Weakness> {
        WEAKNESSES.get(usize::from(self.0 - 1)).copied()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} ({})", self.0, self.name()))
    }
}

impl TryFrom<u8> for Level {
    type Error = String;

    fn try_from(number: u8) -> Result<Level, String> {
        Level::new(number).ok_or_else(|| format!("There is no level {number}: levels run from 1 to {}", Level::FULL.0))
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}
