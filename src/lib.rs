//! The rules, notation and games behind Tabiya, a chess workbench for the terminal.
//!
//! ```
//! use tabiya::{Game, State};
//!
//! let mut game = Game::default();
//! for text in ["e4", "f5", "Qh5"] {
//!     game.push(game.end_position().parse_move(text)?)?;
//! }
//! assert_eq!(game.state(), State::Check);
//!
//! let refusal = game.end_position().parse_move("Nf6").unwrap_err();
//! assert_eq!(refusal.to_string(), "Your king is in check from the queen on h5");
//! # Ok::<(), tabiya::Refusal>(())
//! ```

mod app;
mod chess;
mod cli;
mod coach;
#[doc(hidden)]
mod engine;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
#[path = "../tests/fuzz/targets/mod.rs"]
pub mod fuzz;
mod game;
mod library;
mod net;
mod notation;
mod online;
mod picture;
mod print;
mod runtime;
mod settings;
mod storage;
mod text;
mod ui;

pub use chess::{
    Color, IllegalMove, Move, Piece, PieceKind, Position, Reason, Square, State, UnknownSquare, is_move_valid,
};
pub use game::Game;
pub use game::files::ParseGameError;
pub use notation::{MalformedPosition, MalformedScript, Refusal};

/// What this package's own program, tests and tools need. It is no part of the library, and any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
    pub use crate::coach::puzzles::difficulty as puzzle_difficulty;
    pub use crate::coach::report::peers::fit as fit_peers;

    pub mod engine {
        pub use crate::engine::*;
    }
}
