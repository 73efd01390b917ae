//! FEN, position text and typed moves.

use super::assert_printable;
use crate::chess::{Position, Setup, Variant};
use crate::game::files::carry_moves;
use crate::notation::Fen;
use crate::notation::position_text::{self, PositionText};
use crate::notation::typed::{MoveWords, completions};

pub fn fen(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    for variant in [Variant::Standard, Variant::Chess960] {
        let Ok(fen) = Fen::parse(&text, variant).inspect_err(|refusal| assert_printable(refusal)) else { continue };
        fen.notes.iter().for_each(assert_printable);
        let again = Fen::parse(&fen.setup.to_string(), variant).expect("a FEN that we wrote");
        assert_eq!(again.setup, fen.setup);
        fen.position().map_or_else(assert_printable, |position| assert_playable(&position));
    }
}

pub fn position_text(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let Ok(Some(read)) = PositionText::read(&text).inspect_err(|refusal| assert_printable(refusal)) else { return };
    read.notes.iter().for_each(assert_printable);
    read.position().map_or_else(assert_printable, |position| assert_valid(&position));
    // An en-passant square that does not fit is kept only to be refused.
    let en_passant = read.setup.en_passant.filter(|&square| read.setup.allows_en_passant(square));
    let setup = Setup { halfmove_clock: 0, move_number: 1, en_passant, ..read.setup };
    let again = PositionText::read(&position_text::write(&setup)).expect("rows that we wrote");
    assert_eq!(again.map(|again| again.setup), Some(setup));
}

/// The first line may be a FEN.
pub fn typed_moves(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let from_fen = text.split_once('\n').and_then(|(fen, moves)| Some((fen.parse().ok()?, moves)));
    let (mut position, text): (Position, &str) = from_fen.unwrap_or((Position::default(), &text));
    if let Err(refusal) = carry_moves(&mut position.to_setup(), text, &mut Vec::new()) {
        assert_printable(refusal);
    }
    let (mut words, mut last) = (MoveWords::new(text), (position, text));
    while let Some(word) = words.next_move(|square| position.may_move_from(square)).map(|word| &text[word]) {
        last = (position, word);
        if let Ok(mv) = position.parse_move(word).inspect_err(|refusal| assert_printable(refusal)) {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
            position = position.play(mv).expect("a legal move");
        }
    }
    assert_valid(&position);
    let (position, word) = last;
    let offered = completions(&position, word);
    assert!(offered.iter().all(|&mv| position.is_legal(mv)));
    assert!(position.parse_move(word).ok().is_none_or(|named| offered.first() == Some(&named)));
}

pub fn assert_valid(position: &Position) {
    assert_eq!(position.to_string().parse(), Ok(*position));
}

fn assert_playable(position: &Position) {
    assert_valid(position);
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "in {position}");
        let next = position.after(mv);
        assert_eq!(next.to_setup().validate(), Ok(next), "after {mv:?} in {position}");
    }
}
