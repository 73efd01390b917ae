//! Gathering an outside engine's `info` lines, any field of which may be missing or wrong.

use super::moves;
use crate::chess::{Move, Position};
use crate::engine::{Line, Score};

pub struct Findings {
    position: Position,
    /// By `multipv`, less one.
    ranked: Vec<Option<Line>>,
    /// The last line with a bound for a score, in case the engine ends on that move.
    tentative: Option<Line>,
    /// The last score that came without a line.
    bare_score: Option<Score>,
    pub depth: u8,
    pub nodes: u64,
}

impl Findings {
    pub fn new(position: Position, lines: usize) -> Findings {
        let ranked = vec![None; lines.clamp(1, position.move_list().len().max(1))];
        Findings { position, ranked, tentative: None, bare_score: None, depth: 0, nodes: 0 }
    }

    /// Takes in the words after `info`, and says whether the lines have changed.
    pub fn hear(&mut self, words: &[&str]) -> bool {
        let words = &words[..words.iter().position(|&word| word == "string").unwrap_or(words.len())];
        let after = |key: &'static str| words.iter().copied().skip_while(move |&word| word != key).skip(1);
        let number = |key| after(key).next()?.parse::<i64>().ok();
        self.depth = number("depth").map_or(self.depth, |depth| depth.clamp(0, 255) as u8);
        self.nodes = number("nodes").map_or(self.nodes, |nodes| nodes.max(0) as u64);
        let score = match (number("cp"), number("mate")) {
            // A position that is searched has a move, so `mate 0`, already mated, cannot be true of it.
            (_, Some(moves)) if moves != 0 => Some(Score::Mate(moves.clamp(-999, 999) as i32)),
            (centipawns, _) => centipawns.map(|centipawns| Score::Cp(centipawns.clamp(-32_000, 32_000) as i32)),
        };
        let is_bound = words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound"));
        let rank = number("multipv").map_or(0, |rank| rank.clamp(1, 999) as usize - 1);
        if after("pv").next().is_none() {
            if !is_bound && rank == 0 {
                self.bare_score = score.or(self.bare_score);
            }
            return false;
        }
        let moves = moves::read_line(&self.position, after("pv"));
        if moves.is_empty() {
            return false;
        }
        let Some(score) = score.or(self.bare_score) else { return false };
        let line = Some(Line { score, depth: self.depth.max(1), moves });
        match self.ranked.get_mut(rank) {
            Some(_) if is_bound => self.tentative = line,
            Some(slot) => *slot = line,
            None => return false,
        }
        !is_bound
    }

    /// Halfway through an iteration a move can stand in two ranks; the higher is the newer.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for line in self.ranked.iter().flatten() {
            if lines.iter().all(|earlier| earlier.moves[0] != line.moves[0]) {
                lines.push(line.clone());
            }
        }
        lines
    }

    /// The lines with `chosen` first. `estimate` scores it if the engine never did.
    pub fn conclude(&self, chosen: Move, estimate: impl FnOnce() -> Score) -> Vec<Line> {
        let (mut own, others): (Vec<Line>, Vec<Line>) =
            self.lines().into_iter().partition(|line| line.moves[0] == chosen);
        let first = own.pop().or_else(|| self.tentative.clone().filter(|line| line.moves[0] == chosen));
        let first = first.unwrap_or_else(|| match self.bare_score {
            Some(score) => Line { score, depth: self.depth.max(1), moves: vec![chosen] },
            None => Line { score: estimate(), depth: 0, moves: vec![chosen] },
        });
        std::iter::once(first).chain(others).take(self.ranked.len()).collect()
    }
}
