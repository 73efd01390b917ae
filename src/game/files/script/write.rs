//! The script that Save writes.

use super::{FREE_MARKER, GAME_MARKER, KEPT_TAGS, VERSION};
use crate::chess::{Color, File, Move, Position, Setup};
use crate::game::{Game, NodeId};
use crate::notation::position_text;
use crate::text::printable;

pub(in crate::game::files) fn write(game: &Game) -> String {
    let mut lines = vec![format!("{GAME_MARKER}{VERSION}")];
    for name in KEPT_TAGS {
        let value = game.tags.known(name).filter(|&value| value != "*");
        let value = value.or(matches!(name, "White" | "Black").then_some("?"));
        lines.extend(value.map(|value| format!("# {name}: {}", printable(value))));
    }
    if game.start_position() != Position::default() {
        lines.push(game.start_position().to_string());
    }
    lines.push(format!("\n{:<6}{:<10}Black", "#", "White"));
    for (index, node) in game.line_after(NodeId::ROOT).enumerate() {
        let (before, squares) = (game.position_before(node), squares(game.mv(node)));
        if before.turn() == Color::White || index == 0 {
            let number = format!("{}.", before.move_number());
            lines.push(format!("{number:<5} {}", before.turn().pick(squares.as_str(), "...")));
        }
        if let Some(line) = lines.last_mut()
            && before.turn() == Color::Black
        {
            *line = format!("{line:<15} {squares}");
        }
    }
    lines.join("\n")
}

pub(in crate::game::files) fn write_free(setup: &Setup) -> String {
    format!("{FREE_MARKER}{VERSION}\n{}", position_text::write(setup).trim_end())
}

/// In Chess960, where the king's own path can be one square or none, castling goes to the rook's square.
fn squares(mv: Move) -> String {
    let is_usual_castling = mv.from().file() == File::E && matches!(mv.to().file(), File::A | File::H);
    let to = if is_usual_castling { mv.destination() } else { mv.to() };
    match mv.promotion() {
        _ if mv.is_null() => "--".into(),
        Some(kind) => format!("{}-{to}={}", mv.from(), kind.letter()),
        None => format!("{}-{to}", mv.from()),
    }
}
