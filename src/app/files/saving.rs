//! Saving, and the questions that stand between the user and a loss.

use std::path::PathBuf;

use super::{FileDialog, FileEffect, Intent, dialog_in, file_name, open_path, recovery};
use crate::app::document::{Document, SaveTicket};
use crate::app::overlays::{self, Confirm, Dialog, Input, Overlay};
use crate::app::rich::Tone;
use crate::app::screens::editor;
use crate::app::{Action, Effect, JobId, Key, Model, Reply, training};
use crate::chess::Color;
use crate::game::Content;
use crate::game::files::Format;
use crate::storage::{SaveError, SaveTarget, Saved};
use crate::text::{counted, join_words};

/// What to do once the game is safely on disk.
type Then = Option<Action>;

pub(super) struct Saving {
    job: JobId,
    ticket: SaveTicket,
    target: SaveTarget,
    then: Then,
}

const QUIT_TITLE: &str = "Exit";
const SAVE_TITLE: &str = "Save";

/// The user's own work, even while an exercise has the board.
pub(super) fn own_document(model: &Model) -> &Document {
    training::set_aside(model).unwrap_or(&model.document)
}

fn save_first(then: Action) -> impl Fn(&mut Model) -> Reply {
    move |model| {
        training::leave(model);
        editor::shelve(model);
        save_then(model, Some(then.clone()))
    }
}

/// Names everything that is not on disk; none if all is.
fn unsaved(model: &Model) -> Option<String> {
    let document = own_document(model);
    let sentences = [
        (document.sheet().is_modified(), "The game has unsaved changes."),
        (document.covered_work().next().is_some(), "An earlier game is unsaved: undo goes back to it."),
        (editor::draft(model).is_some(), "A position that you were setting up is unsaved."),
    ];
    let sentences: Vec<&str> =
        sentences.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Runs `next` at once if nothing would be lost, and otherwise asks.
pub(crate) fn when_safe(model: &mut Model, next: Action) -> Reply {
    let Some(question) = unsaved(model) else { return next.run(model) };
    let (confirm, go_on) = (Confirm::new("Unsaved work", question), next.clone());
    let discard = move |model: &mut Model| {
        (model.editor, model.shelved_editor) = (None, None);
        go_on.run(model)
    };
    model.open(match own_document(model).sheet().is_modified() {
        true => confirm
            .answer('s', "Save the game first", save_first(Action::new(move |model| when_safe(model, next.clone()))))
            .answer('d', "Discard what is unsaved", discard),
        false => confirm.answer('d', "Discard what is unsaved", discard).cautious(),
    })
}

pub(crate) fn quit(model: &mut Model) -> Reply {
    let leave = |model: &mut Model| {
        model.emit(Effect::Quit);
        Ok(())
    };
    let discard = move |model: &mut Model| {
        recovery::discard(model);
        leave(model)
    };
    let can_keep = !model.files.is_unprotected;
    match model.overlays.last() {
        // Asking twice is insisting; the work waits for the next start.
        Some(top) if top.dialog().title() == QUIT_TITLE => return if can_keep { leave(model) } else { Ok(()) },
        // Closing it writes the comment.
        Some(Overlay::TextBox(_)) => overlays::update(model, Input::Key(Key::Esc))?,
        _ => {}
    }
    let Some(question) = unsaved(model) else { return discard(model) };
    let is_modified = own_document(model).sheet().is_modified();
    let mut confirm =
        Confirm::new(QUIT_TITLE, if can_keep { question } else { question + " The recovery file cannot be written." });
    if is_modified {
        confirm = confirm.answer('s', "Save and exit", save_first(Action::new(quit)));
    }
    if can_keep {
        confirm = confirm.answer('k', "Exit, and keep it for next time", leave);
    }
    confirm = confirm.answer('d', "Discard it and exit", discard);
    model.open(if is_modified || can_keep { confirm } else { confirm.cautious() })
}

pub(crate) fn save(model: &mut Model) -> Reply {
    save_then(model, None)
}

pub(crate) fn save_as(model: &mut Model) -> Reply {
    ask_for_name(model, None)
}

fn save_then(model: &mut Model, then: Then) -> Reply {
    match model.document.sheet().origin.clone() {
        Some(origin) => write(model, SaveTarget::Back(origin), then),
        None => ask_for_name(model, then),
    }
}

/// Such as `Morphy-Duke-1858.pgn`.
fn suggested_name(model: &Model) -> String {
    let Some(game) = model.document.game() else { return "position.txt".into() };
    let word = |text: &str| {
        text.split(',')
            .next()
            .unwrap_or(text)
            .chars()
            .filter(|symbol| symbol.is_alphanumeric())
            .take(20)
            .collect::<String>()
    };
    let mut words: Vec<String> = Color::ALL.into_iter().filter_map(|color| game.tags.player(color).map(word)).collect();
    words.extend(words.is_empty().then(|| "game".into()));
    words.extend(game.tags.known("Date").unwrap_or(&model.today).split('.').take(3).map(word));
    words.retain(|word| !word.is_empty());
    format!("{}.pgn", words.join("-"))
}

fn ask_for_name(model: &mut Model, then: Then) -> Reply {
    let choose = move |model: &mut Model, mut path: PathBuf| {
        let format = Format::from_path(&path).unwrap_or_else(|| {
            let format = if matches!(model.document.content(), Content::Free(_)) { Format::Txt } else { Format::Pgn };
            path.as_mut_os_string().push(format!(".{}", format.extension()));
            format
        });
        write(model, SaveTarget::New { path, format }, then.clone())
    };
    if dialog_in(model).is_some_and(|dialog| dialog.title() == SAVE_TITLE) {
        return Ok(());
    }
    model.open(FileDialog::to_write(model, SAVE_TITLE, &suggested_name(model), choose))
}

fn write(model: &mut Model, target: SaveTarget, then: Then) -> Reply {
    if model.files.saving.is_some() {
        return Err("The last save has not finished yet".into());
    }
    let (content, name) = (model.document.sheet().content().clone(), file_name(target.path()));
    let losses = (target.path().to_owned(), target.format().losses(&content));
    if !losses.1.is_empty() && losses != model.files.accepted_losses {
        let question = format!(
            "Saving as {} drops {}. JSON keeps everything.",
            target.format(),
            join_words(losses.1.clone(), "and")
        );
        let other_name = other_name(&then);
        let confirm = Confirm::new("Some of it will not be saved", question).answer(
            'y',
            format!("Save {name} anyway"),
            move |model| {
                model.files.accepted_losses = losses.clone();
                write(model, target.clone(), then.clone())
            },
        );
        return model.open(confirm.answer('o', "Choose another name or format", other_name));
    }
    let job = model.new_job();
    model.emit(FileEffect::Save { job, content, target: target.clone() });
    model.files.saving = Some(Saving { job, ticket: model.document.save_ticket(), target, then });
    model.say(format!("Saving {name}"))
}

fn other_name(then: &Then) -> impl Fn(&mut Model) -> Reply + use<> {
    let then = then.clone();
    move |model| ask_for_name(model, then.clone())
}

pub(super) fn finished(model: &mut Model, job: JobId, outcome: Result<Saved, SaveError>) -> Reply {
    let Some(Saving { ticket, target, then, .. }) = model.files.saving.take_if(|saving| saving.job == job) else {
        return Ok(());
    };
    let Saved { origin, notes } = match outcome {
        Ok(saved) => saved,
        // The questions are about the game on the board, so they cannot be asked for one that has left it.
        Err(error) if !model.document.shows_sheet_of(ticket) => {
            return Err(format!("{} was not saved: {error}", file_name(target.path())).into());
        }
        Err(error) => return ask_what_now(model, target, error, then),
    };
    let place =
        origin.count.filter(|&count| count > 1).map(|count| format!(" as game {} of {count}", origin.locator.number));
    let words = [format!("Saved {}{}", file_name(&origin.path), place.unwrap_or_default())]
        .into_iter()
        .chain(notes)
        .collect::<Vec<_>>()
        .join(". ");
    if let Some(folder) = origin.path.parent() {
        model.files.folder = folder.into();
    }
    model.document.mark_saved(ticket, origin);
    model.overlays.retain(|overlay| !matches!(overlay, Overlay::FileDialog(dialog) if dialog.title() == SAVE_TITLE));
    model.say_in(Tone::Good, words)?;
    then.map_or(Ok(()), |next| next.run(model))
}

fn ask_what_now(model: &mut Model, target: SaveTarget, error: SaveError, then: Then) -> Reply {
    let (path, format, name) = (target.path().to_owned(), target.format(), file_name(target.path()));
    let write_to = |target: SaveTarget| {
        let then = then.clone();
        move |model: &mut Model| write(model, target.clone(), then.clone())
    };
    let append = write_to(SaveTarget::Append { path: path.clone(), format });
    let ask = |title: &str, question: String| {
        Confirm::new(title, question).answer('s', "Save under another name", other_name(&then))
    };
    let confirm = match (error, target.clone()) {
        (SaveError::Exists { games, can_append }, _) => {
            let confirm = ask("The file exists", format!("{name} exists already, with {}.", counted(games, "game")));
            let confirm = if can_append { confirm.answer('a', "Append this game to it", append) } else { confirm };
            let loss = if games > 1 { format!(", losing all {games} games") } else { String::new() };
            confirm.answer('r', format!("Replace it{loss}"), write_to(SaveTarget::Replace { path, format }))
        }
        (SaveError::Changed, _) => {
            let confirm = ask(
                "The file has changed",
                format!("Something else has changed or removed {name} since this game was read."),
            );
            let confirm =
                if format.holds_many() { confirm.answer('a', "Append this game to it", append) } else { confirm };
            confirm.answer('r', "Reload from the file", move |model| open_path(model, path.clone(), Intent::Reload))
        }
        (error @ SaveError::PartlyRead, SaveTarget::Back(mut origin)) => {
            origin.is_partial = false;
            ask(
                "Only part was read",
                if format == Format::Txt {
                    format!("{name} holds comments or moves that saving over it would drop.")
                } else {
                    format!("{name}: {error}.")
                },
            )
            .answer('r', "Replace it all the same", write_to(SaveTarget::Back(origin)))
        }
        (error @ SaveError::Compressed, SaveTarget::Back(_)) => ask("Read-only", format!("{name}: {error}.")),
        (error, _) => {
            match dialog_in(model).filter(|dialog| dialog.title() == SAVE_TITLE) {
                Some(dialog) => dialog.refuse(&error.to_string()),
                None => model.open(ask("Not saved", error.to_string()).answer('t', "Try again", write_to(target)))?,
            }
            return Err(format!("Not saved: {error}").into());
        }
    };
    model.open(confirm)
}
