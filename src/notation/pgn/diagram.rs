//! A `FEN` tag with no kings, which starts no game and only has words to go with it.

use super::language::ENGLISH;
use super::lexer::{Lexer, Token};
use super::walk::UNCLOSED_COMMENT;
use super::{Problem, RawGame, Visitor, Walked, count_line_ends, limits};
use crate::chess::{PieceKind, Position, Setup};
use crate::notation::MalformedPosition;
use crate::text::excerpt;

/// Whether `setup` has neither king. Books and courses show pawn structures so, and that is no mistake.
pub(crate) fn is_diagram(setup: &Setup) -> bool {
    setup.board.kind(PieceKind::King).is_empty()
}

impl RawGame {
    /// Courses hang a diagram's text on null moves, so those are passed over.
    #[cold]
    pub(super) fn walk_diagram(&self, setup: Setup, visitor: &mut impl Visitor) -> Walked {
        let text = self.movetext();
        let mut lexer = Lexer::new(&text, &ENGLISH);
        let mut walked = Walked::at(Position::default());
        walked.diagram = Some(setup);
        while let Some(token) = lexer.next() {
            let fault = match token {
                Token::Comment(comment) if comment.body.len() <= limits::COMMENT_BYTES => {
                    visitor.comment(comment);
                    continue;
                }
                Token::Nag(nag) => {
                    visitor.nag(nag);
                    continue;
                }
                Token::Result(marker) => {
                    walked.marker = Some(marker);
                    continue;
                }
                Token::Pass | Token::Number(_) | Token::Open | Token::Close => continue,
                Token::Comment(_) => Problem::past_limit(0, "A comment", limits::COMMENT_BYTES, "bytes"),
                Token::UnclosedComment => Problem::malformed(0, UNCLOSED_COMMENT),
                Token::Move(_) | Token::Unknown => {
                    let why = format!("The position has no kings, so \"{}\" cannot be played", excerpt(lexer.word()));
                    Problem::refused(0, MalformedPosition::new(why))
                }
            };
            let line = self.line_at(self.layout.moves) + count_line_ends(&text.as_bytes()[..lexer.start]);
            walked.problem = Some(Problem { line, ..fault });
            break;
        }
        walked
    }
}
