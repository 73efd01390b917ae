//! The geometry of castling. A right is the square of its rook, so Chess960 needs no second path.

use super::{Bitboard, Board, Color, File, PieceKind, Square, attacks};

/// Decides how a game is labelled and how castling is spelled to engines; the rules are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Variant {
    #[default]
    Standard,
    Chess960,
}

impl Variant {
    /// From the value of a `Variant` tag; none for a game with other rules, or an unknown name.
    pub fn from_name(name: &str) -> Option<Variant> {
        let name = plain_name(name);
        match name.as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "odds" => Some(Variant::Standard),
            "frc" | "freestyle" => Some(Variant::Chess960),
            _ if Variant::is_other_game(&name) => None,
            _ => (name.contains("960") || name.starts_with("fischer")).then_some(Variant::Chess960),
        }
    }

    /// Chess960 if any `Variant` tag, in any case, says so. Every reader and writer must agree on this.
    pub fn of_tags<'a>(tags: impl IntoIterator<Item = (&'a str, &'a str)>) -> Variant {
        let named = tags.into_iter().filter(|(name, _)| name.eq_ignore_ascii_case("Variant"));
        named.filter_map(|(_, value)| Variant::from_name(value)).max().unwrap_or_default()
    }

    /// Some files use the `Variant` tag for an opening's name, so only known names count.
    pub fn is_other_game(name: &str) -> bool {
        const PARTS: &str = "crazy bughouse atomic antichess suicide giveaway losers losing horde racing hill koth \
            threecheck 3check fivecheck duck fogofwar kriegspiel capablanca seirawan shatranj makruk shogi xiangqi wild \
            fourplayer";
        let name = plain_name(name);
        PARTS.split(' ').any(|part| name.contains(part))
    }
}

fn plain_name(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CastlingSide {
    King,
    Queen,
}

impl CastlingSide {
    pub const ALL: [CastlingSide; 2] = [CastlingSide::King, CastlingSide::Queen];

    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::King } else { CastlingSide::Queen }
    }

    #[inline(always)]
    fn pick<T>(self, king_side: T, queen_side: T) -> T {
        if self == CastlingSide::King { king_side } else { queen_side }
    }

    #[inline(always)]
    pub fn king_target(self, color: Color) -> Square {
        Square::new(self.pick(File::G, File::C), color.rank(0))
    }

    #[inline(always)]
    pub fn rook_target(self, color: Color) -> Square {
        Square::new(self.pick(File::F, File::D), color.rank(0))
    }

    /// Where the rook starts in standard chess.
    pub fn corner(self, color: Color) -> Square {
        Square::new(self.pick(File::H, File::A), color.rank(0))
    }

    /// The squares of the king's rank on this side of it.
    pub fn wing(self, king: Square) -> Bitboard {
        let below = Bitboard(king.bit().0 - 1);
        king.rank().squares() & self.pick(!below & !king.bit(), below)
    }

    /// The rook that `K` or `Q` means in X-FEN: the one on this wing that is furthest from a king on its first rank.
    pub fn outer_rook(self, board: &Board, color: Color) -> Option<Square> {
        let king = (board.pieces(color, PieceKind::King) & color.rank(0).squares()).first()?;
        let rooks = board.pieces(color, PieceKind::Rook) & self.wing(king);
        self.pick(rooks.last(), rooks.first())
    }

    pub fn name(self) -> &'static str {
        self.pick("kingside", "queenside")
    }

    pub fn san(self) -> &'static str {
        self.pick("O-O", "O-O-O")
    }
}

/// What one castling move needs.
pub(super) struct CastlingPath {
    /// Must be empty, but for the king and rook themselves.
    pub vacant: Bitboard,
    /// The squares that the king crosses or lands on.
    pub walked: Bitboard,
}

impl CastlingPath {
    #[inline(always)]
    pub fn new(color: Color, king: Square, rook: Square) -> CastlingPath {
        let side = CastlingSide::of(king, rook);
        let (king_to, rook_to) = (side.king_target(color), side.rook_target(color));
        let walked = attacks::between(king, king_to) | king_to.bit();
        let vacant = (walked | attacks::between(rook, rook_to) | rook_to.bit()) & !(king.bit() | rook.bit());
        CastlingPath { vacant, walked }
    }
}
