//! Judging moves, and saying why.
//!
//! `judge_move` weighs one move and `review_game` a whole main line. `annotate` writes a review into a game's notes,
//! and `findings`, `evaluation_at` and `accuracy` read it back without an engine.

mod alternatives;
mod explain;
mod figures;
mod kind;
mod record;
#[cfg(test)]
pub(crate) mod samples;
mod verdict;
mod warning;
mod whole_game;

pub(crate) use alternatives::{Alternative, alternatives};
pub(crate) use explain::Explanation;
pub(crate) use figures::{Evaluation, Judgement, win_percent};
pub(crate) use kind::{Kind, Motif};
pub(crate) use record::{
    Finding, accuracy, accuracy_of, annotate, erase, evaluation_at, finding_at, findings, is_reviewed, own_explanation,
    starts_own_line, users_prose,
};
pub(crate) use verdict::{Verdict, judge_move};
pub(crate) use warning::{Warning, warning};
pub(crate) use whole_game::{DEFAULT_MOVETIME, Review, review_game};
