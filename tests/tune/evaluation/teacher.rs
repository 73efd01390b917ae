//! The engine that gives the labels.
//!
//! The program's own UCI client waits for each answer before it asks again, which costs more than these searches do.
//! Stockfish takes a batch of limited searches at once, and answers them in order.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use tabiya::internal::engine::{EngineCommand, tuning};
use tabiya::{Move, Position};

use crate::Outcome;

/// Lines asked for in each position. One more costs a twentieth of what one more position does.
const LINES: usize = 8;
/// So many questions fit in a pipe, so asking never blocks while the answers wait.
pub const BATCH: usize = 256;

/// A first move and the captures after it. Its score is the evaluation of the quiet position at its end.
pub struct ScoredLine {
    pub moves: Vec<Move>,
    /// For the side that moves first.
    pub centipawns: i16,
}

pub struct Teacher {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub fn start(command: &EngineCommand) -> Outcome<Teacher> {
        let (program, arguments) = command.resolve();
        let spawned = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.map_err(|why| format!("Cannot start {}: {why}", command.program))?;
        let (mut input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("The engine has no pipes")?;
        writeln!(input, "uci\nsetoption name Hash value 1\nsetoption name MultiPV value {LINES}")?;
        Ok(Teacher { process, input, output: BufReader::new(output) })
    }

    /// For each of at most `BATCH` unfinished positions its best lines, best first. Mates are left out.
    pub fn ask(&mut self, positions: &[Position]) -> Outcome<Vec<Vec<ScoredLine>>> {
        let question = |position| format!("position fen {}\ngo depth 1\n", tuning::with_fresh_clock(position));
        self.input.write_all(positions.iter().map(question).collect::<String>().as_bytes())?;
        positions.iter().map(|position| self.answer(position)).collect()
    }

    fn answer(&mut self, position: &Position) -> Outcome<Vec<ScoredLine>> {
        let (mut lines, mut text) = (Vec::new(), String::new());
        while !text.starts_with("bestmove") {
            text.clear();
            if self.output.read_line(&mut text)? == 0 {
                return Err("The engine has ended".into());
            }
            lines.extend(scored_line(position, &text));
        }
        Ok(lines)
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn scored_line(position: &Position, info: &str) -> Option<ScoredLine> {
    let (_, rest) = info.split_once(" score cp ")?;
    let centipawns = rest.split(' ').next()?.parse().ok()?;
    let moves = tuning::read_line(position, rest.split_once(" pv ")?.1);
    (!moves.is_empty()).then_some(ScoredLine { moves, centipawns })
}
