//! A new value for a tag, as a user types it for one game or for many.

use super::Date;
use crate::game::GameResult;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TagChange {
    pub name: String,
    /// An empty one removes the tag.
    pub value: String,
    /// A date is told in words, so that a day that was taken for the month shows.
    pub in_words: Option<String>,
}

impl TagChange {
    /// These belong to the moves, and would contradict them if edited.
    pub const FIXED: [&str; 3] = ["FEN", "SetUp", "Variant"];
    /// Typed in another case, these are still meant.
    const USUAL: [&str; 17] = [
        "Event",
        "Site",
        "Date",
        "Round",
        "White",
        "Black",
        "Result",
        "WhiteElo",
        "BlackElo",
        "ECO",
        "Opening",
        "Annotator",
        "EventDate",
        "TimeControl",
        "FEN",
        "SetUp",
        "Variant",
    ];

    pub fn of(name: &str, value: &str) -> Result<TagChange, String> {
        let change = |value: &str, in_words| Ok(TagChange { name: name.into(), value: value.into(), in_words });
        if TagChange::FIXED.contains(&name) {
            return Err(format!("{name} follows the start position: set up a position to change it"));
        }
        if name.ends_with("Date") && !value.is_empty() && !value.starts_with("????") {
            let date: Date = value.parse().map_err(|why| format!("{name}: {why}"))?;
            return change(&date.tag(), Some(date.in_words()));
        }
        if name == "Result" {
            let refusal = || format!("\"{}\" is not a result: write 1-0, 0-1, 1/2-1/2 or *", excerpt(value));
            return change(GameResult::parse(value).ok_or_else(refusal)?.marker(), None);
        }
        let is_rating = |text: &str| matches!(text, "" | "?" | "-") || text.parse().is_ok_and(|elo: u16| elo < 4000);
        if matches!(name, "WhiteElo" | "BlackElo") && !is_rating(value) {
            return Err(format!("\"{}\" is not a rating: write a number such as 1850, or nothing", excerpt(value)));
        }
        change(value, None)
    }

    /// The name that a user means by `typed`.
    pub fn name_of(typed: &str) -> Result<String, String> {
        let is_word = typed.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
        if !is_word || !typed.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(format!("\"{}\" cannot name a tag: use letters, digits and _", excerpt(typed)));
        }
        Ok(TagChange::USUAL.into_iter().find(|name| name.eq_ignore_ascii_case(typed)).unwrap_or(typed).into())
    }
}
