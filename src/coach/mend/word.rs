//! One written move, and how well its marks agree with the board.

use crate::chess::{Bitboard, CastlingSide, File, Move, MovePattern, PieceKind, Position, Rank, Square, Travel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Move(MovePattern),
    Pass,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WrittenWord<'a> {
    pub text: &'a str,
    pub meaning: Meaning,
    /// On a sheet in small letters, a leading `b` is the bishop or the pawn. This is the less likely of the two.
    second: Option<Travel>,
}

impl WrittenWord<'_> {
    /// Each text is a move in English letters, as PGN has it or as it is typed; a pass; or a word that is neither.
    pub fn read_all<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<WrittenWord<'a>> {
        let mut words: Vec<WrittenWord> = texts.map(WrittenWord::read).collect();
        let is_small_piece = |word: &WrittenWord| match word.travel() {
            Some(travel) if travel.kind.is_some() => word.text.starts_with(char::is_lowercase),
            // With an x it may be a pawn's capture with a misread square.
            travel => travel.is_some_and(|travel| as_bishop(travel).is_some() && !travel.captures),
        };
        // A writer who goes on to use a capital B means the pawn by a small one.
        if words.iter().rev().take_while(|word| !word.text.starts_with('B')).any(is_small_piece) {
            for word in &mut words {
                let Some((pawn, bishop)) = word.travel().and_then(|it| Some((it, as_bishop(it)?))) else { continue };
                let (first, second) = if is_pawns_capture(pawn) { (pawn, bishop) } else { (bishop, pawn) };
                (word.meaning, word.second) = (Meaning::Move(MovePattern::Travel(first)), Some(second));
            }
        }
        words
    }

    fn read(text: &str) -> WrittenWord<'_> {
        let bare = text.trim_end_matches(['+', '#', '!', '?']);
        let plain = bare.replace('-', "");
        let is_castling = plain.chars().all(|symbol| matches!(symbol, 'O' | 'o' | '0'));
        let meaning = match (bare, plain.len()) {
            ("--", _) => Meaning::Pass,
            (_, 2) if is_castling => Meaning::Move(MovePattern::Castle(CastlingSide::King)),
            (_, 3) if is_castling => Meaning::Move(MovePattern::Castle(CastlingSide::Queen)),
            _ => read_travel(&plain).map_or(Meaning::Unreadable, |travel| Meaning::Move(MovePattern::Travel(travel))),
        };
        WrittenWord { text, meaning, second: None }
    }

    pub fn travel(&self) -> Option<Travel> {
        match self.meaning {
            Meaning::Move(MovePattern::Travel(travel)) => Some(travel),
            _ => None,
        }
    }

    /// The move that the word names in `position`, if there is exactly one.
    pub fn resolve(&self, position: &Position) -> Option<Move> {
        match &self.meaning {
            Meaning::Move(pattern) => {
                position.find(pattern).or_else(|| position.find(&MovePattern::Travel(self.second?)))
            }
            Meaning::Pass => (!position.is_check()).then_some(Move::NULL),
            Meaning::Unreadable => None,
        }
    }

    pub fn marks_capture(&self) -> bool {
        self.travel().is_some_and(|travel| travel.captures)
    }

    pub fn marks_check(&self) -> bool {
        self.text.ends_with(['+', '#'])
    }
}

/// The same letters, with the leading `b` taken for a bishop and not a file.
fn as_bishop(travel: Travel) -> Option<Travel> {
    let leads_with_b = travel.from_file == File::from_char('b') && travel.kind.is_none() && travel.from_rank.is_none();
    let bishop = Travel { kind: Some(PieceKind::Bishop), from_file: None, ..travel };
    if leads_with_b && travel.promotion.is_none() { Some(bishop) } else { None }
}

/// Whether it is written as a capture by the b-pawn is.
fn is_pawns_capture(travel: Travel) -> bool {
    travel.captures && matches!(travel.to.file().char(), 'a' | 'c')
}

fn read_travel(text: &str) -> Option<Travel> {
    let (text, promotion) = match text.split_once('=') {
        Some((text, letter)) => (text, Some(PieceKind::from_letter(letter.chars().next()?)?)),
        None => match text.strip_suffix(|letter| "QRBNqrbn".contains(letter)) {
            Some(bare) if bare.ends_with(['1', '8']) => (bare, text.chars().last().and_then(PieceKind::from_letter)),
            _ => (text, None),
        },
    };
    let mut symbols = text.chars().rev().peekable();
    let rank = Rank::from_char(symbols.next()?)?;
    let to = Square::new(File::from_char(symbols.next()?)?, rank);
    let captures = symbols.next_if_eq(&'x').is_some();
    let from_rank = symbols.next_if(|symbol| ('1'..='8').contains(symbol)).and_then(Rank::from_char);
    let from_file = symbols.next_if(|symbol| ('a'..='h').contains(symbol)).and_then(File::from_char);
    let kind = symbols.next_if(|symbol| "NBRQKnrqk".contains(*symbol)).and_then(PieceKind::from_letter);
    symbols.next().is_none().then_some(Travel { kind, from_file, from_rank, captures, to, promotion })
}

/// The position after a move or a pass that `WrittenWord::resolve` or the move generator gave.
pub(super) fn step(position: &Position, mv: Move) -> Position {
    if mv.is_null() { position.after_null().unwrap_or(*position) } else { position.after(mv) }
}

/// Which marks the writer of a sheet uses. A mark that is never written says nothing by its absence.
#[derive(Clone, Copy)]
pub(super) struct Style {
    marks_captures: bool,
    marks_checks: bool,
    names_every_origin: bool,
}

impl Style {
    const FALSE_MARK: f32 = 6.0;
    const MISSING_CAPTURE: f32 = 5.0;
    const MISSING_CHECK: f32 = 4.0;
    const NEEDLESS_ORIGIN: f32 = 4.0;

    pub fn of(words: &[WrittenWord]) -> Style {
        let with_origin = words.iter().filter(|word| word.travel().is_some_and(|travel| travel.origin().is_some()));
        Style {
            marks_captures: words.iter().any(WrittenWord::marks_capture),
            marks_checks: words.iter().any(WrittenWord::marks_check),
            names_every_origin: with_origin.count() * 2 > words.len(),
        }
    }

    /// The cost of writing `word`, with its marks, for `mv`.
    pub fn disagreement(self, word: &WrittenWord, before: &Position, mv: Move, after: &Position) -> f32 {
        let mark = |is_written, is_true, is_habit, missing| match (is_written, is_true) {
            (true, false) => Style::FALSE_MARK,
            (false, true) if is_habit => missing,
            _ => 0.0,
        };
        let names_origin = word.travel().is_some_and(|travel| travel.from_file.is_some() || travel.from_rank.is_some());
        let is_origin_needless = names_origin
            && !self.names_every_origin
            && mv.kind() != PieceKind::Pawn
            && !before.legal_origins(mv.kind(), Bitboard::ALL, mv.to()).has_several();
        mark(word.marks_capture(), before.captured(mv).is_some(), self.marks_captures, Style::MISSING_CAPTURE)
            + mark(word.marks_check(), after.is_check(), self.marks_checks, Style::MISSING_CHECK)
            + if word.text.ends_with('#') && after.has_legal_move() { Style::FALSE_MARK } else { 0.0 }
            + if is_origin_needless { Style::NEEDLESS_ORIGIN } else { 0.0 }
    }
}
