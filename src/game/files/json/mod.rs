//! Tabiya's own lossless format: a version marker and a list of games, one to a line.

mod bounded;
mod entries;
mod stored;

pub(super) use entries::JsonEntries;
pub(crate) use stored::StoredContent;

use super::reader::Excerpt;
use super::{Problem, ReadGame};
use crate::game::Content;
use crate::notation::pgn::decode;
use crate::text::json_cause;

const VERSION: u64 = 1;
pub(super) const OPENING: &str = "{\"format\": \"tabiya\", \"version\": 1, \"games\": [\n";

pub(super) fn write_entry(content: &Content) -> String {
    serde_json::to_string(&StoredContent::from(content)).expect("strings, numbers and lists always serialize")
}

pub(super) fn read_entry(excerpt: &Excerpt) -> ReadGame {
    match serde_json::from_str::<StoredContent>(&decode(&excerpt.bytes)) {
        Ok(stored) => stored.read(excerpt.line),
        Err(error) => {
            let cause = json_cause(&error);
            let line = excerpt.line + error.line().saturating_sub(1);
            ReadGame::broken(Problem::malformed(line, format!("This is not a game in Tabiya's JSON: {cause}")))
        }
    }
}
