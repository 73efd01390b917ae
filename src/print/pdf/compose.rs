//! Sets headings, paragraphs and diagrams as strips of a given width.

use tiny_skia::{PathBuilder, Rect};

use super::lines::break_lines;
use super::strip::{Item, Role, Strip};
use super::typeface::{Typeface, width};
use crate::chess::{Color, Square};
use crate::picture::{Palette, Rgba, Shape, Stroke};
use crate::print::book::{BETWEEN_PLAYERS, DEEPEST_INDENT, Diagram, Heading, Paragraph, Span, Style};

const TEXT_SIZE: f32 = 9.4;
/// The height of a line, as a multiple of the font's size.
const LEADING: f32 = 1.36;
const INDENT: f32 = 12.0;
/// The room under a board for the letters of its files.
pub(super) const FILES_HEIGHT: f32 = 10.0;
const BLACK: Rgba = Rgba::solid(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    Left,
    Centred,
    Justified,
}

/// How some text is set.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub size: f32,
    pub left: f32,
    pub right: f32,
    pub alignment: Alignment,
}

impl Setting {
    pub fn new(size: f32, measure: f32, alignment: Alignment) -> Setting {
        Setting { size, left: 0.0, right: measure, alignment }
    }
}

/// A thin line of this length, to the right of the origin.
pub(super) fn rule(length: f32, thickness: f32) -> Option<Item> {
    let path = PathBuilder::from_rect(Rect::from_xywh(0.0, 0.0, length, thickness)?);
    Some(Item::Shape(Shape::filled(path, BLACK)))
}

/// A row of dots to write on, to the right of the origin.
pub(super) fn writing_line(length: f32) -> Option<Item> {
    const PITCH: f32 = 2.6;
    let mut dots = PathBuilder::new();
    for index in 0..=(length / PITCH) as u16 {
        dots.push_rect(Rect::from_xywh(f32::from(index) * PITCH, 0.0, 0.7, 0.7)?);
    }
    Some(Item::Shape(Shape::filled(dots.finish()?, BLACK)))
}

/// A small disc in the colour of the side that is to move, with its centre at the origin.
pub(super) fn turn_marker(turn: Color) -> Option<Item> {
    let fill = Some(turn.pick(Palette::PRINT.white_body, BLACK));
    let stroke = Some(Stroke { color: BLACK, width: 0.7 });
    Some(Item::Shape(Shape { path: PathBuilder::from_circle(0.0, 0.0, 3.6)?, fill, stroke }))
}

impl Typeface {
    /// One strip for each line. Neither the first line nor the last is left alone in a column.
    pub fn set(&mut self, spans: &[Span], setting: Setting) -> Vec<Strip> {
        let Setting { size, left, right, alignment } = setting;
        let glyphs = Vec::from_iter(spans.iter().flat_map(|span| self.shape(&span.text, span.style)));
        let is_justified = alignment == Alignment::Justified;
        let lines = break_lines(&glyphs, (right - left) / size, is_justified);
        let count = lines.len();
        let strips = lines.into_iter().enumerate().map(|(index, glyphs)| {
            let x = match alignment {
                Alignment::Centred => (left + right - width(&glyphs) * size) / 2.0,
                _ => left,
            };
            let is_kept_with_next = count > 1 && (index == 0 || index + 2 == count);
            let mut strip = Strip { height: size * LEADING, is_kept_with_next, ..Strip::default() };
            strip.add(x, size, Item::Text { glyphs, size });
            strip
        });
        strips.collect()
    }

    pub fn set_text(&mut self, text: &str, style: Style, setting: Setting) -> Vec<Strip> {
        self.set(&[Span::new(text, style)], setting)
    }

    /// Some words on one line, and their width.
    pub fn label(&mut self, text: &str, style: Style, size: f32) -> (Item, f32) {
        let glyphs = self.shape(text, style);
        let width = width(&glyphs) * size;
        (Item::Text { glyphs, size }, width)
    }

    /// `scale` enlarges the type, for a heading that runs across the page.
    pub fn set_heading(&mut self, heading: &Heading, number: Option<usize>, measure: f32, scale: f32) -> Vec<Strip> {
        let label = number.map(|number| format!("Game {number}")).unwrap_or_default();
        let lines = [
            (&label, Style::Italic, 8.4),
            (&heading.title, Style::Bold, 11.0),
            (&heading.occasion, Style::Regular, 8.8),
        ];
        let remarks = heading.remarks.iter().map(|remark| (remark, Style::Italic, 8.4));
        let mut strips = Vec::new();
        for (text, style, size) in lines.into_iter().chain(remarks) {
            let scale = if style == Style::Bold { scale } else { scale.sqrt() };
            strips.extend(self.set_centred(text, style, size * scale, measure));
        }
        let Some(first) = strips.first_mut() else { return strips };
        let name = match number {
            Some(number) => format!("{number}. {}", heading.title),
            None => heading.title.clone(),
        };
        first.add(0.0, 0.0, Item::Bookmark(name));
        first.space_before = 22.0;
        let mut underline = Strip { space_before: 3.5, height: 2.5, ..Strip::default() };
        underline.extend(0.0, 0.0, rule(measure, 0.5));
        strips.push(underline);
        strips.into_iter().map(|strip| Strip { role: Role::Heading, is_kept_with_next: true, ..strip }).collect()
    }

    /// Two players whose names are too long for one line get a line each.
    fn set_centred(&mut self, text: &str, style: Style, size: f32, measure: f32) -> Vec<Strip> {
        let setting = Setting::new(size, measure, Alignment::Centred);
        let lines = self.set_text(text, style, setting);
        if lines.len() == 1 {
            return lines;
        }
        text.split_inclusive(BETWEEN_PLAYERS).flat_map(|part| self.set_text(part, style, setting)).collect()
    }

    pub fn set_paragraph(&mut self, paragraph: &Paragraph, measure: f32) -> Vec<Strip> {
        let size = if paragraph.depth == 0 { TEXT_SIZE } else { TEXT_SIZE - 0.6 };
        let left = INDENT * paragraph.depth.min(DEEPEST_INDENT) as f32;
        let setting = Setting { left, ..Setting::new(size, measure, Alignment::Justified) };
        let mut strips = self.set(&paragraph.spans, setting);
        if let Some(first) = strips.first_mut() {
            first.space_before = if paragraph.is_main_line() { 5.0 } else { 2.0 };
        }
        strips
    }

    pub fn set_subheading(&mut self, words: &str, measure: f32) -> Vec<Strip> {
        let strips = self.set_text(words, Style::Bold, Setting::new(11.0, measure, Alignment::Left));
        strips.into_iter().map(|strip| Strip { space_before: 8.0, is_kept_with_next: true, ..strip }).collect()
    }

    /// Words on the left and figures on the right, under a row of headings. It is never divided.
    pub fn set_table(&mut self, rows: &[Vec<String>], measure: f32) -> Strip {
        const SIZE: f32 = 7.6;
        const COLUMN: f32 = 33.0;
        let mut table = Strip { space_before: 5.0, ..Strip::default() };
        for (index, row) in rows.iter().enumerate() {
            let (Some((words, figures)), top) = (row.split_first(), table.height) else { continue };
            let style = if index == 0 { Style::Italic } else { Style::Regular };
            let setting = Setting::new(SIZE, measure - COLUMN * (figures.len() as f32 - 0.3), Alignment::Left);
            let lines = self.set_text(words, style, setting);
            table.height = table.stack(0.0, top, lines);
            for (from_right, figure) in figures.iter().rev().enumerate() {
                let (label, width) = self.label(figure, style, if index == 0 { SIZE - 0.8 } else { SIZE });
                table.add(measure - COLUMN * from_right as f32 - width, top + SIZE, label);
            }
            table.extend(0.0, table.height - 0.6, rule(measure, 0.3).filter(|_| index == 0));
        }
        table
    }

    /// A diagram in the middle of a column, with a disc on the side of the player who is to move.
    pub fn set_diagram(&mut self, diagram: &Diagram, side: f32, measure: f32) -> Strip {
        let left = (measure - side) / 2.0;
        let mut strip = Strip { role: Role::Diagram, space_before: 8.0, ..Strip::default() };
        let bottom = strip.stack(left, 0.0, [self.set_board(diagram, side)]);
        if let Some(turn) = diagram.turn {
            let y = if turn == diagram.scene.bottom_side { side - 4.5 } else { 4.5 };
            strip.extend(left + side + 8.0, y, turn_marker(turn));
        }
        let caption = self.set_text(&diagram.caption, Style::Italic, Setting::new(8.2, measure, Alignment::Centred));
        strip.height = strip.stack(0.0, bottom + 1.5, caption) + 3.0;
        let pointer =
            self.set_text("(see the next diagram)", Style::Italic, Setting::new(8.2, measure, Alignment::Centred));
        strip.stand_in = pointer.into_iter().next().map(Box::new);
        strip
    }

    /// A board with the files named below it, and the ranks in the margin to its left.
    pub fn set_board(&mut self, diagram: &Diagram, side: f32) -> Strip {
        const SIZE: f32 = 6.6;
        let mut strip = Strip { height: side + FILES_HEIGHT, ..Strip::default() };
        strip.add(0.0, 0.0, Item::Board { scene: Box::new(diagram.scene.clone()), side });
        let middle_of = |index: u8| (f32::from(index) + 0.5) * side / 8.0;
        for square in Square::all() {
            if let (0, row) = diagram.scene.place_of(square) {
                let (label, width) = self.label(&square.rank().char().to_string(), Style::Regular, SIZE);
                strip.add(-3.0 - width, middle_of(row) + 0.36 * SIZE, label);
            }
        }
        for square in Square::all() {
            if let (column, 7) = diagram.scene.place_of(square) {
                let (label, width) = self.label(&square.file().char().to_string(), Style::Regular, SIZE);
                strip.add(middle_of(column) - width / 2.0, side + SIZE + 1.0, label);
            }
        }
        strip
    }
}
