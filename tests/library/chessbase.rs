//! `convert` from ChessBase.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Home;

fn with_classics() -> Home {
    let home = Home::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/chessbase")).expect("fixtures") {
        let file = file.expect("a fixture");
        home.write(&file.file_name().to_string_lossy(), fs::read(file.path()).expect("a fixture"));
    }
    home
}

fn complaint(home: &Home, line: &str) -> String {
    let output = home.run(line, b"");
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).expect("UTF-8")
}

#[test]
fn one_game_or_all_are_converted_to_any_format() {
    let home = with_classics();
    home.text("convert classics.cbh out.json");
    assert_eq!(home.text("check out.json"), "out.json: 3 games, none broken\n");
    assert_eq!(home.text("convert classics.cbv - --game 5 --to fen"), "2R5/8/8/8/r7/1K6/8/k7 b - - 2 7\n");
}

#[test]
fn the_names_are_read_in_the_code_page_that_is_given() {
    assert!(with_classics().text("convert classics.cbh - --encoding windows-1251").contains("Rйti"));
}

#[test]
fn no_file_of_the_base_is_ever_written_over() {
    let home = with_classics();
    for target in ["classics.cbh", "classics.cbg"] {
        let before = fs::read(home.0.path().join(target)).expect("a file");
        complaint(&home, &format!("convert classics.cbh {target} --to pgn"));
        assert_eq!(fs::read(home.0.path().join(target)).expect("a file"), before);
    }
}

#[test]
fn a_game_that_fails_is_named_and_counted() {
    let home = with_classics();
    let mut moves = fs::read(home.0.path().join("classics.cbg")).expect("a file");
    moves.pop();
    home.write("classics.cbg", moves);
    let told = complaint(&home, "convert classics.cbh out.pgn");
    assert!(told.contains("Game 5 (Saavedra, Fernando - ?) was left out") && told.contains("1 game failed"), "{told}");
    assert_eq!(home.text("find out.pgn --count"), "2\n");
}

#[test]
fn other_subcommands_say_to_convert_first() {
    for line in ["check classics.cbh", "find classics.cbv"] {
        assert!(complaint(&with_classics(), line).contains("`tabiya convert`"));
    }
}

#[test]
fn the_dialogue_offers_to_convert() {
    let said = String::from_utf8(with_classics().run("plain classics.cbh", b"n\nnew.pgn\n1\n").stdout).expect("UTF-8");
    assert!(said.contains("Converted 3 games to new.pgn") && said.contains("Opened game 1"), "{said}");
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// ChessBase's own record of each game says how it ended, who was rated what and how many moves it has, apart from
/// the moves themselves. Without `TABIYA_CHESSBASE`, which names a folder of real bases, there is nothing to test.
#[test]
fn real_bases_agree_with_their_own_headers_and_with_their_archives() {
    let Some(folder) = std::env::var_os("TABIYA_CHESSBASE") else { return };
    let (home, files) = (Home::new(), files_below(&std::path::absolute(folder).expect("a folder")));
    let with_ending =
        |ending: &'static str| files.iter().filter(move |path| path.extension().is_some_and(|found| found == ending));
    let convert = |path: &Path| home.text(&format!("convert '{}' -", path.display()));
    assert!(with_ending("cbh").count() > 0, "the folder has no .cbh file");
    for base in with_ending("cbh") {
        let (text, headers) = (convert(base), fs::read(base).expect("a base"));
        home.write("real.pgn", &text);
        let records: Vec<_> = headers.chunks(46).skip(1).filter(|record| record[0] & 0x83 == 1).collect();
        let games = home.rows("check real.pgn");
        assert_eq!(games.len(), records.len());
        for (game, record) in games.iter().zip(records) {
            let tag = |name: &str| game["tags"][name].as_str().unwrap_or("0");
            let rating = |at: usize| u16::from_be_bytes([record[at], record[at + 1]]).to_string();
            let result = ["0-1", "1/2-1/2", "1-0", "*"][usize::from(record[27] & 3)];
            assert_eq!([tag("Result"), tag("WhiteElo"), tag("BlackElo")], [result, &rating(31), &rating(33)], "{game}");
            if game["tags"]["FEN"].is_null() {
                assert_eq!(game["plies"].as_u64().map(|plies| plies.div_ceil(2).min(255)), Some(record[45].into()));
            }
        }
        for archive in with_ending("cbv").filter(|archive| archive.file_stem() == base.file_stem()) {
            assert!(convert(archive) == text, "{} differs from its base", archive.display());
        }
        println!("{}: {} games agree", base.display(), games.len());
    }
}
