//! Input far past each limit, through every way in. The sandbox's caps end a run that takes much memory or time.

use std::io::{Cursor, Write};

use crate::sandbox::{Run, Sandbox};

const MIB: usize = 1 << 20;

/// Every subcommand that reads a file of games. `train` needs a terminal, so it is reached through `plain`.
const READERS: [(&str, &str); 13] = [
    ("show in", ""),
    ("replay in", ""),
    ("check in", ""),
    ("convert in out.json", ""),
    ("review in", ""),
    ("mend in", ""),
    ("find in --broken --count", ""),
    ("explore in --broken", ""),
    ("stats in --broken", ""),
    ("plain in", ""),
    ("plain", "open\nin\n"),
    ("plain", TRAIN),
    ("show --free in", ""),
];
const TRAIN: &str = "train\nin\n\n\n\n\n";

fn run(sandbox: &Sandbox, (command, typed): (&str, &str)) -> Run {
    sandbox.pipe(typed.as_bytes(), &command.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn assert_says(sandbox: &Sandbox, reader: (&str, &str), words: &str) {
    let Run { status, out, err } = run(sandbox, reader);
    let (is_said, is_short) = (out.replace('\n', " ").contains(words) || err.contains(words), err.len() < 1000);
    assert!(status <= 1 && is_said && is_short, "{reader:?} gave {status}, not \"{words}\"\n{out:.999}{err:.999}");
}

fn filled(start: &str, unit: &str, bytes: usize, end: &str) -> String {
    [start, &unit.repeat(bytes / unit.len()), end].concat()
}

/// Packing one mebibyte and repeating that is far quicker than packing them all.
fn zstd_bomb(start: &str, unit: &str) -> Vec<u8> {
    let frame = |text: &str| zstd::encode_all(text.as_bytes(), 1).expect("a frame");
    [frame(start), frame(&filled("", unit, MIB, "")).repeat(10_000)].concat()
}

#[test]
fn a_zstd_bomb_is_refused_by_every_reader() {
    let sandbox = Sandbox::with("in", zstd_bomb("[Event \"x\"]\n1. e4 {", "a"));
    READERS.into_iter().for_each(|reader| assert_says(&sandbox, reader, "limit of 200 times its size"));
}

#[track_caller]
fn assert_is_refused_as_a_bomb(bomb: &[u8]) {
    let sandbox = Sandbox::with("in", bomb);
    for command in ["check in", "find in --count", "plain in"] {
        assert_says(&sandbox, (command, ""), "limit of 200 times its size");
    }
    assert!(sandbox.pipe(bomb, &["check", "-"]).err.contains("limit of 200 times its size"));
}

#[test]
fn a_gzip_bomb_is_refused_from_a_file_or_a_pipe() {
    let text = filled("[Event \"x\"]\n1. e4 {", "a", MIB, "");
    let member = |text: &str| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(text.as_bytes()).and_then(|()| gzip.finish()).expect("a member")
    };
    assert_is_refused_as_a_bomb(&[member(&text), member(&"a".repeat(MIB)).repeat(1000)].concat());
}

#[test]
fn a_zip_bomb_is_refused_from_a_file_or_a_pipe() {
    let text = filled("[Event \"x\"]\n1. e4 {", "a", MIB, "");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("first.pgn", text), ("more.pgn", "a".repeat(MIB))] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut one = zip.finish_into_readable().unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..1000 {
        zip.raw_copy_file_rename(one.by_index_raw(number.min(1)).unwrap(), format!("{number}.pgn")).unwrap();
    }
    assert_is_refused_as_a_bomb(&zip.finish().unwrap().into_inner());
}

#[test]
fn a_zstd_window_or_a_piped_zip_past_128_megabytes() {
    let window_of_one_gigabyte = b"\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00";
    assert_says(&Sandbox::with("in", window_of_one_gigabyte), ("check in", ""), "too much memory");
    let zip = filled("PK\x03\x04", "\0", 129 * MIB, "");
    assert!(Sandbox::new().pipe(zip.as_bytes(), &["check", "-"]).err.contains("too large for a pipe"));
}

#[test]
fn an_endless_game_or_line_in_any_format() {
    for (start, unit, limit) in [
        ("# A script\n", "e4 ", 64 * MIB),
        (r#"{"version": 1, "games": [{"comment": ""#, "a", 64 * MIB),
        (r#"{"version": 1, "games": ["#, "[", 64 * MIB),
        ("8/8/8/8/8/8/8/8 w - - id ", "a", MIB),
    ] {
        let sandbox = Sandbox::with("in", zstd_bomb(start, unit));
        for command in ["check in", "stats in", "plain in"] {
            assert_says(&sandbox, (command, ""), &format!("limit of {limit} bytes"));
        }
    }
}

#[test]
fn an_endless_row_of_puzzles() {
    for (start, unit) in [("", ","), ("\"", "a\n")] {
        let sandbox = Sandbox::with("in", zstd_bomb(&format!("PuzzleId,FEN,Moves\n{start}"), unit));
        assert_says(&sandbox, ("plain", TRAIN), "limit of 1048576 bytes");
    }
}

/// The library keeps only that a game is broken, and not why, so its subcommands count one.
#[test]
fn a_game_past_a_limit_is_refused_by_every_reader() {
    for (text, words) in [
        (filled("[A \"b\"] e4 ", "(d4", MIB, ""), "limit of 500 variations"),
        (filled("[A \"b\"] Nf3 ", "(Nf3 Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 Nf3 ", MIB, ""), "limit of 10000 levels"),
        (filled("[A \"b\"] e4 {", "a", 2 * MIB, "}"), "limit of 1048576 bytes"),
        (filled("[A \"b\"] e4 ", "z", 2 * MIB, ""), "limit of 255 bytes"),
        (filled("", "[A \"b\"]", MIB, ""), "limit of 10000 tags"),
        (filled("[A \"", "b", 2 * MIB, "\"]"), "limit of 65536 bytes"),
    ] {
        let sandbox = Sandbox::with("in", text).capped_at(128);
        for reader in READERS {
            let is_library = ["find", "explore", "stats"].iter().any(|name| reader.0.starts_with(name));
            assert_says(&sandbox, reader, if is_library { "1" } else { words });
        }
    }
}

/// Each of these is within the size of a game, but would take many times its size as a list of parts.
#[test]
fn memory_stays_within_a_few_times_the_input() {
    let json =
        |start: &str, unit, end: &str| (format!(r#"{{"version": 1, "games": [{{{start}"#), unit, format!("{end}}}]}}"));
    let text = |start: &str, unit, end: &str| (start.to_owned(), unit, end.to_owned());
    let free = "# Tabiya free board, version 1\n";
    for ((start, unit, end), words) in [
        (json(r#""moves": ["#, r#"{"san":""},"#, r#"{"san":""}]"#), "limit of 1000000 moves"),
        (json(r#""tags": ["#, r#"["",""],"#, r#"["",""]]"#), "limit of 10000 tags"),
        (json(r#""moves": [{"san": ""#, "a", r#""}]"#), "limit of 255 bytes"),
        (json(r#""fen": "8/8/8/8/8/8/8/8 w "#, "K", "\""), "limit of 65536 bytes"),
        (json("\"", "a", "\": 1"), "unknown field"),
        (text("# A script\n", "z\n", ""), "is not a move"),
        (text("# A script\n", "z ", ""), "is not a move"),
        (text(free, "z", ""), "limit of 255 bytes"),
        (text(free, "a1b1 b1a1 ", ""), "limit of 1000000 moves"),
        (text("{", "a ", "} [A \"b\"] e4"), "limit of 1048576 bytes"),
        (text("[A \"b\"] e4 * ", "z ", ""), "limit of 1048576 bytes"),
        (text("[A \"b\"] e4 Ke3 ", "{}", ""), "Ke3"),
    ] {
        let sandbox = Sandbox::with("in", filled(&start, unit, 24 * MIB, &end)).capped_at(230);
        assert_says(&sandbox, ("show in", ""), words);
    }
}

#[test]
fn time_grows_in_step_with_the_input() {
    for (start, unit, words) in [
        ("[A \"b\"] e4 {", "\n%[a", "no closing }"),
        ("[A \"b\"] e4 ", "\n%[a", "FEN"),
        ("[A \"b\"] zz ", ".", "is not a move"),
        ("[A \"b\"] e4 ", "{", "no closing }"),
        ("[A \"b\"] e4 ", "[", "limit of 255 bytes"),
        ("[A \"b\"] e4 ", "*(", "A variation must follow"),
        ("[A \"", "\\\"]", "limit of 65536 bytes"),
    ] {
        assert_says(&Sandbox::with("in", filled(start, unit, 2 * MIB, "")), ("show in", ""), words);
    }
}

#[test]
fn a_script_of_too_many_moves() {
    let sandbox = Sandbox::with("in", filled("# A script\n", "Nf3 Nf6 Ng1 Ng8\n", 5 * MIB, ""));
    assert_says(&sandbox, ("check in", ""), "limit of 1000000 moves");
}

#[test]
fn piece_values_that_are_huge_or_deeply_nested_are_refused() {
    let (sandbox, huge) = (Sandbox::with("in", "1. e4 *").capped_at(100), " ".repeat(120 * MIB));
    sandbox.write("tabiya/huge", &huge);
    for command in ["show --values tabiya/huge", "replay in --values tabiya/huge", "plain --values tabiya/huge"] {
        assert_says(&sandbox, (command, ""), "too large");
    }
    sandbox.write("deep", "[".repeat(MIB));
    assert_says(&sandbox, ("show --values deep", ""), "expected piece values");
}

#[test]
fn settings_and_openings_that_are_huge_or_deeply_nested_are_refused() {
    let (sandbox, huge) = (Sandbox::with("in", "1. e4 *").capped_at(100), " ".repeat(120 * MIB));
    sandbox.write("tabiya/huge", &huge);
    for (settings, command, words) in [
        (huge, "show", "too large"),
        (filled("a = ", "[", MIB / 2, ""), "show", "config.toml:1"),
        ("[library]\nopenings = \"huge\"".into(), "stats in", "limit of 16777216 bytes"),
    ] {
        sandbox.write("tabiya/config.toml", settings);
        assert_says(&sandbox, (command, ""), words);
    }
}

#[test]
fn a_huge_typed_line_is_cut_and_the_next_is_heard() {
    let (sandbox, huge) = (Sandbox::new().capped_at(100), "z".repeat(120 * MIB));
    assert_says(&sandbox, ("plain", &format!("{huge}\ne4\n")), "pawn to e4");
    assert_says(&sandbox, ("uci", &format!("{huge}\nisready\n")), "readyok");
}
