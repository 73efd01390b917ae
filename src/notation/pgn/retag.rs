//! Changing a game's tags in its own text, so that its moves and comments stay byte for byte.

use std::ops::Range;

use super::tag::TagPair;
use super::{LineEnd, RawGame};

impl RawGame {
    /// False for a game past the limit of size, of which `bytes` is only the start.
    pub fn is_whole(&self) -> bool {
        !self.is_oversized
    }

    /// The game's bytes with each named tag replaced by a whole pair, brackets and all, or else removed.
    pub fn with_tags(&self, changes: &[(&str, Option<Vec<u8>>)], line_end: LineEnd) -> Vec<u8> {
        let (tags, line_end): (Vec<TagPair>, _) = (self.tag_pairs().collect(), line_end.as_str().as_bytes());
        let start_of = |tag: &TagPair| memchr::memrchr(b'[', &self.bytes[..tag.name.start]).unwrap_or(0);
        let mut edits: Vec<(Range<usize>, Vec<u8>)> = Vec::new();
        for (name, pair) in changes {
            let known = edits.len();
            for tag in tags.iter().filter(|tag| &self.bytes[tag.name.clone()] == name.as_bytes()) {
                let ends_line = pair.is_none() && self.bytes[tag.end..].starts_with(line_end);
                let end = tag.end + if ends_line { line_end.len() } else { 0 };
                edits.push((start_of(tag)..end, pair.clone().unwrap_or_default()));
            }
            let Some(pair) = pair.as_deref().filter(|_| edits.len() == known) else { continue };
            edits.push(match tags.first().zip(tags.last()) {
                // After other tags, an `Event` would start a new game.
                Some((first, _)) if *name == "Event" => (start_of(first)..start_of(first), [pair, line_end].concat()),
                Some((_, last)) => (last.end..last.end, [line_end, pair].concat()),
                None => (0..0, [pair, line_end, line_end].concat()),
            });
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut bytes, mut at) = (Vec::with_capacity(self.bytes.len() + 64), 0);
        for (range, text) in edits {
            bytes.extend_from_slice(&self.bytes[at..range.start.max(at)]);
            bytes.extend(text);
            at = range.end.max(at);
        }
        bytes.extend_from_slice(&self.bytes[at..]);
        bytes
    }
}
