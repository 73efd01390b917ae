//! The subcommands of the library, run as a user runs them.

mod keeping;

mod chessbase;
mod ideas;

use std::fs;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: &str = "[White \"Réti, Richard\"]\n[Black \"Tartakower, Savielly\"]\n[Date \"1910.??.??\"]\n\n\
    1. e4 c6 2. d4 d5 1-0\n\n[White \"Tartakower, Savielly\"]\n[Black \"Réti, Richard\"]\n\n1. d4 c6 2. e4 g6 1/2-1/2\n\n\
    [White \"\u{1b}[2J\"]\n[Result \"0-1\"]\n\n1. e4 e5\n2. Ke3 {kept} 0-1\n";

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = Home(TempDir::new().expect("a folder"));
        home.write("games.pgn", GAMES);
        home
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        path.parent().map(fs::create_dir_all);
        fs::write(path, bytes).expect("a file");
    }

    fn run(&self, line: &str, input: &[u8]) -> Output {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.current_dir(&self.0).args(shlex::split(line).expect("arguments")).write_stdin(input);
        for (variable, folder) in
            [("XDG_CONFIG_HOME", "config"), ("XDG_STATE_HOME", "state"), ("XDG_CACHE_HOME", "cache"), ("HOME", "")]
        {
            command.env(variable, self.0.path().join(folder));
        }
        command.output().expect("a run")
    }

    fn text(&self, line: &str) -> String {
        let output = self.run(line, b"");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).expect("UTF-8")
    }

    fn rows(&self, line: &str) -> Vec<Value> {
        self.text(&format!("{line} --json")).lines().map(|row| serde_json::from_str(row).expect("JSON")).collect()
    }
}

#[test]
fn find_writes_the_games_as_they_stand_broken_ones_too() {
    let home = Home::new();
    assert_eq!(home.text("find games.pgn").trim_end(), GAMES.trim_end());
    assert_eq!(home.text("find games.pgn --player reti --color black --count"), "1\n");
    assert_eq!(home.text("find games.pgn --player nobody --count"), "0\n");
}

#[test]
fn find_and_check_agree_on_games_and_lines() {
    let home = Home::new();
    let checked = home.run("check games.pgn --json", b"").stdout;
    let checked: Vec<Value> = serde_json::Deserializer::from_slice(&checked).into_iter().flatten().collect();
    let shared = |rows: Vec<Value>| -> Vec<_> {
        rows.iter().map(|row| ["game", "line", "tags", "plies"].map(|field| row[field].clone())).collect()
    };
    assert_eq!(shared(home.rows("find games.pgn")), shared(checked));
    let plies: Vec<_> = home.rows("find games.pgn --moves 'e4 c6 d4'").iter().map(|row| row["ply"].clone()).collect();
    assert_eq!(plies, [3, 3]);
}

#[test]
fn explore_and_stats_give_flat_rows() {
    let home = Home::new();
    assert_eq!(
        home.rows("explore games.pgn")[0],
        json!({"san": "e4", "games": 2, "white": 1, "draws": 0, "black": 1, "last": "1910"})
    );
    let first = json!({"by": "color", "key": "white", "games": 1, "wins": 0, "draws": 1, "losses": 0});
    assert_eq!(home.rows("stats games.pgn --player tartakower")[0], first);
    let text = home.text("explore games.pgn") + &home.text("stats games.pgn");
    assert!(text.contains("Caro-Kann") && text.contains("Réti") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn compressed_games_are_read_from_a_file_or_a_pipe() {
    let (home, packed) = (Home::new(), zstd::encode_all(GAMES.as_bytes(), 1).expect("bytes"));
    home.write("packed", &packed);
    for command in ["find {} --event '' --json", "explore {}", "show {} --game 2"] {
        let plain = home.text(&command.replace("{}", "games.pgn"));
        assert_eq!(home.text(&command.replace("{}", "packed")), plain);
        assert_eq!(home.run(&command.replace("{}", "-"), &packed).stdout, plain.as_bytes());
    }
}

#[test]
fn a_damaged_index_is_made_again() {
    let home = Home::new();
    let right = home.text("find games.pgn --json");
    for file in fs::read_dir(home.0.path().join("cache/tabiya/library")).expect("a cache").flatten() {
        let mut bytes = fs::read(file.path()).expect("an index");
        bytes[17] ^= 1;
        fs::write(file.path(), bytes).expect("an index");
    }
    assert_eq!(home.text("find games.pgn --json"), right);
}

#[test]
fn a_table_in_the_settings_renames_the_openings() {
    let home = Home::new();
    assert_eq!(home.text("find games.pgn --opening favourite --count"), "0\n");
    home.write("own.tsv", "eco\tname\tpgn\r\nB00\tFavourite\t1.e4\r\n");
    home.write("config/tabiya/config.toml", "[library]\nopenings = \"~/own.tsv\"\n");
    assert_eq!(home.text("find games.pgn --opening favourite --count"), "2\n");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let home = Home::new();
    for (line, status, cause) in [
        ("find missing.pgn", 1, "missing.pgn: No such file"),
        ("stats games.pgn/x", 1, "directory"),
        ("explore games.pgn --fen 8/8", 1, "--fen: "),
        ("find games.pgn --moves 'e4 e4'", 1, "--moves: e4: "),
        ("find games.pgn --from yesterday", 2, "is not a date"),
        ("find games.pgn --color white", 2, "--player"),
    ] {
        let output = home.run(line, b"");
        assert!(
            output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn a_game_deep_in_a_file_is_the_same_with_an_index_as_without() {
    let home = Home::new();
    home.write("long.pgn", format!("{GAMES}\n").repeat(400));
    let show = || [1001, 1002, 1201].map(|number| home.run(&format!("show long.pgn --game {number}"), b""));
    let scanned = show();
    assert_eq!(home.text("find long.pgn --count"), "1200\n");
    assert_eq!(show(), scanned);
}

#[test]
fn the_spellings_taken_go_to_standard_error_for_each_command() {
    let home = Home::new();
    home.write("games.pgn", format!("{GAMES}\n[White \"Reti,R\"]\n\n1. Nf3 *\n"));
    for command in ["find --count", "find", "explore --json", "stats --json"] {
        let output = home.run(&format!("{command} games.pgn --player 'Richard Reti'"), b"");
        let told = String::from_utf8(output.stderr).expect("UTF-8");
        assert!(told.starts_with("Taken for \"Richard Reti\": Réti, Richard (2); Reti,R (1)\n"), "{told}");
        assert!(!String::from_utf8_lossy(&output.stdout).contains("Taken"));
    }
}

#[test]
fn exact_takes_only_the_written_name_and_suggests_the_others() {
    let home = Home::new();
    assert_eq!(home.text("find games.pgn --exact --player 'Réti, Richard' --count"), "2\n");
    let output = home.run("find games.pgn --exact --player Réti --count", b"");
    assert_eq!(output.stdout, b"0\n");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "No player is called \"Réti\". The file has Réti, Richard\n");
}
