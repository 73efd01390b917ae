//! No command that writes a file loses what was in it.

use std::fs;
use std::io::Write;

use crate::sandbox::Sandbox;

const GAME: &str = "[White \"Tal\"]\n\n1. e4 *\n";
const JSON: &str = r#"{"format": "tabiya", "version": 1, "games": [{"moves":[{"san":"e4","comment":"a } b"}]}, {}]}"#;

fn files_in(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path()).expect("the folder").flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    names.sort();
    names
}

#[cfg(unix)]
#[test]
fn what_is_saved_during_a_review_is_kept_and_the_review_goes_beside_it() {
    let sandbox = Sandbox::with("f.pgn", GAME);
    // The engine starts when the games have been read, so it can stand in for the other program.
    let engine = format!("sh -c 'echo 1. d4 1-0 >> f.pgn; exec \"$0\" uci' '{}'", env!("CARGO_BIN_EXE_tabiya"));
    let run = sandbox.run(&["review", "f.pgn", "-o", "f.pgn", "--engine", &engine]);
    assert!(run.status == 1 && run.err.contains("f.tabiya-1.pgn"), "{run:?}");
    assert_eq!(sandbox.read("f.pgn"), format!("{GAME}1. d4 1-0\n"));
    assert!(sandbox.read("f.tabiya-1.pgn").contains("[%review"));
}

#[cfg(unix)]
#[test]
fn what_is_saved_during_a_conversion_is_kept_and_the_result_goes_beside_it() {
    let sandbox = Sandbox::with("f.pgn", GAME);
    // Opening the pipe waits for the conversion to open it too.
    let run = sandbox.shell(
        "mkfifo slow; { echo '1. d4 1-0' >> f.pgn; echo '1. c4 *'; } > slow &
         tabiya convert slow f.pgn",
    );
    assert!(run.status == 1 && run.err.contains("f.tabiya-1.pgn"), "{run:?}");
    assert_eq!(sandbox.read("f.pgn"), format!("{GAME}1. d4 1-0\n"));
    assert!(sandbox.read("f.tabiya-1.pgn").contains("1. c4 *"));
}

#[test]
fn a_compressed_file_is_never_written_over_whatever_its_name() -> std::io::Result<()> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(GAME.as_bytes())?;
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("games.pgn", zip::write::SimpleFileOptions::default())?;
    zip.write_all(GAME.as_bytes())?;
    let (gzip, zip) = (gzip.finish()?, zip.finish()?.into_inner());
    for (name, bytes) in [("f.pgn.gz", &gzip), ("f.zip", &zip), ("f.pgn", &zip)] {
        let sandbox = Sandbox::with(name, bytes);
        for arguments in [&["review", name, "-o", name][..], &["convert", name, name, "--to", "pgn"]] {
            let run = sandbox.run(arguments);
            assert!(run.status == 1 && run.err.contains("Compressed files are read-only"), "{run:?}");
            assert_eq!(&fs::read(sandbox.path().join(name))?, bytes);
        }
    }
    Ok(())
}

#[test]
fn plain_text_is_not_written_under_a_compressed_name() {
    let sandbox = Sandbox::with("f.pgn", GAME);
    assert_eq!(sandbox.run(&["convert", "f.pgn", "new.pgn.gz", "--to", "pgn"]).status, 1);
    assert_eq!(files_in(&sandbox), ["f.pgn"]);
}

#[test]
fn json_stays_json_in_place_whatever_its_name() {
    for name in ["f.json", "f.pgn"] {
        for arguments in [&["review", name, "-o", name][..], &["convert", name, name]] {
            let sandbox = Sandbox::with(name, JSON);
            assert_eq!(sandbox.run(arguments).status, 0);
            let written = sandbox.read(name);
            assert!(written.starts_with("{\"format\"") && written.contains("a } b"), "{written}");
            assert_eq!(sandbox.run(&["check", name]).out, format!("{name}: 2 games, none broken\n"));
        }
    }
}

#[test]
fn a_review_to_a_json_file_is_json() {
    let sandbox = Sandbox::with("f.pgn", GAME);
    assert_eq!(sandbox.run(&["review", "f.pgn", "-o", "out.json"]).status, 0);
    assert!(sandbox.read("out.json").starts_with("{\"format\"") && sandbox.read("out.json").contains("[%review"));
}

#[test]
fn a_script_or_a_fen_file_is_not_rewritten_in_place_without_its_comments() {
    let fen = "7k/8/6K1/8/8/8/8/1Q6 w - - 0 40";
    let (list, remarked) = (format!("{fen}\n{fen}\n# The end\n"), format!("{fen} # Mate in one\n"));
    for (name, text) in [("f.txt", "# From the club\ne4 e5\n"), ("f.fen", &list), ("f.fen", &remarked)] {
        let sandbox = Sandbox::with(name, text);
        for arguments in [&["review", name, "-o", name][..], &["convert", name, name]] {
            let run = sandbox.run(arguments);
            assert!(run.status == 1 && run.err.contains("Left as it was"), "{run:?}");
            assert_eq!(sandbox.read(name), text);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_given_as_standard_input_counts_as_in_place() {
    let text = format!("{GAME}\n1. Ke4 *\n");
    let sandbox = Sandbox::with("f.pgn", &text);
    assert_eq!(sandbox.shell("tabiya convert - f.pgn < f.pgn").status, 1);
    assert_eq!(sandbox.read("f.pgn"), text);
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_opened_is_only_added_to() {
    for line in [
        "tabiya convert a.pgn /dev/stdout --to pgn >> all.pgn",
        "tabiya convert a.pgn /dev/fd/3 --to pgn 3>> all.pgn",
        "ln -s /dev/stdout link.pgn; tabiya convert a.pgn link.pgn >> all.pgn",
        "tabiya review a.pgn -o /dev/stderr 2>> all.pgn",
        "{ echo '1. d4 *'; tabiya convert a.pgn /dev/stdout; echo '1. c4 *'; } > all.pgn",
    ] {
        let sandbox = Sandbox::with("a.pgn", GAME);
        sandbox.write("all.pgn", "1. d4 *\n");
        assert_eq!(sandbox.shell(line).status, 0, "{line}");
        let all = sandbox.read("all.pgn");
        assert!(all.starts_with("1. d4 *\n[Event ") && all.contains("[White \"Tal\"]"), "{line}: {all}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_not_added_to_while_it_is_read() {
    let sandbox = Sandbox::with("f.pgn", GAME);
    assert_eq!(sandbox.shell("tabiya convert f.pgn - >> f.pgn").status, 1);
    assert_eq!(sandbox.read("f.pgn"), GAME);
}

#[test]
fn long_comments_on_one_move_are_written_so_that_they_read_back() {
    for comment in ["word ".repeat(120_000), "x".repeat(600_000), "好\n".repeat(150_000)] {
        let sandbox = Sandbox::with("in.pgn", format!("1. e4 {{{comment}}} {{{comment}}} e5 *"));
        assert_eq!(sandbox.run(&["convert", "in.pgn", "out.pgn"]).status, 0);
        let [before, after] = ["in.pgn", "out.pgn"].map(|name| sandbox.run(&["convert", name, "-", "--to", "json"]));
        let moves = |json: &str| json.split_once("\"moves\"").map(|(_, moves)| moves.to_owned());
        assert!(after.status == 0 && moves(&after.out) == moves(&before.out), "{}", after.err);
    }
}

#[test]
fn a_game_that_would_not_read_back_is_refused_and_not_written() {
    let sandbox = Sandbox::with("in.json", JSON.replace("a } b", &"x".repeat(1_100_000)));
    let run = sandbox.run(&["convert", "in.json", "out.pgn"]);
    assert!(run.status == 1 && run.err.contains("could not be read back"), "{run:?}");
    assert_eq!(sandbox.run(&["check", "out.pgn"]).out, "out.pgn: 1 game, none broken\n");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_the_file_and_no_litter() {
    let text = format!("1. e4 {{{}}} *\n", "word ".repeat(10_000));
    let sandbox = Sandbox::with("f.pgn", &text);
    let run = sandbox.shell("ulimit -f 8; tabiya convert f.pgn f.pgn");
    assert!(run.status == 1 && run.err.contains("f.pgn: File too large"), "{run:?}");
    assert_eq!((sandbox.read("f.pgn"), files_in(&sandbox)), (text, vec!["f.pgn".to_owned()]));
}

#[cfg(unix)]
#[test]
fn the_workbench_outlives_a_save_past_the_limit_on_file_size() {
    let text = format!("1. e4 {{{}}} *\n", "word ".repeat(10_000));
    let sandbox = Sandbox::with("f.pgn", &text);
    let run = sandbox.shell("ulimit -f 8; printf 'end\\ne5\\nsave\\n' | tabiya plain f.pgn");
    assert!(run.status <= 1 && run.out.contains("File too large"), "{}", run.err);
    assert_eq!(sandbox.read("f.pgn"), text);
}
