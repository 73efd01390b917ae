//! From what the tables store to what is true. To pack better, they hold any value at all for a position in which a
//! capture is best, and know nothing of en passant, so those moves are tried first.

use std::ops::Neg;

use super::table::TableKind;
use super::{TableError, Tablebases};
use crate::chess::{Move, PieceKind, Position};

/// For the side to move, just after a capture or a pawn's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableOutcome {
    Loss = -2,
    /// It would be a loss but for the 50-move rule.
    BlessedLoss = -1,
    Draw = 0,
    /// It would be a win but for the 50-move rule.
    CursedWin = 1,
    Win = 2,
}

impl TableOutcome {
    pub(super) const ALL: [TableOutcome; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign_under_the_rules(self) -> i8 {
        self as i8 / 2
    }

    fn sign(self) -> i32 {
        (self as i32).signum()
    }

    /// The signed distance if the next move is a capture or a pawn's.
    fn distance_at_once(self) -> i32 {
        self.sign() * if self.sign_under_the_rules() == 0 { 101 } else { 1 }
    }
}

impl Neg for TableOutcome {
    type Output = TableOutcome;

    fn neg(self) -> TableOutcome {
        TableOutcome::ALL[(2 - self as i32) as usize]
    }
}

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableMove {
    pub mv: Move,
    pub outcome: TableOutcome,
    /// The half-moves, this one among them, to mate, a capture or a pawn's move. Negative in a loss and 0 in a draw.
    /// None without the table of distances.
    pub dtz: Option<i32>,
    pub mates: bool,
    /// It is itself a capture or a pawn's move.
    pub resets_clock: bool,
}

impl TableMove {
    /// Like `TableOutcome::sign_under_the_rules`, where `clock` half-moves already count towards the 50-move rule.
    pub fn sign_with_clock(&self, clock: u16) -> i8 {
        let is_in_time =
            self.resets_clock || self.mates || self.dtz.is_none_or(|dtz| dtz.abs() + i32::from(clock) <= 100);
        if is_in_time { self.outcome.sign_under_the_rules() } else { 0 }
    }
}

fn resets_clock(position: &Position, mv: Move) -> bool {
    mv.kind() == PieceKind::Pawn || position.captured(mv).is_some()
}

impl Tablebases {
    /// The outcome, and whether a move for which `is_tried` holds achieves it.
    fn resolve(
        &self,
        position: &Position,
        is_tried: fn(&Position, Move) -> bool,
    ) -> Result<(TableOutcome, bool), TableError> {
        if position.is_insufficient_material() {
            return Ok((TableOutcome::Draw, false));
        }
        let (moves, mut best, mut tried) = (position.move_list(), None, 0);
        if moves.is_empty() {
            return Ok((if position.is_check() { TableOutcome::Loss } else { TableOutcome::Draw }, true));
        }
        for &mv in moves.iter().filter(|&&mv| is_tried(position, mv)) {
            (best, tried) = (best.max(Some(-self.true_outcome(&position.after(mv))?)), tried + 1);
            if best == Some(TableOutcome::Win) {
                return Ok((TableOutcome::Win, true));
            }
        }
        if let Some(best) = best.filter(|_| tried == moves.len()) {
            return Ok((best, true));
        }
        let stored = self.table(position, TableKind::Outcomes)?.outcome(position)?;
        Ok(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > TableOutcome::Draw)))
    }

    pub(super) fn true_outcome(&self, position: &Position) -> Result<TableOutcome, TableError> {
        Ok(self.resolve(position, |position, mv| position.captured(mv).is_some())?.0)
    }

    pub(super) fn true_distance(&self, position: &Position) -> Result<i32, TableError> {
        let (outcome, is_at_once) = self.resolve(position, resets_clock)?;
        if outcome == TableOutcome::Draw || is_at_once {
            return Ok(outcome.distance_at_once());
        }
        if let Some(stored) = self.table(position, TableKind::Distances)?.distance(position, outcome)? {
            return Ok(outcome.distance_at_once() + outcome.sign() * (stored - 1));
        }
        // The table is for the other side to move, so it has the position after each move.
        let mut least = None;
        for mv in position.move_list() {
            let distance = self.distance_by(position, mv)?;
            if distance.signum() == outcome.sign() {
                least = Some(least.unwrap_or(distance).min(distance));
            }
        }
        Ok(least.unwrap_or(outcome.distance_at_once()))
    }

    pub(super) fn distance_by(&self, position: &Position, mv: Move) -> Result<i32, TableError> {
        let after = position.after(mv);
        if resets_clock(position, mv) || after.is_checkmate() {
            return Ok((-self.true_outcome(&after)?).distance_at_once());
        }
        self.true_distance(&after).map(|distance| -distance - distance.signum())
    }

    pub(super) fn table_move(&self, position: &Position, mv: Move) -> Result<TableMove, TableError> {
        let after = position.after(mv);
        let (outcome, dtz) = (-self.true_outcome(&after)?, super::unless_missing(self.distance_by(position, mv))?);
        Ok(TableMove { mv, outcome, dtz, mates: after.is_checkmate(), resets_clock: resets_clock(position, mv) })
    }
}
