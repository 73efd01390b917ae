//! Opening a game. It is read first, so that an error leaves the board untouched.

use std::path::{Path, PathBuf};

use super::famous::FamousGame;
use super::{Files, OpenGame};
use crate::app::core::command::{MOVES_BACK, MOVES_FORWARD};
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{
    Arrival, Core, FileUse, Intent, Pending, Permission, Reply, Request, Reuse, Tab, command, file_name,
};
use crate::app::widgets::{Tone, action, ids};
use crate::game::{Content, EditKind, Game, NodeId};
use crate::storage::{FileError, Opened, OpenedPath};
use crate::text::counted;

ids!(DialogId: pub(super) OPEN_DIALOG);

pub(super) struct Opening {
    _job: Pending,
    intent: Intent,
}

impl Opening {
    /// Closing the dialog that asked gives it up.
    pub fn is_given_up(&self, core: &Core) -> bool {
        self.intent == Intent::Browse && !core.dialogs.is_open(OPEN_DIALOG)
    }
}

pub(super) fn ask(core: &mut Core) -> Reply {
    core.choose_file(OPEN_DIALOG, "Open", FileUse::Opening, |path| {
        action(move |files: &mut Files, core: &mut Core| files.open(core, path.clone(), Intent::Browse))
    })
}

impl Files {
    pub(super) fn open(&mut self, core: &mut Core, path: PathBuf, intent: Intent) -> Reply {
        let (words, tab) = (format!("Opening {}", file_name(&path)), core.tab.id);
        let job = core.start(OpenGame { path: path.clone(), number: 1 }, move |files: &mut Files, core, outcome| {
            files.opening = None;
            let readable = |found| match found {
                OpenedPath::Game(opened) => match ensure_readable(&path, *opened) {
                    Ok(opened) => Ok(OpenedPath::Game(Box::new(opened))),
                    Err(error) => Err(error.to_string()),
                },
                other => Ok(other),
            };
            match outcome.and_then(readable) {
                // A reload is laid over the version that it replaces, so that tab has to be there still.
                Ok(_) if intent == Intent::Reload && !core.switch_to(tab) => Ok(()),
                Ok(found) => files.arrive(core, found, (path, intent, Reuse::IfSaved)),
                Err(why) if core.dialogs.refuse(OPEN_DIALOG, &why) => core.say("Nothing was opened"),
                Err(why) => Err(why.into()),
            }
        });
        self.opening = Some(Opening { _job: job, intent });
        core.say(words)
    }

    /// Goes on with whatever `path` has turned out to be.
    pub fn arrive(
        &mut self,
        core: &mut Core,
        found: OpenedPath,
        (path, intent, reuse): (PathBuf, Intent, Reuse),
    ) -> Reply {
        core.ensure_fair_play(Permission::Replaces)?;
        match found {
            OpenedPath::Game(opened) => {
                // A game of a folder is named by its own file.
                let own_file = opened.origin.as_ref().map(|origin| origin.path.clone());
                let path = own_file.filter(|file| file.file_name() != path.file_name()).unwrap_or(path);
                self.show(core, Arrival { path, opened: *opened, intent, reuse })
            }
            OpenedPath::Folder(folder) => {
                self.folder = Some(folder.clone());
                core.dialogs.close(OPEN_DIALOG);
                core.post(Request::ListGames(folder))
            }
            OpenedPath::ChessBase(offer) => self.offer_conversion(core, offer),
        }
    }

    /// Shows a game that has been read; or the list, if the file has several and none was named.
    pub fn show(&mut self, core: &mut Core, Arrival { path, opened, intent, reuse }: Arrival) -> Reply {
        core.ensure_fair_play(Permission::Replaces)?;
        let (opened, name) = (ensure_readable(&path, opened)?, file_name(&path));
        if let Some(origin) = &opened.origin {
            self.remember_folder_of(&origin.path);
        }
        let was_asked_in_dialog = core.dialogs.is_open(OPEN_DIALOG);
        match (intent, opened.origin.clone().filter(|origin| origin.count != Some(1))) {
            (Intent::Reload, None) => {
                core.tab.lay(EditKind::Cover, "the reload", sheet_of(&opened));
                core.tab.document.go_to_end();
                core.say(format!("Reloaded {name}. {} brings your version back", core.label(command::UNDO)))
            }
            (Intent::Browse | Intent::Reload, Some(origin)) => {
                if !was_asked_in_dialog && core.tab.is_blank() {
                    install(core, &opened, &name, reuse)?;
                }
                core.dialogs.close(OPEN_DIALOG);
                core.post(Request::ListGames(origin.path))
            }
            (Intent::Game(_), Some(origin)) => {
                install(core, &opened, &format!("game {} of {name}", origin.locator.number), reuse)
            }
            (_, None) => install(core, &opened, &name, reuse),
        }
    }
}

/// A lone game of which nothing at all could be read is no game: the file is something else.
fn ensure_readable(path: &Path, opened: Opened) -> Result<Opened, FileError> {
    let is_alone = opened.origin.as_ref().is_none_or(|origin| origin.count == Some(1));
    match opened.problem {
        Some(problem) if is_alone && opened.content == Content::Game(Game::default()) => {
            Err(FileError::of_problem(path, problem))
        }
        _ => Ok(opened),
    }
}

fn sheet_of(opened: &Opened) -> Sheet {
    let mut sheet = Sheet::clean(opened.content.clone());
    (sheet.origin, sheet.is_imported) = (opened.origin.clone(), true);
    sheet
}

/// A famous game is for stepping through, so it opens at its start.
pub(super) fn show_famous(core: &mut Core, game: &'static FamousGame) -> Reply {
    core.ensure_fair_play(Permission::Replaces)?;
    install(core, &game.read()?, game.title, Reuse::IfSaved)?;
    core.tab.document.go_to(NodeId::ROOT);
    let steps = if core.keymap.is_spoken() { [command::BACK, command::FORWARD] } else { [MOVES_BACK, MOVES_FORWARD] };
    let [back, forward] = steps.map(|command| core.label(command));
    core.say(format!("{}. {forward} shows the next move, and {back} goes back", game.title))
}

/// Puts the game on the board, at its end.
fn install(core: &mut Core, opened: &Opened, name: &str, reuse: Reuse) -> Reply {
    let (mut document, tabs) = (Document::new(sheet_of(opened)), core.tab_count());
    document.go_to_end();
    core.open_tab(Tab::new(document), reuse);
    core.tab.focus_moves_if_finished();
    let place = if core.tab_count() > tabs { " in a new tab" } else { "" };
    let notes: String = opened.notes.iter().map(|note| format!(". {}", note.trim_end_matches('.'))).collect();
    core.post(Request::OfferRepair(opened.written_moves.clone()))?;
    if let Some(problem) = &opened.problem {
        let words = format!("Opened {name}{place} only up to line {}: {}{notes}", problem.line, problem.message);
        return core.say_in(Tone::Warning, words);
    }
    let length = core.tab.document.game().map_or(0, |game| game.moves().count().div_ceil(2));
    let steps = format!(", {}. {} goes to the start", counted(length, "move"), core.label(command::START));
    core.say(format!("Opened {name}{place}{}", if length > 0 && notes.is_empty() { steps } else { notes }))
}
