use std::io::Read;

use super::*;
use crate::coach::review::{Effort, Verdict, judge_move};
use crate::engine::{Engine, EngineChoice, Score};

const REVIEWED: &str = include_str!("../../../../tests/fixtures/progress/reviewed.pgn");

fn started(text: &str) -> Attempt {
    let mut attempt = Attempt::new(drills(text).remove(0));
    attempt.reply();
    attempt
}

fn verdict(attempt: &Attempt, san: &str) -> Verdict {
    let (mut engine, game) = (Engine::start(&EngineChoice::BuiltIn, 1, 1).unwrap(), attempt.played(&[]));
    let mv = attempt.position().parse_move(san).unwrap();
    judge_move(&mut engine, &game, game.end(), mv, Effort::Usual, &AtomicBool::new(false)).unwrap()
}

fn play(attempt: &mut Attempt, san: &str) -> Ruling {
    let mv = attempt.position().parse_move(san).unwrap();
    let ruling = attempt.try_move(mv).unwrap_or_else(|| attempt.weigh(&verdict(attempt, san)));
    attempt.reply();
    ruling
}

fn origins(text: &str, filter: Filter) -> Vec<String> {
    drills_with(text, &filter, &Progress::default()).iter().map(|it| it.origin().into()).collect()
}

#[test]
fn a_puzzle_is_played_to_its_end() {
    let mut attempt = started(FORK);
    assert_eq!(attempt.hint().unwrap(), "Look for a fork.");
    assert!(matches!(play(&mut attempt, "Nf6+"), Ruling::Wrong(rebuke) if rebuke.why.starts_with("Nf6+")));
    assert_eq!((play(&mut attempt, "Nc7+"), attempt.stage()), (Ruling::Right, Stage::Asking));
    assert_eq!((play(&mut attempt, "Nxa8"), attempt.stage()), (Ruling::Right, Stage::Solved));
}

#[test]
fn any_mate_is_right_even_a_longer_one() {
    let mut attempt = started(MATE);
    assert_eq!((play(&mut attempt, "Rb8#"), attempt.stage()), (Ruling::Right, Stage::Solved));
    let mut attempt = started("[FEN \"7k/8/8/8/8/8/1R6/R5K1 w - - 0 1\"]\n\n1. Ra7 Kg8 2. Rb8# *");
    assert_eq!((play(&mut attempt, "Rb7"), attempt.stage()), (Ruling::Right, Stage::Asking));
    assert_eq!((play(&mut attempt, "Ra8#"), attempt.stage()), (Ruling::Right, Stage::Solved));
}

#[test]
fn tables_are_read_however_a_spreadsheet_saved_them() {
    let table = [HEADER, MATE, FORK].concat();
    let quoted: String = table.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))).collect();
    let variants = [
        [MATE, FORK].concat(),
        format!("\u{feff}{table}"),
        table.replace(',', ";"),
        format!("Club puzzles,,\n,,\n{table},,\n"),
        table.replace('\n', "\r"),
        quoted,
    ];
    for text in variants {
        assert_eq!(drills(&text), drills(&table), "{text}");
    }
}

#[test]
fn a_player_is_known_by_the_same_spellings_as_in_a_search() {
    let games = REVIEWED.replacen("Junior board", "Grünwald,Jo", 1).replace("Junior board", "Gruenwald, Joerg");
    let games = games.replace("junior board", "J. Grunwald");
    let of = |player: &str| Filter { player: Some(player.into()), ..Filter::default() };
    let all = origins(REVIEWED, of("Junior board")).len();
    assert_eq!(origins(&games, of("Jörg Grünwald")).len(), all);
    let mut exact = of("Gruenwald, Joerg");
    exact.name_rules.exact = true;
    assert!(origins(&games, exact).len() < all);
}

#[test]
fn filters_choose_by_theme_rating_and_player() {
    let table = [HEADER, MATE, FORK].concat();
    let theme = |theme: &str| Filter { theme: Some(theme.into()), ..Filter::default() };
    assert_eq!(origins(&table, theme("Back rank mate")), ["Puzzle m1"]);
    assert_eq!(origins(&table, theme("pin, fork")), ["Puzzle f1"]);
    assert_eq!(origins(&table, Filter { min_rating: Some(1100), ..Filter::default() }), ["Puzzle f1"]);
    assert_eq!(origins(&table, Filter { max_rating: Some(600), ..Filter::default() }), ["Puzzle m1"]);
    assert_eq!(origins(REVIEWED, Filter { player: Some("junior".into()), ..theme("hangingPiece") }).len(), 2);
}

#[test]
fn an_unknown_theme_is_answered_with_those_that_there_are() {
    let (table, filter) = ([HEADER, MATE, FORK].concat(), Filter { theme: Some("frok".into()), ..Filter::default() });
    let refusal = batch(&table, &filter, &Progress::default()).unwrap_err().message;
    assert!(refusal.starts_with("No exercise has the theme frok. Themes here include backRankMate, fork"), "{refusal}");
}

#[test]
fn ratings_are_read_with_any_separator() {
    for rating in ["1100", "\"1,100\"", "1.100", "1\u{a0}100", "1100.0"] {
        assert_eq!(drills(&FORK.replace("1100", rating))[0].rating(), Some(1100), "{rating}");
    }
}

#[test]
fn broken_rows_are_left_out_and_reported() {
    let table = [HEADER, "x,8/8,e2e4 e7e5\n", &FORK.replace("d5c7", "d5d6"), MATE].concat();
    let Batch::Drills { exercises, notes, .. } = batch(&table, &Filter::default(), &Progress::default()).unwrap()
    else {
        panic!()
    };
    assert!(exercises.len() == 1 && notes[0].starts_with("Left out 2 exercises. Line 2: The FEN"), "{notes:?}");
    for text in ["", "[Event \"?\"]\n\n1. e4 e5 1-0", HEADER] {
        assert!(batch(text, &Filter::default(), &Progress::default()).is_err(), "{text}");
    }
}

#[test]
fn reading_stops_when_the_batch_is_full() {
    let start = crate::chess::Position::default();
    let row = |first| format!("p,{start},{first:?} g8f6,900\n");
    let rows: String = start.legal_moves().map(row).collect();
    let endless = rows.as_bytes().chain(std::io::repeat(b'\n'));
    let batch = read_batch(endless, &Filter::default(), &Progress::default(), today(), &AtomicBool::new(false));
    assert!(matches!(batch, Ok(Batch::Drills { has_more: true, .. })));
}

#[test]
fn a_reviewed_mistake_takes_any_good_move_but_not_itself() {
    let mut attempt = started(REVIEWED);
    assert_eq!(attempt.text(), "White played 3.Qxe5+ here, a blunder. Find a better move.");
    assert!(matches!(play(&mut attempt, "Qxe5+"), Ruling::Wrong(rebuke) if rebuke.line.len() > 1));
    // From a level position, 4 points of win% lie between these two scores.
    let level = Verdict { before: Score::Cp(0), judgement: None, ..verdict(&attempt, "Bc4") };
    assert!(matches!(attempt.weigh(&Verdict { after: Score::Cp(-46), ..level.clone() }), Ruling::Wrong(_)));
    assert_eq!(attempt.weigh(&Verdict { after: Score::Cp(-42), ..level }), Ruling::Right);
    assert!(attempt.stage() == Stage::Solved && attempt.text().starts_with("Bc4 is good too."));
}

#[test]
fn a_row_that_never_ends_is_refused_with_its_line() {
    for start in ["x,", "x,\""] {
        let text = [HEADER, FORK, start].concat();
        let source = std::io::Read::chain(text.as_bytes(), std::io::repeat(b'a'));
        let outcome = read_batch(source, &Filter::default(), &Progress::default(), today(), &AtomicBool::new(false));
        let problem = outcome.unwrap_err();
        assert!(problem.line == 3 && problem.message.starts_with("The row"), "{problem:?}");
    }
    let many = [HEADER, &MATE.repeat(12_000), FORK].concat();
    assert_eq!(
        drills_with(&many, &Filter { min_rating: Some(1000), ..Filter::default() }, &Progress::default()).len(),
        1
    );
}
