//! Writing games to another file: the matches of a search, or the game on the board after a file's own.

use std::path::PathBuf;

use super::list::GameList;
use super::{AppendGame, ExportGames, Exported, Library, Listing, LocateGames};
use crate::app::core::{Core, FileUse, Pending, Reply, Request, file_name};
use crate::app::widgets::{Action, Confirm, DialogId, Tone, action, ids};
use crate::game::files::Format;
use crate::library::{Chore, games};
use crate::storage::{Packing, Saved};
use crate::text::counted;

ids!(DialogId: pub(super) EXPORT_DIALOG, APPEND_DIALOG);

/// The writes that have been started. None is ever cancelled.
#[derive(Default)]
pub(super) struct Writes {
    jobs: Vec<Pending>,
    /// How often the export dialog has been opened, which tells one of them from the next.
    export_dialogs: usize,
}

impl Writes {
    pub fn are_running(&self) -> bool {
        self.jobs.iter().any(Pending::is_running)
    }

    pub fn add(&mut self, job: Pending) {
        self.jobs.retain(Pending::is_running);
        self.jobs.push(job);
    }
}

/// Adds `.pgn` to a name that has no ending of a format.
pub(super) fn with_format(mut path: PathBuf) -> Result<(PathBuf, Format), String> {
    if Packing::is_named(&path) {
        return Err("Compressed files are read-only: choose another name".into());
    }
    let format = Format::from_path(&path).unwrap_or_else(|| {
        path.as_mut_os_string().push(".pgn");
        Format::Pgn
    });
    if format.holds_many() { Ok((path, format)) } else { Err(format!("A {format} holds only one game")) }
}

/// The dialog that asked for a name stays open with the reason.
fn refuse(core: &mut Core, dialog: DialogId, why: String) -> Reply {
    core.dialogs.refuse(dialog, &why);
    Err(why.into())
}

pub(super) fn refusing(dialog: DialogId, why: String) -> Action {
    action(move |core: &mut Core| refuse(core, dialog, why.clone()))
}

fn exporting(job: ExportGames) -> Action {
    action(move |library: &mut Library, core: &mut Core| library.export(core, job.clone()))
}

impl Library {
    pub(super) fn ask_to_export(&mut self, core: &mut Core, listing: Listing) -> Reply {
        self.writes.export_dialogs += 1;
        let purpose = FileUse::Writing { suggestion: "matches.pgn".into() };
        core.choose_file(EXPORT_DIALOG, "Export the listed games", purpose, move |path| match with_format(path) {
            Ok((to, format)) => exporting(ExportGames { listing: listing.clone(), to, format, may_replace: false }),
            Err(why) => refusing(EXPORT_DIALOG, why),
        })
    }

    fn export(&mut self, core: &mut Core, job: ExportGames) -> Reply {
        self.configure(core);
        let (words, dialog) = (format!("Exporting to {}", file_name(&job.to)), self.writes.export_dialogs);
        self.writes.add(core.start(job.clone(), move |library: &mut Library, core, outcome| {
            let is_awaited = library.writes.export_dialogs == dialog && core.dialogs.is_on_top(EXPORT_DIALOG);
            exported(core, job, outcome, is_awaited)
        }));
        core.say(words)
    }

    /// The form opens only if the list is still all that is in front of the user when the games have been found.
    pub(super) fn print(&mut self, core: &mut Core, listing: Listing) -> Reply {
        self.configure(core);
        self.writes.add(core.start(LocateGames(listing), |_: &mut Library, core, games| {
            if core.dialogs.top_as::<GameList>().is_none() {
                return core.say("Nothing was printed, as the list was left");
            }
            core.tell(Tone::Plain, "");
            core.post(Request::Print(games?))
        }));
        core.say("Finding the games")
    }

    pub(super) fn ask_to_append(&mut self, core: &mut Core) -> Reply {
        let known = self.current_file(core).filter(|path| !Packing::is_named(path));
        let own = core.tab.document.sheet().origin.as_ref().map(|origin| &origin.path);
        // The dialog opens in the folder of the game's own file.
        let suggestion = known.filter(|path| Some(path) == own).map_or("games.pgn".into(), |path| file_name(&path));
        core.choose_file(
            APPEND_DIALOG,
            "Append this game to",
            FileUse::Writing { suggestion },
            |path| match with_format(path) {
                Ok((path, format)) => {
                    action(move |library: &mut Library, core: &mut Core| library.append(core, path.clone(), format))
                }
                Err(why) => refusing(APPEND_DIALOG, why),
            },
        )
    }

    fn append(&mut self, core: &mut Core, path: PathBuf, format: Format) -> Reply {
        let (sheet, words) = (core.tab.document.sheet(), format!("Appending to {}", file_name(&path)));
        // Only a game that has no file of its own, and loses nothing in this one, comes to belong to it.
        let moves_in = sheet.origin.is_none() && format.losses(sheet.content()).is_empty();
        let (ticket, job) =
            (core.tab.document.save_ticket(), AppendGame { content: sheet.content().clone(), path, format });
        self.writes.add(core.start(job, move |library: &mut Library, core, outcome| {
            let Saved { origin, notes } = outcome.map_err(|why| format!("Not appended: {why}"))?;
            if moves_in {
                core.mark_saved(ticket, &origin);
            }
            // The list may be of that file, and another program may have renumbered its games.
            library.watch_changed_file(core, false);
            let words = format!("Appended to {} as game {}", file_name(&origin.path), origin.locator.number);
            core.say_in(Tone::Good, [words].into_iter().chain(notes).collect::<Vec<_>>().join(". "))
        }));
        core.dialogs.close(APPEND_DIALOG);
        core.say(words)
    }
}

/// `is_awaited` says that the dialog that asked is still in front of the user. A question that came later could be
/// answered by a key that was meant for something else.
fn exported(core: &mut Core, job: ExportGames, outcome: Result<Exported, String>, is_awaited: bool) -> Reply {
    let name = file_name(&job.to);
    match outcome {
        Err(why) if is_awaited => refuse(core, EXPORT_DIALOG, why),
        Err(why) => Err(why.into()),
        Ok(Exported::FileExists) if is_awaited => {
            let confirm = Confirm::new("The file exists", format!("{name} exists already."));
            let (listing, chore) = (job.listing.clone(), Chore::Copy(job.to.clone(), job.format));
            let add =
                move |library: &mut Library, core: &mut Core| library.propose(core, listing.clone(), chore.clone());
            let confirm = confirm.answer('a', "Add the games to it", add);
            let replace = exporting(ExportGames { may_replace: true, ..job });
            core.open(confirm.answer('r', "Replace it, losing its games", replace).cautious())
        }
        Ok(Exported::FileExists) => Err(format!("Nothing was exported: {name} exists already").into()),
        Ok(Exported::Games { count, cut_short }) => {
            if is_awaited {
                core.dialogs.close(EXPORT_DIALOG);
            }
            let words = format!("Exported {} to {name}", games(count));
            match cut_short {
                0 => core.say_in(Tone::Good, words),
                _ => core.say_in(
                    Tone::Warning,
                    format!("{words}, {} only up to the fault", counted(cut_short, "broken one")),
                ),
            }
        }
    }
}
