//! Finds the piece nearest to making a refused move, and the first rule that stops it.

use super::{IllegalMove, Reason, castling};
use crate::chess::reach::reach;
use crate::chess::{Bitboard, Move, MovePattern, PieceKind, Position, Square, Travel, attacks};
use crate::text::{capitalized, join_words};

impl Position {
    /// Why `pattern` names no legal move, or more than one.
    #[cold]
    pub(in crate::chess) fn refuse(&self, pattern: &MovePattern) -> IllegalMove {
        if !self.has_legal_move() {
            return IllegalMove::game_over(self.state(1));
        }
        match pattern {
            MovePattern::Castle(side) => castling::explain(self, *side),
            MovePattern::Travel(travel) => match travel.as_castling(self) {
                Some(side) => castling::explain(self, side),
                None => explain_travel(self, travel),
            },
        }
    }

    /// The position after a null move, or why there is none.
    pub(crate) fn pass(&self) -> Result<Position, IllegalMove> {
        self.after_null().ok_or_else(|| {
            let message =
                format!("{} cannot pass while in check from {}", self.turn(), self.board().describe(self.checkers()));
            IllegalMove::new(Reason::KingInCheck, self.checkers(), message)
        })
    }

    /// Why a move made for another position is not legal in this one.
    #[cold]
    pub(in crate::chess) fn refuse_move(&self, mv: Move) -> IllegalMove {
        let (from, to) = (mv.from(), mv.to());
        let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
        let travel =
            Travel { kind: Some(mv.kind()), from_file, from_rank, captures: false, to, promotion: mv.promotion() };
        let pattern = MovePattern::Travel(travel);
        if self.find(&pattern).is_none() {
            return self.refuse(&pattern);
        }
        plain(Reason::Unreachable, format!("The move from {from} to {to} was made for another position"))
            .between(Some(from), to)
    }
}

fn plain(reason: Reason, message: String) -> IllegalMove {
    IllegalMove::new(reason, Bitboard::EMPTY, message)
}

fn explain_travel(position: &Position, travel: &Travel) -> IllegalMove {
    let (us, to) = (position.turn(), travel.to);
    if let Some(from) = travel.origin() {
        match position.piece_at(from) {
            None => return IllegalMove::empty_square(from, to),
            Some(piece) if piece.color != us => {
                let message = format!("It is {us}'s move, and the {} on {from} is {}'s", piece.kind, !us);
                return plain(Reason::WrongTurn, message).between(Some(from), to);
            }
            Some(_) => {}
        }
    }
    let kind = travel.kind_in(position).unwrap_or(PieceKind::Pawn);
    let pieces = position.board().pieces(us, kind) & travel.origins(kind);
    let able = position.legal_origins(kind, pieces, to);
    if able.has_several() {
        return ambiguous(position, kind, able, travel).between(None, to);
    }
    let gap = |from: Square| (from.distance(to), from.file().index().abs_diff(to.file().index()));
    let refusals = pieces.into_iter().map(|from| explain_piece(position, kind, from, travel).between(Some(from), to));
    let nearest = refusals.min_by_key(|refusal| (remoteness(refusal.reason), refusal.from.map(gap)));
    nearest.unwrap_or_else(|| {
        let place = match (travel.origin(), travel.from_file, travel.from_rank) {
            (Some(from), ..) => format!(" on {from}"),
            (_, Some(file), _) => format!(" on the {file}-file"),
            (.., Some(rank)) => format!(" on rank {rank}"),
            _ if kind == PieceKind::Pawn => format!(" that can go to {to}"),
            _ => String::new(),
        };
        plain(Reason::NoPiece, format!("{us} has no {kind}{place}")).between(travel.origin(), to)
    })
}

/// How far a piece that is refused for `reason` was from making the move.
fn remoteness(reason: Reason) -> u8 {
    match reason {
        Reason::PromotionNeeded => 0,
        Reason::Pinned => 1,
        Reason::KingInCheck | Reason::IntoCheck => 2,
        Reason::EnPassantExpired => 3,
        Reason::Blocked => 4,
        _ => 5,
    }
}

fn ambiguous(position: &Position, kind: PieceKind, able: Bitboard, travel: &Travel) -> IllegalMove {
    let promotes = kind == PieceKind::Pawn && Bitboard::BACK_RANKS.has(travel.to);
    let promotion = promotes.then(|| travel.promotion.unwrap_or(PieceKind::Queen));
    let moves = able.into_iter().filter_map(|from| position.move_of(kind, from, travel.to, promotion));
    let choices = join_words(moves.map(|mv| MovePattern::shortest(position, mv).to_string()), "or");
    let which = if able.len() == 2 { "Either" } else { "More than one" };
    IllegalMove::new(Reason::Ambiguous, able, format!("{which} {kind} can go there: {choices}"))
}

fn explain_piece(position: &Position, kind: PieceKind, from: Square, travel: &Travel) -> IllegalMove {
    let to = travel.to;
    obstacle(position, kind, from, to).or_else(|| exposure(position, kind, from, to)).unwrap_or_else(|| {
        if kind == PieceKind::Pawn && Bitboard::BACK_RANKS.has(to) {
            plain(
                Reason::PromotionNeeded,
                format!("The pawn must become a queen, rook, bishop or knight on {to}: add Q, R, B or N"),
            )
        } else {
            plain(
                Reason::Unreachable,
                format!("Only a pawn that reaches the last rank promotes, not the {kind} going to {to}"),
            )
        }
    })
}

/// What stops the piece itself, whatever becomes of its king.
fn obstacle(position: &Position, kind: PieceKind, from: Square, to: Square) -> Option<IllegalMove> {
    let (board, us) = (position.board(), position.turn());
    if let Some(own) = board.kind_at(to)
        && board.side(us).has(to)
    {
        let message =
            if from == to { format!("The {own} is on {to} already") } else { format!("Your own {own} is on {to}") };
        return Some(IllegalMove::new(Reason::OwnPiece, to.bit(), message));
    }
    if kind == PieceKind::Pawn && attacks::pawn(us, from).has(to) {
        let beside = to.shifted(-us.forward());
        return if board.occupied().has(to) || position.passed == Some(to) {
            None
        } else if from.rank() == us.rank(4) && board.pieces(!us, PieceKind::Pawn).has(beside) {
            let message = format!("The pawn on {beside} can be taken en passant only straight after its double step");
            Some(IllegalMove::new(Reason::EnPassantExpired, beside.bit(), message))
        } else {
            Some(plain(
                Reason::Unreachable,
                format!("The pawn on {from} moves diagonally only to capture, and {to} is empty"),
            ))
        };
    }
    if !reach(kind.of(us), from).has(to) {
        return Some(plain(Reason::Unreachable, format!("The {kind} on {from} cannot reach {to}: {}", way_of(kind))));
    }
    let path = attacks::between(from, to) | if kind == PieceKind::Pawn { to.bit() } else { Bitboard::EMPTY };
    let blocker = (path & board.occupied()).into_iter().min_by_key(|square| square.distance(from))?;
    let hint = if blocker == to { "; pawns capture diagonally" } else { "" };
    let message = format!("The {kind} on {from} is blocked by {}{hint}", board.describe(blocker.bit()));
    Some(IllegalMove::new(Reason::Blocked, blocker.bit(), message))
}

fn way_of(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Pawn => "it steps one forward, or two at first",
        PieceKind::Knight => "it jumps in an L, two and then one",
        PieceKind::Bishop => "it moves along diagonals",
        PieceKind::Rook => "it moves along ranks and files",
        PieceKind::Queen => "it moves in straight lines and diagonals",
        PieceKind::King => "it moves one square at a time",
    }
}

/// How the move would leave the mover's king attacked.
fn exposure(position: &Position, kind: PieceKind, from: Square, to: Square) -> Option<IllegalMove> {
    let (mut board, us) = (*position.board(), position.turn());
    board.set(from, None);
    board.set(to, Some(kind.of(us)));
    if kind == PieceKind::Pawn && position.passed == Some(to) {
        board.set(to.shifted(-us.forward()), None);
    }
    let attackers = board.attackers(if kind == PieceKind::King { to } else { position.king(us) }, !us);
    let unanswered = attackers & position.checkers();
    let (reason, culprits, words) = match kind {
        _ if attackers.is_empty() => return None,
        PieceKind::King if position.is_check() => {
            (Reason::KingInCheck, attackers, format!("on {to} your king would still be in check, from"))
        }
        PieceKind::King => (Reason::IntoCheck, attackers, format!("on {to} your king would be in check from")),
        _ if unanswered.any() => (Reason::KingInCheck, unanswered, "your king is in check from".into()),
        _ => (Reason::Pinned, attackers, format!("the {kind} on {from} is pinned to your king by")),
    };
    Some(IllegalMove::new(reason, culprits, format!("{} {}", capitalized(&words), board.describe(culprits))))
}
