//! What a player sees in a move. Each fact is the index of one weight.

use arrayvec::ArrayVec;

use super::Recent;
use crate::chess::{Bitboard, Color, Move, MoveList, PieceKind, Position, Square, attacks};
use crate::engine::exchange::{exchange, piece_value};

/// The six kinds of piece, and the pawn and the king again for the endgame.
const ROLES: usize = 8;
/// Bands of material won or lost.
const BANDS: usize = 7;

/// Declares each table's first index, and `COUNT`.
macro_rules! tables {
    ($start:expr;) => { pub const COUNT: usize = $start; };
    ($start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        tables!($name + $size; $($rest)*);
    };
}

tables! { 0;
    TO: ROLES * 64,
    FROM: ROLES * 64,
    EXCHANGE: 2 * BANDS,
    VICTIM: 6 * 6,
    LEFT_HANGING: BANDS * BANDS,
    THREAT: 2 * BANDS,
    FLIGHT: 6 * 3,
    TARGET: 6 * 6 * 2,
    CHECK: 6 + 1,
    SPECIAL: 4,
    NEAR_THEIR_MOVE: 2 * 8,
    FOLLOW_UP: 6 * 3,
    MOBILITY: 6 * 9,
    KING_PRESSURE: 6 * 5,
    KING_DISTANCE: ROLES * 3,
    FILE_PAWNS: 2 * 6 * 4,
    PAWN_AND_KINGS: 8 * 9,
    PASSER: 8,
    FOOTING: 6 * 4,
}

pub type Features = ArrayVec<usize, 32>;

/// What the moves of one position share.
pub(crate) struct PositionFacts<'a> {
    position: &'a Position,
    recent: Recent,
    is_endgame: bool,
    /// The band of what the other side would win if it were to move.
    threatened: usize,
}

fn band(centipawns: i32) -> usize {
    [-450, -150, -50, 50, 150, 450].iter().filter(|&&edge| centipawns > edge).count()
}

/// What the side to move wins by its best capture, if anything.
fn best_capture(position: &Position) -> i32 {
    let mut captures = MoveList::new();
    position.push_forcing_moves(&mut captures);
    captures.iter().map(|&capture| exchange(position, capture)).fold(0, i32::max)
}

impl PositionFacts<'_> {
    pub fn new(position: &Position, recent: Recent) -> PositionFacts<'_> {
        let officers = position.board().iter().filter(|(_, piece)| piece.kind != PieceKind::Pawn);
        let is_endgame = officers.map(|(_, piece)| piece_value(piece.kind)).sum::<i32>() <= 2800;
        let threatened = position.after_null().map_or(0, |passed| band(best_capture(&passed)));
        PositionFacts { position, recent, is_endgame, threatened }
    }

    pub fn features(&self, mv: Move) -> Features {
        let (us, kind, after) = (self.position.turn(), mv.kind(), self.position.after(mv));
        let role = match kind {
            PieceKind::Pawn if self.is_endgame => 6,
            PieceKind::King if self.is_endgame => 7,
            _ => kind.index(),
        };
        let seen = |square: Square| square.index() ^ us.pick(0, 56);
        let their_king = self.position.king(!us);
        let approach = mv.to().distance(their_king).cmp(&mv.from().distance(their_king)) as isize + 1;
        let mut features = Features::new();
        features.extend([TO + role * 64 + seen(mv.to()), FROM + role * 64 + seen(mv.from())]);
        features.push(KING_DISTANCE + role * 3 + approach as usize);
        self.tactics(mv, &after, &mut features);
        self.sequence(mv, &mut features);
        if let Some(side) = mv.castling_side() {
            features.push(SPECIAL + side as usize);
        } else {
            self.activity(mv, &after, &mut features);
        }
        features.extend(mv.promotion().map(|kind| SPECIAL + 2 + usize::from(kind == PieceKind::Queen)));
        features
    }

    fn tactics(&self, mv: Move, after: &Position, features: &mut Features) {
        let (position, kind) = (self.position, mv.kind().index());
        let (victim, gain) = (position.captured(mv), exchange(position, mv));
        features.push(EXCHANGE + usize::from(victim.is_some()) * BANDS + band(gain));
        features.extend(victim.map(|victim| VICTIM + kind * 6 + victim.index()));
        let net = victim.map_or(0, piece_value) - best_capture(after);
        features.push(LEFT_HANGING + self.threatened * BANDS + band(net));
        match after.after_null() {
            Some(again) => features.push(THREAT + usize::from(gain >= 0) * BANDS + band(best_capture(&again))),
            None => features.push(CHECK + if after.has_legal_move() { kind } else { 6 }),
        }
        let (board, us) = (position.board(), position.turn());
        let attackers = board.attackers(mv.from(), !us);
        if attackers.any() {
            let is_cheaper = |square| board.kind_at(square).is_some_and(|it| piece_value(it) < piece_value(mv.kind()));
            let is_loose = board.attackers(mv.from(), us).is_empty();
            let danger = if attackers.into_iter().any(is_cheaper) { 2 } else { usize::from(is_loose) };
            features.push(FLIGHT + kind * 3 + danger);
        }
    }

    fn sequence(&self, mv: Move, features: &mut Features) {
        let Recent { theirs, ours } = self.recent;
        if !theirs.is_null() {
            let captures = usize::from(self.position.captured(mv).is_some());
            features.push(NEAR_THEIR_MOVE + captures * 8 + usize::from(mv.to().distance(theirs.to())));
        }
        let follow_up = match (mv.from() == ours.to(), mv.to() == ours.from()) {
            _ if ours.is_null() => None,
            (true, true) => Some(0),
            (true, false) => Some(1),
            (false, vacated) => vacated.then_some(2),
        };
        features.extend(follow_up.map(|way| FOLLOW_UP + mv.kind().index() * 3 + way));
    }

    fn activity(&self, mv: Move, after: &Position, features: &mut Features) {
        let (us, kind, board) = (self.position.turn(), mv.kind().index(), after.board());
        let old = attacks::of(mv.kind().of(us), mv.from(), self.position.board().occupied());
        let new = attacks::of(mv.kind().of(us), mv.to(), board.occupied());
        for target in (new & board.side(!us)).into_iter().take(4) {
            let is_loose = usize::from(board.attackers(target, !us).is_empty());
            features.extend(board.kind_at(target).map(|it| TARGET + (kind * 6 + it.index()) * 2 + is_loose));
        }
        let growth = |area: Bitboard| (new & area).len() as i32 - (old & area).len() as i32;
        let pawns = |color: Color| board.pieces(color, PieceKind::Pawn);
        let open_squares = !board.side(us) & !attacks::pawns(!us, pawns(!us));
        features.push(MOBILITY + kind * 9 + ((growth(open_squares) / 2).clamp(-4, 4) + 4) as usize);
        features.push(KING_PRESSURE + kind * 5 + (growth(attacks::king(after.king(!us))).clamp(-2, 2) + 2) as usize);
        for (end, square) in [mv.from(), mv.to()].into_iter().enumerate() {
            let has_pawn = |color| usize::from((pawns(color) & square.file().squares()).any());
            features.push(FILE_PAWNS + (end * 6 + kind) * 4 + has_pawn(us) * 2 + has_pawn(!us));
        }
        let is_ahead = |square: Square| us.pick(square.rank() > mv.to().rank(), square.rank() < mv.to().rank());
        let files_to_pawns_ahead = || {
            let ahead = pawns(!us).into_iter().filter(|&pawn| is_ahead(pawn));
            ahead.map(|pawn| pawn.file().index().abs_diff(mv.to().file().index()))
        };
        let is_supported = attacks::pawns(us, pawns(us)).has(mv.to());
        let can_be_chased = files_to_pawns_ahead().any(|files| files == 1);
        features.push(FOOTING + kind * 4 + usize::from(is_supported) * 2 + usize::from(can_be_chased));
        if mv.kind() == PieceKind::Pawn {
            let wing = |color| [0, 0, 0, 1, 1, 2, 2, 2][after.king(color).file().index()];
            features.push(PAWN_AND_KINGS + mv.from().file().index() * 9 + wing(us) * 3 + wing(!us));
            if files_to_pawns_ahead().all(|files| files > 1) {
                features.push(PASSER + (mv.to().rank().index() ^ us.pick(0, 7)));
            }
        }
    }
}
