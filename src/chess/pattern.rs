//! A move as someone names it, before a board says which move that is.

use std::fmt;

use super::{Bitboard, CastlingSide, Color, File, IllegalMove, Move, PieceKind, Position, Rank, Square};

/// Displays as SAN without a check sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MovePattern {
    Castle(CastlingSide),
    Travel(Travel),
}

/// A piece going to a square, with as much of its origin as was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Travel {
    /// With no kind: whatever stands on a full origin, or else a pawn.
    pub kind: Option<PieceKind>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    /// Whether a capture was marked. People omit and misplace the mark, so it never rules a move out.
    pub captures: bool,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

impl Travel {
    #[inline(always)]
    pub fn origin(&self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    /// The kind of piece that is meant; none for a bare origin that is empty.
    #[inline(always)]
    pub(super) fn kind_in(&self, position: &Position) -> Option<PieceKind> {
        match (self.kind, self.origin()) {
            (None, Some(from)) => position.board.kind_at(from),
            (kind, _) => kind.or(Some(PieceKind::Pawn)),
        }
    }

    /// The squares that the piece may come from. A pawn named with no file stays on its own, unless it captures.
    #[inline(always)]
    pub fn origins(&self, kind: PieceKind) -> Bitboard {
        let any_file = match (kind, self.captures) {
            (PieceKind::Pawn, false) => self.to.file().squares(),
            (PieceKind::Pawn, true) => !self.to.file().squares(),
            _ => Bitboard::ALL,
        };
        self.from_file.map_or(any_file, File::squares) & self.from_rank.map_or(Bitboard::ALL, Rank::squares)
    }

    /// The castling that is meant by moving the king onto its own rook, or two squares along its rank.
    pub(super) fn as_castling(&self, position: &Position) -> Option<CastlingSide> {
        let (us, king) = (position.turn, position.king(position.turn));
        let side = CastlingSide::of(king, self.to);
        let names_king = self.origin() == Some(king) && self.kind.is_none_or(|kind| kind == PieceKind::King);
        let rook = position.castling_rook(us, side);
        let is_at_home = king == Square::new(File::E, us.rank(0));
        let onto_rook = rook == Some(self.to)
            || is_at_home && self.to == side.corner(us) && position.piece_at(self.to) == Some(PieceKind::Rook.of(us));
        let onto_target =
            self.to == side.king_target(us) && king.distance(self.to) > 1 && (is_at_home || rook.is_some());
        (names_king && self.promotion.is_none() && (onto_rook || onto_target)).then_some(side)
    }
}

impl MovePattern {
    /// Whatever stands on `from`, going to `to`.
    pub fn between(from: Square, to: Square, promotion: Option<PieceKind>) -> MovePattern {
        let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
        MovePattern::Travel(Travel { kind: None, from_file, from_rank, captures: false, to, promotion })
    }

    /// The shortest pattern that names the legal move `mv`, by the rules of SAN.
    pub fn shortest(position: &Position, mv: Move) -> MovePattern {
        if let Some(side) = mv.castling_side() {
            return MovePattern::Castle(side);
        }
        let (kind, from, captures) = (mv.kind(), mv.from(), position.captured(mv).is_some());
        let (needs_file, needs_rank) = if kind == PieceKind::Pawn {
            (captures, false)
        } else {
            let twins = position.legal_origins(kind, !from.bit(), mv.to());
            let shares_file = (twins & from.file().squares()).any();
            (twins.any() && (!shares_file || (twins & from.rank().squares()).any()), shares_file)
        };
        MovePattern::Travel(Travel {
            kind: Some(kind),
            from_file: needs_file.then_some(from.file()),
            from_rank: needs_rank.then_some(from.rank()),
            captures,
            to: mv.to(),
            promotion: mv.promotion(),
        })
    }
}

impl fmt::Display for MovePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        let travel = match self {
            MovePattern::Castle(side) => return f.write_str(side.san()),
            MovePattern::Travel(travel) => travel,
        };
        let symbols = [
            travel.kind.filter(|&kind| kind != PieceKind::Pawn).map(PieceKind::letter),
            travel.from_file.map(File::char),
            travel.from_rank.map(Rank::char),
            travel.captures.then_some('x'),
            Some(travel.to.file().char()),
            Some(travel.to.rank().char()),
            travel.promotion.map(|_| '='),
            travel.promotion.map(PieceKind::letter),
        ];
        symbols.into_iter().flatten().try_for_each(|symbol| f.write_char(symbol))
    }
}

impl Position {
    /// The one legal move that `pattern` names. `resolve` also says why not.
    #[inline(always)]
    pub(crate) fn find(&self, pattern: &MovePattern) -> Option<Move> {
        let travel = match pattern {
            MovePattern::Castle(side) => return self.find_castling(*side),
            MovePattern::Travel(travel) => travel,
        };
        let kind = travel.kind_in(self)?;
        let origins = self.legal_origins(kind, travel.origins(kind), travel.to);
        match origins.first() {
            Some(_) if origins.has_several() => None,
            Some(from) => self.move_of(kind, from, travel.to, travel.promotion),
            None => self.find_castling(travel.as_castling(self)?),
        }
    }

    /// Like `find`, for a `kind` that goes from among `origins` to `to`. None too if the move is not an ordinary one.
    #[inline(always)]
    pub(crate) fn find_ordinary(&self, kind: PieceKind, origins: Bitboard, to: Square) -> Option<Move> {
        let is_special = (kind == PieceKind::Pawn) & (Bitboard::BACK_RANKS.has(to) | (self.en_passant == Some(to)));
        if is_special {
            return None;
        }
        let origins = match self.turn {
            Color::White => self.legal_origins_for(Color::White, kind, origins, to),
            Color::Black => self.legal_origins_for(Color::Black, kind, origins, to),
        };
        if origins.has_several() {
            return None;
        }
        origins.first().map(|from| Move::ordinary(kind, from, to))
    }

    fn find_castling(&self, side: CastlingSide) -> Option<Move> {
        Some(Move::castle(self.king(self.turn), self.castling_rook(self.turn, side)?)).filter(|&mv| self.is_legal(mv))
    }

    /// The one legal move that `pattern` names, or the reason why there is none.
    pub(crate) fn resolve(&self, pattern: &MovePattern) -> Result<Move, IllegalMove> {
        self.find(pattern).ok_or_else(|| self.refuse(pattern))
    }
}
