//! Suspending and continuing, with a shell and without one.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::driver::{Program, eventually, program};

/// An interactive shell, which has job control, that has been given `line`. `$T` is the program.
fn in_a_shell(home: &Path, line: &str) -> Program {
    let mut shell = Program::spawn_other("/bin/sh".as_ref(), home, &["-i"], &[]);
    shell.keys(&format!("PS1='ready> '; T='{}'\n", program().display())).keys(line).keys("\n");
    shell
}

/// Writes a script that runs the program as its child, and not in its own place.
fn write_wrapper(home: &Path) {
    fs::write(home.join("wrapper"), format!("'{}' \"$@\"\necho finished\n", program().display())).expect("a script");
}

#[track_caller]
fn assert_shell_answers(shell: &mut Program) {
    assert!(eventually(|| shell.text().contains("Stopped")), "{}", shell.text());
    shell.keys("echo $((6 * 7))nd\n").until("42nd");
}

#[test]
fn suspending_gives_the_shell_its_terminal_and_fg_redraws() {
    for line in ["$T", "/bin/sh wrapper"] {
        let home = TempDir::new().unwrap();
        write_wrapper(home.path());
        let mut shell = in_a_shell(home.path(), line);
        shell.until("╭").keys("e4\r:suspend\r");
        assert_shell_answers(&mut shell);
        shell.keys("fg\n").until("1. e4").keys("e5\r").until("1...e5");
    }
}

#[test]
fn the_dialogue_suspends_under_a_wrapper() {
    let home = TempDir::new().unwrap();
    write_wrapper(home.path());
    let mut shell = in_a_shell(home.path(), "/bin/sh wrapper plain");
    shell.until("help").keys("suspend\n");
    assert_shell_answers(&mut shell);
    shell.keys("fg\n").keys("Nf3\n").until("knight");
}

#[test]
fn with_no_shell_it_says_so_and_goes_on() {
    let home = TempDir::new().unwrap();
    write_wrapper(home.path());
    let wrapped = Program::spawn_other("/bin/sh".as_ref(), home.path(), &["wrapper"], &[]);
    for mut program in [Program::spawn(home.path(), &[]), wrapped] {
        program.until("╭").keys(":suspend\r").until("no shell to suspend to").keys("?").until("Three ways to move");
    }
}

#[test]
fn after_a_stop_from_outside_the_terminal_is_taken_again_and_redrawn() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("wrapper"), format!("echo $$ >pid\nexec '{}'\n", program().display())).unwrap();
    let mut shell = in_a_shell(home.path(), "/bin/sh wrapper");
    shell.until("╭").keys("e4\r").until("1. e4");
    let id = fs::read_to_string(home.path().join("pid")).unwrap();
    assert!(std::process::Command::new("sh").args(["-c", &format!("kill -STOP {id}")]).status().unwrap().success());
    // As a shell does, this one puts its own modes back, and what it prints covers the board.
    shell.until("Stopped").keys("stty sane; printf '\\033[2J\\033[Hwi''ped'\n").until("wiped");
    shell.keys("fg\n").until("1. e4").keys("?").until("Three ways to move");
}

#[test]
#[cfg(target_os = "linux")]
fn an_outside_engine_is_suspended_and_continued_with_the_program() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("engine"), format!("echo $$ >pid\nexec '{}' uci\n", program().display())).unwrap();
    let is_stopped = || {
        let id = fs::read_to_string(home.path().join("pid")).unwrap();
        fs::read_to_string(format!("/proc/{}/stat", id.trim())).unwrap().contains(") T")
    };
    let mut shell = in_a_shell(home.path(), "$T --engine '/bin/sh engine'");
    shell.until("╭").keys(":lines\r").until("depth").keys(":suspend\r");
    assert_shell_answers(&mut shell);
    assert!(eventually(is_stopped));
    shell.keys("fg\n").until("depth");
    assert!(eventually(|| !is_stopped()));
}
