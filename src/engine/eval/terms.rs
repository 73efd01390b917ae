//! The features that the evaluation counts, and where each one's weights stand in the table.

/// A feature with `rows` times `columns` weights.
#[derive(Clone, Copy)]
pub struct Term {
    pub name: &'static str,
    pub start: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Term {
    #[inline(always)]
    pub const fn at(self, row: usize, column: usize) -> usize {
        debug_assert!(row < self.rows && column < self.columns);
        self.start + row * self.columns + column
    }

    /// For a term of one row.
    #[inline(always)]
    pub const fn of(self, column: usize) -> usize {
        self.at(0, column)
    }

    pub const fn end(self) -> usize {
        self.start + self.rows * self.columns
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident[$rows:literal][$columns:literal];)*) => {
        terms!(@from 0; $($(#[$doc])* $name $rows $columns)*);
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term = Term { name: stringify!($name), start: $start, rows: $rows, columns: $columns };
        terms!(@from $name.end(); $($rest)*);
    };
    (@from $end:expr;) => {
        pub const WEIGHT_COUNT: usize = $end;
    };
}

// Ranks count from a side's own edge. "Piece" is knight, bishop, rook, queen. "Edge" is a file's distance from the rim.
terms! {
    MATERIAL[1][5];
    TEMPO[1][1];
    /// By kind and square, mirrored so that the side's own king is on the right.
    PLACEMENT[6][64];
    /// By piece, and by its distance in ranks and in files.
    FROM_ENEMY_KING[4][64];
    FROM_OWN_KING[4][8];
    /// By piece and safe squares.
    MOBILITY[4][28];
    /// Two knights, bishops or rooks.
    PAIR[1][3];
    /// By minor piece: on an outpost, on one that a pawn guards, or a move from one.
    OUTPOST[2][3];
    BEHIND_PAWN[1][2];
    /// For each of its side's pawns on a bishop's colour: free, or blocked.
    BISHOP_PAWNS[1][2];
    LONG_DIAGONAL[1][1];
    /// Open, half open, or closed by a blocked pawn.
    ROOK_FILE[1][3];
    /// For each safe central square behind the pawns, by the number of pieces.
    SPACE[1][8];
    CASTLING_RIGHTS[1][2];
    DOUBLED[1][4];
    /// By whether the file is half open, and edge.
    ISOLATED[2][4];
    BACKWARD[2][4];
    /// By whether the file is half open, and rank.
    PHALANX[2][8];
    SUPPORTED[2][8];
    RAMMED[1][8];
    CANDIDATE[1][8];
    /// By rank, when blocked, unable to step safely, able to step, or free all the way.
    PASSED[4][8];
    PASSED_CONNECTED[1][8];
    PASSED_EDGE[1][4];
    /// By rank and the king's distance from the square ahead.
    PASSED_OWN_KING[8][8];
    PASSED_ENEMY_KING[8][8];
    /// Its own rook, or the enemy's.
    ROOK_BEHIND_PASSED[1][2];
    UNSTOPPABLE[1][1];
    /// By edge (then again for the king's own file), and the rank of the nearest pawn or 0.
    SHELTER[8][8];
    /// By edge (then again if blocked), and the rank of the nearest enemy pawn or 0.
    STORM[8][8];
    KING_FROM_PAWNS[1][8];
    /// For each square next to the king that a piece hits: by attackers (then again with a queen), and piece.
    KING_ZONE_HITS[8][4];
    /// By whether there is a queen, and the attacked squares that only the king or queen defends.
    KING_WEAK_SQUARES[2][8];
    /// By attackers (then again with a queen), and piece.
    SAFE_CHECK[8][4];
    UNSAFE_CHECK[1][4];
    /// By whether there is a queen, and the squares from which a slider could check.
    KING_EXPOSURE[2][16];
    /// By whether there is a queen, for each square of the king's wing: attacked, twice attacked, defended.
    KING_WING[2][3];
    /// By attacker and victim.
    THREAT_TO_LOOSE[6][5];
    THREAT_TO_GUARDED[6][5];
    PAWN_PUSH_THREAT[1][1];
    /// A knight, bishop or rook can safely attack the queen.
    QUEEN_HARASSED[1][3];
    CONTESTED_SQUARES[1][1];
    /// By the kind that alone shields its king from a slider, then again for an enemy that can uncover check.
    PINNED[2][6];
}
