//! The examples in the manual are run, and every version of every stored format still opens.

use std::fs;

use crate::sandbox::{Sandbox, in_project};

/// In a page, a block fenced as `text NAME` is a file. A `console` block holds commands, each with all that it
/// prints: its messages, then its results.
fn run_examples(page: &str) {
    let (text, sandbox) = (fs::read_to_string(in_project(page)).expect("the page"), Sandbox::new());
    let mut commands = 0;
    for (label, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some(name) = label.strip_prefix("text ") {
            sandbox.write(name, body);
            continue;
        }
        for (command, printed) in body.split("$ tabiya ").skip(1).filter_map(|example| example.split_once('\n')) {
            let words = shlex::split(command).expect("balanced quotes");
            let run = sandbox.run(&words.iter().map(String::as_str).collect::<Vec<_>>());
            assert_eq!(run.err + &run.out, printed, "{page}: {command}");
            commands += 1;
        }
    }
    assert!(commands >= 4);
}

#[test]
fn the_examples_of_formats_hold() {
    run_examples("docs/formats.md");
}

#[test]
fn the_examples_of_the_command_line_hold() {
    run_examples("docs/command-line.md");
}

#[test]
fn the_examples_of_printing_hold() {
    run_examples("docs/printing.md");
}

#[test]
fn each_stored_version_is_read_and_written_back_unchanged() {
    for name in ["game.pgn", "games-v1.json", "game-v1.txt", "free-board-v1.txt", "positions.fen"] {
        let text = fs::read_to_string(in_project("tests/fixtures/formats").join(name)).expect("the fixture");
        let sandbox = Sandbox::with("in", &text);
        assert_eq!(sandbox.run(&["convert", "in", name]).status, 0, "{name}");
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for text in [
        r#"{"format": "tabiya", "version": 7, "games": [{"clocks": []}]}"#,
        r#"{"format": "tabiya", "games": [{"clocks": []}], "version": 7}"#,
        "# Tabiya move script, version 7\ne4",
    ] {
        let run = Sandbox::with("in", text).run(&["show", "in"]);
        assert!(run.status == 1 && run.err.starts_with("in:1: This file is in version 7 "), "{run:?}");
    }
}
