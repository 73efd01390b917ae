//! The legal moves that a half-typed move can still become.

use super::parse::essential_symbols;
use crate::chess::{Move, PieceKind, Position};

/// The move that `typed` names as it stands comes first, then moves whose SAN starts with it exactly.
pub(crate) fn completions(position: &Position, typed: &str) -> Vec<Move> {
    let prefix = normalized(typed);
    let named = position.parse_move(typed).ok();
    let must_capture = typed.contains(['x', 'X', ':']);
    let fits = |mv: &Move| {
        Some(*mv) == named
            || (!must_capture || position.captured(*mv).is_some())
                && spellings(position, *mv).iter().any(|spelling| normalized(spelling).starts_with(&prefix))
    };
    let mut moves: Vec<Move> = position.legal_moves().filter(fits).collect();
    if typed.starts_with('B') && moves.iter().any(|mv| mv.kind() == PieceKind::Bishop) {
        moves.retain(|&mv| mv.kind() == PieceKind::Bishop || Some(mv) == named);
    }
    moves.sort_by_cached_key(|&mv| {
        let san = position.san(mv);
        (Some(mv) != named, !san.starts_with(typed), mv.promotion().map(std::cmp::Reverse), san)
    });
    moves
}

fn normalized(text: &str) -> String {
    let plain = |symbol: char| match PieceKind::from_letter(symbol) {
        Some(kind) => kind.letter().to_ascii_lowercase(),
        None if symbol == '0' => 'o',
        None => symbol.to_ascii_lowercase(),
    };
    essential_symbols(text).into_iter().map(plain).collect()
}

fn spellings(position: &Position, mv: Move) -> Vec<String> {
    let (from, to, letter) = (mv.from(), mv.destination(), mv.kind().letter());
    let promotion = mv.promotion().map(PieceKind::letter).map(String::from).unwrap_or_default();
    let mut forms = vec![
        position.san(mv),
        format!("{from}{to}{promotion}"),
        format!("{from}{}{promotion}", mv.to()),
        format!("{}{}{}{}{promotion}", from.rank(), from.file(), to.rank(), to.file()),
    ];
    if !mv.is_castling() && mv.kind() != PieceKind::Pawn {
        forms.push(format!("{letter}{to}"));
    }
    forms
}
