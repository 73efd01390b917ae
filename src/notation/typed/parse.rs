//! One typed move: parsed without a board, then resolved against one.

use crate::chess::{
    Bitboard, CastlingSide, File, IllegalMove, Move, MovePattern, PieceKind, Position, Rank, Reason, Square, Travel,
    UnknownSquare,
};
use crate::notation::{MalformedScript, Refusal};
use crate::text::{excerpt, plain_typography};

/// In a move, after its piece letter.
const MOST_SYMBOLS: usize = 8;

/// The one or two readings of a typed move: a leading `b` is a file or a bishop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypedMove {
    first: MovePattern,
    second: Option<MovePattern>,
}

impl TypedMove {
    pub fn parse(text: &str) -> Result<TypedMove, Refusal> {
        let not_a_move = || {
            MalformedScript::new(format!("\"{}\" is not a move: write it like e4, Nf3 or g1f3", excerpt(text.trim())))
        };
        let (symbols, captures) = (essential_symbols(text), text.contains(['x', 'X', ':', '×']));
        let lower: Vec<char> = symbols.iter().map(char::to_ascii_lowercase).collect();
        if matches!(lower.len(), 2 | 3) && lower.iter().all(|symbol| matches!(symbol, 'o' | '0')) {
            let side = if lower.len() == 2 { CastlingSide::King } else { CastlingSide::Queen };
            return Ok(TypedMove { first: MovePattern::Castle(side), second: None });
        }
        let (&lead, rest) = lower.split_first().ok_or_else(not_a_move)?;
        let kind = PieceKind::from_letter(lead);
        let with_piece = kind.and_then(|kind| read_travel(Some(kind), rest, captures));
        let without = if kind.is_none() || lead == 'b' { read_travel(None, &lower, captures) } else { None };
        let (first, second) = match (with_piece, without) {
            (Some(Ok(bishop)), Some(Ok(file))) if prefers_bishop(&symbols, &file) => (bishop, Some(file)),
            (Some(Ok(bishop)), Some(Ok(file))) => (file, Some(bishop)),
            (Some(Ok(only)), _) | (_, Some(Ok(only))) => (only, None),
            (_, Some(Err(unknown))) | (Some(Err(unknown)), _) => return Err(unknown.into()),
            (None, None) => return Err(not_a_move().into()),
        };
        Ok(TypedMove { first: MovePattern::Travel(first), second: second.map(MovePattern::Travel) })
    }

    /// The one that the letters' case suggests comes first.
    pub fn readings(&self) -> impl Iterator<Item = MovePattern> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    /// Both squares, if the move was typed as a pair of them.
    pub fn squares(&self) -> Option<(Square, Square)> {
        [Some(self.first), self.second].into_iter().find_map(|reading| match reading? {
            MovePattern::Travel(travel) => Some((travel.origin()?, travel.to)),
            MovePattern::Castle(_) => None,
        })
    }

    pub fn resolve(&self, position: &Position) -> Result<Move, IllegalMove> {
        let is_unfinished =
            |refusal: &IllegalMove| matches!(refusal.reason(), Reason::Ambiguous | Reason::PromotionNeeded);
        let first = match position.resolve(&self.first) {
            Err(refusal) if !is_unfinished(&refusal) => refusal,
            settled => return settled,
        };
        let Some(second) = self.second.filter(|reading| !has_needless_rank(position, reading)) else {
            return Err(first);
        };
        position.resolve(&second).map_err(|second| {
            let is_far = |refusal: &IllegalMove| matches!(refusal.reason(), Reason::NoPiece | Reason::Unreachable);
            if is_far(&first) && !is_far(&second) { second } else { first }
        })
    }
}

/// A mistyped `b1c3` must not move a bishop that happens to stand on the first rank.
fn has_needless_rank(position: &Position, reading: &MovePattern) -> bool {
    let MovePattern::Travel(travel @ Travel { kind: Some(kind), from_rank: Some(_), .. }) = *reading else {
        return false;
    };
    !position.legal_origins(kind, Bitboard::ALL, travel.to).has_several()
}

fn prefers_bishop(symbols: &[char], as_file: &Travel) -> bool {
    let is_shouted = !symbols.iter().any(char::is_ascii_lowercase);
    match as_file.origin() {
        Some(_) => symbols.first() == Some(&'B') && !is_shouted,
        // Nobody writes the pawn move b4 as `bb4`.
        None => symbols.first() == Some(&'B') || as_file.from_file == Some(as_file.to.file()),
    }
}

/// The letters and digits that tell one move from another. Of text that is too long for a move, just enough to show it.
pub(super) fn essential_symbols(text: &str) -> Vec<char> {
    let text = text.trim().trim_end_matches(['+', '#', '!', '?', ' ']);
    let text = ["e.p.", "e.p", "ep"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let is_filler = |symbol: &char| symbol.is_whitespace() || "-xX:=/()+#\u{fe0e}\u{fe0f}".contains(*symbol);
    text.chars().map(plain_typography).filter(|symbol| !is_filler(symbol)).take(MOST_SYMBOLS + 2).collect()
}

/// None if `symbols` do not have the shape of a move; an error if they do, but name a square off the board.
fn read_travel(kind: Option<PieceKind>, symbols: &[char], captures: bool) -> Option<Result<Travel, UnknownSquare>> {
    if symbols.len() > MOST_SYMBOLS
        || !symbols.iter().all(|symbol| symbol.is_ascii_alphanumeric() || PieceKind::from_letter(*symbol).is_some())
    {
        return None;
    }
    // Each letter alone, and each run of digits as one part.
    let mut parts: Vec<&[char]> = symbols.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).collect();
    let is_number = |part: &&[char]| part[0].is_ascii_digit();
    let is_rank_first =
        parts.first().is_some_and(is_number) && (kind.is_none() && parts.len() != 3 || parts.len().is_multiple_of(2));
    let has_promotion = if is_rank_first { parts.len() % 2 == 1 } else { !parts.last().is_some_and(is_number) };
    let promotion = if has_promotion { Some(PieceKind::from_letter(parts.pop()?[0])?) } else { None };
    let written = parts.clone();
    if is_rank_first {
        parts.chunks_mut(2).for_each(<[_]>::reverse);
    }
    let shape: Vec<bool> = parts.iter().map(is_number).collect();
    let (from_file, from_rank) = match shape[..] {
        [false, true] => (None, None),
        [false, false, true] => (Some(parts[0]), None),
        [true, false, true] if kind.is_some() => (None, Some(parts[0])),
        [false, true, false, true] => (Some(parts[0]), Some(parts[1])),
        _ => return None,
    };
    let file = |part: &[char]| File::from_char(part[0]);
    let rank = |part: &[char]| if part.len() == 1 { Rank::from_char(part[0]) } else { None };
    let unknown = |parts: &[&[char]]| UnknownSquare::new(&parts.concat().into_iter().collect::<String>());
    let target = parts.len() - 2;
    let (from_file, from_rank) = (from_file.map(file), from_rank.map(rank));
    if from_file == Some(None) || from_rank == Some(None) {
        return (target == 2).then(|| Err(unknown(&written[..2])));
    }
    let to = file(parts[target]).zip(rank(parts[target + 1])).ok_or_else(|| unknown(&written[target..]));
    let (from_file, from_rank) = (from_file.flatten(), from_rank.flatten());
    Some(to.map(|(file, rank)| Travel { kind, from_file, from_rank, captures, to: Square::new(file, rank), promotion }))
}
