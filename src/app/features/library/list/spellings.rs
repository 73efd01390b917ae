//! The spellings that a search took for a player's name, and unticking one.

use super::GameList;
use crate::app::core::{Core, Reply};
use crate::app::widgets::{Action, Item, Picker, Row, Selection, Tone, action};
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

pub(super) fn choosing() -> Action {
    action(|core: &mut Core| choose(core, 0))
}

/// Opens the spellings of the open list, with the one at `index` chosen. It opens again after each tick.
fn choose(core: &mut Core, index: usize) -> Reply {
    let Some(list) = core.dialogs.find::<GameList>() else { return Ok(()) };
    let item = |(index, spelling): (usize, &Spelling)| {
        let tick = if list.view.criteria.query.name_rules.without.contains(&spelling.name) { ' ' } else { 'x' };
        let name = spelling.name.clone();
        Item::new(format!("[{tick}] {name}"), move |core: &mut Core| toggle(core, &name, index))
            .detail(games(spelling.games))
    };
    let items: Vec<Item> = list.players().iter().flat_map(|player| &player.spellings).enumerate().map(item).collect();
    if items.is_empty() {
        return Err("No player has this name, so there is nothing to untick".into());
    }

    core.open(Picker::new("Which spellings are this player?", items).starting_at(index))
}

fn toggle(core: &mut Core, name: &str, index: usize) -> Reply {
    let Some(list) = core.dialogs.find::<GameList>() else { return Ok(()) };
    let without = &mut list.view.criteria.query.name_rules.without;
    match without.iter().position(|left_out| left_out == name) {
        Some(place) => _ = without.remove(place),
        None => without.push(name.into()),
    }
    list.view.selection = Selection::default();
    choose(core, index)
}
