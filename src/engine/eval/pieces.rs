//! Material, placement and activity.

use super::Tally;
use super::survey::{Survey, ahead, beside, distance, officers, seen_by, size};
use super::terms::*;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, CastlingSide, Color, PieceKind, Square, attacks};

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);
const OUTPOST_RANKS: u64 = 0x0000_ffff_ff00_0000;
const HOME_CENTRE: u64 = 0x0000_0000_3c3c_3c00;

/// Also records the pieces' attacks in the survey.
#[inline(always)]
pub fn count(survey: &mut Survey, us: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (&survey.forces[us], &survey.forces[!us]);
    let mirror = us.pick(0, 56) ^ if ours.king.file().index() < 4 { 7 } else { 0 };
    tally.add(us, MATERIAL.of(Pawn.index()), size(ours.pawns));
    tally.one(us, PLACEMENT.at(King.index(), ours.king.index() ^ mirror));
    for pawn in ours.pawns {
        tally.one(us, PLACEMENT.at(Pawn.index(), pawn.index() ^ mirror));
    }
    let space = seen_by(us, HOME_CENTRE) & ahead(!us, ours.pawns) & !ours.pawns & !theirs.by(Pawn);
    tally.add(us, SPACE.of(officers(survey.board, us).len().min(7) as usize), size(space));
    for side in CastlingSide::ALL {
        tally.add(us, CASTLING_RIGHTS.of(side as usize), survey.position.castling_rook(us, side).is_some().into());
    }

    let blocked = ours.pawns & survey.board.occupied().shifted(-us.forward());
    let ground = PawnLayout {
        mirror,
        blocked,
        roomy: !(theirs.by(Pawn) | blocked | ours.king.bit()),
        outposts: seen_by(us, OUTPOST_RANKS) & !beside(ahead(!us, theirs.pawns)),
    };
    count_kind(survey, us, Knight, &ground, tally);
    count_kind(survey, us, Bishop, &ground, tally);
    count_kind(survey, us, Rook, &ground, tally);
    count_kind(survey, us, Queen, &ground, tally);
}

/// What the pawns make of the board for one side's pieces.
struct PawnLayout {
    mirror: usize,
    blocked: Bitboard,
    /// The squares that count towards mobility.
    roomy: Bitboard,
    outposts: Bitboard,
}

#[inline(always)]
fn count_kind(survey: &mut Survey, us: Color, kind: PieceKind, ground: &PawnLayout, tally: &mut impl Tally) {
    let (board, piece) = (survey.board, kind.index() - 1);
    let pieces = board.pieces(us, kind);
    let (enemy_king, enemy_zone) = (survey.forces[!us].king, survey.forces[!us].king_zone);
    // A battery attacks through its front piece.
    let transparent = match kind {
        Bishop => board.pieces(us, Queen),
        Rook => board.side(us) & board.straight_sliders(),
        _ => Bitboard::EMPTY,
    };
    tally.add(us, MATERIAL.of(kind.index()), size(pieces));
    if kind != Queen {
        tally.add(us, PAIR.of(piece), pieces.has_several().into());
    }
    for square in pieces {
        let reach = attacks::of(kind.of(us), square, board.occupied() ^ transparent);
        let ours = &mut survey.forces[us];
        ours.attacked_twice |= ours.attacked & reach;
        ours.attacked |= reach;
        ours.by_kind[kind.index()] |= reach;
        ours.king_attackers += usize::from((reach & enemy_zone).any());
        ours.zone_hits[piece] += size(reach & enemy_zone);

        let ranks = square.rank().index().abs_diff(enemy_king.rank().index());
        let files = square.file().index().abs_diff(enemy_king.file().index());
        tally.one(us, PLACEMENT.at(kind.index(), square.index() ^ ground.mirror));
        tally.one(us, FROM_ENEMY_KING.at(piece, ranks * 8 + files));
        tally.one(us, FROM_OWN_KING.at(piece, distance(square, ours.king)));
        tally.one(us, MOBILITY.at(piece, (reach & ground.roomy).len() as usize));
        match kind {
            Knight | Bishop => count_minor(survey, us, kind, square, reach, ground, tally),
            Rook => {
                let file = square.file().squares();
                let is_ours_gone = (file & ours.pawns).is_empty();
                let is_open = (file & board.kind(Pawn)).is_empty();
                tally.add(us, ROOK_FILE.of(usize::from(!is_open)), is_ours_gone.into());
                tally.add(us, ROOK_FILE.of(2), (file & ground.blocked).any().into());
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn count_minor(
    survey: &Survey,
    us: Color,
    kind: PieceKind,
    square: Square,
    reach: Bitboard,
    ground: &PawnLayout,
    tally: &mut impl Tally,
) {
    let (ours, pawns, piece) = (&survey.forces[us], survey.board.kind(Pawn), kind.index() - 1);
    let guarded = ours.by(Pawn);
    tally.add(us, OUTPOST.at(piece, guarded.has(square).into()), ground.outposts.has(square).into());
    tally.add(us, OUTPOST.at(piece, 2), (reach & ground.outposts & guarded & !survey.board.side(us)).any().into());
    tally.add(us, BEHIND_PAWN.of(piece), pawns.shifted(-us.forward()).has(square).into());
    if kind == Bishop {
        let colour = if square.is_light() { Bitboard::LIGHT } else { !Bitboard::LIGHT };
        tally.add(us, BISHOP_PAWNS.of(0), size(colour & ours.pawns & !ground.blocked));
        tally.add(us, BISHOP_PAWNS.of(1), size(colour & ground.blocked));
        tally.add(us, LONG_DIAGONAL.of(0), (attacks::bishop(square, pawns) & CENTRE).has_several().into());
    }
}
