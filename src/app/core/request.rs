//! How a feature has another one act. It posts a request, which the root routes once the handler has returned.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::{CommandId, Core, Refused, Reply, Reuse};
use crate::app::widgets::{Action, DialogId, IntoAction};
use crate::chess::{Board, Move};
use crate::coach::preparation::Dossier;
use crate::coach::report::Report;
use crate::coach::training::repertoire::Rehearsal;
use crate::coach::training::{Exercise, Lesson, Progress};
use crate::library::FoundGames;
use crate::notation::pgn::WrittenMove;
use crate::online::WebLink;
use crate::storage::Opened;

type OnRefusal = Box<dyn FnOnce(&mut Core, Refused) -> Reply>;

pub(crate) enum Request {
    Run(Action),
    /// Runs the action. If it is refused, or anything that it requests is, the closure hears why.
    Attempt(Action, OnRefusal),
    /// Runs a command as its key would, so that its permission and its need are checked.
    Command(CommandId),
    /// Hands a legal move of the user's to the owner of the board.
    Move(Move),
    /// Treats the text as a line typed at the board.
    Typed(String),
    /// Treats the text as a paste.
    Pasted(String),
    /// Opens what a link leads to, or says why that cannot be done.
    Follow(WebLink),
    ChooseFile(FileChoice),
    /// Shows what has been read from a file.
    Show(Box<Arrival>),
    /// Runs the action once the user has saved or given up the work in the tab.
    WhenSafe(Action),
    /// Lists the games of a file.
    ListGames(PathBuf),
    /// Lists the games in which all the pieces of this board stand where they do on it.
    FindPattern(Board),
    /// Asks how to print some games of a file, and prints them.
    Print(FoundGames),
    /// Asks where to print a player's report, and prints it.
    PrintReport(Arc<Report>),
    /// Asks where to print the preparation for an opponent, and prints it.
    PrintDossier(Arc<Dossier>),
    /// Makes a report on a player of the file, who is asked for unless named.
    Report(PathBuf, Option<String>),
    Drill(Vec<Exercise>),
    Teach(&'static Lesson),
    Rehearse(Box<(Rehearsal, Progress)>),
    /// Asks whether to print exercises or save them as PGN, and does that. The text is a title for them.
    HandOut(String, Vec<Exercise>),
    /// Looks for repairs of the game on the board, given all the words of its main line.
    OfferRepair(Vec<WrittenMove>),
    Exit(UnsavedWork),
}

/// What a file dialog is for. It stays open until `on_choice`, or the answer to what that starts, closes it.
pub(crate) struct FileChoice {
    pub id: DialogId,
    pub title: String,
    pub purpose: FileUse,
    pub on_choice: Rc<dyn Fn(PathBuf) -> Action>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum FileUse {
    Reading,
    /// Reading games or an opening book.
    Consulting,
    /// Reading a game, for which the built-in famous ones are offered too.
    Opening,
    Writing {
        suggestion: String,
    },
    /// Writing something that is not games. `endings` names its formats, as in ".png or .svg".
    Exporting {
        suggestion: String,
        endings: &'static str,
    },
}

pub(crate) struct Arrival {
    pub path: PathBuf,
    pub opened: Opened,
    pub intent: Intent,
    pub reuse: Reuse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// The file's one game, or else a list to pick from.
    Browse,
    Game(usize),
    /// Like `Browse`, but a lone game is laid over the user's version. Of several, only the user can say which it is.
    Reload,
}

/// What becomes of unsaved work when the user exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnsavedWork {
    Kept,
    Discarded,
}

impl Core {
    /// Posts a request. It returns `Ok`, so that a handler can end with it. A handler that is refused posts nothing.
    pub fn post(&mut self, request: Request) -> Reply {
        self.requests.push(request);
        Ok(())
    }

    /// Has an action or a command run after what has been posted so far.
    pub fn run<F>(&mut self, action: impl IntoAction<F>) -> Reply {
        self.post(Request::Run(action.into_action()))
    }

    pub fn choose_file(
        &mut self,
        id: DialogId,
        title: &str,
        purpose: FileUse,
        on_choice: impl Fn(PathBuf) -> Action + 'static,
    ) -> Reply {
        self.post(Request::ChooseFile(FileChoice { id, title: title.into(), purpose, on_choice: Rc::new(on_choice) }))
    }

    pub(in crate::app) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
