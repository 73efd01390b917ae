//! Writing games to another file: the matches of a search, or the game on the board after a file's own.

use std::path::{Path, PathBuf};

use super::browse::{close_file_dialog, current_file};
use super::{LibraryEffect, Search, Task, ask_afresh, request, start};
use crate::app::document::SaveTicket;
use crate::app::files::{FileDialog, dialog_in, file_name};
use crate::app::overlays::{Confirm, Dialog};
use crate::app::rich::Tone;
use crate::app::{JobId, Model, Reply};
use crate::game::files::Format;
use crate::library::games;
use crate::storage::{Packing, Saved};
use crate::text::counted;

const EXPORT_TITLE: &str = "Export the listed games";

pub(super) struct Appending {
    pub job: JobId,
    /// Only a game that has no file of its own comes to belong to this one.
    ticket: Option<SaveTicket>,
}

/// `.pgn` is added to a name that has no ending of a format.
fn with_format(mut path: PathBuf) -> Result<(PathBuf, Format), String> {
    if Packing::is_named(&path) {
        return Err("Compressed files are read-only: choose another name".into());
    }
    let format = Format::from_path(&path).unwrap_or_else(|| {
        path.as_mut_os_string().push(".pgn");
        Format::Pgn
    });
    if format.holds_many() { Ok((path, format)) } else { Err(format!("A {format} holds only one game")) }
}

pub(super) fn export(model: &mut Model, search: Search) -> Reply {
    let choose = move |model: &mut Model, path| write_matches(model, search.clone(), path, false);
    model.library.exporting = None;
    model.open(FileDialog::to_write(model, EXPORT_TITLE, "matches.pgn", choose))
}

fn write_matches(model: &mut Model, search: Search, path: PathBuf, replaces: bool) -> Reply {
    let (to, format) = match with_format(path) {
        Ok(target) => target,
        Err(why) => return refuse(model, why),
    };
    let words = format!("Exporting to {}", file_name(&to));
    model.library.exporting = Some(start(model, search, Task::Export { to, format, replaces }));
    model.say(words)
}

/// Takes the answer to an export. True if the dialog that asked for it is still in front of the user.
fn settle_export(model: &mut Model, job: JobId) -> bool {
    model.library.exporting.take_if(|exporting| *exporting == job).is_some()
        && model.overlays.last().is_some_and(|overlay| overlay.dialog().title() == EXPORT_TITLE)
}

/// A question that came later could be answered by a key that was meant for something else.
pub(super) fn ask_to_replace(model: &mut Model, job: JobId, search: Search, to: PathBuf) -> Reply {
    if !settle_export(model, job) {
        return Err(format!("Nothing was exported: {} exists already", file_name(&to)).into());
    }
    let confirm = Confirm::new("The file exists", format!("{} exists already.", file_name(&to)));
    let replace = move |model: &mut Model| write_matches(model, search.clone(), to.clone(), true);
    model.open(confirm.answer('r', "Replace it, losing its games", replace).cautious())
}

pub(super) fn exported(model: &mut Model, job: JobId, to: &Path, count: usize, cut_short: usize) -> Reply {
    if settle_export(model, job) {
        close_file_dialog(model);
    }
    let words = format!("Exported {} to {}", games(count), file_name(to));
    match cut_short {
        0 => model.say_in(Tone::Good, words),
        _ => model.say_in(Tone::Warning, format!("{words}, {} only up to the fault", counted(cut_short, "broken one"))),
    }
}

pub(super) fn append(model: &mut Model) -> Reply {
    let known = current_file(model).filter(|path| !Packing::is_named(path));
    let folder = model.document.sheet().origin.as_ref().map(|origin| &origin.path);
    // The dialog opens in the folder of the game's own file.
    let suggestion = known.filter(|path| Some(path) == folder).map_or("games.pgn".into(), |path| file_name(&path));
    model.open(FileDialog::to_write(model, "Append this game to", &suggestion, |model, path| {
        let (path, format) = match with_format(path) {
            Ok(target) => target,
            Err(why) => return refuse(model, why),
        };
        let (job, sheet, words) =
            (model.new_job(), model.document.sheet(), format!("Appending to {}", file_name(&path)));
        let keeps_all = format.losses(sheet.content()).is_empty();
        let (content, ticket) =
            (sheet.content().clone(), (sheet.origin.is_none() && keeps_all).then(|| model.document.save_ticket()));
        model.library.appending = Some(Appending { job, ticket });
        close_file_dialog(model);
        request(model, LibraryEffect::Append { job, content, path, format });
        model.say(words)
    }))
}

pub(super) fn appended(model: &mut Model, job: JobId, Saved { origin, notes }: Saved) -> Reply {
    let words = format!("Appended to {} as game {}", file_name(&origin.path), origin.locator.number);
    if let Some(Appending { ticket: Some(ticket), .. }) = model.library.appending.take_if(|own| own.job == job) {
        model.document.mark_saved(ticket, origin);
    }
    // The list may be of that file, and is asked for afresh.
    ask_afresh(model);
    model.say_in(Tone::Good, [words].into_iter().chain(notes).collect::<Vec<_>>().join(". "))
}

pub(super) fn failed(model: &mut Model, job: JobId, why: String) -> Reply {
    model.library.appending.take_if(|appending| appending.job == job);
    if settle_export(model, job) { refuse(model, why) } else { Err(why.into()) }
}

/// A dialog that asked for a name stays open with the reason.
fn refuse(model: &mut Model, why: String) -> Reply {
    dialog_in(model).into_iter().for_each(|dialog| dialog.refuse(&why));
    Err(why.into())
}
