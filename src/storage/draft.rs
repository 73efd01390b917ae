//! The temporary file that is filled beside a target and then takes its place.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::disk::{Access, FileDraft};

/// How many bytes of a target's name go into a name that is made from it. Most file systems allow 255 in all.
const BORROWED_NAME: usize = 100;

const ENDING: &str = ".tabiya-draft";

pub(super) struct RealDraft {
    file: NamedTempFile,
    target: PathBuf,
}

impl RealDraft {
    /// Makes `.NAME.XXXXXX.tabiya-draft` beside `target`.
    pub fn beside(target: &Path, access: Access) -> io::Result<RealDraft> {
        let old = fs::metadata(target).ok();
        if let Some(old) = &old {
            ensure_writable(target, old)?;
        }
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if access == Access::Private || old.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let prefix = format!(".{}.", shortened(&target.file_name().unwrap_or_default().to_string_lossy()));
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(ENDING)
            .make_in(folder_of(target), |path| options.open(path))?;
        // The lock tells other programs that the draft is not litter. Elsewhere it would bar their reading.
        if cfg!(unix) {
            let _ = file.as_file().try_lock();
        }
        if let (Some(old), Access::Usual) = (&old, access) {
            copy_access(old, file.as_file())?;
        }
        Ok(RealDraft { file, target: target.to_owned() })
    }
}

impl Write for RealDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The plain file, because the wrapper would add its temporary name to every error.
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

impl FileDraft for RealDraft {
    fn sync(&mut self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        self.file.persist(&self.target)?;
        sync_folder_of(&self.target)
    }

    fn set_aside(self: Box<Self>) -> io::Result<PathBuf> {
        let RealDraft { mut file, target } = *self;
        let mut number = 1;
        loop {
            let path = name_aside(&target, number);
            match file.persist_noclobber(&path) {
                Ok(_) => return sync_folder_of(&path).map(|()| path),
                Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => file = refusal.file,
                Err(refusal) => return Err(refusal.error),
            }
            number += 1;
        }
    }
}

/// Removes the drafts that programs left in `folder` when they were killed. One can be as large as its target.
pub(super) fn sweep_drafts(folder: &Path) {
    let is_abandoned = |path: &PathBuf| {
        let is_old = |file: Metadata| {
            file.is_file() && file.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age.as_secs() > 10))
        };
        path.as_os_str().as_encoded_bytes().ends_with(ENDING.as_bytes())
            && fs::symlink_metadata(path).is_ok_and(is_old)
            && File::open(path).is_ok_and(|file| cfg!(unix) && file.try_lock().is_ok())
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(is_abandoned).for_each(|path| _ = fs::remove_file(path));
}

/// Refuses a file that the user may not write, which a rename would replace all the same.
pub(super) fn ensure_writable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if !metadata.is_file() {
        return Err(io::Error::other("not an ordinary file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    File::options().write(true).open(path).map(drop)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(BORROWED_NAME)]
}

/// `games.tabiya-1.pgn` for `games.pgn`.
fn name_aside(target: &Path, number: usize) -> PathBuf {
    let stem = target.file_stem().unwrap_or_default().to_string_lossy();
    let ending = target.extension().map_or(String::new(), |ending| format!(".{}", ending.to_string_lossy()));
    target.with_file_name(format!("{}.tabiya-{number}{}", shortened(&stem), shortened(&ending)))
}

/// Makes a rename last through a power cut. Windows, and a folder that may be written but not listed, offer no way.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    match File::open(folder_of(path)) {
        Ok(folder) if cfg!(unix) => folder.sync_all(),
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    copy_owners(old, |user, group| std::os::unix::fs::fchown(new, user, group));
    new.set_permissions(old.permissions())
}

#[cfg(not(unix))]
fn copy_access(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

/// Any member of a group may give a file to that group, but only root may give it to another user. Asked for
/// together, the two would fail together.
#[cfg(unix)]
fn copy_owners(old: &Metadata, mut change_owners: impl FnMut(Option<u32>, Option<u32>) -> io::Result<()>) {
    use std::os::unix::fs::MetadataExt;
    let _ = change_owners(None, Some(old.gid()));
    let _ = change_owners(Some(old.uid()), None);
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    #[test]
    fn a_group_member_who_may_not_keep_the_owner_still_keeps_the_group() -> io::Result<()> {
        let (old, mut kept) = (tempfile::tempfile()?.metadata()?, None);
        copy_owners(&old, |user, group| {
            if user.is_some() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            kept = group;
            Ok(())
        });
        assert_eq!(kept, Some(old.gid()));
        Ok(())
    }
}
