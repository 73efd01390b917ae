//! The subcommands that serve the built-in engine and read its endgame tables.

mod probe;

use std::io;

use super::failure::Failure;
use crate::engine::uci;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Run the built-in engine for another chess program, over UCI
    Uci,
    /// Look an ending up in Syzygy tables, and list each move as a win, a draw or a loss
    Probe(probe::ProbeArguments),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Uci => Ok(uci::serve(io::stdin(), io::stdout())?),
            Command::Probe(arguments) => arguments.run(),
        }
    }
}
