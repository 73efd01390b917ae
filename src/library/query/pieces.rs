//! Patterns of pieces, such as `Pd4 pe6 !Pc*`, and the pawn structures that have names.

use std::str::FromStr;

use crate::chess::{Bitboard, Board, Color, File, Piece, PieceKind, Rank};
use crate::text::{excerpt, join_words, plain_typography};

/// More than a whole position and its empty squares take.
const MOST_TERMS: usize = 100;

/// One piece, and where it must or must not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::library) struct PieceTerm {
    pub piece: Piece,
    pub squares: Bitboard,
    /// It is on none of the squares. Otherwise it is on at least one.
    pub is_absent: bool,
}

/// Terms that must all hold in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PiecePattern(pub(in crate::library) Vec<PieceTerm>);

impl PiecePattern {
    /// The text of the pattern that asks for every piece of `board` on its square.
    pub fn text_of(board: &Board) -> String {
        let of_side = |color| board.iter().filter(move |(_, piece)| piece.color == color);
        let terms = Color::ALL.into_iter().flat_map(of_side);
        terms.map(|(square, piece)| format!("{}{square}", piece.letter())).collect::<Vec<_>>().join(" ")
    }

    /// The same for the other side, seen from its own end of the board.
    fn mirrored(&self) -> PiecePattern {
        let mirror = |&PieceTerm { piece, squares, is_absent }: &PieceTerm| PieceTerm {
            piece: piece.kind.of(!piece.color),
            squares: Bitboard(squares.0.swap_bytes()),
            is_absent,
        };
        PiecePattern(self.0.iter().map(mirror).collect())
    }
}

impl FromStr for PiecePattern {
    type Err = String;

    fn from_str(text: &str) -> Result<PiecePattern, String> {
        let is_gap = |symbol: char| symbol.is_whitespace() || ",;\"'“”".contains(symbol);
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let mut terms = Vec::new();
        for _ in 0..MOST_TERMS {
            let word = match words.next() {
                Some("!") => format!("!{}", words.next().unwrap_or_default()),
                Some(word) => word.to_owned(),
                None => break,
            };
            terms.extend(read_term(&word).ok_or_else(|| {
                format!("\"{}\" is not a piece and its place, such as Pd4, ne5, R*7 or !Pc*", excerpt(&word))
            })?);
        }
        if words.next().is_some() {
            return Err(format!("The pattern is past the limit of {MOST_TERMS} terms"));
        } else if terms.is_empty() {
            return Err("Name a piece and its place, such as Pd4".into());
        }
        // A piece is seldom on a given square, so those terms end most comparisons.
        terms.sort_by_key(|term| (term.is_absent, term.squares.len()));
        Ok(PiecePattern(terms))
    }
}

/// `!*d5`, which keeps every piece off a square, is a term for each.
fn read_term(word: &str) -> Option<Vec<PieceTerm>> {
    let mut symbols = word.chars().map(plain_typography).filter(|&symbol| symbol != '\u{fe0e}').peekable();
    let is_absent = symbols.next_if_eq(&'!').is_some();
    let pieces = match symbols.next()? {
        '*' if is_absent => Color::ALL.iter().flat_map(|&color| PieceKind::ALL.map(|kind| kind.of(color))).collect(),
        letter => vec![Piece::from_letter(letter)?],
    };
    let squares = match symbols.map(|symbol| symbol.to_ascii_lowercase()).collect::<Vec<_>>()[..] {
        [] | ['*'] => Bitboard::ALL,
        [file, rank] => area([file, file], [rank, rank])?,
        [file, rank, '-', last_file, last_rank] => area([file, last_file], [rank, last_rank])?,
        _ => return None,
    };
    Some(pieces.into_iter().map(|piece| PieceTerm { piece, squares, is_absent }).collect())
}

/// The rectangle between two files and two ranks.
fn area(files: [char; 2], ranks: [char; 2]) -> Option<Bitboard> {
    let strip = |ends: [char; 2], squares_of: fn(char) -> Option<Bitboard>| match ends {
        ['*', '*'] => Some(Bitboard::ALL),
        [one, other] => {
            (one.min(other)..=one.max(other)).try_fold(Bitboard::EMPTY, |all, name| Some(all | squares_of(name)?))
        }
    };
    let files = strip(files, |name| File::from_char(name).map(File::squares))?;
    Some(files & strip(ranks, |name| Rank::from_char(name).map(Rank::squares))?)
}

/// A pawn structure, which either side may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    /// As a flag has it.
    pub name: &'static str,
    pub title: &'static str,
    /// With White as the side that has it.
    terms: &'static str,
}

impl Structure {
    pub const ALL: [Structure; 5] = [
        Structure { name: "iqp", title: "isolated queen's pawn", terms: "Pd4 !Pc* !Pe* !pd*" },
        Structure { name: "carlsbad", title: "Carlsbad", terms: "Pd4 Pe3 !Pc* pc6 pd5 !pe*" },
        Structure { name: "hanging-pawns", title: "hanging pawns", terms: "Pc4 Pd4 !Pb* !Pe* !pc* !pd*" },
        Structure { name: "maroczy", title: "Maroczy bind", terms: "Pc4 Pe4 !Pd* pd6-d7 !pc*" },
        Structure { name: "stonewall", title: "Stonewall", terms: "Pc3 Pd4 Pe3 Pf4" },
    ];

    /// As White has it, and as Black has.
    pub(in crate::library) fn patterns(self) -> [PiecePattern; 2] {
        let whites: PiecePattern = self.terms.parse().expect("a test reads every structure");
        [whites.clone(), whites.mirrored()]
    }
}

impl FromStr for Structure {
    type Err = String;

    fn from_str(text: &str) -> Result<Structure, String> {
        let letters = |text: &str| {
            let mut folded = String::new();
            super::fold_into(text, &mut folded);
            folded.replace(' ', "")
        };
        let typed = letters(text);
        let is_named = |known: &Structure| [known.name, known.title].into_iter().any(|name| letters(name) == typed);
        Structure::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = join_words(Structure::ALL.map(|known| known.name), "or");
            format!("\"{}\" is not a structure: choose {names}", excerpt(text))
        })
    }
}
