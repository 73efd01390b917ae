//! Where one game ends and the next begins, found without reading a move.

use std::ops::ControlFlow;

use memchr::{memchr_iter, memchr2};

use super::lines::{
    count_line_ends, end_of_line, end_without_blanks, is_blank, is_line_end, skip_blanks, starts_line, tag_on_next_line,
};
use super::symbols::result_at;
use super::tag::{TagForm, read_tag, starts_tag};
use super::untagged::{Passed, Prose, follow_prose, start_of_closing_name};
use super::wrapper::end_of_wrapper;
use super::{lexer, limits};
use crate::chess::cpu;

/// Offsets into a game's bytes. Comments, or stray text, may stand before the tags.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub tags: usize,
    pub moves: usize,
    pub end: usize,
    /// Where the moves end, if words follow them: the name of an opening line, or the last words of a post.
    pub afterword: Option<usize>,
    /// No tag is faulty or changes the start position, so the moves can be played without reading the tags.
    pub has_plain_tags: bool,
}

/// No decision looks further ahead than this, apart from the scans that record how far they went.
const LOOKAHEAD: usize = 1024;

/// The layout of the game that `bytes` start with. None if it may go on past them.
pub(super) fn first_game(bytes: &[u8], is_last: bool) -> Option<Layout> {
    let mut scan = Scan { bytes, reach: 0 };
    let mut layout = scan.game();
    if scan.has_afterword(layout.end) {
        (layout.afterword, layout.end) = (layout.afterword.or(Some(layout.end)), scan.trimmed(bytes.len()));
    }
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
            match self.untagged_game(tags) {
                ControlFlow::Break(layout) => return layout,
                ControlFlow::Continue(first_tag) => tags = first_tag,
            }
        }
        let mut layout = Layout { tags, moves: tags, end: tags, afterword: None, has_plain_tags: tags == 0 };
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
            if let Some(next) = tag_on_next_line(self.bytes, tag.end) {
                (at, self.reach) = (next, self.reach.max(next));
                continue;
            }
            at = self.after_comments(tag.end);
            let has_comment = skip_blanks(self.bytes, tag.end) < at;
            if has_comment && self.repeats_tag(at, seen) {
                return Layout { end: self.trimmed(at), ..layout };
            }
        }
        if self.is_before_wrapper(layout.moves) && self.bytes.get(at).is_some_and(u8::is_ascii_digit) {
            layout.moves = at;
        }
        layout.has_plain_tags &= layout.moves <= limits::TAGS;
        let end = cpu::accelerated(
            #[inline(always)]
            || self.end_of_moves::<false>(layout.moves),
        );
        Layout { end, ..layout }
    }

    /// The game that starts at `start` with no tag. If the text there only stands above tags, gives their offset.
    #[inline(never)]
    fn untagged_game(&mut self, start: usize) -> ControlFlow<Layout, usize> {
        let bytes = self.bytes;
        let name = |start: usize, end| Some(start + start_of_closing_name(bytes.get(start..end)?)?);
        if let Prose::Introduces(inside) = self.prose(start) {
            let first = self.after_comments(inside);
            if self.bytes.get(first) == Some(&b'[') {
                return ControlFlow::Continue(first);
            }
            let end = self.end_of_moves::<true>(inside);
            return ControlFlow::Break(Layout {
                tags: inside,
                moves: inside,
                end,
                afterword: name(inside, end),
                ..Layout::default()
            });
        }
        let end = self.end_of_moves::<true>(start);
        let next = self.after_comments(end);
        if self.bytes.get(next) == Some(&b'[') && !lexer::holds_game(&self.bytes[start..end]) {
            return ControlFlow::Continue(next);
        }
        ControlFlow::Break(Layout { end, afterword: name(start, end), has_plain_tags: true, ..Layout::default() })
    }

    fn prose(&mut self, start: usize) -> Prose {
        let (prose, reach) = follow_prose(self.bytes, start);
        self.reach = self.reach.max(reach);
        prose
    }

    /// Whether a wrapper closes after the game that ends at `end`, and only words follow it.
    #[inline]
    fn has_afterword(&mut self, end: usize) -> bool {
        if !self.is_before_wrapper(end) {
            return false;
        }
        let words = self.after_blanks(end);
        words < self.bytes.len() && matches!(self.prose(words), Prose::Ends)
    }

    #[inline]
    fn is_before_wrapper(&self, at: usize) -> bool {
        let blanks = self.bytes[at..].iter().take(64).take_while(|&&byte| is_blank(byte)).count();
        end_of_wrapper(self.bytes, at + blanks).is_some()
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

    /// A game with no tags also ends where move 1 comes again. Only such games pay for the search for that.
    #[inline(always)]
    fn end_of_moves<const UNTAGGED: bool>(&mut self, start: usize) -> usize {
        let (bytes, mut from, mut passed) = (self.bytes, start, Passed::default());
        while let Some(at) = next_landmark::<UNTAGGED>(bytes, from) {
            self.reach = self.reach.max(at);
            if UNTAGGED && let Some(next_game) = passed.start_of_next_game(bytes, at) {
                return self.trimmed(next_game);
            }
            let next = match (bytes[at], self.comment_at(at)) {
                (_, Some(Ok(end))) => {
                    if UNTAGGED {
                        passed.add_comment(bytes, at..end);
                    }
                    end
                }
                (_, Some(Err(end))) => return self.trimmed(end),
                (b'[', _) if starts_tag(bytes, at) => return self.trimmed(at).max(start),
                (b'[' | b'<' | b'`', _) if end_of_wrapper(bytes, at).is_some() => return self.trimmed(at).max(start),
                (b'%' | b'#', _) if starts_line(bytes, at) => end_of_line(bytes, at),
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
        if !starts_word {
            return None;
        }
        result_at(&self.bytes[start..]).map(|(_, length)| start + length)
    }

    /// The end of the game, with the comments that touch its result; an error holds where the game goes on.
    fn after_result(&mut self, mut end: usize) -> Result<usize, usize> {
        let (bytes, mut at, mut is_touching) = (self.bytes, end, true);
        loop {
            if self.is_before_wrapper(at) {
                return Ok(at);
            }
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

#[inline(always)]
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

/// The next byte that may open a comment, a tag or a wrapper, or be part of a result. With `UNTAGGED`, also a bracket
/// of a variation, the digit of move 1, or the sign of a heading.
#[inline(always)]
fn next_landmark<const UNTAGGED: bool>(bytes: &[u8], from: usize) -> Option<usize> {
    let is_landmark = |byte: u8| {
        let opens = ((byte | 0x20) == b'{') | (byte.wrapping_sub(b';') < 2) | (byte == b'%') | (byte == b'`');
        let may_be_result = (byte == b'-') | (byte == b'*') | (byte >= 0x80);
        opens | may_be_result | (UNTAGGED & (((byte | 1) == b')') | (byte == b'1') | (byte == b'#')))
    };
    // Marking a whole chunk without a branch lets the compiler use vectors.
    let (chunks, rest) = bytes[from..].as_chunks::<32>();
    for (chunk, start) in chunks.iter().zip((from..).step_by(32)) {
        let mut marks = [0; 32];
        for (mark, &byte) in marks.iter_mut().zip(chunk) {
            *mark = u8::from(is_landmark(byte)).wrapping_neg();
        }
        if marks.iter().fold(0, |any, mark| any | mark) != 0 {
            let &[low, high] = marks.as_chunks::<16>().0 else { continue };
            let [low, high] = [low, high].map(|half| u128::from_le_bytes(half).trailing_zeros() as usize / 8);
            return Some(start + low + if low == 16 { high } else { 0 });
        }
    }
    rest.iter().position(|&byte| is_landmark(byte)).map(|length| bytes.len() - rest.len() + length)
}
