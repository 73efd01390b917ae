//! Saving, and what is asked when a save cannot simply go ahead.

use std::path::PathBuf;

use super::{Files, SaveGame};
use crate::app::core::document::SaveTicket;
use crate::app::core::{Core, FileUse, Intent, Reply, command, file_name};
use crate::app::widgets::{Action, Confirm, Tone, action, ids};
use crate::chess::Color;
use crate::game::Content;
use crate::game::files::Format;
use crate::storage::{FileError, Origin, SaveError, SaveTarget, Saved};
use crate::text::{counted, join_words};

ids!(DialogId: SAVE_DIALOG);

/// What to do once the game is safely on disk.
type Then = Option<Action>;

pub(super) fn save_as(core: &mut Core) -> Reply {
    ask_for_name(core, None)
}

/// Returns a name such as `Morphy-Duke-1858.pgn`.
fn suggested_name(core: &Core) -> String {
    let Some(game) = core.tab.document.game() else { return "position.txt".into() };
    let word = |text: &str| -> String {
        text.chars().take_while(|&symbol| symbol != ',').filter(|symbol| symbol.is_alphanumeric()).take(20).collect()
    };
    let mut words: Vec<String> = Color::ALL.into_iter().filter_map(|color| game.tags.player(color).map(word)).collect();
    if words.is_empty() {
        words.push("game".into());
    }
    words.extend(game.tags.known("Date").unwrap_or(&core.today).split('.').take(3).map(word));
    words.retain(|word| !word.is_empty());
    format!("{}.pgn", words.join("-"))
}

fn ask_for_name(core: &mut Core, then: Then) -> Reply {
    if core.dialogs.is_open(SAVE_DIALOG) {
        return Ok(());
    }
    let usual = if matches!(core.tab.document.content(), Content::Free(_)) { Format::Txt } else { Format::Pgn };
    let purpose = FileUse::Writing { suggestion: suggested_name(core) };
    // The dialog covers the board, and on the way out it comes up for one tab after another.
    let title = match core.tab_count() {
        1 => "Save".into(),
        _ => format!("Save tab {}, {}", core.tab_index() + 1, core.tab.name()),
    };
    core.choose_file(SAVE_DIALOG, &title, purpose, move |mut path: PathBuf| {
        let format = Format::from_path(&path).unwrap_or_else(|| {
            path.as_mut_os_string().push(format!(".{}", usual.extension()));
            usual
        });
        write_to(SaveTarget::New { path, format }, &then)
    })
}

fn write_to(target: SaveTarget, then: &Then) -> Action {
    let then = then.clone();
    action(move |files: &mut Files, core: &mut Core| files.write(core, target.clone(), then.clone()))
}

fn other_name(then: &Then) -> Action {
    let then = then.clone();
    action(move |core: &mut Core| ask_for_name(core, then.clone()))
}

impl Files {
    pub(super) fn save(&mut self, core: &mut Core) -> Reply {
        self.save_then(core, None)
    }

    pub(super) fn save_then(&mut self, core: &mut Core, then: Then) -> Reply {
        match core.tab.document.sheet().origin.clone() {
            Some(origin) => self.write(core, SaveTarget::Back(origin), then),
            None => ask_for_name(core, then),
        }
    }

    fn write(&mut self, core: &mut Core, target: SaveTarget, then: Then) -> Reply {
        if self.saving.is_some() {
            return Err("The last save has not finished yet".into());
        }
        let (content, name) = (core.tab.document.sheet().content().clone(), file_name(target.path()));
        let losses = (target.path().to_owned(), target.format().losses(&content));
        if !losses.1.is_empty() && losses != self.accepted_losses {
            let dropped = join_words(losses.1.clone(), "and");
            let question = format!("Saving as {} drops {dropped}. JSON keeps everything.", target.format());
            let (confirm, other_name) = (Confirm::new("Some of it will not be saved", question), other_name(&then));
            let anyway = move |files: &mut Files, core: &mut Core| {
                files.accepted_losses = losses.clone();
                files.write(core, target.clone(), then.clone())
            };
            let confirm = confirm.answer('y', format!("Save {name} anyway"), anyway);
            return core.open(confirm.answer('o', "Choose another name or format", other_name));
        }
        let ticket = core.tab.document.save_ticket();
        let job = SaveGame { content, target: target.clone() };
        self.saving = Some(core.start(job, move |files: &mut Files, core, outcome| {
            files.saving = None;
            match outcome.unwrap_or_else(|why| Err(FileError::new(target.path(), why).into())) {
                Ok(saved) => files.saved(core, ticket, saved, then),
                // The questions are about the game on the board, so they cannot be asked for one that has left it.
                Err(error) if core.tab.document.sheet_id() != ticket.sheet => {
                    Err(format!("{} was not saved: {error}", file_name(target.path())).into())
                }
                Err(error) => ask_what_now(core, target, error, &then),
            }
        }));
        core.say(format!("Saving {name}"))
    }

    fn saved(&mut self, core: &mut Core, ticket: SaveTicket, Saved { origin, notes }: Saved, then: Then) -> Reply {
        let mut words = format!("Saved {}", file_name(&origin.path));
        if let Some(count @ 2..) = origin.count {
            words += &format!(" as game {} of {count}", origin.locator.number);
        }
        self.remember_folder_of(&origin.path);
        core.mark_saved(ticket, &origin);
        core.dialogs.close(SAVE_DIALOG);
        core.tell(Tone::Good, [words].into_iter().chain(notes).collect::<Vec<_>>().join(". "));
        // What was to follow is about that game, and the user may have turned to another.
        match then {
            Some(next) if core.tab.document.sheet_id() == ticket.sheet => core.run(next),
            _ => Ok(()),
        }
    }
}

/// Returns the number of a tab that has the same game of the same file as the one in front, read or saved otherwise.
fn tab_with_other_version(core: &Core) -> Option<usize> {
    let own = core.tab.document.sheet().origin.as_ref()?;
    let is_other_version = |other: &Origin| {
        other.path == own.path && other.locator.number == own.locator.number && other.locator != own.locator
    };
    let tab = core.tabs().find(|tab| tab.document.sheet().origin.as_ref().is_some_and(is_other_version))?;
    core.tab_number(tab.id)
}

fn ask_what_now(core: &mut Core, target: SaveTarget, error: SaveError, then: &Then) -> Reply {
    let (path, format, name) = (target.path().to_owned(), target.format(), file_name(target.path()));
    let ask = |title: &str, question: String| {
        Confirm::new(title, question).answer('s', "Save under another name", other_name(then))
    };
    let offer_append = |confirm: Confirm, can_append: bool| {
        let append = write_to(SaveTarget::Append { path: path.clone(), format }, then);
        if can_append { confirm.answer('a', "Append this game to it", append) } else { confirm }
    };
    let confirm = match (error, target.clone()) {
        (SaveError::Exists { games, can_append }, _) => {
            let question = format!("{name} exists already, with {}.", counted(games, "game"));
            let loss = if games > 1 { format!(", losing all {games} games") } else { String::new() };
            let replace = write_to(SaveTarget::Replace { path: path.clone(), format }, then);
            offer_append(ask("The file exists", question), can_append).answer('r', format!("Replace it{loss}"), replace)
        }
        (SaveError::Changed, _) => {
            let mut question = format!("Something else has changed or removed {name} since this game was read.");
            if let Some(number) = tab_with_other_version(core) {
                let merge = core.label(command::MERGE);
                question +=
                    &format!("\nTab {number} has another version of it. To keep both, go there and use {merge}.");
            }
            let confirm = offer_append(ask("The file has changed", question), format.holds_many());
            let reload = move |files: &mut Files, core: &mut Core| files.open(core, path.clone(), Intent::Reload);
            confirm.answer('r', "Reload from the file", reload)
        }
        (error @ SaveError::PartlyRead, SaveTarget::Back(mut origin)) => {
            origin.is_partial = false;
            let question = match format {
                Format::Txt => format!("{name} holds comments or moves that saving over it would drop."),
                _ => format!("{name}: {error}."),
            };
            let replace = write_to(SaveTarget::Back(origin), then);
            ask("Only part was read", question).answer('r', "Replace it all the same", replace)
        }
        (error @ SaveError::Compressed, SaveTarget::Back(_)) => ask("Read-only", format!("{name}: {error}.")),
        (error, _) => {
            if !core.dialogs.refuse(SAVE_DIALOG, &error.to_string()) {
                core.open(ask("Not saved", error.to_string()).answer('t', "Try again", write_to(target, then)))?;
            }
            return Err(format!("Not saved: {error}").into());
        }
    };
    core.open(confirm)
}
