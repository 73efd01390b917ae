//! Where the pieces stand, under no rules at all.

use super::{Bitboard, Color, Piece, PieceKind, Square, attacks, zobrist};

/// Any arrangement of pieces. The fields are private so that the sets and the hash stay in step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
    hash: u64,
}

impl Board {
    #[inline(always)]
    pub fn kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.side(color) & self.kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// Bishops and queens of both sides.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.kind(PieceKind::Bishop) | self.kind(PieceKind::Queen)
    }

    /// Rooks and queens of both sides.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.kind(PieceKind::Rook) | self.kind(PieceKind::Queen)
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> Option<PieceKind> {
        if self.occupied().has(square) { Some(self.kind_or_pawn_at(square)) } else { None }
    }

    #[inline(always)]
    fn kind_or_pawn_at(&self, square: Square) -> PieceKind {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        // The three bits of the kind's index, read without a branch.
        let [_, knights, bishops, rooks, queens, kings] = self.by_kind;
        let bit = |set: Bitboard| usize::from(set.has(square));
        let index = bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2;
        [Pawn, Knight, Bishop, Rook, Queen, King, King, King][index]
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.side(Color::White).has(square) { Color::White } else { Color::Black };
        self.kind_at(square).map(|kind| kind.of(color))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Puts `piece` on `square`, or empties it, and returns what stood there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let old = self.piece_at(square);
        for changed in [old, piece].into_iter().flatten() {
            self.toggle(changed, square);
        }
        old
    }

    /// The square must be empty or hold exactly `piece`.
    #[inline(always)]
    pub(super) fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind.index()] ^= square.bit();
        self.by_color[piece.color.index()] ^= square.bit();
        self.hash ^= zobrist::piece(piece, square);
    }

    /// Moves `piece` and takes any enemy on `to`, with no branch on whether there is one.
    #[inline(always)]
    pub(super) fn carry(&mut self, piece: Piece, from: Square, to: Square) {
        let (victim, taken) = (self.kind_or_pawn_at(to).of(!piece.color), self.side(!piece.color) & to.bit());
        self.by_kind[victim.kind.index()] ^= taken;
        self.by_color[victim.color.index()] ^= taken;
        self.by_kind[piece.kind.index()] ^= from.bit() | to.bit();
        self.by_color[piece.color.index()] ^= from.bit() | to.bit();
        self.hash ^= zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
        self.hash ^= std::hint::select_unpredictable(taken.any(), zobrist::piece(victim, to), 0);
    }

    /// Pieces of both sides that attack `square`, were `occupied` the squares that block.
    #[inline(always)]
    pub fn attackers_through(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn)
            | attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn)
            | attacks::knight(square) & self.kind(PieceKind::Knight)
            | attacks::king(square) & self.kind(PieceKind::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    #[inline(always)]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        self.attackers_through(square, self.occupied()) & self.side(by)
    }

    /// "the bishop on b4", or "the rook on e1 and the knight on f6".
    pub fn describe(&self, squares: Bitboard) -> String {
        let named = squares.into_iter().filter_map(|square| Some(format!("the {} on {square}", self.kind_at(square)?)));
        crate::text::join_words(named, "and")
    }
}
