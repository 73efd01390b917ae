//! `explore` and `stats`: results counted by move, or by group.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::criteria::Criteria;
use super::indexed::{ask, finish};
use super::keeping::NO_STOP;
use crate::cli::failure::{Failure, tell};
use crate::cli::files::json_line::json_line;
use crate::library::{Continuation, Error, GameRow, Index, Query, Subset, Tally, grouped};
use crate::storage::is_named_as_book;

const BAR: usize = 20;

#[derive(clap::Args)]
pub(in crate::cli) struct TableArguments {
    /// A file or folder of games in any format, compressed or not; - is standard input
    file: PathBuf,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Count a game only once, however many copies of it the file has
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    criteria: Criteria,
}

#[derive(Serialize)]
struct MoveRow<'a> {
    san: &'a str,
    games: usize,
    white: usize,
    draws: usize,
    black: usize,
    /// These are of the side that played the move, and are left out where no game tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    performance: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<String>,
}

/// None if every copy is to count.
fn counted_games(index: &Index, query: &Query, is_unique: bool) -> Result<Option<Subset>, Error> {
    is_unique.then(|| Ok(index.subset(index.distinct(&index.search(query)?, &NO_STOP)?))).transpose()
}

impl TableArguments {
    pub fn explore(self) -> Result<(), Failure> {
        let (query, mut out) = (self.criteria.into_query()?, BufWriter::new(io::stdout().lock()));
        if is_named_as_book(&self.file) {
            return super::book::explore(&self.file, &query, self.json, &mut out);
        }
        let (index, found) = ask(&self.file, &query, |index| {
            let subset = counted_games(index, &query, self.unique)?;
            index.explore_within(&query.position.unwrap_or_default(), &query, subset.as_ref())
        })?;
        if self.json {
            for &Continuation { ref san, tally, rating, performance, last_played, .. } in &found.moves {
                let Tally { games, wins: white, draws, losses: black } = tally;
                let last = last_played.year().map(|_| last_played.to_string());
                writeln!(
                    out,
                    "{}",
                    json_line(&MoveRow { san, games, white, draws, black, rating, performance, last })
                )?;
            }
        } else if found.total.games == 0 {
            tell("No game reaches this position");
        } else {
            let rows = found.moves.iter().map(|row| (row.san.as_str(), row.tally, movers_figures(row)));
            let rows = Vec::from_iter(rows.chain([("All", found.total, String::new())]));
            write_rows(&mut out, ["Move", "White", "Black", " Rating   Perf  Last"], &rows)?;
            writeln!(out, "\nTop games")?;
            found.top_games.iter().try_for_each(|game| writeln!(out, "{}", one_line(game)))?;
        }
        out.flush()?;
        finish(&index, true)
    }

    pub fn stats(self) -> Result<(), Failure> {
        let (query, mut out) = (self.criteria.into_query()?, BufWriter::new(io::stdout().lock()));
        let (index, found) = ask(&self.file, &query, |index| {
            let mut found = index.statistics_within(&query, counted_games(index, &query, self.unique)?.as_ref())?;
            if !self.unique && !self.json {
                found.copies = index.copies_at_a_glance(&index.search(&query)?, &NO_STOP)?;
            }
            Ok(found)
        })?;
        if self.json {
            found.groups.iter().try_for_each(|group| writeln!(out, "{}", json_line(group)))?;
        } else if found.total.games == 0 {
            tell("No game matches");
        } else {
            writeln!(out, "{}", found.heading())?;
            for (by, groups, more) in found.sections() {
                let rows: Vec<_> =
                    groups.iter().map(|group| (group.key.as_str(), group.tally, String::new())).collect();
                writeln!(out)?;
                write_rows(&mut out, [by.title(), "Wins", "Losses", ""], &rows)?;
                if more > 0 {
                    writeln!(out, "and {more} more, which --json lists")?;
                }
            }
        }
        out.flush()?;
        if found.copies > 0 {
            let distinct = grouped(found.total.games - found.copies);
            tell(format_args!("Duplicates are counted too. Without them: {distinct}, as --unique shows"));
        }
        finish(&index, query.reads_moves())
    }
}

fn movers_figures(row: &Continuation) -> String {
    let [rating, performance] = [row.rating, row.performance].map(|it| it.map_or(String::new(), |it| it.to_string()));
    let year = row.last_played.year().map_or(String::new(), |year| year.to_string());
    format!("{rating:>7}{performance:>7}{year:>6}")
}

/// Each row may have more columns, which stand before its bar under the heading `more`.
fn write_rows(
    out: &mut impl Write,
    [title, wins, losses, more]: [&str; 4],
    rows: &[(&str, Tally, String)],
) -> io::Result<()> {
    let more_width = more.len();
    let width = rows.iter().map(|row| row.0.width()).fold(title.len(), usize::max);
    writeln!(out, "{title:width$} {:>8} {wins:>8} {:>8} {losses:>8} {:>6}{more}", "Games", "Draws", "Score")?;
    for &(key, tally @ Tally { games, wins, draws, losses }, ref more) in rows {
        let padding = " ".repeat(width - key.width());
        let score = tally.score().map_or(String::new(), |score| format!("{score}%"));
        let bar: String =
            ["█", "▒", "░"].iter().zip(tally.shares(BAR)).map(|(cell, count)| cell.repeat(count)).collect();
        writeln!(
            out,
            "{}",
            format!("{key}{padding} {games:8} {wins:8} {draws:8} {losses:8} {score:>6}{more:more_width$}  {bar}")
                .trim_end()
        )?;
    }
    Ok(())
}

fn one_line(game: &GameRow) -> String {
    format!("{:>8}  {}  {}  {}", game.hit.number(), game.pairing(), game.result, game.occasion()).trim_end().to_owned()
}
