//! Control codes in files, file names, arguments and an engine's words never reach the terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::sandbox::Sandbox;

/// A title, a cleared screen in seven and eight bits, a bell, a backspace, and two changes of direction.
const CODES: [&str; 8] = ["\x1b]0", "\x07", "\x1b[9J", "\u{9b}", "\u{9d}", "\x08", "\u{202e}", "\u{2066}"];

fn poison() -> String {
    format!("a{}z", CODES.concat())
}

#[track_caller]
fn assert_clean(what: &str, shown: &str) {
    assert!(!shown.is_empty(), "{what:?} showed nothing");
    // Tabiya's own colours are escapes too, so it is these that are looked for.
    let found = CODES.iter().find(|code| shown.contains(**code));
    assert_eq!(found, None, "{what:?} showed {shown:?}");
}

/// All that a terminal gets. Each step's keys are typed once its words have been shown.
fn on_terminal(sandbox: &Sandbox, arguments: &[String], steps: &[(&str, &str)]) -> String {
    let pair =
        native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).expect("a pseudo-terminal");
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(arguments);
    command.cwd(sandbox.path());
    command.env_clear();
    command.env("TERM", "xterm-256color");
    ["HOME", "XDG_CONFIG_HOME"].into_iter().for_each(|variable| command.env(variable, sandbox.path()));
    let mut child = pair.slave.spawn_command(command).expect("the program starts");
    drop(pair.slave);
    let (mut output, mut keyboard) =
        (pair.master.try_clone_reader().expect("a reader"), pair.master.take_writer().expect("a writer"));
    // A run that waits for words that never come must fail, not hang.
    let (mut killer, (_running, finished)) = (child.clone_killer(), std::sync::mpsc::channel::<()>());
    std::thread::spawn(move || {
        if finished.recv_timeout(std::time::Duration::from_secs(60)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
        {
            _ = killer.kill();
        }
    });
    let (mut shown, mut bytes, mut steps) = (Vec::new(), [0; 8192], steps.iter().peekable());
    while let Ok(count @ 1..) = output.read(&mut bytes) {
        shown.extend(&bytes[..count]);
        while let Some((_, keys)) = steps.next_if(|(words, _)| String::from_utf8_lossy(&shown).contains(words)) {
            keyboard.write_all(keys.as_bytes()).expect("the program reads");
        }
    }
    child.wait().expect("a status");
    let shown = String::from_utf8_lossy(&shown).into_owned();
    assert_eq!(steps.next(), None, "{arguments:?} showed {shown:?}");
    shown
}

/// `@` stands for the poison, in a file's name and its text.
fn poisoned_files() -> Sandbox {
    let tags =
        "[Event \"@\"][Site \"@\"][Date \"@\"][White \"Ann@\"][Black \"@\"][Opening \"@\"][ECO \"@\"][Result \"@\"]";
    let json = r#"{"version": 1, "games": [{"tags": [["@", "@"]], "comment": "@"}, {"moves": [{"san": "@"}]}, {"@": 1}, {"fen": "@"}, {"free": "@"}]}"#;
    let engine = "while read -r line; do case $line in uci) echo 'id name @'; echo uciok;; isready) echo readyok;; go*) echo '@' >&2; exit 1;; esac; done";
    let escaped: String = poison().chars().map(|symbol| format!("\\u{:04x}", u32::from(symbol))).collect();
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("@.pgn", format!("{tags}[Variant \"@\"]\n{{Opening@}} 1. e4 {{@ [%@ @]}} (1. d4 {{@}}) e5 * @\n")),
        ("@-slip.pgn", format!("{tags}\n1. e4 {{@}} e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba5 {{@}} Nf6 5. O-O *\n")),
        ("@-broken.pgn", "[A \"b\"] 1. e4 \u{9b}@ *\n\n[FEN \"@\"] *\n\n[Variant \"atomic@\"] *\n\n[\u{9b}@\n".into()),
        ("@.json", json.replace('@', &escaped)),
        ("@.txt", "# White: @\ne4 @".into()),
        ("@-rows.txt", "White: Ka1 @\nBlack: Ka8\nturn: @".into()),
        ("@.fen", "4k3/8/8/8/8/8/8/4K3 w - - id \"@\";\n8/8/8/8/8/8/8/@ w\n@".into()),
        ("@.values", format!("{{\"{escaped}\": 1}}")),
        ("@.sh", engine.into()),
        (
            "tabiya/config.toml",
            format!("[board]\ntheme = \"{escaped}\"\n\"{escaped}\" = 1\n[keys]\nundo = \"{escaped}\""),
        ),
    ] {
        sandbox.write(&name.replace('@', &poison()), text.replace('@', &poison()));
    }
    sandbox
}

const FILES: [&str; 8] =
    ["@.pgn", "@-slip.pgn", "@-broken.pgn", "@.json", "@.txt", "@-rows.txt", "@.fen", "@-missing.pgn"];

fn arguments(command: &str) -> Vec<String> {
    command.split(' ').map(|word| word.replace('@', &poison()).replace('_', " ")).collect()
}

#[test]
fn no_subcommand_passes_on_the_codes_in_a_file() {
    let sandbox = poisoned_files();
    for command in [
        "show",
        "show --json",
        "replay",
        "check",
        "check --json",
        "convert --to pgn FILE -",
        "convert --to json FILE -",
        "convert --to txt FILE -",
        "review --movetime 1",
        "review --movetime 1 --json",
        "mend",
        "mend --json",
        "mend --apply 1",
        "find",
        "find --json",
        "explore",
        "explore --json",
        "stats",
        "stats --player ann",
        "stats --json",
        "duplicates",
        "merge FILE FILE -o - --unique",
    ] {
        for file in FILES {
            let command =
                if command.contains("FILE") { command.replace("FILE", file) } else { format!("{command} {file}") };
            let shown = on_terminal(&sandbox, &arguments(&command), &[]);
            assert_clean(&command, if shown.is_empty() { "nothing to say" } else { &shown });
        }
    }
}

#[test]
fn no_argument_is_echoed_with_its_codes() {
    let sandbox = poisoned_files();
    for command in [
        "show --fen @",
        "show --moves @",
        "show --values @.values",
        "convert @.pgn @",
        "convert @.pgn @/@.pgn",
        "explain @",
        "explain e4 --engine @",
        "explain e4 --engine sh_@.sh",
        "reach @ a1 a2",
        "reach king @ a2",
        "perft 1 --fen @",
        "find @.pgn --material @",
        "find @.pgn --moves @",
        "join @",
        "train @",
        "check --@",
        "show @.pgn --game @",
        "show @.pgn @.pgn",
    ] {
        assert_clean(command, &on_terminal(&sandbox, &arguments(command), &[]));
    }
}

#[test]
fn the_workbench_and_its_dialogue_show_them_as_text() {
    let sandbox = poisoned_files();
    let typed = format!("start\nforward\nmoves\ntags\ncancel\nopen\ncancel\n{}\nbrowse\n", poison());
    for file in FILES {
        let run = sandbox.pipe(typed.as_bytes(), &["plain", &arguments(file)[0]]);
        assert_clean(file, &(run.out + &run.err));
    }
    let run = sandbox.pipe(format!("{0}\nposition fen {0}\nsetoption name {0}\n", poison()).as_bytes(), &["uci"]);
    assert_clean("uci", &run.out);
    let steps = [("Opening", "t"), ("Ann", "\x03\x03\x03")];
    assert_clean("the workbench", &on_terminal(&sandbox, &arguments("@.pgn"), &steps));
}

/// Only what is shown is changed.
#[test]
fn a_pipe_or_a_file_gets_the_game_as_it_is() {
    let sandbox = Sandbox::with("in.pgn", format!("1. e4 {{{}}} *", poison()));
    for command in [&["convert", "in.pgn", "-"][..], &["find", "in.pgn"]] {
        assert!(sandbox.run(command).out.contains(&poison()), "{command:?}");
    }
}
