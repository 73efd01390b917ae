//! What else the list can do: by a key, or from the menu that Tab opens.

use super::{GameList, View, spellings};
use crate::app::core::{Core, Reply};
use crate::app::features::library::{Indexing, Library, SwitchIndexing, explorer, search, statistics};
use crate::app::widgets::{Action, Item, Key, Picker, action};
use crate::chess::Color;

struct ListCommand {
    title: String,
    key: Option<Key>,
    action: Action,
}

/// `change` returns what to say.
fn on_list(change: fn(&mut GameList) -> &'static str) -> Action {
    action(move |core: &mut Core| {
        let words = core.dialogs.find::<GameList>().map_or("", change);
        core.say(words)
    })
}

fn show_all(list: &mut GameList) -> &'static str {
    list.view = View { path: list.view.path.clone(), hides_preview: list.view.hides_preview, ..View::default() };
    "All the games, in the file's order"
}

fn reverse(list: &mut GameList) -> &'static str {
    list.sort_by(list.view.order.key);
    "The order is reversed"
}

fn toggle_preview(list: &mut GameList) -> &'static str {
    list.view.hides_preview ^= true;
    if list.view.hides_preview { "The preview is hidden" } else { "The preview is shown" }
}

fn resume_indexing(library: &mut Library, core: &mut Core) -> Reply {
    library.switch_indexing(core, SwitchIndexing::Resume);
    core.say("Indexing goes on")
}

fn commands(list: &GameList) -> Vec<ListCommand> {
    let mut commands = Vec::new();
    let mut add = |title: &str, key: Option<char>, action: Action| {
        commands.push(ListCommand { title: title.into(), key: key.map(Key::Ctrl), action });
    };
    let with_view = |run: fn(&mut Library, &mut Core, &View) -> Reply| {
        let view = list.view.clone();
        action(move |library: &mut Library, core: &mut Core| run(library, core, &view))
    };
    let search = with_view(|_, core, view| search::ask(core, view.clone()));
    add("Search: player, date, opening, position, pattern, move", Some('f'), search);
    if !list.players().is_empty() {
        add("Tick or untick the spellings of a name", Some('n'), spellings::choosing());
    }
    add("Show all the games again", Some('l'), on_list(show_all));
    add("Reverse the order", Some('r'), on_list(reverse));
    let count = with_view(|library, core, view| library.count(core, view.listing(), &view.narrowing()));
    add("Statistics of these games", Some('t'), count);
    if let Some(game) = list.game(list.selection().index) {
        for name in Color::ALL.map(|color| &game.players[color]).into_iter().filter(|name| !name.is_empty()) {
            add(&format!("Statistics of {name}"), None, statistics::of_player(list.view.path.clone(), name.clone()));
        }
    }
    add("Export these games", Some('e'), with_view(|library, core, view| library.ask_to_export(core, view.listing())));
    add("Print these games", None, with_view(|library, core, view| library.print(core, view.listing())));
    add("Append the game on the board to a file", Some('a'), action(Library::ask_to_append));
    add("Explore this file from the board", None, explorer::using(list.view.path.clone()));
    add("Hide or show the preview", Some('p'), on_list(toggle_preview));
    match list.indexing() {
        Some(Indexing::Running { .. }) | None => add("Stop indexing", Some('x'), action(Library::stop_indexing)),
        Some(Indexing::Stopped) => add("Go on indexing", Some('x'), action(resume_indexing)),
        Some(Indexing::Done(_)) => {
            list.searching().switch().into_iter().for_each(|(title, action)| add(title, Some('x'), action))
        }
    }
    commands
}

pub(super) fn on_key(list: &GameList, key: Key) -> Option<Action> {
    match key {
        Key::Ctrl(_) => commands(list).into_iter().find(|found| found.key == Some(key)).map(|found| found.action),
        // The filter ignores punctuation, so the key for help is free.
        Key::Tab | Key::F(1) | Key::Char('?') => Some(menu(list)),
        _ => None,
    }
}

pub(super) fn menu(list: &GameList) -> Action {
    let commands = commands(list);
    let item = |ListCommand { title, key, action }: &ListCommand| {
        Item::new(title, action.clone()).detail(key.map(|key| key.to_string()).unwrap_or_default())
    };
    action(move |core: &mut Core| core.open(Picker::new("The list", commands.iter().map(item)).with_filter()))
}
