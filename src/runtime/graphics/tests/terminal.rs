//! A terminal for tests. It decodes the three protocols as their specifications say, and knows the colour of each pixel.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use ratatui::layout::{Position, Size};
use tiny_skia::Pixmap;

use crate::settings::CellPixels;

pub type Rgb = [u8; 3];

/// What an image shows at each pixel of the screen that it covers.
type Placement = Vec<((u32, u32), Rgb)>;

pub struct Terminal {
    pub text: vt100::Parser,
    cell: (u32, u32),
    width: u32,
    /// Sixel and iTerm2 pictures, which are part of their cells: text erases them.
    in_cells: Vec<Option<Rgb>>,
    /// kitty's images by number. They lie over the text until they are deleted, whatever is written or cleared.
    pub images: BTreeMap<u32, (Pixmap, Placement)>,
    upload: Option<(u32, Vec<u8>)>,
    /// How many pixels have been sent in all.
    pub received: usize,
}

impl Terminal {
    pub fn new(size: Size, cell: CellPixels) -> Terminal {
        let cell = (u32::from(cell.width), u32::from(cell.height));
        let (width, height) = (u32::from(size.width) * cell.0, u32::from(size.height) * cell.1);
        Terminal {
            text: vt100::Parser::new(size.height, size.width, 0),
            cell,
            width,
            in_cells: vec![None; (width * height) as usize],
            images: BTreeMap::new(),
            upload: None,
            received: 0,
        }
    }

    /// Row by row, with none where no picture is.
    pub fn pixels(&self) -> Vec<Option<Rgb>> {
        let mut pixels = self.in_cells.clone();
        for &((x, y), color) in self.images.values().flat_map(|(_, placement)| placement) {
            pixels[(y * self.width + x) as usize] = Some(color);
        }
        pixels
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let mut rest = std::str::from_utf8(bytes).expect("text");
        while let Some(first) = rest.chars().next() {
            let string =
                |start: &str, end: &str| rest.strip_prefix(start).map(|body| body.split_once(end).expect("an end"));
            if let Some((body, after)) = string("\x1b_G", "\x1b\\") {
                self.kitty(body);
                rest = after;
            } else if let Some((body, after)) = string("\x1bP", "\x1b\\") {
                self.sixel(body);
                rest = after;
            } else if let Some((body, after)) = string("\x1b]1337;File=", "\x07") {
                self.iterm2(body);
                rest = after;
            } else {
                let is_control = first == '\x1b';
                let length =
                    if is_control { 1 + rest.find(char::is_alphabetic).expect("an end") } else { first.len_utf8() };
                if rest.starts_with("\x1b[2J") {
                    self.in_cells.fill(None);
                } else if !is_control {
                    let (left, top) = self.cursor();
                    for (x, y) in grid(self.cell.0, self.cell.1) {
                        self.in_cells[((top + y) * self.width + left + x) as usize] = None;
                    }
                }
                self.text.process(&rest.as_bytes()[..length]);
                rest = &rest[length..];
            }
        }
    }

    pub fn text_at(&self, cell: Position) -> &str {
        self.text.screen().cell(cell.y, cell.x).expect("a cell").contents()
    }

    /// In pixels.
    fn cursor(&self) -> (u32, u32) {
        let (row, column) = self.text.screen().cursor_position();
        (u32::from(column) * self.cell.0, u32::from(row) * self.cell.1)
    }

    fn paint_at_cursor(&mut self, x: u32, y: u32, color: Rgb) {
        let (left, top) = self.cursor();
        self.in_cells[((top + y) * self.width + left + x) as usize] = Some(color);
        self.received += 1;
    }

    fn kitty(&mut self, command: &str) {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let keys = pairs(keys, ',');
        let number = |key: &str| keys[key].parse::<u32>().expect("a number");
        assert_eq!(keys["q"], "2", "the terminal would answer");
        assert!(payload.len() <= 4096 && payload.len() % 4 == 0);
        assert_eq!(self.upload.is_some(), !keys.contains_key("a"), "only chunks may follow a chunk");
        match keys.get("a").copied() {
            Some("d") => {
                assert_eq!(keys["d"], "I");
                self.images.remove(&number("i"));
            }
            Some("p") => {
                assert_eq!((number("w"), number("h")), (number("c") * self.cell.0, number("r") * self.cell.1));
                let (left, top) = self.cursor();
                let (image, placement) = self.images.get_mut(&number("i")).expect("an image that was sent");
                let shown = |(x, y)| ((left + x, top + y), color_of(image, number("x") + x, number("y") + y));
                placement.extend(grid(number("w"), number("h")).map(shown));
            }
            Some("t") | None => {
                let (image, mut data) = self.upload.take().unwrap_or_else(|| {
                    assert_eq!(keys["f"], "100");
                    (number("i"), Vec::new())
                });
                data.extend(payload.bytes());
                if number("m") == 1 {
                    self.upload = Some((image, data));
                } else {
                    let pixels = Pixmap::decode_png(&BASE64.decode(&data).expect("base64")).expect("a PNG");
                    self.received += pixels.pixels().len();
                    self.images.insert(image, (pixels, Vec::new()));
                }
            }
            Some(other) => panic!("unknown action {other}"),
        }
    }

    fn iterm2(&mut self, command: &str) {
        let (keys, payload) = command.split_once(':').expect("a payload");
        let (keys, file) = (pairs(keys, ';'), BASE64.decode(payload.as_bytes()).expect("base64"));
        let number = |key: &str| keys[key].parse::<u32>().expect("a number");
        let image = Pixmap::decode_png(&file).expect("a PNG");
        assert_eq!((number("inline"), number("size") as usize), (1, file.len()));
        assert_eq!((image.width(), image.height()), (number("width") * self.cell.0, number("height") * self.cell.1));
        grid(image.width(), image.height()).for_each(|(x, y)| self.paint_at_cursor(x, y, color_of(&image, x, y)));
    }

    fn sixel(&mut self, command: &str) {
        let mut rest = command.strip_prefix("0;1;0q").expect("a see-through background");
        let (mut palette, mut color, mut size) = (BTreeMap::new(), [0; 3], (0, 0));
        let (mut x, mut y, mut repeats) = (0, 0, 1);
        while let Some((symbol, after)) = rest.split_at_checked(1) {
            let digits = after.find(|next: char| !next.is_ascii_digit() && next != ';').unwrap_or(after.len());
            let numbers: Vec<u32> = after[..digits].split(';').filter_map(|number| number.parse().ok()).collect();
            rest = &after[digits..];
            match (symbol.as_bytes()[0], &numbers[..]) {
                (b'"', &[1, 1, width @ ..=1000, height @ ..=1000]) => size = (width, height),
                (b'#', &[entry @ ..=255, 2, red, green, blue]) => {
                    palette.insert(entry, [red, green, blue].map(|percent| (percent * 255 / 100) as u8));
                }
                (b'#', [entry]) => color = palette[entry],
                (b'!', &[count]) => repeats = count,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (symbol @ b'?'..=b'~', []) => {
                    for (column, row) in grid(repeats, 6).filter(|(_, row)| (symbol - b'?') >> row & 1 == 1) {
                        assert!(x + column < size.0 && y + row < size.1, "a pixel outside the image");
                        self.paint_at_cursor(x + column, y + row, color);
                    }
                    (x, repeats) = (x + repeats, 1);
                }
                _ => panic!("not sixel data: {symbol}{numbers:?}"),
            }
        }
    }
}

pub fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn color_of(image: &Pixmap, x: u32, y: u32) -> Rgb {
    assert!(x < image.width());
    let pixel = image.pixel(x, y).expect("a pixel inside the image");
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn pairs(text: &str, separator: char) -> BTreeMap<&str, &str> {
    text.split(separator).map(|pair| pair.split_once('=').expect("a key and a value")).collect()
}
