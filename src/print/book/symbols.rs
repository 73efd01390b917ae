//! Moves, their symbols and results, as books print them.

use super::prose::in_book_notation;
use crate::chess::Color;
use crate::game::{Game, GameResult, Nag, NodeId};

/// The move with the symbol that judges it. Black's move has its number only if `is_numbered`.
pub(super) fn judged_move(game: &Game, node: NodeId, is_numbered: bool) -> String {
    let before = game.position_before(node);
    let mut text = match before.turn() {
        Color::White => format!("{}.", before.move_number()),
        Color::Black if is_numbered => format!("{}...", before.move_number()),
        Color::Black => String::new(),
    };
    match game.san(node).as_str() {
        "--" => text.push('—'),
        san => text += &in_book_notation(san),
    }
    text.extend(game.notes(node).judgement().map(|judgement| judgement.to_string()));
    text
}

/// The symbol that follows a move, for a glyph that is no judgement of it. Most of PGN's 140 glyphs have none.
pub(super) fn symbol_after(nag: Nag) -> Option<&'static str> {
    Some(match nag.0 {
        7 | 8 => "□",
        10..=12 => "=",
        13 => "∞",
        14 => "⩲",
        15 => "⩱",
        16 => "±",
        17 => "∓",
        18 | 20 => "+−",
        19 | 21 => "−+",
        22 | 23 => "⊙",
        26 | 27 => "○",
        32 | 33 => "⟳",
        36 | 37 => "↑",
        40 | 41 => "→",
        44 | 45 => "=/∞",
        132 | 133 => "⇆",
        136..=139 => "⊕",
        146 => "N",
        _ => return None,
    })
}

/// The words that lead up to a move, for the glyphs that are read before it.
pub(super) fn words_before(nag: Nag) -> Option<&'static str> {
    Some(match nag.0 {
        140 => "With the idea",
        141 => "Aimed against",
        142 => "Better is",
        143 => "Worse is",
        144 => "Equal is",
        _ => return None,
    })
}

pub(super) fn result(result: GameResult) -> Option<&'static str> {
    match result {
        GameResult::Unfinished => None,
        GameResult::Win(winner) => Some(winner.pick("1–0", "0–1")),
        GameResult::Draw => Some("½–½"),
    }
}
