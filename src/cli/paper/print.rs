//! `print`: games as a book, or as a homework sheet.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{exit_for_unknown_format, exit_with_usage_error};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::{Input, nth_entry};
use crate::cli::files::output::OutputFile;
use crate::coach::training::{Filter, read_file, read_puzzle_table};
use crate::game::Content;
use crate::game::files::{Entry, Problem};
use crate::print::{MOST_EXERCISES, Options, PrintError, PrintFormat, Printed, print};

/// Two pages of them. A table may have millions.
const PUZZLES_BY_DEFAULT: usize = 12;

#[derive(clap::Args)]
pub(in crate::cli) struct Print {
    /// Games in any format, or with --exercises a Lichess puzzle CSV; - is standard input
    file: PathBuf,
    /// The file to write, ending in .pdf or .html
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Print only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    options: Options,
}

/// Reads the games as they are wanted, and tells what is wrong with them.
struct GamesToPrint {
    input: Input,
    progress: ProgressBar,
    has_left_out: bool,
}

impl Print {
    pub fn run(self) -> Result<(), Failure> {
        let Some(format) = PrintFormat::from_path(&self.output) else {
            exit_for_unknown_format(&self.output, ".pdf or .html")
        };
        if !self.options.exercises && self.options.filter != Filter::default() {
            exit_with_usage_error("a theme, a rating or a player chooses among exercises: add --exercises");
        }
        self.options.filter.check().map_err(Failure::refused)?;
        let output = OutputFile::new(&self.output, &[&self.file])?;
        let puzzles = self.puzzles()?;
        let progress = self.progress_bar(puzzles.as_deref());
        let mut reading =
            GamesToPrint { input: Input::new(&self.file), progress: progress.clone(), has_left_out: false };
        let printed = output.write(|out| {
            let games: Box<dyn Iterator<Item = Content>> = match puzzles {
                Some(puzzles) => Box::new(puzzles.into_iter()),
                None => Box::new(self.entries(&mut reading.input).filter_map(|entry| reading.read(entry))),
            };
            let outcome = print(games, format, &self.options, out, |done| {
                progress.set_position(done as u64);
                ControlFlow::Continue(())
            });
            progress.finish_and_clear();
            reading.input.finish();
            outcome.map_err(|error| match error {
                PrintError::Output(error) => Failure::Output(error),
                PrintError::NoGames if reading.has_left_out => Failure::Quiet,
                other => Failure::refused(format_args!("{}: {other}", reading.input.name())),
            })
        })?;
        self.report(&printed);
        if reading.has_left_out { Err(Failure::Quiet) } else { Ok(()) }
    }

    /// The chosen puzzles, if the file is a table of them.
    fn puzzles(&self) -> Result<Option<Vec<Content>>, Failure> {
        if !self.file.is_file() {
            return Ok(None);
        }
        let count = self.options.count.map_or(PUZZLES_BY_DEFAULT, usize::from).min(MOST_EXERCISES + 1);
        let table = read_file(&self.file, |source| read_puzzle_table(source, &self.options.filter, count));
        let Some(puzzles) = table.map_err(Failure::refused)? else { return Ok(None) };
        if !self.options.exercises || self.game.is_some() {
            let advice = "This is a table of puzzles: print it with --exercises, and choose with --count or --theme";
            return Err(Failure::refused(format_args!("{}: {advice}", self.file.display())));
        }
        puzzles.notes.iter().for_each(tell);
        Ok(Some(puzzles.exercises.into_iter().map(|puzzle| Content::Game(puzzle.into_game())).collect()))
    }

    fn entries(&self, input: &mut Input) -> Box<dyn Iterator<Item = Result<Entry, Problem>>> {
        let mut entries = input.entries_without_bar(&self.file);
        match self.game {
            Some(number) => Box::new(std::iter::once(nth_entry(&mut entries, number.get()))),
            None => Box::new(entries),
        }
    }

    /// Counting the games first takes a small part of the time that printing them does. A pipe cannot be read twice.
    fn progress_bar(&self, puzzles: Option<&[Content]>) -> ProgressBar {
        if !io::stderr().is_terminal() || self.game.is_some() || puzzles.is_some() {
            return ProgressBar::hidden();
        }
        let (bar, template) = if self.file.is_file() && self.options.count.is_none() {
            let total = Input::new(&self.file).entries(&self.file).count();
            (ProgressBar::new(total as u64), "{wide_bar} {percent:>3}%  {pos} of {len} games, {eta} left")
        } else {
            (ProgressBar::no_length(), "{spinner} {pos} games")
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.with_style(style).with_finish(ProgressFinish::AndClear)
    }

    fn report(&self, printed: &Printed) {
        for warning in printed.warnings() {
            tell(format_args!("{}: {warning}", self.output.display()));
        }
        if io::stderr().is_terminal() {
            tell(format_args!("Wrote {} to {}", printed.summary(), self.output.display()));
        }
    }
}

impl GamesToPrint {
    fn read(&mut self, entry: Result<Entry, Problem>) -> Option<Content> {
        let problem = match entry {
            Ok(entry) => {
                let mut read = entry.read();
                let notes = std::mem::take(&mut read.notes);
                if !notes.is_empty() {
                    self.progress.suspend(|| self.input.note(entry.line(), notes));
                }
                let Some(problem) = read.problem.take() else { return Some(read.into_content()) };
                format!("{}; the game was left out", self.input.describe(&problem))
            }
            Err(problem) => self.input.describe(&problem),
        };
        self.progress.suspend(|| tell(problem));
        self.has_left_out = true;
        None
    }
}
