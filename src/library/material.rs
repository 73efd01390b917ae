//! Searching by material: "KRP v KR", "KR+ v KR+", or "rook and pawn against rook".

use std::str::FromStr;

use super::replay::{Code, code};
use crate::chess::{Board, Color, Piece, PieceKind};
use crate::text::excerpt;

/// How many men of each kind but the king each side has, four bits each: White's five kinds, then Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts(pub u64);

/// What one man adds to `Counts`, by its code.
const UNITS: [u64; 16] = {
    let (mut units, mut kind) = ([0; 16], 0);
    while kind < 5 {
        (units[1 + kind], units[9 + kind]) = (1 << (4 * kind), 1 << (20 + 4 * kind));
        kind += 1;
    }
    units
};

#[inline(always)]
pub(super) fn unit(code: Code) -> u64 {
    UNITS[usize::from(code & 15)]
}

impl Counts {
    pub const MOST: Counts = Counts((1 << 40) - 1);

    #[inline(always)]
    pub fn of(board: &Board) -> Counts {
        let mut counts = 0;
        for color in Color::ALL {
            for kind in PieceKind::ALL {
                counts += u64::from(board.pieces(color, kind).len().min(15)) * unit(code(kind.of(color)));
            }
        }
        Counts(counts)
    }

    pub fn without(self, piece: Piece) -> Counts {
        Counts(self.0.saturating_sub(unit(code(piece))))
    }

    /// The lesser count of each kind.
    pub fn least(self, other: Counts) -> Counts {
        Counts((0..10).map(|at| 15 << (4 * at)).map(|mask| (self.0 & mask).min(other.0 & mask)).sum())
    }

    /// Whether it has at least as many of every kind.
    #[inline(always)]
    pub fn covers(self, other: Counts) -> bool {
        const LOW: u64 = 0x0f_0f0f_0f0f;
        const GUARDS: u64 = 0x10_1010_1010;
        // A guard bit above each count survives the subtraction only if there was no borrow.
        let survivors = |shift: u32| (self.0 >> shift & LOW | GUARDS) - (other.0 >> shift & LOW);
        survivors(0) & survivors(4) & GUARDS == GUARDS
    }
}

/// This material, whichever side has which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MaterialPattern {
    either_way: [CountRange; 2],
    /// The fewest that it allows, kings included.
    pub(super) men: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CountRange {
    least: Counts,
    /// The bits of the counts that may be higher.
    open: u64,
}

impl MaterialPattern {
    #[inline(always)]
    pub(super) fn may_be_in(&self, fewest: Counts) -> bool {
        let [one, other] = self.either_way.map(|range| Counts(range.least.0 | range.open));
        one.covers(fewest) | other.covers(fewest)
    }

    #[inline(always)]
    pub(super) fn fits(&self, counts: Counts) -> bool {
        let [one, other] = &self.either_way;
        ((counts.0 ^ one.least.0) & !one.open == 0 && counts.covers(one.least))
            || ((counts.0 ^ other.least.0) & !other.open == 0 && counts.covers(other.least))
    }
}

/// One side's men, without the king.
struct Army {
    kinds: Vec<PieceKind>,
    may_have_more_pawns: bool,
}

impl Army {
    fn range(&self, color: Color) -> CountRange {
        let unit_of = |kind: &PieceKind| unit(code(kind.of(color)));
        let open = if self.may_have_more_pawns { 15 * unit_of(&PieceKind::Pawn) } else { 0 };
        CountRange { least: Counts(self.kinds.iter().map(unit_of).sum()), open }
    }
}

impl FromStr for MaterialPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<MaterialPattern, String> {
        let refuse = || {
            format!("\"{}\" is not material such as KRP v KR, KR+ v KR+, or rook and pawn against rook", excerpt(text))
        };
        let mut plain: String = text.to_lowercase().chars().map(crate::text::plain_typography).collect();
        for divider in ["against", "versus", "vs", "-", "/", ":"] {
            plain = plain.replace(divider, "v");
        }
        // Tablebases write KRPKR.
        let at_second_king = || plain.split_at_checked(plain.rfind('k').filter(|&at| at > 0 && !plain.contains(' '))?);
        let (first, second) = plain.split_once('v').or_else(at_second_king).ok_or_else(refuse)?;
        let (first, second) = (read_side(first).ok_or_else(refuse)?, read_side(second).ok_or_else(refuse)?);
        let either_way = Color::ALL.map(|color| {
            let (one, other) = (first.range(color), second.range(!color));
            CountRange { least: Counts(one.least.0 + other.least.0), open: one.open | other.open }
        });
        Ok(MaterialPattern { either_way, men: (first.kinds.len() + second.kinds.len()) as u32 + 2 })
    }
}

/// A `+` at the end is any number of pawns. Between two pieces, as in `R+P`, it only joins them.
fn read_side(text: &str) -> Option<Army> {
    let text = text.replace("any pawns", "+");
    let (mut kinds, mut count, mut may_have_more_pawns) = (Vec::new(), 1, text.trim_end().ends_with('+'));
    let words = text.split([' ', '+', ',', '&', '.']);
    for word in words.filter(|word| !matches!(*word, "" | "and" | "a" | "lone" | "bare")) {
        let (digits, name) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
        if let Some(less) = ["one", "two", "three", "four"].iter().position(|number| *number == word) {
            count = less + 1;
        } else if let Some(kind) = PieceKind::from_name(name.strip_suffix('s').unwrap_or(name)) {
            may_have_more_pawns |= word == "pawns" && count == 1;
            count = if digits.is_empty() { count } else { digits.parse::<u8>().ok()?.into() };
            kinds.extend(std::iter::repeat_n(kind, std::mem::replace(&mut count, 1)));
        } else {
            for symbol in word.chars() {
                match symbol.to_digit(10) {
                    Some(digit) if count == 1 => count = digit as usize,
                    Some(_) => return None,
                    None => kinds.extend(vec![PieceKind::from_letter(symbol)?; std::mem::replace(&mut count, 1)]),
                }
            }
        }
    }
    let is_named = !kinds.is_empty() && count == 1;
    kinds.retain(|&kind| kind != PieceKind::King);
    (is_named && kinds.len() <= 15).then_some(Army { kinds, may_have_more_pawns })
}
