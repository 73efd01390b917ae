//! The Material pane: both scores, who leads, and the captured pieces.

use ratatui::layout::Size;

use crate::app::core::Core;
use crate::app::widgets::{Row, Tone};
use crate::chess::{ByColor, Color, PieceKind};
use crate::settings::PieceStyle;

/// Returns the filled figurine; but some terminals draw the filled pawn as an emoji, so the pawn is the outlined one.
pub(crate) fn glyph(kind: PieceKind) -> char {
    kind.of(if kind == PieceKind::Pawn { Color::White } else { Color::Black }).figurine()
}

pub(super) fn rows(core: &Core, size: Size) -> Vec<Row> {
    let material = core.settings.values.score(&core.tab.shown_setup().board);
    let verdict = Row::of(if material.leader().is_some() { Tone::Strong } else { Tone::Dim }, material.verdict());
    let width = usize::from(size.width);
    if size.height < 3 {
        let ByColor { white, black } = material.0;
        let verdict = if material.leader().is_some() { verdict } else { Row::of(Tone::Dim, "level") };
        let scores = [format!("{white} to {black}, "), format!("{white}:{black} ")];
        let fitting = scores.into_iter().find(|scores| scores.len() + verdict.width() <= width);
        return vec![Row::of(Tone::Plain, fitting.unwrap_or_default()).join(verdict)];
    }
    let taken = taken(core);
    let side = |color: Color| {
        let (row, taken) = (Row::of(Tone::Plain, format!("{color}  {:<5} ", material.0[color])), &taken[color]);
        if taken.is_empty() {
            return row;
        }
        let symbol = |kind: PieceKind| match core.settings.board.pieces {
            PieceStyle::Letters | PieceStyle::Ascii => kind.of(!color).letter(),
            _ if color == Color::Black => kind.of(Color::White).figurine(),
            _ => glyph(kind),
        };
        let counted = |same: &[PieceKind]| match same.len() {
            1 => format!(" {}", symbol(same[0])),
            count => format!(" {count}{}", symbol(same[0])),
        };
        let pieces: String = if row.width() + 4 + 2 * taken.len() <= width {
            taken.iter().flat_map(|&kind| [' ', symbol(kind)]).collect()
        } else {
            taken.chunk_by(PartialEq::eq).map(counted).collect()
        };
        row.add(Tone::Dim, "took").add(Tone::Plain, pieces)
    };
    vec![side(Color::White), side(Color::Black), verdict]
}

/// Returns what each side has captured on the way to the position on the board, greatest first.
fn taken(core: &Core) -> ByColor<Vec<PieceKind>> {
    let mut taken = ByColor::<Vec<PieceKind>>::default();
    if core.tab.shown_game().is_none() {
        return taken;
    }
    let captures = core.tab.document.lineage().captures;
    for color in Color::ALL {
        let of_kind = |kind: PieceKind| std::iter::repeat_n(kind, captures[color][kind.index()].into());
        taken[color].extend(PieceKind::ALL.into_iter().flat_map(of_kind));
        taken[color].sort_by_key(|&kind| std::cmp::Reverse((core.settings.values.of(kind), kind)));
    }
    taken
}
