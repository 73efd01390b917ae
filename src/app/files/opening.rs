//! Opening a game. It is read first, so that an error leaves the board untouched.

use std::path::{Path, PathBuf};

use super::famous::FamousGame;
use super::{FileDialog, FileEffect, dialog_in, file_name, when_safe};
use crate::app::document::{Document, EditKind, Sheet};
use crate::app::overlays::Dialog;
use crate::app::rich::Tone;
use crate::app::screens::game::new_game;
use crate::app::{Action, Focus, JobId, Model, Reply, commands, library, training};
use crate::chess::Color;
use crate::game::{Content, Game, NodeId};
use crate::storage::{FileError, Opened};
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// The file's one game, or else a list to pick from.
    Browse,
    Game(usize),
    /// Like `Browse`, but a lone game is laid over the user's version. Of several, only the user can say which it is.
    Reload,
}

pub(super) struct Opening {
    job: JobId,
    path: PathBuf,
    intent: Intent,
    /// A dialog asked, and the user may cancel it meanwhile.
    has_dialog: bool,
}

pub(crate) fn open(model: &mut Model) -> Reply {
    model.open(
        FileDialog::to_read(model, "Open", |model, path| open_path(model, path, Intent::Browse)).with_famous_games(),
    )
}

pub(crate) fn open_path(model: &mut Model, path: PathBuf, intent: Intent) -> Reply {
    let (job, words) = (model.new_job(), format!("Opening {}", file_name(&path)));
    let number = if let Intent::Game(number) = intent { number } else { 1 };
    model.emit(FileEffect::Open { job, path: path.clone(), number });
    model.files.opening = Some(Opening { job, path, intent, has_dialog: !model.overlays.is_empty() });
    model.say(words)
}

pub(super) fn arrived(model: &mut Model, job: JobId, outcome: Result<Box<Opened>, FileError>) -> Reply {
    let opening = model.files.opening.take_if(|opening| opening.job == job);
    let Some(Opening { path, intent, has_dialog, .. }) =
        opening.filter(|opening| !opening.has_dialog || !model.overlays.is_empty())
    else {
        return Ok(());
    };
    match outcome.and_then(|opened| ensure_readable(&path, *opened)) {
        Ok(opened) => take(model, &path, opened, intent, has_dialog),
        Err(error) => {
            let Some(dialog) = dialog_in(model).filter(|_| intent == Intent::Browse) else { return Err(error.into()) };
            dialog.refuse(&error.to_string());
            model.say("Nothing was opened")
        }
    }
}

/// For a file that was named on the command line, and has been read already.
pub(crate) fn start_with(model: &mut Model, path: &Path, opened: Opened, intent: Intent) -> Reply {
    take(model, path, ensure_readable(path, opened)?, intent, false)
}

fn take(model: &mut Model, path: &Path, opened: Opened, intent: Intent, has_dialog: bool) -> Reply {
    let origin = opened.origin.clone();
    if let Some(folder) = origin.as_ref().and_then(|origin| origin.path.parent()) {
        model.files.folder = folder.into();
    }
    let name = file_name(path);
    match (intent, origin.filter(|origin| origin.count != Some(1))) {
        (Intent::Reload, None) => {
            new_game::lay(model, EditKind::Cover, "the reload", sheet_of(&opened));
            model.document.go_to_end();
            model.say(format!("Reloaded {name}. {} brings your version back", model.keymap.label(&commands::UNDO)))
        }
        (Intent::Browse | Intent::Reload, Some(origin)) => {
            if !has_dialog && !model.document.sheet().is_modified() {
                install(model, &opened, &name)?;
            }
            library::show_list(model, origin.path)
        }
        (_, origin) => {
            let name = origin.map_or(name.clone(), |origin| format!("game {} of {name}", origin.locator.number));
            when_safe(model, Action::new(move |model| install(model, &opened, &name)))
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
pub(super) fn show_famous(model: &mut Model, game: &'static FamousGame) -> Reply {
    let show = move |model: &mut Model| {
        install(model, &game.read()?, game.title)?;
        model.document.go_to(NodeId::ROOT);
        let [back, forward] = [&commands::BACK, &commands::FORWARD].map(|command| model.keymap.label(command));
        model.say(format!("{}. Press {forward} for the next move and {back} to go back", game.title))
    };
    when_safe(model, Action::new(show))
}

/// Puts the game on the board, at its end.
fn install(model: &mut Model, opened: &Opened, name: &str) -> Reply {
    replace_document(model, Document::new(sheet_of(opened)));
    model.document.go_to_end();
    let notes: String = opened.notes.iter().map(|note| format!(". {}", note.trim_end_matches('.'))).collect();
    training::offer_repair(model, &opened.written_moves);
    if let Some(problem) = &opened.problem {
        return model.say_in(
            Tone::Warning,
            format!("Opened {name} only up to line {}: {}{notes}", problem.line, problem.message),
        );
    }
    let length = model.document.game().map_or(0, |game| game.moves().count().div_ceil(2));
    let steps = format!(", {}. {} goes to the start", counted(length, "move"), model.keymap.label(&commands::START));
    model.say(format!("Opened {name}{}", if length > 0 && notes.is_empty() { steps } else { notes }))
}

pub(super) fn replace_document(model: &mut Model, document: Document) {
    training::leave(model);
    model.document = document;
    (model.editor, model.shelved_editor, model.scroll) = (None, None, None);
    (model.focus, model.bottom_side, model.engines.is_paused) = (Focus::Board, Color::White, false);
    model.overlays.clear();
    model.entry.clear();
}
