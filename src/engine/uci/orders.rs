//! Carrying out another program's commands, one after the other.

use std::io::Write;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use super::go::Go;
use super::moves;
use super::served_options::ServedOptions;
use super::server::{SharedOutput, Signal};
use crate::chess::{Move, Position, Variant};
use crate::engine::search::{BuiltIn, Controls};
use crate::engine::tablebases::Tablebases;
use crate::engine::{Limit, Score, SearchRequest, SearchResult};
use crate::notation::Fen;
use crate::text::{counted, excerpt, printable};

pub(super) struct Server<'a, W> {
    output: &'a SharedOutput<W>,
    engine: BuiltIn,
    options: ServedOptions,
    /// It holds the position.
    request: SearchRequest,
    /// False after a `position` that was refused: a move for the one before would be wrong.
    has_position: bool,
}

impl<'a, W: Write> Server<'a, W> {
    pub fn new(output: &'a SharedOutput<W>) -> Self {
        let options = ServedOptions::default();
        let request = SearchRequest::new(Position::default(), Limit::INFINITE);
        Server {
            output,
            engine: BuiltIn::new(options.threads, options.hash_megabytes),
            options,
            request,
            has_position: true,
        }
    }

    pub fn obey(&mut self, line: &str, signal: &Signal) {
        let mut outcome = Ok(());
        match line.split(' ').collect::<Vec<_>>().as_slice() {
            ["uci", ..] => self.introduce(),
            ["isready", ..] => {
                self.engine.prepare();
                self.output.say("readyok");
            }
            ["ucinewgame", ..] => self.engine.new_game(),
            ["setoption", words @ ..] => outcome = self.set_option(words),
            ["position", words @ ..] => {
                outcome = self.set_position(words);
                self.has_position = outcome.is_ok();
            }
            ["go", words @ ..] => {
                let best = self.search(words, signal);
                if let Some(fault) = self.engine.take_table_fault() {
                    self.output.say(&format!("info string {fault}"));
                }
                while signal.is_waiting() && !signal.stop.load(SeqCst) {
                    thread::park();
                }
                signal.is_answered.store(true, SeqCst);
                self.output.say(&format!("bestmove {}", best.as_deref().unwrap_or("0000")));
            }
            _ => {}
        }
        if let Err(reason) = outcome {
            self.output.say(&format!("info string {}", printable(&reason)));
        }
    }

    fn introduce(&self) {
        let (name, version, options) = (BuiltIn::NAME, env!("CARGO_PKG_VERSION"), ServedOptions::advertised());
        self.output.say(&format!("id name {name} {version}\nid author the {name} authors\n{options}\nuciok"));
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let old = self.options.clone();
        self.options.set(words)?;
        let ServedOptions { threads, hash_megabytes, overhead, ref tablebases, .. } = self.options;
        if (threads, hash_megabytes) != (old.threads, old.hash_megabytes) {
            let tablebases = self.engine.tablebases.take();
            self.engine = BuiltIn::new(threads, hash_megabytes);
            self.engine.tablebases = tablebases;
        }
        self.engine.overhead = overhead;
        if *tablebases != old.tablebases
            || self.engine.tablebases.is_none() && words.iter().any(|it| it.eq_ignore_ascii_case("SyzygyPath"))
        {
            self.engine.tablebases = None;
            self.engine.new_game();
            let Some(folder) = tablebases else { return Ok(()) };
            let tables = Tablebases::open(folder).map_err(|error| error.to_string())?;
            let (files, pieces) = (counted(tables.file_count(), "table"), tables.most_pieces());
            self.output.say(&format!("info string Found {files}, of up to {pieces} pieces"));
            self.engine.tablebases = Some(tables.into());
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), String> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let start = parts.next().unwrap_or_default();
        let known = start.iter().position(|word| ["startpos", "fen"].contains(word)).unwrap_or(0);
        let mut position = match &start[known..] {
            // Moves without the word `moves` are refused, or the answer would be for another position.
            ["startpos", rest @ ..] if !rest.iter().any(|word| moves::is_meant_as_a_move(word)) => Position::default(),
            ["fen", fields @ ..] => read_fen(fields, self.options.variant)?,
            _ => return Err("A position is startpos or fen FEN, then moves".into()),
        };
        (self.request.start, self.request.moves) = (position, Vec::new());
        let played = parts.next().unwrap_or_default().iter().filter(|word| moves::is_meant_as_a_move(word));
        for (index, &word) in played.enumerate() {
            let step = match word {
                "0000" => position.after_null().map(|next| (Move::NULL, next)),
                _ => moves::read(&position, word).map(|mv| (mv, position.after(mv))),
            };
            let (mv, next) = step.ok_or_else(|| format!("Move {}, {}, is not legal", index + 1, excerpt(word)))?;
            self.request.moves.push(mv);
            position = next;
        }
        Ok(())
    }

    /// The words after `bestmove`, if there is a move. A drawn position is searched too: ending the game is the other program's job.
    fn search(&mut self, words: &[&str], signal: &Signal) -> Option<String> {
        if !self.has_position {
            return None;
        }
        let root = self.request.root().ok()?;
        if !root.position.has_legal_move() {
            self.output
                .say(&format!("info depth 0 score {}", spell_score(SearchResult::finished(&root.position).score)));
            return None;
        }
        let Go { limit, only } = Go::read(words, &root.position);
        // With no limit that can be read, and no promise of a `stop`, the search must still end.
        let limit =
            if limit == Limit::INFINITE && !signal.is_endless { Limit::time(Duration::from_secs(1)) } else { limit };
        let seed = self.options.leaves_moves_to_chance().then(|| fastrand::u64(..));
        let (level, ServedOptions { lines, variant, ponders, .. }) = (self.options.level(), &self.options);
        let request =
            SearchRequest { limit, only, seed, level, lines: *lines, variant: *variant, ..self.request.clone() };
        let variant =
            if root.start.to_setup().variant() == Variant::Chess960 { Variant::Chess960 } else { request.variant };
        let mut report = |progress: &SearchResult| {
            if !self.output.say(&spell_progress(progress, variant)) {
                signal.stop.store(true, SeqCst);
            }
        };
        let controls = Controls { stop: &signal.stop, is_pondering: &signal.is_pondering };
        let result = self.engine.search(&request, &root, controls, &mut report);
        report(&result);
        let expected = result.lines.first()?.moves.iter().take(if *ponders { 2 } else { 1 });
        Some(expected.map(|&mv| moves::spell(mv, variant)).collect::<Vec<_>>().join(" ponder "))
    }
}

/// Unknown words may follow the FEN's four fields or its counters.
fn read_fen(words: &[&str], variant: Variant) -> Result<Position, String> {
    let (fields, rest) = words.split_at(words.len().min(4));
    if rest.iter().any(|word| moves::is_meant_as_a_move(word)) {
        return Err("The word moves must stand between a FEN and its moves".into());
    }
    let counters = rest.iter().filter(|word| word.parse::<i64>().is_ok()).take(2);
    let text = fields.iter().chain(counters).copied().collect::<Vec<_>>().join(" ");
    Fen::parse(&text, variant).and_then(|fen| fen.position()).map_err(|error| error.to_string())
}

fn spell_score(score: Score) -> String {
    match score {
        Score::Cp(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    }
}

fn spell_progress(progress: &SearchResult, variant: Variant) -> String {
    let (nodes, time) = (progress.nodes, progress.elapsed.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / progress.elapsed.as_micros().max(1);
    let lines = progress.lines.iter().zip(1..).map(|(line, rank)| {
        let (depth, score, moves) = (line.depth, spell_score(line.score), moves::spell_line(&line.moves, variant));
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {moves}")
    });
    lines.collect::<Vec<_>>().join("\n")
}
