//! Arguments and subcommands.

mod coach;
mod engine;
mod failure;
mod files;
mod library;
mod manual;
mod mend;
mod net;
mod online;
mod paper;
mod parallel;
mod rules;
mod training;
mod workbench;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use crate::notation::pgn::CodePage;
use crate::text::printable;
use failure::Failure;

/// A chess workbench for the terminal.
#[derive(Parser)]
#[command(name = "tabiya", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    workbench: workbench::Options,
    /// The code page of text that is not UTF-8 or UTF-16, such as windows-1250 [default: guessed for each game]
    #[arg(long, global = true, value_name = "NAME", display_order = 100)]
    encoding: Option<CodePage>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Rules(rules::Command),
    #[command(flatten)]
    Engine(engine::Command),
    #[command(flatten)]
    Coach(coach::Command),
    #[command(flatten)]
    Mend(mend::Command),
    #[command(flatten)]
    Library(library::Command),
    #[command(flatten)]
    Paper(paper::Command),
    #[command(flatten)]
    Net(net::Command),
    #[command(flatten)]
    Online(online::Command),
    #[command(flatten)]
    Training(training::Command),
    /// The workbench as a line-by-line dialogue, for screen readers, braille displays and pipes
    Plain(workbench::Options),
    #[command(flatten)]
    Manual(manual::Command),
}

/// clap quotes a bad argument as it came, and a file's name can hold an escape code.
fn made_printable(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => Some((kind, printable(text).into_owned())),
        _ => None,
    });
    for (kind, text) in Vec::from_iter(quoted) {
        error.insert(kind, ContextValue::String(text));
        error.remove(ContextKind::Suggested);
    }
    error
}

/// A write past the limit on a file's size (`ulimit -f`) then fails like one to a full disk, and does not kill the
/// program. The signal is caught rather than ignored, so that an engine does not inherit the change.
fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    survive_file_size_limit();
    let Arguments { command, workbench, encoding } =
        Arguments::try_parse().unwrap_or_else(|error| made_printable(error).exit());
    if let Some(code_page) = encoding {
        code_page.name_for_this_run();
    }
    let outcome = match command {
        Some(Command::Files(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Engine(command)) => command.run(),
        Some(Command::Coach(command)) => command.run(),
        Some(Command::Mend(command)) => command.run(),
        Some(Command::Library(command)) => command.run(),
        Some(Command::Paper(command)) => command.run(),
        Some(Command::Net(command)) => command.run(),
        Some(Command::Online(command)) => command.run(),
        Some(Command::Plain(options)) => options.run_plain(),
        Some(Command::Training(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(),
        None => workbench.run(),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
