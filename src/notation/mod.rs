//! Positions and moves as text.

mod errors;
mod fen;
mod san;
pub(crate) mod typed;

pub use errors::{MalformedPosition, MalformedScript, Refusal};
pub(crate) use fen::Fen;
