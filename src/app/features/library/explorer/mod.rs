//! The explorer: what was played from the position on the board, in the reference or in some chosen games beside it.
//! The reference is a file of games, a book, or Lichess.

mod book;
mod feed;
mod lichess;
mod novelty;
mod panel;
mod table;

use std::path::PathBuf;

use self::book::BookView;
pub(crate) use self::book::ReadBook;
use self::feed::Feed;
pub(crate) use self::lichess::AskExplorer;
use self::lichess::LichessFeed;
pub(crate) use self::novelty::FindNovelty;
use self::novelty::NoveltyWatch;
use super::list::View;
use super::{Among, FindGames, Library, Listing, SwitchIndexing, WatchPosition};
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{Core, FileUse, Reply, Reuse, Tab, command, dated, file_name};
use crate::app::widgets::{Action, Confirm, Selection, action, ids};
use crate::chess::{Color, Position};
use crate::game::{Content, Ink, Mark};
use crate::settings::OnlineExplorer;
use crate::storage::is_named_as_book;

ids!(DialogId: FILE_DIALOG);

/// Some games that are explored in place of the reference, which then stands beside them.
#[derive(Clone)]
pub(super) struct ExploredGames {
    pub title: String,
    pub view: View,
    /// The side of the opponent whose games these are.
    pub player_side: Option<Color>,
}

#[derive(Default)]
pub(super) struct Explorer {
    subject: Option<ExploredGames>,
    /// It stands in for the reference of the settings.
    own_reference: Option<PathBuf>,
    own: Feed,
    beside: Feed,
    book: BookView,
    lichess: LichessFeed,
    novelty: NoveltyWatch,
}

pub(super) fn ask_for_file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "The explorer's file of games, or book", FileUse::Consulting, using)
}

fn using(path: PathBuf) -> Action {
    action(move |library: &mut Library, core: &mut Core| {
        core.change_settings(|settings| {
            (settings.library.reference, settings.online.explorer) = (Some(path.clone()), OnlineExplorer::Off);
        });
        core.close_dialogs(None);
        library.explorer = Some(Explorer::default());
        let (name, key) = (file_name(&path), core.label(command::NEXT_PANE));
        if is_named_as_book(&path) {
            return core.say(format!("Exploring the book {name}. {key} reaches its moves"));
        }
        library.switch_indexing(core, SwitchIndexing::Resume);
        core.say(format!("Exploring {name}. {key} reaches its moves and top games"))
    })
}

impl Library {
    pub(super) fn toggle_explorer(&mut self, core: &mut Core) -> Reply {
        if self.explorer.take().is_some() {
            return core.say("The explorer is off");
        }
        if core.settings.online.explorer != OnlineExplorer::Off {
            self.explorer = Some(Explorer::default());
            return core
                .say(format!("The explorer asks Lichess. {} reaches its moves", core.label(command::NEXT_PANE)));
        }
        match (core.settings.library.reference.clone(), self.current_file(core)) {
            (Some(path), _) => core.run(using(path)),
            (None, None) => ask_for_file(core),
            (None, Some(path)) => {
                let question =
                    "The explorer shows what was played from each position, in a file of games that it remembers.";
                let confirm = Confirm::new("Explorer", question)
                    .answer('u', format!("Use {}", file_name(&path)), using(path.clone()))
                    .answer('c', "Choose another file", ask_for_file)
                    .answer('l', "Ask Lichess instead", command::LICHESS_EXPLORER);
                core.open(confirm)
            }
        }
    }

    /// Explores the listed games, from the position that they were searched for or else from the start.
    pub(super) fn explore_list(&mut self, core: &mut Core, view: View) -> Reply {
        let start = view.criteria.query.position.unwrap_or_default();
        core.close_dialogs(None);
        if core.tab.document.position() != Some(&start) {
            let game = dated(start, start.to_setup().variant(), &core.today);
            core.open_tab(Tab::new(Document::new(Sheet::clean(Content::Game(game)))), Reuse::IfBlank);
        }
        let (name, reference) = (file_name(&view.path), core.settings.library.reference.as_ref());
        let (title, words) = if view.is_narrowed() {
            ("The search".into(), format!("Exploring {name}: {}", view.narrowing()))
        } else if reference.is_some_and(|it| *it != view.path) || core.settings.online.explorer != OnlineExplorer::Off {
            (name.clone(), format!("Exploring {name}"))
        } else {
            return core.run(using(view.path));
        };
        self.explore(core, ExploredGames { title, view, player_side: None }, None);
        core.say(words)
    }

    pub(super) fn explore(&mut self, core: &mut Core, subject: ExploredGames, reference: Option<PathBuf>) {
        self.explorer = Some(Explorer { subject: Some(subject), own_reference: reference, ..Explorer::default() });
        self.switch_indexing(core, SwitchIndexing::Resume);
    }

    /// Lists the games that reach the position on the board: those that the explorer counts, if it is open.
    pub(super) fn list_explored(&mut self, core: &mut Core) -> Reply {
        let position = core.position()?;
        let Some(mut view) = self.explorer.as_ref().and_then(|explorer| explorer.view(core)) else {
            return self.find_position(core);
        };
        let job = FindGames { listing: view.listing(), among: Among::All };
        view.selection = Selection::default();
        if view.criteria.query.position.replace(position).is_none_or(|searched| searched == position) {
            return self.show_view(core, view);
        }
        // A search has room for one position, so the games of the other are picked out first.
        self.wait_for(core, "Finding the games", job, move |library, core, found| {
            library.show_view(core, view.narrowed_to("an earlier position", found?))
        })
    }

    pub(super) fn watch_position(&mut self, core: &mut Core) {
        let Some(explorer) = &mut self.explorer else { return };
        let ((own, beside), book) = (explorer.wanted(core), explorer.wanted_book(core));
        let compared = own.as_ref().filter(|_| explorer.subject.is_none()).map(|own| own.games.path.clone());
        let online = explorer.wanted_online(core);
        explorer.lichess.follow(core, online);
        explorer.book.follow(core, book);
        explorer.own.follow(core, own, |explorer| &mut explorer.own);
        explorer.beside.follow(core, beside, |explorer| &mut explorer.beside);
        explorer.novelty.follow(core, compared.as_deref());
    }
}

/// Returns none where help is off, or on a free board.
fn explorable_position(core: &Core) -> Option<Position> {
    core.tab.document.position().copied().filter(|_| core.may_assist())
}

impl Explorer {
    fn asks_lichess(&self, core: &Core) -> bool {
        self.own_reference.is_none() && core.settings.online.explorer != OnlineExplorer::Off
    }

    /// Returns the reference file, if Lichess does not take its place.
    fn consulted_file(&self, core: &Core) -> Option<PathBuf> {
        if self.asks_lichess(core) { None } else { self.reference(core) }
    }

    /// Returns none if it is a book.
    fn reference(&self, core: &Core) -> Option<PathBuf> {
        self.own_reference
            .as_ref()
            .or(core.settings.library.reference.as_ref())
            .filter(|it| !is_named_as_book(it))
            .cloned()
    }

    /// Returns the games whose moves it shows, as a list would have them.
    fn view(&self, core: &Core) -> Option<View> {
        self.subject.as_ref().map(|subject| subject.view.clone()).or_else(|| self.consulted_file(core).map(View::of))
    }

    /// Returns what the table should show, and what should stand beside that.
    fn wanted(&self, core: &Core) -> (Option<WatchPosition>, Option<WatchPosition>) {
        let watch =
            |games: Option<Listing>| Some(WatchPosition { games: games?, position: explorable_position(core)? });
        let beside = self.consulted_file(core).filter(|_| self.subject.is_some()).map(Listing::all_of);
        (watch(self.view(core).map(|view| view.listing())), watch(beside))
    }

    fn wanted_book(&self, core: &Core) -> Option<ReadBook> {
        if self.subject.is_some() || self.asks_lichess(core) {
            return None;
        }
        let path = core.settings.library.reference.clone().filter(|path| is_named_as_book(path))?;
        Some(ReadBook { path, position: explorable_position(core)? })
    }

    fn wanted_online(&self, core: &Core) -> Option<AskExplorer> {
        if self.asks_lichess(core) { AskExplorer::about(explorable_position(core)?, core) } else { None }
    }

    pub fn stop_watching(&mut self) {
        self.own.stop();
        self.beside.stop();
        self.novelty = NoveltyWatch::default();
    }

    pub fn is_awaited(&self) -> bool {
        let feeds = [self.own.is_awaited(), self.beside.is_awaited(), self.lichess.is_awaited()];
        feeds.contains(&true) || self.book.is_reading() || self.novelty.is_awaited()
    }

    pub fn is_preparing(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| subject.player_side.is_some())
    }

    /// Returns an arrow for the move that the opponent plays most, when it is their turn.
    pub fn expected_move(&self, core: &Core) -> Option<Mark> {
        let (side, position) = (self.subject.as_ref()?.player_side?, explorable_position(core)?);
        let commonest = self.own.found_in(&position).filter(|_| position.turn() == side)?.moves.first()?;
        Some(Mark::along(Ink::Blue, commonest.mv))
    }
}
