//! Positions and moves as text.

mod errors;
mod fen;
pub(crate) mod pgn;
pub(crate) mod position_text;
mod san;
pub(crate) mod typed;

pub use errors::{MalformedPosition, MalformedScript, Refusal};
pub(crate) use fen::Fen;
