//! The formats by name, and what each writes.

use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Reader, epd, json, pgn, script};
use crate::game::Content;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Pgn,
    Json,
    Txt,
    Fen,
    Epd,
    /// Lichess's table of puzzles. It is only read.
    #[value(skip)]
    Puzzles,
}

impl Format {
    /// Those that are written.
    pub const ALL: [Format; 5] = [Format::Pgn, Format::Json, Format::Txt, Format::Fen, Format::Epd];

    /// By the extension, for a file that is to be written. What is read is recognised by `detect`.
    pub fn from_path(path: &Path) -> Option<Format> {
        let extension = path.extension()?;
        Format::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Json => "json",
            Format::Txt => "txt",
            Format::Fen => "fen",
            Format::Epd => "epd",
            Format::Puzzles => "csv",
        }
    }

    pub fn holds_many(self) -> bool {
        self != Format::Txt
    }

    /// Whether entries of the two may stand in one file, as lines of FEN and of EPD may.
    pub fn mixes_with(self, other: Format) -> bool {
        self == other || self.is_positions() && other.is_positions()
    }

    pub fn is_positions(self) -> bool {
        matches!(self, Format::Fen | Format::Epd)
    }

    /// A whole file, with `\n` line ends.
    pub fn write(self, content: &Content) -> String {
        let (opening, _, closing) = self.frame();
        [opening, &self.write_entry(content), closing].concat()
    }

    /// What stands before, between and after the entries of a file.
    pub fn frame(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Format::Pgn | Format::Puzzles => ("", "\n\n", "\n"),
            Format::Json => (json::OPENING, ",\n", "\n]}\n"),
            Format::Txt | Format::Fen | Format::Epd => ("", "\n", "\n"),
        }
    }

    /// One game of a file, with no line end after it: what fills an entry's range. Ask `can_hold` first.
    pub fn write_entry(self, content: &Content) -> String {
        match (self, content) {
            (Format::Pgn | Format::Puzzles, Content::Game(game)) => pgn::write(game),
            (Format::Pgn | Format::Puzzles, Content::Free(board)) => pgn::write_free(board),
            (Format::Json, _) => json::write_entry(content),
            (Format::Txt, Content::Game(game)) => script::write(game),
            (Format::Txt, Content::Free(board)) => script::write_free(&board.setup),
            (Format::Fen, Content::Game(game)) => game.end_position().to_string(),
            (Format::Fen, Content::Free(board)) => board.setup.to_string(),
            (Format::Epd, Content::Game(game)) => {
                epd::write(&game.end_position().to_setup(), &game.tags, game.notes(game.end()))
            }
            (Format::Epd, Content::Free(board)) => epd::write(&board.setup, &board.tags, &board.notes),
        }
    }

    /// `write_entry`, unless Tabiya would refuse to read the text. The formats' limits differ, so a game that one
    /// holds may be too much for another.
    pub fn write_checked(self, content: &Content) -> Result<String, String> {
        if !self.can_hold(content) {
            return Err(format!("{self} cannot hold a free board that is not a valid position"));
        }
        let (text, (opening, _, closing)) = (self.write_entry(content), self.frame());
        let file = opening.as_bytes().chain(text.as_bytes()).chain(closing.as_bytes());
        let problem = match (content, Reader::new(file).map_err(|error| error.to_string())?.next()) {
            (Content::Game(_), Some(Ok(entry))) => entry.summarize(false).problem,
            (_, Some(Err(problem))) => Some(problem),
            _ => None,
        };
        match problem {
            Some(problem) => Err(format!("As {self} the game could not be read back: {problem}")),
            None => Ok(text),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::Pgn => "PGN",
            Format::Json => "JSON",
            Format::Txt => "move script",
            Format::Fen => "FEN",
            Format::Epd => "EPD",
            Format::Puzzles => "puzzle table",
        })
    }
}
