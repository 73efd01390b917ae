//! What `show`, `replay`, `check` and `convert` promise beyond reading a file.

use serde_json::json;

use crate::sandbox::Sandbox;

const THREE_GAMES: &str =
    "[White \"A\"]\n\n1. e4 {best} (1. d4) *\n\n[White \"B\"]\n\n1. e5 *\n\n[White \"C\"]\n\n1. c4 $1 *\n";

#[test]
fn a_broken_game_is_named_by_file_and_line_and_the_others_are_converted() {
    let sandbox = Sandbox::with("in.pgn", THREE_GAMES);
    let checked = sandbox.run(&["check", "in.pgn"]);
    assert_eq!((checked.status, checked.out.as_str()), (1, "in.pgn: 3 games, 1 broken\n"));
    assert!(checked.err.starts_with("in.pgn:7: 1.e5: "), "{checked:?}");
    assert_eq!(sandbox.run(&["convert", "in.pgn", "out.json"]).status, 1);
    assert_eq!(sandbox.run(&["check", "out.json"]).out, "out.json: 2 games, none broken\n");
}

#[test]
fn a_missing_file_does_not_stop_the_next() {
    let run = Sandbox::with("b.pgn", "1. e4 *").run(&["check", "a.pgn", "b.pgn"]);
    assert_eq!((run.status, run.out.as_str()), (1, "b.pgn: 1 game, none broken\n"));
    assert!(run.err.starts_with("a.pgn: "));
}

#[test]
fn convert_says_what_the_format_drops() {
    let sandbox = Sandbox::with("in.pgn", THREE_GAMES);
    let told = |format| sandbox.run(&["convert", "in.pgn", "-", "--to", format, "--game", "1"]).err;
    assert_eq!(told("txt"), "The move script format dropped variations and comments\n");
    assert_eq!(told("fen"), "The FEN format dropped moves, variations, comments and the players\n");
    assert_eq!(told("json") + &told("pgn"), "");
    assert!(sandbox.run(&["convert", "in.pgn", "out.txt"]).err.contains("it dropped 1 game"));
}

#[test]
fn a_file_converts_in_place_unless_that_would_lose_a_game() {
    let sandbox = Sandbox::with("in.pgn", THREE_GAMES);
    assert_eq!(sandbox.run(&["convert", "in.pgn", "./in.pgn"]).status, 1);
    assert_eq!(sandbox.run(&["convert", "missing.pgn", "in.pgn"]).status, 1);
    assert_eq!(sandbox.pipe(b"", &["convert", "-", "in.pgn"]).status, 1);
    assert_eq!(sandbox.read("in.pgn"), THREE_GAMES);
    sandbox.write("in.pgn", "e2e4 e7e5");
    assert_eq!(sandbox.run(&["convert", "in.pgn", "in.pgn"]).status, 0);
    assert!(sandbox.read("in.pgn").ends_with("\n1. e4 e5 *\n"));
}

#[test]
fn an_output_whose_format_is_unknown_is_wrong_usage() {
    assert_eq!(Sandbox::with("in.pgn", "1. e4 *").run(&["convert", "in.pgn", "out.doc"]).status, 2);
}

#[test]
fn many_games_from_a_pipe_keep_their_order_and_lines() {
    let games: String =
        (1..=6000).map(|round| format!("[Round \"{round}\"]\r\n\r\n1. e4 {{a [note]}} e5 1-0\r\n\r\n")).collect();
    let rows = Sandbox::new().pipe(games.as_bytes(), &["check", "-", "--json"]).rows();
    assert_eq!(rows.len(), 6000);
    for (index, row) in rows.iter().enumerate() {
        let wanted = json!([index + 1, 4 * index + 1, {"Round": (index + 1).to_string(), "Result": "1-0"}]);
        assert_eq!(json!([row["game"], row["line"], row["tags"]]), wanted);
    }
}

#[test]
fn what_show_prints_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", sandbox.run(&["show", "--moves", "e4 e6 Ke2 a6 e5 d5"]).out);
    let fen = "rnbqkbnr/1pp2ppp/p3p3/3pP3/8/8/PPPPKPPP/RNBQ1BNR w kq d6 0 1";
    sandbox.run(&["show", "board.txt", "--json"]).assert_row(0, &json!({"fen": fen}));
}

#[test]
fn show_picks_a_game_and_takes_values_from_the_settings() {
    let sandbox = Sandbox::with("in.pgn", THREE_GAMES);
    sandbox.write("tabiya/config.toml", "[values]\nqueen = 9\n");
    let run = sandbox.run(&["show", "in.pgn", "--game", "3", "--moves", "e5", "--json"]);
    run.assert_row(0, &json!({"moves": ["c4", "e5"], "material": {"white": 40}}));
    assert_eq!(
        sandbox.run(&["show", "in.pgn", "--game", "4"]).err,
        "in.pgn: There is no game 4: the file has 3 games\n"
    );
}

#[test]
fn a_scripts_moves_are_free_under_free() {
    let run = Sandbox::with("s.txt", "White: Qa1\nBlack: Rh7\na1 h7\n")
        .run(&["show", "s.txt", "--free", "--moves", "h7b2", "--json"]);
    run.assert_row(0, &json!({"fen": "8/8/8/8/8/8/1Q6/8 w - - 0 1", "moves": ["h7b2"]}));
}

#[test]
fn replay_goes_as_far_as_the_bad_move() {
    let run = Sandbox::with("s.txt", "e2 e4  e7 e5  # so far so good\nKe3\n").run(&["replay", "s.txt"]);
    assert!(
        run.status == 1 && run.out.starts_with("1. e4\n1... e5\n") && run.err.starts_with("s.txt:2: 2.Ke3: "),
        "{run:?}"
    );
}

#[test]
fn a_files_escapes_never_reach_the_terminal() {
    let sandbox = Sandbox::with("in.pgn", "[White \"\x1b[2J\u{9b}\"]\n\n1. e4 z\u{9b}2J *");
    for run in [sandbox.run(&["check", "in.pgn", "--json"]), sandbox.run(&["replay", "in.pgn"])] {
        assert!(run.status == 1 && !(run.out + &run.err).contains(['\x1b', '\u{9b}']));
    }
}
