//! `puzzles`: finding them in games, or writing out some of the built-in ones.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressFinish};

use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::Input;
use crate::cli::files::output::OutputFile;
use crate::cli::parallel::map_in_order;
use crate::coach::puzzles::{PuzzleSource, puzzle_sources, puzzles_in};
use crate::coach::review::all_cores;
use crate::coach::training::{Filter, read_rating};
use crate::game::files::{Format, Problem};
use crate::game::{Content, Game};
use crate::print::PrintFormat;
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_arg("player", |player| player.help("Only the chances that this player had")))]
pub(in crate::cli) struct FindPuzzles {
    /// The games, in any format; - is standard input [default: the built-in puzzles are written]
    file: Option<PathBuf>,
    /// Stop at N puzzles
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// Write the PGN here [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
}

enum Halt {
    Enough,
    Failed(Failure),
}

fn write(out: &mut dyn Write, puzzle: Game) -> io::Result<()> {
    writeln!(out, "{}", Format::Pgn.write(&Content::Game(puzzle)))
}

impl FindPuzzles {
    pub fn run(self) -> Result<(), Failure> {
        self.filter.check().map_err(Failure::refused)?;
        if let Some(path) = self.output.as_deref().filter(|path| PrintFormat::from_path(path).is_some()) {
            let advice = "Puzzles are written as PGN, of which `tabiya print --exercises` makes a sheet";
            return Err(Failure::refused(format_args!("{}: {advice}", path.display())));
        }
        let output = OutputFile::new(self.output.as_deref().unwrap_or(Path::new("-")), self.file.as_slice())?;
        let most = self.count.map_or(usize::MAX, usize::from);
        match &self.file {
            Some(file) => match output.write(|out| self.find(file, most, out))? {
                0 => Ok(()),
                _broken => Err(Failure::Quiet),
            },
            None if self.filter.player.is_some() => Err(Failure::refused("--player needs a file of games")),
            None => output.write(|out| {
                let chosen = self.filter.draw(most, &mut fastrand::Rng::new());
                Ok(chosen
                    .map_err(Failure::refused)?
                    .into_iter()
                    .try_for_each(|puzzle| write(out, puzzle.into_game()))?)
            }),
        }
    }

    /// Returns how many games were broken.
    fn find(&self, file: &Path, most: usize, out: &mut dyn Write) -> Result<usize, Failure> {
        let (mut input, Filter { player, name_rules, .. }) = (Input::new(file), &self.filter);
        let entries = input.entries_without_bar(file);
        let (sources, notes) = puzzle_sources(entries, player.as_deref(), name_rules, &AtomicBool::new(false))
            .map_err(|problem| Failure::Refused(input.describe(&problem)))?;
        notes.iter().for_each(|note| input.tell(0, note));
        let look = |(): &mut (), source: Result<PuzzleSource, Problem>, stop: &AtomicBool| {
            let PuzzleSource { entry, side } = source?;
            let read = entry.read();
            read.problem.map_or(Ok(()), Err)?;
            puzzles_in(&read.game, side, stop).map_err(|error| Problem::malformed(entry.line(), error.to_string()))
        };
        let (bar, mut seen) = (ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), Default::default());
        let (mut games, mut broken, mut found) = (0, 0, 0);
        let deliver = |puzzles: Result<Vec<Game>, Problem>| {
            games += 1;
            let puzzles = puzzles.unwrap_or_else(|problem| {
                broken += 1;
                let fate = if problem.line > 0 { format!("; game {games} was left out") } else { String::new() };
                bar.suspend(|| input.tell(problem.line, &format!("{problem}{fate}")));
                Vec::new()
            });
            for puzzle in puzzles.into_iter().filter(|puzzle| self.is_wanted(puzzle, &mut seen)).take(most - found) {
                bar.suspend(|| write(out, puzzle).and_then(|()| out.flush())).map_err(|it| Halt::Failed(it.into()))?;
                found += 1;
            }
            bar.set_message(format!("{} in {}", counted(found, "puzzle"), counted(games, "game")));
            if found == most { Err(Halt::Enough) } else { Ok(()) }
        };
        let ending = map_in_order(vec![(); all_cores()], sources.map(|it| (it, 0)), 4 * all_cores(), look, deliver);
        bar.finish_and_clear();
        match ending {
            Err(Halt::Failed(failure)) => return Err(failure),
            _ if found == 0 && broken == games && broken > 0 => return Err(Failure::Quiet),
            _ if found == 0 => {
                return Err(Failure::refused(format_args!(
                    "{}: No puzzle in {}",
                    input.name(),
                    counted(games, "game")
                )));
            }
            _ if io::stderr().is_terminal() => {
                tell(format_args!("Found {} in {}", counted(found, "puzzle"), counted(games, "game")));
            }
            _ => {}
        }
        Ok(broken)
    }

    /// A trap that many have fallen into is one puzzle.
    fn is_wanted(&self, puzzle: &Game, seen: &mut std::collections::HashSet<u64>) -> bool {
        self.filter.admits(puzzle.tag("Themes").unwrap_or_default(), puzzle.tag("Rating").and_then(read_rating))
            && seen.insert(puzzle.start_position().hash())
    }
}
