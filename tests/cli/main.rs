//! The subcommands that work with files, driven through the real binary.

mod cases;
mod commands;
mod documents;
mod encodings;
#[cfg(unix)]
mod escapes;
mod limits;
mod oversized;
mod paper;
mod position_files;
mod ragged_pgn;
mod references;
mod sandbox;
mod writing;
