use super::*;
use crate::coach::training::Filter;
use crate::game::Content;

fn content(pgn: &str) -> Content {
    Content::Game(pgn.parse().expect("a game"))
}

fn text(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.replace(['\u{a0}', '\u{202f}'], " ")).collect()
}

/// The blocks as lines: `>` for each level of variation, `*` for the main line, and a diagram's caption in brackets.
fn lines(pgn: &str) -> Vec<String> {
    let line = |block: &Block| match block {
        Block::Paragraph(moves) if moves.is_main_line() => format!("*{}", text(&moves.spans)),
        Block::Paragraph(paragraph) => ">".repeat(paragraph.depth) + &text(&paragraph.spans),
        Block::Diagram(diagram) => format!("[{}]", diagram.caption),
        Block::Subheading(_) | Block::Table(_) => panic!("a game has neither"),
    };
    Chapter::of(&content(pgn), false).blocks.iter().map(line).collect()
}

fn captions(pgn: &str) -> Vec<String> {
    lines(pgn).into_iter().filter(|line| line.starts_with('[')).collect()
}

fn tasks(pgn: &str, filter: &Filter) -> Vec<Task> {
    Task::all_in(&content(pgn), filter, None).map(|(task, _)| task).collect()
}

const REVIEWED: &str = r#"[White "Ann"][Black "Ben"][Result "1-0"] {[%review 1] [%eval 0.2]}
    1. e4 {[%eval 0.2] [%clk 0:03:00]} e5 {[%eval 0.2]} 2. Bc4 {[%eval 0.1]} Nc6 {[%eval 0.1]} 3. Qh5 {[%eval -0.2]}
    Nf6?? {[%eval #1] [%verdict blunder kind=mate loss=49.0 best=g6 reply=Qxf7#] Nf6 allows Qxf7#.}
    (3... g6 {[%better 2:0]} 4. Qf3) 4. Qxf7# 1-0"#;

#[test]
fn comments_and_variations_interrupt_the_main_line_which_resumes_with_its_number() {
    assert_eq!(
        lines("1. e4 {Best by test. [#]} e5 (1... c5 {Sharp.} 2. Nf3) 2. Nf3! $14 Nc6 1/2-1/2"),
        ["*1.e4", "Best by test.", "[After 1.e4]", "*1...e5", ">1...c5 Sharp. 2.♘f3", "*2.♘f3! ⩲ ♘c6 ½–½"]
    );
}

#[test]
fn a_short_variation_inside_another_is_in_parentheses_and_a_branching_one_is_indented() {
    assert_eq!(
        lines("1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4 (2. Nf3 Nf6 (2... c5)) e6) *")[2..],
        [">1.d4 d5 (1...f5 2.g3) 2.c4", ">>2.♘f3 ♘f6 (2...c5)", ">2...e6"]
    );
}

#[test]
fn variations_nested_thousands_deep_are_all_told() {
    let mut game = Game::default();
    let mut node = NodeId::ROOT;
    for (main, side) in [("e3", "Nf3"), ("e6", "Nf6"), ("e3", "Ng1"), ("e6", "Ng8")].into_iter().cycle().take(8000) {
        let [main, side] = [main, side].map(|san| game.position(node).parse_move(san).expect("a move"));
        game.add_move(node, main).expect("legal");
        node = game.add_move(node, side).expect("legal");
    }
    let moves = |block: &Block| match block {
        Block::Paragraph(paragraph) => paragraph.spans.iter().filter(|span| span.node.is_some()).count(),
        _ => 0,
    };
    assert_eq!(Chapter::of(&Content::Game(game), false).blocks.iter().map(moves).sum::<usize>(), 16_000);
}

#[test]
fn a_review_is_printed_without_its_commands_and_with_a_diagram_before_the_blunder() {
    assert_eq!(
        lines(REVIEWED),
        [
            "*1.e4 e5 2.♗c4 ♘c6 3.♕h5",
            "[After 3.♕h5]",
            "*3...♘f6??",
            "♘f6 allows ♕xf7#.",
            ">3...g6 4.♕f3",
            "*4.♕xf7# 1–0"
        ]
    );
}

#[test]
fn a_game_with_no_key_moment_ends_with_its_last_position() {
    assert_eq!(lines("1. f3 e5 2. g4 Qh4# 0-1"), ["*1.f3 e5 2.g4 ♕h4# 0–1", "[After 2...♕h4#]"]);
}

#[test]
fn an_unusual_start_has_a_diagram() {
    assert_eq!(
        lines(r#"[FEN "k7/4P3/8/8/8/8/8/K7 b - - 0 40"] 40... Kb7 41. e8=Q *"#),
        ["[Black to move]", "*40...♔b7 41.e8♕"]
    );
}

#[test]
fn every_way_of_asking_for_a_diagram_gives_one() {
    let pgn = "1. e4 {Diagram [#]} e5 $201 2. Nf3 ({[#] Or} 2. f4 {[#][#]}) Nc6 $220 *";
    assert_eq!(captions(pgn), ["[After 1.e4]", "[After 1...e5]", "[After 1...e5]", "[After 2.f4]", "[After 2...♘c6]"]);
    assert!(!lines(pgn).concat().contains(['#', '$', 'D']));
}

#[test]
fn only_moves_in_a_comment_get_figurines() {
    assert_eq!(
        lines("1. e4 {Not 1.Nf3, Bad1 or Rd8xd1+ (O-O; exd8=N), says Bob of B12, Q1 and Ra10.} *")[2],
        "Not 1.♘f3, ♗ad1 or ♖d8xd1+ (0–0; exd8♘), says Bob of B12, Q1 and Ra10."
    );
}

#[test]
fn comments_with_the_piece_letters_of_another_language_keep_them() {
    assert_eq!(lines("1. e4 {Puis Cf3 et Rf1.} *")[2], "Puis Cf3 et Rf1.");
}

#[test]
fn a_wrapped_comment_is_joined_and_its_paragraphs_are_kept() {
    assert_eq!(lines("1. e4 {One that\nwraps.\nTwo\n\nThree} *")[2..], ["One that wraps.", "Two", "Three"]);
}

#[test]
fn text_loses_control_codes_and_has_its_accents_composed() {
    assert_eq!(clean(" Re\u{301}ti\x1b[2J\u{202e}\t\u{200b} x "), "Réti[2J x");
}

#[test]
fn the_heading_says_what_is_known_and_no_more() {
    let tags = r#"[White "Ann"][Black "Ben"][BlackElo "1500"][Event "Open"][Site "https://example.org"][Round "?"]"#;
    let heading = Chapter::of(&content(&format!(r#"{tags}[Date "2024.03.??"] 1. e4 c5 *"#)), false).heading;
    let said = [heading.title, heading.occasion, heading.remarks.concat()].map(|line| line.replace('\u{a0}', " "));
    assert_eq!(said[..2], ["Ann – Ben (1500)", "Open, March 2024"]);
    assert!(said[2].starts_with("Sicilian") && said[2].ends_with("(B20)"), "{said:?}");
}

#[test]
fn flipping_turns_the_side_that_the_orientation_tag_names() {
    let side = |is_flipped| Chapter::of(&content(r#"[Orientation "Black"] 1. e4 *"#), is_flipped).start.bottom_side;
    assert_eq!([side(false), side(true)], [Color::Black, Color::White]);
}

#[test]
fn a_mistake_becomes_a_task_that_is_seen_from_the_side_that_made_it() {
    let [task] = &tasks(REVIEWED, &Filter::default())[..] else { panic!("one task") };
    assert_eq!((task.solver, task.diagram.scene.bottom_side), (Color::Black, Color::Black));
    assert_eq!(task.prompt, "Black played 3...♘f6 here, a blunder. Find a better move.");
    assert_eq!(text(&task.answer), "3...g6 4.♕f3 In the game: ♘f6 allows ♕xf7#.");
}

#[test]
fn mistakes_of_another_theme_are_left_out() {
    let count = |theme: &str| tasks(REVIEWED, &Filter { theme: Some(theme.into()), ..Filter::default() }).len();
    assert_eq!([count("blunder"), count("fork")], [1, 0]);
}

#[test]
fn a_marked_position_becomes_a_task_without_the_comment_that_would_give_it_away() {
    let [task] = &tasks("1. f3 e5 2. g4 {[#] Mate follows. [%cal Rd8h4]} Qh4# 0-1", &Filter::default())[..] else {
        panic!("one task")
    };
    assert_eq!((task.prompt.as_str(), text(&task.answer).as_str()), ("", "2...♕h4#"));
    assert_eq!(task.diagram.scene.marks, []);
}

#[test]
fn the_answer_starts_with_the_right_move_even_if_a_wrong_one_is_the_main_line() {
    let found = tasks(r#"[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"] {Mate.} 1. Rh7? (1. Rh8#) *"#, &Filter::default());
    assert_eq!(text(&found[0].answer), "1.♖h8# (1.♖h7?)");
}

#[test]
fn a_puzzle_that_starts_with_the_other_sides_move_shows_the_position_after_it() {
    let found = tasks(r#"[Orientation "black"] 1. f3 e5 *"#, &Filter::default());
    assert_eq!(found[0].diagram.scene.pieces, *"1. f3 *".parse::<Game>().expect("a game").end_position().board());
}

#[test]
fn the_best_moves_of_an_epd_line_are_its_answer_and_not_its_prompt() {
    let found = tasks(r#"[FEN "k7/8/1K6/8/8/8/8/6RR w - - 0 1"] {bm Rh8# Rg8#; id "two";} *"#, &Filter::default());
    assert_eq!((found[0].prompt.as_str(), text(&found[0].answer).as_str()), ("", "1.♖h8# (1.♖g8#)"));
}

#[test]
fn a_game_that_was_only_played_has_no_task() {
    assert_eq!(tasks("1. f3 e5 2. g4 Qh4# 0-1", &Filter::default()), []);
}
