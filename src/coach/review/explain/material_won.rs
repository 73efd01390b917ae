//! The material that a line wins for the side that starts it, counted only once the captures have died down.

use super::claim::Claim;
use super::phrase::Phrase;
use super::play::{LineMove, moves_of};
use crate::chess::{Bitboard, Color, PieceKind};
use crate::engine::exchange::piece_value;
use crate::text::join_words;

/// Beyond this many plies an engine's line is too uncertain to promise a piece; a pawn is promised sooner still.
const HORIZON: usize = 9;
const PAWN_HORIZON: usize = 5;
/// A gain must outlast this many more plies.
const PROBATION: usize = 6;

/// What the winner's moves may be on the way to a gain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Means {
    /// Checks, captures and threats.
    Forcing,
    /// Quiet moves too. The line has to run on past the gain, to show that it is kept.
    Any,
}

#[derive(Clone)]
pub(super) struct MaterialWon {
    /// Up to the last capture or promotion that counts.
    pub plies: usize,
    takings: Takings,
    claim: Claim,
}

#[derive(Clone, Copy, Default)]
struct Takings {
    /// The winner's lead in each kind; a promoted piece that is taken counts as the pawn it was.
    lead: [i32; 6],
    /// Where the promoted pieces stand, and what they are worth beyond a pawn to the winner.
    promoted: Bitboard,
    promotions: i32,
}

impl Takings {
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

    fn value(&self) -> i32 {
        self.promotions + PieceKind::ALL.iter().map(|&kind| self.lead[kind.index()] * piece_value(kind)).sum::<i32>()
    }
}

/// A point of a line at which nothing is about to be taken back.
struct Lull {
    index: usize,
    plies: usize,
    takings: Takings,
}

impl MaterialWon {
    /// What `winner` gains in `steps`. The first `uncounted` steps only lead up to the line, and `owed` is a recapture
    /// by the loser that restores the balance rather than winning anything.
    pub fn of(
        steps: &[LineMove],
        uncounted: usize,
        winner: Color,
        owed: Option<usize>,
        means: Means,
    ) -> Option<MaterialWon> {
        let (mut takings, mut plies, mut lulls) = (Takings::default(), 0, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            takings.add(step, winner, owed == Some(index));
            if step.changes_material() && owed != Some(index) {
                plies = (index + 1).saturating_sub(uncounted);
            }
            if index >= uncounted && is_lull(step, steps.get(index + 1), winner) {
                lulls.push(Lull { index, plies, takings });
            }
        }
        let mut found: Option<&Lull> = None;
        for lull in &lulls {
            let value = lull.takings.value();
            let later = lulls.iter().filter(|later| (lull.index..=lull.index + PROBATION).contains(&later.index));
            let lasting = later.map(|later| later.takings.value()).min().unwrap_or(0);
            // Once a piece is won, pawns that fall elsewhere do not change the story.
            let is_lasting = value > 0 && lasting >= if value >= 200 { value / 2 } else { value };
            let mut own = steps[uncounted..][..lull.plies].iter().filter(|it| it.side() == winner);
            let is_shown = own.all(LineMove::is_forcing) || means == Means::Any && lull.index + 2 < steps.len();
            let is_near = (1..=if value >= 200 { HORIZON } else { PAWN_HORIZON }).contains(&lull.plies);
            let is_the_point = found.is_none_or(|early| {
                let so_far = early.takings.value();
                value >= so_far + 200 && (so_far < 200 || lull.plies <= early.plies + 2)
            });
            if is_lasting && is_shown && is_near && is_the_point {
                found = Some(lull);
            }
        }
        let &Lull { index, plies, takings } = found?;
        let repaid = owed.filter(|&at| at <= index).map_or(0, |at| steps[at].taken());
        let (from, line) = (steps[0].before, moves_of(&steps[..=index]));
        Some(MaterialWon { plies, takings, claim: Claim::Wins { from, line, winner, value: takings.value() - repaid } })
    }

    /// In centipawns.
    pub fn value(&self) -> i32 {
        self.takings.value()
    }

    /// Whether it is one `kind` and nothing else.
    pub fn is_just(&self, kind: PieceKind) -> bool {
        self.value() == piece_value(kind) && !self.is_mixed() && !self.words().contains(" for ")
    }

    /// Whether it is what `won` is worth over `given`, and nothing else.
    pub fn is_exchange_of(&self, won: PieceKind, given: PieceKind) -> bool {
        self.value() == piece_value(won) - piece_value(given) && !self.is_mixed()
    }

    /// Whether it has too many parts to be spelled out.
    pub fn is_mixed(&self) -> bool {
        self.takings.promotions != 0 || self.takings.lead.iter().filter(|&&count| count != 0).count() > 3
    }

    /// Other words for the same gain.
    pub fn told_as(&self, words: Phrase) -> Phrase {
        words.given(self.claim.clone())
    }

    /// "a knight", "a rook for a bishop and two pawns".
    pub fn phrase(&self) -> Phrase {
        self.told_as(self.words().as_str().into())
    }

    fn words(&self) -> String {
        let (mut lead, knight, bishop) = (self.takings.lead, PieceKind::Knight.index(), PieceKind::Bishop.index());
        // A knight given for a bishop is no news.
        while lead[knight] * lead[bishop] < 0 {
            lead[knight] -= lead[knight].signum();
            lead[bishop] -= lead[bishop].signum();
        }
        let side = |sign: i32| {
            let kinds = PieceKind::ALL.into_iter().rev().filter(|kind| lead[kind.index()] * sign > 0);
            join_words(kinds.map(|kind| count_of(kind, lead[kind.index()].abs())), "and")
        };
        match (side(1), side(-1)) {
            _ if self.is_mixed() => "material".into(),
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

/// Whether the loser has had the move, and nothing is left to take back.
fn is_lull(step: &LineMove, next: Option<&LineMove>, winner: Color) -> bool {
    match next {
        _ if step.side() == winner => step.after.is_checkmate(),
        _ if step.gives_check() => false,
        Some(next) => !(step.changes_material() && next.changes_material()),
        None => !step.changes_material(),
    }
}
