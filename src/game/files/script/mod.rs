//! Move scripts: optional position text or FEN, then moves in any typed form, with `#` comments.

mod free_moves;
mod read;
mod write;

pub(crate) use free_moves::carry_moves;
pub(super) use read::{names_its_start, read, read_free};
pub(super) use write::{write, write_free};

const VERSION: u64 = 1;
/// A saved file's first line is one of these and the version.
const GAME_MARKER: &str = "# Tabiya move script, version ";
const FREE_MARKER: &str = "# Tabiya free board, version ";

/// These are saved as comments such as `# White: Name`.
pub(super) const KEPT_TAGS: [&str; 4] = ["White", "Black", "Result", "Variant"];

pub(super) fn has_marker(text: &str) -> bool {
    version_after(GAME_MARKER, text).or(version_after(FREE_MARKER, text)).is_some()
}

/// The version, if `text` starts with `marker` and one.
fn version_after(marker: &str, text: &str) -> Option<u64> {
    let mut symbols = text.trim_start().chars().map(crate::text::plain_typography);
    let is_marked = marker.chars().all(|wanted| symbols.next() == Some(wanted));
    is_marked.then(|| symbols.take_while(char::is_ascii_digit).collect::<String>().parse().ok())?
}

/// Whether some `#` is more than a stray mate sign.
pub(super) fn has_comments(text: &str) -> bool {
    text.lines().any(|line| without_comment(line).len() + 1 < line.trim_end().len())
}

/// A `#` directly after a move is a mate sign.
pub(super) fn without_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| !line[..at].ends_with(|last: char| last.is_alphanumeric() || last == ')');
    &line[..line.match_indices('#').map(|found| found.0).find(starts_comment).unwrap_or(line.len())]
}
