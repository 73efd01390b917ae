//! Opening an input file, and telling the user about places in it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::cli::failure::tell;
use crate::cli::library::cached_index;
use crate::game::files::{Entry, Format, Problem, Reader};
use crate::library::Hit;
use crate::storage::{
    FileError, NO_GAMES_IN_FOLDER, files_in_folder, holds_games, no_such_game, unpack, unpack_stream,
};
use crate::text::counted;

/// Smaller files are done before a progress bar could be read.
const LARGE_FILE: u64 = 16 << 20;

/// For work on a file of `size` bytes. It vanishes when dropped.
pub(in crate::cli) fn progress_bar(size: u64) -> ProgressBar {
    if size >= LARGE_FILE { bar_up_to(size) } else { ProgressBar::hidden() }
}

pub(super) fn percent_bar() -> ProgressBar {
    bar_up_to(100)
}

fn bar_up_to(end: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%").ok();
    let progress = style.map_or_else(ProgressBar::hidden, |style| ProgressBar::new(end).with_style(style));
    progress.with_finish(ProgressFinish::AndClear)
}

/// Every input of these subcommands is opened here, compressed or not. `-` is standard input.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, ProgressBar)> {
    if path == Path::new("-") {
        return Ok((unpack_stream(io::stdin())?, ProgressBar::hidden()));
    }
    if path.is_dir() {
        return Err(io::Error::other("this is a folder: name one of its files, or join them with `tabiya merge`"));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let progress = progress_bar(metadata.len());
    let file = progress.wrap_read(file);
    Ok((if metadata.is_file() { unpack(file) } else { unpack_stream(file) }?, progress))
}

/// The files of games in a folder; or `path` itself, if it is none.
pub(in crate::cli) fn files_at(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files: Vec<_> = files_in_folder(path)?.into_iter().filter(|file| holds_games(file)).collect();
    if files.is_empty() { Err(FileError::new(path, NO_GAMES_IN_FOLDER)) } else { Ok(files) }
}

/// One input, as messages name it.
pub(in crate::cli) struct Input {
    name: String,
    progress: ProgressBar,
    /// How often each note has come again since it was told.
    repeats: HashMap<String, usize>,
}

impl Input {
    pub fn new(path: &Path) -> Input {
        let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
        Input { name, progress: ProgressBar::hidden(), repeats: HashMap::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The games of the file at `path`, in whatever format. A failure to open it is the only item.
    pub fn entries(&mut self, path: &Path) -> Entries {
        let reader = open(path).and_then(|(source, progress)| {
            self.progress = progress;
            Reader::new(source)
        });
        let (reader, error) =
            reader.map_or_else(|error| (None, Some(Err(error.into()))), |reader| (Some(reader), None));
        let format = reader.as_ref().map(Reader::format);
        Entries { path: path.to_owned(), format, rest: Box::new(reader.into_iter().flatten().chain(error)) }
    }

    /// Like `entries`, for a command that has a progress bar of its own.
    pub fn entries_without_bar(&mut self, path: &Path) -> Entries {
        let entries = self.entries(path);
        self.progress.finish_and_clear();
        self.progress.set_draw_target(ProgressDrawTarget::hidden());
        entries
    }

    /// `FILE:LINE: what is wrong`.
    pub fn describe(&self, problem: &Problem) -> String {
        self.place(problem.line, &problem.message)
    }

    fn place(&self, line: usize, message: &str) -> String {
        if line == 0 { format!("{}: {message}", self.name) } else { format!("{}:{line}: {message}", self.name) }
    }

    pub fn tell(&self, line: usize, message: &str) {
        self.progress.suspend(|| tell(self.place(line, message)));
    }

    /// Tells what was assumed about the game on `line`, unless an earlier game had the same note.
    pub fn note(&mut self, line: usize, notes: Vec<String>) {
        const REMEMBERED: usize = 1000;
        for note in notes {
            if let Some(repeats) = self.repeats.get_mut(&note) {
                *repeats += 1;
                continue;
            }
            self.tell(line, &note);
            if self.repeats.len() < REMEMBERED {
                self.repeats.insert(note, 0);
            }
        }
    }

    /// Ends the progress bar, and counts the notes that were not told again.
    pub fn finish(&mut self) {
        self.progress.finish_and_clear();
        let mut repeated: Vec<_> = self.repeats.drain().filter(|note| note.1 > 0).collect();
        repeated.sort();
        for (note, repeats) in repeated {
            self.tell(0, &format!("{note} (in {})", counted(repeats, "more game")));
        }
    }
}

pub(in crate::cli) struct Entries {
    path: PathBuf,
    format: Option<Format>,
    rest: Box<dyn Iterator<Item = Result<Entry, Problem>>>,
}

impl Entries {
    /// None if the file could not be opened.
    pub fn format(&self) -> Option<Format> {
        self.format
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.next()
    }
}

/// Goes straight to a game deep in a file that has an index. One with something to report needs its true lines,
/// which only a scan gives.
fn indexed_entry(path: &Path, number: usize) -> Option<Entry> {
    const SCANNED_AT_ONCE: usize = 1000;
    let index = (number > SCANNED_AT_ONCE && path != Path::new("-")).then(|| cached_index(path))??;
    let entry = index.entries(&index.places(&[Hit::whole_game(number)]).ok()?).ok()?.next()?.ok()?;
    let summary = entry.summarize(true);
    (summary.problem.is_none() && summary.notes.is_empty()).then_some(entry)
}

/// Game `number`, counted from 1, of `entries`.
pub(in crate::cli) fn nth_entry(entries: &mut Entries, number: usize) -> Result<Entry, Problem> {
    if let Some(entry) = indexed_entry(&entries.path, number) {
        entries.rest = Box::new(std::iter::empty());
        return Ok(entry);
    }
    for count in 0..number {
        let Some(entry) = entries.next().transpose()? else {
            return Err(Problem::malformed(0, no_such_game(number, count)));
        };
        if count + 1 == number {
            return Ok(entry);
        }
    }
    Err(Problem::malformed(0, "Games are counted from 1"))
}
