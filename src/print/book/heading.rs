//! The lines above a game: who played, where, when, and which opening.

use super::clean;
use crate::chess::{Color, Position, Variant};
use crate::coach::review::{accuracy, is_reviewed};
use crate::game::{Game, NodeId, Tags};
use crate::library::Openings;

pub(in crate::print) const BETWEEN_PLAYERS: &str = "\u{a0}– ";

/// A line about which the game says nothing is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::print) struct Heading {
    /// The players, or else the name of the chapter or the event.
    pub title: String,
    /// The event, the place and the date.
    pub occasion: String,
    /// The opening, the annotator and a review's accuracy, a line each.
    pub remarks: Vec<String>,
}

impl Heading {
    pub fn of(game: &Game) -> Heading {
        let mut heading = Heading::of_tags(&game.tags);
        heading.remarks.splice(..0, opening(game));
        heading.remarks.extend(accuracies(game));
        heading
    }

    pub fn of_tags(tags: &Tags) -> Heading {
        let mut occasion = Vec::from_iter(known(tags, "StudyName").or_else(|| known(tags, "Event")));
        let title = players(tags).or_else(|| known(tags, "ChapterName")).or_else(|| occasion.pop());
        let site = known(tags, "Site").filter(|site| !site.contains("://") && !occasion.contains(site));
        occasion.extend(site);
        occasion.extend(known(tags, "Round").map(|round| format!("round\u{a0}{round}")));
        occasion.extend(known(tags, "Date").map(|date| date_in_words(&date).unwrap_or(date)));
        let annotator = known(tags, "Annotator").filter(|name| !name.contains("://"));
        Heading {
            title: title.unwrap_or_default(),
            occasion: occasion.join(", "),
            remarks: Vec::from_iter(annotator.map(|name| format!("Notes by {name}"))),
        }
    }
}

fn known(tags: &Tags, name: &str) -> Option<String> {
    tags.known(name).map(clean).filter(|value| !value.is_empty())
}

/// "Morphy – Anderssen (2600)", or the one name that is known.
fn players(tags: &Tags) -> Option<String> {
    let player = |color: Color| {
        let name = known(tags, color.pick("White", "Black"))?;
        Some(match known(tags, color.pick("WhiteElo", "BlackElo")) {
            Some(rating) if rating != "0" => format!("{name}\u{a0}({rating})"),
            _ => name,
        })
    };
    match Color::ALL.map(player) {
        [Some(white), Some(black)] => Some(format!("{white}{BETWEEN_PLAYERS}{black}")),
        [white, black] => white.or(black),
    }
}

/// As much of a date such as `1858.10.??` as is known.
fn date_in_words(date: &str) -> Option<String> {
    const MONTHS: &str = "January February March April May June July August September October November December";
    let [year, month, day] = Vec::from_iter(date.split('.'))[..] else { return None };
    if year.len() != 4 {
        return None;
    }
    if month.contains('?') {
        return Some(year.into());
    }
    let month = MONTHS.split(' ').nth(month.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(match day.parse::<u8>() {
        Ok(day) => format!("{day}\u{a0}{month}\u{a0}{year}"),
        Err(_) => format!("{month}\u{a0}{year}"),
    })
}

/// The tags are believed first. Without them, it is the last named position that the main line passes through.
fn opening(game: &Game) -> Option<String> {
    if game.variant() == Variant::Chess960 {
        return Some("Chess960".into());
    }
    let code = known(&game.tags, "ECO");
    if let Some(name) = known(&game.tags, "Opening") {
        return Some(code.map_or(name.clone(), |code| format!("{name}\u{a0}({code})")));
    }
    if game.start_position() != Position::default() {
        return None;
    }
    let openings = Openings::built_in();
    let positions = game.line_after(NodeId::ROOT).take(openings.depth()).map(|node| game.position(node));
    let found = positions.filter_map(|position| openings.at(position)).last()?;
    Some(format!("{}\u{a0}({})", found.name, code.as_ref().unwrap_or(&found.eco)))
}

fn accuracies(game: &Game) -> Option<String> {
    if !is_reviewed(game) {
        return None;
    }
    let accuracy = accuracy(game);
    Some(format!("Accuracy: White {:.0}%, Black {:.0}%", accuracy.white?, accuracy.black?))
}
