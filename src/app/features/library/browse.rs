//! Getting to a file's list, and from the list to its games.

use std::path::{Path, PathBuf};

use super::list::{GameList, View};
use super::{FetchGame, Fetched, GAMES, Library, Listing, NEXT_GAME, Pick};
use crate::app::core::{Arrival, Core, FileUse, Intent, Pending, Reply, Request, Reuse, TabId, command};
use crate::app::widgets::{Selection, action, ids};
use crate::game::NodeId;
use crate::library::{Hit, grouped};
use crate::storage::Origin;

ids!(DialogId: LIST, FILE_DIALOG);

/// A game that is on its way from the index service.
pub(super) struct Fetching {
    _job: Pending,
    pick: Pick,
    /// The tab, and how many dialogs were open. If either changes, the user has turned to something else.
    asked_from: (TabId, usize),
}

impl Fetching {
    pub fn is_given_up(&self, core: &Core) -> bool {
        self.asked_from != (core.tab.id, core.dialogs.count())
    }
}

fn origin(core: &Core) -> Option<&Origin> {
    core.tab.document.sheet().origin.as_ref()
}

pub(super) fn need_file(core: &Core) -> Reply {
    origin(core).map(drop).ok_or_else(|| "This game is not from a file. Open one first".into())
}

/// Returns the handler that opens the game `rows` further on. Keys that come faster than the games add up.
pub(super) fn step_by(rows: isize) -> impl Fn(&mut Library, &mut Core) -> Reply {
    move |library, core| {
        let Some(origin) = origin(core) else { return need_file(core) };
        let (path, number) = library.place_in_list(origin);
        let listing = library.view_of(core, path).listing();
        let waiting = match library.fetching {
            Some(Fetching { pick: Pick::Step { number: from, rows }, .. }) if from == number => rows,
            _ => 0,
        };
        library.open(core, listing, Pick::Step { number, rows: waiting + rows }, Reuse::IfSaved)
    }
}

impl Library {
    /// Returns the file that the library's commands are about. A file of one game is the last resort.
    pub(super) fn current_file(&self, core: &Core) -> Option<PathBuf> {
        let own = |is_lone| {
            origin(core)
                .filter(|origin| is_lone == (origin.count == Some(1)))
                .map(|origin| self.place_in_list(origin).0)
        };
        let listed = self.view.as_ref().map(|view| &view.path);
        let reference = core.settings.library.reference.as_ref().filter(|path| !crate::storage::is_named_as_book(path));
        own(false).or(listed).or(reference).or(own(true)).cloned()
    }

    /// Runs `then` on the current file, or asks for one.
    pub(super) fn with_file(&mut self, core: &mut Core, then: fn(&mut Library, &mut Core, PathBuf) -> Reply) -> Reply {
        if let Some(path) = self.current_file(core) {
            return then(self, core, path);
        }
        core.choose_file(FILE_DIALOG, "Which file of games?", FileUse::Reading, move |path| {
            action(move |library: &mut Library, core: &mut Core| {
                core.dialogs.close(FILE_DIALOG);
                then(library, core, path.clone())
            })
        })
    }

    pub(super) fn list_games(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, Library::show_list)
    }

    /// Returns the list of `path` as it was left, or else all its games, with the one on the board chosen.
    pub(super) fn view_of(&self, core: &Core, path: &Path) -> View {
        self.view.clone().filter(|view| view.path == path).unwrap_or_else(|| {
            let number = origin(core).filter(|origin| origin.path == path).map_or(1, |origin| origin.locator.number);
            View { path: path.to_owned(), selection: Selection::at(number.saturating_sub(1)), ..View::default() }
        })
    }

    /// Opens the list of a file's games.
    pub fn show_list(&mut self, core: &mut Core, path: PathBuf) -> Reply {
        self.show_view(core, self.view_of(core, &path))
    }

    /// It takes the place of the list that is open, if one is.
    pub(super) fn show_view(&mut self, core: &mut Core, view: View) -> Reply {
        core.dialogs.close(LIST);
        self.watch_afresh();
        core.open_as(LIST, GameList::new(view))
    }

    pub(super) fn open(&mut self, core: &mut Core, listing: Listing, pick: Pick, reuse: Reuse) -> Reply {
        self.configure(core);
        self.fetching = None;
        let path = listing.path.clone();
        let job = core.start(FetchGame { listing, pick }, move |library: &mut Library, core, fetched| {
            library.fetching = None;
            let Fetched { opened, hit, place } = fetched?;
            let place = if let Pick::Step { .. } = pick { place } else { None };
            // What was assumed in reading the game matters more than the keys.
            let is_clean = opened.problem.is_none() && opened.notes.is_empty();
            let listed = path.clone();
            let path = opened.origin.as_ref().map_or(path, |origin| origin.path.clone());
            let tabs = core.tab_count();
            core.post(Request::Show(Box::new(Arrival { path, opened, intent: Intent::Game(hit.number()), reuse })))?;
            core.run(move |library: &mut Library, core: &mut Core| {
                let mut words = Vec::from_iter(library.note_listing(core, &listed, hit.number()));
                words.extend(library.go_to_match(core, hit, place));
                if is_clean { announce(core, hit.number(), core.tab_count() > tabs, &words) } else { Ok(()) }
            })
        });
        self.fetching = Some(Fetching { _job: job, pick, asked_from: (core.tab.id, core.dialogs.count()) });
        core.say("Opening the game")
    }

    /// Goes to where the game that has just opened matched, and returns the words for that place.
    fn go_to_match(&mut self, core: &mut Core, hit: Hit, place: Option<(usize, usize)>) -> Vec<String> {
        let listed = origin(core).map(|origin| self.place_in_list(origin).0.clone());
        let view = self.view.as_mut().filter(|view| Some(&view.path) == listed.as_ref());
        let mut words = Vec::new();
        if let Some((view, (row, matches))) = view.zip(place) {
            view.selection.index = row;
            words.extend(view.is_narrowed().then(|| format!("match {} of {}", grouped(row + 1), grouped(matches))));
        }
        if let Some(game) = core.tab.document.game()
            && let Some(node) = hit.node_in(game)
        {
            words.push(match node {
                NodeId::ROOT => "at its start".into(),
                _ if hit.is_in_variation() => format!("after {} in a variation", game.numbered_san(node)),
                _ => format!("after {}", game.numbered_san(node)),
            });
            core.tab.document.go_to(node);
        }
        words
    }
}

/// Says how to get to the other games.
fn announce(core: &mut Core, number: usize, has_new_tab: bool, place: &[String]) -> Reply {
    let [list, next, start] = [GAMES, NEXT_GAME, command::START].map(|command| core.label(command));
    let opened = format!("Opened game {number}{}", if has_new_tab { " in a new tab" } else { "" });
    core.say(match place {
        [] => format!("{opened}. {start} goes to its start, {next} to the next, {list} to the list"),
        _ => format!("{opened}, {}. {next} for the next, {list} for the list", place.join(", ")),
    })
}
