//! `convert`: from any format to any other, one game at a time.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::input::{Input, nth_entry};
use super::output::Output;
use super::parallel::map_in_order;
use crate::cli::failure::{Failure, tell};
use crate::game::files::{Entry, Format, Problem};
use crate::storage::write_atomically;
use crate::text::{counted, describe, join_words, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Convert {
    /// The file to read, in any format; - is standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, which may be IN; - is standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's extension, and PGN for -]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Convert only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
}

struct Converted {
    line: usize,
    notes: Vec<String>,
    /// The text, and what it lacks.
    written: Result<(String, Vec<&'static str>), Problem>,
}

#[derive(Default)]
struct Tally {
    written: usize,
    broken: usize,
    /// Sound games that a format of one game has no room for.
    left_out: usize,
    losses: Vec<&'static str>,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.format();
        let tally = if self.output == Path::new("-") {
            let mut out = Output::new();
            let tally = self.convert(format, &mut out)?;
            out.flush()?;
            tally
        } else {
            self.convert_to_file(format)?
        };
        if !tally.losses.is_empty() {
            tell(format_args!("The {format} format dropped {}", join_words(tally.losses, "and")));
        }
        if tally.left_out > 0 {
            let others = counted(tally.left_out, "game");
            tell(format_args!("A {format} holds one game, so it dropped {others}; choose the game with --game"));
        }
        if tally.broken == 0 { Ok(()) } else { Err(Failure::Quiet) }
    }

    fn format(&self) -> Format {
        let for_pipe = (self.output == Path::new("-")).then_some(Format::Pgn);
        self.to.or(Format::from_path(&self.output)).or(for_pipe).unwrap_or_else(|| {
            let name = printable(&self.output.to_string_lossy()).into_owned();
            let message = format!("the name \"{name}\" does not tell its format: add --to pgn, json, txt or fen\n");
            clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message).exit()
        })
    }

    /// The file is left alone if there is nothing to put in it, or if it is the only copy of games that are left out.
    fn convert_to_file(&self, format: Format) -> Result<Tally, Failure> {
        let (name, real) = (self.output.display(), |path| fs::canonicalize(path).ok());
        let is_in_place = real(&self.input).is_some_and(|input| Some(input) == real(&self.output));
        let converted = write_atomically(&self.output, |out| match self.convert(format, out)? {
            Tally { written: 0, .. } => Err(Failure::Quiet),
            tally if is_in_place && (tally.broken + tally.left_out > 0 || self.game.is_some()) => {
                Err(Failure::refused(format_args!(
                    "{name}: Left as it was, because converting it in place would lose games; write to another file"
                )))
            }
            tally => Ok(tally),
        });
        converted.map_err(|failure| match failure {
            Failure::Output(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Failure::refused(format_args!("{name}: {}", describe(&error)))
            }
            other => other,
        })
    }

    fn convert(&self, format: Format, out: &mut dyn Write) -> io::Result<Tally> {
        let (mut input, mut tally) = (Input::new(&self.input), Tally::default());
        let mut all = input.entries(&self.input);
        let chosen = self.game.map(|number| nth_entry(&mut all, number.get()));
        let entries = chosen.into_iter().chain(self.game.is_none().then_some(all).into_iter().flatten());
        let (opening, between, closing) = format.frame();
        let ending = map_in_order(
            entries,
            |_, entry| convert_game(entry, format),
            |converted| {
                input.note(converted.line, converted.notes);
                match converted.written {
                    Ok(_) if tally.written == 1 && !format.holds_many() => tally.left_out += 1,
                    Ok((text, mut losses)) => {
                        write!(out, "{}{text}", if tally.written == 0 { opening } else { between })?;
                        losses.retain(|loss| !tally.losses.contains(loss));
                        tally.losses.append(&mut losses);
                        tally.written += 1;
                    }
                    Err(problem) => {
                        input.tell(problem.line, &format!("{}; the game was left out", problem.message));
                        tally.broken += 1;
                    }
                }
                Ok::<(), io::Error>(())
            },
        )?;
        input.finish();
        let is_empty = tally.written + tally.broken == 0;
        if let Some(problem) = ending.err().or(is_empty.then(|| Problem::malformed(0, "There are no games to convert")))
        {
            input.tell(problem.line, &problem.message);
            tally.broken += 1;
        }
        if tally.written > 0 {
            out.write_all(closing.as_bytes())?;
        }
        Ok(tally)
    }
}

fn convert_game(entry: &Entry, format: Format) -> Converted {
    let (mut read, line) = (entry.read(), entry.line());
    let (notes, problem) = (std::mem::take(&mut read.notes), read.problem.take());
    let content = read.into_content();
    let written = match problem {
        Some(problem) => Err(problem),
        None if !format.can_hold(&content) => {
            Err(Problem::malformed(line, format!("{format} cannot hold a free board that is not a valid position")))
        }
        None => Ok((format.write_entry(&content), format.losses(&content))),
    };
    Converted { line, notes, written }
}
