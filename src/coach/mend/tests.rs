use super::*;
use crate::game::files::{ReadGame, Reader};

const CENTURY: &str = include_str!("../../../assets/games/century.pgn");

fn read(text: &str) -> ReadGame {
    Reader::new(text.as_bytes()).unwrap().next().unwrap().unwrap().read()
}

fn sheet(read: &ReadGame) -> Option<Scoresheet> {
    Scoresheet::new(&read.game, &read.written_moves)
}

fn repairs(text: &str) -> Vec<Repair> {
    sheet(&read(text)).expect(text).repairs()
}

/// Damages the moves of a famous game, and gives the description of the repair that restores its last position.
fn mended(slips: &[(&str, &str)]) -> String {
    let game = read(CENTURY).game;
    let mut text = game.line_after(NodeId::ROOT).map(|node| game.san(node) + " ").collect::<String>();
    for (right, wrong) in slips {
        assert!(text.contains(right), "{right}");
        text = text.replacen(right, wrong, 1);
    }
    let broken = read(&format!("[Event \"Club\"]\n\n1. {text} *"));
    let sheet = sheet(&broken).unwrap();
    let found = sheet.repairs();
    let is_true =
        |repair: &&Repair| sheet.apply(repair, &broken.game).end_position().board() == game.end_position().board();
    found.iter().take(3).find(is_true).unwrap_or_else(|| panic!("{slips:?}: {found:#?}")).description.clone()
}

#[test]
fn each_kind_of_slip_is_found_and_named() {
    for (right, wrong, description) in [
        ("Nbd7", "Nfd7", "8...Nfd7 should be Nbd7 (the other knight)"),
        ("Nbd7", "Nd7", "8...Nd7 should be Nbd7 (it must say which knight)"),
        ("Rfe8+", "Rae8+", "16...Rae8+ should be Rfe8+ (the other rook)"),
        ("Nb6", "Nb8", "9...Nb8 should be Nb6 (a misread square)"),
        ("bxc3", "bxd3", "13.bxd3 should be bxc3 (a misread square)"),
        ("Bg4", "Ng4", "10...Ng4 should be Bg4 (a misread piece)"),
        ("O-O", "O-O-O", "4...O-O-O should be O-O (castling on the other side)"),
        ("Qa3", "Qa9", "\"Qa9\" should be 12.Qa3"),
        ("Bg7 ", "", "3...Bg7 was left out"),
        ("Rd1 Nb6 ", "", "9.Rd1 Nb6 were left out"),
        ("Qc5 ", "Qc5 Qc5 ", "\"Qc5\" at move 10 was written twice"),
        ("Bf4 d5 ", "Bf4 d5 Bf4 d5 ", "\"Bf4\" and \"d5\" at move 6 were written twice"),
        ("Qb3 dxc4", "dxc4 Qb3", "The order should be 6.Qb3 dxc4"),
        ("Qb3 dxc4 Qxc4", "Qxc4 dxc4 Qb3", "The order should be 6.Qb3 dxc4 7.Qxc4"),
    ] {
        assert_eq!(mended(&[(right, wrong)]), description);
    }
}

#[test]
fn separate_slips_are_found_together() {
    assert_eq!(
        mended(&[("Nbd7", "Nfd7"), ("Qa3", "Qa2"), ("Ne5", "Ne4")]),
        "8...Nfd7 should be Nbd7 (the other knight); 12.Qa2 should be Qa3 (a misread square); \
         34.Ne4 should be Ne5 (a misread square)"
    );
}

/// The game that the likeliest repair makes.
fn repaired(text: &str) -> Game {
    let broken = read(text);
    let sheet = sheet(&broken).unwrap();
    sheet.apply(&sheet.repairs()[0], &broken.game)
}

#[test]
fn a_repair_keeps_the_tags_notes_variations_and_result() {
    let right = "[White \"A\"]\n\n{Round one} 1. e4 e5 (1... c5 {Sicilian}) 2. Nf3 Nc6! {Solid} 3. Bb5 {Pins} (3. d4 exd4) \
        a6 (3... Nf6 {Berlin}) 4. Ba4 $1 {[%clk 0:10:00] Back} Nf6 5. O-O Be7 ({Or} 5... Nxe4 {Open} (5... b5) 6. d4) \
        6. Re1 b5 7. Bb3 {Adjourned} 1-0";
    for (sound, slip) in [("Bb5", "Bb6"), ("Bb5", "Bc4"), ("5. O-O", "5. O-O O-O")] {
        assert_eq!(repaired(&right.replace(sound, slip)), read(right).game, "{slip}");
    }
}

#[test]
fn notes_that_lose_their_place_stay_as_words() {
    let text = "[White \"A\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 (3... Bc5 4. Bxf7+ {[%clk 0:01:00] Wild}) 4. Ba4 Nf6 Nf6 {Twice} \
        5. O-O (5. Zz9) Be7 6. Re1 b5 7. Bb3 *";
    let game = repaired(text);
    let comments: Vec<&str> = game.line_after(NodeId::ROOT).map(|node| game.notes(node).comment.as_str()).collect();
    assert_eq!(comments[5..9], ["(3... Bc5 4. Bxf7+ [clk 0:01:00] Wild)", "", "Twice", "(5. Zz9)"]);
}

#[test]
fn a_sheet_may_be_spelled_as_moves_are_typed() {
    for text in
        ["e4 e5 nf3 nc6 bc4 a6 ba4 nf6 oo be7 re1 b5 bb3 d6", "e4 e5 Nf3 Nc6 Bc4 a6 Ba4 g8-f6 0-0 f8e7 Re1! b5 Bb3 d6"]
    {
        assert_eq!(repairs(text)[0].description, "3.Bc4 should be Bb5 (a misread square)", "{text}");
    }
    let small = "[White \"A\"]\n\n1. e4 e5 2. Nf3 Nc6 3. bb5 a6 4. bxc6 bxc6 *";
    assert_eq!(repaired(small), read(&small.replace("bb5", "Bb5").replacen("bxc6", "Bxc6", 1)).game);
}

#[test]
fn only_a_broken_main_line_is_a_sheet() {
    for text in ["[Event \"?\"]\n\n1. e4 e5 *", "[Event \"?\"]\n\n1. e4 e5 (1... e4) *", "[Event \"?\"]\n\n1. e4 {open"]
    {
        assert_eq!(sheet(&read(text)), None, "{text}");
    }
}

#[test]
fn nonsense_ends_within_the_budget_with_no_repair() {
    assert_eq!(repairs(&format!("[Event \"?\"]\n\n1. e4 {} *", "Qxh9 Kb5 ".repeat(200))), []);
}

#[test]
fn a_gap_in_the_numbers_of_a_legal_game_is_filled_with_likely_moves() {
    let found = repairs("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 5. O-O Be7 6. Re1 d6 *");
    assert!(found[0].description.ends_with("were left out") && found[0].moves.len() == 12, "{found:#?}");
    assert!((5..=6).contains(&found[0].untouched), "{found:#?}");
}

#[test]
fn a_gap_in_the_numbers_shows_where_the_slip_is() {
    // With no gap, the likeliest slip would be a misread square.
    let found = repairs("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 4. Ba4 Nf6 5. O-O Nxe4 6. d4 Nd6 *");
    assert!(found[0].description.starts_with("3.Bb5 ") && found[0].description.ends_with("left out"), "{found:#?}");
    let found = repairs("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ba4 Nf6 4. O-O Nxe4 5. d4 Nd6 *");
    assert!(found[0].description.starts_with("3.Ba4 should be"), "{found:#?}");
}

#[test]
fn kings_that_tell_an_electronic_board_the_result_were_never_played() {
    let start = "[FEN \"8/5p2/4k1p1/7p/5P1P/3K2P1/8/R7 w - - 0 50\"]";
    for ending in ["51. Ke4 Kd5 1-0", "51. Kd4 Ke5 0-1", "51. Ke4 Ke5 1/2-1/2", "51. Kd5 1-0"] {
        let found = repairs(&format!("{start} 50. Ra5 f6 {ending}"));
        assert!(found[0].description.contains("to show the result"), "{ending}: {found:#?}");
    }
}

#[test]
fn a_repair_keeps_the_result_of_a_typed_sheet() {
    assert_eq!(repaired("e4 e5 nf3 nc6 bc4 a6 ba4 nf6 oo\n0-1").tag("Result"), Some("0-1"));
}

#[test]
fn a_gap_of_two_whole_turns_is_filled() {
    let found = repairs("[Event \"?\"]\n\n1. d4 d5 2. c4 e6 5. e3 Be7 6. Nf3 h6 *");
    assert!(found[0].description.ends_with("were left out") && found[0].moves.len() == 12, "{found:#?}");
}

#[test]
fn a_missing_move_of_blacks_is_found_on_a_sheet_with_no_tags() {
    let found = repairs("1. e4 e5 2. Nf3 3. Bb5 a6 4. Ba4 Nf6 5. O-O");
    assert_eq!(found[0].description, "2...Nc6 was left out");
}
