//! Moves and positions as UCI spells them.

use crate::chess::{Color, File, Move, Position, Variant};
use crate::engine::request::Root;

pub fn spell(mv: Move, variant: Variant) -> String {
    let to = if variant == Variant::Chess960 { mv.to() } else { mv.destination() };
    let promotion: String = mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()).into_iter().collect();
    format!("{}{to}{promotion}", mv.from())
}

pub fn spell_line(moves: &[Move], variant: Variant) -> String {
    moves.iter().map(|&mv| spell(mv, variant)).collect::<Vec<_>>().join(" ")
}

/// The legal move that `word` names. Castling is understood in either spelling; where the king could also step to
/// that square, the step is meant.
pub fn read(position: &Position, word: &str) -> Option<Move> {
    let from = word.get(..2)?.parse().ok()?;
    let find =
        |variant| position.legal_moves().find(|&mv| mv.from() == from && spell(mv, variant).eq_ignore_ascii_case(word));
    find(Variant::Chess960).or_else(|| find(Variant::Standard))
}

/// The moves of `words`, as far as they are legal.
pub fn read_line<'a>(position: &Position, words: impl Iterator<Item = &'a str>) -> Vec<Move> {
    let step = |position: &mut Position, word| {
        let mv = read(position, word)?;
        *position = position.after(mv);
        Some(mv)
    };
    words.scan(*position, step).collect()
}

pub fn position_command(root: &Root, variant: Variant) -> String {
    // Older engines keep the game in a fixed array. Nothing before the last capture or pawn move can repeat.
    const LONGEST: usize = 400;
    let reversible = usize::from(root.position.halfmove_clock());
    let skipped = if root.moves.len() > LONGEST { root.moves.len().saturating_sub(reversible) } else { 0 };
    let (played, moves) = root.moves.split_at(skipped);
    let start = played.iter().fold(root.start, |position, &mv| position.after(mv));
    let start = match variant {
        Variant::Chess960 => format!("fen {}", fen_with_rook_files(&start)),
        _ if start == Position::default() => "startpos".into(),
        _ => format!("fen {start}"),
    };
    match moves {
        [] => format!("position {start}"),
        _ => format!("position {start} moves {}", spell_line(moves, variant)),
    }
}

/// Under `UCI_Chess960` a castling right is the file of its rook. Glaurung takes `KQkq` for rooks in the corners.
fn fen_with_rook_files(position: &Position) -> String {
    let (rooks, fen) = (position.to_setup().castling, position.to_string());
    let mut rights = String::new();
    for color in Color::ALL {
        let own = rooks & color.rank(0).squares();
        for file in File::all().rev().filter(|&file| own.into_iter().any(|rook| rook.file() == file)) {
            rights.push(color.pick(file.char().to_ascii_uppercase(), file.char()));
        }
    }
    let mut fields: Vec<&str> = fen.split(' ').collect();
    if !rights.is_empty() {
        fields[2] = &rights;
    }
    fields.join(" ")
}

/// Whether `word` names a square, so that it is meant as a move in some notation, or is castling.
pub fn is_meant_as_a_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    word.as_bytes().windows(2).any(is_square) || ["0000", "O-O", "0-0"].iter().any(|start| word.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Limit, SearchRequest};

    #[test]
    fn castling_has_two_spellings() {
        let position: Position = "4k3/8/8/8/8/8/8/4K2R w K -".parse().unwrap();
        let castle = position.parse_move("O-O").unwrap();
        assert_eq!([Variant::Standard, Variant::Chess960].map(|variant| spell(castle, variant)), ["e1g1", "e1h1"]);
        assert_eq!([read(&position, "e1g1"), read(&position, "E1H1")], [Some(castle); 2]);
        let beside: Position = "4k3/8/8/8/8/8/8/5K1R w H -".parse().unwrap();
        assert!(!read(&beside, "f1g1").unwrap().is_castling() && read(&beside, "f1h1").unwrap().is_castling());
    }

    #[test]
    fn chess960_rights_go_out_as_the_files_of_the_rooks() {
        for (fen, rights) in [
            ("rk4r1/8/8/8/8/8/8/RK4R1 w KQkq -", " w GAga "),
            ("rk4r1/8/8/8/8/8/8/RK4R1 b Qk -", " b Ag "),
            ("rk4r1/8/8/8/8/8/8/RK4R1 w - -", " w - "),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", " w HAha "),
        ] {
            let start = crate::notation::Fen::parse(fen, Variant::Chess960).unwrap().position().unwrap();
            let command = position_command(&Root::new(start), Variant::Chess960);
            assert!(command.contains(rights), "{command}");
        }
    }

    #[test]
    fn the_history_is_sent_back_to_the_last_pass() {
        let mut request = SearchRequest::new(Position::default(), Limit::INFINITE);
        request.moves = read_line(&request.start, "e2e4 e7e5 e1e8 g1f3".split(' '));
        let command = |request: &SearchRequest| position_command(&request.root().unwrap(), Variant::Standard);
        assert_eq!(command(&request), "position startpos moves e2e4 e7e5");
        request.moves.push(Move::NULL);
        assert_eq!(command(&request), "position fen rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 1 2");
    }
}
