//! `duplicates` and `merge`: finding the games that stand twice, and joining files.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::indexed::{ask, finish};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::Input;
use crate::cli::files::json_line::json_line;
use crate::cli::files::output::OutputFile;
use crate::game::files::Format;
use crate::library::{
    Error, GameWriter, Hit, Index, Library, Merger, Openings, Query, Source, WrittenGames, games, grouped,
};
use crate::storage::{Change, FilePlan, Folders, RealDisk, TextStyle, files_in_folder, holds_games};
use crate::text::{counted, describe};

/// Ctrl-C ends a subcommand, so nothing ever sets this.
pub(super) static NO_STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(in crate::cli) struct Duplicates {
    /// Games in any format, compressed or not; - is standard input
    file: PathBuf,
    /// Print one JSON object for each group
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct CopiesJson {
    games: Vec<usize>,
}

impl Duplicates {
    pub fn run(self) -> Result<(), Failure> {
        let (all, mut out) = (Query::default(), BufWriter::new(io::stdout().lock()));
        let (index, groups) = ask(&self.file, &all, |index| index.duplicates(&index.search(&all)?, &NO_STOP))?;
        for batch in groups.chunks(4096) {
            let firsts = Vec::from_iter(batch.iter().map(|group| group[0]).filter(|_| !self.json));
            let mut rows = index.rows(&firsts).map_err(Failure::refused)?.into_iter();
            for group in batch {
                let games = Vec::from_iter(group.iter().copied().map(Hit::number));
                match rows.next() {
                    Some(row) => {
                        let numbers = Vec::from_iter(games.iter().map(ToString::to_string)).join(" ");
                        writeln!(out, "{numbers}: {}", row.citation())?;
                    }
                    None => writeln!(out, "{}", json_line(&CopiesJson { games }))?,
                }
            }
        }
        out.flush()?;
        let spare: usize = groups.iter().map(|group| group.len() - 1).sum();
        if !self.json {
            tell(format_args!("{}, of which {} distinct", games(index.games()), grouped(index.games() - spare)));
        }
        finish(&index, false)
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct Merge {
    /// Games in any format, compressed or not, or a folder of such files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The file to write, as PGN or, to a .json file, as JSON; it may be one of the files; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Keep only the best annotated game of each group of duplicates, with the comments of them all
    #[arg(long)]
    unique: bool,
}

impl Merge {
    pub fn run(mut self) -> Result<(), Failure> {
        self.files = self.files.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let output = OutputFile::maybe_in_place(&self.output, &self.files)?;
        let format = match Format::from_path(&self.output) {
            _ if output.is_in_place() => {
                TextStyle::of_file(&RealDisk, &self.output).map_err(|error| output.refusal(describe(&error)))?.format
            }
            named => named.unwrap_or_default(),
        };
        if !matches!(format, Format::Pgn | Format::Json) {
            return Err(output.refusal(format!("The {format} format cannot hold whole games: write to a .pgn file")));
        }
        let mut merger = Merger::default();
        let written = match &self.files[..] {
            [file] if output.is_in_place() && self.unique => self.in_place(|| plan_merging(file, &mut merger))?,
            _ if output.is_in_place() => self.in_place(|| self.plan_joining(format, &mut merger))?,
            _ => output.write(|out| self.write(format, &mut merger, out))?,
        };
        let merged = if self.unique { format!(", without {}", merger.dropped_in_words()) } else { "".into() };
        tell(format_args!("Wrote {}{merged}", games(written.games)));
        if merger.left_alone > 0 {
            tell(format_args!("{} could not be joined without loss, and stayed", counted(merger.left_alone, "group")));
        }
        if written.cut_short > 0 {
            let broken = counted(written.cut_short, "broken game");
            return Err(Failure::refused(format_args!("{broken} could be written only up to the fault")));
        }
        Ok(())
    }

    /// A file of the user's own is changed as in the workbench, where that can then be undone.
    fn in_place(&self, plan: impl FnOnce() -> Result<FilePlan, Failure>) -> Result<WrittenGames, Failure> {
        let plan = plan()?;
        let written = WrittenGames { games: plan.games_after, cut_short: 0 };
        if !plan.is_empty() {
            let title = format!("Merged {}, which left {}", self.output.display(), games(written.games));
            let change = Change { title, listed: self.output.clone(), files: vec![plan] };
            change.make(&RealDisk, &Folders::of_user(), &[]).map_err(Failure::refused)?;
        }
        Ok(written)
    }

    fn plan_joining(&self, format: Format, merger: &mut Merger) -> Result<FilePlan, Failure> {
        let mut failure = None;
        let plan = FilePlan::replacing(&RealDisk, &self.output, |out| match self.write(format, merger, out) {
            Ok(WrittenGames { games, cut_short: 0 }) => Ok(games),
            Ok(_) => {
                Err(io::Error::other("left as it was, because a broken game would lose its end; write to another file"))
            }
            Err(Failure::Output(error)) => Err(error),
            Err(refusal) => {
                failure = Some(refusal);
                Err(io::ErrorKind::InvalidInput.into())
            }
        });
        plan.map_err(|error| failure.unwrap_or(Failure::refused(error)))
    }

    fn write(&self, format: Format, merger: &mut Merger, out: &mut dyn Write) -> Result<WrittenGames, Failure> {
        let (index, joined) = match &self.files[..] {
            _ if !self.unique => return self.join(format, out),
            [file] => (index_merging(file, merger)?, WrittenGames::default()),
            _ => {
                // Copies are found by one index, so the files are joined first.
                let mut file = BufWriter::new(tempfile::tempfile()?);
                let joined = self.join(format, &mut file)?;
                let mut file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
                io::Seek::rewind(&mut file)?;
                let library = Library::new(&Folders::of_user().cache, u64::MAX, Openings::built_in().clone());
                let source = Source::of_stream(Path::new("the joined files"), file).map_err(Failure::refused)?;
                let index = library.open(&source, |_, _| ControlFlow::Continue(())).map_err(Failure::refused)?;
                *merger = merger_of(&index).map_err(Failure::refused)?;
                (index, joined)
            }
        };
        let written = index.write_merged(merger, format, out)?;
        Ok(WrittenGames { cut_short: written.cut_short + joined.cut_short, ..written })
    }

    fn join(&self, format: Format, out: &mut dyn Write) -> Result<WrittenGames, Failure> {
        let mut writer = GameWriter::new(format, out);
        for path in &self.files {
            let mut input = Input::new(path);
            for entry in input.entries(path) {
                writer.add(&entry.map_err(|problem| Failure::Refused(input.describe(&problem)))?)?;
            }
            input.finish();
        }
        Ok(writer.finish()?)
    }
}

/// `path` itself, or the files of games in that folder.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    Ok(files_in_folder(path).map_err(Failure::refused)?.into_iter().filter(|file| holds_games(file)).collect())
}

fn merger_of(index: &Index) -> Result<Merger, Error> {
    index.merger(&index.duplicates(&index.search(&Query::default())?, &NO_STOP)?, &NO_STOP)
}

/// Refuses a file that cannot be read to its end.
fn index_merging(file: &Path, merger: &mut Merger) -> Result<Index, Failure> {
    let index;
    (index, *merger) = ask(file, &Query::default(), merger_of)?;
    finish(&index, false).map(|()| index)
}

fn plan_merging(file: &Path, merger: &mut Merger) -> Result<FilePlan, Failure> {
    index_merging(file, merger)?.plan_merger(&RealDisk, merger, &NO_STOP).map_err(Failure::refused)
}
