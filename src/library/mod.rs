//! The library: an index of a file's games, and the searches that it answers.

mod counts;
mod duplicates;
mod explore;
mod export;
mod figures;
mod filter;
mod index;
mod joining;
mod keeping;
mod material;
mod names;
mod opening_names;
mod opening_rows;
mod openings;
mod players;
mod query;
mod replay;
mod rows;
mod search;
mod signature;
mod sort;
mod stats;
mod subset;
mod tag_change;
#[cfg(test)]
mod tests;
mod theory;

pub(crate) use counts::{games, grouped};
pub(crate) use duplicates::Merger;
pub(crate) use explore::{Continuation, Exploration};
pub(crate) use export::{FoundGames, as_pgn};
pub(crate) use figures::{GameFacts, SideFigures};
pub(crate) use index::{Error, Index, Library, Progress, Source};
pub(crate) use joining::{GameWriter, WrittenGames};
pub(crate) use keeping::{Chore, Keeper, NewVersions, Proposal};
pub(crate) use material::MaterialPattern;
pub(crate) use names::{NameRules, PlayerMatch, Spelling, WantedPlayer, fullest_spellings};
pub(crate) use openings::{Opening, Openings};
pub(crate) use query::{Date, Lasting, OpeningPattern, Outcome, PiecePattern, Query, Ratings, SoughtMove, Structure};
pub(crate) use rows::GameRow;
pub(crate) use search::Hit;
pub(crate) use sort::{Order, SortKey};
pub(crate) use stats::{Group, Grouping, Statistics, Tally};
pub(crate) use subset::{Edition, Subset};
pub(crate) use tag_change::TagChange;
pub(crate) use theory::{Novelty, PlayedOpening};
