//! `find`: the games that match.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::criteria::Criteria;
use super::indexed::{ask, finish};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::json_line::json_line;
use crate::game::files::Entry;
use crate::library::{Error, Hit, Index, Query, as_pgn};
use crate::text::printable;

#[derive(clap::Args)]
pub(in crate::cli) struct Find {
    /// Games in any format, compressed or not, or a folder of them; - is standard input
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
    #[serde(flatten)]
    in_folder: Option<FolderPlaceJson<'a>>,
    line: usize,
    tags: BTreeMap<&'a str, &'a str>,
    plies: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    variation: bool,
    broken: bool,
}

#[derive(Serialize)]
struct FolderPlaceJson<'a> {
    file: Cow<'a, str>,
    game_in_file: usize,
}

/// Prints the games as they are found.
struct MatchPrinter<W> {
    out: W,
    is_json: bool,
    is_terminal: bool,
    /// If the index proves damaged and is made again, the search goes on after this many games.
    searched: usize,
    printed: usize,
}

impl<W: Write> MatchPrinter<W> {
    /// The inner error is the output's.
    fn print_rest(&mut self, index: &Index, query: &Query) -> Result<io::Result<()>, Error> {
        let mut fetcher = index.fetcher();
        while self.searched < index.games() {
            let mut searched = self.searched;
            for place in index.places(&index.search_on(query, &mut searched)?)? {
                if let Err(error) = self.print(index, place.hit, place.line, &fetcher.get(&place)?) {
                    return Ok(Err(error));
                }
                (self.searched, self.printed) = (place.hit.number(), self.printed + 1);
            }
            self.searched = searched;
            if let Err(error) = self.out.flush() {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    fn print(&mut self, index: &Index, hit: Hit, line: usize, entry: &Entry) -> io::Result<()> {
        if self.is_json {
            let (summary, mut tags) = (entry.summarize(true), BTreeMap::new());
            summary.tags.iter().for_each(|(name, value)| _ = tags.entry(name).or_insert(value));
            let home = if index.is_folder() { index.home_of(hit) } else { None };
            let found = FoundGameJson {
                game: hit.number(),
                in_folder: home
                    .map(|home| FolderPlaceJson { file: home.path.to_string_lossy(), game_in_file: home.number }),
                line,
                tags,
                plies: summary.plies,
                ply: hit.ply(),
                variation: hit.is_in_variation(),
                broken: summary.problem.is_some(),
            };
            writeln!(self.out, "{}", json_line(&found))
        } else if self.is_terminal {
            as_pgn(entry).lines().chain([""]).try_for_each(|line| writeln!(self.out, "{}", printable(line)))
        } else {
            writeln!(self.out, "{}\n", as_pgn(entry))
        }
    }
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
        let is_terminal = io::stdout().is_terminal();
        let printer = RefCell::new(MatchPrinter { out, is_json: self.json, is_terminal, searched: 0, printed: 0 });
        let (index, written) = ask(&self.file, &query, |index| printer.borrow_mut().print_rest(index, &query))?;
        written?;
        if printer.borrow().printed == 0 {
            tell("No game matches");
        }
        finish(&index, query.reads_moves())
    }
}
