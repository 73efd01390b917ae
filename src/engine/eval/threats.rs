//! Attacks on the enemy's men, made or one move away.

use super::Tally;
use super::survey::{Survey, officers, size};
use super::terms::*;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Color, PieceKind, attacks};

#[inline(always)]
pub fn count(survey: &Survey, us: Color, tally: &mut impl Tally) {
    let (board, ours, theirs) = (survey.board, &survey.forces[us], &survey.forces[!us]);
    let occupied = board.occupied();
    let held = theirs.by(Pawn) | theirs.attacked_twice & !ours.attacked_twice;
    let guarded = theirs.by(Pawn) | theirs.attacked_twice | theirs.attacked & !ours.attacked_twice;
    let victims = board.side(!us) & !board.kind(King) & !(theirs.pawns & theirs.by(Pawn));
    for square in victims & ours.attacked {
        let victim = board.kind_at(square).map_or(0, PieceKind::index);
        let term = if guarded.has(square) { THREAT_TO_GUARDED } else { THREAT_TO_LOOSE };
        for attacker in 0..PieceKind::ALL.len() {
            tally.add(us, term.at(attacker, victim), ours.by_kind[attacker].has(square).into());
        }
    }
    tally.add(us, CONTESTED_SQUARES.of(0), size(ours.attacked & theirs.attacked & !held));

    let step = ours.pawns.shifted(us.forward()) & !occupied;
    let pushes = step | (step & us.rank(2).squares()).shifted(us.forward()) & !occupied;
    let safe_pushes = pushes & !theirs.by(Pawn) & (ours.attacked | !theirs.attacked);
    tally.add(us, PAWN_PUSH_THREAT.of(0), size(attacks::pawns(us, safe_pushes) & officers(board, !us)));

    for queen in board.pieces(!us, Queen) {
        let safe = !board.side(us) & !held;
        let backed = safe & ours.attacked_twice;
        tally.add(us, QUEEN_HARASSED.of(0), size(attacks::knight(queen) & ours.by(Knight) & safe));
        tally.add(us, QUEEN_HARASSED.of(1), size(attacks::bishop(queen, occupied) & ours.by(Bishop) & backed));
        tally.add(us, QUEEN_HARASSED.of(2), size(attacks::rook(queen, occupied) & ours.by(Rook) & backed));
    }

    let aimed = attacks::diagonals(theirs.king) & board.diagonal_sliders()
        | attacks::straights(theirs.king) & board.straight_sliders();
    for slider in aimed & board.side(us) {
        let shield = attacks::between(theirs.king, slider) & occupied;
        if !shield.has_several()
            && let Some(piece) = shield.first().and_then(|square| board.piece_at(square))
        {
            tally.one(us, PINNED.at(usize::from(piece.color == us), piece.kind.index()));
        }
    }
}
