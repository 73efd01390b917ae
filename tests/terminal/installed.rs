//! What an installed copy must do with nothing beside it. `TABIYA_INSTALLED` names such a copy to try.

use std::process::Command;

use tempfile::TempDir;

use crate::driver::{Program, program};

fn printed(arguments: &[&str]) -> String {
    let output = Command::new(program()).args(arguments).env_clear().output().expect("the program runs");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).expect("text")
}

fn subcommands() -> Vec<String> {
    let help = printed(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn it_plays() {
    let home = TempDir::new().unwrap();
    Program::start(home.path(), &[]).keys("V\r").until("You play White").keys("e4\r").until("1...");
}

#[test]
fn it_teaches() {
    let home = TempDir::new().unwrap();
    Program::start(home.path(), &[])
        .keys("I")
        .until("The rook")
        .keys("\x1b[B\r")
        .until("looks like a")
        .keys("Rd7\r")
        .until("14");
}

#[test]
fn it_reviews() {
    let home = TempDir::new().unwrap();
    Program::start(home.path(), &[])
        .keys("f3 e5 g4 Qh4\r")
        .until("CHECKMATE")
        .keys("W")
        .until("The review marked")
        .until("g4??");
}

#[test]
fn the_completions_know_every_command_in_every_shell() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = printed(&["completions", shell]);
        assert!(subcommands().iter().all(|name| script.contains(name)) && script.contains("movetime"), "{shell}");
    }
}

#[test]
fn the_manual_page_has_every_command_with_its_flags() {
    let (page, names) = (printed(&["man"]), subcommands());
    assert!(names.len() > 15 && names.iter().all(|name| page.contains(&format!(".SS {name}\n"))), "{page}");
    assert!(page.contains(".TH TABIYA 6") && page.contains("movetime") && page.contains("EXIT STATUS"), "{page}");
}
