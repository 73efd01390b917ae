//! The subcommands that work with files, driven through the real binary.

mod cases;
mod commands;
mod documents;
mod limits;
mod ragged_pgn;
mod sandbox;
