//! Reading a script. `text` always has `\n` line ends.

use super::free_moves::{carry_move, free_words};
use super::{FREE_MARKER, GAME_MARKER, KEPT_TAGS, VERSION, has_marker, version_after, without_comment};
use crate::chess::{Move, Position, Variant};
use crate::game::files::fen_lines::{FirstFen, is_fence, is_significant};
use crate::game::files::{Problem, ReadGame};
use crate::game::{Game, GameResult, NodeId};
use crate::notation::pgn::{Gap, MoveNumber, WrittenMove, limits};
use crate::notation::position_text::PositionText;
use crate::notation::typed::MoveWords;
use crate::notation::{MalformedScript, Refusal};
use crate::text::excerpt;

/// The lines of moves, each with its number and without its comment.
trait MoveLines<'a>: Iterator<Item = (usize, &'a str)> + Clone {}

impl<'a, T: Iterator<Item = (usize, &'a str)> + Clone> MoveLines<'a> for T {}

/// `start` holds unless the script gives its own.
pub(in crate::game::files) fn read(text: &str, start: &Position) -> ReadGame {
    if version_after(FREE_MARKER, text).is_some() {
        return read_free(text);
    }
    let (mut read, moves) = opening(text, start);
    if read.problem.is_none() {
        if let Some(result) = moves.clone().filter_map(|(_, text)| GameResult::after_moves(text)).last() {
            read.game.tags.set("Result", result.marker());
        }
        read.problem = play(&mut read.game, moves.clone()).err();
        let written = written_moves(&read.game, moves);
        let gap = Gap::note(&read.game.start_position(), &written, read.game.moves().count());
        if read.problem.as_ref().map_or(gap.is_some(), |problem| problem.refusal.is_some()) {
            read.written_moves = written;
        }
        read.notes.extend(gap);
    }
    read
}

/// The moves are free moves, unless the script was saved from a game.
pub(in crate::game::files) fn read_free(text: &str) -> ReadGame {
    if version_after(GAME_MARKER, text).is_some() {
        return read(text, &Position::default());
    }
    let (read, lines) = opening(text, &Position::default());
    if read.problem.is_some() && read.setup.is_none() {
        return read;
    }
    let mut setup = read.setup.unwrap_or_else(|| read.game.start_position().to_setup());
    let mut words = lines.flat_map(|(line, text)| free_words(text).map(move |word| (line, word))).enumerate();
    let carried = words.try_for_each(|(count, (line, word))| {
        ensure_within_limits(line, count, word)?;
        carry_move(&mut setup, word).map(drop).map_err(|refusal| Problem::refused(line, refusal))
    });
    ReadGame { setup: Some(setup), problem: carried.err(), notes: read.notes, ..ReadGame::default() }
}

pub(in crate::game::files) fn names_its_start(text: &str) -> bool {
    has_marker(text) || FirstFen::of(text).is_some() || PositionText::read(text) != Ok(None)
}

/// The game before its first move, and its moves.
fn opening<'a>(text: &'a str, start: &Position) -> (ReadGame, impl MoveLines<'a> + use<'a>) {
    let header = text.lines().take_while(|line| !is_significant(line));
    let tags = header.filter_map(|line| line.trim().strip_prefix('#')?.split_once(':'));
    let tags = tags.map(|(name, value)| (name.trim(), value.trim())).filter(|tag| KEPT_TAGS.contains(&tag.0));
    let variant = Variant::of_tags(tags.clone());
    // The moves start on line `number`, of which only `rest` is left if it also holds a FEN.
    let (mut read, number, rest) = match (refuse_newer(text), FirstFen::of(text)) {
        (Some(problem), _) => (ReadGame::broken(problem), 1, None),
        (None, Some(FirstFen { heading, number, line })) => {
            let (mut read, title) = (line.read(number, variant), line.title(&heading));
            if !title.is_empty() {
                read.game.notes_mut(NodeId::ROOT).comment = title;
            }
            (read, number, Some(line.rest))
        }
        (None, None) => match PositionText::read(text) {
            Ok(Some(diagram)) => {
                let read = ReadGame::of_start(diagram.position(), diagram.setup, diagram.variant);
                (ReadGame { notes: diagram.notes, ..read }, diagram.rest_line, None)
            }
            Ok(None) => (ReadGame { game: Game::new(*start), ..ReadGame::default() }, 1, None),
            Err(malformed) => (ReadGame::broken(malformed), 1, None),
        },
    };
    tags.filter(|tag| tag.1 != "?").for_each(|(name, value)| read.game.tags.set(name, value));
    let lines = (1..).zip(text.lines()).skip(number - 1).filter(|line| !is_fence(line.1));
    (read, lines.map(move |(line, words)| (line, without_comment(rest.filter(|_| line == number).unwrap_or(words)))))
}

fn refuse_newer(text: &str) -> Option<Problem> {
    let version = version_after(GAME_MARKER, text).or(version_after(FREE_MARKER, text))?;
    (version > VERSION).then(|| Problem::too_new(1, "move script", version, VERSION))
}

/// Like an imported game, a script may play on past a draw.
fn play<'a>(game: &mut Game, lines: impl MoveLines<'a>) -> Result<(), Problem> {
    let (mut node, mut count) = (NodeId::ROOT, 0);
    for (line, text) in lines {
        let mut words = MoveWords::new(text);
        loop {
            let position = *game.position(node);
            let Some(word) = words.next_move(|square| position.may_move_from(square)).map(|word| &text[word]) else {
                break;
            };
            ensure_within_limits(line, count, word)?;
            let next = written_move(game, node, word).and_then(|mv| Ok(game.add_move(node, mv)?));
            node = next.map_err(|refusal| Problem::refused(line, refusal).of_move(&position, word))?;
            count += 1;
        }
    }
    Ok(())
}

/// `word` follows `count` moves.
fn ensure_within_limits(line: usize, count: usize, word: &str) -> Result<(), Problem> {
    if count == limits::MOVES {
        Err(Problem::past_limit(line, "The game", limits::MOVES, "moves"))
    } else if word.len() > limits::TOKEN_BYTES {
        Err(Problem::past_limit(line, "A word", limits::TOKEN_BYTES, "bytes"))
    } else {
        Ok(())
    }
}

/// Every move of a script that `game` may hold only the start of: the sound ones in SAN, and the rest as written.
fn written_moves<'a>(game: &Game, lines: impl MoveLines<'a>) -> Vec<WrittenMove> {
    let (mut played, mut written) = (game.line_after(NodeId::ROOT).peekable(), Vec::new());
    for (_, text) in lines {
        let mut words = MoveWords::new(text);
        loop {
            let before = played.peek().map(|&node| *game.position_before(node));
            let Some(word) = words.next_move(|square| before.is_some_and(|before| before.may_move_from(square))) else {
                break;
            };
            let number = MoveNumber::ending(&text[..word.start]);
            let bare = played.next().map_or_else(|| text[word].into(), |node| game.san(node).as_str().into());
            written.push(WrittenMove { number, ..bare });
            if written.len() == limits::WRITTEN_MOVES {
                return written;
            }
        }
    }
    written
}

fn written_move(game: &Game, node: NodeId, word: &str) -> Result<Move, Refusal> {
    let position = game.position(node);
    match word {
        // Typing passes over a capture sign wherever it stands, but in a file this is an unknown piece letter.
        _ if word.starts_with('X') => Err(MalformedScript::new(format!("\"{}\" is not a move", excerpt(word))).into()),
        "--" => Ok(Move::NULL),
        _ => position.parse_move(word).or_else(|refusal| {
            if !position.has_legal_move() && refusal.reason().is_some() {
                game.ensure_in_play(node)?;
            }
            Err(refusal)
        }),
    }
}
