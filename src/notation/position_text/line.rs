//! Sorts the lines at the head of a text, and finds where position text ends and moves begin.

use super::options::{self, OptionKey};
use super::{piece_list, rows};
use crate::chess::Color;
use crate::text::plain_typography;

/// Far more than the lines of a framed diagram with every option.
const MOST_LINES: usize = 200;
/// No line of position text is longer than this, in characters; the rest of one is not looked at.
const LONGEST_LINE: usize = 2000;

pub(super) struct TextLine {
    pub number: usize,
    pub kind: LineKind,
    /// Without its comment and, for an option or a list, without its heading.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Row,
    Frame,
    ColumnLabels { reversed: bool },
    Option(OptionKey),
    Pieces(Color),
    Other,
}

/// The lines of the position text that `text` starts with; none if it starts with something else.
pub(super) fn leading_position_lines(text: &str) -> Vec<TextLine> {
    let mut lines: Vec<TextLine> = significant_lines(text).take(MOST_LINES).collect();
    let (mut rows, mut has_list, mut taken) = (0, false, 0);
    while let Some(line) = lines.get(taken) {
        let next = &lines[taken + 1..];
        let rows_follow = |count| {
            next.iter()
                .filter(|line| line.kind != LineKind::Frame)
                .take(count)
                .filter(|l| l.kind == LineKind::Row)
                .count()
                == count
        };
        match line.kind {
            LineKind::Row => rows += 1,
            // Among rows, a line that is not one is a spoilt row.
            LineKind::Other if rows == 0 && rows_follow(2) => rows += 1,
            LineKind::Other if (1..8).contains(&rows) && (rows_follow(1) || rows::has_no_moves(&line.text)) => {
                rows += 1
            }
            LineKind::Other => break,
            // The same headings may name the players.
            LineKind::Pieces(_) if !has_list => {
                let mut lists = lines[taken..].iter().take_while(|line| matches!(line.kind, LineKind::Pieces(_)));
                has_list = lists.any(|line| piece_list::names_a_piece(&line.text));
                if !has_list {
                    break;
                }
            }
            LineKind::Option(OptionKey::Fen | OptionKey::Ignored) if rows == 0 => break,
            LineKind::Pieces(_) | LineKind::Option(_) | LineKind::Frame | LineKind::ColumnLabels { .. } => {}
        }
        if lines[taken].kind == LineKind::Other {
            lines[taken].kind = LineKind::Row;
        }
        taken += 1;
    }
    lines.truncate(taken);
    if rows == 0 && !has_list && !lines.iter().any(|line| matches!(line.kind, LineKind::Option(_))) {
        lines.clear();
    }
    lines
}

fn significant_lines(text: &str) -> impl Iterator<Item = TextLine> {
    let (mut start, mut number) = (0, 0);
    std::iter::from_fn(move || {
        while start < text.len() {
            let rest = &text[start..];
            let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
            start = (start + length + if rest[length..].starts_with("\r\n") { 2 } else { 1 }).min(text.len());
            number += 1;
            let plain = plain(&rest[..length]);
            if !plain.is_empty() {
                let (kind, text) = classify(plain);
                return Some(TextLine { number, kind, text });
            }
        }
        None
    })
}

/// Drops the comment, and undoes what editors and chat programs do to text.
pub(super) fn plain(line: &str) -> String {
    let mut plain = String::new();
    for symbol in line.chars().take(LONGEST_LINE).take_while(|&symbol| symbol != '#') {
        match symbol {
            '…' => plain.push_str("..."),
            '│' | '┃' | '║' | '¦' => plain.push('|'),
            '\u{fe0e}' | '\u{fe0f}' | '\x1a' => {}
            _ => plain.push(plain_typography(symbol)),
        }
    }
    plain.trim().to_owned()
}

fn classify(line: String) -> (LineKind, String) {
    if let Some((heading, value)) = line.split_once([':', '=']) {
        let heading = letters_of(heading);
        let kind = match heading.as_str() {
            "white" | "w" => Some(LineKind::Pieces(Color::White)),
            "black" | "b" => Some(LineKind::Pieces(Color::Black)),
            _ => OptionKey::from_heading(&heading).map(LineKind::Option),
        };
        if let Some(kind) = kind {
            return (kind, value.trim().to_owned());
        }
    }
    let kind = match letters_of(&line).as_str() {
        "abcdefgh" | "12345678" | "01234567" => LineKind::ColumnLabels { reversed: false },
        "hgfedcba" => LineKind::ColumnLabels { reversed: true },
        words if options::is_turn_sentence(words) => LineKind::Option(OptionKey::Turn),
        _ if is_frame(&line) => LineKind::Frame,
        _ if rows::looks_like_row(&line) => LineKind::Row,
        _ => LineKind::Other,
    };
    (kind, line)
}

/// The letters and digits alone, in lower case.
pub(super) fn letters_of(text: &str) -> String {
    text.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A border, or the fence of a code block. A run of dashes is one only if it is far too long for an empty row.
fn is_frame(line: &str) -> bool {
    let is_border = |symbol: char| matches!(symbol, '+' | '=' | '\u{2500}'..='\u{259f}');
    let is_rule = |symbol: char| matches!(symbol, '-' | '_' | '|' | ' ');
    let is_long = line.matches(['-', '_']).count() >= 15;
    line.starts_with("```")
        || line.chars().all(|symbol| is_border(symbol) || is_rule(symbol)) && (is_long || line.contains(is_border))
}
