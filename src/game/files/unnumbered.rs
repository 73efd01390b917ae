//! Lines of moves with no numbers, which may be one game or a list of openings.

use super::detect::plain_lines;
use super::script;
use crate::chess::Position;

/// A longer text is not tried line by line.
const MOST_BYTES: usize = 8 << 10;

/// What to tell the user, if `bytes` were read as one game and each of their lines could be a game too.
pub(super) fn note(bytes: &[u8]) -> Option<String> {
    if bytes.len() > MOST_BYTES || !bytes.trim_ascii_start().first()?.is_ascii_alphabetic() {
        return None;
    }
    let mut lengths = Vec::new();
    for line in plain_lines(bytes).lines().filter(|line| !line.trim().is_empty()) {
        let read = script::read(line, &Position::default());
        if read.problem.is_some() || script::names_its_start(line) {
            return None;
        }
        lengths.push(read.game.moves().count());
    }
    // A move or a turn to a line is how a scoresheet has one game.
    let could_be_list =
        lengths.iter().filter(|&&length| length > 0).count() > 1 && lengths.iter().any(|&length| length > 2);
    could_be_list.then(|| "The lines were read as one game. If each is a game, start each with \"1.\"".into())
}
