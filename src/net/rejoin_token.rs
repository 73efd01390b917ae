//! The token by which a host knows its guest again. It is kept on disk, so that a guest who was killed can come back.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use data_encoding::HEXLOWER;

use super::error::NetError;
use super::invitation::{Invitation, Secret, crc, random_secret};
use crate::storage::{Disk, RealDisk};

const MARKER: &str = "tabiya seat 1\n";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

pub(super) struct RejoinToken {
    pub secret: Secret,
    /// Its lock tells the user's other programs that the token is not theirs to take.
    file: Option<File>,
}

impl RejoinToken {
    /// The one that an earlier run had for `invitation`, or else a new one. A game can be played with no file.
    pub fn take(folder: &Path, invitation: &Invitation) -> Result<RejoinToken, NetError> {
        let mut token = RejoinToken { secret: random_secret()?, file: None };
        _ = token.keep_in(folder, &format!("{:08x}.seat", crc(&invitation.secret)));
        Ok(token)
    }

    fn keep_in(&mut self, folder: &Path, name: &str) -> io::Result<()> {
        RealDisk.make_folder(folder)?;
        remove_old_files(folder);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(folder.join(name))?;
        file.try_lock()?;
        let mut file = &*self.file.insert(file);
        if let Some(token) = token_in(file) {
            self.secret = token;
            return Ok(());
        }
        file.set_len(0)?;
        file.rewind()?;
        writeln!(file, "{MARKER}{}", HEXLOWER.encode(&self.secret))
    }
}

/// Clears out the tokens and journals of games that nobody has come back to.
pub(super) fn remove_old_files(folder: &Path) {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    for path in RealDisk.list(folder).unwrap_or_default() {
        if age(&path).is_some_and(|age| age > KEPT_FOR) {
            _ = fs::remove_file(path);
        }
    }
}

fn token_in(file: &File) -> Option<Secret> {
    let text = io::read_to_string(file.take(100)).ok()?;
    HEXLOWER.decode(text.strip_prefix(MARKER)?.trim_end().as_bytes()).ok()?.try_into().ok()
}

impl Drop for RejoinToken {
    /// Closing is not enough while a child that is being started still shares the file.
    fn drop(&mut self) {
        self.file.iter().for_each(|file| _ = file.unlock());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a folder in which a token was taken and put back, and that token's file.
    fn with_a_token() -> (tempfile::TempDir, std::path::PathBuf) {
        let folder = tempfile::TempDir::new().unwrap();
        secret_in(&folder);
        let path = RealDisk.list(folder.path()).unwrap().remove(0);
        (folder, path)
    }

    fn secret_in(folder: &tempfile::TempDir) -> [u8; 16] {
        RejoinToken::take(folder.path(), &Invitation::sample("127.0.0.1:1")).unwrap().secret
    }

    #[test]
    fn a_token_is_taken_up_again_but_never_shared() {
        let (folder, invitation) = (tempfile::TempDir::new().unwrap(), Invitation::sample("127.0.0.1:1"));
        let token = |invitation| RejoinToken::take(folder.path(), &invitation).unwrap().secret;
        let held = RejoinToken::take(folder.path(), &invitation).unwrap();
        let first = held.secret;
        assert_ne!(token(invitation), first);
        drop(held);
        assert_eq!(token(invitation), first);
        assert_ne!(token(Invitation { secret: [7; 16], ..invitation }), first);
    }

    #[test]
    fn a_token_of_the_first_version_is_read() {
        let (folder, path) = with_a_token();
        fs::write(&path, include_str!("../../tests/fixtures/stored/seat-1.txt")).unwrap();
        assert_eq!(&secret_in(&folder), b"sixteen bytes...");
    }

    #[test]
    fn a_token_that_cannot_be_read_gives_way_to_one_that_lasts() {
        let (folder, path) = with_a_token();
        fs::write(&path, "tabiya seat 2\nsomething longer than a token of the first version\n").unwrap();
        assert_eq!(secret_in(&folder), secret_in(&folder));
    }

    #[test]
    fn a_token_is_given_even_where_none_can_be_stored() {
        let (_folder, path) = with_a_token();
        assert!(RejoinToken::take(&path.join("no folder"), &Invitation::sample("127.0.0.1:1")).is_ok());
    }
}
