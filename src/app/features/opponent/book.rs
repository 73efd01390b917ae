//! Choosing the opening book that the computer plays from.

use std::path::PathBuf;

use super::Opponent;
use crate::app::core::{Core, FileUse, Job, Reply, file_name};
use crate::app::widgets::{Action, Confirm, action, ids};

ids!(DialogId: BOOK_DIALOG);

/// Fails unless the file is a Polyglot book.
#[derive(Clone)]
pub(crate) struct CheckBook(pub PathBuf);

impl Job for CheckBook {
    type Progress = ();
    type Answer = ();
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let Some(path) = &core.settings.engine.book else { return ask_for_file(core) };
    let drop_book = |core: &mut Core| {
        core.change_settings(|settings| settings.engine.book = None);
        core.say("The computer chooses its own openings")
    };
    let question = Confirm::new("Opening book", format!("The computer plays its openings from {}.", file_name(path)));
    core.open(question.answer('c', "Choose another book", ask_for_file).answer('n', "Use no book", drop_book))
}

fn ask_for_file(core: &mut Core) -> Reply {
    core.choose_file(BOOK_DIALOG, "The computer's Polyglot book", FileUse::Consulting, checking)
}

fn checking(path: PathBuf) -> Action {
    action(move |opponent: &mut Opponent, core: &mut Core| {
        let path = path.clone();
        opponent.checking_book = Some(core.start(CheckBook(path.clone()), move |_: &mut Opponent, core, checked| {
            if let Err(why) = checked {
                return if core.dialogs.refuse(BOOK_DIALOG, &why) { Ok(()) } else { Err(why.into()) };
            }
            core.dialogs.close(BOOK_DIALOG);
            core.engine_warning = None;
            core.change_settings(|settings| settings.engine.book = Some(path.clone()));
            core.say(format!("The computer plays its openings from {}", file_name(&path)))
        }));
        Ok(())
    })
}
