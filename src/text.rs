//! Small helpers for the words that users read.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal would obey `symbol` rather than show it. The directional overrides can reorder the rest of a line.
pub fn is_unsafe(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, an engine or a peer, safe to put on one line of a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    text.chars().filter_map(|c| if is_unsafe(c) { c.is_whitespace().then_some(' ') } else { Some(c) }).collect()
}

/// `printable`, but with a `\n` for each line end.
pub fn printable_lines(text: &str) -> String {
    unix_lines(text).split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// The printable start of some input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// With `\n` for every CRLF and lone CR.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A system error's cause in words, without its number.
pub fn describe(error: &std::io::Error) -> String {
    capitalized(error.to_string().split(" (os error").next().unwrap_or_default())
}

/// What is wrong with some JSON, without its place. It may quote the input, so it is cut short.
pub fn json_cause(error: &serde_json::Error) -> String {
    const LONGEST: usize = 200;
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    printable(&cause[..cause.floor_char_boundary(LONGEST)]).into_owned()
}

/// "a", "a and b", "a, b and c".
pub fn join_words(words: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().map(Into::into).collect();
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The end of a long line of numbered moves, from a move number on.
pub fn line_end(line: &str) -> String {
    const WIDTH: usize = 46;
    let mut starts = line.match_indices(' ').map(|(at, _)| &line[at + 1..]);
    match starts.find(|rest| rest.len() < WIDTH - 1 && rest.starts_with(|it: char| it.is_ascii_digit())) {
        Some(rest) if line.len() > WIDTH => format!("… {rest}"),
        _ => line.into(),
    }
}

/// "1 game", "2 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The ASCII character that a word processor replaced with `symbol`, or `symbol` itself.
pub fn plain_typography(symbol: char) -> char {
    match symbol {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{feff}' | '\u{200b}' => ' ',
        '×' => 'x',
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    }
}

/// The start of `text` that fits in `width` cells.
pub fn cut(text: &str, width: usize) -> &str {
    let mut used = 0;
    let end = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > width
    });
    end.map_or(text, |(end, _)| &text[..end])
}

/// Breaks `text` at line ends and between words, and inside a word only if it is wider than a row.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut rows, width) = (Vec::new(), width.max(2));
    for line in text.lines() {
        let mut row = String::new();
        for mut word in printable(line).split(' ').filter(|word| !word.is_empty()) {
            if !row.is_empty() && row.width() + 1 + word.width() > width {
                rows.push(std::mem::take(&mut row));
            } else if !row.is_empty() {
                row.push(' ');
            }
            while word.len() > width
                && let head = cut(word, width)
                && !head.is_empty()
                && head.len() < word.len()
            {
                rows.push(head.into());
                word = &word[head.len()..];
            }
            row.push_str(word);
        }
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_never_survive() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\td\u{202e}é"), "a[2Jbc dé");
    }
}
