//! Files of positions as people save them: FEN, EPD and tables of puzzles.

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const ROOK: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - -";
const QUEEN: &str = "7k/8/6K1/8/8/8/8/1Q6 w - - 3 40";

fn convert(text: &str, format: &str) -> Run {
    Sandbox::new().pipe(text.as_bytes(), &["convert", "-", "-", "--to", format])
}

#[test]
fn headings_labels_and_columns_around_positions_are_no_positions() {
    for written in [
        format!("FEN\n{ROOK}\n{QUEEN}\n"),
        format!("Mates in one\n============\n\nWhite to move\n{ROOK}\n\nPuzzle 2\n{QUEEN}\n"),
        format!("[Week 1]\n{ROOK}\nWeek2\n{QUEEN}\n"),
        format!("; Mates\n{ROOK}\n[fen]{QUEEN}[/fen]\n"),
        format!("1. {ROOK}\n2) {QUEEN}\n"),
        format!("fen,name\n\"{ROOK}\",Rook\n{QUEEN},Queen\n"),
        format!("name;fen\nRook;{ROOK}\nQueen;{QUEEN}\n"),
        format!("```\n{ROOK}\n{QUEEN}\n```\n"),
    ] {
        let run = convert(&written, "fen");
        assert_eq!((run.out, run.status), (format!("{ROOK} 0 1\n{QUEEN}\n"), 0), "{written}\n{}", run.err);
    }
}

#[test]
fn a_heading_becomes_the_comment_of_its_position() {
    assert!(convert(&format!("Mate in one\n{QUEEN}\n"), "pgn").out.contains("{Mate in one} *"));
    assert!(convert(&format!("Mate in one\n{QUEEN}\n40. Qb8#"), "pgn").out.contains("{Mate in one} 40. Qb8#"));
}

#[test]
fn a_spoilt_position_is_never_taken_for_a_heading() {
    let run = convert(&format!("{ROOK}\nrnbqkbnr/pppppppp/8/8 w\n{QUEEN}\n"), "fen");
    assert!(run.status == 1 && run.err.contains(":2: "), "{run:#?}");
}

#[test]
fn castling_rights_of_which_any_does_not_fit_are_standard_chess() {
    for (placement, written, kept) in [
        ("r4rk1/8/8/8/8/8/8/R5K1", "HQhq", "-"),
        ("r4rk1/8/8/8/8/8/8/R4RK1", "HAha", "-"),
        ("r4rk1/8/8/8/8/8/8/R3K2R", "HAha", "KQ"),
        ("r4rk1/8/8/8/8/8/8/R4RK1", "KQkq", "-"),
    ] {
        let run = convert(&format!("[FEN \"{placement} w {written} - 0 1\"] *"), "pgn");
        assert!(run.out.contains(&format!("{placement} w {kept} -")) && !run.out.contains("Variant"), "{run:#?}");
    }
}

#[test]
fn a_variant_tag_keeps_the_rights_that_fit_chess960() {
    let run = convert("[Variant \"Chess960\"] [FEN \"r4rk1/5p2/8/8/8/8/8/R5K1 w HQhq - 0 1\"] 1. O-O-O *", "pgn");
    assert!(run.status == 0 && run.out.contains("1. O-O-O"), "{run:#?}");
}

#[test]
fn epd_is_written_back_with_its_operations() {
    let line = format!("{ROOK} bm Ra8#; c0 \"not; id this\"; id \"Mates; test 1\"; fmvn 12;\n");
    let sandbox = Sandbox::with("in.epd", &line);
    sandbox.run(&["convert", "in.epd", "between.pgn"]);
    assert!(sandbox.read("between.pgn").contains("[Event \"Mates; test 1\"]"));
    sandbox.run(&["convert", "between.pgn", "out.epd"]);
    assert_eq!(sandbox.read("out.epd"), line);
}

#[test]
fn a_game_is_written_to_epd_as_four_fields_and_operations() {
    let run = convert(&format!("[Event \"Cup\"] [FEN \"{QUEEN}\"] 40. Qb7 {{The \"quiet\" way}} *"), "epd");
    assert_eq!(run.out, "7k/1Q6/6K1/8/8/8/8/8 b - - c0 \"The 'quiet' way\"; id \"Cup\"; hmvc 4; fmvn 40;\n");
    assert_eq!(convert(&run.out, "fen").out, "7k/1Q6/6K1/8/8/8/8/8 b - - 4 40\n");
}

#[test]
fn each_row_of_a_table_of_puzzles_is_a_game() {
    let rows =
        "a1,6k1/p4ppp/8/8/8/8/8/R3R1K1 b - - 0 1,a7a6 e1e8,600\nb2,6k1/8/6K1/8/8/8/8/1Q6 b - - 0 1,g8h8 b1b8,700\n";
    for header in ["", "My puzzles\nPuzzleId,FEN,Moves,Rating\n"] {
        let sandbox = Sandbox::with("puzzles.csv", format!("{header}{rows}```\n"));
        assert_eq!(sandbox.run(&["find", "puzzles.csv", "--count"]).out, "2\n");
        let found = sandbox.run(&["find", "puzzles.csv", "--material", "KQ v K"]).out;
        assert!(found.contains("Puzzle b2") && found.contains("2. Qb8#") && !found.contains("Puzzle a1"), "{found}");
    }
}

#[test]
fn json_may_stand_in_a_code_block() {
    let fenced = format!("```json\n{}```\n", convert(QUEEN, "json").out);
    Sandbox::new().pipe(fenced.as_bytes(), &["show", "-", "--json"]).assert_row(0, &json!({"fen": QUEEN}));
}
