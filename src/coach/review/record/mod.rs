//! A review as it stands in a game's notes, where it survives PGN.
//!
//! | where | what |
//! | --- | --- |
//! | before the first move | `[%review 2]`, the version of this layout, and `[%eval]` |
//! | each main-line move | `[%eval 0.35]`, from White's side; none after mate |
//! | either, if it had an `[%eval]` before the first review | `[%oldeval 0.24]`, which is that one as it stood |
//! | a mistake | `[%verdict blunder kind=fork loss=23.4 best=Nf3 reply=Qa4+,Nc6,Qxb4 squares=b4 text=14:9f3a21c4 symbol]`, the explanation as prose, and a symbol unless the move had one |
//! | a move that is praised | `[%verdict good text=9:0b5e11a7]`, and the praise as prose |
//! | the better line's first move | `[%better 6:51c0ffee]` |
//!
//! `text` and `[%better]` hold seals of the words and moves that the review wrote, and `symbol` says that it set the
//! symbol. The next review replaces what is still exactly as written; whatever the user has touched is the user's.

mod read;
mod seal;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::{
    Finding, accuracy, accuracy_of, evaluation_at, finding_at, findings, has_current_review, is_reviewed,
    named_squares, own_explanation, praise_at, users_prose,
};
pub(crate) use write::{annotate, erase, starts_own_line};

use crate::game::Notes;

const VERSION: &str = "2";
/// It is read alike, but has no praise, no squares and few causes.
const FIRST_VERSION: &str = "1";

/// The value after `name=` in the move's `[%verdict]`; empty for a bare `name`.
fn verdict_field<'a>(notes: &'a Notes, name: &str) -> Option<&'a str> {
    let fields = notes.commands("verdict").next()?.split_whitespace();
    fields.map(|field| field.split_once('=').unwrap_or((field, ""))).find(|field| field.0 == name).map(|field| field.1)
}
