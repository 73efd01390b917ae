//! Questions about the position, answered in words.

use crate::app::core::{Core, Features, Refused, clocks, ending, screen};
use crate::chess::{Bitboard, Board, Color, File, PieceKind, Rank, Square};
use crate::game::{GameResult, NodeId};
use crate::text::{capitalized, counted, excerpt, join_words};

pub(super) const HELP: [(&str, &str); 12] = [
    ("board", "every piece, side by side"),
    ("rank 4, file e", "the pieces on it"),
    ("square e4", "what stands there"),
    ("where knights, where black queen", "where a kind of piece stands"),
    ("attacks e4", "what attacks a square"),
    ("moves, moves g1", "the legal moves, or those of one piece"),
    ("last", "the last move, with its comment"),
    ("history", "the moves so far"),
    ("status", "whose move it is, check and the result"),
    ("material", "both scores and who leads"),
    ("clocks", "the time left"),
    ("panels", "the lesson, review or engine lines again"),
];

/// None if `line`, in lower case, is not a question.
pub(super) fn answer(core: &Core, features: &dyn Features, line: &str) -> Option<Result<String, Refused>> {
    let (verb, rest) = line.split_once(' ').map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
    let board = core.tab.shown_setup().board;
    let only_letter = || rest.chars().next().filter(|_| rest.len() == 1);
    Some(match (verb, rest) {
        ("board", "") => Ok(overview(core)),
        ("rank", _) => only_letter()
            .and_then(Rank::from_char)
            .map(|rank| format!("Rank {rank}: {}", listed(&board, rank.squares())))
            .ok_or("Name a rank from 1 to 8, as in: rank 4".into()),
        ("file", _) => only_letter()
            .and_then(File::from_char)
            .map(|file| format!("File {file}: {}", listed(&board, file.squares())))
            .ok_or("Name a file from a to h, as in: file e".into()),
        ("square", _) => square(rest)
            .map(|at| format!("{at}: {}", board.piece_at(at).map_or("empty".into(), |piece| piece.to_string()))),
        ("where", _) => whereabouts(&board, rest),
        ("attacks" | "attackers", _) => square(rest).map(|at| attackers(&board, at)),
        ("moves" | "legal", _) => legal_moves(core, rest),
        ("last", "" | "move") => last_move(core, features),
        ("history", "") => history(core),
        ("status" | "turn", "") => Ok(status(core)),
        ("material" | "score", "") => {
            let material = core.settings.values.score(&board);
            Ok(format!("White {}, Black {}. {}", material.0.white, material.0.black, material.verdict()))
        }
        ("clock" | "clocks", "") => Ok(times(core)),
        _ => return None,
    })
}

fn square(text: &str) -> Result<Square, Refused> {
    if text.is_empty() { Err("Name a square too, such as e4".into()) } else { Ok(text.parse()?) }
}

fn listed(board: &Board, squares: Bitboard) -> String {
    let pieces: Vec<String> =
        squares.into_iter().filter_map(|at| Some(format!("{} on {at}", board.piece_at(at)?))).collect();
    if pieces.is_empty() { "empty".into() } else { pieces.join(", ") }
}

/// "rooks on a1 and h1"; none if there is no such piece.
fn group(board: &Board, color: Color, kind: PieceKind) -> Option<String> {
    let squares = board.pieces(color, kind);
    let plural = if squares.has_several() { "s" } else { "" };
    squares
        .any()
        .then(|| format!("{kind}{plural} on {}", join_words(squares.into_iter().map(|at| at.to_string()), "and")))
}

pub(super) fn overview(core: &Core) -> String {
    let board = core.tab.shown_setup().board;
    let side = |color: Color| {
        let groups: Vec<String> =
            PieceKind::ALL.into_iter().rev().filter_map(|kind| group(&board, color, kind)).collect();
        format!("{color}: {}.", if groups.is_empty() { "no pieces".into() } else { groups.join("; ") })
    };
    format!("{}\n{}\n{}", side(Color::White), side(Color::Black), status(core))
}

fn whereabouts(board: &Board, words: &str) -> Result<String, Refused> {
    let as_kind = |word: &str| {
        PieceKind::from_name(word.trim_end_matches(['s', '?']))
            .or_else(|| PieceKind::from_letter(word.chars().next().filter(|_| word.len() == 1)?))
    };
    let kind = words
        .split(' ')
        .find_map(as_kind)
        .ok_or_else(|| format!("\"{}\" names no piece. Ask like this: where knights", excerpt(words)))?;
    let sides = Color::ALL.into_iter().filter(|&color| !words.contains((!color).adjective()));
    let told = sides.map(|color| {
        group(board, color, kind).map_or(format!("{color} has no {kind}"), |group| format!("{color} {group}"))
    });
    Ok(told.collect::<Vec<_>>().join(". "))
}

fn attackers(board: &Board, at: Square) -> String {
    let by = |color: Color| {
        Some(board.attackers(at, color))
            .filter(|squares| squares.any())
            .map(|squares| format!("{color} attacks {at} with {}", board.describe(squares)))
    };
    let sentences: Vec<String> = Color::ALL.into_iter().filter_map(by).collect();
    if sentences.is_empty() { format!("Nothing attacks {at}") } else { sentences.join(". ") }
}

fn legal_moves(core: &Core, origin: &str) -> Result<String, Refused> {
    let only = if matches!(origin, "" | "moves") { None } else { Some(square(origin)?) };
    let position = core.position()?;
    let of_piece = |from: Square| {
        let moves: Vec<String> =
            position.legal_moves().filter(|mv| mv.from() == from).map(|mv| position.san(mv)).collect();
        (!moves.is_empty())
            .then(|| format!("{}: {}", capitalized(&position.board().describe(from.bit())), moves.join(", ")))
    };
    let lines: Vec<String> = only.map_or(Bitboard::ALL, Square::bit).into_iter().filter_map(of_piece).collect();
    Ok(if lines.is_empty() { "There is no legal move".into() } else { lines.join("\n") })
}

fn last_move(core: &Core, features: &dyn Features) -> Result<String, Refused> {
    let (game, here) = (core.game()?, core.here());
    if here == NodeId::ROOT {
        return Ok("No move has been played".into());
    }
    let prose = if core.tab.activity.shows_moves() { game.notes(here).prose() } else { String::new() };
    let marks = screen::marks(core, features).into_iter().map(|mark| match (mark.from, mark.to) {
        (from, to) if from == to => format!("\nMarked {from}"),
        (from, to) => format!("\nMarked {from} to {to}"),
    });
    let comment: String = [prose].into_iter().chain(marks).collect();
    Ok(format!("{}: {}\n{comment}", game.numbered_san(here), game.position_before(here).describe_move(game.mv(here))))
}

fn history(core: &Core) -> Result<String, Refused> {
    let game = core.game()?;
    let line = game.start_position().numbered_line(&game.moves_to(core.here()));
    Ok(if line.is_empty() { "No move has been played".into() } else { line })
}

fn status(core: &Core) -> String {
    let Some(game) = core.tab.shown_game() else { return "The rules are off.".into() };
    let here = core.here();
    let (position, state) = (game.position(here), game.state_at(here));
    match game.result_at(here) {
        GameResult::Unfinished if position.is_check() => {
            format!("{} to move, in check from {}.", position.turn(), position.board().describe(position.checkers()))
        }
        GameResult::Unfinished => format!("{} to move.", position.turn()),
        result if state.is_over() => format!("{} by {}.", ending::verdict(result), state.words()),
        result => format!("{}. {}", ending::verdict(result), game.tags.ending_cause().unwrap_or_default()),
    }
}

fn times(core: &Core) -> String {
    let told = |color: Color| {
        let seconds = clocks::shown(core, color)?.as_secs() as usize;
        Some(format!("{color} has {} and {}", counted(seconds / 60, "minute"), counted(seconds % 60, "second")))
    };
    let sides: Vec<String> = Color::ALL.into_iter().filter_map(told).collect();
    if sides.is_empty() { "There is no clock".into() } else { sides.join(". ") }
}
