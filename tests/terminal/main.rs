//! The real program in a pseudo-terminal.
#![cfg(unix)]

mod driver;
mod graphics;
mod installed;
mod plain;
mod suspending;

use std::fs;
use std::path::Path;

use driver::{Program, eventually};
use tempfile::TempDir;

const SAVE: &str = "\x13";
const OPEN: &str = "\x0f";
const QUIT: &str = "\x11";

fn recovery_holds(home: &Path, words: &str) -> bool {
    let files = fs::read_dir(home.join(".local/state/tabiya/recovery")).into_iter().flatten().flatten();
    let mut snapshots =
        files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    snapshots.any(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(words)))
}

#[test]
fn a_game_that_one_run_saves_is_opened_by_the_next() {
    let home = TempDir::new().unwrap();
    let mut first = Program::start(home.path(), &[]);
    first.keys("e4\re5\rNf3\rNc6\r").until("2...Nc6").keys("u").until("Undid 2...Nc6");
    first.keys(SAVE).until("Name").keys("club\r").until("Saved club.pgn").keys(QUIT);
    assert_eq!(first.exit_code(), 0);
    assert!(eventually(|| first.is_restored()));
    assert!(fs::read_to_string(home.path().join("club.pgn")).unwrap().contains("1. e4 e5 2. Nf3 *"));

    let mut second = Program::start(home.path(), &[]);
    second.until("White to move").keys(OPEN).until("club.pgn").keys("club.pgn\r").until("Opened club.pgn");
    second.until("2. Nf3").until("Black to move");
}

/// Returns a home folder in which the program was killed with three moves unsaved.
fn after_a_kill() -> TempDir {
    let home = TempDir::new().expect("a folder");
    let mut killed = Program::start(home.path(), &[]);
    killed.keys("d4\rd5\rc4\r").until("2.c4");
    assert!(eventually(|| recovery_holds(home.path(), "c4")));
    killed.signal("KILL").exit_code();
    home
}

#[test]
fn the_moves_come_back_after_a_kill_until_they_are_discarded() {
    const DISCARD: &str = "d";
    let home = after_a_kill();
    let mut next = Program::start(home.path(), &[]);
    next.until("Recovered").until("2. c4").keys(QUIT).until("unsaved changes").keys(DISCARD).exit_code();
    assert!(!recovery_holds(home.path(), "c4"));
}

#[test]
fn unsaved_work_waits_through_a_run_that_opens_a_file() {
    let home = after_a_kill();
    fs::write(home.path().join("other.pgn"), "1. h4 *\n").unwrap();
    let mut with_file = Program::start(home.path(), &["other.pgn"]);
    with_file.until("1. h4").until("Unsaved work is waiting").keys(QUIT).exit_code();
    Program::start(home.path(), &[]).until("Recovered").until("2. c4");
}

#[test]
fn a_signal_keeps_the_work_and_restores_the_terminal() {
    for signal in ["TERM", "HUP", "INT"] {
        let home = TempDir::new().unwrap();
        let mut program = Program::start(home.path(), &[]);
        program.keys("Nf3\r").until("1.Nf3").signal(signal).exit_code();
        assert!(eventually(|| program.is_restored()), "{signal}");
        assert!(recovery_holds(home.path(), "Nf3"), "{signal}");
    }
}

#[test]
fn a_line_feed_is_enter_and_crlf_is_one_enter() {
    let home = TempDir::new().unwrap();
    let mut program = Program::start(home.path(), &[]);
    program.keys("e4\ne5\n").until("1...e5");
    // A second Enter would accept the name that the dialog offers.
    program.keys(":save\r\n").until("Name").keys("club\r\n").until("Saved club.pgn");
}

#[test]
fn ctrl_j_keeps_a_command_that_the_settings_give_it() {
    let home = TempDir::new().unwrap();
    fs::create_dir_all(home.path().join(".config/tabiya")).unwrap();
    fs::write(home.path().join(".config/tabiya/config.toml"), "[keys]\nundo = \"Ctrl-J\"\n").unwrap();
    Program::start(home.path(), &[]).keys("e4\r\n").until("Undid 1.e4");
}

#[test]
fn on_the_linux_console_no_black_piece_stands_on_black() {
    use vt100::Color::Idx;
    let home = TempDir::new().unwrap();
    let mut program = Program::spawn_other(&driver::program(), home.path(), &[], &[("TERM", "linux")]);
    program.until("╭").keys("e4\re5\r").until("1...e5");
    let cells = program.cells();
    let black: Vec<_> = cells.iter().filter(|cell| cell.fgcolor() == Idx(0) && cell.contents().trim() != "").collect();
    assert!(black.len() >= 16);
    // The console has backgrounds 0 to 7, of which 0 is black, and it draws bold black as grey.
    assert!(black.iter().all(|cell| matches!(cell.bgcolor(), Idx(1..=7)) && !cell.bold()));
}

/// Only Windows could show the fault itself, which is that today's date is UTC's.
#[test]
fn a_build_for_windows_bundles_the_time_zones() {
    let manifest: toml_edit::DocumentMut = include_str!("../../Cargo.toml").parse().unwrap();
    let features = manifest["target"]["cfg(windows)"]["dependencies"]["jiff"]["features"].as_array().unwrap();
    assert!(features.iter().any(|feature| feature.as_str() == Some("tzdb-bundle-platform")));
}

#[test]
fn it_follows_the_size_of_the_terminal() {
    let home = TempDir::new().unwrap();
    let mut program = Program::start(home.path(), &[]);
    program.resize(20, 5).until("Too small").resize(120, 40).until("Material").until("█");
}

#[test]
fn a_long_burst_of_keys_is_taken_whole() {
    let home = TempDir::new().unwrap();
    let mut program = Program::start(home.path(), &[]);
    program.resize(120, 40).until("█");
    program.keys(&format!("{}e4\r", "v".repeat(3000))).until("1.e4");
}

#[test]
fn bad_arguments_are_refused_before_the_screen_is_taken() {
    let home = TempDir::new().unwrap();
    for (arguments, words) in [(&["none.pgn"][..], "none.pgn"), (&["--fen", "8/8/8/8/8/8/8/8"], "no king")] {
        let mut program = Program::spawn(home.path(), arguments);
        assert_eq!(program.until(words).exit_code(), 1);
        assert!(program.is_restored());
    }
}

#[test]
fn a_bad_argument_is_quoted_without_its_escape_codes() {
    let home = TempDir::new().unwrap();
    assert_eq!(Program::spawn(home.path(), &["--a\x1b[2Jb"]).until("'--a[2Jb'").exit_code(), 2);
}

#[test]
fn without_a_terminal_it_points_to_show_and_plain() {
    let home = TempDir::new().unwrap();
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_tabiya")).env_clear().env("HOME", home.path()).output().unwrap();
    let words = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), words.lines().count()), (Some(1), 1));
    assert!(words.contains("show") && words.contains("plain"), "{words}");
}
