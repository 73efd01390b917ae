//! The random keys whose exclusive-or identifies a position.

use super::{Bitboard, Color, Piece, Square};

/// The `index`th output of the SplitMix64 generator.
const fn key(index: usize) -> u64 {
    let mut z = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// Twelve rows for the pieces, then one for the en-passant square.
static KEYS: [[u64; 64]; 13] = {
    let (mut keys, mut index) = ([[0; 64]; 13], 0);
    while index < 13 * 64 {
        keys[index / 64][index % 64] = key(index);
        index += 1;
    }
    keys
};

const BLACK_TO_MOVE: u64 = key(13 * 64);

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.color.index() * 6 + piece.kind.index()][square.index()]
}

#[inline(always)]
pub fn turn(color: Color) -> u64 {
    color.pick(0, BLACK_TO_MOVE)
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    KEYS[12][square.index()]
}

/// Mixes the rooks' squares as two bytes, which spares a loop at every node of a search.
#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    (rooks.0.rotate_left(8) & 0xffff).wrapping_mul(key(13 * 64 + 1) | 1)
}
