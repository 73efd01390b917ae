//! Moves in English words, as the program itself says them: "knight to f3".

use crate::chess::{File, PieceKind, Square};

/// Words that are part of such a sentence, but do not change which move it is.
const FILLERS: [&str; 16] = [
    "white",
    "black",
    "the",
    "my",
    "a",
    "from",
    "to",
    "on",
    "at",
    "and",
    "en",
    "passant",
    "check",
    "checkmate",
    "mate",
    "side",
];

/// Returns the move in notation. Returns none unless the whole text is one move, with a word that notation lacks.
pub(crate) fn from_words(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text
        .split(|symbol: char| symbol.is_whitespace() || ",.!".contains(symbol))
        .filter(|word| !word.is_empty())
        .collect();
    if !words.iter().any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic)) {
        return None;
    }
    if words.iter().any(|word| matches!(*word, "castle" | "castles" | "castling")) {
        return castling(&words);
    }
    let (mut mover, mut promotion, mut file, mut squares) = (None, None, None, Vec::new());
    let (mut captures, mut promotes) = (false, false);
    for (index, &word) in words.iter().enumerate() {
        let names_file = word.len() == 1 && squares.is_empty() && !captures;
        match (word, PieceKind::from_name(word), word.parse::<Square>()) {
            ("takes" | "take" | "captures" | "x", ..) => captures = true,
            ("becomes" | "promotes" | "promote" | "promoting" | "equals", ..) => promotes = true,
            (_, _, Ok(square)) => squares.push(square),
            (_, Some(kind), _) if mover.is_none() && squares.is_empty() && !captures => mover = Some(kind),
            // The piece that is taken is named before its square.
            (_, Some(_), _)
                if captures && !promotes && words[index..].iter().any(|word| word.parse::<Square>().is_ok()) => {}
            (_, Some(kind), _) if !squares.is_empty() => promotion = Some(kind),
            _ if names_file => file = Some(File::from_char(word.chars().next()?)?),
            _ if FILLERS.contains(&word) => {}
            _ => return None,
        }
    }
    let (origin, to) = match squares[..] {
        [to] => (file.map(|file| file.to_string()).unwrap_or_default(), to),
        [from, to] => (from.to_string(), to),
        _ => return None,
    };
    // A pawn is named only where its square or file does not say that it is one.
    let letter = mover.filter(|&kind| kind != PieceKind::Pawn || origin.is_empty()).map(PieceKind::letter);
    let promotion = promotion.map(|kind| format!("={}", kind.letter())).unwrap_or_default();
    Some(format!("{}{origin}{}{to}{promotion}", String::from_iter(letter), if captures { "x" } else { "" }))
}

fn castling(words: &[&str]) -> Option<String> {
    let has = |names: [&str; 3]| words.iter().any(|word| names.contains(word));
    match (has(["kingside", "short", "king"]), has(["queenside", "long", "queen"])) {
        (true, false) => Some("O-O".into()),
        (false, true) => Some("O-O-O".into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Position, Reason};
    use crate::notation::Refusal;

    #[test]
    fn every_move_is_understood_as_it_is_described_unless_two_pieces_fit() {
        let (mut dice, mut understood) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..20 {
            let mut position = Position::default();
            for _ in 0..150 {
                let Some(mv) = dice.choice(Vec::from_iter(position.legal_moves())) else { break };
                let words = position.describe_move(mv);
                match position.parse_move(&from_words(&words).expect(&words)) {
                    Err(Refusal::IllegalMove(refusal)) if refusal.reason() == Reason::Ambiguous => {}
                    read => {
                        assert_eq!(read.ok(), Some(mv), "{words} in {position}");
                        understood += 1;
                    }
                }
                position = position.after(mv);
            }
        }
        assert!(understood > 2000);
    }

    #[test]
    fn other_ways_to_say_a_move() {
        for (words, notation) in [
            ("Knight from g1 to f3", "Ng1f3"),
            ("knight b to d2", "Nbd2"),
            ("e2 to e4", "e2e4"),
            ("e takes d5", "exd5"),
            ("bishop\u{a0}c4", "Bc4"),
            ("pawn to e8 queen", "Pe8=Q"),
            ("castle long", "O-O-O"),
        ] {
            assert_eq!(from_words(words).as_deref(), Some(notation), "{words}");
        }
    }

    #[test]
    fn notation_and_other_text_are_left_alone() {
        for text in ["e4", "e4 e5", "Nf3 Nf6", "e8 q", "exd6 ep", "knight", "knight to the moon", "castle", "oo"] {
            assert_eq!(from_words(text), None, "{text}");
        }
    }
}
