use super::*;

/// Each mark is a move's number in half-moves from 1, and its `[%verdict]`. `pawns` has an evaluation for each move.
fn reviewed(moves: &str, pawns: &[f64], marks: &[(usize, &str)]) -> Game {
    let noted = |(index, (san, eval)): (usize, (&str, &f64))| {
        let mark = marks.iter().find(|mark| mark.0 == index + 1).map(|mark| format!("[%verdict {}]", mark.1));
        format!("{san} {{[%eval {eval}] {}}} ", mark.unwrap_or_default())
    };
    let moves: String = moves.split(' ').zip(pawns).enumerate().map(noted).collect();
    format!("{{[%review 2] [%eval 0]}} {moves} *").parse().unwrap()
}

fn named(game: &Game, findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|finding| game.numbered_san(finding.node)).collect()
}

#[test]
fn a_bishop_left_hanging_for_three_moves_counts_once() {
    let left = "blunder kind=hangingPiece loss=30 best=Bc4 reply=bxa6";
    let marks = [(3, left), (5, left), (7, "blunder kind=hangingPiece loss=35 best=Be2 reply=Nxa6")];
    let game = reviewed("e4 e5 Ba6 h6 h3 g6 g3 bxa6", &[0.0, 0.0, -4.0, 0.0, -4.0, 0.0, -4.5, -4.5], &marks);
    let faults = without_repeats(&game, findings(&game));
    assert_eq!((findings(&game).len(), named(&game, &faults), faults[0].loss), (3, vec!["2.Ba6".into()], 35.0));
}

#[test]
fn an_error_that_is_handed_straight_back_gives_way_to_one_that_lasts() {
    let marks = [
        (3, "mistake kind=positional loss=12 best=Nf3"),
        (4, "mistake kind=positional loss=12 best=Nf6"),
        (7, "blunder kind=hangingPiece loss=40 best=Nf3 reply=Nxg4"),
    ];
    let game = reviewed("e4 e5 a3 a6 h3 Nf6 Qg4 Nxg4", &[0.0, 0.0, -1.3, 0.0, 0.0, 0.0, -7.0, -7.0], &marks);
    assert_eq!(named(&game, &key_moments(&game, None)), ["4.Qg4"]);
    assert_eq!(named(&game, &key_moments(&game, Some(Color::Black))), ["2...a6"]);
}

#[test]
fn there_are_five_moments_at_most_in_the_order_of_the_game() {
    let best = ["h4", "h5", "Nf3", "Nf6", "g4", "g5", "Nh3", "Nh6"];
    let verdicts = (1..).zip(best).map(|(ply, best)| (ply, format!("blunder loss={} best={best}", 30 + ply)));
    let verdicts: Vec<(usize, String)> = verdicts.collect();
    let marks: Vec<(usize, &str)> = verdicts.iter().map(|(ply, words)| (*ply, words.as_str())).collect();
    let game = reviewed("a3 a6 b3 b6 c3 c6 d3 d6", &[0.0; 8], &marks);
    assert_eq!(named(&game, &key_moments(&game, None)), ["2...b6", "3.c3", "3...c6", "4.d3", "4...d6"]);
}

#[test]
fn the_story_says_who_left_the_known_lines() {
    let story = |moves: &str| {
        let game = reviewed(moves, &[0.2; 12], &[]);
        let story = Story::of(&game, Openings::built_in());
        assert!(story.moments.is_empty() && story.phases[0].0 == Phase::Opening);
        story.departure.unwrap().words(&game)
    };
    assert_eq!(story("e4 e5 Nf3 Nc6 Bb5 Rb8 a3"), "Ruy Lopez. Black left the named lines with 3...Rb8.");
    assert_eq!(story("Nf3 Nc6 e4 e5 Bb5"), "Ruy Lopez, to the end.");
}
