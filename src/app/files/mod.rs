//! Opening, saving, quitting and recovery, as the model sees them.

mod dialog;
mod famous;
mod opening;
mod recovery;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use dialog::FileDialog;
pub(crate) use opening::{Intent, open, open_path, start_with};
pub(crate) use recovery::{Work, look_for_work, recover};
pub(crate) use saving::{quit, save, save_as, when_safe};

use super::overlays::Overlay;
use super::{JobId, Model, Reply};
use crate::game::Content;
use crate::storage::{Abandoned, FileError, FolderEntry, Opened, Preview, SaveError, SaveTarget, Saved};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileEffect {
    List(PathBuf),
    ListRecent,
    Preview(PathBuf),
    Open {
        job: JobId,
        path: PathBuf,
        number: usize,
    },
    Save {
        job: JobId,
        content: Arc<Content>,
        target: SaveTarget,
    },
    /// Writes the recovery file or, given nothing, removes it.
    Keep(Option<Box<Work>>),
    /// Counts the work that other copies left, and takes the newest if `take`.
    Recover {
        take: bool,
    },
}

#[derive(Debug)]
pub(crate) enum FileMsg {
    Listed { folder: PathBuf, entries: Result<Vec<FolderEntry>, FileError> },
    Recent(Vec<PathBuf>),
    Previewed { path: PathBuf, preview: Result<Box<Preview>, FileError> },
    Opened { job: JobId, outcome: Result<Box<Opened>, FileError> },
    Saved { job: JobId, outcome: Result<Saved, SaveError> },
    Kept(Result<(), String>),
    Recovered(Box<Abandoned>),
}

pub(crate) struct Files {
    home: PathBuf,
    /// Where the dialog opens.
    folder: PathBuf,
    opening: Option<opening::Opening>,
    saving: Option<saving::Saving>,
    /// What the user last agreed to drop, and from which file.
    accepted_losses: (PathBuf, Vec<&'static str>),
    kept: Option<recovery::Stamp>,
    /// The last write of the recovery file failed.
    is_unprotected: bool,
    /// Who asked for the recovery that is under way.
    recovering: Option<recovery::Asker>,
}

impl Files {
    pub fn new(home: PathBuf, folder: PathBuf) -> Files {
        Files {
            home,
            folder,
            opening: None,
            saving: None,
            accepted_losses: Default::default(),
            kept: None,
            is_unprotected: false,
            recovering: None,
        }
    }

    /// Whether a reply is due that will change what is on the board or on disk.
    pub fn is_busy(&self) -> bool {
        self.opening.is_some() || self.saving.is_some() || self.recovering.is_some()
    }
}

/// Whether the dialog on top is still waiting for its folder's entries.
pub(super) fn is_listing(model: &Model) -> bool {
    matches!(model.overlays.last(), Some(Overlay::FileDialog(dialog)) if dialog.awaits_listing())
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The file that the document belongs to, and whether it is saved.
pub(crate) fn label(model: &Model) -> String {
    let sheet = model.document.sheet();
    if model.files.is_unprotected && sheet.is_modified() {
        return "NOT PROTECTED".into();
    }
    let Some(origin) = &sheet.origin else { return if sheet.is_modified() { "unsaved".into() } else { String::new() } };
    let number = if origin.count == Some(1) { String::new() } else { format!("#{} ", origin.locator.number) };
    format!("{}{number}{}", if sheet.is_modified() { "*" } else { "" }, file_name(&origin.path))
}

/// The topmost file dialog, to close or to show an error in.
pub(crate) fn dialog_in(model: &mut Model) -> Option<&mut FileDialog> {
    model
        .overlays
        .iter_mut()
        .rev()
        .find_map(|overlay| if let Overlay::FileDialog(dialog) = overlay { Some(&mut **dialog) } else { None })
}

pub(super) fn update(model: &mut Model, msg: FileMsg) -> Reply {
    match msg {
        FileMsg::Opened { job, outcome } => opening::arrived(model, job, outcome),
        FileMsg::Saved { job, outcome } => saving::finished(model, job, outcome),
        FileMsg::Kept(outcome) => recovery::written(model, outcome),
        FileMsg::Recovered(abandoned) => recovery::arrived(model, *abandoned),
        for_the_dialog => {
            if let Some(dialog) = dialog_in(model) {
                dialog.receive(for_the_dialog);
            }
            Ok(())
        }
    }
}

pub(super) fn settle(model: &mut Model) {
    for effect in dialog_in(model).map(FileDialog::requests).unwrap_or_default() {
        model.emit(effect);
    }
    recovery::settle(model);
}
