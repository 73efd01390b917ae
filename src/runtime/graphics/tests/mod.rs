//! Frames go in, their bytes are decoded, and the terminal's pixels are held against a fresh picture of the scene.

mod terminal;

use ratatui::buffer::{Buffer, CellDiffOption};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use crate::chess::{Color, Square};
use crate::game::{Game, Ink, Mark};
use crate::picture::{BOARD, Palette, Scene, draw, rasterize};
use crate::runtime::frames::Frames;
use crate::settings::{CellPixels, Protocol};
use crate::ui::BoardPicture;
use terminal::{Terminal, color_of, grid};

const PROTOCOLS: [Protocol; 3] = [Protocol::Kitty, Protocol::Iterm2, Protocol::Sixel];
const SCREEN: Size = Size::new(40, 19);
const BOARD_AREA: Rect = Rect::new(3, 1, 32, 16);
/// Two rows of it are no whole number of sixel bands.
const CELL: CellPixels = CellPixels { width: 7, height: 14 };

/// What one frame shows.
#[derive(Clone)]
struct Frame {
    scene: Option<Scene>,
    dialog: Rect,
    /// Text beside the board.
    label: &'static str,
}

impl Frame {
    fn after(moves: &str) -> Frame {
        let game: Game = format!("{moves} *").parse().expect("a game");
        Frame { scene: Some(Scene::of_node(&game, game.end(), Color::White)), dialog: Rect::ZERO, label: "" }
    }
}

struct Display {
    protocol: Protocol,
    cell: CellPixels,
    frames: Frames,
    terminal: Terminal,
}

impl Display {
    fn new(protocol: Protocol, cell: CellPixels) -> Display {
        Display { protocol, cell, frames: Frames::default(), terminal: Terminal::new(SCREEN, cell) }
    }

    /// Sends the frame, checks what the terminal then shows, and returns how many squares' worth of pixels that took.
    #[track_caller]
    fn show(&mut self, frame: &Frame) -> f64 {
        let (protocol, cell, mut bytes) = (self.protocol, self.cell, Vec::new());
        let view = |buffer: &mut Buffer| {
            buffer.set_string(36, 4, frame.label, Style::new());
            for place in BOARD_AREA.positions().filter(|_| frame.scene.is_some()) {
                buffer[place].set_diff_option(CellDiffOption::Skip);
            }
            Clear.render(frame.dialog, buffer);
            frame.dialog.positions().step_by(2).for_each(|place| _ = buffer[place].set_char('x'));
            let scene = frame.scene.clone()?;
            Some(BoardPicture { scene, palette: Palette::WOOD, area: BOARD_AREA, protocol, cell })
        };
        self.frames.send(SCREEN, view, &mut bytes).expect("a frame");
        self.terminal.receive(&bytes);
        self.check(frame);
        std::mem::take(&mut self.terminal.received) as f64 / f64::from(8 * cell.width * cell.height)
    }

    #[track_caller]
    fn check(&self, frame: &Frame) {
        let (width, height) = (u32::from(self.cell.width), u32::from(self.cell.height));
        let whole = tiny_skia::Rect::from_xywh(0.0, 0.0, BOARD, BOARD).expect("an area");
        let fresh = |scene| rasterize(&draw(scene, &Palette::WOOD), whole, 32 * width, 16 * height);
        let (expected, shown) = (frame.scene.as_ref().and_then(fresh), self.terminal.pixels());
        for place in Rect::from(SCREEN).positions() {
            let (left, top) = (u32::from(place.x) * width, u32::from(place.y) * height);
            let pixel = |x, y| shown[((top + y) * u32::from(SCREEN.width) * width + left + x) as usize];
            let protocol = self.protocol;
            let is_board = BOARD_AREA.contains(place) && !frame.dialog.contains(place);
            let Some(expected) = expected.as_ref().filter(|_| is_board) else {
                assert!(grid(width, height).all(|(x, y)| pixel(x, y).is_none()), "{protocol:?}: pixels at {place}");
                continue;
            };
            let error = |(x, y)| {
                let wanted = color_of(expected, left + x - 3 * width, top + y - height);
                let got = pixel(x, y).unwrap_or_else(|| panic!("{protocol:?}: a hole at {place}"));
                (0..3).map(|channel| u32::from(got[channel].abs_diff(wanted[channel]))).max().unwrap_or(0)
            };
            // Sixel has fewer colours, and a curve is smoothed a little differently where a square cuts it.
            let mean = grid(width, height).map(error).sum::<u32>() / (width * height);
            assert!(mean <= 8, "{protocol:?}: the cell at {place} is wrong by {mean} levels");
            assert_eq!(self.terminal.text_at(place).trim(), "");
        }
        assert!(frame.dialog.positions().step_by(2).all(|place| self.terminal.text_at(place) == "x"));
    }
}

#[test]
fn a_move_sends_only_its_own_squares_and_those_of_the_move_before() {
    for protocol in PROTOCOLS {
        let mut display = Display::new(protocol, CELL);
        assert_eq!(display.show(&Frame::after("e4")), 64.0);
        assert_eq!(display.show(&Frame::after("e4 Nf6")), 4.0);
    }
}

#[test]
fn text_that_changes_beside_the_board_sends_no_pixels_and_erases_none() {
    for protocol in PROTOCOLS {
        let mut display = Display::new(protocol, CELL);
        display.show(&Frame::after("e4"));
        for label in ["0:59", "好好", ""] {
            assert_eq!(display.show(&Frame { label, ..Frame::after("e4") }), 0.0);
        }
    }
}

#[test]
fn the_terminal_ends_up_with_each_frame_whatever_moves_and_dialogs_came_before() {
    let games = ["", "e4", "e4 f5 Qh5+?!", "d4 d5 c4!! dxc4??"].map(Frame::after);
    for protocol in PROTOCOLS {
        let (mut display, mut dice) = (Display::new(protocol, CELL), fastrand::Rng::with_seed(5));
        let mut frame = games[0].clone();
        for _ in 0..40 {
            let (from, to) = (Square::at(dice.u8(..64)), Square::at(dice.u8(..64)));
            match (dice.u8(..10), &mut frame.scene) {
                (0..2, _) | (_, None) => frame.scene = games[dice.usize(..4)].scene.clone(),
                (2..5, _) => frame.dialog = Rect::new(dice.u16(..20), dice.u16(..9), dice.u16(..16), dice.u16(..9)),
                (5..7, Some(scene)) => scene.marks = vec![Mark { ink: Ink::Red, from, to }],
                (7, Some(scene)) => scene.cursor = Some(from),
                (8, Some(scene)) => scene.bottom_side = !scene.bottom_side,
                _ => frame.scene = None,
            }
            display.show(&frame);
        }
    }
}

#[test]
fn a_board_too_large_for_one_sixel_image_or_one_kitty_command_arrives_whole() {
    for protocol in [Protocol::Sixel, Protocol::Kitty] {
        assert_eq!(Display::new(protocol, CellPixels { width: 32, height: 64 }).show(&Frame::after("e4")), 64.0);
    }
}

#[test]
fn leaving_deletes_kittys_images_and_coming_back_sends_them_again() {
    let (mut display, mut bytes) = (Display::new(Protocol::Kitty, CELL), Vec::new());
    display.show(&Frame::after("e4"));
    display.frames.forget(&mut bytes).unwrap();
    display.terminal.receive(&bytes);
    assert!(display.terminal.images.is_empty());
    assert_eq!(display.show(&Frame::after("e4")), 64.0);
}

#[test]
fn a_sixel_board_is_sent_whole_once_after_a_change_of_focus() {
    let mut display = Display::new(Protocol::Sixel, CELL);
    display.show(&Frame::after("e4"));
    display.frames.picture.on_focus_change();
    assert_eq!([(); 2].map(|()| display.show(&Frame::after("e4"))), [64.0, 0.0]);
}
