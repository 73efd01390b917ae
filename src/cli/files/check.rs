//! `check`: is every game sound?

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::batches::map_games;
use super::input::{Input, files_at};
use super::json_line::json_line;
use crate::cli::failure::{Failure, tell};
use crate::game::Tags;
use crate::game::files::{Entry, Problem};
use crate::text::{counted, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Check {
    /// PGN, JSON, move scripts, FEN or EPD, or a folder of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct CheckedGameJson<'a> {
    file: &'a str,
    game: usize,
    line: usize,
    #[serde(serialize_with = "first_of_each")]
    tags: &'a Tags,
    fen: String,
    plies: usize,
    nodes: usize,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Problem>,
}

fn first_of_each<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    let mut seen = HashSet::new();
    serializer.collect_map(tags.iter().filter(|tag| seen.insert(tag.0)))
}

struct Checked {
    line: usize,
    notes: Vec<String>,
    problem: Option<Problem>,
    row: Option<String>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let (mut out, mut all_sound) = (BufWriter::new(io::stdout().lock()), true);
        for path in &self.files {
            let files = files_at(path).inspect_err(|error| tell(error)).unwrap_or_default();
            all_sound &= !files.is_empty();
            for file in files {
                all_sound &= self.check_file(&file, &mut out)?;
                out.flush()?;
            }
        }
        if all_sound { Ok(()) } else { Err(Failure::Quiet) }
    }

    fn check_file(&self, path: &Path, out: &mut impl Write) -> io::Result<bool> {
        let mut input = Input::new(path);
        let (name, mut games, mut broken) = (input.name().to_owned(), 0, 0);
        let check = |number, entry: &Entry| self.check_game(&name, number, entry);
        let ending = map_games(input.entries(path), check, |checked| {
            games += 1;
            input.note(checked.line, checked.notes);
            if let Some(problem) = checked.problem {
                broken += 1;
                input.tell(problem.line, &format!("{} (game {games})", problem.message));
            }
            checked.row.map_or(Ok(()), |row| writeln!(out, "{row}"))
        })?;
        input.finish();
        if let Err(problem) = &ending {
            input.tell(problem.line, &problem.message);
            if self.json {
                writeln!(out, "{}", json_line(&serde_json::json!({"file": name, "error": problem})))?;
            }
        }
        if !self.json && (ending.is_ok() || games > 0) {
            let verdict = if broken == 0 { "none".into() } else { broken.to_string() };
            let rest = if ending.is_ok() { "" } else { ", and the rest cannot be read" };
            writeln!(out, "{}: {}, {verdict} broken{rest}", printable(&name), counted(games, "game"))?;
        }
        Ok(broken == 0 && ending.is_ok())
    }

    fn check_game(&self, file: &str, game: usize, entry: &Entry) -> Checked {
        let (summary, line) = (entry.summarize(self.json), entry.line());
        let row = self.json.then(|| {
            let (plies, nodes, error) = (summary.plies, summary.nodes, summary.problem.as_ref());
            let (tags, fen, notes) = (&summary.tags, summary.end.to_string(), summary.notes.as_slice());
            json_line(&CheckedGameJson { file, game, line, tags, fen, plies, nodes, notes, error })
        });
        Checked { line, notes: summary.notes, problem: summary.problem, row }
    }
}
