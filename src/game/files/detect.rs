//! Recognising a format by the start of its content.

use super::fen_lines::{FenLine, is_significant};
use super::{Format, script};
use crate::chess::Position;
use crate::notation::pgn::{Splitter, decode};
use crate::notation::position_text::PositionText;
use crate::text::unix_lines;

impl Format {
    /// `start` is a file's first bytes, as a `Utf8Stream` gives them. Text that is nothing known counts as a move script.
    pub fn detect(start: &[u8]) -> Format {
        let first_bytes = start.trim_ascii_start();
        match first_bytes {
            [b'{', rest @ ..] if starts_with_key(rest) => return Format::Json,
            [] | [b'[' | b'{' | b';' | b'%', ..] => return Format::Pgn,
            _ => {}
        }
        let text = plain_lines(first_bytes);
        let mut lines = text.lines().filter(|line| is_significant(line));
        let is_tag = |line: &str| line.trim_start().starts_with('[') && line.contains('"');
        if script::has_marker(&text) {
            Format::Txt
        } else if let Some(first) = lines.next().and_then(FenLine::split) {
            let has_more = lines.clone().take(20).any(|line| FenLine::split(line).is_some());
            if has_more || first.has_operations() || first.rest.is_empty() && lines.next().is_none() {
                Format::Fen
            } else {
                Format::Txt
            }
        } else if text.lines().any(is_tag) {
            Format::Pgn
        } else if PositionText::read(&text) != Ok(None) {
            Format::Txt
        } else {
            of_bare_moves(&text)
        }
    }
}

/// Moves alone are PGN unless they need a script's freedom, so that other languages' letters are not misread.
fn of_bare_moves(text: &str) -> Format {
    if text.lines().any(|line| script::without_comment(line).contains(['{', '$'])) {
        return Format::Pgn;
    } else if script::has_comments(text) {
        return Format::Txt;
    }
    let mut games = Splitter::new(text.as_bytes()).into_iter().flatten().flatten();
    let Some(first) = games.next().map(|game| game.walk(&mut ())) else { return Format::Pgn };
    let plays_further = || first.nodes > script::read(text, &Position::default()).game.moves().count();
    if first.problem.is_none() || games.next().is_some() || plays_further() { Format::Pgn } else { Format::Txt }
}

fn starts_with_key(bytes: &[u8]) -> bool {
    let mut parts = bytes.trim_ascii_start().splitn(3, |&byte| byte == b'"');
    parts.next() == Some(b"") && parts.nth(1).is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

/// Decoded, with `\n` for every line end, and with no DOS end-of-file mark.
pub(super) fn plain_lines(bytes: &[u8]) -> String {
    unix_lines(&decode(bytes)).replace('\u{1a}', "")
}
