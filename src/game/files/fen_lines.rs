//! FEN and EPD files: one position to a line.

use super::{Problem, ReadGame};
use crate::chess::Variant;
use crate::game::NodeId;
use crate::notation::{Fen, MalformedPosition};
use crate::text::excerpt;

/// Whether the line is neither blank nor a comment.
pub(super) fn is_significant(line: &str) -> bool {
    line.trim_start().starts_with(|first| first != '#')
}

/// A line that starts with a FEN.
pub(super) struct FenLine<'a> {
    fen: &'a str,
    /// EPD operations or, in a script, moves.
    pub rest: &'a str,
}

impl<'a> FenLine<'a> {
    /// None unless the first word is much like a placement. A faulty one is still a FEN, so that it is refused as one.
    pub fn split(line: &'a str) -> Option<FenLine<'a>> {
        let line = line.trim();
        let label =
            ["fen:", "fen "].iter().any(|label| line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(label)));
        let line = line[if label { 4 } else { 0 }..].trim_start();
        let placement = line.split_whitespace().next()?;
        if placement.matches('/').count() < 4 || placement.contains([':', '<', '.', '-']) && !label {
            return None;
        }
        let mut end = line.find(|symbol: char| symbol.is_whitespace() || symbol == ';').unwrap_or(line.len());
        for field in 1..6 {
            let rest = line[end..].trim_start();
            let word = rest.split(|symbol: char| symbol.is_whitespace() || symbol == ';').next().unwrap_or("");
            let is_counter = word.trim_matches(['-', '"', '\'']).parse::<u64>().is_ok();
            if word.is_empty() || word.starts_with('#') || field >= 4 && !is_counter {
                break;
            }
            end = line.len() - rest.len() + word.len();
        }
        Some(FenLine { fen: &line[..end], rest: line[end..].trim() })
    }

    pub fn has_operations(&self) -> bool {
        self.rest.contains(';') || ["bm ", "am ", "id ", "#"].iter().any(|opcode| self.rest.starts_with(opcode))
    }

    /// A game with no moves, or the arrangement and its faults.
    pub fn read(&self, line: usize, variant: Variant) -> ReadGame {
        let mut fen = match Fen::parse(self.fen, variant) {
            Ok(fen) => fen,
            Err(malformed) => return ReadGame::broken(malformed.on_line(line)),
        };
        let counter = |opcode| self.operand(opcode).and_then(|operand| operand.parse().ok());
        fen.setup.halfmove_clock = counter("hmvc").unwrap_or(fen.setup.halfmove_clock);
        fen.setup.move_number = counter("fmvn").unwrap_or(fen.setup.move_number).max(1);
        let start = fen.position().map_err(|malformed| malformed.on_line(line));
        ReadGame { notes: fen.notes, ..ReadGame::of_start(start, fen.setup, fen.variant) }
    }

    fn operand(&self, opcode: &str) -> Option<&'a str> {
        let mut operations = self.rest.split(';').filter_map(|operation| operation.trim().split_once(' '));
        operations.find(|operation| operation.0 == opcode).map(|operation| operation.1.trim().trim_matches('"'))
    }
}

/// EPD operations are kept as the position's comment, and its `id` names the game.
pub(super) fn read(text: &str, line: usize) -> ReadGame {
    let Some(fen) = FenLine::split(text) else {
        let message = format!("\"{}\" is not a FEN", excerpt(text.trim()));
        return ReadGame::broken(Problem::refused(line, MalformedPosition::new(message)));
    };
    let mut read = fen.read(line, Variant::Standard);
    if let Some(id) = fen.operand("id") {
        read.game.tags.set("Event", id);
    }
    if !fen.rest.is_empty() {
        read.game.notes_mut(NodeId::ROOT).comment = fen.rest.trim_start_matches([';', '#', ' ']).into();
    }
    read
}
