//! `find`: the games that match.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::criteria::Criteria;
use super::indexed::{ask, finish};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::json_line::json_line;
use crate::library::as_pgn;
use crate::text::printable;

#[derive(clap::Args)]
pub(in crate::cli) struct Find {
    /// Games in any format, compressed or not; - is standard input
    file: PathBuf,
    /// Print only the number of games
    #[arg(long)]
    count: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    criteria: Criteria,
}

#[derive(Serialize)]
struct FoundGameJson<'a> {
    game: usize,
    line: usize,
    tags: BTreeMap<&'a str, &'a str>,
    plies: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    broken: bool,
}

impl Find {
    pub fn run(self) -> Result<(), Failure> {
        let (query, mut out) = (self.criteria.into_query()?, BufWriter::with_capacity(1 << 16, io::stdout().lock()));
        if self.count {
            let (index, hits) = ask(&self.file, &query, |index| index.search(&query))?;
            writeln!(out, "{}", hits.len())?;
            out.flush()?;
            return finish(&index, query.reads_moves());
        }
        let (index, places) = ask(&self.file, &query, |index| index.places(&index.search(&query)?))?;
        let is_terminal = io::stdout().is_terminal();
        for (entry, place) in index.entries(&places).map_err(Failure::refused)?.zip(&places) {
            let entry = entry.map_err(Failure::refused)?;
            if self.json {
                let (summary, game, line, ply) =
                    (entry.summarize(true), place.hit.number(), place.line, place.hit.ply());
                let (mut tags, plies, broken) = (BTreeMap::new(), summary.plies, summary.problem.is_some());
                summary.tags.iter().for_each(|(name, value)| _ = tags.entry(name).or_insert(value));
                writeln!(out, "{}", json_line(&FoundGameJson { game, line, tags, plies, ply, broken }))?;
            } else if is_terminal {
                as_pgn(&entry).lines().chain([""]).try_for_each(|line| writeln!(out, "{}", printable(line)))?;
            } else {
                writeln!(out, "{}\n", as_pgn(&entry))?;
            }
        }
        out.flush()?;
        if places.is_empty() {
            tell("No game matches");
        }
        finish(&index, query.reads_moves())
    }
}
