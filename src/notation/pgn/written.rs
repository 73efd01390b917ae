//! The main line of a game that cannot be played through or has a gap, as it was written.

use super::language::Language;
use super::lexer::{Lexer, Token};
use super::{MoveNumber, limits};

/// Text with more words that are no moves is prose, which no repair can mend, and is not read further.
const MOST_UNKNOWN: usize = 300;

/// One word of a main line, and the notes that follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WrittenMove {
    /// A move in English letters, a pass, or a word that is neither.
    pub word: String,
    pub number: Option<MoveNumber>,
    pub nags: Vec<u8>,
    pub comments: Vec<String>,
    /// The movetext of each, without its brackets.
    pub variations: Vec<String>,
}

impl From<&str> for WrittenMove {
    fn from(word: &str) -> WrittenMove {
        WrittenMove { word: word[..word.floor_char_boundary(limits::TOKEN_BYTES)].into(), ..WrittenMove::default() }
    }
}

/// The words, and the closing result.
pub(super) fn main_line(text: &str, language: &Language) -> (Vec<WrittenMove>, Option<&'static str>) {
    let (mut lexer, mut moves) = (Lexer::new(text, language), Vec::<WrittenMove>::new());
    let (mut depth, mut opened_at, mut tokens) = (0_usize, 0, 0..limits::MOVES);
    let (mut follows_number, mut unknown) = (false, 0);
    while let Some(token) = lexer.next()
        && moves.len() < limits::WRITTEN_MOVES
        && tokens.next().is_some()
    {
        unknown += usize::from(matches!(token, Token::Unknown));
        if unknown > MOST_UNKNOWN {
            break;
        }
        let count = moves.len();
        match (token, depth, moves.last_mut()) {
            (Token::Open, 0, _) => (depth, opened_at) = (1, lexer.start + 1),
            (Token::Open, ..) => depth += 1,
            (Token::Close, 1, last) => {
                depth = 0;
                last.into_iter().for_each(|last| last.variations.push(text[opened_at..lexer.start].into()));
            }
            (Token::Close, 2.., _) => depth -= 1,
            (_, 1.., _) => {}
            (Token::Move(pattern), ..) => {
                let word = text[lexer.start..].chars().take(12).take_while(|symbol| !symbol.is_whitespace());
                let sign = word.filter(|sign| "+#".contains(*sign)).take(1);
                moves.push(pattern.to_string().chars().chain(sign).collect::<String>().as_str().into());
            }
            (Token::Pass, ..) => moves.push("--".into()),
            (Token::Unknown, ..) => moves.push(lexer.word().into()),
            (Token::Nag(nag), _, Some(last)) => last.nags.push(nag),
            (Token::Comment(comment), _, Some(last)) => last.comments.push(comment.text()),
            (Token::UnclosedComment, _, Some(last)) => last.comments.push(text[lexer.start + 1..].trim().into()),
            (Token::Result(marker), ..) => return (moves, Some(marker)),
            _ => {}
        }
        if let Some(new) = moves.get_mut(count)
            && follows_number
        {
            new.number = MoveNumber::ending(&text[..lexer.start]);
        }
        follows_number = matches!(token, Token::Number(_));
    }
    if let Some(last) = moves.last_mut()
        && depth > 0
    {
        last.variations.push(text[opened_at..].into());
    }
    (moves, None)
}
