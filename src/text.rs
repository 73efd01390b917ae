//! Small helpers for the words that users read.

use std::borrow::Cow;

/// Text from a file, an engine or a peer, safe to put on one line of a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    // The directional overrides can reorder the rest of a line.
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    text.chars().filter_map(|c| if is_unsafe(c) { c.is_whitespace().then_some(' ') } else { Some(c) }).collect()
}

/// The printable start of some input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_never_survive() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\td\u{202e}é"), "a[2Jbc dé");
    }
}
