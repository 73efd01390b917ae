//! Writing the games that were found.

use std::io;
use std::path::Path;

use super::index::Place;
use super::{Error, Index};
use crate::game::files::{Entry, Format};
use crate::storage::{FileError, write_atomically};

/// UTF-8 with `\n` line ends, and none at its end. A PGN game keeps its own text, so a broken one loses nothing.
pub(crate) fn as_pgn(entry: &Entry) -> String {
    match entry {
        Entry::Pgn(game) => game.encoding().decode(&game.bytes).replace("\r\n", "\n").replace('\r', "\n"),
        _ => Format::Pgn.write_entry(&entry.read().into_content()),
    }
}

impl Index {
    /// Replaces the file at `to`, or leaves it as it was. Returns how many games were written only up to a fault.
    pub fn export(&self, places: &[Place], to: &Path, format: Format) -> Result<usize, Error> {
        let ((opening, between, closing), entries, mut cut_short) = (format.frame(), self.entries(places)?, 0);
        let written = write_atomically(to, |out| {
            for (entry, number) in entries.zip(0..) {
                let text = match entry.map_err(io::Error::other)? {
                    entry @ Entry::Pgn(_) if format == Format::Pgn => as_pgn(&entry),
                    entry => {
                        let read = entry.read();
                        cut_short += usize::from(read.problem.is_some());
                        format.write_entry(&read.into_content())
                    }
                };
                write!(out, "{}{text}", if number == 0 { opening } else { between })?;
            }
            write!(out, "{closing}")
        });
        written.map_err(|error| error.downcast::<Error>().unwrap_or_else(|error| FileError::io(to, &error).into()))?;
        Ok(cut_short)
    }
}
