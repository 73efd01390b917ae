//! Where everything goes on the screen. Drawing and mouse hits both read this.

use ratatui::layout::{Margin, Position as Cell, Rect, Size};

use super::Model;
use crate::chess::{Color, File, Rank, Square};

/// The cells of one square, largest first.
const SQUARE_SIZES: [Size; 5] = [Size::new(12, 6), Size::new(8, 4), Size::new(6, 3), Size::new(5, 2), Size::new(3, 1)];
const NARROWEST_SIDE: u16 = 30;
/// Spare room this wide gets a third column for panels.
const TWO_SIDE_COLUMNS: u16 = 84;
const STATUS_HEIGHT: u16 = 4;
const MATERIAL_HEIGHT: u16 = 5;
const FEWEST_MOVE_ROWS: u16 = 5;
/// The message line and the hint bar.
const FOOTER_HEIGHT: u16 = 2;
pub(crate) const SMALLEST: Size = Size::new(26, 10);

#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardLayout {
    /// With its border; none for a bare board.
    pub pane: Option<Rect>,
    pub squares: Rect,
    pub square: Size,
    /// Squares two rows high start half a row early, which centres their glyph. That takes one more row, on top.
    pub is_raised: bool,
    pub bottom_side: Color,
    /// The rows for the players' names, above and below.
    pub name_rows: Option<[Rect; 2]>,
}

impl BoardLayout {
    pub fn cells_of(&self, square: Square) -> Rect {
        let (file, rank) = (square.file().index() as u16, square.rank().index() as u16);
        let (column, row) = self.bottom_side.pick((file, 7 - rank), (7 - file, rank));
        let Size { width, height } = self.square;
        Rect::new(self.squares.x + column * width, self.squares.y + row * height, width, height)
    }

    pub fn square_at(&self, cell: Cell) -> Option<Square> {
        self.squares.contains(cell).then(|| {
            let column = ((cell.x - self.squares.x) / self.square.width) as u8;
            let row = ((cell.y - self.squares.y) / self.square.height) as u8;
            let (file, rank) = self.bottom_side.pick((column, 7 - row), (7 - column, row));
            Square::new(File::at(file), Rank::at(rank))
        })
    }
}

/// Panes that do not fit are empty rectangles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// None if the terminal is too small even for a bare board.
    pub board: Option<BoardLayout>,
    pub status: Rect,
    pub material: Rect,
    pub moves: Rect,
    /// One for each of the model's panels.
    pub panels: Vec<Rect>,
    pub message: Rect,
    pub hints: Rect,
}

/// The text area of a bordered pane.
pub(crate) fn inside(pane: Rect) -> Rect {
    pane.inner(Margin::new(2, 1))
}

/// Cuts up to `height` rows off the top of `area`, or nothing if a pane would have no room for text.
fn take_top(area: &mut Rect, height: u16) -> Rect {
    let height = Some(height.min(area.height)).filter(|&height| height >= 3).unwrap_or(0);
    let top = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
    top
}

pub(crate) fn layout(model: &Model) -> Layout {
    let Size { width, height } = model.size;
    if width < SMALLEST.width || height < SMALLEST.height {
        return Layout::default();
    }
    let hint_rows = u16::from(height > SMALLEST.height);
    let body = Rect::new(0, 0, width, height - 1 - hint_rows);
    let board = place_board(body, model.bottom_side);
    let mut layout = Layout {
        board: Some(board),
        message: Rect::new(1, body.height, width - 1, 1),
        hints: Rect::new(1, body.height + 1, width - 1, hint_rows),
        ..Layout::default()
    };
    let panels = model.panels();
    layout.panels = vec![Rect::default(); panels.len()];
    let left = board.pane.map_or(width, Rect::right);
    let mut side = Rect { x: left, width: width - left, ..body };
    if side.width < NARROWEST_SIDE {
        return layout;
    }

    let mut own_column = (side.width >= TWO_SIDE_COLUMNS && !panels.is_empty() && model.shows_moves()).then(|| {
        let whole = side;
        side.width = whole.width * 9 / 20;
        Rect { x: side.right(), width: whole.width - side.width, ..whole }
    });
    layout.status = take_top(&mut side, STATUS_HEIGHT);
    layout.material = take_top(&mut side, MATERIAL_HEIGHT);
    let column = own_column.unwrap_or(side);
    let wanted: Vec<u16> = panels
        .iter()
        .map(|panel| (panel.rows)(model, inside(column).width.into()).len().clamp(1, 200) as u16 + 2)
        .collect();
    let reserved = if own_column.is_none() { kept_for_moves(model, side.height) } else { 0 };
    let mut heights = share(&wanted, column.height.saturating_sub(reserved));
    if own_column.is_none() && model.shows_moves() {
        let rest = side.height - heights.iter().sum::<u16>();
        layout.moves = take_top(&mut side, rest);
    } else if let Some(last) = heights.last_mut() {
        *last = u16::MAX;
        layout.moves = if own_column.is_some() { side } else { Rect::default() };
    }
    layout.panels =
        heights.into_iter().map(|height| take_top(own_column.as_mut().unwrap_or(&mut side), height)).collect();
    layout
}

/// Of the `shared` rows under Material.
fn kept_for_moves(model: &Model, shared: u16) -> u16 {
    if model.shows_moves() { FEWEST_MOVE_ROWS.max(shared / 3) } else { 0 }
}

/// The rows of text that a lone panel can count on, for one that fits its rows to its room.
pub(crate) fn panel_room(model: &Model) -> usize {
    let shared = model.size.height.saturating_sub(FOOTER_HEIGHT + STATUS_HEIGHT + MATERIAL_HEIGHT);
    let pane = Rect::new(0, 0, NARROWEST_SIDE, shared.saturating_sub(kept_for_moves(model, shared)));
    inside(pane).height.max(1).into()
}

/// Trims the tallest until all fit in `room`; if even three rows each are too many, the last ones go.
fn share(wanted: &[u16], room: u16) -> Vec<u16> {
    let mut heights = wanted.to_vec();
    heights.iter_mut().skip(usize::from(room / 3)).for_each(|height| *height = 0);
    while heights.iter().sum::<u16>() > room
        && let Some(tallest) = heights.iter_mut().max()
    {
        *tallest -= 1;
    }
    heights
}

fn place_board(body: Rect, bottom_side: Color) -> BoardLayout {
    let pane_of = |square: Size| Size::new(8 * square.width + 5, 8 * square.height + 3);
    let fits = |square: &Size, beside: u16| {
        pane_of(*square).width + beside <= body.width && pane_of(*square).height <= body.height
    };
    let largest = |beside: u16| SQUARE_SIZES.into_iter().find(|square| fits(square, beside));
    let Some(square) = largest(NARROWEST_SIDE + 4).or_else(|| largest(NARROWEST_SIDE)).or_else(|| largest(0)) else {
        let squares = Rect::new(2, 0, 24, 8);
        return BoardLayout {
            pane: None,
            squares,
            square: Size::new(3, 1),
            is_raised: false,
            bottom_side,
            name_rows: None,
        };
    };
    let spare = body.height - pane_of(square).height;
    let is_raised = square.height == 2 && spare > 0;
    let (spare, above) = (spare - u16::from(is_raised), 1 + u16::from(is_raised));
    let pane = Rect { width: pane_of(square).width, ..body };
    let squares = Rect::new(3, above + if spare >= 2 { spare / 2 } else { 0 }, 8 * square.width, 8 * square.height);
    // With no rows to spare, the names go on the border.
    let on_border = |y: u16| Rect::new(11, y, pane.width - 13, 1);
    let name_rows = [
        if spare < 2 { on_border(0) } else { Rect { y: squares.y - above, height: 1, ..squares } },
        if spare < 1 { on_border(pane.bottom() - 1) } else { Rect { y: squares.bottom() + 1, height: 1, ..squares } },
    ];
    BoardLayout { pane: Some(pane), squares, square, is_raised, bottom_side, name_rows: Some(name_rows) }
}
