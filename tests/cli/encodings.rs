//! Code pages, guessed and named.

use std::fs;

use crate::sandbox::Sandbox;

/// In Windows-1250. Its one accent would pass for Windows-1252's "Soæko".
const SOCKO: &[u8] = b"[White \"So\xe6ko\"]\n\n1. e4 *\n";
/// "Dvořáček, Jiří" in Windows-1250.
const DVORACEK: &[u8] = b"[White \"Dvo\xf8\xe1\xe8ek, Ji\xf8\xed\"]\n\n1. e4 *\n";

fn has(sandbox: &Sandbox, part: &[u8]) -> bool {
    fs::read(sandbox.path().join("f.pgn")).expect("the file").windows(part.len()).any(|window| window == part)
}

#[test]
fn each_game_of_a_joined_file_has_its_own_code_page_and_the_guesses_are_told() {
    let (western, russian) = (b"[White \"H\xfcbner\"] *\n", b"[White \"\xca\xe0\xf0\xef\xee\xe2\"] *\n");
    let sandbox = Sandbox::with("f.pgn", [DVORACEK, western, russian, "[White \"丁立人\"] *".as_bytes()].concat());
    let run = sandbox.run(&["check", "f.pgn", "--json"]);
    let names = Vec::from_iter(run.rows().into_iter().map(|row| row["tags"]["White"].clone()));
    assert_eq!(names, ["Dvořáček, Jiří", "Hübner", "Карпов", "丁立人"]);
    assert!(["Windows-1250", "Windows-1252", "Windows-1251", "--encoding"].iter().all(|word| run.err.contains(word)));
}

#[test]
fn every_command_that_reads_a_file_takes_a_named_code_page() {
    let sandbox = Sandbox::with("f.pgn", SOCKO);
    for command in ["convert f.pgn -", "check f.pgn --json", "review f.pgn", "find f.pgn", "plain f.pgn"] {
        let arguments = Vec::from_iter(command.split(' ').chain(["--encoding", "cp1250"]));
        let run = sandbox.pipe(b"tags\n", &arguments);
        assert!(run.out.contains("Soćko") && !run.err.contains("not UTF-8"), "{command}: {run:?}");
    }
}

#[test]
fn a_named_code_page_leaves_utf8_games_alone() {
    let sandbox = Sandbox::with("f.pgn", [SOCKO, "\n[White \"Réti\"] *".as_bytes()].concat());
    let out = sandbox.run(&["convert", "f.pgn", "-", "--encoding", "1250"]).out;
    assert!(out.contains("Soćko") && out.contains("Réti"), "{out}");
}

#[test]
fn an_index_is_not_reused_for_another_code_page() {
    let sandbox = Sandbox::with("f.pgn", SOCKO);
    let count = |flags: &[&str]| sandbox.run(&[&["find", "f.pgn", "--count", "--player", "Soćko"], flags].concat()).out;
    let counts = [count(&[]), count(&["--encoding", "1250"]), count(&["--encoding", "1251"]), count(&[])];
    assert_eq!(counts, ["0\n", "1\n", "0\n", "0\n"]);
}

#[test]
fn a_save_keeps_the_code_page_whether_it_was_guessed_or_named() {
    for (game, flags, name) in
        [(DVORACEK, &[][..], &b"Dvo\xf8\xe1\xe8ek"[..]), (SOCKO, &["--encoding", "1250"], b"So\xe6ko")]
    {
        let sandbox = Sandbox::with("f.pgn", game);
        let run = sandbox.pipe("end\ncomment\nztrácí věž\nsave\n".as_bytes(), &[&["plain", "f.pgn"], flags].concat());
        assert!(has(&sandbox, name) && has(&sandbox, b"{ztr\xe1c\xed v\xec\x9e}"), "{run:?}");
    }
}

#[test]
fn scripts_json_and_epd_are_read_in_a_code_page_too() {
    let files: [&[u8]; 3] = [
        b"# Tabiya move script, version 1\n# White: So\xe6ko\ne4",
        b"{\"version\": 1, \"games\": [{\"tags\": [[\"White\", \"So\xe6ko\"]]}]}",
        b"7k/8/6K1/8/8/8/8/1Q6 w - - id \"So\xe6ko\";",
    ];
    for bytes in files {
        let run = Sandbox::new().pipe(bytes, &["convert", "-", "-", "--encoding", "1250"]);
        assert!(run.status == 0 && run.out.contains("Soćko"), "{run:?}");
    }
}

#[test]
fn bytes_that_do_not_fit_the_named_code_page_are_reported() {
    let run = Sandbox::new().pipe(SOCKO, &["convert", "-", "-", "--encoding", "utf-8"]);
    assert!(run.out.contains("So\u{fffd}ko") && run.err.contains("was replaced"), "{run:?}");
}

#[test]
fn bytes_that_could_not_be_read_are_not_written_over() {
    for command in ["convert f.pgn f.pgn", "review f.pgn -o f.pgn", "plain f.pgn"] {
        let sandbox = Sandbox::with("f.pgn", SOCKO);
        let arguments = Vec::from_iter(command.split(' ').chain(["--encoding", "utf-8"]));
        let run = sandbox.pipe(b"end\ne5\nsave\n", &arguments);
        assert!(has(&sandbox, SOCKO), "{command}: {run:?}");
    }
}

#[test]
fn a_review_in_place_keeps_the_code_page_and_the_line_ends() {
    let sandbox = Sandbox::with("f.pgn", b"[White \"So\xe6ko\"]\r\n\r\n1. e4 *\r\n");
    assert_eq!(sandbox.run(&["review", "f.pgn", "-o", "f.pgn"]).status, 0);
    assert!(has(&sandbox, b"[White \"So\xe6ko\"]\r\n") && has(&sandbox, b"[%review"));
}

#[test]
fn a_review_in_place_keeps_utf16_and_its_mark() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let sandbox = Sandbox::with("f.pgn", wide("\u{feff}[White \"Réti\"] 1. Nf3 *\n\n1. d4 *"));
    assert_eq!(sandbox.run(&["review", "f.pgn", "-o", "f.pgn"]).status, 0);
    assert!(["\u{feff}[Event", "Réti", "[%review"].iter().all(|part| has(&sandbox, &wide(part))));
    assert_eq!(sandbox.run(&["check", "f.pgn"]).out, "f.pgn: 2 games, none broken\n");
}

#[test]
fn an_unknown_code_page_is_wrong_usage_with_examples() {
    let run = Sandbox::new().run(&["check", "-", "--encoding", "klingon"]);
    assert!(run.status == 2 && run.err.contains("windows-1250"), "{run:?}");
}

#[test]
fn a_dialogue_from_a_file_may_start_with_a_byte_order_mark() {
    let sandbox = Sandbox::with("f.pgn", "*");
    sandbox.pipe("\u{feff}d4\nsave\n".as_bytes(), &["plain", "f.pgn"]);
    assert!(has(&sandbox, b"1. d4"));
}
