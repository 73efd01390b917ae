//! `mend`: repairs for scoresheets with an illegal move or a gap in their move numbers.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::failure::Failure;
use super::files::input::{Input, nth_entry};
use super::files::json_line::json_line;
use super::files::output::Output;
use crate::coach::mend::{Repair, Scoresheet};
use crate::game::Content;
use crate::game::files::{Entry, Format, Problem, ReadGame};
use crate::notation::pgn::Gap;
use crate::text::counted;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Suggest repairs for a scoresheet with an illegal move or a gap; the file is never changed
    Mend(Mend),
}

#[derive(clap::Args)]
pub(super) struct Mend {
    /// PGN or a list of moves; - is standard input
    file: PathBuf,
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Print the first broken game as PGN, repaired by the suggestion of this number
    #[arg(long, value_name = "N", conflicts_with = "json", value_parser = clap::value_parser!(u8).range(1..))]
    apply: Option<u8>,
    /// Print one JSON object for each suggestion
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        let Command::Mend(mend) = self;
        mend.run()
    }
}

impl Mend {
    fn run(&self) -> Result<(), Failure> {
        let mut input = Input::new(&self.file);
        let mut entries = input.entries(&self.file);
        let chosen: Box<dyn Iterator<Item = _>> = match self.game {
            Some(number) => Box::new(std::iter::once((number, nth_entry(&mut entries, number)))),
            None => Box::new((1..).zip(entries)),
        };
        let (mut games, mut broken, mut beyond_repair) = (0, 0, 0);
        for (number, entry) in chosen {
            let entry = entry.map_err(|problem| Failure::Refused(input.describe(&problem)))?;
            games += 1;
            let Some((read, sheet, repairs)) = examine(&entry, &input) else { continue };
            broken += 1;
            beyond_repair += usize::from(repairs.is_empty());
            match self.apply {
                Some(choice) => return apply(&read, sheet, &repairs, choice.into(), &input),
                None => self.print(number, &read, &repairs)?,
            }
        }
        input.finish();
        if games == 0 {
            return Err(Failure::Refused(format!("{}: There is no game to mend", input.name())));
        } else if broken == 0 {
            input.tell(0, &format!("Nothing to mend in {}: every move is legal", counted(games, "game")));
        }
        if beyond_repair > 0 || broken == 0 && self.apply.is_some() { Err(Failure::Quiet) } else { Ok(()) }
    }

    fn print(&self, game: usize, read: &ReadGame, repairs: &[Repair]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        for (rank, repair) in (1..).zip(repairs) {
            let Repair { description, moves, percent, .. } = repair;
            if self.json {
                let moves: Vec<_> = read.game.start_position().along(moves).map(|(at, mv)| at.san(mv)).collect();
                let row = json!({"game": game, "description": description, "moves": moves, "percent": percent});
                writeln!(out, "{}", json_line(&row))?;
                continue;
            }
            if rank == 1 {
                writeln!(out, "Game {game}, the likeliest repair first:")?;
            }
            writeln!(out, "  {rank}) {:>4}  {description}", repair.chance())?;
        }
        Ok(())
    }
}

/// Tells what is wrong with a broken game, and finds its repairs. None for a sound game.
fn examine(entry: &Entry, input: &Input) -> Option<(ReadGame, Option<Scoresheet>, Vec<Repair>)> {
    let summary = entry.summarize(false);
    if summary.problem.is_none() && summary.notes.is_empty() {
        return None;
    }
    let read = entry.read();
    let sheet = Scoresheet::new(&read.game, &read.written_moves);
    let gap = || sheet.as_ref().and(Gap::note(&read.game.start_position(), &read.written_moves, usize::MAX));
    let problem = read.problem.clone().or_else(|| Some(Problem::malformed(entry.line(), gap()?)))?;
    input.tell(problem.line, &problem.message);
    let repairs = sheet.as_ref().map(Scoresheet::repairs);
    match &repairs {
        None => input.tell(problem.line, "Only the moves of a game's main line can be mended"),
        Some(found) if found.is_empty() => input.tell(problem.line, "No small repair makes the whole game legal"),
        Some(_) => {}
    }
    Some((read, sheet, repairs.unwrap_or_default()))
}

fn apply(
    read: &ReadGame,
    sheet: Option<Scoresheet>,
    repairs: &[Repair],
    choice: usize,
    input: &Input,
) -> Result<(), Failure> {
    let Some((sheet, repair)) = sheet.zip(repairs.get(choice - 1)) else {
        return Err(Failure::refused(format_args!("--apply {choice}: found {}", counted(repairs.len(), "repair"))));
    };
    input.tell(0, &format!("Applied: {}", repair.description));
    let mut out = Output::new();
    let mended = Content::Game(sheet.apply(repair, &read.game));
    writeln!(out, "{}", Format::Pgn.write_checked(&mended).map_err(Failure::Refused)?)?;
    Ok(out.flush()?)
}
