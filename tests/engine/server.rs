//! `tabiya uci`, as another program sees it.

use std::time::Duration;

fn replies(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let done = command.arg("uci").write_stdin(input).timeout(Duration::from_secs(60)).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap().lines().map(String::from).collect()
}

fn best_moves(input: &str) -> Vec<String> {
    replies(input).iter().filter_map(|line| Some(line.strip_prefix("bestmove ")?.to_owned())).collect()
}

#[test]
fn it_introduces_itself_and_its_options() {
    let replies = replies("\u{feff}uci\r\n\r\n  junk\tisready\r\n");
    for name in ["Hash", "Threads", "MultiPV", "UCI_Chess960", "Level type spin default 10"] {
        assert!(replies.iter().any(|line| line.starts_with(&format!("option name {name} "))), "{name}");
    }
    assert_eq!(replies[replies.len() - 2..], ["uciok", "readyok"]);
}

#[test]
fn every_go_gets_one_move() {
    let input = "go infinite\nisready\nsetoption name Threads value 2\ngo depth 2\nstop\nstop\ngo\nstop\ngo infinite\n";
    assert_eq!(best_moves(input).len(), 4);
    assert_eq!(best_moves("go infinite\nquit\ngo depth 1\n").len(), 1);
    assert_eq!(best_moves("go wtime -5 btime 0 winc 99999999999999999999999\n").len(), 1);
}

#[test]
fn castling_is_spelled_as_the_variant_asks() {
    let search = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1g1\n";
    assert_eq!(best_moves(&format!("{search}setoption name uci_chess960 value true\n{search}")), ["e1g1", "e1h1"]);
}

#[test]
fn bad_input_is_explained_and_gets_no_move() {
    let input = b"position startpos moves e2e4 e2e4\ngo depth 1\nposition fen 8/8\ngo depth 1\n\
        setoption name Hash value lots\n\xff\x1b[2J\nposition fen R5k1/5ppp/8/8/8/8/8/4K3 b\ngo depth 1\n";
    let text = replies(input).join("\n");
    for expected in ["Move 2, e2e4, is not legal", "Hash must be a whole number", "Unknown command", "score mate 0"] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
    assert!(text.matches("bestmove 0000").count() == 3 && !text.contains('\x1b'), "{text}");
}

#[test]
fn unknown_words_are_skipped_wherever_they_stand() {
    for position in [
        "position startpos please moves f2f3 e7e5 g2g4",
        "position new startpos moves f2f3 then e7e5 g2g4 now",
        "position fen rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2 thanks",
    ] {
        assert_eq!(best_moves(&format!("{position}\ngo quickly depth about 2 please\n")), ["d8h4"], "{position}");
    }
    let replies = replies("setoption now name MultiPV value 2 lines\ngo depth 1\n");
    assert!(replies.iter().any(|line| line.contains("multipv 2")), "{replies:?}");
}

#[test]
fn moves_that_cannot_be_placed_are_not_taken_for_unknown_words() {
    assert_eq!(
        best_moves("position startpos e2e4\ngo depth 1\nposition startpos moves Nf3\ngo depth 1\n"),
        ["0000"; 2]
    );
}

#[test]
fn illegal_searchmoves_are_skipped() {
    assert_eq!(best_moves("go searchmoves e2e5 junk h2h3 a1a1 depth 2\n"), ["h2h3"]);
    assert_ne!(best_moves("go depth 2 searchmoves e2e5\n"), ["0000"]);
}

#[test]
fn a_rating_limits_the_strength_only_when_asked_and_the_likeliest_move_is_always_the_same() {
    let moves = |options: &str| {
        let searches = "position startpos moves e2e4 e7e5 g1f3\ngo depth 1\n".repeat(30);
        let input = format!("setoption name UCI_Elo value 400\n{options}\n{searches}");
        std::collections::HashSet::<String>::from_iter(best_moves(&input))
    };
    let limited = "setoption name UCI_LimitStrength value true";
    assert!(moves(limited).len() > 2);
    assert_eq!(moves(&format!("{limited}\nsetoption name Likeliest value true")), ["b8c6".to_owned()].into());
    assert!(replies("setoption name UCI_Elo value 400\ngo depth 9\n").iter().any(|line| line.contains("depth 9 ")));
}

#[test]
fn a_pondering_search_is_answered_only_after_ponderhit_and_names_the_reply_expected() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut engine = Command::new(env!("CARGO_BIN_EXE_tabiya"))
        .arg("uci")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut lines) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut next = |words: &str| {
        lines.by_ref().flatten().find(|line| line.contains(words) || line.starts_with("bestmove")).unwrap()
    };
    writeln!(input, "setoption name Ponder value true\ngo ponder movetime 1").unwrap();
    assert!(next("depth 10 ").starts_with("info"));
    writeln!(input, "ponderhit").unwrap();
    assert!(next("bestmove").contains(" ponder "));
    drop(input);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn tables_are_used_and_a_folder_without_any_is_explained() {
    let with = |folder: &str| {
        replies(format!("setoption name SyzygyPath value {folder}\nposition fen 8/8/8/3k4/8/8/8/R3K3 w\ngo depth 1\n"))
            .join("\n")
    };
    assert!(with(crate::tablebases::TABLES).contains("score cp 10000"));
    let text = with(concat!(env!("CARGO_MANIFEST_DIR"), "/src"));
    assert!(text.contains("no Syzygy tables") && !text.contains("bestmove 0000"), "{text}");
}
