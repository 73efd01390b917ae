//! The tokens of movetext. Ordinary SAN takes a short path that allocates nothing.

use arrayvec::ArrayString;
use memchr::memchr;

use super::file_capture::FileCapture;
use super::language::{ENGLISH, Language};
use super::lines::{end_of_line, is_blank, starts_line};
use super::move_word::{plain_move, unusual_move, window};
use super::short_move::{ShortMove, short_move};
use super::symbols::{glyph_at, result_at};
use super::{Comment, decode};
use crate::chess::MovePattern;
use crate::text::plain_typography;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Move(MovePattern),
    Pass,
    Number(u32),
    Nag(u8),
    Comment(Comment<'a>),
    UnclosedComment,
    Open,
    Close,
    Result(&'static str),
    Unknown,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    language: &'a Language,
    /// The bytes of the last token.
    pub start: usize,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, language: &'a Language) -> Self {
        Lexer { text, language, start: 0, at: 0 }
    }

    /// The last token as it was written.
    pub fn word(&self) -> &'a str {
        self.text[self.start..self.at].trim_end()
    }

    /// Whether the last token, a `(`, opens a remark such as `(time)` or `(42)`, and not a variation.
    pub fn opens_remark(&self) -> bool {
        let mut ahead = Lexer { ..*self };
        matches!(
            (ahead.next(), ahead.next()),
            (Some(Token::Unknown), _) | (Some(Token::Number(_)), Some(Token::Close | Token::Unknown))
        )
    }

    /// Whether the last token touches a number that is a word of its own, as the bracket in `12)` does.
    pub fn follows_number(&self) -> bool {
        let before = self.text[..self.start].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        before.len() < self.start && before.chars().next_back().is_none_or(char::is_whitespace)
    }

    /// Takes the last token and all that follows it as a comment.
    pub fn rest_as_comment(&mut self) -> Comment<'a> {
        self.at = self.text.len();
        self.comment(self.start, self.at)
    }

    /// Cuts the last token, an unknown word, down to the pawn capture that it starts with.
    pub fn take_file_capture(&mut self) -> Option<FileCapture> {
        let (capture, length) = FileCapture::read(&self.text[self.start..], self.language)?;
        self.at = self.start + length;
        Some(capture)
    }

    fn comment(&self, start: usize, end: usize) -> Comment<'a> {
        Comment { before: &self.text[..start], body: &self.text[start..end] }
    }

    #[inline(always)]
    pub fn unread(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Passes over tokens that have been read by other means.
    #[inline(always)]
    pub fn pass(&mut self, length: usize) {
        self.at += length;
    }

    /// Takes the next token only if it is a short move that `accept` makes something of.
    #[inline(always)]
    pub fn next_if_short<T>(&mut self, accept: impl FnOnce(&ShortMove) -> Option<T>) -> Option<T> {
        let rest = self.text.as_bytes().get(self.at..)?.first_chunk::<9>()?;
        let blanks = usize::from(is_blank(rest[0]));
        let bytes = *rest[blanks..].first_chunk().filter(|bytes| bytes[0] > b'9')?;
        let short = short_move(bytes, self.language)?;
        let accepted = accept(&short)?;
        self.start = self.at + blanks;
        self.at = self.start + short.length;
        Some(accepted)
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        loop {
            while is_blank(*bytes.get(self.at)?) {
                self.at += 1;
            }
            self.start = self.at;
            let next = window(&bytes[self.at..]);
            if next[0] > b'9' {
                if let Some((pattern, length)) = plain_move(&next, self.language) {
                    let length = length + usize::from(next[length] == b'+');
                    if is_blank(next[length]) || next[length] == b')' {
                        self.at += length;
                        return Some(Token::Move(pattern));
                    }
                }
            } else if next[0] > b'0' {
                let digits = 1 + usize::from(next[1].is_ascii_digit());
                if next[digits] == b'.' {
                    self.at += digits + 1;
                    while bytes.get(self.at) == Some(&b'.') {
                        self.at += 1;
                    }
                    let (first, last) = (u32::from(next[0] - b'0'), u32::from(next[digits - 1] - b'0'));
                    return Some(Token::Number(first * 10 * (digits as u32 - 1) + last));
                }
            }
            if let Some(token) = self.other_token() {
                return Some(token);
            }
        }
    }

    /// Always advances. None if what it passed over means nothing.
    #[inline(never)]
    fn other_token(&mut self) -> Option<Token<'a>> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let digits = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (token, length) = match bytes[start] {
            b'{' => match memchr(b'}', &bytes[start..]) {
                Some(length) => (Some(Token::Comment(self.comment(start + 1, start + length))), length + 1),
                None => (Some(Token::UnclosedComment), bytes.len() - start),
            },
            b';' => {
                let end = end_of_line(bytes, start);
                (Some(Token::Comment(self.comment(start + 1, end))), end - start)
            }
            b'%' if starts_line(bytes, start) => (None, end_of_line(bytes, start) - start),
            b'(' if !bytes[start..].starts_with(b"(ep)") && !bytes[start..].starts_with(b"(e.p.)") => {
                (Some(Token::Open), 1)
            }
            b')' => (Some(Token::Close), 1),
            b'.' | b',' => (None, 1),
            b'$' => {
                let length = 1 + digits(start + 1);
                (Some(self.text[start + 1..start + length].parse().map_or(Token::Unknown, Token::Nag)), length)
            }
            first => match result_at(&bytes[start..]) {
                Some((marker, length)) => (Some(Token::Result(marker)), length),
                None if matches!(first, b'1'..=b'9') && digits(start) <= 7 => {
                    (self.text[start..start + digits(start)].parse().ok().map(Token::Number), digits(start))
                }
                None => self.word_token(&self.text[start..]),
            },
        };
        self.at += length;
        token
    }

    fn word_token(&self, rest: &str) -> (Option<Token<'a>>, usize) {
        // A move that runs on into letters or digits is some other word, unless they are a symbol such as `ep`.
        let is_whole = |&(_, length): &(MovePattern, usize)| {
            let after = &rest[length..];
            !after.starts_with(char::is_alphanumeric) || glyph_at(after).is_some() || after.starts_with('½')
        };
        let plain = plain_move(&window(rest.as_bytes()), self.language).filter(|_| window(rest.as_bytes()).is_ascii());
        if let Some((pattern, length)) =
            plain.filter(is_whole).or_else(|| unusual_move(rest, self.language).filter(is_whole))
        {
            return (Some(Token::Move(pattern)), length + usize::from(rest[length..].starts_with(':')));
        }
        let mut plain = ArrayString::<32>::new();
        rest.chars().take(8).for_each(|symbol| plain.push(plain_typography(symbol)));
        let as_written = |length: usize| rest.chars().take(plain[..length].chars().count()).map(char::len_utf8).sum();
        if plain.starts_with([' ', '…', '\u{ad}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}']) {
            return (None, rest.chars().next().map_or(1, char::len_utf8));
        }
        let is_pass = |pass: &&str| {
            plain
                .strip_prefix(pass)
                .is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || "-+".contains(c)))
        };
        if let Some(pass) = ["--", "Z0", "0000", "@@@@", "<>", "null", "pass"].into_iter().find(is_pass) {
            return (Some(Token::Pass), as_written(pass.len()));
        }
        if let Some((nag, length)) = glyph_at(&plain) {
            return (nag.map(Token::Nag), as_written(length));
        }
        // A word processor turns `--` into one long dash.
        if rest.starts_with(['–', '—']) && !plain[1..].starts_with(|c: char| !c.is_whitespace() && c != ')') {
            return (Some(Token::Pass), as_written(1));
        }
        let ends_word = |&(at, symbol): &(usize, char)| {
            at > 0 && (symbol <= ' ' || symbol.is_whitespace() || "{}();".contains(symbol))
        };
        (Some(Token::Unknown), rest.char_indices().find(ends_word).map_or(rest.len(), |end| end.0))
    }
}

/// Whether text with no tags has something of a game, a move or a result, as opposed to a heading or a rule.
pub(super) fn holds_game(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let mut lexer = Lexer::new(&text, &ENGLISH);
    // No heading is this long.
    bytes.len() > 1 << 16
        || std::iter::from_fn(|| lexer.next()).any(|token| {
            matches!(token, Token::Move(_) | Token::UnclosedComment | Token::Result("1-0" | "0-1" | "1/2-1/2"))
        })
}
