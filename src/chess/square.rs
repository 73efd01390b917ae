//! Files, ranks and squares.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::Bitboard;

macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident, $first:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u8);

        impl $name {
            /// Counts from 0 and wraps at 8.
            #[inline(always)]
            pub const fn at(index: u8) -> Self {
                Self(index & 7)
            }

            #[inline(always)]
            pub const fn index(self) -> usize {
                (self.0 & 7) as usize
            }

            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..8).map(Self)
            }

            /// Exact case only.
            #[inline(always)]
            pub fn from_char(symbol: char) -> Option<Self> {
                let index = (symbol as u32).wrapping_sub($first as u32);
                (index < 8).then_some(Self(index as u8))
            }

            pub const fn char(self) -> char {
                ($first + self.0) as char
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_char(self.char())
            }
        }
    };
}

coordinate!(
    /// A column, `a` to `h`.
    File,
    b'a'
);
coordinate!(
    /// A row, `1` to `8`.
    Rank,
    b'1'
);

impl File {
    pub const A: File = File(0);
    pub const C: File = File(2);
    pub const D: File = File(3);
    pub const E: File = File(4);
    pub const F: File = File(5);
    pub const G: File = File(6);
    pub const H: File = File(7);

    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << self.index())
    }
}

impl Rank {
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        Bitboard(0xff << (8 * self.index()))
    }
}

/// One of the 64 squares. It parses in any letter case, with the file or the rank first.
///
/// ```
/// use tabiya::Square;
/// assert_eq!("8A".parse::<Square>()?.to_string(), "a8");
/// assert!("a10".parse::<Square>().is_err());
/// # Ok::<(), tabiya::UnknownSquare>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    #[inline(always)]
    pub(crate) const fn new(file: File, rank: Rank) -> Square {
        Square(rank.0 * 8 + file.0)
    }

    /// a1 is 0, b1 is 1 and h8 is 63; wraps at 64.
    #[inline(always)]
    pub(crate) const fn at(index: u8) -> Square {
        Square(index & 63)
    }

    /// The mask lets the compiler drop the bounds check on 64-entry tables.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Square> + Clone {
        (0..64).map(Square)
    }

    #[inline(always)]
    pub(crate) const fn file(self) -> File {
        File::at(self.0)
    }

    #[inline(always)]
    pub(crate) const fn rank(self) -> Rank {
        Rank::at(self.0 >> 3)
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `files` to the right and `ranks` up, if it is on the board.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let (file, rank) = (self.file().0 as i8 + files, self.rank().0 as i8 + ranks);
        if file >= 0 && file < 8 && rank >= 0 && rank < 8 { Some(Square((rank * 8 + file) as u8)) } else { None }
    }

    /// Adds to the index, for callers that know the step stays on the board.
    #[inline(always)]
    pub(crate) const fn shifted(self, step: i8) -> Square {
        Square::at(self.0.wrapping_add_signed(step))
    }

    pub(crate) const fn is_light(self) -> bool {
        Bitboard::LIGHT.has(self)
    }

    /// How many moves a king needs from here to `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.file().0.abs_diff(other.file().0).max(self.rank().0.abs_diff(other.rank().0))
    }
}

/// A refusal: the text names no square of the board.
///
/// ```
/// let refusal = "e9".parse::<tabiya::Square>().unwrap_err();
/// assert_eq!(refusal.text(), "e9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no square {text}: files run from a to h, and ranks from 1 to 8")]
pub struct UnknownSquare {
    text: String,
}

impl UnknownSquare {
    pub(crate) fn new(text: &str) -> Self {
        UnknownSquare { text: crate::text::excerpt(text) }
    }

    /// What was given in place of a square.
    ///
    /// ```
    /// assert_eq!("z1".parse::<tabiya::Square>().unwrap_err().text(), "z1");
    /// ```
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl FromStr for Square {
    type Err = UnknownSquare;

    fn from_str(text: &str) -> Result<Square, UnknownSquare> {
        let read = |file: u8, rank: u8| {
            Some(Square::new(File::from_char(file.to_ascii_lowercase().into())?, Rank::from_char(rank.into())?))
        };
        match *text.trim().as_bytes() {
            [first, second] => read(first, second).or_else(|| read(second, first)),
            _ => None,
        }
        .ok_or_else(|| UnknownSquare::new(text))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
