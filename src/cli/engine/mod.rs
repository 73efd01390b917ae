//! The subcommand that serves the built-in engine.

use std::io;

use super::failure::Failure;
use crate::engine::uci;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Run the built-in engine for another chess program, over UCI
    Uci,
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Uci => Ok(uci::serve(io::stdin(), io::stdout())?),
        }
    }
}
