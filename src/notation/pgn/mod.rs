//! Reading PGN as people really have it. [`Splitter`] cuts a stream into games without playing a move, and
//! [`RawGame::walk`] plays one game for a [`Visitor`], on any thread.

mod boundary;
mod comment;
mod course_markup;
mod diagram;
mod encoding;
mod file_capture;
mod forfeit;
mod language;
mod letters;
mod lexer;
pub(crate) mod limits;
mod lines;
mod move_word;
mod numbering;
mod plain_run;
mod problem;
mod raw_game;
mod retag;
mod short_move;
mod splitter;
mod start;
mod symbols;
mod tag;
mod untagged;
mod walk;
mod wrapper;
mod written;

pub(crate) use comment::{Comment, LINE_WIDTH, looks_wrapped, may_start_line, unbreakable_start};
pub(crate) use diagram::is_diagram;
pub(crate) use encoding::{CodePage, Encoding, Utf8Stream, decode, read_text};
pub(crate) use lines::{LineEnd, count_line_ends};
pub(crate) use numbering::{Gap, MoveNumber};
pub(crate) use problem::{Problem, ProblemKind};
pub(crate) use raw_game::RawGame;
pub(crate) use splitter::Splitter;
pub(crate) use symbols::leading_result;
pub(crate) use untagged::is_heading;
pub(crate) use walk::{Visitor, Walked};
pub(crate) use written::WrittenMove;
