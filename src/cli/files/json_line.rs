//! JSON for standard output, which may be a terminal.

use serde::Serialize;

use crate::text::is_unsafe;

/// One line. JSON lets some control characters stand as they are; here they are all escaped.
pub(in crate::cli) fn json_line(value: &impl Serialize) -> String {
    let line = serde_json::to_string(value).expect("rows hold only strings, numbers, lists and maps with string keys");
    if !line.contains(is_unsafe) {
        return line;
    }
    let escaped = |symbol| if is_unsafe(symbol) { format!("\\u{:04x}", u32::from(symbol)) } else { symbol.into() };
    line.chars().map(escaped).collect()
}
