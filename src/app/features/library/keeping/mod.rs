//! Changing a file of games. Every change is worked out, told and agreed to before it is made, and can be undone.

mod asking;
mod jobs;
mod reviewing;
mod tabs;

use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::asking::{ask_for_name, ask_for_tag, ask_where_to};
pub(crate) use self::jobs::{
    FindLastChange, MakeChange, PlanChore, RescueGames, ReviewListed, ReviewedGames, UndoChange,
};
pub(super) use self::reviewing::ListReview;
use super::list::{GameList, View};
use super::transfer::EXPORT_DIALOG;
use super::{Among, FindGames, Library, Listing, UNDO_CHANGE};
use crate::app::core::{Core, Reply, file_name};
use crate::app::widgets::{Action, Confirm, Tone, action};
use crate::library::{Chore, Proposal};
use crate::storage::{Change, LastChange, Relocation, Undo};
use crate::text::join_words;

/// How many files a question names.
const NAMED_FILES: usize = 3;

fn making(change: Change) -> Action {
    let change = Arc::new(change);
    action(move |library: &mut Library, core: &mut Core| library.make(core, change.clone(), String::new()))
}

/// The title of its question, and the answer that agrees to it.
fn words_for(chore: &Chore) -> (&'static str, &'static str) {
    match chore {
        Chore::Delete => ("Delete games", "Delete"),
        Chore::Copy(..) => ("Copy games", "Copy"),
        Chore::Move(..) => ("Move games", "Move"),
        Chore::SetTag(_) => ("Set a tag", "Change the tag"),
        Chore::Rename { .. } => ("Rename a player", "Rename"),
        Chore::MergeCopies => ("Duplicates", "Merge them"),
        Chore::WriteDistinct(..) => ("Duplicates", "Write the file"),
    }
}

impl Library {
    pub(super) fn propose(&mut self, core: &mut Core, listing: Listing, chore: Chore) -> Reply {
        let words =
            if chore == Chore::MergeCopies { "Looking for duplicates" } else { "Working out what would change" };
        let job = PlanChore { listing, chore };
        self.wait_for(core, words, job.clone(), move |_, core, proposal| {
            // The dialog that asked for a name stays open with the reason why that will not do.
            let proposal = proposal.inspect_err(|why| _ = core.dialogs.refuse(EXPORT_DIALOG, why))?;
            core.dialogs.close(EXPORT_DIALOG);
            ask_to_agree(core, job, proposal)
        })
    }

    pub(super) fn find_duplicates(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, |library, core, path| library.propose(core, Listing::all_of(path), Chore::MergeCopies))
    }

    /// Runs `then` on the games of `view` without their duplicates. The file stays as it is.
    pub(super) fn with_each_game_once(
        &mut self,
        core: &mut Core,
        view: View,
        then: fn(&mut Library, &mut Core, View) -> Reply,
    ) -> Reply {
        let job = FindGames { listing: view.listing(), among: Among::Distinct };
        self.wait_for(core, "Looking for duplicates", job, move |library, core, found| {
            then(library, core, view.each_game_once(found?))
        })
    }

    /// `notes` are further sentences for when it is done, each after a full stop.
    fn make(&mut self, core: &mut Core, change: Arc<Change>, notes: String) -> Reply {
        let (title, words) = (change.title.clone(), format!("Changing {}", file_name(&change.listed)));
        let (keeps_numbers, job) = (change.keeps_numbers(), MakeChange { change, open: tabs::origins(core) });
        self.writes.add(core.start(job, move |library: &mut Library, core, outcome| {
            let undo = match (core.dialogs.find::<GameList>().is_some(), core.keymap.is_spoken()) {
                (true, true) => "Type undo to take it back".into(),
                (true, false) => "Ctrl-Z undoes it".into(),
                (false, _) => format!("{} takes it back", core.label(UNDO_CHANGE)),
            };
            library.watch_changed_file(core, keeps_numbers && outcome.is_ok());
            after_change(core, outcome, format!("{title}{notes}. {undo}"))
        }));
        core.say(words)
    }

    /// With no `file`, it is the last change to any.
    pub(super) fn ask_to_undo(&mut self, core: &mut Core, file: Option<PathBuf>) -> Reply {
        self.wait_for(core, "Looking for the last change", FindLastChange(file), |_, core, found| match found? {
            Some(change) => core.open(question_about(change)),
            None => core.say("There is no change to undo"),
        })
    }

    fn undo(&mut self, core: &mut Core, change: LastChange) -> Reply {
        let (words, job) = (format!("Undone: {}", change.title), UndoChange { change, open: tabs::origins(core) });
        self.writes.add(core.start(job, |library: &mut Library, core, outcome| {
            library.watch_changed_file(core, false);
            after_change(core, outcome, words)
        }));
        core.say("Undoing")
    }

    fn rescue(&mut self, core: &mut Core, change: LastChange) -> Reply {
        self.writes.add(core.start(RescueGames(change), |_: &mut Library, core, path| {
            core.say_in(Tone::Good, format!("The removed games are in {}", file_name(&path?)))
        }));
        core.say("Writing the removed games")
    }
}

fn after_change(core: &mut Core, outcome: Result<Vec<Relocation>, String>, words: String) -> Reply {
    match tabs::follow(core, &outcome?) {
        None => core.say_in(Tone::Good, words),
        Some(warning) => core.say_in(Tone::Warning, format!("{words}. {warning}")),
    }
}

fn ask_to_agree(core: &mut Core, PlanChore { listing, chore }: PlanChore, proposal: Proposal) -> Reply {
    let (Proposal { preview, change, copies }, (title, agreement)) = (proposal, words_for(&chore));
    if change.is_none() && copies.is_none() {
        return core.say(preview);
    }
    let mut confirm = Confirm::new(title, preview.trim_end());
    if let Some(copies) = copies {
        let path = listing.path.clone();
        confirm =
            confirm.answer('l', "List them, each with its copies", move |library: &mut Library, core: &mut Core| {
                let view = View::of(path.clone()).narrowed_to("duplicates", copies.clone());
                library.show_view(core, view)
            });
        let elsewhere = move |core: &mut Core| {
            ask_where_to(core, listing.clone(), "Write the games without duplicates to", Chore::WriteDistinct)
        };
        confirm = change.into_iter().fold(confirm, |confirm, change| confirm.answer('y', agreement, making(change)));
        return core.open(confirm.answer('w', "Write a new file without them", elsewhere));
    }
    confirm = change.into_iter().fold(confirm, |confirm, change| confirm.answer('y', agreement, making(change)));
    core.open(if chore == Chore::Delete { confirm.cautious() } else { confirm })
}

fn question_about(change: LastChange) -> Confirm {
    let (last, undo) = (format!("The last change: {}.\n", change.title), change.undo.clone());
    let with = |run: fn(&mut Library, &mut Core, LastChange) -> Reply| {
        action(move |library: &mut Library, core: &mut Core| run(library, core, change.clone()))
    };
    match undo {
        Undo::Whole => Confirm::new("Undo", last + "Undo it?").answer('y', "Undo it", with(Library::undo)),
        Undo::LeavingCopiesIn(path) => {
            let question = format!(
                "{last}The games can go back, but {} has changed since, and will keep them too.",
                file_name(&path)
            );
            Confirm::new("Undo", question).answer('y', "Put them back", with(Library::undo))
        }
        Undo::AllBut(paths) => {
            let more = (paths.len() > NAMED_FILES).then(|| format!("{} more", paths.len() - NAMED_FILES));
            let names = join_words(paths.iter().take(NAMED_FILES).map(|path| file_name(path)).chain(more), "and");
            let question = format!("{last}It cannot be undone in what has changed since: {names}.");
            Confirm::new("Undo", question).answer('y', "Undo it in the other files", with(Library::undo))
        }
        Undo::Refused { path, has_games } => {
            let question = format!("{last}{} has changed since, and undoing would lose that.", file_name(&path));
            let confirm = Confirm::new("It cannot be undone", question);
            if has_games {
                confirm.answer('w', "Write the removed games to a new file", with(Library::rescue))
            } else {
                confirm
            }
        }
    }
}
