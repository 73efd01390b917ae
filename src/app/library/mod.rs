//! The game list, searches, statistics and the explorer.

mod bars;
mod browse;
mod explorer;
mod list;
mod search;
mod statistics;
#[cfg(test)]
mod tests;
mod transfer;
mod work;

use std::path::PathBuf;

pub(super) use browse::show_list;
pub(crate) use list::GameList;
#[cfg(test)]
pub(crate) use tests::{any_input, any_reply};
pub(crate) use work::{Indexing, LibraryEffect, LibraryMsg, ListPage, Pick, Search, Task, Wishes};

use super::commands::{commands, need};
use super::panel::Panel;
use super::rich::Tone;
use super::{JobId, Key, Model, Reply, net};
use crate::game::NodeId;
use crate::library::Openings;

#[derive(Default)]
pub(crate) struct Library {
    /// The list as it was last seen, so that it opens where it was left and `]` follows its order.
    view: Option<list::View>,
    explorer: Option<explorer::Explorer>,
    /// The table that the settings name, once it has been read.
    own_openings: Option<Openings>,
    /// What the worker was last told.
    configured: Option<(u64, Option<PathBuf>)>,
    wishes: Wishes,
    opening: Option<browse::Opening>,
    arrival: Option<browse::Arrival>,
    counting: Option<statistics::Counting>,
    exporting: Option<JobId>,
    appending: Option<transfer::Appending>,
}

commands! { COMMANDS;
    Library {
        GAMES "games" "List the games of the file" Game [Key::Char('L')] need::nothing => browse::games;
        NEXT_GAME "next-game" "Next game of the list" Game [Key::Char(']')] browse::need_file => |model| browse::step(model, 1);
        PREVIOUS_GAME "previous-game" "Previous game of the list" Game [Key::Char('[')] browse::need_file => |model| browse::step(model, -1);
        SEARCH "search" "Search the games: player, date, opening, material" Game [Key::Ctrl('f')] need::nothing => search::of_file;
        FIND_POSITION "find-position" "Find the games that reach this position" Game [] need::game => search::this_position;
        EXPLORER "explorer" "Explorer: what was played here" Game [Key::Char('X')] need::nothing => explorer::toggle;
        REFERENCE "reference" "Choose the explorer's file of games" Game [] need::nothing => explorer::ask_for_file;
        STATISTICS "statistics" "Statistics of the file or a player" Game [] need::nothing => statistics::ask;
        APPEND "append" "Append this game to a file" Game [] need::nothing => transfer::append;
        STOP_INDEXING "stop-indexing" "Stop indexing" Game [] need::nothing => browse::stop_indexing;
    }
}

pub(super) fn update(model: &mut Model, msg: LibraryMsg) -> Reply {
    match msg {
        LibraryMsg::Openings(table) => {
            model.library.own_openings = table.clone().ok();
            table.map_or_else(
                |why| model.say_in(Tone::Warning, format!("{why}. The built-in openings are used")),
                |_| Ok(()),
            )
        }
        LibraryMsg::Listed { search, page } => {
            browse::list_in(model).into_iter().for_each(|list| list.receive(&search, page.clone()));
            Ok(())
        }
        LibraryMsg::Explored { path, position, answer } => explorer::receive(model, &path, position, answer),
        LibraryMsg::Opened { job, opened, hit, place } => browse::opened(model, job, *opened, hit, place),
        LibraryMsg::Counted { job, statistics } => statistics::show(model, job, &statistics),
        LibraryMsg::Exported { job, to, games, cut_short } => transfer::exported(model, job, &to, games, cut_short),
        LibraryMsg::Exists { job, search, to } => transfer::ask_to_replace(model, job, *search, to),
        LibraryMsg::Appended { job, saved } => transfer::appended(model, job, saved),
        LibraryMsg::Failed { job, why } => {
            model.library.opening.take_if(|opening| opening.job == job);
            model.library.counting.take_if(|counting| counting.job == job);
            transfer::failed(model, job, why)
        }
    }
}

/// Tells the worker what the list and the explorer should show, whenever that changes.
pub(super) fn settle(model: &mut Model) {
    if net::forbids_help(model) {
        (model.library.opening, model.library.counting) = (None, None);
    }
    browse::settle(model);
    if model.settings.library.openings.is_some() || model.library.configured.is_some() {
        configure(model);
    }
    let list = browse::list_in(model).map(|list| (list.view.clone(), list.window()));
    let wishes = Wishes {
        list: list.as_ref().map(|(view, window)| (view.search(), window.clone())),
        explorer: explorer::wish(model),
    };
    if let Some((view, _)) = list {
        model.library.view = Some(view);
    }
    if wishes != model.library.wishes {
        model.library.wishes = wishes.clone();
        request(model, LibraryEffect::Wish(Box::new(wishes)));
    }
}

fn configure(model: &mut Model) {
    let (megabytes, openings) = (model.settings.library.cache_mb, model.settings.library.openings.clone());
    if model.library.configured.replace((megabytes, openings.clone())) != Some((megabytes, openings.clone())) {
        model.library.own_openings = None;
        model.emit(LibraryEffect::Configure { megabytes, openings });
    }
}

/// The worker starts with the first request, and must know the settings by then.
fn request(model: &mut Model, effect: LibraryEffect) {
    configure(model);
    model.emit(effect);
}

/// Withdraws the wishes, so that the next are answered even if they are the same.
fn ask_afresh(model: &mut Model) {
    model.library.wishes = Wishes::default();
    request(model, LibraryEffect::Wish(Box::default()));
}

fn start(model: &mut Model, search: Search, task: Task) -> JobId {
    let job = model.new_job();
    request(model, LibraryEffect::Do { job, search: Box::new(search), task });
    job
}

/// Whether an answer that the user has asked for is still to come.
pub(super) fn is_busy(model: &Model) -> bool {
    let awaits_rows =
        matches!(model.overlays.last(), Some(super::overlays::Overlay::GameList(list)) if list.awaits_rows());
    awaits_rows
        || model.library.opening.is_some()
        || model.library.counting.is_some()
        || model.library.exporting.is_some()
        || model.library.appending.is_some()
}

pub(super) fn panels(model: &Model) -> Vec<Panel> {
    explorer::panel(model).into_iter().collect()
}

/// For Status: the last position on the way to this one that has a name.
pub(crate) fn opening_name(model: &Model) -> Option<String> {
    let (game, here) = (model.document.game().filter(|_| model.shows_moves())?, model.document.current());
    // The first frame does not wait for the table to be read.
    if here == NodeId::ROOT && game.start_position() == Default::default() {
        return None;
    }
    let table = model.library.own_openings.as_ref().unwrap_or_else(|| Openings::built_in());
    game.ancestry(here).chain([NodeId::ROOT]).find_map(|node| table.at(game.position(node))).map(ToString::to_string)
}
