//! What the tables say, in words.

use super::{Probe, TableMove, TableOutcome};
use crate::chess::Color;

impl Probe {
    pub const DISTANCES: &str = "The figures are half-moves to mate, a capture or a pawn's move";

    /// "White wins". `turn` is the side to move.
    pub fn verdict(&self, turn: Color) -> String {
        let sign = self.moves.iter().map(|known| known.sign_with_clock(self.clock)).max();
        match sign.unwrap_or(self.outcome.sign_under_the_rules()) {
            1 => format!("{turn} wins"),
            -1 => format!("{} wins", !turn),
            _ if self.outcome == TableOutcome::Draw => "A draw".into(),
            _ => "A draw by the 50-move rule".into(),
        }
    }
}

impl TableMove {
    /// "wins", where `clock` half-moves already count towards the 50-move rule.
    pub fn verdict(&self, clock: u16) -> &'static str {
        match self.sign_with_clock(clock) {
            1 if self.mates => "mates",
            1 => "wins",
            -1 => "loses",
            _ if self.outcome == TableOutcome::Draw => "draws",
            _ => "draws by 50 moves",
        }
    }

    /// None in a draw, after mate, and without the table of distances.
    pub fn distance(&self) -> Option<u32> {
        self.dtz.map(i32::unsigned_abs).filter(|&distance| distance > 0 && !self.mates)
    }
}
