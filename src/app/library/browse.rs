//! Getting to a file's list, and from the list to its games.

use std::path::{Path, PathBuf};

use super::list::{GameList, View};
use super::{GAMES, LibraryEffect, NEXT_GAME, Pick, Search, Task, ask_afresh, request, start};
use crate::app::document::Revision;
use crate::app::files::{FileDialog, Intent, start_with};
use crate::app::overlays::{Overlay, Selection};
use crate::app::{JobId, Model, Reply, commands};
use crate::game::NodeId;
use crate::library::{Hit, grouped};
use crate::storage::{Locator, Opened, Origin};

/// A game that the worker is fetching.
pub(super) struct Opening {
    pub job: JobId,
    pick: Pick,
    /// How many dialogs were open. If one opens or closes, the user has turned to something else.
    dialogs: usize,
}

/// A game on its way to the board, perhaps behind a question about unsaved work.
pub(super) struct Arrival {
    locator: Locator,
    before: Revision,
    ply: Option<usize>,
    place: Option<(usize, usize)>,
    /// What was assumed in reading it matters more than the keys.
    has_notes: bool,
}

fn origin(model: &Model) -> Option<&Origin> {
    model.document.sheet().origin.as_ref()
}

pub(super) fn need_file(model: &Model) -> Reply {
    origin(model).map(drop).ok_or_else(|| "This game is not from a file. Open one first".into())
}

/// The file that the library's commands are about. A file of one game is the last resort.
pub(super) fn current_file(model: &Model) -> Option<PathBuf> {
    let own = |is_lone| origin(model).filter(|origin| is_lone == (origin.count == Some(1))).map(|origin| &origin.path);
    let listed = model.library.view.as_ref().map(|view| &view.path);
    own(false).or(listed).or(model.settings.library.reference.as_ref()).or(own(true)).cloned()
}

/// Runs `then` on the current file, or asks for one.
pub(super) fn with_file(model: &mut Model, then: impl Fn(&mut Model, PathBuf) -> Reply + 'static) -> Reply {
    match current_file(model) {
        Some(path) => then(model, path),
        None => model.open(FileDialog::to_read(model, "Which file of games?", move |model, path| {
            close_file_dialog(model);
            then(model, path)
        })),
    }
}

pub(super) fn close_file_dialog(model: &mut Model) {
    model.overlays.retain(|overlay| !matches!(overlay, Overlay::FileDialog(_)));
}

pub(super) fn games(model: &mut Model) -> Reply {
    with_file(model, show_list)
}

/// The list of `path` as it was left, or else all its games, with the one on the board chosen.
pub(super) fn view_of(model: &Model, path: &Path) -> View {
    model.library.view.clone().filter(|view| view.path == path).unwrap_or_else(|| {
        let number = origin(model).filter(|origin| origin.path == path).map_or(1, |origin| origin.locator.number);
        View { path: path.to_owned(), selection: Selection::at(number.saturating_sub(1)), ..View::default() }
    })
}

/// Opens the list of a file's games.
pub(in crate::app) fn show_list(model: &mut Model, path: PathBuf) -> Reply {
    show_view(model, view_of(model, &path))
}

/// In place of the list that is open, if one is.
pub(super) fn show_view(model: &mut Model, view: View) -> Reply {
    model.overlays.retain(|overlay| !matches!(overlay, Overlay::GameList(_) | Overlay::FileDialog(_)));
    ask_afresh(model);
    model.open(GameList::new(view))
}

pub(super) fn list_in(model: &mut Model) -> Option<&mut GameList> {
    model
        .overlays
        .iter_mut()
        .find_map(|overlay| if let Overlay::GameList(list) = overlay { Some(&mut **list) } else { None })
}

pub(super) fn stop_indexing(model: &mut Model) -> Reply {
    request(model, LibraryEffect::StopIndexing);
    model.say("Indexing is stopped")
}

pub(super) fn open(model: &mut Model, search: Search, pick: Pick) -> Reply {
    let job = start(model, search, Task::Open(pick));
    model.library.opening = Some(Opening { job, pick, dialogs: model.overlays.len() });
    model.say("Opening the game")
}

/// Keys that come faster than the games add up.
pub(super) fn step(model: &mut Model, rows: isize) -> Reply {
    let Some(origin) = origin(model) else { return need_file(model) };
    let (search, number) = (view_of(model, &origin.path).search(), origin.locator.number);
    let waiting = match model.library.opening {
        Some(Opening { pick: Pick::Step { number: from, rows }, .. }) if from == number => rows,
        _ => 0,
    };
    open(model, search, Pick::Step { number, rows: waiting + rows })
}

pub(super) fn opened(model: &mut Model, job: JobId, opened: Opened, hit: Hit, place: Option<(usize, usize)>) -> Reply {
    let opening = model.library.opening.take_if(|opening| opening.job == job);
    let (Some(opening), Some(Origin { path, locator, .. })) = (opening, opened.origin.clone()) else {
        return Ok(());
    };
    let place = place.filter(|_| matches!(opening.pick, Pick::Step { .. }));
    let (before, has_notes) = (model.document.revision(), !opened.notes.is_empty());
    model.library.arrival = Some(Arrival { locator, before, ply: hit.ply(), place, has_notes });
    start_with(model, &path, opened, Intent::Game(locator.number))
}

/// Once a game of the list is on the board, goes to where it matched, and says how to get to the others.
pub(super) fn settle(model: &mut Model) {
    model.library.opening.take_if(|opening| opening.dialogs != model.overlays.len());
    if !model.overlays.is_empty() || model.files.is_busy() {
        return;
    }
    let (Some(arrival), Some(origin)) = (model.library.arrival.take(), origin(model).cloned()) else { return };
    if origin.locator != arrival.locator || model.document.revision() == arrival.before {
        return;
    }
    let view = model.library.view.as_mut().filter(|view| view.path == origin.path);
    let mut words = Vec::new();
    if let Some((view, (row, matches))) = view.zip(arrival.place) {
        view.selection.index = row;
        words.extend(view.is_narrowed().then(|| format!("match {} of {}", grouped(row + 1), grouped(matches))));
    }
    if let Some((game, ply)) = model.document.game().zip(arrival.ply) {
        let node = game.line_after(NodeId::ROOT).take(ply).last();
        words.push(node.map_or("at its start".into(), |node| format!("after {}", game.numbered_san(node))));
        model.document.go_to(node.unwrap_or(NodeId::ROOT));
    }
    if !origin.is_partial && !arrival.has_notes {
        let [list, next, start] = [&GAMES, &NEXT_GAME, &commands::START].map(|command| model.keymap.label(command));
        let number = origin.locator.number;
        _ = model.say(match words.is_empty() {
            true => format!("Opened game {number}. {start} goes to its start, {next} to the next, {list} to the list"),
            false => format!("Opened game {number}, {}. {next} for the next, {list} for the list", words.join(", ")),
        });
    }
}
