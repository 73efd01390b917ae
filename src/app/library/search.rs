//! The search form.

use std::path::PathBuf;
use std::str::FromStr;

use super::browse::{show_view, view_of, with_file};
use super::list::View;
use crate::app::files::file_name;
use crate::app::overlays::{Field, Form, Selection};
use crate::app::{Model, Refused, Reply};
use crate::chess::{Color, Position};
use crate::game::GameResult;
use crate::library::{NameRules, Outcome, Query};

const COLORS: [(&str, Option<Color>); 3] =
    [("either", None), ("White", Some(Color::White)), ("Black", Some(Color::Black))];
const OUTCOMES: [(&str, Option<Outcome>); 7] = [
    ("any", None),
    ("White wins", Some(Outcome::Result(GameResult::Win(Color::White)))),
    ("Black wins", Some(Outcome::Result(GameResult::Win(Color::Black)))),
    ("drawn", Some(Outcome::Result(GameResult::Draw))),
    ("the player wins", Some(Outcome::Win)),
    ("the player loses", Some(Outcome::Loss)),
    ("unfinished", Some(Outcome::Result(GameResult::Unfinished))),
];
const POSITIONS: [&str; 3] = ["any", "the one on the board", "the one searched before"];
const POSITION: &str = "Position";

pub(super) fn of_file(model: &mut Model) -> Reply {
    with_file(model, |model, path| ask(model, view_of(model, &path)))
}

pub(super) fn this_position(model: &mut Model) -> Reply {
    with_file(model, position_in)
}

pub(super) fn position_in(model: &mut Model, path: PathBuf) -> Reply {
    let query = Query { position: Some(model.position()?), ..Query::default() };
    let criteria = vec![(POSITION.into(), POSITIONS[1].into())];
    show_view(model, View { path, query, criteria, ..View::default() })
}

/// The form is filled in with the view's own search.
pub(super) fn ask(model: &mut Model, view: View) -> Reply {
    let old = |label: &str| view.criteria.iter().find(|old| old.0 == label).map_or("", |old| old.1.as_str());
    let text = |label, help| Field::text(label, old(label)).help(help);
    let choice = |label, options: &[&str]| {
        Field::choice(
            label,
            options.iter().copied(),
            options.iter().position(|&option| option == old(label)).unwrap_or(0),
        )
    };
    let positions = match view.query.position {
        Some(searched) if Some(&searched) != model.document.position() => Field::choice(POSITION, POSITIONS, 2),
        searched => Field::choice(POSITION, POSITIONS[..2].iter().copied(), searched.is_some().into()),
    };
    let fields = vec![
        text("Player", "Such as Tal, or Judit Polgar. Leave out whatever does not matter."),
        choice("Colour", &COLORS.map(|color| color.0)).help("The side that the player had."),
        text("Opponent", "Who played against them."),
        text("Event", "Any words of its name."),
        text("From", "The first date: 1985, 1985.10 or 1985.10.15."),
        text("To", "The last date."),
        text("Rating", "Of both players: at least 2500, or within 1600-2000."),
        choice("Result", &OUTCOMES.map(|outcome| outcome.0)),
        text("Opening", "Words of its name, or ECO codes such as B90 or B20-B99."),
        text("Material", "Such as KRP v KR, or rook and pawn against rook."),
        positions.help("Reached at any move of the main line, in any order."),
        choice("Games", &["all", "broken ones"]),
        choice("Names", &["in any spelling", "exactly as typed"]).help("Whether Michael Adams also finds Adams,Mi."),
    ];
    model.open(Form::new(format!("Search {}", file_name(&view.path)), fields, move |model, fields| {
        let mut query = read(model, fields, view.query.position)?;
        if (&query.player, &query.opponent) == (&view.query.player, &view.query.opponent) {
            query.name_rules.without.clone_from(&view.query.name_rules.without);
        }
        let is_set = |field: &&Field| match field.label.as_str() {
            "Colour" | "Result" | POSITION | "Games" | "Names" => field.chosen() > 0,
            _ => !field.value().trim().is_empty(),
        };
        let criteria =
            fields.iter().filter(is_set).map(|field| (field.label.clone(), field.value().trim().into())).collect();
        show_view(
            model,
            View { query, criteria, filter: Default::default(), selection: Selection::default(), ..view.clone() },
        )
    }))
}

fn parsed<T: FromStr<Err = String>>(field: &Field) -> Result<Option<T>, String> {
    Some(field.value().trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()
}

fn read(model: &Model, fields: &[Field], searched: Option<Position>) -> Result<Query, Refused> {
    let [player, color, opponent, event, from, to, rating, result, opening, material, position, games, names] = fields
    else {
        return Ok(Query::default());
    };
    let query = Query {
        player: player.value().into(),
        color: COLORS[color.chosen()].1,
        opponent: opponent.value().into(),
        name_rules: NameRules { exact: names.chosen() == 1, without: Vec::new() },
        event: event.value().into(),
        from: parsed(from)?,
        to: parsed(to)?,
        ratings: parsed(rating)?,
        outcome: OUTCOMES[result.chosen()].1,
        opening: parsed(opening)?,
        material: parsed(material)?,
        position: match position.chosen() {
            0 => None,
            1 => Some(model.position()?),
            _ => searched,
        },
        is_broken: games.chosen() == 1,
        ..Query::default()
    };
    query.check()?;
    Ok(query)
}

/// The criteria in a few words, for the top of the list.
pub(super) fn describe(criteria: &[(String, String)]) -> String {
    let words = criteria.iter().map(|(label, value)| match label.as_str() {
        "Colour" => format!("as {value}"),
        "Opponent" => format!("against {value}"),
        "From" | "To" | "Rating" => format!("{} {value}", label.to_lowercase()),
        POSITION => "a position".into(),
        _ => value.clone(),
    });
    words.collect::<Vec<_>>().join(", ")
}
