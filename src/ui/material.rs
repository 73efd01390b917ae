//! The Material pane: both scores, who leads, and the captured pieces.

use ratatui::layout::Rect;

use super::board::glyph;
use super::canvas::Canvas;
use crate::app::Model;
use crate::app::layout::inside;
use crate::app::rich::{Row, Tone};
use crate::chess::{Color, PieceKind};
use crate::settings::PieceStyle;

pub(super) fn draw(canvas: &mut Canvas<'_>, model: &Model, pane: Rect) {
    canvas.pane(pane, "Material", false);
    let (area, material) = (inside(pane), model.settings.values.score(&model.shown_setup().board));
    let side = |color: Color| {
        let (row, taken) =
            (Row::of(Tone::Plain, format!("{color}  {:<5} ", material.0[color])), taken_by(model, color));
        if taken.is_empty() {
            return row;
        }
        let symbol = |kind: PieceKind| match model.settings.board.pieces {
            PieceStyle::Letters | PieceStyle::Ascii => kind.of(!color).letter(),
            _ if color == Color::Black => kind.of(Color::White).figurine(),
            _ => glyph(kind),
        };
        let spaced: String = taken.iter().flat_map(|&kind| [' ', symbol(kind)]).collect();
        let counted = |same: &[PieceKind]| {
            if same.len() > 1 { format!(" {}{}", same.len(), symbol(same[0])) } else { format!(" {}", symbol(same[0])) }
        };
        let fits = row.width() + 4 + 2 * taken.len() <= area.width.into();
        row.add(Tone::Dim, "took")
            .add(Tone::Plain, if fits { spaced } else { taken.chunk_by(PartialEq::eq).map(counted).collect() })
    };
    let tone = if material.leader().is_some() { Tone::Strong } else { Tone::Dim };
    canvas.rows(&[side(Color::White), side(Color::Black), Row::of(tone, material.verdict())], area);
}

/// What `color` has captured on the way to the position on the board, greatest first.
fn taken_by(model: &Model, color: Color) -> Vec<PieceKind> {
    let Some(game) = model.document.game().filter(|_| model.editor.is_none()) else { return Vec::new() };
    let own_moves = game.ancestry(model.document.current()).filter(|&node| game.position_before(node).turn() == color);
    let mut taken: Vec<PieceKind> =
        own_moves.filter_map(|node| game.position_before(node).captured(game.mv(node))).collect();
    taken.sort_by_key(|&kind| std::cmp::Reverse((model.settings.values.of(kind), kind)));
    taken
}
