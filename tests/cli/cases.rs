//! The tables of cases in `tests/fixtures`.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, holds, in_project};

fn cases(table: &str) -> Vec<Value> {
    let bytes = fs::read(in_project(&format!("tests/fixtures/{table}.json"))).expect("the table");
    let cases: Vec<Value> = serde_json::from_slice(&bytes).expect("a list");
    assert!(!cases.is_empty());
    cases
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(text).collect()
}

#[test]
fn show_plays_or_refuses_the_moves_of_each_rules_case() {
    let sandbox = Sandbox::new();
    for case in cases("rules") {
        let run =
            sandbox.run(&["show", "--json", "--fen", text(&case["fen"]), "--moves", &texts(&case["moves"]).join(" ")]);
        match case.get("refused") {
            Some(index) => run.assert_row(1, &json!({"error": {"index": index, "reason": case["reason"]}})),
            None => run.assert_row(0, &json!({"fen": case["fen_after"], "state": case["state"], "moves": case["san"]})),
        }
    }
}

#[test]
fn show_reads_or_refuses_each_fen() {
    let sandbox = Sandbox::new();
    for case in cases("fen") {
        let run = sandbox.run(&["show", "--json", "--fen", text(&case["input"])]);
        match case.get("refused") {
            Some(_) => run.assert_row(1, &json!({"error": {"kind": "malformed-position"}})),
            None => run.assert_row(0, &json!({"fen": case["fen"]})),
        }
    }
}

#[test]
fn each_command_case_gives_its_answer() {
    for case in cases("commands") {
        let sandbox = Sandbox::new();
        case["files"].as_object().into_iter().flatten().for_each(|(name, content)| sandbox.write(name, text(content)));
        let run = sandbox.run(&texts(&case["args"]));
        assert_eq!(run.status, case["exit"], "{case}");
        case.get("json").into_iter().for_each(|wanted| run.assert_row(run.status, wanted));
        for word in texts(&case["words"]) {
            assert!(run.out.to_lowercase().contains(&word.to_lowercase()), "{case}\n{run:#?}");
        }
    }
}

#[track_caller]
fn assert_games(sandbox: &Sandbox, file: &str, case: &Value, error_line: Option<&Value>) {
    let run = sandbox.run(&["check", "--json", file]);
    let (broken, sound): (Vec<_>, Vec<_>) = run.rows().into_iter().partition(|row| row.get("error").is_some());
    let lines: Vec<_> = broken.iter().map(|row| &row["error"]["line"]).collect();
    assert_eq!((lines, run.status), (Vec::from_iter(error_line), i32::from(error_line.is_some())), "{case}\n{run:#?}");
    let games = case["games"].as_array().expect("a list");
    assert_eq!(sound.len(), games.len(), "{case}\n{run:#?}");
    for (row, game) in sound.iter().zip(games) {
        assert!(["fen", "plies", "nodes", "tags"].iter().all(|key| holds(&row[key], &game[key])), "{game}\n{row}");
    }
}

#[test]
fn each_pgn_case_is_read_and_survives_the_other_formats() {
    for case in cases("pgn") {
        let bytes = fs::read(in_project("tests/fixtures").join(text(&case["file"]))).expect("the file");
        let sandbox = Sandbox::with("in.pgn", bytes);
        assert_games(&sandbox, "in.pgn", &case, case.get("error_line"));
        let games = case["games"].as_array().expect("a list");
        let Some(first) = games.first() else { continue };
        for (from, to) in [("in.pgn", "saved.json"), ("saved.json", "saved.pgn"), ("saved.pgn", "again.pgn")] {
            sandbox.run(&["convert", from, to]);
            assert_games(&sandbox, to, &case, None);
        }
        let written = sandbox.read("saved.pgn");
        assert_eq!(written, sandbox.read("again.pgn"));
        assert!(written.lines().all(|line| line.len() <= 79 || line.starts_with('[')), "{written}");
        let words = written.split_whitespace().collect::<Vec<_>>().join(" ");
        for comment in games.iter().flat_map(|game| texts(&game["comments"])) {
            assert!(words.contains(comment), "{comment} is not in {written}");
        }
        for to in ["saved.txt", "saved.fen"] {
            sandbox.run(&["convert", "saved.pgn", to]);
            sandbox.run(&["show", to, "--json"]).assert_row(0, &json!({"fen": first["fen"]}));
        }
    }
}

/// Whether a case of `reports.json` gives its answer, and if not, what is wrong.
fn run_report(case: &Value) -> Result<(), String> {
    let name = text(&case["input"]);
    let before = fs::read(in_project("tests/fixtures/reports").join(name)).expect("the file");
    let sandbox = Sandbox::with(name, &before);
    // One input is an engine.
    #[cfg(unix)]
    fs::set_permissions(sandbox.path().join(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .expect("a file of our own");
    let arguments: Vec<String> = texts(&case["args"]).iter().map(|word| word.replace("INPUT", name)).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let run = sandbox.pipe(case["typed"].as_str().unwrap_or_default().as_bytes(), &arguments);

    let searched = if case["first_row"] == true { run.out.lines().next().unwrap_or_default() } else { &run.out };
    let after = fs::read(sandbox.path().join(name)).expect("the file");
    let checks = [
        ("exit", case["exit"].as_i64().unwrap_or(0) == i64::from(run.status)),
        ("prints", case["prints"].as_str().is_none_or(|wanted| run.out.trim() == wanted)),
        ("rows", case["rows"].as_u64().is_none_or(|wanted| run.out.lines().count() as u64 == wanted)),
        ("words", texts(&case["words"]).iter().all(|word| searched.contains(word))),
        ("absent", !texts(&case["absent"]).iter().any(|word| run.out.contains(word))),
        ("the file", case["starts"].as_str().map_or(after == before, |start| after.starts_with(start.as_bytes()))),
    ];
    match checks.into_iter().find(|check| !check.1) {
        Some((what, _)) => Err(format!("{}: {what} is wrong\n{run:#?}", case["name"])),
        None => Ok(()),
    }
}

#[test]
fn each_fault_that_users_have_reported_gives_its_answer() {
    let mut reports = cases("reports");
    reports.retain(|case| cfg!(unix) || !text(&case["input"]).ends_with(".sh"));
    let faults: Vec<String> = reports.iter().filter_map(|case| run_report(case).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
