//! Deciding whose piece letters a game is written in, once English has failed.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::language::{ENGLISH, Language, OTHERS};
use super::lexer::{Lexer, Token};
use super::walk::{Visitor, walk_moves};
use crate::chess::{Move, MovePattern, PieceKind, Position, Travel};

/// The language that spells the most of the moves and then plays the most of them, with a note that says so.
/// None if English is as good: a slip in an English game must stay an error.
pub(super) fn choose(text: &str, start: &Position) -> Option<(&'static Language, String)> {
    /// Enough to tell languages apart, however long the game.
    const SAMPLE_BYTES: usize = 1 << 17;
    let cut = text.floor_char_boundary(SAMPLE_BYTES);
    let text = if cut == text.len() { text } else { &text[..text[..cut].rfind([' ', '\n', '\r'])?] };
    let english = Spelling::of(text, &ENGLISH);
    // In an ending without rooks, `R` can be the only letter, and then it is a king.
    let may_tie = start.board().kind(PieceKind::Rook).is_empty();
    if english.unknown == 0 && !may_tie {
        return None;
    }
    let unknown = OTHERS.each_ref().map(|language| Spelling::of(text, language).unknown);
    let fewest = *unknown.iter().min()?;
    if fewest == Spelling::MOST_UNKNOWN || fewest > english.unknown || fewest == english.unknown && !may_tie {
        return None;
    }
    let mut readings: Vec<LanguageTrial> = (OTHERS.iter().zip(unknown))
        .filter(|&(_, unknown)| unknown == fewest)
        .map(|(language, _)| LanguageTrial::of(text, start, language))
        .collect();
    // `Pf3` is a Dutch knight if other pawn moves go without a letter.
    readings.sort_by_key(|reading| {
        (!reading.is_whole, !reading.nodes, reading.language.names_pawns() == english.has_bare_pawn)
    });
    let best = readings.first().filter(|best| fewest < english.unknown || best.is_whole)?;
    let rival = readings.iter().find(|other| other.is_whole && other.moves != best.moves);
    let doubt =
        rival.map_or(String::new(), |rival| format!("; in {} they make another legal game", rival.language.name));
    Some((best.language, format!("Read the piece letters as {}{doubt}", best.language.name)))
}

struct Spelling {
    unknown: usize,
    has_bare_pawn: bool,
}

impl Spelling {
    /// Text with so many words that are no moves is not a game in this language, and is not read further.
    const MOST_UNKNOWN: usize = 100;

    fn of(text: &str, language: &Language) -> Spelling {
        let (mut lexer, mut spelling) = (Lexer::new(text, language), Spelling { unknown: 0, has_bare_pawn: false });
        while spelling.unknown < Spelling::MOST_UNKNOWN
            && let Some(token) = lexer.next()
        {
            spelling.unknown += usize::from(matches!(token, Token::Unknown));
            spelling.has_bare_pawn |= matches!(token, Token::Move(MovePattern::Travel(Travel { kind: None, .. })));
        }
        spelling
    }
}

struct LanguageTrial {
    language: &'static Language,
    is_whole: bool,
    nodes: usize,
    moves: u64,
}

impl LanguageTrial {
    fn of(text: &str, start: &Position, language: &'static Language) -> LanguageTrial {
        let mut moves = DefaultHasher::new();
        let walked = walk_moves(text, start, language, &mut moves);
        LanguageTrial { language, is_whole: walked.problem.is_none(), nodes: walked.nodes, moves: moves.finish() }
    }
}

impl Visitor for DefaultHasher {
    fn play(&mut self, mv: Move, _: &Position, _: bool) {
        mv.hash(self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_prose_is_given_up_after_its_first_words() {
        let prose = "The queen's side is where Black looks for play. ".repeat(1300);
        assert_eq!(Spelling::of(&prose, &ENGLISH).unknown, Spelling::MOST_UNKNOWN);
        assert!(choose(&prose, &Position::default()).is_none());
    }
}
