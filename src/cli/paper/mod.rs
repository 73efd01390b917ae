//! The subcommands that make pictures and printouts.

mod diagram;
mod print;

use std::path::Path;

use super::failure::Failure;
use crate::text::printable;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Draw one position, with its arrows and marks, as .svg or .png
    Diagram(diagram::Diagram),
    /// Make a book of games, or a homework sheet, as .pdf or one .html file
    Print(print::Print),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Diagram(diagram) => diagram.run(),
            Command::Print(print) => print.run(),
        }
    }
}

fn exit_with_usage_error(message: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{}\n", printable(message))).exit()
}

pub(super) fn exit_for_unknown_format(output: &Path, extensions: &str) -> ! {
    exit_with_usage_error(&format!(
        "the name \"{}\" does not tell its format: end it in {extensions}",
        output.display()
    ))
}
