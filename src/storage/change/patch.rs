//! A new file as the old one with some ranges replaced, made as a stream.

use std::io::{self, BufReader, Read, Write};
use std::ops::Range;

use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use crate::game::files::{ProblemKind, Reader};
use crate::storage::disk::Source;
use crate::storage::save::splice::Copying;

/// Patches are kept in order and never overlap. Their new texts follow one another in a stream of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub old: Range<u64>,
    pub new_length: u64,
}

/// Tells a file by its content, which outlasts a backup or a synchronised folder as its times do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest {
    length: u64,
    crc32: u32,
}

impl Digest {
    pub fn of(source: impl Read) -> io::Result<Digest> {
        let mut digesting = Digesting::new(source);
        io::copy(&mut digesting, &mut io::sink())?;
        Ok(digesting.digest())
    }
}

struct Digesting<R>(CrcReader<R>, u64);

impl<R: Read> Digesting<R> {
    fn new(source: R) -> Digesting<R> {
        Digesting(CrcReader::new(source), 0)
    }

    fn digest(&self) -> Digest {
        Digest { length: self.1, crc32: self.0.crc().sum() }
    }
}

impl<R: Read> Read for Digesting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1 += count as u64)
    }
}

/// Those that turn the new file back into the old one.
pub(super) fn inverses(patches: &[Patch]) -> impl Iterator<Item = Patch> {
    patches.iter().scan((0, 0), |(old_end, new_end), Patch { old, new_length }| {
        let start = *new_end + (old.start - *old_end);
        (*old_end, *new_end) = (old.end, start + new_length);
        Some(Patch { old: start..*new_end, new_length: old.end - old.start })
    })
}

/// Where the text at `range` starts in the new file. None if it was removed.
pub(super) fn shifted(patches: &[Patch], range: &Range<u64>) -> Option<u64> {
    let mut start = range.start;
    for (patch, inverse) in patches.iter().zip(inverses(patches)).take_while(|(it, _)| it.old.start <= range.start) {
        if patch.new_length == 0 && patch.old.end >= range.end {
            return None;
        }
        start = match range.start.checked_sub(patch.old.end) {
            Some(distance) => inverse.old.end + distance,
            None => inverse.old.start,
        };
    }
    Some(start)
}

pub(super) struct Rewritten {
    /// None if there was no file.
    pub before: Option<Digest>,
    pub after: Digest,
    /// How many a reader finds in the new file, if it reads to the end.
    pub games: Option<usize>,
}

/// Writes the new file, reading it back as it passes.
pub(super) fn rewrite(
    old: Option<Box<dyn Source>>,
    patches: &[Patch],
    text: impl Read,
    out: &mut dyn Write,
) -> io::Result<Rewritten> {
    let (exists, old) = (old.is_some(), old.unwrap_or_else(|| Box::new(io::empty())));
    let mut old = BufReader::with_capacity(1 << 16, Digesting::new(old));
    let patched = Patched { old: &mut old, text: BufReader::new(text), patches, at: 0, unread_text: 0 };
    let (mut new, mut games) = (Digesting::new(Copying { source: patched, out }), Some(0));
    for entry in Reader::new(&mut new)? {
        games = match entry {
            Ok(_) => games.map(|count| count + 1),
            Err(problem) if problem.kind == ProblemKind::Io => return Err(io::Error::other(problem.message)),
            Err(_) => None,
        };
    }
    io::copy(&mut new, &mut io::sink())?;
    let after = new.digest();
    Ok(Rewritten { before: exists.then(|| old.get_ref().digest()), after, games })
}

struct Patched<'a, Old, Text> {
    old: Old,
    text: Text,
    patches: &'a [Patch],
    /// In the old file.
    at: u64,
    unread_text: u64,
}

impl<Old: Read, Text: Read> Read for Patched<'_, Old, Text> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let ([patch, later @ ..], 0) = (self.patches, self.unread_text) {
            if self.at < patch.old.start {
                let count = read_some(&mut self.old, patch.old.start - self.at, buffer)?;
                self.at += count as u64;
                return Ok(count);
            }
            self.at += io::copy(&mut self.old.by_ref().take(patch.old.end.saturating_sub(self.at)), &mut io::sink())?;
            (self.patches, self.unread_text) = (later, patch.new_length);
        }
        if self.unread_text == 0 {
            return self.old.read(buffer);
        }
        read_some(&mut self.text, self.unread_text, buffer).inspect(|&count| self.unread_text -= count as u64)
    }
}

/// Reads from the next `length` bytes, which must be there.
fn read_some(source: &mut impl Read, length: u64, buffer: &mut [u8]) -> io::Result<usize> {
    match source.take(length).read(buffer)? {
        0 if !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
        count => Ok(count),
    }
}
