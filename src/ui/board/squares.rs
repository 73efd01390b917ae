//! The 64 squares: their paint, their pieces and their marks.

use ratatui::layout::Rect;
use ratatui::style::{Color as Shade, Modifier, Style};

use super::arrows;
use super::art::{PieceSet, piece_set};
use crate::app::layout::BoardLayout;
use crate::chess::{Bitboard, Color, Piece, PieceKind, Square};
use crate::picture::Scene;
use crate::settings::PieceStyle;
use crate::ui::canvas::Canvas;
use crate::ui::theme::Paint;

/// The filled figurine; but some terminals draw the filled pawn as an emoji, so the pawn is the outlined one.
pub(in crate::ui) fn glyph(kind: PieceKind) -> char {
    kind.of(if kind == PieceKind::Pawn { Color::White } else { Color::Black }).figurine()
}

/// The squares that have something to say, the most important first.
struct Highlights([(Paint, Bitboard); 5]);

impl Highlights {
    fn of(scene: &Scene) -> Highlights {
        Highlights([
            (Paint::Selected, scene.selected),
            (Paint::Check, scene.check.into_iter().collect()),
            (Paint::Culprit, scene.culprits),
            (Paint::Target, scene.destinations),
            (Paint::LastMove, scene.last_move),
        ])
    }

    fn on(&self, square: Square) -> impl Iterator<Item = Paint> {
        self.0.iter().filter(move |(_, squares)| squares.has(square)).map(|&(paint, _)| paint)
    }
}

/// What stands for a paint where there are too few colours for it.
fn marks_of(paint: Paint) -> [char; 2] {
    match paint {
        Paint::Selected => ['<', '>'],
        Paint::Check => ['!', '!'],
        Paint::Culprit => ['?', '?'],
        Paint::Target => ['(', ')'],
        Paint::LastMove => ['\'', '\''],
        Paint::Light | Paint::Dark => [' ', ' '],
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, layout: &BoardLayout) {
    let theme = canvas.theme;
    let art = piece_set(layout.square).filter(|_| canvas.pieces == PieceStyle::Art && theme.has_color());
    let (highlights, marks) = (Highlights::of(scene), &scene.marks);
    let piece_at = |square| scene.pieces.piece_at(square);
    for square in Square::all() {
        let (cells, own) = (layout.cells_of(square), if square.is_light() { Paint::Light } else { Paint::Dark });
        let paint = highlights
            .on(square)
            .find(|paint| !theme.needs_marks() || !matches!(paint, Paint::Target | Paint::LastMove));
        // Between glyphs an arrow is only a few dots, so its two squares take its colour.
        let mark = marks.iter().rev().find(|mark| [mark.from, mark.to].contains(&square));
        let inked = mark.filter(|_| art.is_none() && !theme.needs_marks()).map(|mark| Paint::like(mark.ink));
        let paint = if paint == Some(Paint::LastMove) { inked.or(paint) } else { paint.or(inked) };
        canvas.paint(cells, theme.square(paint.unwrap_or(own)));
        if !theme.has_color() && !square.is_light() {
            cells.positions().for_each(|cell| canvas.put(cell.x, cell.y, '░', Style::new()));
        }
        match piece_at(square) {
            Some(piece) => draw_piece(canvas, cells, piece, art),
            None if highlights.on(square).any(|paint| paint == Paint::Target) => draw_dot(canvas, cells, art.is_some()),
            None => {}
        }
    }
    if layout.is_raised && theme.has_color() && canvas.pieces != PieceStyle::Ascii {
        raise(canvas, layout.squares);
    }
    // Arrows come after every piece, as they pass only through free cells.
    marks.iter().filter(|mark| mark.is_arrow()).for_each(|mark| arrows::draw(canvas, layout, mark, art.is_some()));
    for square in Square::all() {
        let cells = layout.cells_of(square);
        if let Some(mark) = marks.iter().rev().find(|mark| !mark.is_arrow() && mark.to == square) {
            frame(canvas, cells, art.is_some(), ['{', '}'], theme.ink(mark.ink));
        }
        if scene.cursor == Some(square) {
            frame(canvas, cells, art.is_some(), ['[', ']'], theme.cursor);
        }
        // Each takes the first pair of cells that is still free: beside the piece, or else at the square's edges.
        let is_told_otherwise = |paint| {
            paint == Paint::Target && piece_at(square).is_none()
                || !theme.needs_marks() && (paint != Paint::Target || art.is_some())
        };
        if let Some(paint) = highlights.on(square).find(|&paint| !is_told_otherwise(paint)) {
            let has_cursor = scene.cursor == Some(square);
            let ([left, right], y, style) = (
                marks_of(paint),
                cells.y + (cells.height - 1) / 2,
                Style::new().fg(theme.white).add_modifier(Modifier::BOLD),
            );
            let inset = u16::from(cells.width >= 5 && art.is_none());
            if !has_cursor || cells.width >= 5 {
                canvas.put(cells.x + inset, y, left, style);
            }
            canvas.put(cells.right() - 1 - inset, y, right, style);
        }
    }
}

/// Gives the lower half of each row between two ranks to the rank below it.
fn raise(canvas: &mut Canvas<'_>, squares: Rect) {
    let shade = |canvas: &Canvas<'_>, x: u16, y: u16| canvas.buffer.cell((x, y)).map_or(Shade::Reset, |cell| cell.bg);
    for x in squares.left()..squares.right() {
        let last = squares.bottom() - 1;
        canvas.put(x, last, '▀', Style::new().fg(shade(canvas, x, last)).bg(Shade::Reset));
        for y in (squares.y - 1..last).step_by(2) {
            canvas.put(x, y, '▄', Style::new().fg(shade(canvas, x, y + 1)));
        }
    }
}

fn draw_piece(canvas: &mut Canvas<'_>, cells: Rect, piece: Piece, art: Option<&PieceSet>) {
    let theme = canvas.theme;
    let ink = Style::new().fg(piece.color.pick(theme.white, theme.black));
    if let Some(art) = art {
        return cells
            .positions()
            .zip(&art[piece.kind.index()])
            .filter(|&(_, &symbol)| symbol != ' ')
            .for_each(|(cell, &symbol)| canvas.put(cell.x, cell.y, symbol, ink));
    }
    let weight = if !theme.has_color() && piece.color == Color::White {
        Modifier::BOLD | Modifier::REVERSED
    } else {
        Modifier::BOLD
    };
    if !theme.has_color() {
        canvas.clear(Rect::new(cells.x + cells.width / 2 - 1, cells.y + (cells.height - 1) / 2, 3, 1));
    }
    let symbol = if canvas.has_figurines { glyph(piece.kind) } else { piece.letter() };
    canvas.put(cells.x + cells.width / 2, cells.y + (cells.height - 1) / 2, symbol, ink.add_modifier(weight));
}

fn draw_dot(canvas: &mut Canvas<'_>, cells: Rect, is_art: bool) {
    let (ink, x, y) =
        (Style::new().fg(canvas.theme.black), cells.x + cells.width / 2, cells.y + (cells.height - 1) / 2);
    match (is_art, cells.height % 2) {
        (false, _) => canvas.put(x, y, '•', ink),
        (true, 1) => [(x - 1, '▐'), (x, '▌')].into_iter().for_each(|(x, symbol)| canvas.put(x, y, symbol, ink)),
        (true, _) => [(x - 1, y, '▗'), (x, y, '▖'), (x - 1, y + 1, '▝'), (x, y + 1, '▘')]
            .into_iter()
            .for_each(|(x, y, symbol)| canvas.put(x, y, symbol, ink)),
    }
}

/// Corners round a drawn piece, or brackets round a glyph.
fn frame(canvas: &mut Canvas<'_>, cells: Rect, is_art: bool, [open, close]: [char; 2], shade: Shade) {
    let (style, left, right, bottom) =
        (Style::new().fg(shade).add_modifier(Modifier::BOLD), cells.x, cells.right() - 1, cells.bottom() - 1);
    if is_art {
        let corners = [(left, cells.y, '▛'), (right, cells.y, '▜'), (left, bottom, '▙'), (right, bottom, '▟')];
        corners.into_iter().for_each(|(x, y, symbol)| canvas.put(x, y, symbol, style));
    } else {
        let y = cells.y + (cells.height - 1) / 2;
        canvas.put(left, y, open, style);
        canvas.put(right, y, close, style);
    }
}
