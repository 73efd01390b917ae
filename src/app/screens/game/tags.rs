//! The form for the players' names and the other tags.

use crate::app::document::EditKind;
use crate::app::overlays::{Field, Form};
use crate::app::{Model, Reply};
use crate::game::{GameResult, Tags};
use crate::library::Date;
use crate::text::excerpt;

/// These belong to the moves, and would contradict them if edited.
const FIXED: [&str; 3] = ["FEN", "SetUp", "Variant"];
const NEW_TAG: &str = "New tag";

pub(crate) fn ask(model: &mut Model) -> Reply {
    let tags = &model.game()?.tags;
    let mut names = vec!["White", "Black", "Result", "Event", "Site", "Date", "Round"];
    for (name, _) in tags.iter().filter(|tag| !FIXED.contains(&tag.0)) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let field = |name: &str| match name {
        "Result" => Field::choice(
            name,
            GameResult::ALL.map(GameResult::marker),
            GameResult::ALL.iter().position(|&result| result == tags.result()).unwrap_or(0),
        ),
        "Date" => Field::text(name, tags.known(name).unwrap_or("")).help("As in 2026.03.09, 9/3/2026 or 9 March 2026."),
        _ => Field::text(name, tags.known(name).unwrap_or("")),
    };
    let mut fields: Vec<Field> = names.into_iter().map(field).collect();
    fields.push(Field::text(NEW_TAG, "").help("A name and then its value, as in: WhiteElo 1850"));
    let offered: Vec<String> = fields.iter().map(|field| field.value().into()).collect();
    model.open(Form::new("Players and tags", fields, move |model, fields| {
        let (mut tags, here) = (model.game()?.tags.clone(), model.document.current());
        let mut said = String::from("Changed the tags");
        for (field, _) in fields.iter().zip(&offered).filter(|(field, old)| field.value() != *old) {
            write_tag(&mut tags, field, &mut said)?;
        }
        let game = model.game()?;
        let (forced, is_new) = (game.forced_result(game.end()), tags.result() != game.tags.result());
        if is_new && forced != GameResult::Unfinished && tags.result() != forced {
            return Err(format!("Result must be {forced}: the game ends by {}", game.state().words()).into());
        }
        let has_changed = model.document.edit(EditKind::Other, "the change of tags", |edit| {
            edit.change_tags(|old| *old = tags);
            here
        });
        model.say(if has_changed { said } else { "The tags are as they were".into() })
    }))
}

/// A date is added to `said` in words, so that a day that was taken for the month shows.
fn write_tag(tags: &mut Tags, field: &Field, said: &mut String) -> Reply {
    let (name, value) = match field.label.as_str() {
        NEW_TAG => field
            .value()
            .trim()
            .split_once([' ', '=', ':'])
            .ok_or("Give the new tag a name and a value, as in: WhiteElo 1850")?,
        name => (name, field.value()),
    };
    if field.label == NEW_TAG
        && (name.is_empty() || !name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_'))
    {
        return Err(format!("\"{}\" cannot name a tag: use letters, digits and _", excerpt(name)).into());
    }
    match value.trim() {
        _ if FIXED.contains(&name) => {
            return Err(format!("{name} follows the start position: set up a position to change it").into());
        }
        "" => tags.remove(name),
        value if name.ends_with("Date") && !value.starts_with("????") => {
            let date: Date = value.parse().map_err(|why| format!("{name}: {why}"))?;
            tags.set(name, date.tag());
            *said += &format!(". {name} is {}", date.in_words());
        }
        value => tags.set(name, value),
    }
    Ok(())
}
