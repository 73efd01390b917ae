//! A game's messages, kept on disk as they pass, so that a program that was killed can take the game up again.
//!
//! A file holds `MARKER` and then one JSON value to a line. A message is written before it is sent, so the file never
//! lacks anything that the other program has heard from this one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::invitation::{Secret, crc};
use super::{Ledger, PeerMessage, Role};
use crate::storage::{Disk, RealDisk};

const MARKER: &str = "tabiya journal 1\n";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum JournalLine {
    /// The host's: where it listens, and the invitation's secret.
    Listening {
        address: SocketAddr,
        secret: Secret,
    },
    /// The host's: the rejoin token of the guest that it let in.
    Guest(Vec<u8>),
    Message(PeerMessage),
}

/// It also works with no file, since a game can be played on a full disk.
pub(super) struct Journal {
    role: Role,
    file: Option<LockedFile>,
    pub listening: Option<(SocketAddr, Secret)>,
    pub guest: Option<Vec<u8>>,
    /// Each message once, however often it was repeated on the wire.
    pub messages: Vec<PeerMessage>,
    next_entry: usize,
    next_request: usize,
}

/// The lock keeps the user's other programs from taking up a game that is being played.
struct LockedFile {
    file: File,
    path: PathBuf,
}

impl LockedFile {
    fn open(path: PathBuf) -> io::Result<LockedFile> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.read(true).append(true).create(true).open(&path)?;
        file.try_lock()?;
        Ok(LockedFile { file, path })
    }

    /// A last line that a crash cut short is removed: its message was never sent.
    fn read_lines(&mut self) -> io::Result<Vec<JournalLine>> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let lines = match bytes[..whole].strip_prefix(MARKER.as_bytes()) {
            Some(body) => serde_json::Deserializer::from_slice(body).into_iter().collect::<Result<_, _>>()?,
            None if whole == 0 => Vec::new(),
            None => return Err(io::ErrorKind::InvalidData.into()),
        };
        if whole < bytes.len() {
            // Windows cannot shorten a file through a handle that only appends.
            File::options().write(true).open(&self.path)?.set_len(whole as u64)?;
        }
        if whole == 0 {
            self.file.write_all(MARKER.as_bytes())?;
        }
        Ok(lines)
    }

    fn append(&mut self, line: &JournalLine, must_sync: bool) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes())?;
        if must_sync { self.file.sync_data() } else { Ok(()) }
    }
}

impl Drop for LockedFile {
    /// Closing is not enough while a child that is being started still shares the file.
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}

fn extension(role: Role) -> &'static str {
    if role == Role::Host { "host" } else { "guest" }
}

impl Journal {
    fn in_memory(role: Role) -> Journal {
        let messages = Vec::new();
        Journal { role, file: None, listening: None, guest: None, messages, next_entry: 0, next_request: 0 }
    }

    /// The journal that an earlier run kept for `secret`, or else a new one. A file that cannot be read is left alone.
    pub fn open(folder: &Path, secret: &Secret, role: Role) -> Journal {
        let path = folder.join(format!("{:08x}.{}", crc(secret), extension(role)));
        let opened = RealDisk.make_folder(folder).and_then(|()| Journal::read(path, role));
        opened.unwrap_or_else(|_| Journal::in_memory(role))
    }

    /// The newest unfinished game that was hosted here and that no running program has.
    pub fn of_interrupted_host(folder: &Path) -> Option<Journal> {
        let mut paths = RealDisk.list(folder).ok()?;
        paths.retain(|path| path.extension().is_some_and(|found| found == extension(Role::Host)));
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok());
        let mut journals = paths.into_iter().rev().filter_map(|path| Journal::read(path, Role::Host).ok());
        journals.find(Journal::has_game_in_play)
    }

    fn read(path: PathBuf, role: Role) -> io::Result<Journal> {
        let (mut file, mut journal) = (LockedFile::open(path)?, Journal::in_memory(role));
        for line in file.read_lines()? {
            journal.record(line);
        }
        journal.file = Some(file);
        Ok(journal)
    }

    pub fn has_game_in_play(&self) -> bool {
        Ledger::restore(self.role, &self.messages).is_ok_and(|ledger| !ledger.referee().is_over())
    }

    /// Keeps `line`, unless it is a message that adds nothing to the game.
    pub fn record(&mut self, line: JournalLine) {
        match &line {
            JournalLine::Listening { address, secret } => self.listening = Some((*address, *secret)),
            JournalLine::Guest(token) if self.guest.as_ref() == Some(token) => return,
            JournalLine::Guest(token) => self.guest = Some(token.clone()),
            JournalLine::Message(message) => {
                match message {
                    PeerMessage::Terms(_) if self.messages.is_empty() => {}
                    _ if self.messages.is_empty() => return,
                    PeerMessage::Recap { .. } if self.next_entry == 0 => {}
                    PeerMessage::Entry(entry) if entry.number == self.next_entry => self.next_entry += 1,
                    PeerMessage::Request(request) if request.number >= self.next_request => {
                        self.next_request = request.number + 1;
                    }
                    _ => return,
                }
                self.messages.push(message.clone());
            }
        }
        // What a guest has only heard, the host can tell it again.
        let must_sync = self.role == Role::Host || matches!(line, JournalLine::Message(PeerMessage::Request(_)));
        // A file with a gap would later accuse the other program of making up what is missing.
        if self.file.as_mut().is_some_and(|file| file.append(&line, must_sync).is_err()) {
            self.remove_file();
        }
    }

    /// Keeps a message that the other program sent. The host keeps none: its entries answer for the guest's requests.
    pub fn record_received(&mut self, message: &PeerMessage) {
        if self.role == Role::Guest && !matches!(message, PeerMessage::Request(_)) {
            self.record(JournalLine::Message(message.clone()));
        }
    }

    /// The game is over for good. A guest who could not tell the host keeps its file, as it may yet join again.
    pub fn end(mut self, is_peer_told: bool) {
        if self.role == Role::Host || is_peer_told {
            self.remove_file();
        }
    }

    fn remove_file(&mut self) {
        if let Some(file) = self.file.take() {
            _ = fs::remove_file(&file.path);
        }
    }
}
