//! What else the list can do: by a key, by a word in the line-by-line dialogue, or from the menu that Tab opens.

use super::ticks::{self, Ticking};
use super::{GameList, View, spellings};
use crate::app::core::{Core, Reply};
use crate::app::features::library::{
    Indexing, Library, Listing, SwitchIndexing, keeping, preparing, search, statistics,
};
use crate::app::widgets::{Action, Item, Key, Picker, action};
use crate::chess::Color;
use crate::library::{Chore, grouped};

struct ListCommand {
    title: String,
    key: Option<Key>,
    /// Empty if only the menu has it.
    word: &'static str,
    action: Action,
}

#[derive(Default)]
struct ListCommands(Vec<ListCommand>);

impl ListCommands {
    fn add(&mut self, title: impl Into<String>, key: Option<char>, word: &'static str, action: Action) {
        self.0.push(ListCommand { title: title.into(), key: key.map(Key::Ctrl), word, action });
    }
}

/// `change` returns what to say.
fn on_list(change: fn(&mut GameList) -> &'static str) -> Action {
    action(move |core: &mut Core| {
        let words = core.dialogs.find::<GameList>().map_or("", change);
        core.say(words)
    })
}

fn with<T: Clone + 'static>(value: &T, run: fn(&mut Library, &mut Core, T) -> Reply) -> Action {
    let value = value.clone();
    action(move |library: &mut Library, core: &mut Core| run(library, core, value.clone()))
}

fn show_all(list: &mut GameList) -> &'static str {
    let View { path, hides_preview, ticks, edition, .. } = std::mem::take(&mut list.view);
    list.view = View { hides_preview, ticks, edition, ..View::of(path) };
    "All the games, in the file's order"
}

fn reverse(list: &mut GameList) -> &'static str {
    list.sort_by(list.view.order.key);
    "The order is reversed"
}

fn untick_all(list: &mut GameList) -> &'static str {
    list.view.ticks = Default::default();
    "No game is ticked"
}

fn toggle_preview(list: &mut GameList) -> &'static str {
    list.view.hides_preview ^= true;
    if list.view.hides_preview { "The preview is hidden" } else { "The preview is shown" }
}

fn resume_indexing(library: &mut Library, core: &mut Core) -> Reply {
    library.switch_indexing(core, SwitchIndexing::Resume);
    core.say("Indexing goes on")
}

/// The names of the game in sight, White's first.
fn players(list: &GameList) -> Vec<(Color, &String)> {
    let of_game = list.game(list.selection().index).map(|game| Color::ALL.map(|color| (color, &game.players[color])));
    of_game.into_iter().flatten().filter(|(_, name)| !name.is_empty()).collect()
}

fn add_finding(list: &GameList, commands: &mut ListCommands) {
    let (view, path) = (&list.view, &list.view.path);
    let search = with(view, |_, core, view| search::ask(core, view));
    commands.add("Search: player, date, opening, position, pattern, move", Some('f'), "search", search);
    if !list.players().is_empty() {
        commands.add("Tick or untick the spellings of a name", Some('n'), "", spellings::choosing());
    }
    commands.add("Show all the games again", Some('l'), "", on_list(show_all));
    let distinct = with(view, |library, core, view| library.with_each_game_once(core, view, Library::show_view));
    commands.add("Show each of these games only once", None, "once", distinct);
    commands.add("Reverse the order", Some('r'), "", on_list(reverse));
    let count = with(view, |library, core, view| library.count(core, view.clone(), &view.narrowing()));
    commands.add("Statistics of these games", Some('t'), "statistics", count);
    for (_, name) in players(list) {
        commands.add(format!("Statistics of {name}"), None, "", statistics::of_player(path.clone(), name.clone()));
    }
    let scope = if view.is_narrowed() { "these games" } else { "this file" };
    commands.add(format!("Explore {scope} from the board"), None, "explore", with(view, Library::explore_list));
    commands.add(
        "Prepare for an opponent",
        Some('o'),
        "prepare",
        with(view, |_, core, view| preparing::ask_in_list(core, &view)),
    );
    for (color, name) in players(list) {
        commands.add(format!("Prepare for {name} as {color}"), None, "", preparing::for_player(path, name, color));
    }
}

/// What changes games is for those that are ticked, or else for the one in sight.
fn add_changing(list: &GameList, commands: &mut ListCommands) {
    let one = || list.game(list.selection().index).map(|game| list.listing_of([game.hit.game].into_iter()));
    let Some(chosen) = list.ticked().or_else(one) else { return };
    let them = match list.view.ticks.len() {
        0 => "this game".into(),
        1 => "the ticked game".into(),
        count => format!("the {} ticked games", grouped(count)),
    };
    let delete = with(&chosen, |library, core, chosen| library.propose(core, chosen, Chore::Delete));
    commands.0.push(ListCommand {
        title: format!("Delete {them}"),
        key: Some(Key::Delete),
        word: "delete",
        action: delete,
    });
    let mut add = |title: String, word, run: fn(&mut Library, &mut Core, Listing) -> Reply| {
        commands.add(title, None, word, with(&chosen, run));
    };
    add(format!("Move {them} to another file"), "move", |_, core, it| {
        keeping::ask_where_to(core, it, "Move the games to", Chore::Move)
    });
    add(format!("Copy {them} to another file"), "copy", |_, core, it| {
        keeping::ask_where_to(core, it, "Copy the games to", Chore::Copy)
    });
    add(format!("Set a tag of {them}"), "tag", |_, core, it| keeping::ask_for_tag(core, it));
    add(format!("Review {them}"), "review", Library::ask_to_review);
}

fn add_keeping(list: &GameList, commands: &mut ListCommands) {
    let (view, is_ticked) = (&list.view, !list.view.ticks.is_empty());
    let (some, them) =
        (list.ticked().unwrap_or_else(|| view.listing()), if is_ticked { "the ticked" } else { "these" });
    commands.add(format!("Export {them} games"), Some('e'), "export", with(&some, Library::ask_to_export));
    commands.add(format!("Print {them} games"), None, "print", with(&some, Library::print));
    commands.add(
        "Tick or untick all these games",
        Some('g'),
        "",
        ticks::ticking(list, ticks::all_rows(), Ticking::Toggle),
    );
    if is_ticked {
        commands.add("Untick every game", None, "", on_list(untick_all));
    }
    let merge = with(&some, |library, core, some| library.propose(core, some, Chore::MergeCopies));
    commands.add(format!("Find duplicates among {them} games"), Some('d'), "duplicates", merge);
    let in_sight = players(list).first().map_or(String::new(), |player| player.1.clone());
    let rename = with(&(view.clone(), in_sight), |_, core, (view, name)| keeping::ask_for_name(core, &view, &name));
    commands.add("Rename a player throughout the file", None, "rename", rename);
    let undo = with(&Some(view.path.clone()), Library::ask_to_undo);
    commands.add("Undo the last change to the file", Some('z'), "undo", undo);
    commands.add("Append the game on the board to a file", Some('a'), "", action(Library::ask_to_append));
}

fn commands(list: &GameList) -> Vec<ListCommand> {
    let mut commands = ListCommands::default();
    // Whoever has ticked games has come to do something with them.
    let parts = match list.view.ticks.is_empty() {
        true => [add_finding, add_keeping, add_changing],
        false => [add_changing, add_keeping, add_finding],
    };
    parts.into_iter().for_each(|add| add(list, &mut commands));
    commands.add("Hide or show the preview", Some('p'), "", on_list(toggle_preview));
    match list.indexing() {
        Some(Indexing::Running { .. }) | None => {
            commands.add("Stop indexing", Some('x'), "", action(Library::stop_indexing))
        }
        Some(Indexing::Stopped) => commands.add("Go on indexing", Some('x'), "", action(resume_indexing)),
        Some(Indexing::Done(_)) => {
            if let Some((title, action)) = list.searching().switch() {
                commands.add(title, Some('x'), "", action);
            }
        }
    }
    commands.0
}

pub(super) fn on_key(list: &GameList, key: Key) -> Option<Action> {
    match key {
        Key::Ctrl(_) | Key::Delete => commands(list).into_iter().find(|it| it.key == Some(key)).map(|it| it.action),
        // The filter ignores punctuation, so the key for help is free.
        Key::Tab | Key::F(1) | Key::Char('?') => Some(menu(list)),
        _ => None,
    }
}

pub(super) fn on_word(list: &GameList, word: &str) -> Option<Action> {
    commands(list).into_iter().find(|it| it.word == word && !word.is_empty()).map(|it| it.action)
}

pub(super) fn menu(list: &GameList) -> Action {
    let commands = commands(list);
    let item = |ListCommand { title, key, word, action }: &ListCommand| {
        Item::new(title, action.clone()).named(word).detail(key.map(|key| key.to_string()).unwrap_or_default())
    };
    action(move |core: &mut Core| core.open(Picker::new("The list", commands.iter().map(item)).with_filter()))
}
