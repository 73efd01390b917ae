//! The subcommands that work with files.

mod batches;
mod check;
mod chessbase;
mod convert;
pub(super) mod input;
pub(super) mod json_line;
pub(super) mod output;
mod show;
mod shown;

use super::failure::Failure;
pub(super) use show::ChosenPosition;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the board, turn, check and material, after a file's moves and then any others
    Show(show::Show),
    /// Play a move script or a game, printing each move and then the final board
    Replay(show::Replay),
    /// Validate every game of each file
    Check(check::Check),
    /// Convert between PGN, JSON, move scripts and FEN, or from ChessBase
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Show(show) => show.run(),
            Command::Replay(replay) => replay.run(),
            Command::Check(check) => check.run(),
            Command::Convert(convert) => convert.run(),
        }
    }
}
