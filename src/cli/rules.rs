//! `reach` and `perft`: questions about the rules alone.

use std::io::{self, Write};

use super::failure::{Failure, tell};
use crate::chess::{Position, Variant, is_move_valid};
use crate::notation::Fen;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Say whether a piece can get from one square to another in one move on an empty board
    Reach {
        /// king, queen, rook (or castle), bishop, knight (or horse), or pawn, which is White's
        piece: String,
        /// The square it stands on, such as a8 or 8a
        from: String,
        /// The square to reach
        to: String,
    },
    /// Count the series of legal moves of a given length
    Perft {
        /// How many half-moves deep to count
        #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
        depth: u8,
        /// Start from this position
        #[arg(long)]
        fen: Option<String>,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Reach { piece, from, to } => {
                let reaches = is_move_valid(&piece, &from, &to);
                writeln!(io::stdout(), "{reaches}")?;
                if reaches { Ok(()) } else { Err(Failure::Quiet) }
            }
            Command::Perft { depth, fen } => {
                let position = fen.as_deref().map_or(Ok(Position::default()), position_from_flag)?;
                Ok(writeln!(io::stdout(), "{}", position.perft(depth))?)
            }
        }
    }
}

/// The position of a `--fen` flag. What was assumed about it goes to standard error.
pub(super) fn position_from_flag(text: &str) -> Result<Position, Failure> {
    let refuse = |error| Failure::refused(format_args!("--fen: {error}"));
    let fen = Fen::parse(text, Variant::Standard).map_err(refuse)?;
    fen.notes.iter().for_each(tell);
    fen.position().map_err(refuse)
}
