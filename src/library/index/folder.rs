//! The files of a folder that is indexed as one.

use std::fs;
use std::path::{Path, PathBuf};

use super::source::is_settled;
use crate::storage::{FileError, FileStamp, files_in_folder, fnv64};

#[derive(Debug)]
pub(super) struct GameFolder {
    pub files: Vec<FolderFile>,
}

#[derive(Debug)]
pub(super) struct FolderFile {
    pub path: PathBuf,
    pub stamp: FileStamp,
    /// Stands for its name and its stamp, so that its blocks are known again. 0 if it may yet change under that stamp.
    pub key: u64,
    identity: u64,
}

impl GameFolder {
    pub fn list(folder: &Path) -> Result<GameFolder, FileError> {
        // A file that has gone since it was listed is no longer one of them.
        let describe = |path: PathBuf| {
            let metadata = fs::metadata(&path).ok()?;
            let (stamp, name) = (FileStamp::of(&metadata), path.strip_prefix(folder).ok()?.as_os_str());
            let identity = fnv64(&[name.as_encoded_bytes(), stamp.0.map(u64::to_le_bytes).as_flattened()].concat());
            Some(FolderFile { path, stamp, key: if is_settled(&metadata) { identity } else { 0 }, identity })
        };
        Ok(GameFolder { files: files_in_folder(folder)?.into_iter().filter_map(describe).collect() })
    }

    /// It starts with the length of all the files, and differs once any of them is changed, added or removed.
    pub fn stamp(&self) -> FileStamp {
        let identities: Vec<u8> = self.files.iter().flat_map(|file| file.identity.to_le_bytes()).collect();
        let length = self.files.iter().map(|file| file.stamp.0[0]).sum();
        FileStamp([length, fnv64(&identities), self.files.len() as u64, 0])
    }
}
