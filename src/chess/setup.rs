//! Any arrangement of pieces, and the validation that makes it a position.

use super::{Bitboard, Board, CastlingSide, Color, File, IllegalMove, Piece, PieceKind, Position, Square, Variant};

/// Everything that a FEN says, valid or not. The default is an empty board with White to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub board: Board,
    pub turn: Color,
    /// The rooks that may castle.
    pub castling: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub move_number: u16,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            board: Board::default(),
            turn: Color::White,
            castling: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

/// One reason why an arrangement is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has more than one king")]
    ExtraKing(Color),
    #[error("The pawn on {0} cannot stand on the first or last rank")]
    PawnOnBackRank(Square),
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    #[error("{0} is in check, but it is {mover}'s move", mover = !*.0)]
    WaitingSideInCheck(Color),
    #[error("{0} is in check from more than two pieces")]
    TooManyCheckers(Color),
    #[error("Castling needs an unmoved rook on {0} and its king on that rank")]
    Castling(Square),
    #[error("No pawn has just stepped over {0}, so there is no en passant there")]
    EnPassant(Square),
}

impl Setup {
    /// The position, or every fault that stands in its way.
    pub fn validate(&self) -> Result<Position, Vec<Fault>> {
        let faults = self.faults();
        if faults.is_empty() { Ok(Position::from_valid(self)) } else { Err(faults) }
    }

    pub fn faults(&self) -> Vec<Fault> {
        let (board, mut faults) = (&self.board, Vec::new());
        for color in Color::ALL {
            let kings = board.pieces(color, PieceKind::King);
            let checkers =
                kings.first().filter(|_| kings.len() == 1).map_or(0, |king| board.attackers(king, !color).len());
            let checks = [
                (kings.is_empty(), Fault::NoKing(color)),
                (kings.has_several(), Fault::ExtraKing(color)),
                (board.pieces(color, PieceKind::Pawn).len() > 8, Fault::TooManyPawns(color)),
                (board.side(color).len() > 16, Fault::TooManyPieces(color)),
                (color != self.turn && checkers > 0, Fault::WaitingSideInCheck(color)),
                (color == self.turn && checkers > 2, Fault::TooManyCheckers(color)),
            ];
            faults.extend(checks.into_iter().filter_map(|(found, fault)| found.then_some(fault)));
        }
        faults.extend((board.kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).into_iter().map(Fault::PawnOnBackRank));
        faults.extend((self.castling & !self.sound_castling()).into_iter().map(Fault::Castling));
        faults.extend(self.en_passant.filter(|&square| !self.allows_en_passant(square)).map(Fault::EnPassant));
        faults
    }

    /// The rights that have their rook, and a king on its rank; one to a wing.
    pub fn sound_castling(&self) -> Bitboard {
        let mut sound = Bitboard::EMPTY;
        for color in Color::ALL {
            let rooks = self.castling & self.board.pieces(color, PieceKind::Rook);
            for king in self.board.pieces(color, PieceKind::King) & color.rank(0).squares() {
                sound |= CastlingSide::ALL.into_iter().filter_map(|side| (rooks & side.wing(king)).first()).collect();
            }
        }
        sound
    }

    /// The rights of standard chess that the placement allows.
    pub fn usual_castling(&self) -> Bitboard {
        let at_home =
            |color: &Color| self.board.pieces(*color, PieceKind::King).has(Square::new(File::E, color.rank(0)));
        let corners = |color| CastlingSide::ALL.map(|side| side.corner(color)).into_iter().collect::<Bitboard>();
        Color::ALL
            .into_iter()
            .filter(at_home)
            .flat_map(|color| corners(color) & self.board.pieces(color, PieceKind::Rook))
            .collect()
    }

    /// Chess960 if a right needs it.
    pub fn variant(&self) -> Variant {
        if (self.sound_castling() & !self.usual_castling()).any() { Variant::Chess960 } else { Variant::Standard }
    }

    /// Whether a pawn of the waiting side can just have stepped over `square`.
    pub fn allows_en_passant(&self, square: Square) -> bool {
        let them = !self.turn;
        square.rank() == them.rank(2)
            && self.board.pieces(them, PieceKind::Pawn).has(square.shifted(them.forward()))
            && (self.board.occupied() & (square.bit() | square.shifted(-them.forward()).bit())).is_empty()
    }

    /// Drops castling and en-passant rights that the placement no longer supports.
    pub fn drop_stale_rights(&mut self) {
        self.castling = self.sound_castling();
        self.en_passant = self.en_passant.filter(|&square| self.allows_en_passant(square));
    }

    /// With the rules off: carries the piece on `from` to `to`, and returns the piece that it replaces.
    pub fn carry(&mut self, from: Square, to: Square) -> Result<Option<Piece>, IllegalMove> {
        let piece = self.board.set(from, None).ok_or_else(|| IllegalMove::empty_square(from, to))?;
        let replaced = self.board.set(to, Some(piece));
        if piece.kind == PieceKind::King && from != to {
            self.castling &= !piece.color.rank(0).squares();
        }
        self.drop_stale_rights();
        Ok(replaced)
    }
}
