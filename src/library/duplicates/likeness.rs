//! Whether two games with the same moves, as far as the shorter goes, are one game.

use std::collections::HashMap;

use crate::game::GameResult;
use crate::library::Date;
use crate::library::names::{alike, word_bits};

/// From so many half-moves on, the same pair is taken not to have played them twice.
const TELLING_GAME: u32 = 20;
const TELLING_START: u32 = 40;
const TELLING_DRAW: u32 = 60;
/// Below this, the moves say nothing at all.
const FEWEST_PLIES: u32 = 10;

/// What the index knows of a game.
#[derive(Clone, Copy)]
pub(super) struct Particulars {
    pub game: u32,
    /// A hash of the start and the main line.
    pub line: u64,
    pub plies: u32,
    /// White and Black, in `Roster`.
    pub players: [u32; 2],
    /// A hash of its name.
    pub event: u32,
    pub date: Date,
    pub result: GameResult,
    pub is_broken: bool,
}

/// The distinct names of players. Number 0 is "unknown".
pub(super) struct Roster {
    numbers: HashMap<String, u32>,
    names: Vec<(String, u64)>,
}

impl Roster {
    pub fn new() -> Roster {
        Roster { numbers: HashMap::from([(String::new(), 0)]), names: vec![(String::new(), u64::MAX)] }
    }

    pub fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.names.push((name.into(), word_bits(name)));
            *self.numbers.entry(name.into()).or_insert(self.names.len() as u32 - 1)
        })
    }

    /// `short` has the moves of `long`, or its first ones.
    pub fn is_same_game(&self, short: &Particulars, long: &Particulars) -> bool {
        let is_telling = short.is_telling(long);
        if !is_telling && !short.fits_occasion_of(long) {
            return false;
        }
        // What follows the fault of a broken game is unknown, so it is no shortened copy of anything.
        if short.is_broken != long.is_broken || short.plies < long.plies && (short.is_broken || short.plies == 0) {
            return false;
        }

        let is_long = short.plies >= TELLING_START;
        let is_same_event = (short.event, short.date) == (long.event, long.date);
        let is_nameless = short.players == [0, 0] || long.players == [0, 0];
        // The chapters of a repertoire have no players, and one may be the start of another.
        if is_nameless && (short.plies < long.plies || !is_long && !is_same_event) {
            return false;
        }
        if short.plies < FEWEST_PLIES && (short.plies < long.plies || short.plies == 0) && !is_same_event {
            return false;
        }
        // A pair who agreed a quick draw may well have played the line out on another day.
        let is_same_day = short.date == long.date && short.date == short.date.latest();
        let is_quick_draw = !is_telling && short.result == GameResult::Draw && short.plies < long.plies;
        if is_quick_draw && !is_same_day && short.event != long.event {
            return false;
        }
        self.has_same_players(short, long)
    }

    pub fn has_same_players(&self, short: &Particulars, long: &Particulars) -> bool {
        let pairs = [0, 1].map(|side| (short.players[side] as usize, long.players[side] as usize));
        if pairs.iter().any(|&(one, other)| self.names[one].1 & self.names[other].1 == 0) {
            return false;
        }
        let is_long = short.plies >= TELLING_START;
        pairs.into_iter().all(|(one, other)| match (one, other) {
            _ if one == other => true,
            (0, _) | (_, 0) => is_long && short.result != GameResult::Draw,
            _ => alike(&self.names[one].0, &self.names[other].0, is_long),
        })
    }
}

impl Particulars {
    /// Whether its moves alone show that it is `long`, if the players are the same.
    pub fn is_telling(&self, long: &Particulars) -> bool {
        let needed = match self.result {
            // A copy that is cut short keeps its result, or has none.
            result if self.plies < long.plies && result != GameResult::Unfinished && result != long.result => u32::MAX,
            GameResult::Draw => TELLING_DRAW,
            _ if self.plies < long.plies => TELLING_START,
            _ => TELLING_GAME,
        };
        self.plies >= needed && !self.players.contains(&0) && !long.players.contains(&0)
    }

    /// A beginner can fall into the same trap twice, so the round and the time of day have to agree.
    pub fn may_be_repeated(&self) -> bool {
        self.plies < TELLING_START
    }

    fn fits_occasion_of(&self, other: &Particulars) -> bool {
        let (own, theirs) = (self.date, other.date);
        let is_undated = own.year().is_none() || theirs.year().is_none();
        let is_open = self.result == GameResult::Unfinished || other.result == GameResult::Unfinished;
        (is_open || self.result == other.result) && (is_undated || own <= theirs.latest() && theirs <= own.latest())
    }
}
