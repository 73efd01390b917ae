use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::*;
use crate::coach::players::Career;
use crate::coach::training::{Attempt, Day, ExerciseKind, Progress, Record, Ruling, Stage, Trial};

pub(crate) const CARO: &str = "[Event \"Caro\"]\n\n1. e4 c6 {Solid.} (1... f6? 2. d4) 2. d4 (2. Nc3 d5 3. d4 dxe4) d5 \
    3. Nc3 (3. e5 Bf5) dxe4 4. Nxe4 Bf5 *\n\n[Event \"Slav\"]\n\n1. d4 d5 2. c4 c6 *\n";

pub(crate) fn of(text: &str) -> Arc<Repertoire> {
    let file = RepertoireFile { path: "black.pgn".into(), color: Color::Black };
    Arc::new(Repertoire::read(Reader::new(text.as_bytes()).unwrap(), file).unwrap())
}

fn day(number: i16) -> Day {
    Day::of("2026.03.09").plus(number)
}

/// Goes through a sitting, missing the move `weak`, and gives the moves that were asked.
fn sit(all: &Arc<Repertoire>, syllabus: Syllabus, progress: &mut Progress, today: Day, weak: &str) -> Vec<String> {
    let (mut rehearsal, mut dice) =
        (Rehearsal::new(all.clone(), &syllabus, progress, today), fastrand::Rng::with_seed(1));
    let mut asked = Vec::new();
    while let Some(line) = rehearsal.next_line(progress, &mut dice).pop() {
        let mut attempt = Attempt::new(line);
        while attempt.reply().is_some() || attempt.stage() == Stage::Asking {
            let (Some(mv), Some(card)) = (attempt.answer(), attempt.card()) else { break };
            let san = attempt.position().numbered_san(mv);
            progress.apply(&Record::Move(card, Trial { is_clean: san != weak, took: Duration::ZERO }), today);
            assert_eq!(attempt.try_move(mv), Some(Ruling::Right));
            asked.push(san);
        }
    }
    asked.sort();
    asked.dedup();
    asked
}

#[test]
fn transpositions_share_a_card_and_a_move_that_is_warned_against_has_none() {
    assert_eq!(of(CARO).standing(&Progress::default(), day(0)).words(), "8 new");
}

#[test]
fn a_week_brings_back_the_right_moves() {
    let (all, mut progress) = (of(CARO), Progress::default());
    let mut on = |number, weak| sit(&all, Syllabus::DueAndNew, &mut progress, day(number), weak);
    let first = on(0, "");
    assert_eq!((first.len(), on(0, "")), (7, Vec::new()));
    assert_eq!(on(1, "3...Bf5"), first);
    assert_eq!(on(2, ""), ["3...Bf5"]);
    assert_eq!(on(3, ""), [""; 0]);
    let later = Vec::from_iter((4..8).flat_map(|number| on(number, "")));
    assert!(first.iter().all(|san| later.contains(san)), "{later:?}");
}

#[test]
fn editing_the_file_keeps_the_progress() {
    let mut progress = Progress::default();
    sit(&of(CARO), Syllabus::DueAndNew, &mut progress, day(0), "");
    let edited = of("1. d4 d5 2. c4 (2. Bf4 c5) c6 *\n\n1. e4 c6 *");
    assert_eq!(edited.standing(&progress, day(0)).words(), "1 new, 3 known");
    assert_eq!(sit(&edited, Syllabus::DueAndNew, &mut progress, day(0), ""), ["2...c5"]);
}

#[test]
fn a_new_line_is_shown_with_its_comments_before_it_is_asked() {
    let (all, progress) = (of("1. e4 c6 {Solid.} 2. d4 {Now ...d5.} d5 *"), Progress::default());
    let mut rehearsal = Rehearsal::new(all, &Syllabus::DueAndNew, &progress, day(0));
    let texts = rehearsal.next_line(&progress, &mut fastrand::Rng::with_seed(0)).into_iter().map(|line| {
        let mut attempt = Attempt::new(line);
        attempt.reply();
        attempt.try_move(attempt.answer().unwrap());
        attempt.reply();
        (attempt.exercise.kind, attempt.text())
    });
    assert_eq!(
        Vec::from_iter(texts),
        [(ExerciseKind::NewLine, "Solid. Now ...d5.".into()), (ExerciseKind::Line, String::new())]
    );
}

#[test]
fn a_common_reply_comes_first_far_more_often_than_a_rare_one() {
    let (all, progress) = (of("1. a3 (1. e4 c6) d5 *"), Progress::default());
    let starts_with_e4 = |&seed: &u64| {
        let mut rehearsal = Rehearsal::new(all.clone(), &Syllabus::DueAndNew, &progress, day(0));
        let line = rehearsal.next_line(&progress, &mut fastrand::Rng::with_seed(seed)).remove(0).into_game();
        line.to_string().contains("1. e4")
    };
    assert!((160..200).contains(&(0..200).filter(starts_with_e4).count()));
}

#[test]
fn a_paused_line_is_not_asked_but_can_be_practised() {
    let (all, mut progress) = (of(CARO), Progress::default());
    let branch =
        |progress: &Progress| all.branches(progress, day(0), 99).into_iter().find(|it| it.line == "1.d4").unwrap();
    progress.apply(&branch(&progress).switch(), day(0));
    assert_eq!(all.standing(&progress, day(0)).words(), "6 new, 2 paused");
    assert!(!sit(&all, Syllabus::DueAndNew, &mut progress, day(0), "").contains(&"1...d5".into()));
    assert_eq!(sit(&all, Syllabus::Branch(branch(&progress)), &mut progress, day(0), ""), ["1...d5", "2...c6"]);
    progress.apply(&branch(&progress).switch(), day(0));
    assert_eq!(all.standing(&progress, day(0)).words(), "8 known");
}

#[test]
fn random_trees_with_circles_and_transpositions_are_learned_whole() {
    for seed in 0..20 {
        let (mut dice, mut game, mut nodes) = (fastrand::Rng::with_seed(seed), Game::default(), vec![NodeId::ROOT]);
        for _ in 0..120 {
            let parent = nodes[dice.usize(nodes.len().saturating_sub(6)..nodes.len())];
            let knights = game.position(parent).legal_moves().filter(|mv| mv.kind() == crate::chess::PieceKind::Knight);
            let Some(mv) = dice.choice(Vec::from_iter(knights.take(3))) else { continue };
            nodes.push(game.child_with(parent, mv).unwrap_or_else(|| game.add_move(parent, mv).unwrap()));
        }
        let (all, mut progress) = (of(&game.to_string()), Progress::default());
        while !sit(&all, Syllabus::DueAndNew, &mut progress, day(0), "").is_empty() {}
        assert_eq!(all.standing(&progress, day(0)).new, 0, "seed {seed}");
        sit(&all, Syllabus::Due, &mut progress, day(1), "");
        assert_eq!(all.standing(&progress, day(1)).due, 0, "seed {seed}");
    }
}

#[test]
fn a_game_that_transposes_back_has_not_left_and_a_slip_is_due_once() {
    let game = |moves: &str| format!("[White \"Other\"]\n[Black \"Me\"]\n\n{moves} *\n\n");
    let games = ["1. d4 c6 2. e4 d5 3. e5 Bf5", "1. e4 c6 2. d4 e6 3. c4", "1. e4 c6 2. Nf3 d5"].map(game).concat();
    let career = Career::of(Reader::new(games.as_bytes()).unwrap(), "Me", &Default::default(), &AtomicBool::new(false));
    let (all, mut progress) = (of(CARO), Progress::default());
    let departures = all.departures(&career.unwrap());
    let told = Vec::from_iter(departures.found.iter().map(|it| (it.number, it.ply, it.words())));
    let opponents = "The opponent played 2.Nf3; you prepared for d4 or Nc3".into();
    assert_eq!(told, [(2, 4, "You played 2...e6; the repertoire has d5".into()), (3, 3, opponents)]);
    for due in [vec!["2...d5"], vec![]] {
        progress.apply(&departures.record().unwrap(), day(0));
        assert_eq!(sit(&all, Syllabus::Due, &mut progress, day(0), ""), due);
    }
}

#[test]
fn a_broken_chapter_is_named_and_the_rest_trains() {
    let all = of(&CARO.replace("2. c4 c6", "2. c4 c3"));
    assert!(
        all.notes[0].starts_with("Left out the rest of 1 broken game. Game 2, line 7: In \"Slav\""),
        "{:?}",
        all.notes
    );
    assert_eq!(all.standing(&Progress::default(), day(0)).new, 7);
}
