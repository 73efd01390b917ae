//! Judging moves, and saying why.
//!
//! `judge_move` weighs one move and `review_game` a whole main line. `annotate` writes a review into a game's notes;
//! `findings`, `evaluation_at` and `accuracy` read it back without an engine, and `Story` sums it up.

mod alternatives;
mod analyst;
mod explain;
mod figures;
mod kind;
mod phase;
mod record;
#[cfg(test)]
pub(crate) mod samples;
mod story;
mod time_spent;
mod verdict;
mod warning;
mod whole_game;

pub(crate) use alternatives::{Alternative, alternatives};
pub(crate) use analyst::{Effort, all_cores};
pub(crate) use explain::{Explanation, lead, motifs_of};
pub(crate) use figures::{Evaluation, Judgement, MoveScore, win_percent};
pub(crate) use kind::{Kind, Motif};
pub(crate) use phase::Phase;
pub(crate) use record::{
    Finding, accuracy, accuracy_of, annotate, erase, evaluation_at, finding_at, findings, has_current_review,
    is_reviewed, named_squares, own_explanation, praise_at, starts_own_line, users_prose,
};
pub(crate) use story::{Departure, ScoredMove, Story, key_moments, scored_moves, without_repeats};
pub(crate) use time_spent::TimeSpent;
pub(crate) use verdict::{Verdict, judge_move};
pub(crate) use warning::{Warning, warning};
pub(crate) use whole_game::{Review, ReviewNews, review_game};
