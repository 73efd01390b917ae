//! What else the list can do: by a key, or from the menu that Tab opens.

use super::{GameList, View, spellings};
use crate::app::library::browse::{list_in, stop_indexing};
use crate::app::library::{Indexing, LibraryEffect, explorer, request, search, statistics, transfer};
use crate::app::overlays::{Item, Picker};
use crate::app::{Action, Key, Model, Reply};
use crate::chess::Color;

struct Offer {
    title: String,
    key: Option<Key>,
    action: Action,
}

fn on_list(change: impl Fn(&mut GameList) -> &'static str + 'static) -> impl Fn(&mut Model) -> Reply {
    move |model| {
        let words = list_in(model).map_or("", &change);
        model.say(words)
    }
}

fn offers(list: &GameList) -> Vec<Offer> {
    let mut offers = Vec::new();
    let mut offer = |title: &str, key: Option<char>, action: Action| {
        offers.push(Offer { title: title.into(), key: key.map(Key::Ctrl), action });
    };
    let with_view = |run: fn(&mut Model, &View) -> Reply| {
        let view = list.view.clone();
        Action::new(move |model| run(model, &view))
    };
    offer(
        "Search: player, date, opening, material, position",
        Some('f'),
        with_view(|model, view| search::ask(model, view.clone())),
    );
    if !list.players().is_empty() {
        offer("Tick or untick the spellings of a name", Some('n'), Action::new(|model| spellings::choose(model, 0)));
    }
    let clear = on_list(|list| {
        list.view = View { path: list.view.path.clone(), hides_preview: list.view.hides_preview, ..View::default() };
        "All the games, in the file's order"
    });
    offer("Show all the games again", Some('l'), Action::new(clear));
    let reverse = on_list(|list| {
        list.sort_by(list.view.order.key);
        "The order is reversed"
    });
    offer("Reverse the order", Some('r'), Action::new(reverse));
    offer(
        "Statistics of these games",
        Some('t'),
        with_view(|model, view| statistics::count(model, view.search(), &view.narrowing())),
    );
    if let Some(game) = list.game(list.selection().index) {
        for name in Color::ALL.map(|color| game.players[color].clone()).into_iter().filter(|name| !name.is_empty()) {
            let (title, path) = (format!("Statistics of {name}"), list.view.path.clone());
            offer(&title, None, Action::new(move |model| statistics::of_player(model, path.clone(), &name)));
        }
    }
    offer("Export these games", Some('e'), with_view(|model, view| transfer::export(model, view.search())));
    offer("Append the game on the board to a file", Some('a'), Action::new(transfer::append));
    offer(
        "Explore this file from the board",
        None,
        with_view(|model, view| explorer::use_file(model, view.path.clone())),
    );
    let preview = on_list(|list| {
        list.view.hides_preview ^= true;
        if list.view.hides_preview { "The preview is hidden" } else { "The preview is shown" }
    });
    offer("Hide or show the preview", Some('p'), Action::new(preview));
    match list.indexing() {
        Some(Indexing::Running { .. }) | None => offer("Stop indexing", Some('x'), Action::new(stop_indexing)),
        Some(Indexing::Stopped) => offer("Go on indexing", Some('x'), Action::new(resume)),
        Some(Indexing::Done(_)) => {}
    }
    offers
}

fn resume(model: &mut Model) -> Reply {
    request(model, LibraryEffect::ResumeIndexing);
    model.say("Indexing goes on")
}

pub(super) fn on_key(list: &GameList, key: Key) -> Option<Action> {
    match key {
        Key::Ctrl(_) => offers(list).into_iter().find(|offer| offer.key == Some(key)).map(|offer| offer.action),
        // The filter ignores punctuation, so the key for help is free.
        Key::Tab | Key::F(1) | Key::Char('?') => Some(menu(list)),
        _ => None,
    }
}

pub(super) fn menu(list: &GameList) -> Action {
    let offers = offers(list);
    Action::new(move |model| model.open(Picker::new("The list", offers.iter().map(item)).with_filter()))
}

fn item(offer: &Offer) -> Item {
    let action = offer.action.clone();
    Item::new(&offer.title, move |model| action.run(model))
        .detail(offer.key.map_or(String::new(), |key| key.to_string()))
}
