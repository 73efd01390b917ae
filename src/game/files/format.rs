//! The formats by name, and what each writes.

use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Reader, json, pgn, script};
use crate::game::Content;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Pgn,
    Json,
    Txt,
    Fen,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Pgn, Format::Json, Format::Txt, Format::Fen];

    /// By the extension, for a file that is to be written. What is read is recognised by `detect`.
    pub fn from_path(path: &Path) -> Option<Format> {
        let extension = path.extension()?;
        let epd = extension.eq_ignore_ascii_case("epd").then_some(Format::Fen);
        Format::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension())).or(epd)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Json => "json",
            Format::Txt => "txt",
            Format::Fen => "fen",
        }
    }

    pub fn holds_many(self) -> bool {
        self != Format::Txt
    }

    /// A whole file, with `\n` line ends.
    pub fn write(self, content: &Content) -> String {
        let (opening, _, closing) = self.frame();
        [opening, &self.write_entry(content), closing].concat()
    }

    /// What stands before, between and after the entries of a file.
    pub fn frame(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Format::Pgn => ("", "\n\n", "\n"),
            Format::Json => (json::OPENING, ",\n", "\n]}\n"),
            Format::Txt | Format::Fen => ("", "\n", "\n"),
        }
    }

    /// One game of a file, with no line end after it: what fills an entry's range.
    pub fn write_entry(self, content: &Content) -> String {
        match (self, content) {
            (Format::Pgn, Content::Game(game)) => pgn::write(game),
            (Format::Pgn, Content::Free(board)) => pgn::write_free(board),
            (Format::Json, _) => json::write_entry(content),
            (Format::Txt, Content::Game(game)) => script::write(game),
            (Format::Txt, Content::Free(board)) => script::write_free(&board.setup),
            (Format::Fen, Content::Game(game)) => game.end_position().to_string(),
            (Format::Fen, Content::Free(board)) => board.setup.to_string(),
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
        })
    }
}
