//! Opening, saving and quitting, and the file dialog that every feature uses.

mod converting;
mod dialog;
mod famous;
mod jobs;
mod opening;
mod saving;
#[cfg(test)]
mod tests;
mod unsaved;

use std::path::{Path, PathBuf};

pub(crate) use jobs::{ConvertBase, Found, LookUp, OpenGame, SaveGame};
pub(crate) use unsaved::when_safe;

use self::dialog::FileDialog;
use crate::app::core::command::{OPEN, QUIT, SAVE};
use crate::app::core::{Command, Core, Feature, FileChoice, Pending, Reply, commands, need};
use crate::app::widgets::Key::Ctrl;
use crate::app::widgets::{Action, Panel, action};

#[derive(Default)]
pub(crate) struct Files {
    /// The dialog opens here, once a file has been opened or saved.
    folder: Option<PathBuf>,
    opening: Option<opening::Opening>,
    converting: Option<converting::Converting>,
    saving: Option<Pending>,
    /// What the user last agreed to drop, and from which file.
    accepted_losses: (PathBuf, Vec<&'static str>),
    /// What the dialog has asked of the disk.
    lookups: Vec<(LookUp, Pending)>,
}

impl Feature for Files {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Files {
                SAVE "Save" Reads Game [Ctrl('s')] need::nothing => Files::save;
                "save-as" "Save as" Reads Game [] need::nothing => saving::save_as;
                OPEN "Open" Replaces Game [Ctrl('o')] need::nothing => opening::ask;
            }
            Program {
                QUIT "Exit" Controls Anywhere [Ctrl('q'), Ctrl('c')] need::nothing => unsaved::quit;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.opening.take_if(|opening| opening.is_given_up(core));
        let Some(dialog) = core.dialogs.find::<FileDialog>() else {
            self.lookups.clear();
            return Ok(());
        };
        for lookup in dialog.lookups() {
            self.lookups.retain(|(older, _)| std::mem::discriminant(older) != std::mem::discriminant(&lookup));
            let job = core.start(lookup.clone(), |_: &mut Files, core, found| {
                if let Some(dialog) = core.dialogs.find::<FileDialog>() {
                    dialog.receive(found?);
                }
                Ok(())
            });
            self.lookups.push((lookup, job));
        }
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.converting.as_ref().map(|converting| converting.panel(core)))
    }

    fn cancel(&self, core: &Core) -> Option<Action> {
        (self.converting.is_some() && core.tab.view.is_idle()).then(|| action(Files::stop_converting))
    }

    fn is_busy(&self, _: &Core) -> bool {
        let is_listing =
            self.lookups.iter().any(|(lookup, job)| matches!(lookup, LookUp::Folder(_)) && job.is_running());
        self.opening.is_some() || self.converting.is_some() || self.saving.is_some() || is_listing
    }
}

impl Files {
    pub fn choose(&mut self, core: &mut Core, choice: FileChoice) -> Reply {
        let folder = self.folder.clone().unwrap_or_else(|| core.working_folder.clone());
        core.open_as(choice.id, FileDialog::new(choice, core.home.clone(), folder))
    }

    fn remember_folder_of(&mut self, file: &Path) {
        if let Some(folder) = file.parent() {
            self.folder = Some(folder.into());
        }
    }
}
