//! The option lines: whose turn it is, castling, en passant, and which case is White.

use super::line::{Kind, Line, letters_of};
use super::rows::Letters;
use crate::chess::{Board, Color, Setup, Square, Variant};
use crate::notation::{Fen, MalformedPosition};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Turn,
    Castling,
    EnPassant,
    Letters,
    /// Engines print a FEN under their diagram,
    Fen,
    /// and facts that follow from it.
    Ignored,
}

impl Key {
    pub fn from_heading(heading: &str) -> Option<Key> {
        Some(match heading {
            "turn" | "tomove" | "sidetomove" => Key::Turn,
            "castling" => Key::Castling,
            "enpassant" | "ep" => Key::EnPassant,
            "letters" => Key::Letters,
            "fen" => Key::Fen,
            "key" | "checkers" | "material" => Key::Ignored,
            _ => return None,
        })
    }
}

pub(super) fn is_turn_sentence(letters: &str) -> bool {
    matches!(letters, "whitetomove" | "whitetoplay" | "blacktomove" | "blacktoplay")
}

/// Each value with the line that gave it.
#[derive(Default)]
pub(super) struct Options<'a> {
    pub turn: Option<(usize, Color)>,
    pub en_passant: Option<(usize, Option<Square>)>,
    pub letters: Option<Letters>,
    castling: Option<&'a Line>,
    fen: Option<&'a Line>,
}

impl<'a> Options<'a> {
    pub fn read(lines: &'a [Line]) -> Result<Options<'a>, MalformedPosition> {
        let mut options = Options::default();
        for (index, line) in lines.iter().enumerate() {
            let Kind::Option(key) = line.kind else { continue };
            let value = letters_of(&line.text);
            let differs = |earlier: &&Line| earlier.kind == line.kind && letters_of(&earlier.text) != value;
            if let Some(earlier) = lines[..index].iter().find(differs)
                && key != Key::Ignored
            {
                return Err(line.refuse(format!("This option was already given on line {}", earlier.number)));
            }
            match key {
                Key::Turn => options.turn = Some((line.number, read_turn(line, &value)?)),
                Key::EnPassant => options.en_passant = Some((line.number, read_en_passant(line, &value)?)),
                Key::Letters => options.letters = Some(read_letters(line, &value)?),
                Key::Castling => options.castling = Some(line),
                Key::Fen => options.fen = Some(line),
                Key::Ignored => {}
            }
        }
        Ok(options)
    }

    pub fn apply_to(&self, board: Board) -> Result<Fen, MalformedPosition> {
        let mut fen = Fen { setup: Setup { board, ..Setup::default() }, variant: Variant::Standard, notes: Vec::new() };
        fen.setup.castling = fen.setup.usual_castling();
        if let Some(line) = self.fen {
            fen = Fen::parse(&line.text, Variant::Standard).map_err(|refusal| refusal.on_line(line.number))?;
            if fen.setup.board != board {
                return Err(line.refuse("This FEN and the rows above it are different positions"));
            }
        }
        if let Some(line) = self.castling {
            let field =
                if is_none(&letters_of(&line.text)) { String::new() } else { line.text.replace([' ', ','], "") };
            fen.read_castling(&field).map_err(|_| bad_value(line, "Castling", "letters of KQkq, or -"))?;
        }
        fen.setup.turn = self.turn.map_or(fen.setup.turn, |(_, turn)| turn);
        fen.setup.en_passant = self.en_passant.map_or(fen.setup.en_passant, |(_, square)| square);
        Ok(fen)
    }
}

fn is_none(value: &str) -> bool {
    matches!(value, "" | "none" | "no")
}

fn bad_value(line: &Line, name: &str, wanted: &str) -> MalformedPosition {
    line.refuse(format!("{name} is \"{}\", but should be {wanted}", excerpt(&line.text)))
}

fn read_turn(line: &Line, value: &str) -> Result<Color, MalformedPosition> {
    match value.trim_end_matches("tomove").trim_end_matches("toplay") {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => Err(bad_value(line, "The turn", "white or black")),
    }
}

fn read_en_passant(line: &Line, value: &str) -> Result<Option<Square>, MalformedPosition> {
    (!is_none(value)).then(|| value.parse().map_err(|_| bad_value(line, "En passant", "a square or -"))).transpose()
}

fn read_letters(line: &Line, value: &str) -> Result<Letters, MalformedPosition> {
    match value.trim_end_matches("case") {
        "whiteupper" | "blacklower" => Ok(Letters::WhiteUpper),
        "whitelower" | "blackupper" => Ok(Letters::WhiteLower),
        _ => Err(bad_value(line, "The letters option", "white-upper or white-lower")),
    }
}
