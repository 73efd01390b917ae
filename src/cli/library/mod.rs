//! `find`, `explore`, `stats`, `duplicates` and `merge`: work on all the games of a file.

mod book;
mod criteria;
mod find;
mod indexed;
mod keeping;
mod tables;

pub(super) use self::criteria::side;
pub(super) use self::indexed::{ask, cached_index, finish};
use super::failure::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write the games that match as PGN, or only their number
    Find(Box<find::Find>),
    /// List the moves played from a position, with their results
    Explore(Box<tables::TableArguments>),
    /// Give results by colour, opening, opponent and year
    Stats(Box<tables::TableArguments>),
    /// List the games that a file has more than once
    Duplicates(keeping::Duplicates),
    /// Join files of games, with or without their duplicates
    Merge(keeping::Merge),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Find(find) => find.run(),
            Command::Explore(table) => table.explore(),
            Command::Stats(table) => table.stats(),
            Command::Duplicates(duplicates) => duplicates.run(),
            Command::Merge(merge) => merge.run(),
        }
    }
}
