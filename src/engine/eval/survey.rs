//! Who attacks what, gathered once for the whole evaluation, and the geometry that its parts share.

use crate::chess::{Bitboard, Board, ByColor, Color, File, PieceKind, Position, Square, attacks};

pub const PIECES: [PieceKind; 4] = [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen];

/// What one side has and attacks.
pub struct Forces {
    pub king: Square,
    pub pawns: Bitboard,
    /// The king's neighbourhood, moved off the rim so that it always has nine squares.
    pub king_zone: Bitboard,
    pub by_kind: [Bitboard; 6],
    pub attacked: Bitboard,
    pub attacked_twice: Bitboard,
    /// How many pieces bear on the enemy king's zone, and how many squares of it each kind hits.
    pub king_attackers: usize,
    pub zone_hits: [i32; 4],
}

impl Forces {
    #[inline(always)]
    fn new(position: &Position, us: Color) -> Forces {
        let (king, pawns) = (position.king(us), position.board().pieces(us, PieceKind::Pawn));
        let centre = Square::at((king.rank().index().clamp(1, 6) * 8 + king.file().index().clamp(1, 6)) as u8);
        let (by_pawns, by_king) = (attacks::pawns(us, pawns), attacks::king(king));
        let by_two_pawns = (west(pawns) & east(pawns)).shifted(us.forward());
        let none = Bitboard::EMPTY;
        Forces {
            king,
            pawns,
            king_zone: attacks::king(centre) | centre.bit(),
            by_kind: [by_pawns, none, none, none, none, by_king],
            attacked: by_pawns | by_king,
            attacked_twice: by_two_pawns | by_pawns & by_king,
            king_attackers: 0,
            zone_hits: [0; 4],
        }
    }

    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }
}

pub struct Survey<'a> {
    pub position: &'a Position,
    pub board: &'a Board,
    pub forces: ByColor<Forces>,
}

impl Survey<'_> {
    /// Knows the attacks of pawns and kings; counting the pieces adds theirs.
    #[inline(always)]
    pub fn new(position: &Position) -> Survey<'_> {
        let forces = ByColor { white: Forces::new(position, Color::White), black: Forces::new(position, Color::Black) };
        Survey { position, board: position.board(), forces }
    }
}

/// A side's knights, bishops, rooks and queens.
#[inline(always)]
pub fn officers(board: &Board, side: Color) -> Bitboard {
    board.side(side) & !board.kind(PieceKind::Pawn) & !board.kind(PieceKind::King)
}

#[inline(always)]
pub fn size(set: Bitboard) -> i32 {
    set.len() as i32
}

#[inline(always)]
fn west(set: Bitboard) -> Bitboard {
    (set & !File::A.squares()).shifted(-1)
}

#[inline(always)]
fn east(set: Bitboard) -> Bitboard {
    (set & !File::H.squares()).shifted(1)
}

#[inline(always)]
pub fn beside(set: Bitboard) -> Bitboard {
    west(set) | east(set)
}

/// Every square in front of one of `set`, as `side` moves.
#[inline(always)]
pub fn ahead(side: Color, set: Bitboard) -> Bitboard {
    let mut span = set.shifted(side.forward());
    span |= span.shifted(side.forward());
    span |= span.shifted(2 * side.forward());
    span | span.shifted(4 * side.forward())
}

/// A set given for White, as it is for `side`.
#[inline(always)]
pub fn seen_by(side: Color, squares: u64) -> Bitboard {
    Bitboard(side.pick(squares, squares.swap_bytes()))
}

#[inline(always)]
pub fn rank_for(side: Color, square: Square) -> usize {
    square.rank().index() ^ side.pick(0, 7)
}

#[inline(always)]
pub fn from_edge(file: File) -> usize {
    file.index().min(7 - file.index())
}

#[inline(always)]
pub fn distance(a: Square, b: Square) -> usize {
    usize::from(a.distance(b))
}
