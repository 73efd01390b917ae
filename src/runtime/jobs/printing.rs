//! Writes a picture, a book or a homework sheet to the file that the user named.

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;

use super::worker::{Answer, Worker};
use crate::app::features::printing::{Games, Subject, WritePrintout, Written};
use crate::game::Content;
use crate::game::files::Format;
use crate::library::FoundGames;
use crate::picture::{BOARD, Palette};
use crate::print::{Options, PrintError, PrintFormat, print, print_findings};
use crate::storage::{Destination, FileError};
use crate::text::counted;

pub(super) fn write(job: WritePrintout, worker: &Worker<WritePrintout>) -> Answer<WritePrintout> {
    let WritePrintout { subject, to, may_replace } = job;
    let destination = Destination::new(&to).map_err(|error| FileError::io(&to, &error).to_string())?;
    if !may_replace && fs::symlink_metadata(&to).is_ok() {
        return Ok(Written::FileExists);
    }
    let written = destination.write(|out| match subject {
        Subject::Position(scene, format) => {
            format.write(&scene, &Palette::WOOD, BOARD as u32, out)?;
            Ok(Written::Done { summary: "a picture".into(), warnings: Vec::new() })
        }
        Subject::Games(Games::One(content), format, options) => {
            print_all(&[Content::clone(&content)], format, &options, out)
        }
        Subject::Games(Games::Exercises(games), format, options) => print_all(&games, format, &options, out),
        Subject::Pgn(games) => {
            games.iter().try_for_each(|game| writeln!(out, "{}", Format::Pgn.write(game)))?;
            Ok(Written::Done { summary: counted(games.len(), "exercise"), warnings: Vec::new() })
        }
        Subject::Findings(findings, format, paper) => Ok(Written::Done {
            summary: format!("the {}", findings.noun()),
            warnings: print_findings(&findings, format, paper, out)?.warnings(),
        }),
        Subject::Games(Games::Listed(games), format, options) => print_listed(&games, format, &options, out, worker),
    });
    written.map_err(|error| match error {
        PrintError::Output(error) => FileError::io(&to, &error).to_string(),
        other => other.to_string(),
    })
}

fn print_all(
    games: &[Content],
    format: PrintFormat,
    options: &Options,
    out: &mut dyn Write,
) -> Result<Written, PrintError> {
    let printed = print(games.iter().cloned(), format, options, out, |_| ControlFlow::Continue(()))?;
    Ok(Written::Done { summary: printed.summary(), warnings: printed.warnings() })
}

fn print_listed(
    games: &FoundGames,
    format: PrintFormat,
    options: &Options,
    out: &mut dyn Write,
    worker: &Worker<WritePrintout>,
) -> Result<Written, PrintError> {
    let (mut broken, mut failure, mut reported) = (0, None, None);
    let entries = games.entries().map_err(io::Error::other)?;
    let readable = entries.map_while(|entry| entry.map_err(|error| failure = Some(error)).ok());
    let sound = readable.map(|entry| entry.read()).filter_map(|read| {
        broken += usize::from(read.problem.is_some());
        read.problem.is_none().then(|| read.into_content())
    });
    let printed = print(sound, format, options, out, |done| {
        let percent = 100 * done / games.count();
        if reported.replace(percent) != Some(percent) {
            worker.report(percent);
        }
        if worker.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if let Some(error) = failure {
        return Err(io::Error::other(error).into());
    }
    let printed = printed?;
    let mut warnings = printed.warnings();
    if broken > 0 {
        warnings.insert(0, format!("Left out {}", counted(broken, "broken game")));
    }
    Ok(Written::Done { summary: printed.summary(), warnings })
}
