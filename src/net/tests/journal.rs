//! Journals on disk.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::net::invitation::{Secret, crc};
use crate::net::journal::{Journal, JournalLine};
use crate::net::{Ledger, PeerMessage, Role};

const SECRET: Secret = *b"0123456789abcdef";
const HOSTS: &str = include_str!("../../../tests/fixtures/stored/journal-1.host");
const GUESTS: &str = include_str!("../../../tests/fixtures/stored/journal-1.guest");

fn stored(extension: &str, text: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(format!("{:08x}.{extension}", crc(&SECRET)));
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn entry(number: usize, act: &str) -> JournalLine {
    let json = format!(r#"{{"entry":{{"number":{number},"by":"host","act":{act},"times":null}}}}"#);
    JournalLine::Message(serde_json::from_str(&json).unwrap())
}

fn last_move(role: Role, messages: &[PeerMessage]) -> String {
    let game = Ledger::restore(role, messages).unwrap().shown().game;
    game.numbered_san(game.end())
}

#[test]
fn a_hosts_journal_of_version_1_opens() {
    let (folder, _) = stored("host", HOSTS);
    let journal = Journal::of_interrupted_host(folder.path()).unwrap();
    assert_eq!(journal.listening, Some(("127.0.0.1:7777".parse().unwrap(), SECRET)));
    assert_eq!(journal.guest, Some(vec![1; 16]));
    assert_eq!(last_move(Role::Host, &journal.messages), "1.e4");
}

#[test]
fn a_guests_journal_of_version_1_opens() {
    let (folder, _) = stored("guest", GUESTS);
    assert_eq!(last_move(Role::Guest, &Journal::open(folder.path(), &SECRET, Role::Guest).messages), "1.e4");
}

#[test]
fn a_line_that_a_crash_cut_short_is_dropped_and_the_journal_goes_on() {
    let (folder, _) = stored("host", &format!("{HOSTS}{{\"message\":{{\"ent"));
    Journal::of_interrupted_host(folder.path()).unwrap().record(entry(2, r#"{"move":"c5"}"#));
    let journal = Journal::of_interrupted_host(folder.path()).unwrap();
    assert_eq!(last_move(Role::Host, &journal.messages), "1...c5");
}

#[test]
fn a_message_that_is_sent_again_is_kept_once() {
    let (folder, path) = stored("guest", GUESTS);
    let mut journal = Journal::open(folder.path(), &SECRET, Role::Guest);
    for message in journal.messages.clone() {
        journal.record(JournalLine::Message(message));
    }
    drop(journal);
    assert_eq!(fs::read_to_string(path).unwrap(), GUESTS);
}

#[test]
fn a_game_that_a_running_program_has_is_not_taken_up() {
    let (folder, _) = stored("host", HOSTS);
    let running = Journal::of_interrupted_host(folder.path());
    assert!(running.is_some() && Journal::of_interrupted_host(folder.path()).is_none());
}

#[test]
fn a_finished_game_is_not_taken_up() {
    let (folder, _) = stored("host", HOSTS);
    Journal::of_interrupted_host(folder.path()).unwrap().record(entry(2, r#""resign""#));
    assert!(Journal::of_interrupted_host(folder.path()).is_none());
}

#[test]
fn a_newer_or_damaged_file_is_left_alone() {
    for text in [GUESTS.replace("journal 1", "journal 2"), GUESTS.replace("resume", "???")] {
        let (folder, path) = stored("guest", &text);
        let journal = Journal::open(folder.path(), &SECRET, Role::Guest);
        assert!(journal.messages.is_empty());
        journal.end(true);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_a_journal() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path) = stored("host", "");
    fs::remove_file(&path).unwrap();
    drop(Journal::open(folder.path(), &SECRET, Role::Host));
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}
