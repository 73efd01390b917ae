//! How each kind of piece moves. King safety arrives ready-made, as masks.

use super::castling::CastlingPath;
use super::king_safety::{en_passant_capturers, unattacked};
use super::movegen::{MoveSink, Scope};
use super::{Bitboard, Color, File, Move, PieceKind, Position, Square, attacks};

/// What every piece needs to know to supply its moves.
pub(super) struct Turn<'a> {
    pub position: &'a Position,
    pub us: Color,
    pub king: Square,
    pub occupied: Bitboard,
    pub scope: Scope,
    /// The squares within `scope` that hold none of our pieces.
    pub open: Bitboard,
    pub check_mask: Bitboard,
}

pub(super) trait PieceMoves {
    fn generate(turn: &Turn<'_>, sink: &mut impl MoveSink);
}

macro_rules! moves_by_attacks {
    ($($name:ident: $attacks:expr;)*) => {$(
        pub(super) struct $name;

        impl PieceMoves for $name {
            #[inline(always)]
            fn generate(turn: &Turn<'_>, sink: &mut impl MoveSink) {
                let pieces = turn.position.board.pieces(turn.us, PieceKind::$name);
                let (pinned, allowed) = (turn.position.safety.pinned, turn.open & turn.check_mask);
                for from in pieces & !pinned {
                    sink.piece(PieceKind::$name, from, $attacks(from, turn.occupied) & allowed);
                }
                for from in pieces & pinned {
                    let along_pin = attacks::line(turn.king, from);
                    sink.piece(PieceKind::$name, from, $attacks(from, turn.occupied) & allowed & along_pin);
                }
            }
        }
    )*};
}

moves_by_attacks! {
    Knight: |from, _| attacks::knight(from);
    Bishop: attacks::bishop;
    Rook: attacks::rook;
    Queen: attacks::queen;
}

pub(super) struct Pawn;

impl PieceMoves for Pawn {
    #[inline(always)]
    fn generate(turn: &Turn<'_>, sink: &mut impl MoveSink) {
        let Turn { position, us, king, .. } = *turn;
        let pawns = position.board.pieces(us, PieceKind::Pawn);
        advance(turn, pawns & !position.safety.pinned, turn.check_mask, sink);
        for from in pawns & position.safety.pinned {
            advance(turn, from.bit(), turn.check_mask & attacks::line(king, from), sink);
        }
        if let Some(target) = position.en_passant
            && turn.scope != Scope::Quiet
        {
            for from in en_passant_capturers(&position.board, us, king, target) {
                sink.one(Move::en_passant(from, target));
            }
        }
    }
}

/// Steps and captures of all `pawns` at once.
#[inline(always)]
fn advance(turn: &Turn<'_>, pawns: Bitboard, allowed: Bitboard, sink: &mut impl MoveSink) {
    let (forward, last_rank) = (turn.us.forward(), turn.us.rank(7).squares());
    let prey = turn.position.board.side(!turn.us) & allowed;
    let step = pawns.shifted(forward) & !turn.occupied;
    let west = (pawns & !File::A.squares()).shifted(forward - 1) & prey;
    let east = (pawns & !File::H.squares()).shifted(forward + 1) & prey;
    if turn.scope != Scope::Quiet {
        sink.pawns(forward - 1, west & !last_rank);
        sink.pawns(forward + 1, east & !last_rank);
        if ((step | west | east) & last_rank).any() {
            sink.promotions(forward, step & allowed & last_rank);
            sink.promotions(forward - 1, west & last_rank);
            sink.promotions(forward + 1, east & last_rank);
        }
    }
    if turn.scope != Scope::Forcing {
        sink.pawns(forward, step & allowed & !last_rank);
        sink.pawns(2 * forward, (step & turn.us.rank(2).squares()).shifted(forward) & !turn.occupied & allowed);
    }
}

pub(super) struct King;

impl PieceMoves for King {
    #[inline(always)]
    fn generate(turn: &Turn<'_>, sink: &mut impl MoveSink) {
        let Turn { position, us, king, occupied, .. } = *turn;
        let steps = attacks::king(king) & turn.open;
        if steps.any() {
            sink.piece(PieceKind::King, king, unattacked(&position.board, us, steps, occupied ^ king.bit()));
        }
        if turn.scope != Scope::Forcing {
            for rook in position.castling & us.rank(0).squares() {
                if can_castle(position, us, king, rook) {
                    sink.one(Move::castle(king, rook));
                }
            }
        }
    }
}

/// `rook` must still have its right.
#[inline(always)]
pub(super) fn can_castle(position: &Position, us: Color, king: Square, rook: Square) -> bool {
    let (path, occupied) = (CastlingPath::new(us, king, rook), position.board.occupied());
    // The rook is lifted too: in Chess960 it can be all that shields the king's new square.
    (path.vacant & occupied).is_empty()
        && !position.is_check()
        && unattacked(&position.board, us, path.walked, occupied ^ king.bit() ^ rook.bit()) == path.walked
}
