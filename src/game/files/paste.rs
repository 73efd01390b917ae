//! Making sense of pasted text.

use super::detect::plain_lines;
use super::fen_lines::is_fence;
use super::{Entry, Problem, ReadGame, Reader, script};
use crate::chess::{Position, Setup};
use crate::game::{Game, NodeId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pasted {
    /// Moves that go on from the current position, which is where `line` starts.
    Continuation { line: Game, notes: Vec<String> },
    /// A game or position of its own, which may be read only in part. `others` followed it in the text.
    Game { read: ReadGame, others: usize },
    /// A free board, or an arrangement that is not a valid position.
    Setup { setup: Setup, notes: Vec<String> },
}

/// Fewer sound moves before a bad one are more likely a mistake in pasting.
const SHORTEST_SCORESHEET: usize = 6;

/// Takes a FEN, PGN, diagram, JSON or bare list of moves.
pub(crate) fn read_pasted(text: &str, current: &Position) -> Result<Pasted, Problem> {
    let text = without_fence(text);
    let mut entries = Reader::new(text.as_bytes())?;
    let entry = entries.next().unwrap_or_else(|| Err(Problem::malformed(1, "There is nothing to paste")))?;
    let (read, others) = (entry.read(), entries.count());
    if let Some(setup) = read.setup {
        // A diagram that comes with words is kept whole, and not taken for a position to mend.
        if matches!(entry, Entry::Pgn(_) | Entry::Json(_)) && !read.game.notes(NodeId::ROOT).comment.is_empty() {
            return Ok(Pasted::Game { read, others });
        }
        return Ok(Pasted::Setup { setup, notes: read.notes });
    }
    let has_tags = matches!(&entry, Entry::Pgn(game) if game.tags().next().is_some());
    let is_bare = match entry {
        Entry::Pgn(_) => !has_tags && others == 0,
        Entry::Script(_) => !script::names_its_start(&text),
        Entry::Json(_) | Entry::Fen(..) | Entry::Puzzle(..) => false,
    };
    if !is_bare {
        return match read.problem {
            Some(problem) if size(&read) == 0 => Err(problem),
            _ => Ok(Pasted::Game { read, others }),
        };
    }
    let is_numbered_as_new = text.trim_start().starts_with("1.") && current.move_number() > 1;
    let continued = continuation(&text, current);
    match (&continued.problem, &read.problem) {
        (None, _) if size(&continued) == 0 => Err(Problem::malformed(1, "There are no moves to paste")),
        (_, None) if is_numbered_as_new => Ok(Pasted::Game { read, others }),
        (None, _) => Ok(Pasted::Continuation { line: continued.game, notes: continued.notes }),
        (_, None) => Ok(Pasted::Game { read, others }),
        // A scoresheet with a slip in it: it opens up to the slip, and can be repaired.
        (Some(_), Some(_)) if size(&read) >= size(&continued).max(SHORTEST_SCORESHEET) => {
            Ok(Pasted::Game { read, others })
        }
        (Some(_), Some(from_start)) if size(&read) > size(&continued) => Err(from_start.clone()),
        (Some(from_here), Some(_)) => Err(from_here.clone()),
    }
}

/// What is inside the code blocks of a chat message, if it has any. The line numbers stay true.
fn without_fence(text: &str) -> String {
    let text = plain_lines(text.as_bytes());
    if !text.lines().any(is_fence) {
        return text.replace("```", "").trim_end().trim_matches('`').into();
    }
    let (mut inside, mut is_open) = (String::new(), false);
    for line in text.lines() {
        if is_fence(line) {
            is_open = !is_open;
        } else if is_open {
            let code = line.trim_end().strip_suffix("```");
            is_open = code.is_none();
            inside.push_str(code.unwrap_or(line));
        }
        inside.push('\n');
    }
    // A lone fence may be the closing one of a block whose start was not copied.
    if inside.trim().is_empty() { text } else { inside }
}

/// The moves from `current`: as PGN, which keeps comments and variations, or else as typed.
fn continuation(text: &str, current: &Position) -> ReadGame {
    let typed = script::read(text, current);
    if script::has_comments(text) && !text.contains('{') {
        return typed;
    }
    // On the text's first line, so that the line numbers hold.
    let tagged = format!("[FEN \"{current}\"] {text}");
    let entry = Reader::new(tagged.as_bytes()).ok().and_then(|mut entries| entries.next()?.ok());
    let is_better = |pgn: &ReadGame| pgn.problem.is_none() || typed.problem.is_some() && size(pgn) > size(&typed);
    entry.map(|entry| entry.read()).filter(is_better).unwrap_or(typed)
}

fn size(read: &ReadGame) -> usize {
    read.game.subtree(NodeId::ROOT).count() - 1
}
