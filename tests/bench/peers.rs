//! The peers' side of each race. The benchmark starts itself again to run one.

use std::fs::File;
use std::ops::ControlFlow::{self, Continue};
use std::path::PathBuf;

use pgn_reader::{RawTag, SanPlus, Skip, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

use crate::Outcome;

#[derive(clap::Subcommand)]
pub enum Peer {
    #[command(hide = true)]
    CozyChess { depth: u8, fen: String },
    #[command(hide = true)]
    PgnReader { file: PathBuf },
}

impl Peer {
    pub fn run(self) -> Outcome {
        match self {
            Peer::CozyChess { depth, fen } => {
                println!("{}", perft(&fen.parse().map_err(|error| format!("{error:?}"))?, depth))
            }
            Peer::PgnReader { file } => {
                let (mut reader, mut games, mut broken) = (pgn_reader::Reader::new(File::open(file)?), 0, 0);
                while let Some(is_sound) = reader.read_game(&mut Checker)? {
                    (games, broken) = (games + 1, broken + usize::from(!is_sound));
                }
                println!("{games} games, {broken} broken");
            }
        }
        Ok(())
    }
}

fn perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth <= 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft(&next, depth - 1);
        }
        false
    });
    nodes
}

/// Plays the main line and nothing else, which is the least work that a check can be.
struct Checker;

impl Visitor for Checker {
    type Tags = Option<Chess>;
    type Movetext = Chess;
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool, Option<Chess>> {
        Continue(None)
    }

    fn tag(&mut self, start: &mut Option<Chess>, name: &[u8], value: RawTag<'_>) -> ControlFlow<bool> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            *start = fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
            if start.is_none() {
                return ControlFlow::Break(false);
            }
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<bool, Chess> {
        Continue(start.unwrap_or_default())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<bool> {
        let Ok(mv) = written.san.to_move(position) else { return ControlFlow::Break(false) };
        position.play_unchecked(mv);
        Continue(())
    }

    fn begin_variation(&mut self, _: &mut Chess) -> ControlFlow<bool, Skip> {
        Continue(Skip(true))
    }

    fn end_game(&mut self, _: Chess) -> bool {
        true
    }
}
