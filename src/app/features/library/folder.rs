//! A game that is opened from a folder's list is a game of its own file, and still has its place in that list.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Library;
use crate::app::core::{Core, file_name};
use crate::storage::Origin;

/// For each file and number of a game that was opened in that way: the folder, and the game's number in its list.
#[derive(Default)]
pub(super) struct FolderGames(HashMap<(PathBuf, usize), (PathBuf, usize)>);

impl Library {
    /// Notes that the game on the board is `number` in the list of `listed`. If that is a folder, it returns the words
    /// for where the game is.
    pub(super) fn note_listing(&mut self, core: &Core, listed: &Path, number: usize) -> Option<String> {
        let origin = core.tab.document.sheet().origin.as_ref()?;
        let (file, own_number) = (&origin.path, origin.locator.number);
        if file == listed || !file.starts_with(listed) {
            return None;
        }
        self.from_folders.0.insert((file.clone(), own_number), (listed.to_owned(), number));
        Some(format!("game {own_number} of {}", file_name(file)))
    }

    /// None once another list than the folder's has been opened.
    pub(super) fn place_in_folder(&self, origin: &Origin) -> Option<(&PathBuf, usize)> {
        let (folder, number) = self.from_folders.0.get(&(origin.path.clone(), origin.locator.number))?;
        self.view.as_ref().is_some_and(|view| view.path == *folder).then_some((folder, *number))
    }

    /// The file or folder whose list the game belongs to, and its number there.
    pub(super) fn place_in_list<'a>(&'a self, origin: &'a Origin) -> (&'a PathBuf, usize) {
        self.place_in_folder(origin).unwrap_or((&origin.path, origin.locator.number))
    }
}
