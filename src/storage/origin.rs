//! Where a game came from, and how to find it there again.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::fnv64;
use crate::game::files::{Entry, Format};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// Absolute, with symlinks as the user gave them.
    #[serde(with = "super::stored::path")]
    pub path: PathBuf,
    pub format: Format,
    pub locator: Locator,
    /// How many games the file holds. None if it is too long to count on opening.
    pub count: Option<usize>,
    /// The file holds more of this game than was read. Saving back is refused until the user agrees and this is unset.
    pub is_partial: bool,
}

/// Finds a game again, even after others have been added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Locator {
    /// From 1.
    pub number: usize,
    pub(super) fingerprint: Fingerprint,
}

impl Locator {
    pub(super) fn of(entry: &Entry, number: usize) -> Locator {
        Locator { number, fingerprint: Fingerprint::of(text_of(entry)) }
    }
}

/// The length and the hash of a game's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint(usize, u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Fingerprint {
        Fingerprint(bytes.len(), fnv64(bytes))
    }

    pub fn fits(self, entry: &Entry) -> bool {
        text_of(entry).len() == self.0 && Fingerprint::of(text_of(entry)) == self
    }
}

/// The entry's bytes, without a script's last line end.
pub(super) fn text_of(entry: &Entry) -> &[u8] {
    if let Entry::Script(script) = entry { script.bytes.trim_ascii_end() } else { entry.bytes() }
}

impl Entry {
    /// Of `text_of`. In a file that is not PGN, it counts the bytes of the file's `Utf8Stream`.
    pub(crate) fn range(&self) -> Range<u64> {
        match self {
            Entry::Pgn(game) => game.range.clone(),
            Entry::Json(part) | Entry::Script(part) | Entry::Fen(part, _) | Entry::Puzzle(part, _) => {
                part.range.end.saturating_sub(text_of(self).len() as u64)..part.range.end
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_keeps_the_value_that_users_files_hold() {
        assert_eq!(Fingerprint::of(b"1. e4 e5 *"), Fingerprint(10, 0x2050701e46abf759));
    }
}
