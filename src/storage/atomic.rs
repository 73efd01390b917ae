//! Replacing a file so that, whatever fails, it holds either all of the old text or all of the new.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::disk::{Access, Disk, FileDraft, Lock};

const MOST_LINKS: usize = 40;

/// Gives `fill` a buffered writer, and puts the result at `path` only if `fill` succeeds. This is for the files that
/// Tabiya keeps for itself. A user's file is replaced through a `Guard`.
pub(crate) fn replace_file<T, E: From<io::Error>>(
    disk: &dyn Disk,
    path: &Path,
    access: Access,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let (value, draft) = fill_draft(disk, &resolve(path)?, access, fill)?;
    draft.commit()?;
    Ok(value)
}

/// Afterwards all is on disk, and only the rename is left.
pub(super) fn fill_draft<T, E: From<io::Error>>(
    disk: &dyn Disk,
    file: &Path,
    access: Access,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<(T, Box<dyn FileDraft>), E> {
    let mut out = BufWriter::with_capacity(1 << 16, disk.draft(file, access)?);
    let value = fill(&mut out)?;
    let mut draft = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    draft.sync()?;
    Ok((value, draft))
}

/// The absolute path at the end of a chain of symlinks. No file need be there yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    if descriptor_of(path).is_some() {
        return Err(io::Error::other("not an ordinary file"));
    }
    let mut chain = chain_of_links(std::path::absolute(path)?);
    match chain.by_ref().take(MOST_LINKS).last() {
        Some(end) if chain.next().is_none() => Ok(end),
        _ => Err(io::Error::other("the symbolic links go round in a loop")),
    }
}

/// The number of the open file that a name such as `/dev/stdout` or `/dev/fd/3` stands for. On Linux such a name is
/// a symlink to whatever the shell has opened, which is not Tabiya's to replace.
pub(crate) fn descriptor_of(path: &Path) -> Option<u32> {
    chain_of_links(std::path::absolute(path).ok()?).take(MOST_LINKS).find_map(|step| {
        let number = step.file_name()?.to_str()?.parse().ok()?;
        let folder = fs::canonicalize(step.parent()?).ok()?;
        let lists_open_files = folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        lists_open_files.then_some(number)
    })
}

/// `path`, what it links to, and so on. A loop never ends.
fn chain_of_links(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path), |path| Some(path.parent()?.join(fs::read_link(path).ok()?)))
}

/// Waits until no other Tabiya is changing a file in `folder`.
pub(crate) fn lock_folder(disk: &dyn Disk, folder: &Path) -> io::Result<Lock> {
    const PAUSE: Duration = Duration::from_millis(10);
    const ATTEMPTS: usize = 1000;
    for _ in 0..ATTEMPTS {
        match disk.try_lock_folder(folder)? {
            Some(lock) => return Ok(lock),
            None => thread::sleep(PAUSE),
        }
    }
    Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program is saving in this folder; try again"))
}
