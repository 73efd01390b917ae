//! Recognising a format by the start of its content.

use super::fen_lines::{FenLine, FirstFen, is_fence, is_significant};
use super::{Format, puzzle_table, script};
use crate::chess::Position;
use crate::notation::pgn::{Gap, Splitter, decode};
use crate::notation::position_text::PositionText;
use crate::text::unix_lines;

impl Format {
    /// `start` is a file's first bytes, as a `Utf8Stream` gives them. Text that is nothing known counts as a move script.
    pub fn detect(start: &[u8]) -> Format {
        let first_bytes = start.trim_ascii_start();
        match after_fence(first_bytes) {
            [b'{', rest @ ..] if starts_with_key(rest) => return Format::Json,
            [] | [b'{', ..] => return Format::Pgn,
            [b'[' | b';' | b'%', ..] if !starts_positions(first_bytes) => return Format::Pgn,
            _ => {}
        }
        let text = plain_lines(first_bytes);
        let has_tags = || text.lines().any(is_tag);
        if script::has_marker(&text) {
            Format::Txt
        } else if puzzle_table::Shape::of(first_bytes).is_some() {
            Format::Puzzles
        } else if let Some(first) = FirstFen::of(&text).filter(|first| first.heading.is_empty() || !has_tags()) {
            of_positions(&text, &first)
        } else if has_tags() {
            Format::Pgn
        } else if PositionText::read(&text) != Ok(None) {
            Format::Txt
        } else {
            of_bare_moves(&text)
        }
    }
}

/// What follows the line that opens a code block, or else all of `bytes`.
fn after_fence(bytes: &[u8]) -> &[u8] {
    let (first_line, rest) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(0));
    if str::from_utf8(first_line).is_ok_and(is_fence) { rest.trim_ascii_start() } else { bytes }
}

/// Whether text that starts as PGN does is only a heading such as `[Week 1]` or `; Mates` above positions.
fn starts_positions(bytes: &[u8]) -> bool {
    let text = plain_lines(&bytes[..bytes.len().min(2048)]);
    !text.lines().any(is_tag) && FirstFen::of(&text).is_some()
}

fn is_tag(line: &str) -> bool {
    line.trim_start().starts_with('[') && line.contains('"')
}

/// A FEN that moves follow starts a script.
fn of_positions(text: &str, first: &FirstFen) -> Format {
    let mut later = text.lines().skip(first.number).filter(|line| is_significant(line));
    let has_more = later.clone().take(20).any(|line| FenLine::split(line).is_some());
    let is_alone = first.line.rest.is_empty() && later.next().is_none();
    if has_more || is_alone || first.line.has_operations() { first.line.format() } else { Format::Txt }
}

/// Moves alone are PGN unless they need a script's freedom, so that other languages' letters are not misread.
fn of_bare_moves(text: &str) -> Format {
    if text.lines().any(|line| script::without_comment(line).contains(['{', '$'])) {
        return Format::Pgn;
    } else if script::has_comments(text) {
        // A script holds one game. Above each of several, a `#` line is a heading.
        let bare = text.lines().map(script::without_comment).collect::<Vec<_>>().join("\n");
        let second = Splitter::new(bare.as_bytes()).into_iter().flatten().flatten().nth(1);
        return if second.is_some_and(|game| game.walk(&mut ()).nodes > 0) { Format::Pgn } else { Format::Txt };
    }
    let mut games = Splitter::new(text.as_bytes()).into_iter().flatten().flatten();
    let Some(first) = games.next().map(|game| game.walk(&mut ())) else { return Format::Pgn };
    if first.problem.is_none() || games.next().is_some() {
        return Format::Pgn;
    }
    // A script's freedom may play on past a gap in the numbers, but only by taking a move for the other side's.
    let script = script::read(text, &Position::default());
    let stops_at_gap =
        Gap::all_in(&Position::default(), &first.written_moves).iter().any(|gap| gap.index == first.plies);
    let is_better = first.nodes > script.game.moves().count() || stops_at_gap && script.problem.is_some();
    if is_better { Format::Pgn } else { Format::Txt }
}

fn starts_with_key(bytes: &[u8]) -> bool {
    let mut parts = bytes.trim_ascii_start().splitn(3, |&byte| byte == b'"');
    parts.next() == Some(b"") && parts.nth(1).is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

/// Decoded, with `\n` for every line end, and with no DOS end-of-file mark.
pub(super) fn plain_lines(bytes: &[u8]) -> String {
    unix_lines(&decode(bytes)).replace('\u{1a}', "")
}
