//! The formats that games are stored in. Nothing here opens a file: readers take any `Read`.

mod as_text;
mod detect;
pub(crate) mod epd;
mod fen_lines;
mod format;
mod json;
mod losses;
mod paste;
mod pgn;
pub(crate) mod puzzle_table;
mod read_game;
mod reader;
mod script;
#[cfg(test)]
mod tests;
mod unnumbered;

pub use as_text::ParseGameError;
pub(crate) use format::Format;
pub(crate) use json::StoredContent;
pub(crate) use paste::{Pasted, read_pasted};
pub(crate) use read_game::ReadGame;
pub(crate) use reader::{Entry, Reader, Summary};
pub(crate) use script::carry_moves;

pub(crate) use crate::notation::pgn::{Problem, ProblemKind};
