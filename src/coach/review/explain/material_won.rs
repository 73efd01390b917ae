//! The material that a line wins for the side that starts it, counted only once the captures have died down.

use super::play::{LineMove, is_in_danger};
use crate::chess::{Bitboard, Color, PieceKind};
use crate::engine::exchange::piece_value;
use crate::text::join_words;

/// Beyond this many plies an engine's line is too uncertain to promise a piece; a pawn is promised sooner still.
const HORIZON: usize = 9;
const PAWN_HORIZON: usize = 5;
/// A gain must outlast this many more plies.
const PROBATION: usize = 6;

#[derive(Clone, Default)]
pub(super) struct MaterialWon {
    /// Up to the last capture or promotion that counts.
    pub plies: usize,
    /// The winner's lead in each kind; a promoted piece that is taken counts as the pawn it was.
    lead: [i32; 6],
    /// Where the promoted pieces stand, and what they are worth beyond a pawn to the winner.
    promoted: Bitboard,
    promotions: i32,
}

impl MaterialWon {
    /// What `winner` gains by `steps`, if anything. The first `uncounted` steps only lead up to the line, and `owed`
    /// is a recapture that restores the balance rather than winning anything.
    pub fn of(steps: &[LineMove], uncounted: usize, winner: Color, owed: Option<usize>) -> Option<MaterialWon> {
        let (mut tally, mut calm) = (MaterialWon::default(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            tally.add(step, winner, owed == Some(index));
            if step.changes_material() && owed != Some(index) {
                tally.plies = (index + 1).saturating_sub(uncounted);
            }
            if index >= uncounted && is_calm(step, steps.get(index + 1), winner, tally.value()) {
                calm.push((index, tally.clone()));
            }
        }
        let mut found: Option<MaterialWon> = None;
        for (index, won) in &calm {
            let later = calm.iter().filter(|later| (*index..=index + PROBATION).contains(&later.0));
            let lasting = later.map(|later| later.1.value()).min().unwrap_or(0);
            let is_sound = lasting >= (won.value() * 3 / 5).max(100) && won.plies > 0;
            let is_near = won.plies <= if won.value() >= 200 { HORIZON } else { PAWN_HORIZON };
            // A later, larger gain replaces an earlier one only if it is the real point of the line.
            let is_the_point = found.as_ref().is_none_or(|early| {
                won.value() >= early.value() + 200 && (early.value() < 200 || won.plies <= early.plies + 2)
            });
            if is_sound && is_near && is_the_point {
                found = Some(won.clone());
            }
        }
        found
    }

    fn add(&mut self, step: &LineMove, winner: Color, is_owed: bool) {
        let sign = if step.side() == winner { 1 } else { -1 };
        let premium = |kind| piece_value(kind) - piece_value(PieceKind::Pawn);
        if let Some(mut kind) = step.captured()
            && !is_owed
        {
            if self.promoted.has(step.to()) {
                self.promoted ^= step.to().bit();
                self.promotions += sign * premium(kind);
                kind = PieceKind::Pawn;
            }
            self.lead[kind.index()] += sign;
        }
        if self.promoted.has(step.from()) || step.mv.promotion().is_some() {
            self.promoted = self.promoted & !step.from().bit() | step.to().bit();
            self.promotions += sign * step.mv.promotion().map_or(0, premium);
        }
    }

    /// In centipawns.
    pub fn value(&self) -> i32 {
        self.promotions + PieceKind::ALL.iter().map(|&kind| self.lead[kind.index()] * piece_value(kind)).sum::<i32>()
    }

    /// Whether it is one `kind` and nothing else.
    pub fn is_just(&self, kind: PieceKind) -> bool {
        self.promotions == 0 && self.words() == count_of(kind, 1)
    }

    /// A knight given for a bishop is no news.
    fn netted(&self) -> [i32; 6] {
        let (mut lead, knight, bishop) = (self.lead, PieceKind::Knight.index(), PieceKind::Bishop.index());
        while lead[knight] * lead[bishop] < 0 {
            lead[knight] -= lead[knight].signum();
            lead[bishop] -= lead[bishop].signum();
        }
        lead
    }

    /// "a knight", "a rook for a bishop and two pawns".
    pub fn words(&self) -> String {
        let lead = self.netted();
        let side = |sign: i32| {
            let kinds = PieceKind::ALL.into_iter().rev().filter(|kind| lead[kind.index()] * sign > 0);
            join_words(kinds.map(|kind| count_of(kind, lead[kind.index()].abs())), "and")
        };
        match (side(1), side(-1)) {
            _ if self.promotions != 0 => "material".into(),
            (won, given) if given.is_empty() => won,
            (won, given) => format!("{won} for {given}"),
        }
    }
}

fn count_of(kind: PieceKind, count: i32) -> String {
    match count {
        1 if kind == PieceKind::Queen => "the queen".into(),
        1 => format!("a {kind}"),
        2..=4 => format!("{} {kind}s", ["two", "three", "four"][count as usize - 2]),
        _ => format!("{count} {kind}s"),
    }
}

/// Whether nothing is about to be taken back after `step`.
fn is_calm(step: &LineMove, next: Option<&LineMove>, winner: Color, lead: i32) -> bool {
    // Once a piece is won, pawns that fall elsewhere do not change the story.
    let is_aside = |next: &LineMove| {
        lead >= 300
            && next.captured() == Some(PieceKind::Pawn)
            && next.to() != step.to()
            && next.mv.promotion().is_none()
    };
    match next {
        _ if step.after.is_checkmate() => true,
        _ if step.after.is_check() => false,
        Some(next) => (!next.changes_material() || is_aside(next)) && (next.side() == winner || !next.after.is_check()),
        None => !step.after.board().side(winner).into_iter().any(|square| is_in_danger(&step.after, square)),
    }
}
