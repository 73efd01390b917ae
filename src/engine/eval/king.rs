//! A king's shelter, and the attack on it.

use super::Tally;
use super::survey::{PIECES, Survey, ahead, beside, distance, from_edge, rank_for, seen_by, size};
use super::terms::*;
use crate::chess::PieceKind::{King, Pawn, Queen};
use crate::chess::{Bitboard, Color, File, attacks};

const OWN_CAMP: u64 = 0x0000_00ff_ffff_ffff;

#[inline(always)]
pub fn count_shelter(survey: &Survey, us: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (&survey.forces[us], &survey.forces[!us]);
    let king_rank = ours.king.rank().squares();
    let in_front = king_rank | ahead(us, king_rank);
    let middle = ours.king.file().index().clamp(1, 6) as u8;
    for file in [middle - 1, middle, middle + 1].map(File::at) {
        let nearest = |pawns: Bitboard| {
            let pawns = pawns & in_front & file.squares();
            us.pick(pawns.first(), pawns.last()).map_or(0, |pawn| rank_for(us, pawn))
        };
        let (shield, stormer) = (nearest(ours.pawns), nearest(theirs.pawns));
        let is_blocked = shield != 0 && shield + 1 == stormer;
        tally.one(us, SHELTER.at(from_edge(file) + 4 * usize::from(file == ours.king.file()), shield));
        tally.one(us, STORM.at(from_edge(file) + 4 * usize::from(is_blocked), stormer));
    }
    let pawns = survey.board.kind(Pawn);
    let nearest = match (ours.by(King) & pawns).any() {
        true => 1,
        false => pawns.into_iter().map(|pawn| distance(pawn, ours.king)).min().unwrap_or(0),
    };
    tally.one(us, KING_FROM_PAWNS.of(nearest));
}

/// The attack by `us` on the other king.
#[inline(always)]
pub fn count_attack(survey: &Survey, us: Color, tally: &mut impl Tally) {
    let (board, ours, theirs) = (survey.board, &survey.forces[us], &survey.forces[!us]);
    let queen = usize::from(board.pieces(us, Queen).any());
    // An attack grows faster than the number of its pieces, so each number has weights of its own.
    let force = ours.king_attackers.min(3) + 4 * queen;
    let weak = ours.attacked & !theirs.attacked_twice & (!theirs.attacked | theirs.by(King) | theirs.by(Queen));
    let safe = !theirs.attacked | weak & ours.attacked_twice;
    tally.one(us, KING_WEAK_SQUARES.at(queen, (weak & theirs.king_zone).len().min(7) as usize));

    let (diagonal, straight) =
        (attacks::bishop(theirs.king, board.occupied()), attacks::rook(theirs.king, board.occupied()));
    let checking = [attacks::knight(theirs.king), diagonal, straight, diagonal | straight];
    for piece in 0..PIECES.len() {
        let checks = checking[piece] & ours.by(PIECES[piece]) & !board.side(us);
        tally.add(us, KING_ZONE_HITS.at(force, piece), ours.zone_hits[piece]);
        tally.add(us, SAFE_CHECK.at(force, piece), size(checks & safe).min(2));
        tally.add(us, UNSAFE_CHECK.of(piece), (checks & !safe).any().into());
    }
    tally.one(us, KING_EXPOSURE.at(queen, ((diagonal | straight) & !board.side(!us)).len().min(15) as usize));

    let file = File::at(theirs.king.file().index().clamp(1, 6) as u8).squares();
    let wing = (file | beside(file)) & seen_by(!us, OWN_CAMP);
    tally.add(us, KING_WING.at(queen, 0), size(wing & ours.attacked));
    tally.add(us, KING_WING.at(queen, 1), size(wing & ours.attacked_twice));
    tally.add(us, KING_WING.at(queen, 2), size(wing & theirs.attacked));
}
