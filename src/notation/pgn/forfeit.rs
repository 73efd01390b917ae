//! Results that PGN has no marker for, such as `0-0` or `+/-`. They would pass for castling or for a symbol.

use std::ops::Range;

use super::RawGame;
use super::language::ENGLISH;
use super::lexer::{Lexer, Token};
use super::written::main_line;
use crate::text::plain_typography;

/// These can be nothing but a result.
const PLAIN: [&str; 10] = ["1/2-0", "0-1/2", "½-0", "0-½", "0:0", "+:-", "-:+", "-:-", "-/-", "0F-0F"];
/// These are a result only where the `Result` tag has the same.
const LIKE_MOVETEXT: [&str; 10] = ["0-0", "1-1", "+/-", "-/+", "+-", "-+", "+--", "--+", "1F-0F", "0F-1F"];

pub(super) struct Forfeit {
    pub marker: &'static str,
    /// Where it stands in the movetext.
    pub bytes: Range<usize>,
    /// Whether it could have been castling, and no tag says that it is not.
    pub is_assumed: bool,
}

impl RawGame {
    /// The forfeit that closes `text`, this game's movetext.
    #[inline]
    pub(super) fn forfeit(&self, text: &str) -> Option<Forfeit> {
        let has_usual_marker = ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|marker| text.ends_with(marker));
        if has_usual_marker { None } else { self.find_forfeit(text) }
    }

    #[cold]
    fn find_forfeit(&self, text: &str) -> Option<Forfeit> {
        let moves = without_last_comments(text);
        let (marker, start) = [3, 1].into_iter().find_map(|count| {
            let start = start_of_last_words(moves, count);
            Some((marker_of(&moves[start..])?, start))
        })?;
        let before = moves[..start].trim_end();
        let tag = self.tags().find(|tag| tag.0 == "Result").map(|tag| tag.1).unwrap_or_default();
        let is_named = marker_of(&tag) == Some(marker) && !before.ends_with(['.', '…']);
        let is_certain = is_named || PLAIN.contains(&marker);
        let is_open = matches!(tag.trim(), "" | "*" | "?");
        let is_unplayed = before.is_empty() && !self.tags().any(|tag| tag.0.eq_ignore_ascii_case("FEN"));
        let is_forfeit = is_certain || marker == "0-0" && is_open && (is_unplayed || cannot_be_castling(before));
        is_forfeit.then_some(Forfeit { marker, bytes: start..moves.len(), is_assumed: !is_certain })
    }
}

fn marker_of(written: &str) -> Option<&'static str> {
    let plain: String = written.chars().take(16).map(plain_typography).filter(|&symbol| symbol != ' ').collect();
    PLAIN.into_iter().chain(LIKE_MOVETEXT).find(|marker| *marker == plain)
}

fn without_last_comments(text: &str) -> &str {
    let text = text.trim_end();
    // Reading all the tokens is slow for long prose, and only a comment at the end calls for it.
    let last_line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    let has_semicolon = last_line.rsplit_once(';').is_some_and(|(_, comment)| comment.len() < 500);
    if !text.ends_with('}') && !has_semicolon {
        return text;
    }
    let (mut lexer, mut first_of_last) = (Lexer::new(text, &ENGLISH), None);
    while let Some(token) = lexer.next() {
        first_of_last = if let Token::Comment(_) = token { first_of_last.or(Some(lexer.start)) } else { None };
    }
    text[..first_of_last.unwrap_or(text.len())].trim_end()
}

fn start_of_last_words(text: &str, count: usize) -> usize {
    let is_in_word = |symbol: char| !symbol.is_whitespace() && !matches!(symbol, '}' | ')');
    (0..count).fold(text, |rest, _| rest.trim_end().trim_end_matches(is_in_word)).len()
}

/// Whether both sides have castled in the moves of `before`, or White's next move would need its number.
fn cannot_be_castling(before: &str) -> bool {
    let written = main_line(before, &ENGLISH).0;
    let has_whole_turn = match &written[..] {
        [.., last] if last.number.is_some() => last.number.is_some_and(|number| number.is_blacks),
        [.., white, _] => white.number.is_some_and(|number| !number.is_blacks),
        _ => false,
    };
    let castlings = written.iter().filter(|written| written.word.starts_with("O-O")).count();
    let ends_in_number = before.ends_with(['.', '…']);
    !ends_in_number && (has_whole_turn || castlings == 2)
}
