//! `explore` on a Polyglot book.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use crate::cli::failure::{Failure, tell};
use crate::engine::book::Book;
use crate::library::Query;

pub(super) fn explore(path: &Path, query: &Query, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    if *query != (Query { position: query.position, ..Query::default() }) {
        return Err(Failure::refused("An opening book has no games to choose among: give only --fen or --moves"));
    }
    let position = query.position.unwrap_or_default();
    let moves = Book::open(path).and_then(|mut book| book.moves(&position)).map_err(Failure::refused)?;
    match (json, moves.is_empty()) {
        (true, _) => {}
        (false, true) => tell("The book has no move in this position"),
        (false, false) => writeln!(out, "Move     Weight  Share")?,
    }
    for known in &moves {
        let (san, weight, percent) = (position.san(known.mv), known.weight, known.percent_of(&moves));
        if json {
            writeln!(out, "{}", json!({"san": san, "weight": weight}))?;
        } else {
            writeln!(out, "{san:<7} {weight:>7} {percent:>5}%")?;
        }
    }
    Ok(out.flush()?)
}
