//! JSON for standard output, which may be a terminal.

use serde::Serialize;

use crate::text::printable;

/// One line. JSON lets some control characters stand as they are; here they are all escaped.
pub(in crate::cli) fn json_line(value: &impl Serialize) -> String {
    let line = serde_json::to_string(value).expect("rows hold only strings, numbers, lists and maps with string keys");
    if printable(&line) == line {
        return line;
    }
    let escaped = |symbol: char| match symbol.to_string() {
        text if printable(&text) == text => text,
        _ => format!("\\u{:04x}", u32::from(symbol)),
    };
    line.chars().map(escaped).collect()
}
