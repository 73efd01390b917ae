//! `convert`: from any format to any other, one game at a time.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::batches::map_games;
use super::input::{Entries, Input, nth_entry};
use super::output::OutputFile;
use crate::cli::failure::{Failure, tell};
use crate::game::files::{Entry, Format, Problem};
use crate::storage::ChessBase;
use crate::text::{counted, join_words, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Convert {
    /// The file to read, in any format or ChessBase's .cbh or .cbv; - is standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, which may be IN; - is standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's extension; PGN for -; in place, the file's own]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Convert only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
}

struct Converted {
    line: usize,
    has_remarks: bool,
    has_unreadable_text: bool,
    notes: Vec<String>,
    /// The text, and what it lacks.
    written: Result<(String, Vec<&'static str>), Problem>,
}

#[derive(Default)]
struct ConversionCounts {
    written: usize,
    broken: usize,
    /// Sound games that a format of one game has no room for.
    left_out: usize,
    losses: Vec<&'static str>,
    /// The input has `#` comments, which belong to no move and are not written again.
    has_remarks: bool,
    has_unreadable_text: bool,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        if let Some(base) = ChessBase::at(&self.input).map_err(Failure::refused)? {
            let output = OutputFile::new(&self.output, &base.files())?;
            let choice = (self.named_format(&output), self.game.map(usize::from));
            return super::chessbase::convert((&base, &self.input), output, choice);
        }
        let output = OutputFile::maybe_in_place(&self.output, &[&self.input])?;
        let named = self.named_format(&output);
        let mut input = Input::new(&self.input);
        let entries = input.entries(&self.input);
        let format = match entries.format() {
            // A name that belies the content is no request to change the format.
            Some(own @ (Format::Pgn | Format::Json)) if output.is_in_place() && self.to.is_none() => own,
            _ => named,
        };
        let (is_in_place, is_file) = (output.is_in_place(), !output.is_standard_output());
        let tally = output.write(|out| {
            let is_fen = entries.format().is_some_and(Format::is_positions);
            let mut tally = self.convert(&mut input, entries, format, out)?;
            tally.has_remarks |= is_in_place && is_fen && has_comment_lines(&self.output)?;
            if is_file && tally.written == 0 {
                return Err(Failure::Quiet);
            }
            if is_in_place && let Some(lost) = self.lost_in_place(&tally, format) {
                return Err(Failure::refused(format_args!(
                    "{}: Left as it was, because converting it in place would lose {lost}; write to another file",
                    self.output.display()
                )));
            }
            Ok(tally)
        })?;
        if !tally.losses.is_empty() {
            tell(format_args!("The {format} format dropped {}", join_words(tally.losses, "and")));
        }
        if tally.left_out > 0 {
            let others = counted(tally.left_out, "game");
            tell(format_args!("A {format} holds one game, so it dropped {others}; choose the game with --game"));
        }
        if tally.broken == 0 { Ok(()) } else { Err(Failure::Quiet) }
    }

    fn named_format(&self, output: &OutputFile) -> Format {
        let for_pipe = output.is_standard_output().then_some(Format::Pgn);
        self.to.or(Format::from_path(&self.output)).or(for_pipe).unwrap_or_else(|| {
            let name = printable(&self.output.to_string_lossy()).into_owned();
            let message =
                format!("the name \"{name}\" does not tell its format: add --to pgn, json, txt, fen or epd\n");
            clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message).exit()
        })
    }

    /// What only the file itself holds, and the result lacks. What a format drops is let go if `--to` asked for it.
    fn lost_in_place(&self, tally: &ConversionCounts, format: Format) -> Option<String> {
        if tally.broken + tally.left_out > 0 || self.game.is_some() {
            return Some("games".into());
        }
        if tally.has_unreadable_text {
            return Some("the text that could not be read".into());
        }
        let has_asked = self.to.is_some();
        if !has_asked && format != Format::Pgn && !tally.losses.is_empty() {
            return Some(join_words(tally.losses.iter().copied(), "and"));
        }
        tally.has_remarks.then(|| "its # comments".into())
    }

    fn convert(
        &self,
        input: &mut Input,
        mut all: Entries,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<ConversionCounts> {
        let mut tally = ConversionCounts::default();
        let chosen = self.game.map(|number| nth_entry(&mut all, number.get()));
        let entries = chosen.into_iter().chain(self.game.is_none().then_some(all).into_iter().flatten());
        let (opening, between, closing) = format.frame();
        let ending = map_games(
            entries,
            |_, entry| convert_game(entry, format),
            |converted| {
                input.note(converted.line, converted.notes);
                tally.has_remarks |= converted.has_remarks;
                tally.has_unreadable_text |= converted.has_unreadable_text;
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

/// The comment lines of a FEN file belong to none of its entries.
fn has_comment_lines(path: &Path) -> io::Result<bool> {
    let mut starts_line = true;
    for byte in BufReader::new(File::open(path)?).bytes() {
        match byte? {
            b'#' if starts_line => return Ok(true),
            b'\n' | b'\r' => starts_line = true,
            byte => starts_line &= !byte.is_ascii_graphic(),
        }
    }
    Ok(false)
}

fn convert_game(entry: &Entry, format: Format) -> Converted {
    let (mut read, line) = (entry.read(), entry.line());
    let (notes, problem) = (std::mem::take(&mut read.notes), read.problem.take());
    let content = read.into_content();
    let written = match problem {
        Some(problem) => Err(problem),
        None => match format.write_checked(&content) {
            Ok(text) => Ok((text, format.losses(&content))),
            Err(why) => Err(Problem::malformed(line, why)),
        },
    };
    Converted {
        line,
        has_remarks: entry.has_own_comments(&content),
        has_unreadable_text: entry.has_unreadable_text(),
        notes,
        written,
    }
}
