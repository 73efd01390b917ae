//! What a search asks for. Each criterion is read from what a user types, on the command line or in a form.

mod date;
mod pieces;
mod sought_move;
mod words;

use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub(crate) use self::date::Date;
pub(super) use self::pieces::PieceTerm;
pub(crate) use self::pieces::{PiecePattern, Structure};
pub(crate) use self::sought_move::SoughtMove;
pub(super) use self::words::{Words, fold_into};
use super::{MaterialPattern, NameRules};
use crate::chess::{ByColor, Color, Position};
use crate::game::GameResult;
use crate::text::excerpt;

/// A game must meet every criterion that is set. Empty text sets none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Query {
    pub player: String,
    /// The side that `player` had.
    pub color: Option<Color>,
    pub opponent: String,
    pub sides: ByColor<String>,
    /// How the four names above are matched.
    pub name_rules: NameRules,
    pub event: String,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub ratings: Option<Ratings>,
    pub outcome: Option<Outcome>,
    pub opening: Option<OpeningPattern>,
    /// This, `pieces` and `structure` are the pattern: they describe one and the same position.
    pub material: Option<MaterialPattern>,
    pub pieces: Option<PiecePattern>,
    pub structure: Option<Structure>,
    pub lasting: Option<Lasting>,
    pub played: Option<SoughtMove>,
    /// The move counts only where the pattern holds.
    pub is_played_there: bool,
    /// The pattern, the move and the position may be in a variation.
    pub in_variations: bool,
    /// Each word must be in the same comment.
    pub comment: String,
    /// Its placement and side to move.
    pub position: Option<Position>,
    pub is_broken: bool,
    /// Each word must be in the players, event, year, result or opening.
    pub words: String,
}

impl Query {
    pub fn reads_moves(&self) -> bool {
        self.has_pattern() || self.position.is_some() || self.played.is_some() || !self.comment.trim().is_empty()
    }

    pub fn has_pattern(&self) -> bool {
        self.material.is_some() || self.pieces.is_some() || self.structure.is_some()
    }

    /// Whether what it finds in some games stays the same whatever other games the index gains. What a name or a word
    /// stands for depends on them all.
    pub fn is_settled_by_each_game(&self) -> bool {
        [&self.player, &self.opponent, &self.sides.white, &self.sides.black, &self.words].iter().all(|t| t.is_empty())
    }

    /// Refuses criteria that cannot mean anything together.
    pub fn check(&self) -> Result<(), &'static str> {
        match self {
            _ if self.from.zip(self.to).is_some_and(|(from, to)| from > to.latest()) => {
                Err("The first date is after the last")
            }
            Query { lasting: Some(_), .. } if !self.has_pattern() => {
                Err("Only pieces, a structure or material can last: name one")
            }
            Query { is_played_there: true, .. } if !self.has_pattern() || self.played.is_none() => {
                Err("To look for a move in a pattern, name the move and also pieces, a structure or material")
            }
            _ if !self.player.trim().is_empty() => Ok(()),
            Query { color: Some(_), .. } => Err("A colour needs a player"),
            Query { outcome: Some(Outcome::Win | Outcome::Loss), .. } => Err("A win or a loss needs a player"),
            _ => Ok(()),
        }
    }
}

/// In how many positions running a pattern holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lasting(pub NonZeroU16);

impl FromStr for Lasting {
    type Err = String;

    fn from_str(text: &str) -> Result<Lasting, String> {
        let refuse = |_| format!("\"{}\" is not a number of half-moves from 1 to {}", excerpt(text), u16::MAX);
        text.trim().parse().map(Lasting).map_err(refuse)
    }
}

/// Both players' ratings lie in this range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ratings(pub(super) RangeInclusive<u64>);

impl FromStr for Ratings {
    type Err = String;

    fn from_str(text: &str) -> Result<Ratings, String> {
        let plain = plain(text).replace("..", "-").replace("to", "-").replace(['+', '>', '='], "").replace('<', "-");
        let (low, high) = plain.split_once('-').unwrap_or((&plain, ""));
        let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse::<u16>().ok() };
        match (bound(low, 1), bound(high, u16::MAX)) {
            (Some(low), Some(high)) if low <= high && plain.contains(|c: char| c.is_ascii_digit()) => {
                Ok(Ratings(low.into()..=high.into()))
            }
            _ => Err(format!("\"{}\" is not a rating such as 2500, or a range such as 1600-2000", excerpt(text))),
        }
    }
}

/// In lower case, with no spaces and no typographic dashes.
fn plain(text: &str) -> String {
    text.to_lowercase().chars().map(crate::text::plain_typography).filter(|symbol| !symbol.is_whitespace()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Result(GameResult),
    /// The player's.
    Win,
    Loss,
}

impl Outcome {
    pub(super) fn fits(self, result: GameResult, player: Color) -> bool {
        result
            == match self {
                Outcome::Result(result) => result,
                Outcome::Win => GameResult::Win(player),
                Outcome::Loss => GameResult::Win(!player),
            }
    }
}

impl FromStr for Outcome {
    type Err = String;

    fn from_str(text: &str) -> Result<Outcome, String> {
        let result = match plain(text).as_str() {
            "win" | "wins" | "won" => return Ok(Outcome::Win),
            "loss" | "losses" | "lost" => return Ok(Outcome::Loss),
            "white" => Some(GameResult::Win(Color::White)),
            "black" => Some(GameResult::Win(Color::Black)),
            "draw" | "draws" | "drawn" | "=" => Some(GameResult::Draw),
            "unfinished" => Some(GameResult::Unfinished),
            other => GameResult::parse(other),
        };
        let refuse = || format!("\"{}\" is not a result: 1-0, 0-1, draw, *, or a player's win or loss", excerpt(text));
        result.map(Outcome::Result).ok_or_else(refuse)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OpeningPattern {
    Codes(RangeInclusive<[u8; 3]>),
    Name(String),
}

impl FromStr for OpeningPattern {
    type Err = String;

    /// "B90", "B9", "B20-B99", "B20-99", or words of a name.
    fn from_str(text: &str) -> Result<OpeningPattern, String> {
        let code = |text: &str, filler| match *text.to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'E'] => Some([letter, filler, filler]),
            [letter @ b'A'..=b'E', tens @ b'0'..=b'9'] => Some([letter, tens, filler]),
            [letter @ b'A'..=b'E', tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Some([letter, tens, units]),
            _ => None,
        };
        let plain = plain(text).replace("..", "-");
        let (low, high) = plain.split_once('-').unwrap_or((&plain, &plain));
        let with_letter = |letter: u8| code(&format!("{}{high}", char::from(letter)), b'9');
        match code(low, b'0').and_then(|low| Some(low..=code(high, b'9').or_else(|| with_letter(low[0]))?)) {
            Some(codes) if codes.is_empty() => Err(format!("The codes {} run backwards", excerpt(text))),
            Some(codes) => Ok(OpeningPattern::Codes(codes)),
            None => Ok(OpeningPattern::Name(text.into())),
        }
    }
}
