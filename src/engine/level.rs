//! Playing strengths.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of the levels from 1 to 10, which is full strength, or a rating from 400 to 2400. It is stored as that number,
/// and displays as "level 3, rated 800", "rated 1350" or "level 10, full strength".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Level(u16);

struct Rung {
    name: &'static str,
    rating: u16,
    /// The half-moves to which an outside engine is held.
    depth: u8,
}

/// The levels below full strength.
const RUNGS: [Rung; 9] = [
    Rung { name: "First game", rating: 400, depth: 1 },
    Rung { name: "Beginner", rating: 600, depth: 1 },
    Rung { name: "Learner", rating: 800, depth: 2 },
    Rung { name: "Casual", rating: 1000, depth: 2 },
    Rung { name: "Improver", rating: 1250, depth: 3 },
    Rung { name: "Steady", rating: 1500, depth: 5 },
    Rung { name: "Sharp", rating: 1800, depth: 7 },
    Rung { name: "Strong", rating: 2100, depth: 10 },
    Rung { name: "Fierce", rating: 2400, depth: 16 },
];

impl Level {
    pub const WEAKEST: Level = Level(1);
    pub const FULL: Level = Level(RUNGS.len() as u16 + 1);
    pub const RATINGS: RangeInclusive<u16> = 400..=2400;
    /// Completes "It should be ...".
    pub(crate) const CHOICES: &str = "a level from 1 to 10, or a rating from 400 to 2400";

    /// `number` is a level or a rating.
    pub fn new(number: u16) -> Option<Level> {
        ((1..=Level::FULL.0).contains(&number) || Level::RATINGS.contains(&number)).then_some(Level(number))
    }

    /// The nearest that there is to `rating`.
    pub fn rated(rating: i64) -> Level {
        Level(rating.clamp((*Level::RATINGS.start()).into(), (*Level::RATINGS.end()).into()) as u16)
    }

    /// Levels 1 to 10.
    pub fn all() -> impl Iterator<Item = Level> + Clone {
        (Level::WEAKEST.0..=Level::FULL.0).map(Level)
    }

    /// The level or the rating, whichever it was made from.
    pub fn number(self) -> u16 {
        self.0
    }

    pub(crate) fn is_numbered(self) -> bool {
        self.0 <= Level::FULL.0
    }

    /// None at full strength.
    pub fn rating(self) -> Option<u16> {
        if self.is_numbered() { self.rung().map(|rung| rung.rating) } else { Some(self.0) }
    }

    /// The one of levels 1 to 10 that is most like it.
    pub(crate) fn numbered(self) -> Level {
        let distance = |level: &Level| level.rating().map_or(u16::MAX, |rating| rating.abs_diff(self.0));
        if self.is_numbered() { self } else { Level::all().min_by_key(distance).unwrap_or(self) }
    }

    fn rung(self) -> Option<&'static Rung> {
        RUNGS.get(usize::from(self.numbered().0 - 1))
    }

    pub(crate) fn name(self) -> &'static str {
        self.rung().map_or("Full strength", |rung| rung.name)
    }

    /// The depth to which an outside engine is held; none at full strength.
    pub(super) fn depth(self) -> Option<u8> {
        self.rung().map(|rung| rung.depth)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.rating() {
            Some(rating) if self.is_numbered() => format!("level {}, rated {rating}", self.0),
            Some(rating) => format!("rated {rating}"),
            None => format!("level {}, full strength", self.0),
        })
    }
}

impl TryFrom<u16> for Level {
    type Error = String;

    fn try_from(number: u16) -> Result<Level, String> {
        number.to_string().parse()
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let refusal = || format!("There is no level \"{}\": give {}", crate::text::excerpt(text), Level::CHOICES);
        text.trim().parse().ok().and_then(Level::new).ok_or_else(refusal)
    }
}

impl From<Level> for u16 {
    fn from(level: Level) -> u16 {
        level.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_a_level_or_a_rating() {
        let words = |text: &str| text.parse::<Level>().map(|level| level.to_string());
        assert_eq!(words("3").unwrap(), "level 3, rated 800");
        assert_eq!(words("10").unwrap(), "level 10, full strength");
        assert_eq!(words(" 1350").unwrap(), "rated 1350");
        for text in ["0", "11", "399", "2401", "-1", "hard"] {
            assert!(words(text).unwrap_err().contains(Level::CHOICES), "{text}");
        }
    }

    #[test]
    fn a_rating_is_most_like_a_level_below_full_strength() {
        assert_eq!([400, 1340, 2400].map(|rating| Level::rated(rating).numbered().number()), [1, 5, 9]);
    }
}
