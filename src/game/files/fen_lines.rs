//! FEN and EPD files: one position to a line.

use super::{Format, Problem, ReadGame, epd};
use crate::chess::Variant;
use crate::game::NodeId;
use crate::notation::position_text::PositionText;
use crate::notation::{Fen, MalformedPosition, pgn};
use crate::text::excerpt;

/// So many lines of words may stand above a position.
pub(super) const HEADING_LINES: usize = 6;

/// Whether the line is not blank, a comment, or the fence of a code block.
pub(super) fn is_significant(line: &str) -> bool {
    line.trim_start().starts_with(|first| first != '#') && !is_fence(line)
}

pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() >= language.len() + 3 && language.trim_start().chars().all(|symbol| symbol.is_ascii_alphabetic())
}

/// Whether the line holds words, and neither moves nor a position, even a spoilt one.
pub(super) fn is_heading(line: &str) -> bool {
    let words = line.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    line.matches('/').count() < 3 && (words.is_empty() || pgn::is_heading(words.as_bytes()))
}

/// The first position of a text, if no more than a heading stands above it.
pub(super) struct FirstFen<'a> {
    pub heading: String,
    /// The number of its line, from 1.
    pub number: usize,
    pub line: FenLine<'a>,
}

impl FirstFen<'_> {
    pub fn of(text: &str) -> Option<FirstFen<'_>> {
        let mut heading = String::new();
        for (number, written) in (1..).zip(text.lines()).filter(|line| is_significant(line.1)).take(HEADING_LINES + 1) {
            if let Some(line) = FenLine::split(written) {
                // A diagram may be followed by its FEN.
                let is_diagram = !heading.is_empty() && matches!(PositionText::read(text), Ok(Some(_)));
                return (!is_diagram).then_some(FirstFen { heading, number, line });
            } else if !is_heading(written) {
                break;
            }
            heading.extend([written, "\n"]);
        }
        None
    }
}

/// A line with a FEN.
pub(super) struct FenLine<'a> {
    /// What stands before the FEN, such as a number or a name.
    label: &'a str,
    fen: &'a str,
    /// EPD operations or, in a script, moves.
    pub rest: &'a str,
}

impl<'a> FenLine<'a> {
    /// None unless the first word is much like a placement, or a true one follows a label. A faulty one is still a
    /// FEN, so that it is refused as one.
    pub fn split(line: &'a str) -> Option<FenLine<'a>> {
        let line = line.trim();
        let line = line.strip_prefix("[fen]").and_then(|line| line.strip_suffix("[/fen]")).unwrap_or(line);
        let is_named =
            ["fen:", "fen "].iter().any(|label| line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(label)));
        let (label, line) = line.split_at(start_of_placement(line).unwrap_or(if is_named { 4 } else { 0 }));
        let line = line.trim_start();
        let placement = line.split_whitespace().next()?;
        if placement.matches('/').count() < 4 || placement.contains([':', '<', '.', '-']) && !is_named {
            return None;
        }
        let ends_field = |symbol: char| symbol.is_whitespace() || ";,|`".contains(symbol);
        let mut end = line.find(ends_field).unwrap_or(line.len());
        for field in 1..6 {
            let rest = line[end..].trim_start();
            let word = rest.split(ends_field).next().unwrap_or("");
            let is_counter = word.trim_matches(['-', '"', '\'']).parse::<u64>().is_ok();
            if word.is_empty() || word.starts_with('#') || field >= 4 && !is_counter {
                break;
            }
            end = line.len() - rest.len() + word.len();
        }
        let rest = line[end..].trim_matches(|symbol: char| symbol.is_whitespace() || ",|`".contains(symbol));
        Some(FenLine { label, fen: &line[..end], rest })
    }

    /// EPD has four fields, and no counters after them.
    pub fn format(&self) -> Format {
        if self.fen.split_whitespace().count() == 4 { Format::Epd } else { Format::Fen }
    }

    /// The words of `heading` and of the label, unless they only number the position or name a table's columns.
    pub fn title(&self, heading: &str) -> String {
        let is_punctuation = |symbol: char| symbol.is_whitespace() || ",;|:\"'`".contains(symbol);
        let is_column =
            |cell: &str| ["fen", "epd"].contains(&cell.trim_matches(is_punctuation).to_lowercase().as_str());
        let is_title =
            |line: &&str| line.contains(char::is_alphabetic) && !line.split([',', ';', '\t', '|']).any(is_column);
        let lines = heading.lines().chain([self.label]).filter(is_title);
        lines.map(|line| line.trim_matches(is_punctuation)).collect::<Vec<_>>().join("\n")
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
        let counter = |opcode| epd::operand(self.rest, opcode).and_then(|operand| operand.parse().ok());
        fen.setup.halfmove_clock = counter("hmvc").unwrap_or(fen.setup.halfmove_clock);
        fen.setup.move_number = counter("fmvn").unwrap_or(fen.setup.move_number).max(1);
        let start = fen.position().map_err(|malformed| malformed.on_line(line));
        ReadGame { notes: fen.notes, ..ReadGame::of_start(start, fen.setup, fen.variant) }
    }
}

/// Where a well-formed placement starts, if it is near the start of the line and not inside a tag or a comment.
fn start_of_placement(line: &str) -> Option<usize> {
    const LONGEST_LABEL: usize = 200;
    let near = &line[..line.floor_char_boundary(LONGEST_LABEL + 72)];
    let is_placement = |word: &str| {
        word.matches('/').count() == 7 && word.chars().all(|symbol| "12345678/pnbrqkPNBRQK".contains(symbol))
    };
    let mut words = near.split(|symbol: char| symbol.is_whitespace() || ",;|:\"'`_".contains(symbol));
    let start = near.find(words.find(|word| is_placement(word))?)?;
    (!line[..start].contains(['[', '{'])).then_some(start)
}

/// EPD operations are kept as the position's comment, and its `id` names the game. A heading goes before them.
pub(super) fn read(text: &str, heading: &str, line: usize) -> ReadGame {
    let Some(fen) = FenLine::split(text) else {
        let message = format!("\"{}\" is not a FEN", excerpt(text.trim()));
        return ReadGame::broken(Problem::refused(line, MalformedPosition::new(message)));
    };
    let mut read = fen.read(line, Variant::Standard);
    if let Some(id) = epd::operand(fen.rest, "id") {
        read.game.tags.set("Event", id);
    }
    let (title, rest) = (fen.title(heading), fen.rest.trim_start_matches([';', '#', ' ']));
    if !title.is_empty() {
        read.notes.push("The words before a position were taken as its comment".into());
    }
    let comment = match (title.is_empty(), fen.has_operations()) {
        (true, _) => rest.into(),
        (false, true) if fen.format() == Format::Epd => format!("{}; {rest}", epd::comment_operation(&title)),
        (false, _) => format!("{title}\n{rest}").trim_end().into(),
    };
    if !comment.is_empty() {
        read.game.notes_mut(NodeId::ROOT).comment = comment;
    }
    read
}
