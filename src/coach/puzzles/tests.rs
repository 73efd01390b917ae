use std::sync::atomic::AtomicBool;

use super::*;
use crate::chess::Color;

fn found(pgn: &str, side: Option<Color>) -> Vec<Game> {
    puzzles_in(&pgn.parse().unwrap(), side, &AtomicBool::new(false)).unwrap()
}

fn sans(game: &Game) -> String {
    Vec::from_iter(game.line_after(NodeId::ROOT).map(|node| game.san(node))).join(" ")
}

const MISSED_FORK: &str = "[FEN \"3q2k1/pp4pp/8/8/5N2/7P/PP3PP1/5RK1 b - - 0 1\"] 1... Kf8 2. a3 Kf7 *";

#[test]
fn a_missed_fork_ends_when_the_queen_is_taken() {
    let [puzzle] = &found(MISSED_FORK, None)[..] else { panic!("one puzzle") };
    assert!(sans(puzzle).starts_with("Ne6+ K") && sans(puzzle).contains(" Nxd8"), "{}", sans(puzzle));
    assert_eq!(puzzle.tag("Themes"), Some("fork endgame short"));
    assert_eq!(puzzle.notes(puzzle.end()).prose(), "In the game White missed this, and played a3.");
    assert!(found(MISSED_FORK, Some(Color::Black)).is_empty());
}

#[test]
fn a_position_with_two_answers_is_no_puzzle() {
    let after_blunder =
        |rooks: &str| found(&format!("[FEN \"3r2k1/5ppp/8/8/7q/8/5PPP/{rooks}4K1 b - - 0 1\"] 1... Rd3 *"), None);
    assert_eq!(after_blunder("RR").len(), 0);
    assert_eq!(after_blunder("RN").len(), 0, "the queen can block");
    let scholars = found("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", None);
    assert_eq!(Vec::from_iter(scholars.iter().map(sans)), ["Qxf7#"]);
}

#[test]
fn taking_back_is_no_puzzle() {
    assert!(found("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d4 exd4 6. Qxd4 Qxd4 7. Nxd4 *", None).is_empty());
}

#[test]
fn a_quiet_sacrifice_is_rated_far_above_a_mate_in_one() {
    let rating = |fen: &str, line: &str| {
        let game: Game = format!("[FEN \"{fen}\"] {line} *").parse().unwrap();
        difficulty::rating(&Solution { start: game.start_position(), line: game.moves().collect() })
    };
    let plain = rating("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "1. Ra8#");
    let hidden = rating("5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - 1 1", "1... Qg3 2. Qxg3 Ne2+ 3. Kh1 Nxg3+");
    assert!(plain < 900 && hidden > 1600, "{plain} {hidden}");
}

#[test]
fn the_built_in_puzzles_are_many_small_sound_and_spread() {
    let all = built_in_puzzles();
    assert!(all.len() >= 3000 && built_in::PACKED.len() < 300_000 && all.is_sorted_by_key(|it| it.rating));
    for puzzle in all {
        let game = puzzle.game().unwrap_or_else(|| panic!("{puzzle:?}"));
        let has_theme = |wanted| puzzle.themes.split(' ').any(|theme| theme == wanted);
        assert!(game.moves().count() % 2 == 1 && has_theme("mate") == game.end_position().is_checkmate(), "{puzzle:?}");
    }
    for band in (400..2200).step_by(200) {
        assert!(all.iter().filter(|it| (band..band + 200).contains(&it.rating)).count() >= 20, "{band}");
    }
    for theme in THEMES {
        assert!(all.iter().filter(|it| it.themes.split(' ').any(|own| own == theme)).count() >= 10, "{theme}");
    }
}
