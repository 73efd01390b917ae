//! Where everything goes on the screen. Drawing and mouse hits both read this.

use ratatui::layout::{Position as Cell, Rect, Size};

use crate::app::core::{ColorDepth, Core};
use crate::app::widgets::{Room, inside};
use crate::chess::{Color, File, Rank, Square};
use crate::settings::Rendering;

const NARROWEST_SIDE: u16 = 30;
/// Spare room this wide is parted into two columns.
const TWO_SIDE_COLUMNS: u16 = 84;
/// The heights of Status and Material with all their rows, and with one line each.
const WHOLE_HEADS: [u16; 2] = [4, 5];
const SHRUNK_HEADS: [u16; 2] = [3, 3];
/// Moves keeps five lines, whatever the panels want.
const LOWEST_MOVES_PANE: u16 = 7;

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

    /// Returns the middle of `cell`, in squares rightwards and downwards from the top left corner of the board.
    pub fn point_of(&self, cell: Cell) -> (f32, f32) {
        let along = |at: u16, start: u16, size: u16| (f32::from(at) + 0.5 - f32::from(start)) / f32::from(size);
        (along(cell.x, self.squares.x, self.square.width), along(cell.y, self.squares.y, self.square.height))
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
pub(super) struct Layout {
    pub board: BoardLayout,
    pub tabs: Rect,
    pub status: Rect,
    pub material: Rect,
    pub moves: Rect,
    pub message: Rect,
    pub hints: Rect,
}

/// Cuts up to `height` rows off the top of `area`, or nothing if a pane would have no room for text.
fn take_top(area: &mut Rect, height: u16) -> Rect {
    let height = if height.min(area.height) >= 3 { height.min(area.height) } else { 0 };
    let top = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
    top
}

/// Returns the board's place; none if the terminal is too small even for a bare board.
pub(crate) fn board(core: &Core) -> Option<BoardLayout> {
    Columns::of(core, false).map(|columns| columns.layout.board)
}

/// The first half of the layout: the board and the columns. The heights beside the board depend on the panels' rows.
pub(super) struct Columns {
    layout: Layout,
    /// The column of Moves. Unless the screen is wide, Status and Material are still to be cut from its top.
    side: Rect,
    /// On a wide screen, Status and Material stand side by side above the rest.
    is_wide: bool,
    /// A column for the panels alone.
    own_column: Option<Rect>,
    shows_moves: bool,
}

/// Parts `area` into a left and a slightly wider right column.
fn halves(area: Rect) -> [Rect; 2] {
    let left = Rect { width: area.width * 9 / 20, ..area };
    [left, Rect { x: left.right(), width: area.width - left.width, ..area }]
}

impl Columns {
    pub fn of(core: &Core, has_tall_panel: bool) -> Option<Columns> {
        let Size { width, height } = core.size;
        if width < SMALLEST.width || height < SMALLEST.height {
            return None;
        }
        let hint_rows = u16::from(height > SMALLEST.height);
        let tab_rows = u16::from(core.tab_count() > 1 && height > SMALLEST.height + 1);
        let body = Rect::new(0, tab_rows, width, height - 1 - hint_rows - tab_rows);
        let rendering = core.settings.board.rendering(&core.terminal, core.colors != ColorDepth::None);
        let board = place_board(body, core.tab.view.bottom_side, rendering);
        let left = board.pane.map_or(width, Rect::right);
        let mut side = Rect { x: left, width: width - left, ..body };
        if side.width < NARROWEST_SIDE {
            side = Rect::default();
        }
        let (shows_moves, is_wide) = (core.tab.activity.shows_moves(), side.width >= TWO_SIDE_COLUMNS);
        let [status, material] = if is_wide { halves(take_top(&mut side, WHOLE_HEADS[1])) } else { Default::default() };
        let mut own_column = None;
        if is_wide && has_tall_panel && shows_moves {
            let [left, right] = halves(side);
            (side, own_column) = (left, Some(right));
        }
        let layout = Layout {
            board,
            tabs: Rect::new(0, 0, width, tab_rows),
            status,
            material,
            moves: Rect::default(),
            message: Rect::new(1, body.bottom(), width - 1, 1),
            hints: Rect::new(1, body.bottom() + 1, width - 1, hint_rows),
        };
        Some(Columns { layout, side, is_wide, own_column, shows_moves })
    }

    /// Returns the height that is left for panels under Status and Material of these heights.
    fn left_for_panels(&self, [status, material]: [u16; 2]) -> u16 {
        if let Some(column) = self.own_column {
            return column.height;
        }
        let heads = if self.is_wide { 0 } else { status + material };
        let moves = if self.shows_moves { LOWEST_MOVES_PANE.max(self.side.height.saturating_sub(8) / 2) } else { 0 };
        self.side.height.saturating_sub(heads + moves)
    }

    /// Returns none if there is no column for panels.
    pub fn panel_room(&self) -> Option<Room> {
        let column = self.own_column.unwrap_or(self.side);
        let width = inside(Rect { height: 3, ..column }).width.into();
        let height = self.left_for_panels(SHRUNK_HEADS).saturating_sub(2).max(1).into();
        (column.width > 0).then_some(Room { width, height, is_own_column: self.own_column.is_some() })
    }

    /// Shares out the heights, given how many rows each panel has. Returns the panels' areas beside the layout.
    pub fn place(mut self, rows: impl Iterator<Item = usize>) -> (Layout, Vec<Rect>) {
        let wanted: Vec<u16> = rows.map(|rows| rows.clamp(1, 200) as u16 + 2).collect();
        // With no panel at all, the one spare row stands for Moves having its own share.
        let has_room = wanted.iter().sum::<u16>().max(1) <= self.left_for_panels(WHOLE_HEADS);
        let heads = if has_room { WHOLE_HEADS } else { SHRUNK_HEADS };
        let mut heights = share(&wanted, self.left_for_panels(heads));
        if !self.is_wide {
            [self.layout.status, self.layout.material] = heads.map(|height| take_top(&mut self.side, height));
        }
        if self.own_column.is_none() && self.shows_moves {
            let rest = self.side.height.saturating_sub(heights.iter().sum());
            self.layout.moves = take_top(&mut self.side, rest);
        } else if let Some(last) = heights.last_mut() {
            *last = u16::MAX;
            if self.own_column.is_some() {
                self.layout.moves = self.side;
            }
        }
        let mut column = self.own_column.unwrap_or(self.side);
        (self.layout, heights.into_iter().map(|height| take_top(&mut column, height)).collect())
    }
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

fn place_board(body: Rect, bottom_side: Color, rendering: Rendering) -> BoardLayout {
    let pane_of = |square: Size| Size::new(8 * square.width + 5, 8 * square.height + 3);
    let fits = |square: &Size, beside: u16| {
        pane_of(*square).width + beside <= body.width && pane_of(*square).height <= body.height
    };
    let largest =
        |beside: u16| rendering.square_sizes().into_iter().map(Size::from).find(|square| fits(square, beside));
    let Some(square) = largest(NARROWEST_SIDE + 4).or_else(|| largest(NARROWEST_SIDE)).or_else(|| largest(0)) else {
        let squares = Rect::new(2, body.y, 24, 8);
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
    let is_raised = square.height == 2 && rendering.has_characters_in_two_rows() && spare > 0;
    let (spare, above) = (spare - u16::from(is_raised), 1 + u16::from(is_raised));
    let pane = Rect { width: pane_of(square).width, ..body };
    let squares =
        Rect::new(3, body.y + above + if spare >= 2 { spare / 2 } else { 0 }, 8 * square.width, 8 * square.height);
    // With no rows to spare, the names go on the border.
    let on_border = |y: u16| Rect::new(11, y, pane.width - 13, 1);
    let name_rows = [
        if spare < 2 { on_border(pane.y) } else { Rect { y: squares.y - above, height: 1, ..squares } },
        if spare < 1 { on_border(pane.bottom() - 1) } else { Rect { y: squares.bottom() + 1, height: 1, ..squares } },
    ];
    BoardLayout { pane: Some(pane), squares, square, is_raised, bottom_side, name_rows: Some(name_rows) }
}
