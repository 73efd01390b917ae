//! A board as plain data: everything that a picture of it shows, and nothing about how it is painted.

use crate::chess::{Bitboard, Board, Color, Square};
use crate::game::{FreeBoard, Game, Mark, Nag, NodeId, Tags};

/// A comment can hold any number of marks, but a board with more than this shows nothing useful.
const MOST_MARKS: usize = 64;

/// What a board shows. Every renderer, on the screen and on paper, starts from one of these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub pieces: Board,
    /// The side whose first rank is at the bottom.
    pub bottom_side: Color,
    /// Whether the files and ranks are written inside the squares at the edge.
    pub has_coordinates: bool,
    /// The two squares of the move that led here.
    pub last_move: Bitboard,
    /// The piece in hand, or all the pieces that a half-typed move could mean.
    pub selected: Bitboard,
    /// Where the selected pieces can go.
    pub destinations: Bitboard,
    /// The pieces that stand in the way of a refused move.
    pub culprits: Bitboard,
    /// The square of a king that is in check.
    pub check: Option<Square>,
    pub cursor: Option<Square>,
    /// Arrows and marked squares. Later ones lie on top.
    pub marks: Vec<Mark>,
    pub badge: Option<Badge>,
    pub drag: Option<Drag>,
}

/// The judgement of a move, such as `??`, shown on the square where the move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Badge {
    pub square: Square,
    /// One of the six symbols for which `Nag::judges_move` holds.
    pub judgement: Nag,
}

/// A piece that the mouse is carrying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drag {
    pub from: Square,
    /// Where the pointer is, in squares rightwards and downwards from the top left corner of the board as it is seen.
    pub pointer: (f32, f32),
}

/// The side that a game's `Orientation` tag puts at the bottom, or else White; with `is_flipped`, the other side.
pub(crate) fn bottom_side(tags: &Tags, is_flipped: bool) -> Color {
    let is_black = tags.get("Orientation").is_some_and(|side| side.trim().eq_ignore_ascii_case("black"));
    if is_black == is_flipped { Color::White } else { Color::Black }
}

impl Scene {
    /// Shows the pieces and nothing else.
    pub fn new(pieces: Board, bottom_side: Color) -> Scene {
        Scene {
            pieces,
            bottom_side,
            has_coordinates: false,
            last_move: Bitboard::EMPTY,
            selected: Bitboard::EMPTY,
            destinations: Bitboard::EMPTY,
            culprits: Bitboard::EMPTY,
            check: None,
            cursor: None,
            marks: Vec::new(),
            badge: None,
            drag: None,
        }
    }

    /// Shows the position after `node`, with the move that led to it, that move's judgement, any check, and the marks
    /// in the move's comment.
    pub fn of_node(game: &Game, node: NodeId, bottom_side: Color) -> Scene {
        let (position, mv, notes) = (game.position(node), game.mv(node), game.notes(node));
        let mut scene = Scene::new(*position.board(), bottom_side);
        scene.check = position.is_check().then(|| position.king(position.turn()));
        scene.marks = notes.marks().take(MOST_MARKS).collect();
        if !mv.is_null() {
            scene.last_move = mv.from().bit() | mv.destination().bit();
            scene.badge = notes.judgement().map(|judgement| Badge { square: mv.destination(), judgement });
        }
        scene
    }

    /// Shows an arrangement with the marks in its comment.
    pub fn of_free_board(board: &FreeBoard, bottom_side: Color) -> Scene {
        Scene { marks: board.notes.marks().take(MOST_MARKS).collect(), ..Scene::new(board.setup.board, bottom_side) }
    }

    /// Keeps only the pieces and the marks. In grey, a tint would look like a square of the wrong colour.
    pub fn without_highlights(self) -> Scene {
        Scene { marks: self.marks, ..Scene::new(self.pieces, self.bottom_side) }
    }

    /// The marks to paint. Of several on the same squares only the first counts, as their colours would mix.
    pub fn visible_marks(&self) -> Vec<Mark> {
        let mut visible: Vec<Mark> = Vec::new();
        for &mark in &self.marks {
            if !visible.iter().any(|other| (other.from, other.to) == (mark.from, mark.to)) {
                visible.push(mark);
            }
        }
        visible
    }

    /// The column and the row in which `square` is seen, counted from 0 at the top left.
    pub fn place_of(&self, square: Square) -> (u8, u8) {
        let (file, rank) = (square.file().index() as u8, square.rank().index() as u8);
        self.bottom_side.pick((file, 7 - rank), (7 - file, rank))
    }
}
