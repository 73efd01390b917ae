//! Typed moves with the rules off.

use crate::chess::{Setup, Square};
use crate::notation::typed::{MoveWords, TypedMove};
use crate::notation::{MalformedScript, Refusal};
use crate::text::excerpt;

/// Makes each move of `text` and adds it to `made`, up to the first that is refused.
pub(crate) fn carry_moves(setup: &mut Setup, text: &str, made: &mut Vec<String>) -> Result<(), Refusal> {
    free_words(text).try_for_each(|word| carry_move(setup, word).map(|(from, to)| made.push(format!("{from}{to}"))))
}

pub(super) fn free_words(text: &str) -> impl Iterator<Item = &str> {
    let mut words = MoveWords::new(text);
    // Any square may begin a pair, so that an empty one is refused as such.
    std::iter::from_fn(move || words.next_move(|_| true).map(|word| &text[word]))
}

pub(super) fn carry_move(setup: &mut Setup, word: &str) -> Result<(Square, Square), Refusal> {
    let Some((from, to)) = TypedMove::parse(word)?.squares() else {
        let message = format!("A free move names both squares, like e2e4, but \"{}\" does not", excerpt(word));
        return Err(MalformedScript::new(message).into());
    };
    setup.carry(from, to)?;
    Ok((from, to))
}
