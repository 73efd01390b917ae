//! Where a command or an export puts its result, be that text or a picture.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::atomic::descriptor_of;
use super::{Guard, RealDisk};

pub(crate) enum Destination {
    File(Guard<'static>),
    /// A pipe, a device, or a name such as `/dev/stdout` for a file that the shell has opened. It is only added to.
    Stream(PathBuf),
}

impl Destination {
    /// Call it before the input is read: whatever is saved to `path` from now on is safe from `write`.
    /// A compressed file is refused.
    pub fn new(path: &Path) -> io::Result<Destination> {
        let is_device = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
        if is_device || descriptor_of(path).is_some() {
            return Ok(Destination::Stream(path.to_owned()));
        }
        let guard = Guard::new(&RealDisk, path)?;
        if guard.is_compressed()? {
            return Err(io::Error::other("compressed files are read-only: choose another name"));
        }
        Ok(Destination::File(guard))
    }

    /// Gives `fill` a buffered writer. A file is replaced only if `fill` succeeds. If it has changed since `new`, it
    /// is left alone, and the error names the file beside it that holds the result.
    pub fn write<T, E: From<io::Error>>(self, fill: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> Result<T, E> {
        match self {
            Destination::File(guard) => guard.replace_or_set_aside(fill),
            Destination::Stream(path) => {
                let mut out = BufWriter::new(File::options().append(true).open(path)?);
                let value = fill(&mut out)?;
                out.flush()?;
                Ok(value)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::files::Format;
    use crate::storage::samples::{Sample, game};
    use crate::storage::{SaveTarget, save};

    fn write(path: &Path, text: &str) -> io::Result<()> {
        Destination::new(path)?.write(|out| out.write_all(text.as_bytes()))
    }

    /// What the file holds that a refusal names.
    fn set_aside(refusal: io::Result<()>) -> io::Result<String> {
        let message = refusal.expect_err("a refusal").to_string();
        fs::read_to_string(message.split_once("The result is in ").expect(&message).1)
    }

    #[test]
    fn a_game_saved_during_the_work_is_kept_and_so_is_the_result() -> io::Result<()> {
        let file = Sample::of("1. e4 *\n");
        let refusal = Destination::new(&file.path)?.write(|out| {
            let target = SaveTarget::Append { path: file.path.clone(), format: Format::Pgn };
            save(&RealDisk, &game("d4"), &target).expect("a save, which the long work does not hold up");
            out.write_all(b"result")
        });
        assert_eq!(set_aside(refusal)?, "result");
        assert_eq!(file.origin(1).count, Some(2));
        Ok(())
    }

    #[test]
    fn a_file_that_appears_during_the_work_is_kept() -> io::Result<()> {
        let file = Sample::missing();
        let destination = Destination::new(&file.path)?;
        file.set("theirs");
        assert_eq!(set_aside(destination.write(|out| out.write_all(b"ours")))?, "ours");
        assert_eq!(file.text(), "theirs");
        Ok(())
    }

    #[test]
    fn one_result_that_is_set_aside_never_replaces_another() -> io::Result<()> {
        let file = Sample::of("old");
        let (first, second) = (Destination::new(&file.path)?, Destination::new(&file.path)?);
        file.set("theirs");
        let (first, second) = (first.write(|out| out.write_all(b"1")), second.write(|out| out.write_all(b"2")));
        assert_eq!([set_aside(first)?, set_aside(second)?], ["1", "2"]);
        Ok(())
    }

    #[test]
    fn work_that_fails_leaves_the_file_and_no_litter() -> io::Result<()> {
        let file = Sample::of("old");
        let fail_midway = |out: &mut dyn Write| out.write_all(b"ne").and(Err::<(), _>(io::Error::other("no")));
        assert!(Destination::new(&file.path)?.write(fail_midway).is_err());
        assert!(file.text() == "old" && !file.has_litter());
        Ok(())
    }

    #[test]
    fn a_file_with_the_longest_name_is_replaced_or_set_aside() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        for name in ["a".repeat(251) + ".pgn", "é".repeat(125) + ".pgn", format!("a.{}", "b".repeat(253))] {
            let path = folder.path().join(name);
            write(&path, "one")?;
            let late = Destination::new(&path)?;
            write(&path, "second")?;
            assert_eq!(set_aside(late.write(|out| out.write_all(b"late")))?, "late");
            assert_eq!(fs::read_to_string(&path)?, "second");
        }
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() -> io::Result<()> {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let file = Sample::missing();
        let link = file.path.with_file_name("link");
        symlink(&file.path, &link)?;
        write(&link, "one")?;
        fs::set_permissions(&file.path, fs::Permissions::from_mode(0o664))?;
        write(&link, "two")?;
        assert!(link.is_symlink());
        assert_eq!((file.text().as_str(), fs::metadata(&file.path)?.permissions().mode() & 0o777), ("two", 0o664));
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_read_only_file_is_refused() -> io::Result<()> {
        let file = Sample::of("old");
        fs::set_permissions(&file.path, std::os::unix::fs::PermissionsExt::from_mode(0o444))?;
        assert!(write(&file.path, "new").is_err_and(|error| error.to_string().contains("read-only")));
        assert!(file.text() == "old" && !file.has_litter());
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn folders_and_looping_links_are_refused() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        std::os::unix::fs::symlink("loop", folder.path().join("loop"))?;
        assert!(write(&folder.path().join("loop"), "text").is_err());
        assert!(write(folder.path(), "text").is_err());
        Ok(())
    }
}
