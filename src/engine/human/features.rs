//! What a player sees in a move. Each fact is the number of one row of weights.

use arrayvec::ArrayVec;

use super::Recent;
use crate::chess::{Bitboard, Board, Color, Move, PieceKind, Position, Square, attacks};
use crate::engine::eval::Evaluator;
use crate::engine::exchange::{best_capture, exchange, immediate_gain, piece_value};

/// The six kinds of piece, and the pawn and the king again for the endgame.
const ROLES: usize = 8;
/// Bands of material won or lost.
const BANDS: usize = 7;
/// Where the bands of a move's shortfall from the best-looking one end, in centipawns.
const SHORTFALLS: [i32; 15] = [0, 5, 10, 16, 24, 34, 46, 62, 85, 115, 160, 230, 330, 470, 700];
/// Where the bands of an evaluation, or of a change in it, end.
const LEADS: [i32; 14] = [-600, -350, -200, -120, -70, -35, -12, 12, 35, 70, 120, 200, 350, 600];

/// Declares each table's first index, and `COUNT`.
macro_rules! tables {
    ($start:expr;) => { pub const COUNT: usize = $start; };
    ($start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        tables!($name + $size; $($rest)*);
    };
}

tables! { 0;
    // The position.
    PIECES_LEFT: 9,
    MOVE_NUMBER: 8,
    LEAD: LEADS.len() + 1,
    CHECKED: 2,
    MAY_CASTLE: 2,
    THEIR_MOVE: 6 * 2,
    ON_OFFER: BANDS,
    // How a move looks.
    TO: ROLES * 64,
    FROM: ROLES * 64,
    PATH: 6 * 9 * 4,
    VICTIM: 6 * 6,
    TARGET: 6 * 6 * 2,
    CHECK: 6 * 3 + 1,
    SPECIAL: 4,
    NEAR_THEIR_MOVE: 3 * 8,
    NEAR_OUR_MOVE: 8,
    ANSWER: 6 * 4,
    FOLLOW_UP: 6 * 4,
    MOBILITY: 6 * 9,
    KING_PRESSURE: 6 * 5,
    KING_DISTANCE: ROLES * 3,
    BY_KING: 2 * 6 * 25,
    FILE_PAWNS: 2 * 6 * 4,
    PAWN_AND_KINGS: 8 * 9,
    PASSER: 8,
    FOOTING: 6 * 4,
    BEHIND_TARGET: 6 * 6,
    UNCOVERED: 6 + 1,
    THREAT: BANDS,
    // Whether it is safe.
    EXCHANGE: 2 * BANDS,
    LEFT_HANGING: BANDS * BANDS,
    CONTROL: 2 * 6 * 7 * 3,
    GUARD: 2 * 6,
    SHORTFALL: SHORTFALLS.len() + 1,
    RANK: 8,
    CHANGE: LEADS.len() + 1,
}

#[derive(Clone, Default)]
pub struct Features(ArrayVec<u16, 44>);

impl Features {
    #[inline(always)]
    fn push(&mut self, feature: usize) {
        // Only a freak position has more, and the last of them can be spared.
        let _ = self.0.try_push(feature as u16);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&feature| usize::from(feature))
    }

    /// What is seen by a player who does not stop to check that the move is safe.
    pub fn at_a_glance(&self) -> Features {
        Features(self.0.iter().copied().filter(|&feature| usize::from(feature) < EXCHANGE).collect())
    }
}

#[inline(always)]
fn band_of(value: i32, edges: &[i32]) -> usize {
    edges.iter().filter(|&&edge| value > edge).count()
}

#[inline(always)]
fn band(centipawns: i32) -> usize {
    band_of(centipawns, &[-450, -150, -50, 50, 150, 450])
}

/// The features of the position, and those of each of `moves`.
#[inline(always)]
pub fn of(position: &Position, recent: Recent, moves: &[Move]) -> (Features, Vec<Features>) {
    let facts = PositionFacts::new(position, recent);
    let mut evaluator = Evaluator::new(position, 1);
    let standing = evaluator.evaluate(position, 0);
    let (mut of_moves, mut looks) = (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
    for &mv in moves {
        let after = position.after(mv);
        evaluator.enter(&after, 1);
        let (value, reply) = (-evaluator.evaluate(&after, 1), best_capture(&after));
        let mut features = Features::default();
        facts.looks(mv, &after, &mut features);
        facts.safety(mv, &after, reply, &mut features);
        features.push(CHANGE + band_of(value - standing, &LEADS));
        of_moves.push(features);
        looks.push(value - reply);
    }
    let best = looks.iter().copied().max().unwrap_or(standing);
    for (features, &look) in of_moves.iter_mut().zip(&looks) {
        features.push(SHORTFALL + band_of(best - look, &SHORTFALLS));
        features
            .push(RANK + band_of(looks.iter().filter(|&&other| other > look).count() as i32, &[0, 1, 2, 3, 5, 8, 14]));
    }
    (facts.of_position(best), of_moves)
}

/// What the moves of one position share.
struct PositionFacts<'a> {
    position: &'a Position,
    recent: Recent,
    is_endgame: bool,
    /// The band of what the other side would win if it were to move.
    threatened: usize,
    /// The squares attacked by the piece that each side moved last: the other side's, then the mover's.
    fresh_attacks: [Bitboard; 2],
    /// The mover's pieces that are attacked.
    attacked: Bitboard,
}

#[inline(always)]
fn attacks_from(board: &Board, square: Square) -> Bitboard {
    board.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, board.occupied()))
}

impl PositionFacts<'_> {
    #[inline(always)]
    fn new(position: &Position, recent: Recent) -> PositionFacts<'_> {
        let (board, us) = (position.board(), position.turn());
        let officers = board.iter().filter(|(_, piece)| piece.kind != PieceKind::Pawn);
        let is_endgame = officers.map(|(_, piece)| piece_value(piece.kind)).sum::<i32>() <= 2800;
        let threatened = position.after_null().map_or(0, |passed| band(best_capture(&passed)));
        let fresh_attacks = [(recent.theirs, !us), (recent.ours, us)].map(|(mv, side)| {
            if !mv.is_null() && board.side(side).has(mv.to()) { attacks_from(board, mv.to()) } else { Bitboard::EMPTY }
        });
        let reach = board.side(!us).into_iter().fold(Bitboard::EMPTY, |set, from| set | attacks_from(board, from));
        PositionFacts { position, recent, is_endgame, threatened, fresh_attacks, attacked: reach & board.side(us) }
    }

    fn of_position(&self, lead: i32) -> Features {
        let (position, mut features) = (self.position, Features::default());
        features.push(PIECES_LEFT + position.board().occupied().len() as usize / 4);
        features.push(MOVE_NUMBER + band_of(position.move_number().into(), &[2, 4, 7, 10, 15, 22, 35]));
        features.push(LEAD + band_of(lead, &LEADS));
        features.push(CHECKED + usize::from(position.is_check()));
        let rights = position.to_setup().castling & position.board().side(position.turn());
        features.push(MAY_CASTLE + usize::from(rights.any()));
        features.push(ON_OFFER + band(best_capture(position)));
        if !self.recent.theirs.is_null() {
            let was_capture = usize::from(self.recent.was_capture(position));
            features.push(THEIR_MOVE + self.recent.theirs.kind().index() * 2 + was_capture);
        }
        features
    }

    #[inline(always)]
    fn looks(&self, mv: Move, after: &Position, features: &mut Features) {
        let (position, us, kind) = (self.position, self.position.turn(), mv.kind().index());
        let role = match mv.kind() {
            PieceKind::Pawn if self.is_endgame => 6,
            PieceKind::King if self.is_endgame => 7,
            _ => kind,
        };
        let seen = |square: Square| square.index() ^ us.pick(0, 56);
        let (from, to) = (seen(mv.from()), seen(mv.to()));
        features.push(TO + role * 64 + to);
        features.push(FROM + role * 64 + from);
        let way = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
        let length = usize::from(mv.from().distance(mv.to())).clamp(1, 4) - 1;
        features.push(PATH + (kind * 9 + way(from / 8, to / 8) * 3 + way(from % 8, to % 8)) * 4 + length);
        let their_king = position.king(!us);
        features.push(
            KING_DISTANCE + role * 3 + way(mv.from().distance(their_king).into(), mv.to().distance(their_king).into()),
        );
        for (whose, king) in [position.king(us), their_king].map(seen).into_iter().enumerate() {
            let (files, ranks) = ((king % 8).abs_diff(to % 8).min(4), (king / 8).abs_diff(to / 8).min(4));
            features.push(BY_KING + (whose * 6 + kind) * 25 + files * 5 + ranks);
        }
        if let Some(victim) = position.captured(mv) {
            features.push(VICTIM + kind * 6 + victim.index());
        }
        features.push(match after.after_null() {
            Some(again) => THREAT + band(best_capture(&again)),
            None => match after.move_list().len() {
                0 => CHECK + 6 * 3,
                replies => CHECK + kind * 3 + band_of(replies as i32, &[1, 3]),
            },
        });
        if let Some(promoted) = mv.promotion() {
            features.push(SPECIAL + 2 + usize::from(promoted == PieceKind::Queen));
        }
        if let Some(side) = mv.castling_side() {
            features.push(SPECIAL + side as usize);
        } else {
            let reach = attacks_from(after.board(), mv.to());
            self.sequence(mv, reach, features);
            self.aims(mv, after.board(), reach, features);
            self.placement(mv, after, reach, features);
        }
    }

    /// How the move follows from the last two. `reach` is what the piece attacks after it.
    #[inline(always)]
    fn sequence(&self, mv: Move, reach: Bitboard, features: &mut Features) {
        let (Recent { theirs, ours }, kind) = (self.recent, mv.kind().index());
        if !theirs.is_null() {
            let captures = self.position.captured(mv).is_some();
            let sort = usize::from(captures) + usize::from(captures && self.recent.was_capture(self.position));
            features.push(NEAR_THEIR_MOVE + sort * 8 + usize::from(mv.to().distance(theirs.to())));
            let (flees, hits_back) = (self.fresh_attacks[0].has(mv.from()), reach.has(theirs.to()));
            features.push(ANSWER + kind * 4 + usize::from(flees) * 2 + usize::from(hits_back));
        }
        if !ours.is_null() {
            features.push(NEAR_OUR_MOVE + usize::from(mv.from().distance(ours.to())));
            match (mv.from() == ours.to(), mv.to() == ours.from()) {
                (true, returns) => features.push(FOLLOW_UP + kind * 4 + usize::from(returns)),
                (false, true) => features.push(FOLLOW_UP + kind * 4 + 2),
                _ if self.fresh_attacks[1].has(mv.to()) => features.push(FOLLOW_UP + kind * 4 + 3),
                _ => {}
            }
        }
    }

    /// What the move attacks, pins and uncovers.
    #[inline(always)]
    fn aims(&self, mv: Move, board: &Board, reach: Bitboard, features: &mut Features) {
        let (us, kind) = (self.position.turn(), mv.kind().index());
        let (theirs, kind_at) = (board.side(!us), |square| board.kind_at(square).map_or(0, PieceKind::index));
        for target in (reach & theirs).into_iter().take(4) {
            let is_loose = usize::from(board.attackers(target, !us).is_empty());
            features.push(TARGET + (kind * 6 + kind_at(target)) * 2 + is_loose);
        }
        let beyond = attacks::of(mv.kind().of(us), mv.to(), board.occupied() & !(reach & theirs)) & !reach;
        for behind in (beyond & theirs & !board.kind(PieceKind::Pawn)).into_iter().take(2) {
            let front = (attacks::between(mv.to(), behind) & theirs).first().map_or(0, kind_at);
            features.push(BEHIND_TARGET + front * 6 + kind_at(behind));
        }
        let sliders = board.side(us) & (board.diagonal_sliders() | board.straight_sliders()) & !mv.to().bit();
        for slider in (board.attackers(mv.from(), us) & sliders).into_iter().take(2) {
            let opened = attacks_from(board, slider) & !attacks_from(self.position.board(), slider);
            if opened.any() {
                features.push(UNCOVERED + (opened & theirs).first().map_or(6, kind_at));
            }
        }
    }

    #[inline(always)]
    fn placement(&self, mv: Move, after: &Position, reach: Bitboard, features: &mut Features) {
        let (us, kind, board) = (self.position.turn(), mv.kind().index(), after.board());
        let old = attacks_from(self.position.board(), mv.from());
        let growth = |area: Bitboard| (reach & area).len() as i32 - (old & area).len() as i32;
        let pawns = |color: Color| board.pieces(color, PieceKind::Pawn);
        let open_squares = !board.side(us) & !attacks::pawns(!us, pawns(!us));
        features.push(MOBILITY + kind * 9 + ((growth(open_squares) / 2).clamp(-4, 4) + 4) as usize);
        features.push(KING_PRESSURE + kind * 5 + (growth(attacks::king(after.king(!us))).clamp(-2, 2) + 2) as usize);
        for (end, square) in [mv.from(), mv.to()].into_iter().enumerate() {
            let has_pawn = |color| usize::from((pawns(color) & square.file().squares()).any());
            features.push(FILE_PAWNS + (end * 6 + kind) * 4 + has_pawn(us) * 2 + has_pawn(!us));
        }
        let rank_start = mv.to().index() & 56;
        let ahead = Bitboard(us.pick(!0 << rank_start << 8, !(!0 << rank_start)));
        let file = mv.to().file().squares();
        let beside = attacks::pawns(Color::White, file) | attacks::pawns(Color::Black, file);
        let is_supported = attacks::pawns(us, pawns(us)).has(mv.to());
        let can_be_chased = (pawns(!us) & ahead & beside).any();
        features.push(FOOTING + kind * 4 + usize::from(is_supported) * 2 + usize::from(can_be_chased));
        if mv.kind() == PieceKind::Pawn {
            let wing = |color| [0, 0, 0, 1, 1, 2, 2, 2][after.king(color).file().index()];
            features.push(PAWN_AND_KINGS + mv.from().file().index() * 9 + wing(us) * 3 + wing(!us));
            if (pawns(!us) & ahead & (beside | file)).is_empty() {
                features.push(PASSER + (mv.to().rank().index() ^ us.pick(0, 7)));
            }
        }
    }

    /// `reply` is what the other side's best capture then wins.
    #[inline(always)]
    fn safety(&self, mv: Move, after: &Position, reply: i32, features: &mut Features) {
        let (position, us, kind) = (self.position, self.position.turn(), mv.kind().index());
        let taken = immediate_gain(position, mv);
        features.push(EXCHANGE + usize::from(taken > 0) * BANDS + band(exchange(position, mv)));
        features.push(LEFT_HANGING + self.threatened * BANDS + band(taken - reply));
        if mv.is_castling() {
            return;
        }
        for (end, (board, square)) in [(position.board(), mv.from()), (after.board(), mv.to())].into_iter().enumerate()
        {
            let all = board.attackers_through(square, board.occupied());
            let is_attacker = |kind: &PieceKind| (all & board.pieces(!us, *kind)).any();
            let cheapest = PieceKind::ALL.iter().position(is_attacker).unwrap_or(6);
            let guards = (all & board.side(us)).len().min(2) as usize;
            features.push(CONTROL + ((end * 6 + kind) * 7 + cheapest) * 3 + guards);
        }
        let others = self.attacked & !mv.from().bit();
        let (old, new) = (attacks_from(position.board(), mv.from()), attacks_from(after.board(), mv.to()));
        for (way, squares) in [new & !old & others, old & !new & others].into_iter().enumerate() {
            if let Some(guarded) = squares.first().and_then(|square| position.board().kind_at(square)) {
                features.push(GUARD + way * 6 + guarded.index());
            }
        }
    }
}
