//! Putting abandoned work back into tabs.

use super::{FindWork, RECOVER, Recovery};
use crate::app::core::document::Document;
use crate::app::core::{Core, Message, Refused, Reply, Request, Reuse, Tab, command};
use crate::app::widgets::{Tone, action};
use crate::chess::{Color, Variant};
use crate::notation::Fen;
use crate::storage::{Abandoned, Snapshot, TabSnapshot, Typing};
use crate::text::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Asker {
    User,
    Start,
}

impl Recovery {
    /// At the start: brings the newest unsaved work back, or only mentions it.
    pub fn look_for_work(&mut self, core: &mut Core, job: FindWork) {
        self.looking = Some(core.start(job, |_: &mut Recovery, core, found| arrived(core, found?, Asker::Start)));
    }

    pub(super) fn recover(&mut self, core: &mut Core) -> Reply {
        if !self.is_looking() {
            let on_done =
                |_: &mut Recovery, core: &mut Core, found: Result<_, String>| arrived(core, found?, Asker::User);
            self.looking = Some(core.start(FindWork::TakeNewest, on_done));
        }
        core.say("Looking for unsaved work")
    }
}

fn arrived(core: &mut Core, Abandoned { snapshot, waiting, problems }: Abandoned, asker: Asker) -> Reply {
    let mut words = Vec::new();
    if asker == Asker::Start && !core.message.text.is_empty() {
        words.push(core.message.text.clone());
    }
    let tone = if problems.is_empty() && core.message.tone == Tone::Plain { Tone::Good } else { Tone::Warning };
    match snapshot {
        Some(snapshot) => words.extend(restore(core, snapshot)?),
        None if asker == Asker::User => words.push("No unsaved work is waiting".into()),
        None if waiting == 0 && problems.is_empty() => return Ok(()),
        None => {}
    }
    if waiting > 0 {
        words.push(format!("Unsaved work is waiting ({}): {} opens it", counted(waiting, "game"), core.label(RECOVER)));
    }
    words.extend(problems.iter().map(ToString::to_string));
    // It is said after any dialog has opened again, which would wipe it out.
    let message = Message { tone, text: words.join(". ") };
    core.run(move |core: &mut Core| core.say_in(message.tone, message.text.clone()))
}

/// Returns what to tell the user.
fn restore(core: &mut Core, Snapshot { tabs, front, typing }: Snapshot) -> Result<Vec<String>, Refused> {
    let (count, mut ids) = (tabs.len(), Vec::new());
    for tab in tabs.into_iter().map(restored) {
        ids.push(tab.id);
        core.open_tab(tab, if ids.len() == 1 { Reuse::IfBlank } else { Reuse::Never });
    }
    if let Some(&id) = ids.get(front) {
        core.switch_to(id);
    }
    let mut first = String::from("Recovered your unsaved work");
    if count > 1 {
        first += &format!(" in {count} tabs");
    }
    if core.tab.document.sheet().is_paused {
        first += &format!(", paused: {} resumes", core.label(command::PAUSE));
    }
    let mut words = vec![first];
    if core.tab.document.covered_work().next().is_some() {
        words.push(format!("An earlier game lies under this one ({})", core.label(command::UNDO)));
    }
    if let Some(typing) = typing {
        reopen_dialog(core, typing)?;
    }
    Ok(words)
}

fn restored(TabSnapshot { document, is_flipped, draft }: TabSnapshot) -> Tab {
    let mut tab = Tab::new(Document::restored(document));
    tab.view.bottom_side = if is_flipped { Color::Black } else { Color::White };
    if let Some(draft) = draft.and_then(|draft| Fen::parse(&draft, Variant::Standard).ok()) {
        tab.edit_setup(draft.setup);
    }
    tab
}

/// If the command cannot run now, the text waits until it does.
fn reopen_dialog(core: &mut Core, typing: Typing) -> Reply {
    let Some(command) = core.commands.named(&typing.command).map(|command| command.id) else { return Ok(()) };
    if core.tab.document.game().is_some_and(|game| game.has_node(typing.node)) {
        core.tab.document.go_to(typing.node);
    }
    core.tab.shelve_draft();
    core.dialogs.recover(typing);
    core.post(Request::Attempt(action(command), Box::new(|_, _| Ok(()))))
}
