//! Lasting advantages other than material, and the one that a line brings a side and another line does not.

use super::board::{lead, officers};
use super::claim::Fact;
use super::pawns::{advance, is_doubled, is_hole, is_isolated, is_passed, pawns_of};
use super::phrase::{Phrase, phrase, square};
use super::play::LineMove;
use crate::chess::{Bitboard, CastlingSide, Color, PieceKind, Position, Square};

#[derive(Clone, Copy)]
enum Edge {
    PassedPawn,
    StuckKing,
    SeventhRank,
    Outpost,
    DoubledPawns,
    BishopPair,
    IsolatedPawn,
    PawnCentre,
}

/// The weightiest first.
const EDGES: [Edge; 8] = [
    Edge::PassedPawn,
    Edge::StuckKing,
    Edge::SeventhRank,
    Edge::Outpost,
    Edge::DoubledPawns,
    Edge::BishopPair,
    Edge::IsolatedPawn,
    Edge::PawnCentre,
];

/// An edge has to stand for so many plies after it comes.
const LASTING: usize = 4;
/// So far into the other line it must not have come.
const HORIZON: usize = 9;

pub(super) fn may_castle(position: &Position, side: Color) -> bool {
    CastlingSide::ALL.into_iter().any(|wing| position.castling_rook(side, wing).is_some())
}

impl Edge {
    /// The pieces in which `side` has it: its own, or the enemy's weak ones.
    fn squares(self, at: &Position, side: Color) -> Bitboard {
        let (board, enemy) = (at.board(), !side);
        let among =
            |pieces: Bitboard, test: &dyn Fn(Square) -> bool| pieces.into_iter().filter(|&it| test(it)).collect();
        let (own, bishops) = (pawns_of(at, side), |side| board.pieces(side, PieceKind::Bishop));
        let is_middlegame = own.len() >= 5 && officers(at, side).len() >= 3;
        match self {
            Edge::PassedPawn => among(own, &|pawn| is_passed(at, pawn) && advance(side, pawn) >= 4),
            Edge::StuckKing => among(at.king(enemy).bit(), &|king| {
                let has_queen = board.pieces(side, PieceKind::Queen).any() && officers(at, side).len() >= 4;
                has_queen && !may_castle(at, enemy) && (3..=5).contains(&king.file().index())
            }),
            Edge::SeventhRank => among(board.pieces(side, PieceKind::Rook), &|rook| {
                advance(side, rook) == 6 && (pawns_of(at, enemy) & rook.rank().squares()).any()
            }),
            Edge::Outpost => among(board.pieces(side, PieceKind::Knight), &|post| {
                let is_inland = (2..=5).contains(&post.file().index()) && (4..=5).contains(&advance(side, post));
                is_inland && is_hole(at, enemy, post) && pawns_of(at, enemy).len() >= 4
            }),
            Edge::DoubledPawns => among(pawns_of(at, enemy), &|pawn| is_doubled(at, pawn) && is_isolated(at, pawn)),
            Edge::BishopPair => among(bishops(side), &|_| bishops(side).len() == 2 && bishops(enemy).len() < 2),
            Edge::IsolatedPawn => {
                among(pawns_of(at, enemy), &|pawn| is_isolated(at, pawn) && !is_passed(at, pawn) && is_middlegame)
            }
            Edge::PawnCentre => {
                let pair: Bitboard = among(own, &|it| advance(side, it) == 3 && (3..=4).contains(&it.file().index()));
                if pair.has_several() { pair } else { Bitboard::EMPTY }
            }
        }
    }

    fn words(self, at: &Position, side: Color, post: Square) -> Phrase {
        let (enemy, named, file) = (!side, square(at, post), post.file());
        match self {
            Edge::PassedPawn => phrase!("gives {side} a passed pawn on {}", named).stating(at, post, Fact::Passed),
            Edge::StuckKing => phrase!("leaves {enemy}'s king on {}, unable to castle", named),
            Edge::SeventhRank => phrase!("gives {side} a rook on {}, among {enemy}'s pawns", named),
            Edge::Outpost => phrase!("gives {side} a knight on {} that no pawn can attack", named).stating(
                at,
                post,
                Fact::Hole(enemy),
            ),
            Edge::DoubledPawns => {
                phrase!("leaves {enemy} with weak doubled pawns on the {file}-file").stating(at, post, Fact::Doubled)
            }
            Edge::BishopPair => phrase!("leaves only {side} with both bishops"),
            Edge::IsolatedPawn => phrase!("leaves {enemy} with a pawn on {} that no other pawn can guard", named)
                .stating(at, post, Fact::Isolated),
            Edge::PawnCentre => phrase!("gives {side} two pawns side by side in the centre"),
        }
    }
}

/// An edge that `side` has after the step of `line` at `ply`.
pub(super) struct Advantage {
    pub ply: usize,
    /// "gives White a passed pawn on d6".
    pub words: Phrase,
}

impl Advantage {
    /// The one that `line` brings within `plies`, and `other` does not. Both start from the same position.
    pub fn of(line: &[LineMove], plies: usize, other: &[LineMove], side: Color) -> Option<Advantage> {
        let start = &line.first()?.before;
        EDGES.into_iter().find_map(|edge| {
            let old = edge.squares(start, side);
            let has_more = |step: &LineMove| edge.squares(&step.after, side).len() > old.len();
            let comes_at = |line: &[LineMove], plies: usize, lasting: usize| {
                line.windows(lasting + 1).take(plies).position(|span| span.iter().all(has_more))
            };
            let ply = comes_at(line, plies, LASTING).filter(|_| comes_at(other, HORIZON, 1).is_none())?;
            // Where material changes hands, that is the news.
            let is_a_raid =
                matches!(edge, Edge::Outpost | Edge::SeventhRank | Edge::PawnCentre) && line[ply].captured().is_some();
            let is_even = lead(&line[ply + 2].after, side) == lead(start, side) && !is_a_raid;
            let at = is_even.then_some(&line[ply].after)?;
            Some(Advantage { ply, words: edge.words(at, side, (edge.squares(at, side) & !old).first()?) })
        })
    }
}
