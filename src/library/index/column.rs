//! The two kinds of column: numbers, each as wide as the largest needs, and tables of distinct texts.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::text::printable;

/// Longer names are cut in the index, though never in the file.
const LONGEST_TEXT: usize = 200;

/// Reading past the end gives 0, so no index, however damaged, causes a panic.
#[derive(Default)]
pub(in crate::library) struct Numbers {
    /// The width, the numbers, and room to read the last as eight bytes.
    bytes: Vec<u8>,
    width: usize,
    mask: u64,
}

impl Numbers {
    pub(super) const PADDING: usize = 8;

    pub(super) fn encode(numbers: &[u64], out: &mut Vec<u8>) {
        let width = 8 - numbers.iter().fold(0, |all, number| all | number).leading_zeros() as usize / 8;
        out.push(width as u8);
        for number in numbers {
            out.extend_from_slice(&number.to_le_bytes());
            out.truncate(out.len() - 8 + width);
        }
    }

    pub(super) fn decode(mut bytes: Vec<u8>) -> Numbers {
        let width = bytes.first().map_or(0, |&width| usize::from(width.min(8)));
        bytes.extend([0; Numbers::PADDING]);
        Numbers { bytes, width, mask: u64::MAX.checked_shr(64 - 8 * width as u32).unwrap_or(0) }
    }

    /// How many are stored. Zeros alone take no room, and count as none.
    pub fn count(&self) -> usize {
        self.bytes.len().saturating_sub(1 + Numbers::PADDING).checked_div(self.width).unwrap_or(0)
    }

    #[inline(always)]
    pub fn get(&self, game: usize) -> u64 {
        let bytes = self.bytes.get(1 + game * self.width..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes) & self.mask)
    }
}

/// Gives each distinct text a number. The empty text is 0.
#[derive(Default)]
pub(super) struct TextsDraft<'a> {
    numbers: HashMap<Cow<'a, str>, u64, foldhash::fast::RandomState>,
    lines: String,
}

impl<'a> TextsDraft<'a> {
    pub fn number(&mut self, text: Cow<'a, str>) -> u64 {
        if text.is_empty() {
            return 0;
        }
        let next = self.numbers.len() as u64 + 1;
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.lines.push('\n');
            self.lines.push_str(printable(&text[..text.floor_char_boundary(LONGEST_TEXT)]).trim());
            next
        })
    }

    /// Adds a text whole, even if it is there already. A table is filled by this or by `number`, never by both.
    pub fn push(&mut self, text: &str) {
        self.lines.extend(["\n", &printable(text)]);
    }

    pub fn bytes(&self) -> &[u8] {
        self.lines.as_bytes()
    }
}

/// Safe for a terminal.
pub(in crate::library) struct Texts {
    lines: String,
    ends: Vec<usize>,
}

impl Texts {
    /// None if it holds what was never written: the cache is a file like any other.
    pub(super) fn decode(bytes: Vec<u8>) -> Option<Texts> {
        // With no early exit this is done many bytes at a time.
        let is_plain = bytes.iter().fold(true, |all, byte| all & matches!(byte, b'\n' | b' '..=b'~'));
        let is_safe = |lines: &String| is_plain || lines.split('\n').all(|line| printable(line) == line);
        let lines = String::from_utf8(bytes).ok().filter(is_safe)?;
        Some(Texts { ends: memchr::memchr_iter(b'\n', lines.as_bytes()).chain([lines.len()]).collect(), lines })
    }

    pub fn get(&self, number: u64) -> &str {
        let start = (number as usize).checked_sub(1).and_then(|before| self.ends.get(before));
        start.zip(self.ends.get(number as usize)).map_or("", |(start, &end)| &self.lines[start + 1..end])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|number| self.get(number as u64))
    }

    /// What `judge` makes of each text, once however many games share it.
    pub fn map<'a, T>(&'a self, judge: impl FnMut(&'a str) -> T) -> ByText<T> {
        ByText(self.iter().map(judge).collect())
    }
}

/// Never empty.
pub(in crate::library) struct ByText<T>(pub Vec<T>);

impl<T: Copy> ByText<T> {
    #[inline(always)]
    pub fn get(&self, number: u64) -> T {
        *self.0.get(number as usize).unwrap_or(&self.0[0])
    }
}
