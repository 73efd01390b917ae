//! Forsyth-Edwards notation. X-FEN is written; X-FEN and Shredder's letters are read.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::MalformedPosition;
use super::pgn::limits;
use crate::chess::{
    Bitboard, Board, CastlingSide, Color, File, Piece, PieceKind, Position, Rank, Setup, Square, Variant,
};
use crate::text::{excerpt, plain_typography};

/// A FEN as it was read. The arrangement need not be valid, but its rights fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fen {
    pub setup: Setup,
    pub variant: Variant,
    /// What was assumed or dropped, to be told to the user.
    pub notes: Vec<String>,
}

impl Fen {
    /// `declared` is what a `Variant` tag or an option says. Fields after the placement may be missing.
    pub fn parse(text: &str, declared: Variant) -> Result<Fen, MalformedPosition> {
        if text.len() > limits::TAG_BYTES {
            return Err(MalformedPosition::new(format!("The FEN is past the limit of {} bytes", limits::TAG_BYTES)));
        }
        let text: String = text.chars().map(plain_typography).map(|c| if c == '_' { ' ' } else { c }).collect();
        let mut fields = text.trim().trim_matches(['"', '\'', '“', '”']).split_whitespace();
        let placement = fields.next().ok_or_else(|| MalformedPosition::new("The FEN is empty"))?;
        let setup = Setup { board: read_placement(placement)?, ..Setup::default() };
        let mut fen = Fen { setup, variant: declared, notes: Vec::new() };
        fen.setup.turn = match fields.next() {
            None | Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(bad_field("side to move", other, "w or b")),
        };
        fen.read_castling(fields.next().unwrap_or("-"))?;
        fen.read_en_passant(fields.next().unwrap_or("-"))?;
        fen.setup.halfmove_clock = read_counter(fields.next(), "half-move clock")?;
        fen.setup.move_number = read_counter(fields.next(), "move number")?.max(1);
        match fields.next() {
            Some(extra) => {
                Err(MalformedPosition::new(format!("A FEN has six fields, but \"{}\" follows them", excerpt(extra))))
            }
            None => Ok(fen),
        }
    }

    pub fn position(&self) -> Result<Position, MalformedPosition> {
        self.setup.validate().map_err(|faults| MalformedPosition::from_faults(&faults))
    }

    /// Sets the rights from a castling field, dropping those that do not fit the placement.
    pub fn read_castling(&mut self, field: &str) -> Result<(), MalformedPosition> {
        // Each letter, with the rook that it means in standard chess and the one that it means in Chess960.
        let (mut rights, mut names_files) = (Vec::new(), false);
        for letter in field.chars().filter(|&letter| letter != '-') {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let by_side = |side: CastlingSide| (letter, side.corner(color), side.outer_rook(&self.setup.board, color));
            rights.push(match letter.to_ascii_lowercase() {
                'k' => by_side(CastlingSide::King),
                'q' => by_side(CastlingSide::Queen),
                other => {
                    let file = File::from_char(other).ok_or_else(|| bad_field("castling field", field, "KQkq or -"))?;
                    names_files = true;
                    let rook = Square::new(file, color.rank(0));
                    (letter, rook, Some(rook))
                }
            });
        }
        let usual = self.setup.usual_castling();
        self.setup.castling = rights.iter().filter_map(|right| right.2).collect();
        // One right that does not fit shows that the field is stale, and then the others say nothing of the variant.
        let sound = self.setup.sound_castling();
        let all_fit = rights.iter().all(|right| right.2.is_some_and(|rook| sound.has(rook)));
        let needs_chess960 = rights.iter().any(|right| !usual.has(right.1)) && arises_in_chess960(&self.setup);
        if all_fit && names_files {
            self.variant = Variant::Chess960;
        } else if all_fit && needs_chess960 && self.variant == Variant::Standard {
            self.variant = Variant::Chess960;
            self.notes.push("Read as Chess960: the castling rights do not fit the usual squares".into());
        }
        if self.variant == Variant::Standard {
            rights.iter_mut().for_each(|right| right.2 = Some(right.1));
            self.setup.castling = rights.iter().map(|right| right.1).collect::<Bitboard>() & usual;
        }
        self.setup.castling = self.setup.sound_castling();
        let is_kept = |rook: Option<Square>| rook.is_some_and(|rook| self.setup.castling.has(rook));
        let dropped: String = rights.iter().filter(|right| !is_kept(right.2)).map(|right| right.0).collect();
        if !dropped.is_empty() {
            self.notes.push(format!("Dropped castling rights that do not fit the position: {}", excerpt(&dropped)));
        }
        Ok(())
    }

    fn read_en_passant(&mut self, field: &str) -> Result<(), MalformedPosition> {
        if field != "-" {
            let square = field.parse().map_err(|_| bad_field("en-passant field", field, "a square or -"))?;
            self.setup.en_passant = Some(square).filter(|&square| self.setup.allows_en_passant(square));
            if self.setup.en_passant.is_none() {
                self.notes.push(format!("Dropped the en-passant square {square}: no pawn has just stepped over it"));
            }
        }
        Ok(())
    }
}

/// Whether the two sides' rights can come from one mirrored start.
fn arises_in_chess960(setup: &Setup) -> bool {
    let files = |color: Color| {
        let (king, rooks) =
            (setup.board.pieces(color, PieceKind::King).first(), setup.castling & color.rank(0).squares());
        let rook = |side: CastlingSide| Some((rooks & side.wing(king?)).first()?.file());
        [king.filter(|_| rooks.any()).map(Square::file), rook(CastlingSide::King), rook(CastlingSide::Queen)]
    };
    let (white, black) = (files(Color::White), files(Color::Black));
    ![white[0], black[0]].iter().any(|king| matches!(*king, Some(File::A | File::H)))
        && white.iter().zip(black).all(|(white, black)| white.is_none() || black.is_none() || *white == black)
}

fn bad_field(name: &str, found: &str, wanted: &str) -> MalformedPosition {
    MalformedPosition::new(format!("The FEN's {name} is \"{}\", but should be {wanted}", excerpt(found)))
}

fn read_counter(field: Option<&str>, name: &str) -> Result<u16, MalformedPosition> {
    field.map_or(Ok(0), |field| field.parse().map_err(|_| bad_field(name, field, "a number from 0 to 65535")))
}

fn read_placement(placement: &str) -> Result<Board, MalformedPosition> {
    let rows = placement.strip_suffix('/').unwrap_or(placement).split('/');
    let count = rows.clone().count();
    if count != 8 {
        return Err(MalformedPosition::new(format!("A FEN has 8 ranks parted by /, but this one has {count}")));
    }
    let mut board = Board::default();
    for (rank, row) in Rank::all().rev().zip(rows) {
        let mut width = 0;
        for symbol in row.chars() {
            if let Some(gap) = symbol.to_digit(10).filter(|&gap| gap > 0) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(symbol).ok_or_else(|| {
                MalformedPosition::new(format!(
                    "Rank {rank} of the FEN has {symbol:?}, which is neither a piece nor a gap"
                ))
            })?;
            board.set(Square::new(File::at(width as u8), rank), Some(piece));
            width += 1;
        }
        if width != 8 {
            return Err(MalformedPosition::new(format!("Rank {rank} of the FEN has {width} squares, not 8")));
        }
    }
    Ok(board)
}

impl Setup {
    /// The castling field of X-FEN.
    pub fn castling_letters(&self) -> String {
        // `KQkq` would not be read back as it was meant if the two sides started differently.
        let needs_files = self.variant() == Variant::Chess960 && !arises_in_chess960(self);
        let mut letters = String::new();
        for color in Color::ALL {
            let rooks = self.castling & color.rank(0).squares();
            for rook in [rooks.last(), rooks.first().filter(|_| rooks.has_several())].into_iter().flatten() {
                let is_outer = |side: CastlingSide| !needs_files && side.outer_rook(&self.board, color) == Some(rook);
                let letter = match CastlingSide::ALL.into_iter().find(|&side| is_outer(side)) {
                    Some(CastlingSide::King) => 'k',
                    Some(CastlingSide::Queen) => 'q',
                    None => rook.file().char(),
                };
                letters.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        if letters.is_empty() { "-".into() } else { letters }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::all().rev() {
            let mut gap = 0;
            for file in File::all() {
                let piece = self.board.piece_at(Square::new(file, rank));
                gap += usize::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == File::H) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                piece.map_or(Ok(()), |piece| f.write_char(piece.letter()))?;
            }
            f.write_char(if rank.index() == 0 { ' ' } else { '/' })?;
        }
        let en_passant = self.en_passant.map_or("-".into(), |square| square.to_string());
        let (turn, castling) = (self.turn.pick('w', 'b'), self.castling_letters());
        write!(f, "{turn} {castling} {en_passant} {} {}", self.halfmove_clock, self.move_number)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl FromStr for Position {
    type Err = MalformedPosition;

    fn from_str(fen: &str) -> Result<Position, MalformedPosition> {
        Fen::parse(fen, Variant::Standard)?.position()
    }
}
