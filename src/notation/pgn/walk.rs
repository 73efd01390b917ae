//! Playing through a game's movetext, with no tree and no recursion.

use memchr::memchr2;

use super::forfeit::Forfeit;
use super::language::{ENGLISH, Language};
use super::lexer::{Lexer, Token};
use super::plain_run::{KnownWords, play_run};
use super::start::Start;
use super::written::{self, WrittenMove};
use super::{Comment, Gap, Problem, ProblemKind, RawGame, count_line_ends, limits};
use crate::chess::{Move, MovePattern, Position, Setup, Variant, cpu};
use crate::text::excerpt;

pub(super) const UNCLOSED_COMMENT: &str = "The comment that starts here has no closing }";

/// Is told a game in the order of its text. Mark `play` `#[inline(always)]` where speed matters.
#[allow(unused_variables)]
pub(crate) trait Visitor {
    /// Whether it does without `number`, and reads only the board and the turn of the position that `play` is given.
    /// Games with no notes are then read much faster.
    const CAN_SKIM: bool = false;
    /// Comes first, and again if the game is read anew with other piece letters: forget what came before.
    fn start(&mut self, position: &Position, variant: Variant) {}
    /// `mv` is legal or a pass, and leads to `after`.
    fn play(&mut self, mv: Move, after: &Position, is_main_line: bool) {}
    /// A variation begins, as an alternative to the last move.
    fn open(&mut self) {}
    fn close(&mut self) {}
    /// A move number: a comment after it belongs to the coming move.
    fn number(&mut self) {}
    fn comment(&mut self, comment: Comment<'_>) {}
    fn nag(&mut self, nag: u8) {}
}

impl Visitor for () {
    const CAN_SKIM: bool = true;
}

/// What a walk found, up to its problem if there is one.
pub(crate) struct Walked {
    /// Of the main line.
    pub end: Position,
    /// Stands in place of the game, if the `FEN` tag has no kings. The visitor is then told only the notes.
    pub diagram: Option<Setup>,
    pub plies: usize,
    /// Moves, variations included.
    pub nodes: usize,
    /// The closing result, in its plain form. It may be a forfeit such as `0-0`.
    pub marker: Option<&'static str>,
    pub problem: Option<Problem>,
    /// What was assumed, to be told to the user.
    pub notes: Vec<String>,
    /// If a main-line move or its number is at fault: the whole main line.
    pub written_moves: Vec<WrittenMove>,
    /// They are gathered only once the piece letters are decided.
    pub(super) needs_written_moves: bool,
}

impl RawGame {
    pub fn walk(&self, visitor: &mut impl Visitor) -> Walked {
        let mut walked = self.walk_movetext(visitor);
        if let Some(words) = self.afterword() {
            visitor.comment(Comment { before: "", body: words.trim_start_matches(['-', '–', '—', '#']) });
            walked.notes.push("The text after the game was taken as a comment".into());
        }
        walked
    }

    fn walk_movetext(&self, visitor: &mut impl Visitor) -> Walked {
        let mut notes = Vec::new();
        let (start, variant) = match self.start(&mut notes) {
            Ok(Start::Game(start, variant)) => (start, variant),
            Ok(Start::Diagram(setup)) => return Walked { notes, ..self.walk_diagram(setup, visitor) },
            Err(problem) => return Walked { problem: Some(problem), notes, ..Walked::at(Position::default()) },
        };
        let mut text = self.movetext();
        let forfeit = self.forfeit(&text);
        if let Some(Forfeit { bytes, is_assumed, .. }) = &forfeit {
            text.to_mut().replace_range(bytes.clone(), " *");
            notes.extend(is_assumed.then(|| "Read the last 0-0 as a loss for both sides, not as castling".into()));
        }
        visitor.start(&start, variant);
        let mut language = &ENGLISH;
        let mut walked = walk_moves(&text, &start, language, visitor);
        if walked.problem.is_some()
            && let Some((other, note)) = super::letters::choose(&text, &start)
        {
            language = other;
            notes.push(note);
            visitor.start(&start, variant);
            walked = walk_moves(&text, &start, language, visitor);
        }
        if walked.needs_written_moves {
            (walked.written_moves, walked.marker) = written::main_line(&text, language);
            // Among words that are no moves, the numbers mean nothing.
            if walked.problem.as_ref().is_none_or(|problem| problem.kind == ProblemKind::IllegalMove) {
                notes.extend(Gap::note(&start, &walked.written_moves, walked.plies));
            }
        }
        walked.marker = forfeit.map(|forfeit| forfeit.marker).or(walked.marker);
        if let Some(problem) = &mut walked.problem {
            problem.line += self.line_at(self.layout.moves);
        } else if self.layout.moves == 0 && walked.nodes == 0 && walked.marker.is_none() {
            walked.problem = Some(Problem::malformed(self.line(), "There is no game here: no tags and no moves"));
        }
        notes.append(&mut walked.notes);
        Walked { notes, ..walked }
    }
}

impl Walked {
    pub(super) fn at(end: Position) -> Walked {
        Walked {
            end,
            diagram: None,
            plies: 0,
            nodes: 0,
            marker: None,
            problem: None,
            notes: Vec::new(),
            written_moves: Vec::new(),
            needs_written_moves: false,
        }
    }
}

/// The line being played.
#[derive(Clone, Copy)]
struct OpenLine {
    position: Position,
    /// Before the last move: where a variation starts.
    before: Position,
    moves: usize,
    /// Where the alternatives to move number `.0` of this line are counted.
    fork: Option<(usize, usize)>,
    opened_at: usize,
}

struct Walk<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    line: OpenLine,
    outer_lines: Vec<OpenLine>,
    alternatives: Vec<usize>,
    /// What the text's move numbers add to those of the positions.
    renumbering: u32,
    walked: Walked,
}

/// A problem's line counts from 0 at the start of `text`.
pub(super) fn walk_moves<V: Visitor>(text: &str, start: &Position, language: &Language, visitor: &mut V) -> Walked {
    let line = OpenLine { position: *start, before: *start, moves: 0, fork: None, opened_at: 0 };
    let (lexer, walked) = (Lexer::new(text, language), Walked::at(*start));
    let mut walk =
        Walk { text, lexer, line, outer_lines: Vec::new(), alternatives: Vec::new(), renumbering: 0, walked };
    let mut run = |known: Option<&mut KnownWords>| {
        cpu::accelerated(
            #[inline(always)]
            || walk.run(visitor, known),
        )
    };
    // Skimming neither counts the moves against their limit nor keeps the position that a variation starts from.
    // Between comments its runs are too short to pay.
    let is_plain = || text.len() < limits::MOVES && memchr2(b'(', b'{', text.as_bytes()).is_none();
    let skims = V::CAN_SKIM && std::ptr::eq(language, &ENGLISH) && is_plain();
    let problem = if skims { KnownWords::with(|known| run(Some(known))) } else { run(None) };
    let main_line = walk.outer_lines.first().unwrap_or(&walk.line);
    walk.walked.needs_written_moves |= problem.is_err() && walk.outer_lines.is_empty();
    Walked { end: main_line.position, plies: main_line.moves, problem: problem.err(), ..walk.walked }
}

impl Walk<'_> {
    #[inline(always)]
    fn run(&mut self, visitor: &mut impl Visitor, mut known: Option<&mut KnownWords>) -> Result<(), Problem> {
        loop {
            if let Some(known) = &mut known {
                self.skim(known, visitor);
            }
            let position = &self.line.position;
            if let Some(mv) = self.lexer.next_if_short(
                #[inline(always)]
                |short| position.find_ordinary(short.kind, short.origins, short.to),
            ) {
                self.advance(mv, visitor)?;
                continue;
            }
            let Some(token) = self.lexer.next() else { break };
            match token {
                Token::Move(pattern) => {
                    let mv = position.find(&pattern).ok_or_else(|| self.illegal(Some(pattern)))?;
                    self.advance(mv, visitor)?;
                }
                Token::Pass if position.is_check() => return Err(self.illegal(None)),
                Token::Pass => self.advance(Move::NULL, visitor)?,
                Token::Number(number) => {
                    if number != u32::from(position.move_number()).wrapping_add(self.renumbering) {
                        self.unexpected_number(number)?;
                    }
                    visitor.number();
                }
                Token::Nag(nag) => visitor.nag(nag),
                Token::Comment(comment) => visitor.comment(self.within_limit(comment)?),
                Token::UnclosedComment => return Err(self.malformed(UNCLOSED_COMMENT)),
                Token::Open if self.is_after_result() && self.lexer.opens_remark() => self.other_word(visitor)?,
                Token::Open => {
                    self.open()?;
                    visitor.open();
                }
                Token::Close if self.outer_lines.is_empty() && self.lexer.follows_number() => {}
                Token::Close => {
                    self.line = self.outer_lines.pop().ok_or_else(|| self.malformed("This ) closes no variation"))?;
                    visitor.close();
                }
                Token::Result(marker) if self.outer_lines.is_empty() => self.walked.marker = Some(marker),
                Token::Result(_) => {}
                Token::Unknown => self.other_word(visitor)?,
            }
        }
        if self.outer_lines.is_empty() {
            return Ok(());
        }
        self.lexer.start = self.line.opened_at;
        Err(self.malformed("The variation that starts here has no closing )"))
    }

    #[inline(always)]
    fn skim(&mut self, known: &mut KnownWords, visitor: &mut impl Visitor) {
        let position = &mut self.line.position;
        let number = u32::from(position.move_number()).wrapping_add(self.renumbering);
        let (length, moves) = play_run((self.lexer.unread(), number), position, known, visitor);
        self.lexer.pass(length);
        (self.line.moves, self.walked.nodes) = (self.line.moves + moves, self.walked.nodes + moves);
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move, visitor: &mut impl Visitor) -> Result<(), Problem> {
        if self.walked.nodes == limits::MOVES {
            return Err(self.past_limit("The game", limits::MOVES, "moves"));
        }
        self.walked.nodes += 1;
        self.line.moves += 1;
        let OpenLine { position, before, .. } = &mut self.line;
        *before = *position;
        if mv.is_null() {
            *position = before.after_null().unwrap_or(*before);
        } else {
            position.make(mv);
        }
        visitor.play(mv, position, self.outer_lines.is_empty());
        Ok(())
    }

    fn is_after_result(&self) -> bool {
        self.walked.marker.is_some() && self.outer_lines.is_empty()
    }

    /// Only the main line's numbers are heeded. A set-up position may begin with any.
    #[cold]
    fn unexpected_number(&mut self, number: u32) -> Result<(), Problem> {
        let position = &self.line.position;
        if !self.outer_lines.is_empty() {
            return Ok(());
        } else if number == 1 && self.line.moves > 1 {
            return Err(self.malformed("Move 1 comes again: if a new game starts here, the last needs a result"));
        } else if self.line.moves == 0 && *position != Position::default() {
            self.renumbering = number.wrapping_sub(position.move_number().into());
        } else {
            self.walked.needs_written_moves = true;
        }
        Ok(())
    }

    /// A word that is no token: text after the result, a pawn's capture that only the board can complete, or a fault.
    #[cold]
    fn other_word(&mut self, visitor: &mut impl Visitor) -> Result<(), Problem> {
        if self.is_after_result() {
            let rest = self.lexer.rest_as_comment();
            visitor.comment(self.within_limit(rest)?);
            self.walked.notes.push("The text after the result was taken as a comment".into());
            return Ok(());
        }
        let capture = self.lexer.take_file_capture().ok_or_else(|| self.unknown_word())?;
        let mv = capture.resolve(&self.line.position).map_err(|(reason, why)| {
            Problem { kind: ProblemKind::IllegalMove, reason: Some(reason), ..self.malformed(&why) }
                .of_move(&self.line.position, self.lexer.word())
        })?;
        self.advance(mv, visitor)
    }

    #[inline(always)]
    fn within_limit<'c>(&self, comment: Comment<'c>) -> Result<Comment<'c>, Problem> {
        if comment.body.len() > limits::COMMENT_BYTES {
            return Err(self.past_limit("A comment", limits::COMMENT_BYTES, "bytes"));
        }
        Ok(comment)
    }

    fn open(&mut self) -> Result<(), Problem> {
        if self.line.moves == 0 {
            return Err(self.malformed("A variation must follow the move that it replaces"));
        } else if self.outer_lines.len() == limits::NESTING {
            return Err(self.past_limit("The nesting of variations", limits::NESTING, "levels"));
        }
        let counter =
            self.line.fork.filter(|fork| fork.0 == self.line.moves).map_or(self.alternatives.len(), |fork| fork.1);
        self.alternatives.resize(self.alternatives.len().max(counter + 1), 0);
        self.alternatives[counter] += 1;
        if self.alternatives[counter] > limits::ALTERNATIVES {
            return Err(self.past_limit("This move", limits::ALTERNATIVES, "variations"));
        }
        self.line.fork = Some((self.line.moves, counter));
        self.outer_lines.push(self.line);
        let before = self.line.before;
        self.line =
            OpenLine { position: before, before, moves: 0, fork: Some((1, counter)), opened_at: self.lexer.start };
        Ok(())
    }

    fn line_number(&self) -> usize {
        count_line_ends(&self.text.as_bytes()[..self.lexer.start])
    }

    #[cold]
    fn malformed(&self, message: &str) -> Problem {
        Problem::malformed(self.line_number(), message)
    }

    #[cold]
    fn past_limit(&self, what: &str, limit: usize, unit: &str) -> Problem {
        Problem::past_limit(self.line_number(), what, limit, unit)
    }

    #[cold]
    fn unknown_word(&self) -> Problem {
        match self.lexer.word() {
            word if word.len() > limits::TOKEN_BYTES => self.past_limit("A word", limits::TOKEN_BYTES, "bytes"),
            word if word.starts_with('$') => {
                self.malformed(&format!("{} is not a symbol from $0 to $255", excerpt(word)))
            }
            word => self.malformed(&format!("\"{}\" is not a move", excerpt(word))),
        }
    }

    /// With no pattern, the move is a pass.
    #[cold]
    fn illegal(&self, pattern: Option<MovePattern>) -> Problem {
        let position = &self.line.position;
        match pattern.map_or_else(|| position.pass().err(), |pattern| position.resolve(&pattern).err()) {
            Some(refusal) => Problem::refused(self.line_number(), refusal).of_move(position, self.lexer.word()),
            None => self.unknown_word(),
        }
    }
}
