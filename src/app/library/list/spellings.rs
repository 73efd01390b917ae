//! The spellings that a search took for a player's name, and unticking one.

use crate::app::library::browse::list_in;
use crate::app::overlays::{Item, Picker, Selection};
use crate::app::rich::{Row, Tone};
use crate::app::{Model, Reply};
use crate::library::{PlayerMatch, Spelling, games};

/// One row above the games.
pub(super) fn row(player: &PlayerMatch, width: usize) -> Row {
    if player.spellings.is_empty() {
        return Row::of(Tone::Warning, player.to_string()).fit(width);
    }
    let hint = match player.spellings.iter().filter(|spelling| !spelling.is_taken).count() {
        0 => " ^N unticks".to_owned(),
        count => format!(" {count} left out, ^N"),
    };
    let taken = Row::of(Tone::Accent, "Names ").add(Tone::Plain, player.taken());
    taken.fit(width.saturating_sub(hint.len())).add(Tone::Dim, hint)
}

/// Opens the spellings of the open list, with the one at `index` chosen. It opens again after each tick.
pub(super) fn choose(model: &mut Model, index: usize) -> Reply {
    let Some(list) = list_in(model) else { return Ok(()) };
    let item = |(index, spelling): (usize, &Spelling)| {
        let tick = if list.view.query.name_rules.without.contains(&spelling.name) { ' ' } else { 'x' };
        let name = spelling.name.clone();
        Item::new(format!("[{tick}] {name}"), move |model| toggle(model, &name, index)).detail(games(spelling.games))
    };
    let items: Vec<Item> = list.players().iter().flat_map(|player| &player.spellings).enumerate().map(item).collect();
    if items.is_empty() {
        return Err("No player has this name, so there is nothing to untick".into());
    }
    let index = index.min(items.len() - 1);
    model.open(Picker::new("Which spellings are this player?", items).at(index))
}

fn toggle(model: &mut Model, name: &str, index: usize) -> Reply {
    let Some(list) = list_in(model) else { return Ok(()) };
    let without = &mut list.view.query.name_rules.without;
    match without.iter().position(|left_out| left_out == name) {
        Some(place) => _ = without.remove(place),
        None => without.push(name.into()),
    }
    list.view.selection = Selection::default();
    choose(model, index)
}
