//! Replacing a file so that, whatever fails, it holds either all of the old text or all of the new.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::disk::{Access, Disk, Lock, RealDisk};

/// Gives `fill` a buffered writer, and puts the result at `path` only if `fill` succeeds.
/// A pipe or a device, such as `/dev/null`, is written directly.
pub(crate) fn write_atomically<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        let mut out = BufWriter::new(File::options().write(true).open(path)?);
        let value = fill(&mut out)?;
        out.flush()?;
        return Ok(value);
    }
    replace_file(&RealDisk, path, Access::Usual, fill)
}

/// `write_atomically` through the seam, for ordinary files only.
pub(crate) fn replace_file<T, E: From<io::Error>>(
    disk: &dyn Disk,
    path: &Path,
    access: Access,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    replace_file_if(disk, path, access, fill, || Ok(()))
}

/// `last_check` runs when all is on disk and only the rename is left.
pub(super) fn replace_file_if<T, E: From<io::Error>>(
    disk: &dyn Disk,
    path: &Path,
    access: Access,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    last_check: impl FnOnce() -> Result<(), E>,
) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(1 << 16, disk.draft(&resolve(path)?, access)?);
    let value = fill(&mut out)?;
    let mut draft = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    draft.sync()?;
    last_check()?;
    draft.commit()?;
    Ok(value)
}

/// The absolute path at the end of a chain of symlinks. No file need be there yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("the symbolic links go round in a loop"))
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn write(path: &Path, text: &str) -> io::Result<()> {
        write_atomically(path, |out| out.write_all(text.as_bytes()))
    }

    #[test]
    fn links_and_permissions_are_kept() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        symlink("file", &link)?;
        write(&link, "one")?;
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640))?;
        write(&link, "two")?;
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file)?, "two");
        assert_eq!(fs::metadata(&file)?.permissions().mode() & 0o777, 0o640);
        Ok(())
    }

    #[test]
    fn a_refusal_leaves_the_file_and_no_litter() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("file");
        write(&file, "old")?;
        let half_done = write_atomically(&file, |out| out.write_all(b"ne").and(Err::<(), _>(io::Error::other("no"))));
        assert!(half_done.is_err());
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444))?;
        assert!(write(&file, "new").is_err_and(|error| error.to_string().contains("read-only")));
        assert_eq!((fs::read_to_string(&file)?.as_str(), fs::read_dir(&folder)?.count()), ("old", 1));
        Ok(())
    }

    #[test]
    fn folders_and_looping_links_are_refused() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        symlink("loop", folder.path().join("loop"))?;
        assert!(write(&folder.path().join("loop"), "text").is_err());
        assert!(write(folder.path(), "text").is_err());
        Ok(())
    }
}
