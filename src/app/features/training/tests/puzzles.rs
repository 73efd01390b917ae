use std::time::Duration;

use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::coach::training::Stage;

impl App {
    fn solve(&mut self) -> &mut App {
        let number = |app: &App| app.model.features.training.run.as_ref().map(|run| run.number);
        let first = number(self);
        while number(self) == first && self.task().attempt.stage() == Stage::Asking {
            let attempt = &self.task().attempt;
            let san = attempt.position().san(attempt.answer().unwrap());
            self.play(&san).pass(Duration::from_secs(1));
        }
        self
    }

    fn puzzle_rating(&self) -> u32 {
        self.task().attempt.exercise.rating().unwrap()
    }
}

#[test]
fn one_key_brings_a_puzzle_and_they_follow_the_rating() {
    let mut app = App::new();
    app.shows("Solve puzzles").keys("z").until("Your rating: 800");
    assert!(app.puzzle_rating().abs_diff(800) <= 80);
    for _ in 0..6 {
        app.solve().tells("(+").keys("⏎");
    }
    assert!(app.puzzle_rating() > 1100);
    app.keys(HINT).tells("(-").keys("⎋").shows("6 of 7 solved");
    app.run("progress").until("after 7 puzzles").shows("the weakest theme first");
}

#[test]
fn a_theme_is_chosen_from_a_list() {
    let mut app = App::new();
    app.run("puzzle-theme").until("Mate in 2").keys("skewer ⏎").until("Your rating");
    assert!(app.task().attempt.exercise.themes().contains("skewer"));
}

#[test]
fn a_streak_ends_at_the_first_miss_and_its_best_is_kept() {
    let mut app = App::new();
    app.run("streak").until("0 in a row").solve().keys("⏎").solve().keys("⏎ S").shows("A streak of 2, a new best");
    app.run("streak").until("0 in a row; best 2");
}

#[test]
fn a_timed_run_goes_on_by_itself_and_ends_with_the_clock() {
    let mut app = App::new();
    app.run("timed-run").until("0 solved").solve().tells("1 solved, 0 of 3").keys(HINT).shows("The answer was");
    app.tells("1 of 3 missed").pass(Duration::from_secs(180)).shows("Time is up: 1 solved");
    assert_eq!(app.model.deadline(), None);
}

#[test]
fn a_position_with_a_goal_is_played_out_with_the_engines_hints() {
    let mut app = App::new();
    app.write("goal.pgn", "[Termination \"mate in 2\"]\n[FEN \"k7/8/2K5/8/8/8/8/7R w - - 0 1\"]\n\n*")
        .train("goal.pgn");
    app.keys("⏎")
        .until("Give checkmate")
        .play("Kb6")
        .until("Your move")
        .keys(HINT)
        .until("There is a mate in 1")
        .keys(HINT)
        .tells("Move the rook");
    app.play("Rh8").until("Solved!");
}

#[test]
fn a_game_is_guessed_for_points() {
    let mut app = App::new();
    app.paste("1. e4 e5 2. Nf3 Nc6 *").run("guess").keys("b").until("Your move").play("e5").tells("3 of 3 points");
    app.until("Your move")
        .play("Qh4")
        .until("3 of 6 points")
        .tells("The game went 2...Nc6")
        .keys("⏎")
        .shows("You scored 3 of 6");
}

#[test]
fn the_lessons_open_at_the_one_on_the_mistake_that_is_on_the_board() {
    let mut app = App::new();
    app.paste(super::REVIEWED).keys(BACK).keys(LESSONS).until("on this mistake").keys("⏎").shows("Is it safe there?");
}
