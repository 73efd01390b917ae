//! Turns comments and tags into text that is fit to print.

use unicode_normalization::UnicodeNormalization;

use crate::chess::{Color, Piece, PieceKind};
use crate::game::{Game, NodeId, Notes};
use crate::text::{printable, unix_lines};

const DIAGRAM_MARKER: &str = "[#]";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Passage {
    Text(String),
    Diagram,
}

/// One line of text with single spaces, composed accents, and nothing that is invisible.
pub(in crate::print) fn clean(text: &str) -> String {
    let is_invisible = |symbol: &char| {
        matches!(symbol, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}')
            || matches!(symbol, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let visible: String = printable(text).chars().filter(|symbol| !is_invisible(symbol)).nfc().collect();
    Vec::from_iter(visible.split(' ').filter(|word| !word.is_empty())).join(" ")
}

pub(super) fn has_diagram_marker(comment: &str) -> bool {
    comment.contains(DIAGRAM_MARKER)
}

/// The paragraphs of a comment and the diagram that it asks for, in order, without its `[%commands]`.
pub(super) fn passages(comment: &str, letters: PieceLetters) -> Vec<Passage> {
    let prose = unix_lines(&Notes::prose_of(comment));
    let Some((before, after)) = prose.split_once(DIAGRAM_MARKER) else { return paragraphs(&prose, letters) };
    // ChessBase writes the word before the marker.
    let mut passages = paragraphs(before.trim_end().trim_end_matches("Diagram"), letters);
    passages.push(Passage::Diagram);
    passages.extend(paragraphs(&after.replace(DIAGRAM_MARKER, " "), letters));
    passages
}

/// The paragraphs of a comment, for a place that has its diagram already.
pub(super) fn text_only(comment: &str, letters: PieceLetters) -> impl Iterator<Item = String> + use<> {
    passages(comment, letters).into_iter().filter_map(|passage| match passage {
        Passage::Text(text) => Some(text),
        Passage::Diagram => None,
    })
}

/// A line break in the middle of a sentence only wrapped the comment in its file, so it starts no paragraph.
fn paragraphs(prose: &str, letters: PieceLetters) -> Vec<Passage> {
    let (mut paragraphs, mut is_open) = (Vec::<String>::new(), false);
    for line in prose.lines().map(clean) {
        let continues = is_open && !line.starts_with(['-', '•', '*']);
        is_open = !line.is_empty() && !line.ends_with(['.', '!', '?', ':']);
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if continues => last.extend([" ", &line]),
            _ => paragraphs.push(line),
        }
    }
    let convert = |text: String| if letters == PieceLetters::English { in_book_notation(&text) } else { text };
    paragraphs.into_iter().map(convert).map(Passage::Text).collect()
}

/// Which letters the moves inside a game's comments are written with. Only English ones become figurines: in French,
/// Spanish and Italian, `Rg1` is a move of the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PieceLetters {
    English,
    Other,
}

impl PieceLetters {
    pub fn of(game: &Game) -> PieceLetters {
        let notes = game.subtree(NodeId::ROOT).map(|node| game.notes(node));
        PieceLetters::of_comments(notes.flat_map(|notes| [notes.lead_in.as_str(), notes.comment.as_str()]))
    }

    pub fn of_comments<'a>(comments: impl IntoIterator<Item = &'a str>) -> PieceLetters {
        let is_foreign = |comment: &str| {
            let prose = Notes::prose_of(comment);
            let mut words = prose.split(|symbol: char| !symbol.is_alphanumeric());
            words.any(|word| word.strip_prefix(['A', 'C', 'D', 'F', 'L', 'S', 'T']).is_some_and(is_destination))
        };
        if comments.into_iter().any(is_foreign) { PieceLetters::Other } else { PieceLetters::English }
    }
}

/// Puts a figurine for the letter of each word that is a piece's move, and for the piece that a pawn becomes.
/// Castling is written with zeros.
pub(super) fn in_book_notation(text: &str) -> String {
    let text = text.replace("O-O-O", "0–0–0").replace("O-O", "0–0");
    let mut converted = String::with_capacity(text.len());
    for part in text.split_inclusive(|symbol: char| !symbol.is_alphanumeric()) {
        let mut letters = part.trim_end_matches(|symbol: char| !symbol.is_alphanumeric()).chars();
        let kind = letters.next().filter(|letter| "KQRBN".contains(*letter)).and_then(PieceKind::from_letter);
        let is_promotion = letters.as_str().is_empty() && (converted.ends_with("8=") || converted.ends_with("1="));
        let Some(kind) = kind else {
            converted += part;
            continue;
        };
        if is_promotion {
            converted.pop();
        }
        if is_promotion || is_destination(letters.as_str()) {
            converted.push(kind.of(Color::White).figurine());
            converted += &part[1..];
        } else {
            converted += part;
        }
    }
    converted
}

/// Whether `text` is what follows a piece's letter in a move, such as `f3`, `xe5` or `bd7`.
fn is_destination(text: &str) -> bool {
    let [origin @ .., b'a'..=b'h', b'1'..=b'8'] = text.as_bytes() else { return false };
    let origin = origin.strip_suffix(b"x").unwrap_or(origin);
    matches!(origin, [] | [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8'])
}

/// The piece that a character such as `♘` shows.
pub(in crate::print) fn figurine_piece(symbol: char) -> Option<Piece> {
    if !('♔'..='♟').contains(&symbol) {
        return None;
    }
    let mut pieces = Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| kind.of(color)));
    pieces.find(|piece| piece.figurine() == symbol)
}
