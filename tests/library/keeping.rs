//! `duplicates` and `merge`.

use std::fs;

use serde_json::json;

use super::{GAMES, Home};

const COPY: &str =
    "[White \"Reti,R\"]\r\n[Black \"Tartakower,S\"]\r\n[Date \"1910.??.??\"]\r\n\r\n1.e4 c6 {Solid} 2.d4 d5 1-0";

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.0.path().join(name)).expect("a file")
}

fn without_first_game() -> &'static str {
    &GAMES[GAMES.find("[White \"Tartakower").expect("a second game")..]
}

#[test]
fn duplicates_gives_the_numbers_of_each_group() {
    let home = Home::new();
    assert_eq!(home.text("duplicates games.pgn"), "");
    home.write("games.pgn", format!("{GAMES}\n{COPY}"));
    assert_eq!(home.rows("duplicates games.pgn"), [json!({"games": [1, 4]})]);
    assert_eq!(home.text("duplicates games.pgn"), "1 4: Réti, Richard - Tartakower, Savielly, 1-0, 1910\n");
}

#[test]
fn merge_joins_files_byte_for_byte_with_or_without_their_duplicates() {
    let home = Home::new();
    home.write("more.pgn.zst", zstd::encode_all(COPY.as_bytes(), 1).expect("bytes"));
    assert_eq!(home.text("merge games.pgn more.pgn.zst -o -"), format!("{GAMES}\n{COPY}\r\n"));
    home.text("merge games.pgn more.pgn.zst -o all.pgn --unique");
    assert_eq!(read(&home, "all.pgn"), format!("{}\n{COPY}\r\n", without_first_game()));
}

#[test]
fn merge_may_write_to_one_of_its_files() {
    let home = Home::new();
    home.write("more.pgn", COPY);
    home.text("merge games.pgn more.pgn -o games.pgn");
    home.text("merge games.pgn -o games.pgn --unique");
    assert_eq!(read(&home, "games.pgn"), format!("{}\n{COPY}\r\n", without_first_game()));
    assert_eq!(fs::read_dir(home.0.path().join("state/tabiya/changes")).expect("the records").count(), 2);
}

#[test]
fn merge_writes_nothing_if_a_file_cannot_be_read() {
    let home = Home::new();
    for target in ["games.pgn", "new.pgn"] {
        let output = home.run(&format!("merge games.pgn missing.pgn -o {target}"), b"");
        assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"missing.pgn: "), "{output:?}");
    }
    assert!(read(&home, "games.pgn") == GAMES && !home.0.path().join("new.pgn").exists());
}

#[test]
fn merge_takes_the_files_of_a_folder() {
    let home = Home::new();
    fs::create_dir(home.0.path().join("club")).expect("a folder");
    [("club/a.pgn", GAMES), ("club/b.pgn", COPY), ("club/notes.txt", "Bring clocks")]
        .into_iter()
        .for_each(|(name, text)| home.write(name, text));
    assert_eq!(home.text("merge club -o -"), format!("{GAMES}\n{COPY}\r\n"));
}

#[test]
fn stats_tells_of_duplicates_and_unique_leaves_them_out() {
    let home = Home::new();
    home.write("games.pgn", format!("{GAMES}\n{COPY}"));
    assert!(String::from_utf8_lossy(&home.run("stats games.pgn", b"").stderr).contains("Without them: 3"));
    for table in ["stats", "explore"] {
        let games = |flag| home.rows(&format!("{table} games.pgn{flag}"))[0]["games"].as_u64().expect("a count");
        assert_eq!(games(""), games(" --unique") + 1);
    }
}
