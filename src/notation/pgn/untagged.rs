//! Finding games that have no tags, as in a list of opening lines or a forum post, and the words around them.

use std::ops::Range;

use super::language::ENGLISH;
use super::lexer::{Lexer, Token};
use super::lines::{count_line_ends, end_of_line, is_blank, is_line_end, skip_blanks};
use super::tag::starts_tag;
use super::wrapper::end_of_wrapper;

/// Words around a game are followed no further than this, so that prose is not scanned over and over.
const PROSE_BYTES: usize = 8 << 10;
const PROSE_LINES: usize = 40;

/// Whether `1.` or `1)` and a move for White start at `at`. From the usual start, every such move ends on rank 3 or 4.
fn starts_first_move(bytes: &[u8], at: usize) -> bool {
    let follows_word = bytes[..at].last().is_some_and(|byte| byte.is_ascii_alphanumeric() || b"./-$".contains(byte));
    let [b'1', b'.' | b')' | b' ' | b'\t', rest @ ..] = &bytes[at..] else { return false };
    let is_space = |byte: &&u8| is_blank(**byte) || matches!(byte, 0xc2 | 0xa0);
    let rest = &rest[rest.iter().take(32).take_while(is_space).count()..];
    let word = &rest[..rest.iter().take(12).take_while(|&&byte| !is_blank(byte) && !b"{(".contains(&byte)).count()];
    let target = word.windows(2).rfind(|pair| pair[1].is_ascii_digit() && pair[0] > b'9');
    // Before `1.e4`, the number is that of an item in a list.
    !follows_word && !matches!(word, [b'.' | b'0'..=b'9', ..]) && matches!(target, Some([_, b'3' | b'4']))
}

/// Whether a line starts with words, and not with a move, a number or a symbol. A mistyped move is no heading.
pub(crate) fn is_heading(line: &[u8]) -> bool {
    let word = line.trim_ascii_start().split(|&byte| is_blank(byte)).next().unwrap_or_default();
    // A position that is taken for a heading would leave its moves to be played from the usual start.
    let has_fen = line.iter().filter(|&&byte| byte == b'/').count() >= 7;
    match word {
        [] => false,
        [b'#', ..] => true,
        _ if has_fen => false,
        [b'*'] => line.trim_ascii().len() > 1,
        [b'1'..=b'9', b'.' | b')'] | [b'1'..=b'9', b'0'..=b'9', b'.' | b')'] => {
            starts_with_name(&line.trim_ascii_start()[word.len()..])
        }
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', ..] => true,
        _ if word.iter().any(u8::is_ascii_digit) => {
            // As in `Week1`: no move has such letters after its first.
            let letters = || word.iter().take_while(|byte| byte.is_ascii_alphabetic());
            letters().count() >= 4 && letters().skip(1).any(|letter| b"iklmnoprstuwy".contains(letter))
        }
        [b'a'..=b'h', ..] if word.len() <= 4 && word.iter().all(|byte| b"abcdefghx:+!?".contains(byte)) => false,
        [b'A'..=b'Z' | b'a'..=b'z' | b'-' | 0x80.., ..] => {
            let word = super::decode(word);
            matches!(Lexer::new(&word, &ENGLISH).next(), Some(Token::Unknown))
        }
        _ => false,
    }
}

/// Whether what follows the number of an item in a list is a name, as in `2. London System`, and no kind of move.
fn starts_with_name(item: &[u8]) -> bool {
    let item = item.trim_ascii_start();
    item.iter().take_while(|byte| byte.is_ascii_alphabetic()).count() >= 4
        && item[0].is_ascii_uppercase()
        && item[1..4].iter().all(u8::is_ascii_lowercase)
        && is_heading(item)
}

/// Where the name of an opening line starts, if one closes `moves`, as in `1. e4 e6 - French` or `1. e4 e6 (French)`.
pub(super) fn start_of_closing_name(moves: &[u8]) -> Option<usize> {
    const LONGEST: usize = 100;
    const LEADS: [&str; 5] = [" - ", " – ", " — ", " # ", " ("];
    let near = moves.len().saturating_sub(LONGEST);
    let line = moves[near..].iter().rposition(|&byte| is_line_end(byte)).map_or(near, |end| near + end + 1);
    let starts_name = |&at: &usize| {
        let Some(name) = LEADS.iter().find_map(|lead| moves[at..].strip_prefix(lead.as_bytes())) else { return false };
        let has_square = name.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
        is_heading(name) && !has_square && !name.contains(&b'}') && !moves[line..at].contains(&b';')
    };
    (line..moves.len()).find(starts_name)
}

/// Where the heading of the game whose first move is at `first_move` starts. It starts no earlier than `floor`.
fn start_of_heading(bytes: &[u8], floor: usize, first_move: usize) -> usize {
    let (mut start, mut end) = (first_move, first_move);
    while let Some(length) = bytes[floor..end].iter().rposition(|&byte| is_line_end(byte)) {
        let line = &bytes[floor + length + 1..end];
        if is_heading(line) {
            start = floor + length + 1;
        } else if !line.trim_ascii().is_empty() {
            break;
        }
        end = floor + length;
    }
    start
}

/// What the scan of a game with no tags has passed so far.
#[derive(Default)]
pub(super) struct Passed {
    /// How many variations are open.
    depth: usize,
    first_move: Option<usize>,
    /// The last run of comments.
    comments: Range<usize>,
}

impl Passed {
    pub fn add_comment(&mut self, bytes: &[u8], comment: Range<usize>) {
        let between = &bytes[self.comments.end..comment.start];
        let joins_run = between.trim_ascii().is_empty() && count_line_ends(between) == 0;
        self.comments = if joins_run { self.comments.start..comment.end } else { comment };
    }

    /// Takes in the byte at `at`. If move 1 comes again there, gives the start of that game, with its heading.
    pub fn start_of_next_game(&mut self, bytes: &[u8], at: usize) -> Option<usize> {
        match bytes[at] {
            b'(' => self.depth += 1,
            b')' => self.depth = self.depth.saturating_sub(1),
            b'1' if self.depth == 0 && starts_first_move(bytes, at) => {
                let earlier = self.first_move.replace(at)?;
                let start = start_of_heading(bytes, earlier.max(self.comments.end), at);
                let has_comment = self.comments.start > earlier && self.comments_lead_to(bytes, start);
                return Some(if has_comment { self.comments.start } else { start });
            }
            _ => {}
        }
        None
    }

    /// Comments that start a line belong to the nearer game, and to the next one if both are as near.
    fn comments_lead_to(&self, bytes: &[u8], next_game: usize) -> bool {
        let (before, after) = (&bytes[..self.comments.start], &bytes[self.comments.end..next_game]);
        let lines_above = count_line_ends(&before[before.trim_ascii_end().len()..]);
        after.trim_ascii().is_empty() && lines_above >= count_line_ends(after).max(1)
    }
}

/// What some lines of words lead to.
pub(super) enum Prose {
    /// The tags or the first move of a game, at this offset.
    Introduces(usize),
    /// The end of the bytes.
    Ends,
    Other,
}

/// Follows the words that start at `start`. Also gives the furthest offset that was looked at.
#[cold]
pub(super) fn follow_prose(bytes: &[u8], start: usize) -> (Prose, usize) {
    let near = &bytes[..bytes.len().min(start + PROSE_BYTES)];
    // A first move after words on its line starts the game, unless a wrapper follows and shows the true start.
    let (mut at, mut is_all_heading, mut mentioned) = (start, true, None);
    for _ in 0..PROSE_LINES {
        if at == near.len() || starts_first_move(bytes, at) || near[at] == b'[' && starts_tag(bytes, at) {
            break;
        }
        let end = end_of_line(near, at);
        is_all_heading &= is_heading(&near[at..end]);
        if at == start && !is_all_heading {
            return (Prose::Other, end);
        }
        let next = skip_blanks(near, end);
        if let Some(inside) = (at..next).find_map(|mark| start_of_wrapped_game(near, mark)) {
            return (Prose::Introduces(inside), inside);
        }
        if is_all_heading && mentioned.is_none() && near[at] != b'#' {
            mentioned = (at..end).find(|&digit| starts_first_move(bytes, digit));
        }
        at = next;
    }
    let prose = match mentioned {
        Some(first_move) => Prose::Introduces(first_move),
        None if at == bytes.len() => Prose::Ends,
        None if is_all_heading && starts_first_move(bytes, at) => Prose::Introduces(at),
        None => Prose::Other,
    };
    (prose, at)
}

fn start_of_wrapped_game(bytes: &[u8], mark: usize) -> Option<usize> {
    let inside = skip_blanks(bytes, end_of_wrapper(bytes, mark)?);
    let is_closing = bytes[mark + 1] == b'/';
    (!is_closing && matches!(bytes.get(inside), Some(b'[' | b'{' | b'1'))).then_some(inside)
}
