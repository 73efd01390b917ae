//! Splits a line of typed moves into single moves.

use std::ops::Range;

use crate::chess::Square;
use crate::notation::pgn::leading_result;
use crate::text::plain_typography;

/// Passes over move numbers and results. It is no iterator, because `e2 e4` is one move and `e4 e5` is two, and
/// only the board can tell.
pub(crate) struct MoveWords<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> MoveWords<'a> {
    pub fn new(text: &'a str) -> Self {
        MoveWords { text, offset: 0 }
    }

    /// The bytes of the next move. `is_origin` says whether a square holds a piece that may move now.
    pub fn next_move(&mut self, is_origin: impl Fn(Square) -> bool) -> Option<Range<usize>> {
        let mut word = loop {
            let word = self.word_at(self.offset)?;
            self.offset = word.end;
            let whole = &self.text[word.clone()];
            let bare = if leading_result(whole).is_some() { "" } else { without_number(whole) };
            if !bare.is_empty() && leading_result(bare).is_none() && !bare.chars().all(|symbol| "!?+#".contains(symbol))
            {
                break word.end - bare.len()..word.end;
            }
        };
        if self.text[word.clone()].parse().is_ok_and(is_origin) {
            self.extend(&mut word, |next| matches!(next, "-" | "x" | "X" | "–"));
            self.extend(&mut word, |next| next.trim_start_matches(['-', 'x']).get(..2).is_some_and(is_square_shaped));
        }
        self.extend(&mut word, |next| matches!(next, "e.p." | "e.p" | "ep"));
        if self.text[word.clone()].ends_with(['1', '8']) {
            self.extend(&mut word, |next| {
                matches!(next.trim_matches(['=', '+', '#']), "q" | "r" | "b" | "n" | "Q" | "R" | "B" | "N")
            });
        }
        Some(word)
    }

    fn extend(&mut self, word: &mut Range<usize>, belongs: impl Fn(&str) -> bool) {
        if let Some(next) = self.word_at(word.end).filter(|next| belongs(&self.text[next.clone()])) {
            (word.end, self.offset) = (next.end, next.end);
        }
    }

    fn word_at(&self, offset: usize) -> Option<Range<usize>> {
        let is_gap = |symbol: char| plain_typography(symbol).is_whitespace() || matches!(symbol, ',' | ';');
        let start = offset + self.text[offset..].find(|symbol| !is_gap(symbol))?;
        Some(start..self.text[start..].find(is_gap).map_or(self.text.len(), |length| start + length))
    }
}

fn is_square_shaped(text: &str) -> bool {
    matches!(text.as_bytes(), [a, b] if a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a.is_ascii_digit() != b.is_ascii_digit())
}

fn without_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…', ')']);
    let is_number = after_dots.len() < after_digits.len() || after_digits.is_empty() && !word.starts_with('0');
    if is_number { after_dots } else { word }
}
