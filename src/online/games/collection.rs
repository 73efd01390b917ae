//! The file that games are fetched into. What it holds already stays byte for byte.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::ArrivedGame;
use super::stream::identity;
use crate::game::files::{Format, Reader};
use crate::storage::{Disk, FileError, FileStamp, Guard, TextStyle, if_present};

/// Each write copies the file, so writing takes a small share of the time however large that is.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_FOR_EACH_WRITE: u32 = 20;

enum GamesSink<'out> {
    /// With how it stood when it was last read or written.
    File(&'out dyn Disk, PathBuf, Option<FileStamp>),
    Stream(&'out mut dyn Write),
}

pub(crate) struct Collection<'out> {
    place: GamesSink<'out>,
    /// The number of each game that has been written.
    numbers: HashMap<String, usize>,
    count: usize,
    waiting: Vec<ArrivedGame>,
    waiting_ids: HashSet<String>,
    due: Instant,
}

impl<'out> Collection<'out> {
    fn at(place: GamesSink<'out>) -> Collection<'out> {
        let (numbers, count, waiting, waiting_ids) = Default::default();
        Collection { place, numbers, count, waiting, waiting_ids, due: Instant::now() }
    }

    pub fn of_stream(out: &'out mut dyn Write) -> Collection<'out> {
        Collection::at(GamesSink::Stream(out))
    }

    /// Refuses a file that PGN cannot be added to. It need not exist.
    pub fn open(disk: &'out dyn Disk, path: &Path) -> Result<Collection<'out>, FileError> {
        let failed = |error| FileError::io(path, &error);
        ensure_takes_pgn(&Guard::new(disk, path).map_err(failed)?, path)?;
        let mut collection = Collection::at(GamesSink::File(disk, std::path::absolute(path).map_err(failed)?, None));
        collection.catch_up()?;
        Ok(collection)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let GamesSink::File(_, path, _) = &self.place { Some(path) } else { None }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub(in crate::online) fn has(&self, id: &str) -> bool {
        self.numbers.contains_key(id) || self.waiting_ids.contains(id)
    }

    pub(super) fn number_of(&self, id: &str) -> Option<usize> {
        self.numbers.get(id).copied()
    }

    pub(in crate::online) fn add(&mut self, game: ArrivedGame) {
        if !self.has(&game.id) {
            self.waiting_ids.insert(game.id.clone());
            self.waiting.push(game);
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.path().is_none() || Instant::now() >= self.due
    }

    /// Reads the file again if anything else has changed it.
    fn catch_up(&mut self) -> Result<(), FileError> {
        let GamesSink::File(disk, path, stamp) = &mut self.place else { return Ok(()) };
        let failed = |error| FileError::io(path, &error);
        let now = stamp_of(*disk, path).map_err(failed)?;
        if now == *stamp {
            return Ok(());
        }
        (self.numbers, self.count) = Default::default();
        if now.is_some() {
            let reader = disk.open(path).and_then(Reader::new).map_err(failed)?;
            if reader.format() == Format::Json {
                return Err(FileError::new(path, NOT_PGN));
            }
            for entry in reader {
                let entry = entry.map_err(|problem| FileError::of_problem(path, problem))?;
                if entry.format() != Format::Pgn {
                    return Err(FileError::new(path, NOT_PGN));
                }
                self.count += 1;
                self.numbers.entry(identity(&entry.summarize(true))).or_insert(self.count);
            }
        }
        *stamp = now;
        Ok(())
    }

    /// Writes the games that are waiting, and returns how many.
    pub(in crate::online) fn write(&mut self) -> Result<usize, FileError> {
        if self.waiting.is_empty() {
            return Ok(0);
        }
        let guard = match &self.place {
            GamesSink::File(disk, path, _) => {
                Some(Guard::locked(*disk, path).map_err(|error| FileError::io(path, &error))?)
            }
            GamesSink::Stream(_) => None,
        };
        let started = Instant::now();
        self.catch_up()?;
        self.waiting.retain(|game| !self.numbers.contains_key(&game.id));
        let text: String = self.waiting.iter().flat_map(|game| [&game.text, "\n"]).collect();
        match (&mut self.place, guard) {
            (GamesSink::File(disk, path, stamp), Some(guard)) => {
                let length =
                    append(*disk, guard, &text, self.count > 0).map_err(|error| FileError::io(path, &error))?;
                // The lock has gone with the guard, so the file may be someone else's work by now.
                let own = disk.metadata(path).ok().filter(|metadata| metadata.len() == length);
                *stamp = own.as_ref().map(FileStamp::of);
            }
            (GamesSink::Stream(out), _) => {
                let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
                written.map_err(|error| FileError::io(Path::new("The output"), &error))?;
            }
            (GamesSink::File(..), None) => {}
        }
        self.due = Instant::now() + SHORTEST_PAUSE.max(started.elapsed() * PAUSE_FOR_EACH_WRITE);
        let added = self.waiting.len();
        self.waiting_ids.clear();
        for game in self.waiting.drain(..) {
            self.count += 1;
            self.numbers.insert(game.id, self.count);
        }
        Ok(added)
    }
}

const NOT_PGN: &str = "Fetched games are written as PGN: choose a .pgn file";

pub(in crate::online) fn ensure_takes_pgn(guard: &Guard<'_>, path: &Path) -> Result<(), FileError> {
    if guard.is_compressed().map_err(|error| FileError::io(path, &error))? {
        Err(FileError::new(path, "Compressed files are read-only: choose another name"))
    } else if Format::from_path(path).is_some_and(|format| format != Format::Pgn) {
        Err(FileError::new(path, NOT_PGN))
    } else if guard.file().parent().is_some_and(|folder| !folder.is_dir()) {
        Err(FileError::new(path, "There is no such folder"))
    } else {
        Ok(())
    }
}

fn stamp_of(disk: &dyn Disk, path: &Path) -> io::Result<Option<FileStamp>> {
    Ok(if_present(disk.metadata(path))?.map(|metadata| FileStamp::of(&metadata)))
}

/// Adds `text` in the file's own line ends and encoding, after a blank line. Returns the new length.
fn append(disk: &dyn Disk, guard: Guard<'_>, text: &str, has_games: bool) -> io::Result<u64> {
    let (file, exists) = (guard.file().to_owned(), guard.exists());
    let style = if exists { TextStyle::of_file(disk, &file)? } else { TextStyle::of_new_file(Format::Pgn) };
    guard.replace(|out| {
        let mut copy = EndKeeper { out, end: Vec::new() };
        let copied = if exists { io::copy(&mut disk.open(&file)?, &mut copy)? } else { 0 };
        let has = |line_ends: &&str| copy.end.ends_with(&style.encode(line_ends).0);
        let present = if has_games { ["\n\n", "\n"].into_iter().find(has).map_or(0, str::len) } else { 2 };
        let bytes = style.encode(&format!("{}{text}", &"\n\n"[present..])).0;
        copy.out.write_all(&bytes).map(|()| copied + bytes.len() as u64)
    })
}

/// Remembers the last few bytes that pass through it.
struct EndKeeper<'a> {
    out: &'a mut dyn Write,
    end: Vec<u8>,
}

impl Write for EndKeeper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const KEPT: usize = 8;
        self.end.extend(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.end.drain(..self.end.len().saturating_sub(KEPT));
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
