use super::super::goal::Goal;
use super::*;
use crate::coach::review::{Effort, judge_move};
use crate::engine::{Engine, Limit, SearchRequest};
use crate::game::{Game, NodeId};

const QUEEN: &str = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1";

fn position(tags: &str, fen: &str, prompt: &str) -> String {
    format!("{tags}\n[FEN \"{fen}\"]\n\n{prompt} *\n\n")
}

fn rule(attempt: &mut Attempt, san: &str) -> Ruling {
    let (game, mv) = (attempt.played(&[]), attempt.position().parse_move(san).unwrap());
    attempt.try_move(mv).unwrap_or_else(|| {
        let stop = AtomicBool::new(false);
        attempt.weigh(&judge_move(&mut Engine::repeatable(), &game, game.end(), mv, Effort::Usual, &stop).unwrap())
    })
}

/// The engine plays both sides.
pub(super) fn played_out(exercise: &Exercise) -> Stage {
    let (mut attempt, mut engine) = (Attempt::new(exercise.clone()), Engine::repeatable());
    while !attempt.stage().is_over() {
        let request = SearchRequest::at_end(&attempt.played(&[]), Limit::nodes(60_000));
        let best = engine.search(&request, &AtomicBool::new(false), |_| {}).unwrap().lines[0].moves[0];
        attempt.add_to_script(best);
        if attempt.reply().is_none() {
            let san = attempt.position().san(best);
            assert_eq!(rule(&mut attempt, &san), Ruling::Right, "{}", attempt.position());
        }
    }
    attempt.stage()
}

#[test]
fn a_goal_is_read_as_lichess_or_a_coach_writes_it() {
    for (tags, prompt, goal) in [
        ("[Termination \"Mate in 3\"]", "", Goal::Mate(Some(3))),
        ("[Termination \"draw in 15\"]", "{Win or lose.}", Goal::Draw(15)),
        ("[Termination \"equalize in 4\"]", "", Goal::Draw(4)),
        ("[Termination \"+300cp in 2\"]", "", Goal::Advantage(300, 2)),
        ("[Termination \"-300cp in 2\"]\n[Orientation \"black\"]", "", Goal::Advantage(300, 2)),
        ("[Termination \"promotion with +100cp\"]", "", Goal::Promotion),
        ("[Event \"Lichess Practice: Piece Checkmates I: Queen\"]", "{Go!}", Goal::Mate(None)),
        ("[Termination \"Normal\"]", "{White to play and mate in two.}", Goal::Mate(Some(2))),
        ("[Event \"Study\"]", "{White wins.}", Goal::Win),
    ] {
        assert_eq!(drills(&position(tags, QUEEN, prompt))[0].goal, Some(goal), "{tags}");
    }
}

#[test]
fn a_move_that_throws_the_goal_away_is_explained_and_taken_back() {
    let mut attempt = Attempt::new(drills(&position("[Termination \"mate in 1\"]", QUEEN, "")).remove(0));
    for (san, words) in [("Qg6", "stalemate"), ("Qg2", "too slow")] {
        assert!(matches!(rule(&mut attempt, san), Ruling::Wrong(Rebuke { why, .. }) if why.contains(words)), "{san}");
    }
    assert_eq!((rule(&mut attempt, "Qg7"), attempt.stage()), (Ruling::Right, Stage::Solved));
}

#[test]
fn each_kind_of_goal_can_be_reached_and_one_that_is_out_of_reach_fails() {
    for (goal, fen, stage) in [
        ("mate", "8/8/3k4/8/8/3K4/8/6Q1 w - - 0 1", Stage::Solved),
        ("promotion", "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1", Stage::Solved),
        ("win", "3q1k2/pp4pp/8/8/5N2/7P/PP3PP1/5RK1 w - - 0 1", Stage::Solved),
        ("draw in 6", "4k3/8/8/4P3/4K3/8/8/8 b - - 0 1", Stage::Solved),
        ("mate in 2", "8/8/3k4/8/8/3K4/8/6Q1 w - - 0 1", Stage::Failed),
    ] {
        assert_eq!(played_out(&drills(&position(&format!("[Termination \"{goal}\"]"), fen, ""))[0]), stage, "{goal}");
    }
}

#[test]
fn a_line_of_epd_is_a_drill_that_hides_its_answer_and_takes_each_best_move() {
    let text = "6k1/5ppp/8/8/8/8/8/RR4K1 w - - bm Ra8# Rb8#; id \"One\";\n7k/8/5K2/8/8/8/8/6Q1 w - - dm 1;\n";
    let [best, mate] = &drills(text)[..] else { panic!("two drills") };
    let mut attempt = Attempt::new(best.clone());
    assert_eq!((attempt.text(), rule(&mut attempt, "Rb8")), (String::new(), Ruling::Right));
    assert_eq!(mate.goal, Some(Goal::Mate(Some(1))));
}

#[test]
fn what_cannot_be_drilled_is_named_and_counted_and_the_rest_trains() {
    let bare = position("[ChapterName \"Bare\"]", QUEEN, "");
    let text = [&bare[..], &position("[Termination \"mate\"]", QUEEN, ""), &bare].concat();
    let Ok(Batch::Drills { exercises, notes, .. }) = batch(&text, &Filter::default(), &Progress::default()) else {
        panic!()
    };
    assert!(
        exercises.len() == 1 && notes[0].starts_with("Left out 2 exercises. Line 1: In \"Bare\": It has no moves"),
        "{notes:?}"
    );
    let illegal = batch("7k/8/5K2/8/8/8/8/6Q1 w - - bm Ra8;\n", &Filter::default(), &Progress::default());
    assert!(illegal.unwrap_err().message.contains("bm Ra8: "));
}

#[test]
fn a_guess_scores_by_how_good_it_is_and_the_game_goes_on() {
    let game: Game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *".parse().unwrap();
    let mut attempt = Attempt::new(Exercise::guessing(&game, NodeId::ROOT, crate::chess::Color::White).unwrap());
    for (san, points) in [("e4", [3, 3]), ("Ba6", [3, 6])] {
        rule(&mut attempt, san);
        assert_eq!((attempt.points, attempt.reply().is_some()), (points, true));
    }
    assert!(matches!(rule(&mut attempt, "Nc3"), Ruling::Scored(words) if words.starts_with("The game went 3.Bb5.")));
    assert!(attempt.points[0] >= 5 && attempt.reply().is_some() && attempt.stage() == Stage::Solved);
}
