//! Carrying out another program's commands, one after the other.

use std::io::Write;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use super::go::Go;
use super::moves;
use super::server::{SharedOutput, Signal};
use crate::chess::{Move, Position, Variant};
use crate::engine::search::BuiltIn;
use crate::engine::{Level, Limit, Score, SearchRequest, SearchResult};
use crate::notation::Fen;
use crate::text::{excerpt, printable};

const DEFAULT_HASH_MEGABYTES: usize = 16;

pub(super) struct Server<'a, W> {
    output: &'a SharedOutput<W>,
    engine: BuiltIn,
    threads: usize,
    hash_megabytes: usize,
    /// The position and the options that shape a search.
    request: SearchRequest,
    /// False after a `position` that was refused: a move for the one before would be wrong.
    has_position: bool,
    varies: bool,
}

impl<'a, W: Write> Server<'a, W> {
    pub fn new(output: &'a SharedOutput<W>) -> Self {
        Server {
            output,
            engine: BuiltIn::new(1, DEFAULT_HASH_MEGABYTES),
            threads: 1,
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            request: SearchRequest::new(Position::default(), Limit::INFINITE),
            has_position: true,
            varies: false,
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
                while signal.is_endless && !signal.stop.load(SeqCst) {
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
        let (name, full) = (BuiltIn::NAME, Level::FULL.number());
        self.output.say(&format!(
            "id name {name} {}\n\
             id author the {name} authors\n\
             option name Hash type spin default {DEFAULT_HASH_MEGABYTES} min 1 max {}\n\
             option name Threads type spin default 1 min 1 max {}\n\
             option name MultiPV type spin default 1 min 1 max 256\n\
             option name UCI_Chess960 type check default false\n\
             option name Level type spin default {full} min 1 max {full}\n\
             option name Variety type check default false\n\
             option name Move Overhead type spin default {} min 0 max 5000\n\
             uciok",
            env!("CARGO_PKG_VERSION"),
            BuiltIn::MAX_HASH_MEGABYTES,
            BuiltIn::MAX_THREADS,
            BuiltIn::OVERHEAD.as_millis(),
        ));
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let start = words.iter().position(|&word| word == "name").map_or(0, |at| at + 1);
        let mut parts = words[start..].splitn(2, |&word| word == "value");
        let [name, value] = [(); 2].map(|()| parts.next().unwrap_or_default().join(" "));
        let refuse = |kind| format!("{name} must be {kind}, not \"{}\"", excerpt(&value));
        let numbers = || value.split(' ').filter_map(|word| word.parse::<i64>().ok());
        let number = || numbers().next().map(|number| number.max(0) as usize).ok_or_else(|| refuse("a whole number"));
        let switches = || value.split(' ').filter_map(|word| word.to_ascii_lowercase().parse::<bool>().ok());
        let switch = || switches().next().ok_or_else(|| refuse("true or false"));
        let (size, mut overhead) = ((self.threads, self.hash_megabytes), self.engine.overhead);
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash_megabytes = number()?,
            "threads" => self.threads = number()?,
            "multipv" => self.request.lines = number()?,
            "uci_chess960" => self.request.variant = if switch()? { Variant::Chess960 } else { Variant::Standard },
            "level" => self.request.level = Level::new(number()?.clamp(1, 255) as u8).unwrap_or(Level::FULL),
            "variety" => self.varies = switch()?,
            "move overhead" => overhead = Duration::from_millis(number()?.min(5_000) as u64),
            _ => return Err(format!("There is no option \"{}\"", excerpt(&name))),
        }
        if size != (self.threads, self.hash_megabytes) {
            self.engine = BuiltIn::new(self.threads, self.hash_megabytes);
        }
        self.engine.overhead = overhead;
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), String> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let start = parts.next().unwrap_or_default();
        let known = start.iter().position(|word| ["startpos", "fen"].contains(word)).unwrap_or(0);
        let mut position = match &start[known..] {
            // Moves without the word `moves` are refused, or the answer would be for another position.
            ["startpos", rest @ ..] if !rest.iter().any(|word| moves::is_meant_as_a_move(word)) => Position::default(),
            ["fen", fields @ ..] => read_fen(fields, self.request.variant)?,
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

    /// The best move, if there is any. A drawn position is searched too: ending the game is the other program's job.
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
        let seed = (self.varies || self.request.level != Level::FULL).then(|| fastrand::u64(..));
        let request = SearchRequest { limit, only, seed, ..self.request.clone() };
        let variant =
            if root.start.to_setup().variant() == Variant::Chess960 { Variant::Chess960 } else { request.variant };
        let mut report = |progress: &SearchResult| {
            if !self.output.say(&spell_progress(progress, variant)) {
                signal.stop.store(true, SeqCst);
            }
        };
        let result = self.engine.search(&request, &root, &signal.stop, &mut report);
        report(&result);
        result.best_move().map(|mv| moves::spell(mv, variant))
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
