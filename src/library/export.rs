//! Writing the games that were found.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use super::index::{Place, unnamed_file};
use super::{Error, Index};
use crate::game::files::{Entry, Format};
use crate::storage::{Destination, FileError};

/// UTF-8 with `\n` line ends, and none at its end. A PGN game keeps its own text, so a broken one loses nothing.
pub(crate) fn as_pgn(entry: &Entry) -> String {
    match entry {
        Entry::Pgn(game) => game.encoding().decode(&game.bytes).replace("\r\n", "\n").replace('\r', "\n"),
        _ => Format::Pgn.write_entry(&entry.read().into_content()),
    }
}

/// The matches of a search, to be read later and on any thread.
#[derive(Clone)]
pub(crate) struct FoundGames {
    index: Index,
    places: Arc<[Place]>,
}

impl FoundGames {
    /// They keep the order of `places`, unless the file is packed so that it can be read only from its start.
    pub fn new(index: Index, mut places: Vec<Place>) -> Result<FoundGames, Error> {
        if !index.is_read_in_any_order()? {
            places.sort_unstable_by_key(|place| place.hit.game);
        }
        Ok(FoundGames { index, places: places.into() })
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn path(&self) -> &Path {
        self.index.path()
    }

    /// The file that they are in, or those of a folder.
    pub fn files(&self) -> Vec<&Path> {
        self.index.by_file(self.places.iter().map(|place| place.hit)).into_iter().map(|file| file.0).collect()
    }

    pub fn entries(&self) -> Result<impl Iterator<Item = Result<Entry, Error>>, Error> {
        self.index.entries(&self.places)
    }
}

type Texts<'a> = Box<dyn Iterator<Item = io::Result<String>> + 'a>;

impl Index {
    /// Writes the games in the order of `places`. It replaces the file at `to`, or leaves it as it was. Returns how
    /// many games were written only up to a fault.
    pub fn export(&self, places: &[Place], to: &Path, format: Format) -> Result<usize, Error> {
        let ((opening, between, closing), cut_short) = (format.frame(), Cell::new(0));
        let failed = |error| failure(to, error);
        let destination = Destination::new(to).map_err(failed)?;
        let texts = self.texts(places, to, format, &cut_short)?;
        let written = destination.write(|out| {
            for (text, number) in texts.zip(0..) {
                write!(out, "{}{}", if number == 0 { opening } else { between }, text?)?;
            }
            write!(out, "{closing}")
        });
        written.map_err(failed)?;
        Ok(cut_short.get())
    }

    /// The games as entries of the file `to`, in the order of `places`. Those that lose their end are counted.
    pub(super) fn texts<'a>(
        &'a self,
        places: &'a [Place],
        to: &Path,
        format: Format,
        cut_short: &'a Cell<usize>,
    ) -> Result<Texts<'a>, Error> {
        let text = move |entry: Result<Entry, Error>| text_of(&entry.map_err(io::Error::other)?, format, cut_short);
        if places.is_sorted_by_key(|place| place.hit.game) || self.is_read_in_any_order()? {
            return Ok(Box::new(self.entries(places)?.map(text)));
        }
        let mut in_file = places.to_vec();
        in_file.sort_unstable_by_key(|place| place.hit.game);
        let mut spool = Spool::of(self.entries(&in_file)?.map(text), to).map_err(|error| failure(to, error))?;
        Ok(Box::new(
            places.iter().map(move |place| spool.get(in_file.partition_point(|at| at.hit.game < place.hit.game))),
        ))
    }
}

/// An error in reading the games keeps its own file's name.
fn failure(to: &Path, error: io::Error) -> Error {
    error.downcast::<Error>().unwrap_or_else(|error| FileError::io(to, &error).into())
}

pub(super) fn text_of(entry: &Entry, format: Format, cut_short: &Cell<usize>) -> io::Result<String> {
    if let (Entry::Pgn(game), Format::Pgn) = (entry, format) {
        cut_short.update(|count| count + usize::from(!game.is_whole()));
        return Ok(as_pgn(entry));
    }
    let read = entry.read();
    cut_short.update(|count| count + usize::from(read.problem.is_some()));
    format.write_checked(&read.into_content()).map_err(io::Error::other)
}

/// Texts that wait on disk to be put in order, as there may be more than fits in memory.
struct Spool {
    file: File,
    bounds: Vec<u64>,
}

impl Spool {
    /// Beside `target`, whose disk needs the room in any case.
    fn of(texts: impl Iterator<Item = io::Result<String>>, target: &Path) -> io::Result<Spool> {
        let mut out = BufWriter::new(unnamed_file(target.parent().unwrap_or(target))?);
        let (mut bounds, mut end) = (vec![0], 0);
        for text in texts {
            let text = text?;
            out.write_all(text.as_bytes())?;
            end += text.len() as u64;
            bounds.push(end);
        }
        Ok(Spool { file: out.into_inner()?, bounds })
    }

    fn get(&mut self, number: usize) -> io::Result<String> {
        let (start, end) = (self.bounds[number], self.bounds[number + 1]);
        self.file.seek(SeekFrom::Start(start))?;
        io::read_to_string((&self.file).take(end - start))
    }
}
