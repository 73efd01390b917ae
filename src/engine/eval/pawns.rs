//! Pawn structure and passed pawns.

use super::Tally;
use super::survey::{Survey, ahead, beside, distance, from_edge, officers, rank_for};
use super::terms::*;
use crate::chess::PieceKind::{Pawn, Rook};
use crate::chess::{Color, Square, attacks};

#[inline(always)]
pub fn count(survey: &Survey, us: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (&survey.forces[us], &survey.forces[!us]);
    let (pawns, back) = (ours.pawns, -us.forward());
    let (front, rear) = (ahead(us, pawns), ahead(!us, pawns));
    let opposed = ahead(!us, theirs.pawns);
    let is_open = |pawn: Square| usize::from(!opposed.has(pawn));
    let isolated = pawns & !beside(pawns | front | rear);
    let (phalanx, supported) = (pawns & beside(pawns), pawns & ours.by(Pawn));
    let stopped = (theirs.pawns | theirs.by(Pawn)).shifted(back);

    for pawn in pawns & rear {
        tally.one(us, DOUBLED.of(from_edge(pawn.file())));
    }
    for pawn in isolated {
        tally.one(us, ISOLATED.at(is_open(pawn), from_edge(pawn.file())));
    }
    for pawn in pawns & stopped & !isolated & !beside(pawns | front) {
        tally.one(us, BACKWARD.at(is_open(pawn), from_edge(pawn.file())));
    }
    for pawn in phalanx {
        tally.one(us, PHALANX.at(is_open(pawn), rank_for(us, pawn)));
    }
    for pawn in supported {
        tally.one(us, SUPPORTED.at(is_open(pawn), rank_for(us, pawn)));
    }
    for pawn in pawns & theirs.pawns.shifted(back) {
        tally.one(us, RAMMED.of(rank_for(us, pawn)));
    }
    for pawn in pawns & !opposed & !rear {
        let sentries = beside(ahead(us, pawn.bit())) & theirs.pawns;
        if sentries.is_empty() {
            tally.add(us, PASSED_CONNECTED.of(rank_for(us, pawn)), (phalanx | supported).has(pawn).into());
            count_passed(survey, us, pawn, tally);
        } else {
            let helpers = beside(pawn.bit() | ahead(!us, pawn.bit())) & pawns;
            tally.add(us, CANDIDATE.of(rank_for(us, pawn)), (helpers.len() >= sentries.len()).into());
        }
    }
}

#[inline(always)]
fn count_passed(survey: &Survey, us: Color, pawn: Square, tally: &mut impl Tally) {
    let (board, ours, theirs) = (survey.board, &survey.forces[us], &survey.forces[!us]);
    let (rank, stop, path) = (rank_for(us, pawn), pawn.shifted(us.forward()), ahead(us, pawn.bit()));
    let freedom = match () {
        () if board.occupied().has(stop) => 0,
        () if (theirs.attacked & !ours.attacked).has(stop) => 1,
        () if (path & (theirs.attacked | board.side(!us))).any() => 2,
        () => 3,
    };
    tally.one(us, PASSED.at(freedom, rank));
    tally.one(us, PASSED_EDGE.of(from_edge(pawn.file())));
    tally.one(us, PASSED_OWN_KING.at(rank, distance(ours.king, stop)));
    tally.one(us, PASSED_ENEMY_KING.at(rank, distance(theirs.king, stop)));

    let behind = attacks::rook(pawn, board.occupied()) & ahead(!us, pawn.bit()) & board.kind(Rook);
    tally.add(us, ROOK_BEHIND_PASSED.of(usize::from((behind & board.side(us)).is_empty())), behind.any().into());
    if officers(board, !us).is_empty() && (path & board.occupied()).is_empty() {
        let steps = (7 - rank).min(5) + usize::from(survey.position.turn() != us);
        let goal = Square::new(pawn.file(), us.rank(7));
        tally.add(us, UNSTOPPABLE.of(0), (distance(theirs.king, goal) > steps).into());
    }
}
