//! The operations that follow a position in EPD, such as `bm Ra8#; id "Mates; test 1";`.

use crate::chess::Setup;
use crate::game::{Notes, Tags};
use crate::text::printable;

/// Each operation of `text`, without its semicolon. A semicolon between quotes ends none.
fn operations(text: &str) -> impl Iterator<Item = &str> {
    // A quote that is never closed must not hide the operations after it.
    let (heeds_quotes, mut is_quoted) = (text.matches('"').count().is_multiple_of(2), false);
    let ends_operation = move |symbol: char| {
        is_quoted ^= heeds_quotes && symbol == '"';
        symbol == ';' && !is_quoted
    };
    text.split(ends_operation).map(str::trim).filter(|operation| !operation.is_empty())
}

fn parts(operation: &str) -> (&str, &str) {
    let (opcode, operand) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
    (opcode, operand.trim().trim_matches(['"', '“', '”']))
}

/// The operand of the first operation with this opcode, without its quotes.
pub(crate) fn operand<'a>(text: &'a str, opcode: &str) -> Option<&'a str> {
    operations(text).map(parts).find(|found| found.0 == opcode).map(|found| found.1)
}

/// Whether a comment is operations, as it is when it was read from EPD, and not prose.
pub(crate) fn is_operations(comment: &str) -> bool {
    let is_opcode = |word: &str| {
        let is_short_name =
            word.len() <= 15 && word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
        is_short_name && word.starts_with(char::is_alphabetic)
    };
    let is_usual = |word: &str| ["bm", "am", "id", "c0", "D1"].contains(&word);
    let mut opcodes = operations(comment).map(|operation| parts(operation).0).peekable();
    (comment.ends_with(';') || opcodes.peek().is_some_and(|first| is_usual(first))) && opcodes.all(is_opcode)
}

/// EPD has no way to put a quote inside a string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('"', "'"))
}

pub(super) fn comment_operation(prose: &str) -> String {
    format!("c0 {}", quoted(prose))
}

/// One line: the four fields of the position, then its comment, its name and its counters as operations.
pub(super) fn write(setup: &Setup, tags: &Tags, notes: &Notes) -> String {
    let comment = printable(notes.comment.trim());
    let mut written: Vec<String> = if is_operations(&comment) {
        operations(&comment).map(String::from).collect()
    } else if comment.is_empty() {
        Vec::new()
    } else {
        vec![comment_operation(&comment)]
    };
    let own = [
        ("id", tags.known("Event").map(quoted)),
        ("hmvc", (setup.halfmove_clock != 0).then(|| setup.halfmove_clock.to_string())),
        ("fmvn", (setup.move_number != 1).then(|| setup.move_number.to_string())),
    ];
    for (opcode, operand) in own {
        let old = written.iter().position(|operation| parts(operation).0 == opcode);
        match (old, operand.map(|operand| format!("{opcode} {operand}"))) {
            (Some(place), Some(new)) => written[place] = new,
            (Some(place), None) => _ = written.remove(place),
            (None, new) => written.extend(new),
        }
    }
    let fields = setup.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
    written.iter().fold(fields, |line, operation| line + " " + operation + ";")
}
