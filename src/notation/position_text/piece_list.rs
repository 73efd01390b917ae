//! A position as lists: `White: Kb8 Rc1 b7`.

use super::Placement;
use super::line::{LineKind, TextLine};
use crate::chess::{PieceKind, Square};
use crate::notation::MalformedPosition;
use crate::text::excerpt;

pub(super) fn read(lines: &[TextLine], first_line: usize) -> Result<Placement, MalformedPosition> {
    let mut placement = Placement::starting_on(first_line);
    for line in lines {
        let LineKind::Pieces(color) = line.kind else { continue };
        placement.side_lines[color.index()] = line.number;
        // A piece's name or letter that stands alone holds for the squares after it: "rooks a1 h1".
        let mut named = None;
        let mut awaits_square = false;
        for word in words(&line.text) {
            if let Some(kind) = kind_named(word) {
                (named, awaits_square) = (Some((kind, word.chars().count() > 1 && word.ends_with('s'))), true);
                continue;
            }
            let (letter, square) = read_entry(word).map_err(|message| line.refuse(message))?;
            let kind = letter.or(named.map(|(kind, _)| kind)).unwrap_or(PieceKind::Pawn);
            (named, awaits_square) = (named.filter(|&(_, plural)| plural && letter.is_none()), false);
            if let Some(other) = placement.put(square, Some(kind.of(color)), line.number) {
                return Err(line.refuse(format!("There is already a {other} on {square}")));
            }
        }
        if let Some((kind, _)) = named
            && awaits_square
        {
            return Err(line.refuse(format!("The {} has no square", kind.of(color))));
        }
    }
    Ok(placement)
}

pub(super) fn names_a_piece(list: &str) -> bool {
    words(list).any(|word| read_entry(word).is_ok())
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    let is_filler = |word: &str| ["", "-", "on", "and", "none"].iter().any(|filler| filler.eq_ignore_ascii_case(word));
    list.split(|symbol: char| symbol.is_whitespace() || ",;.".contains(symbol)).filter(move |word| !is_filler(word))
}

fn kind_named(word: &str) -> Option<PieceKind> {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some(letter), None) => PieceKind::from_letter(letter),
        _ => PieceKind::from_name(word.strip_suffix('s').unwrap_or(word)),
    }
}

fn read_entry(word: &str) -> Result<(Option<PieceKind>, Square), String> {
    let mut letters = word.chars();
    let (first, rest) = (letters.next(), letters.as_str());
    let has_letter = rest.starts_with(char::is_alphabetic) || rest.parse::<Square>().is_ok();
    let square = |text: &str| text.parse::<Square>().map_err(|unknown| unknown.to_string());
    match first.and_then(PieceKind::from_letter) {
        _ if !has_letter || word.parse::<Square>().is_ok() => Ok((None, square(word)?)),
        Some(kind) => Ok((Some(kind), square(rest)?)),
        None => Err(format!("\"{}\" is not a piece: write K, Q, R, B or N and a square, as in Kb8", excerpt(word))),
    }
}
