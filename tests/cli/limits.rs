//! Just inside each limit a game is read; just past it the game is refused, and the next one is not.

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_limit(limit: usize, game: impl Fn(usize) -> String) {
    let text =
        [game(limit), game(limit + 1), "1. e4".into()].map(|moves| format!("[Event \"x\"]\n{moves} *\n\n")).concat();
    let run = Sandbox::with("in.pgn", text).run(&["check", "in.pgn"]);
    assert_eq!(run.out, "in.pgn: 3 games, 1 broken\n", "{}", run.err);
    assert!(run.err.contains(&format!("limit of {limit} ")) && run.err.contains("(game 2)"), "{}", run.err);
}

/// Each variation is an alternative to the second move of the one around it.
fn nested(depth: usize) -> String {
    let cycle = ["Nf3", "Nf6", "Ng1", "Ng8"];
    let variations: String =
        (0..depth).map(|level| format!("({} {} ", cycle[level % 4], cycle[(level + 1) % 4])).collect();
    format!("Nf3 {variations}{}", ")".repeat(depth))
}

#[test]
fn nesting() {
    assert_limit(10_000, nested);
}

#[test]
fn the_deepest_tree_survives_json() {
    let sandbox = Sandbox::with("in.pgn", nested(10_000));
    assert_eq!(sandbox.run(&["convert", "in.pgn", "out.json"]).status, 0);
    assert_eq!(sandbox.run(&["convert", "out.json", "out.pgn"]).status, 0);
    assert_eq!(sandbox.run(&["check", "out.pgn", "--json"]).rows()[0]["nodes"], 20_001);
}

#[test]
fn alternatives() {
    assert_limit(500, |count| format!("e4 {}", "(d4)".repeat(count)));
    assert_limit(500, |count| format!("e4 {}{}", "(d4".repeat(count), ")".repeat(count)));
}

#[test]
fn comment_length() {
    assert_limit(1 << 20, |length| format!("e4 {{{}}}", "a".repeat(length)));
    assert_limit(1 << 20, |length| format!("{{{}}} [A \"b\"] e4", "a".repeat(length)));
}

#[test]
fn moves() {
    assert_limit(1_000_000, |count| ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(count).collect());
}

#[test]
fn tags() {
    assert_limit(10_000, |count| "[A \"b\"]".repeat(count - 1));
    assert_limit(1 << 16, |length| format!("[A \"{}\"]", "b".repeat(length - 5)));
}

#[test]
fn word_length_and_game_size() {
    for (length, limit) in [(256, 255), (65 << 20, 64 << 20)] {
        let text = format!("[Event \"x\"]\n{} *\n\n[Event \"y\"]\n1. e4 *", "z".repeat(length));
        let run = Sandbox::new().pipe(text.as_bytes(), &["check", "-", "--json"]);
        assert!(run.err.contains(&format!("limit of {limit} bytes")), "{}", run.err);
        assert_eq!((&run.rows()[1]["line"], &run.rows()[1]["plies"]), (&4.into(), &1.into()));
    }
}

#[test]
fn json_has_the_same_limits() {
    let list = |item: &str, count: usize| vec![item; count].join(",");
    let cases: [(usize, &dyn Fn(usize) -> String); 3] = [
        (10_000, &|count| format!(r#""tags":[{}]"#, list(r#"["A","b"]"#, count))),
        (500, &|count| format!(r#""moves":[{}]"#, list(r#"{"after":0,"san":"e4"}"#, count + 1))),
        (255, &|length| format!(r#""moves":[{{"san":"{:length$}"}}]"#, "e4")),
    ];
    for (limit, fields) in cases {
        let text = format!(r#"{{"version":1,"games":[{{{}}},{{{}}},{{}}]}}"#, fields(limit), fields(limit + 1));
        let run = Sandbox::with("in", text).run(&["check", "in"]);
        assert_eq!(run.out, "in: 3 games, 1 broken\n", "{}", run.err);
        assert!(run.err.contains(&format!("limit of {limit} ")) && run.err.contains("(game 2)"), "{}", run.err);
    }
}
