//! `cargo bench -- [GAMES.pgn] [--only WORK,...]`: the release build beside its peers, in one run.
//!
//! Both sides of a race run as programs of their own, turn and turn about, so that a noisy machine slows them alike.
//! It needs a Unix system, for CPU times and a pseudo-terminal.

#![cfg(unix)]

mod peers;
mod pixels;
mod races;
mod report;
mod samples;
mod scid;
mod screen;
mod terminal;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tabiya");

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Work {
    Perft,
    Check,
    Find,
    Patterns,
    Keys,
    Pixels,
    Start,
    Rest,
}

#[derive(Parser)]
#[command(name = "cargo bench --")]
struct Arguments {
    /// An unpacked PGN file for `check`, `find` and `patterns`; without it, one is made from random games
    games: Option<PathBuf>,
    /// Measure only these
    #[arg(long, value_delimiter = ',', value_name = "WORK")]
    only: Vec<Work>,
    /// How many times each side of a race runs; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
    #[command(subcommand)]
    peer: Option<peers::Peer>,
}

fn run(Arguments { games, only, rounds, peer, .. }: Arguments) -> Outcome {
    if let Some(peer) = peer {
        return peer.run();
    }
    let folder = tempfile::tempdir()?;
    let wants = |work| only.is_empty() || only.contains(&work);
    let games = match games {
        Some(path) => path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))?,
        None if [Work::Check, Work::Find, Work::Patterns].into_iter().any(wants) => samples::many_games(folder.path())?,
        None => PathBuf::new(),
    };
    report::heading();
    for &work in Work::value_variants().iter().filter(|&&work| wants(work)) {
        match work {
            Work::Perft => races::perft(rounds),
            Work::Check => races::check(&games, rounds),
            Work::Find => races::find(&games, rounds),
            Work::Patterns => races::patterns(&games, rounds),
            Work::Keys => screen::keys().and_then(|()| screen::keys_in_a_review()),
            Work::Pixels => pixels::moves(),
            Work::Start => screen::start(),
            Work::Rest => screen::rest(),
        }?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
