//! Turns each picture of the screen into the bytes that change the last one into it.
//!
//! ratatui's `Terminal` does the same, but it opens the terminal to ask its size and measures the width of every cell,
//! on each frame. That is a quarter of a large frame's time.

use std::io::{self, Write};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Rect, Size};

use super::graphics::{ShownPicture, is_picture};
use crate::ui::BoardPicture;

/// The default knows nothing of what the terminal shows, so its first frame is whole.
#[derive(Default)]
pub(super) struct Frames {
    shown: Buffer,
    /// Blank between frames.
    next: Buffer,
    pub picture: ShownPicture,
    bytes: Vec<u8>,
}

impl Frames {
    /// The frame goes in one write, as each would wake the terminal.
    pub fn send(
        &mut self,
        size: Size,
        view: impl FnOnce(&mut Buffer) -> Option<BoardPicture>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.bytes.clear();
        queue!(self.bytes, BeginSynchronizedUpdate)?;
        if self.shown.area.as_size() != size {
            [self.shown, self.next] = [(); 2].map(|()| Buffer::empty(Rect::from(size)));
            self.picture.remove(&mut self.bytes)?;
            queue!(self.bytes, Clear(ClearType::All))?;
        }
        let picture = view(&mut self.next);
        let changes = changes(&self.shown, &mut self.next);
        CrosstermBackend::new(&mut self.bytes).draw(changes.into_iter().map(|(x, y)| (x, y, &self.next[(x, y)])))?;
        self.picture.update(picture, &self.shown, &self.next, &mut self.bytes)?;
        queue!(self.bytes, EndSynchronizedUpdate)?;
        let outcome = out.write_all(&self.bytes).and_then(|()| out.flush());
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.reset();
        outcome
    }

    /// Makes the next frame a whole one, and takes off the terminal what clearing it might leave there.
    pub fn forget(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.shown = Buffer::default();
        self.picture.remove(out)?;
        out.flush()
    }
}

/// The cells to send, in order. A cell is blanked when it is first left to the picture, and then skipped.
fn changes(old: &Buffer, new: &mut Buffer) -> Vec<(u16, u16)> {
    let (mut changes, width) = (Vec::new(), usize::from(new.area.width).max(1));
    for (y, (old, new)) in (0..=u16::MAX).zip(old.content.chunks(width).zip(new.content.chunks_mut(width))) {
        let mut columns = Vec::new();
        for (x, (old, new)) in old.iter().zip(&*new).enumerate() {
            if !looks_same(old, new) {
                columns.push(x);
            }
        }
        let touches_wide = |&x: &usize| [old, &*new].iter().any(|row| row[x.saturating_sub(1)..=x].iter().any(is_wide));
        if columns.iter().any(touches_wide) {
            columns = whole_row(new);
            columns.retain(|&x| !is_picture(&old[x]) || !is_picture(&new[x]));
        }
        changes.extend(columns.into_iter().map(|x| (x as u16, y)));
    }
    changes
}

/// A wide character covers the next cell too. That cell is sent first, for terminals that draw the character narrow.
/// If something has been drawn in it, such as a dialog's edge, the character gives way.
fn whole_row(row: &mut [Cell]) -> Vec<usize> {
    let mut columns = Vec::from_iter(0..row.len());
    for x in 0..row.len() {
        match row.get(x + 1) {
            _ if !is_wide(&row[x]) => {}
            Some(next) if next.symbol() == " " => columns.swap(x, x + 1),
            _ => _ = row[x].set_char(' '),
        }
    }
    columns
}

/// Symbols are a few bytes long, too few to repay the call that `==` makes.
fn looks_same(old: &Cell, new: &Cell) -> bool {
    let is_same_symbol = match (old.symbol().as_bytes(), new.symbol().as_bytes()) {
        ([old], [new]) => old == new,
        ([a, b, c], [x, y, z]) => (a, b, c) == (x, y, z),
        (old, new) => old == new,
    };
    is_same_symbol && (old.fg, old.bg, old.modifier, is_picture(old)) == (new.fg, new.bg, new.modifier, is_picture(new))
}

fn is_wide(cell: &Cell) -> bool {
    // The borders and the pieces, U+2500 to U+25BF, need no table.
    !matches!(cell.symbol().as_bytes(), [_] | [0xe2, 0x94..=0x96, _]) && cell.cell_width() > 1
}

#[cfg(test)]
mod tests {
    use ratatui::style::{Color, Style};

    use super::*;

    #[test]
    fn the_terminal_ends_up_with_each_picture_whatever_came_before() {
        const WORDS: [&str; 7] = ["e4", "好好", "─▙", "a好b", "e\u{301}", "  ", "♞"];
        let mut dice = fastrand::Rng::with_seed(8);
        let (mut frames, mut terminal) = (Frames::default(), vt100::Parser::new(4, 12, 0));
        let mut words = [(0, 0, "", 0); 6];
        for round in 0..2000 {
            let size = Size::new(12, 3 + round / 500 % 2);
            words[dice.usize(..6)] = (dice.u16(..12), dice.u16(..3), dice.choice(WORDS).unwrap(), dice.u8(20..23));
            let view = |buffer: &mut Buffer| {
                for (x, y, word, shade) in words {
                    buffer.set_string(x, y, word, Style::new().fg(Color::Indexed(shade)));
                }
                None
            };
            frames.send(size, view, &mut terminal).unwrap();
            let mut fresh = vt100::Parser::new(4, 12, 0);
            Frames::default().send(size, view, &mut fresh).unwrap();
            let looks = |parser: &vt100::Parser| {
                let cells = (0..4).flat_map(|y| (0..12).map(move |x| (y, x)));
                let cells = cells.map(|(y, x)| parser.screen().cell(y, x).unwrap().clone());
                Vec::from_iter(cells.map(|cell| {
                    (!cell.contents().trim().is_empty()).then(|| (cell.contents().to_owned(), cell.fgcolor()))
                }))
            };
            assert_eq!(looks(&terminal), looks(&fresh), "round {round}");
        }
    }

    #[test]
    fn a_wide_character_gives_way_to_what_is_drawn_over_its_second_half() {
        let (mut frames, mut terminal) = (Frames::default(), vt100::Parser::new(1, 8, 0));
        let view = |buffer: &mut Buffer| {
            [(0, "好好好"), (3, "│")].into_iter().for_each(|(x, text)| buffer.set_string(x, 0, text, Style::new()));
            None
        };
        frames.send(Size::new(8, 1), view, &mut terminal).unwrap();
        assert_eq!(terminal.screen().contents().trim_end(), "好 │好");
    }

    #[test]
    fn only_what_changed_is_sent() {
        let mut frames = Frames::default();
        let mut sent = |text: &str| {
            let mut bytes = Vec::new();
            let view = |buffer: &mut Buffer| {
                buffer.set_string(0, 0, text, Style::new());
                None
            };
            frames.send(Size::new(20, 1), view, &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert!(sent("White").contains("White"));
        let second = sent("White wins");
        assert!(second.contains("wins") && !second.contains("White"), "{second:?}");
    }
}
