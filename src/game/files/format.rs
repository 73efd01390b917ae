//! The formats by name: what each writes, and what each leaves out.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{json, pgn, script};
use crate::chess::Setup;
use crate::game::{Content, Game, NodeId, Notes};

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

    /// Whether what is written reads back at all. PGN has no way to hold an arrangement that is not valid.
    pub fn can_hold(self, content: &Content) -> bool {
        !matches!((self, content), (Format::Pgn, Content::Free(setup)) if setup.validate().is_err())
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
            (Format::Pgn, Content::Free(setup)) => pgn::write_setup(setup),
            (Format::Json, _) => json::write_entry(content),
            (Format::Txt, Content::Game(game)) => script::write(game),
            (Format::Txt, Content::Free(setup)) => script::write_free(setup),
            (Format::Fen, Content::Game(game)) => game.end_position().to_string(),
            (Format::Fen, Content::Free(setup)) => setup.to_string(),
        }
    }

    /// What saving `content` in this format would drop, in words that follow "drops".
    pub fn losses(self, content: &Content) -> Vec<&'static str> {
        let losses = match content {
            Content::Game(game) => self.game_losses(game),
            Content::Free(setup) => self.setup_losses(setup),
        };
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }

    fn setup_losses(self, setup: &Setup) -> Vec<(bool, &'static str)> {
        let has_counters = (setup.halfmove_clock, setup.move_number) != (0, 1);
        vec![
            (matches!(self, Format::Pgn | Format::Fen), "free-move mode"),
            (self == Format::Txt && has_counters, "move counters"),
        ]
    }

    fn game_losses(self, game: &Game) -> Vec<(bool, &'static str)> {
        let any_notes = |has: fn(&Notes) -> bool| game.subtree(NodeId::ROOT).any(|node| has(game.notes(node)));
        let kept_tags: &[&str] = match self {
            Format::Json => return Vec::new(),
            Format::Pgn => {
                let has_brace = any_notes(|notes| notes.comment.contains('}') || notes.lead_in.contains('}'));
                return vec![(has_brace, "the } in comments")];
            }
            Format::Txt => &script::KEPT_TAGS,
            Format::Fen => &[],
        };
        let is_lost = |(name, value): (&str, &str)| {
            !kept_tags.contains(&name) && !matches!(name, "FEN" | "SetUp") && value.contains(|c| !"?.-* ".contains(c))
        };
        vec![
            (self == Format::Fen && game.next(NodeId::ROOT).is_some(), "moves"),
            (game.subtree(NodeId::ROOT).any(|node| game.starts_variation(node)), "variations"),
            (any_notes(|notes| !notes.comment.is_empty() || !notes.lead_in.is_empty()), "comments"),
            (any_notes(|notes| !notes.nags.is_empty()), "symbols"),
            (game.tags.iter().any(is_lost), "tags"),
        ]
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
