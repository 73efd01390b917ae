//! Where one game ends and the next begins, found without reading a move.

use memchr::{memchr_iter, memchr2};

use super::lines::{count_line_ends, end_of_line, end_without_blanks, is_line_end, skip_blanks, starts_line};
use super::symbols::result_at;
use super::tag::{TagForm, read_tag, starts_tag};
use super::{lexer, limits};

/// Offsets into a game's bytes. Comments, or stray text, may stand before the tags.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub tags: usize,
    pub moves: usize,
    pub end: usize,
    /// No tag is faulty or changes the start position, so the moves can be played without reading the tags.
    pub has_plain_tags: bool,
}

/// No decision looks further ahead than this, apart from the scans that record how far they went.
const LOOKAHEAD: usize = 1024;

/// The layout of the game that `bytes` start with. None if it may go on past them.
pub(super) fn first_game(bytes: &[u8], is_last: bool) -> Option<Layout> {
    let mut scan = Scan { bytes, reach: 0 };
    let layout = scan.game();
    (is_last || scan.reach.max(layout.end) + LOOKAHEAD < bytes.len()).then_some(layout)
}

struct Scan<'a> {
    bytes: &'a [u8],
    /// The furthest offset that was looked at.
    reach: usize,
}

impl Scan<'_> {
    fn game(&mut self) -> Layout {
        let mut tags = self.after_comments(0);
        if self.bytes.get(tags) != Some(&b'[') {
            let end = self.end_of_moves(tags);
            let next = self.after_comments(end);
            if self.bytes.get(next) != Some(&b'[') || lexer::holds_game(&self.bytes[tags..end]) {
                return Layout { tags: 0, moves: 0, end, has_plain_tags: true };
            }
            tags = next;
        }
        let mut layout = Layout { tags, moves: tags, end: tags, has_plain_tags: tags == 0 };
        let (mut at, mut seen, mut before_gap) = (tags, 0, (0, tags));
        while self.bytes.get(at) == Some(&b'[') && (at == tags || self.bytes.get(at + 1) != Some(&b'%')) {
            let tag = read_tag(self.bytes, at);
            self.reach = self.reach.max(tag.end);
            let (name, gap) = (&self.bytes[tag.name], &self.bytes[layout.moves..at]);
            if !matches!(gap, b"\n" | b"\r\n") && count_line_ends(gap) > 1 {
                before_gap = (seen, layout.moves);
            }
            // A game may have tags alone. The next one shows itself by repeating a tag of the roster.
            let bit = roster_bit(name);
            if bit & before_gap.0 != 0 {
                return Layout { moves: before_gap.1, end: before_gap.1, ..layout };
            } else if bit & seen == EVENT && self.repeats_tag(skip_blanks(self.bytes, tag.end), seen & !EVENT) {
                return Layout { end: layout.moves, ..layout };
            }
            seen |= bit;
            layout.has_plain_tags &= tag.form == TagForm::Sound && !changes_start(name);
            layout.moves = tag.end;
            at = self.after_comments(tag.end);
            let has_comment = skip_blanks(self.bytes, tag.end) < at;
            if has_comment && self.repeats_tag(at, seen) {
                return Layout { end: self.trimmed(at), ..layout };
            }
        }
        layout.has_plain_tags &= layout.moves <= limits::TAGS;
        Layout { end: self.end_of_moves(layout.moves), ..layout }
    }

    fn repeats_tag(&self, at: usize, seen: u8) -> bool {
        self.bytes.get(at) == Some(&b'[') && roster_bit(&self.bytes[read_tag(self.bytes, at).name]) & seen != 0
    }

    fn after_blanks(&mut self, at: usize) -> usize {
        let next = skip_blanks(self.bytes, at);
        self.reach = self.reach.max(next);
        next
    }

    /// Passes over blanks and closed comments.
    #[inline]
    fn after_comments(&mut self, mut at: usize) -> usize {
        loop {
            at = self.after_blanks(at);
            match self.comment_at(at) {
                Some(Ok(end)) => at = end,
                _ => return at,
            }
        }
    }

    /// The end of the comment that starts at `at`; an error holds the end of a game whose comment is never closed.
    #[inline]
    fn comment_at(&mut self, at: usize) -> Option<Result<usize, usize>> {
        match self.bytes.get(at)? {
            b';' => Some(Ok(end_of_line(self.bytes, at))),
            b'{' => Some(self.end_of_braces(at + 1)),
            _ => None,
        }
    }

    /// A comment may quote tags. They start a new game only if no `}` comes before the next `{` or the end.
    fn end_of_braces(&mut self, mut from: usize) -> Result<usize, usize> {
        let bytes = self.bytes;
        loop {
            let window = &bytes[from..bytes.len().min(from + limits::COMMENT_BYTES + 1)];
            let stop = from + memchr2(b'{', b'}', window).unwrap_or(window.len());
            self.reach = self.reach.max(stop);
            if bytes.get(stop) == Some(&b'}') {
                return Ok(stop + 1);
            }
            let starts_game = |&at: &usize| {
                starts_tag(bytes, at)
                    && (bytes.get(stop) != Some(&b'{')
                        || starts_line(bytes, at)
                            && bytes.get(skip_blanks(bytes, read_tag(bytes, at).end)) == Some(&b'['))
            };
            match memchr_iter(b'[', &bytes[from..stop]).map(|at| from + at).find(starts_game) {
                Some(tag) => return Err(tag),
                None if stop == bytes.len() => return Err(stop),
                None => from = stop + usize::from(bytes[stop] == b'{'),
            }
        }
    }

    fn end_of_moves(&mut self, start: usize) -> usize {
        let (bytes, mut from) = (self.bytes, start);
        while let Some(at) = next_landmark(bytes, from) {
            self.reach = self.reach.max(at);
            let next = match (bytes[at], self.comment_at(at)) {
                (_, Some(Ok(end))) => end,
                (_, Some(Err(end))) => return self.trimmed(end),
                (b'[', _) if starts_tag(bytes, at) => return self.trimmed(at).max(start),
                (b'%', _) if starts_line(bytes, at) => end_of_line(bytes, at),
                _ => match self.result_around(at).map(|end| self.after_result(end)) {
                    Some(Ok(end)) => return end,
                    Some(Err(more)) => more,
                    None => at,
                },
            };
            // A result can end before its landmark, as in `1/2-`.
            from = next.max(at + 1);
        }
        self.reach = bytes.len();
        self.trimmed(bytes.len()).max(start)
    }

    /// The end of the result whose dash, star or half is at `at`.
    fn result_around(&self, at: usize) -> Option<usize> {
        let start = match self.bytes[..=at] {
            [.., b'*'] => at,
            [.., b'1', b'/', b'2', _] => at - 3,
            [.., b'0' | b'1', _] | [.., 0xc2, 0xbd] => at - 1,
            [.., 0xbd] => at,
            _ => return None,
        };
        let starts_word = !self.bytes[..start].last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte > 0xa0);
        result_at(&self.bytes[start..]).filter(|_| starts_word).map(|(_, length)| start + length)
    }

    /// The end of the game, with the comments that touch its result; an error holds where the game goes on.
    fn after_result(&mut self, mut end: usize) -> Result<usize, usize> {
        let (bytes, mut at, mut is_touching) = (self.bytes, end, true);
        loop {
            let next = self.after_blanks(at);
            let gap = &bytes[at..next];
            let goes_on = match (bytes.get(next), self.comment_at(next)) {
                (None, _) => return Ok(at),
                (_, Some(Ok(comment_end))) => {
                    is_touching &= count_line_ends(gap) < 2;
                    at = comment_end;
                    end = if is_touching { at } else { end };
                    continue;
                }
                (Some(b'(' | b')' | b'$'), _) => true,
                (Some(b'[' | b'1'..=b'9'), _) if result_at(&bytes[next..]).is_none() => false,
                _ => is_touching && !gap.iter().copied().any(is_line_end),
            };
            return if goes_on { Err(next) } else { Ok(end) };
        }
    }

    fn trimmed(&self, end: usize) -> usize {
        end_without_blanks(&self.bytes[..end])
    }
}

const EVENT: u8 = 1;

#[inline]
fn roster_bit(name: &[u8]) -> u8 {
    match name {
        b"Event" => EVENT,
        b"Result" => 2,
        b"Site" => 4,
        b"Date" => 8,
        b"Round" => 16,
        b"White" => 32,
        b"Black" => 64,
        b"FEN" => 128,
        _ => 0,
    }
}

#[inline]
fn changes_start(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"FEN") || name.eq_ignore_ascii_case(b"SetUp") || name.eq_ignore_ascii_case(b"Variant")
}

/// The next byte that may open a comment or a tag, or be part of a result.
#[inline]
fn next_landmark(bytes: &[u8], from: usize) -> Option<usize> {
    let is_landmark = |byte: u8| {
        ((byte | 0x20) == b'{') | (byte == b';') | (byte == b'%') | (byte == b'-') | (byte == b'*') | (byte >= 0x80)
    };
    // Testing whole chunks without a branch lets the compiler use vectors.
    let is_clear = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |found, &byte| found | is_landmark(byte));
    let from = from + 16 * bytes[from..].as_chunks().0.iter().take_while(is_clear).count();
    bytes[from..].iter().position(|&byte| is_landmark(byte)).map(|length| from + length)
}
