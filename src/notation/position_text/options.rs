//! The option lines: whose turn it is, castling, en passant, and which case is White.

use super::line::{LineKind, TextLine, letters_of};
use super::rows::Letters;
use crate::chess::{Board, Color, Setup, Square, Variant};
use crate::notation::{Fen, MalformedPosition};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OptionKey {
    Turn,
    Castling,
    EnPassant,
    Letters,
    /// Engines print a FEN under their diagram,
    Fen,
    /// and facts that follow from it.
    Ignored,
}

impl OptionKey {
    pub fn from_heading(heading: &str) -> Option<OptionKey> {
        Some(match heading {
            "turn" | "tomove" | "sidetomove" => OptionKey::Turn,
            "castling" => OptionKey::Castling,
            "enpassant" | "ep" => OptionKey::EnPassant,
            "letters" => OptionKey::Letters,
            "fen" => OptionKey::Fen,
            "key" | "checkers" | "material" => OptionKey::Ignored,
            _ => return None,
        })
    }
}

pub(super) fn is_turn_sentence(letters: &str) -> bool {
    matches!(letters, "whitetomove" | "whitetoplay" | "blacktomove" | "blacktoplay")
}

/// Each value with the line that gave it.
#[derive(Default)]
pub(super) struct SetupOptions<'a> {
    pub turn: Option<(usize, Color)>,
    pub en_passant: Option<(usize, Option<Square>)>,
    pub letters: Option<Letters>,
    castling: Option<&'a TextLine>,
    fen: Option<&'a TextLine>,
}

impl<'a> SetupOptions<'a> {
    pub fn read(lines: &'a [TextLine]) -> Result<SetupOptions<'a>, MalformedPosition> {
        let mut options = SetupOptions::default();
        for (index, line) in lines.iter().enumerate() {
            let LineKind::Option(key) = line.kind else { continue };
            let value = letters_of(&line.text);
            let differs = |earlier: &&TextLine| earlier.kind == line.kind && letters_of(&earlier.text) != value;
            if let Some(earlier) = lines[..index].iter().find(differs)
                && key != OptionKey::Ignored
            {
                return Err(line.refuse(format!("This option was already given on line {}", earlier.number)));
            }
            match key {
                OptionKey::Turn => options.turn = Some((line.number, read_turn(line, &value)?)),
                OptionKey::EnPassant => options.en_passant = Some((line.number, read_en_passant(line, &value)?)),
                OptionKey::Letters => options.letters = Some(read_letters(line, &value)?),
                OptionKey::Castling => options.castling = Some(line),
                OptionKey::Fen => options.fen = Some(line),
                OptionKey::Ignored => {}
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

fn bad_value(line: &TextLine, name: &str, wanted: &str) -> MalformedPosition {
    line.refuse(format!("{name} is \"{}\", but should be {wanted}", excerpt(&line.text)))
}

fn read_turn(line: &TextLine, value: &str) -> Result<Color, MalformedPosition> {
    match value.trim_end_matches("tomove").trim_end_matches("toplay") {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => Err(bad_value(line, "The turn", "white or black")),
    }
}

fn read_en_passant(line: &TextLine, value: &str) -> Result<Option<Square>, MalformedPosition> {
    (!is_none(value)).then(|| value.parse().map_err(|_| bad_value(line, "En passant", "a square or -"))).transpose()
}

fn read_letters(line: &TextLine, value: &str) -> Result<Letters, MalformedPosition> {
    match value.trim_end_matches("case") {
        "whiteupper" | "blacklower" => Ok(Letters::WhiteUpper),
        "whitelower" | "blackupper" => Ok(Letters::WhiteLower),
        _ => Err(bad_value(line, "The letters option", "white-upper or white-lower")),
    }
}
