use super::MakeReport;
use crate::app::tests::keys::*;
use crate::app::tests::{App, progress};
use crate::coach::report::ReportProgress;
use crate::coach::report::tests::GAMES;

fn asked(mut app: App) -> App {
    app.write("club.pgn", GAMES).run("report").enter("club.pgn").until("Whose report?").shows("3 games").keys("⏎");
    app
}

fn finished() -> App {
    let mut app = asked(App::new());
    app.until("update");
    app
}

#[test]
fn an_unreviewed_file_gets_a_report_and_stays_as_it_is() {
    let mut app = finished();
    app.shows("Report on Pupil").shows("Won 0, drew 0 and lost 3").shows("1  Leaving the king exposed");
    assert_eq!(app.read("club.pgn"), GAMES);
}

#[test]
fn a_habit_opens_its_examples_and_its_drill() {
    let mut app = finished();
    app.keys("1")
        .shows("Game 3 against Third, 4.Nf3??")
        .shows("Lesson: Mating patterns")
        .keys("↓ ↓ ⏎")
        .tells("Nf3 allows mate in 1");
    app.run("report").keys("1 ⏎").until("Your move").tells("White played 4.Nf3 here");
}

#[test]
fn the_report_is_printed() {
    let mut app = finished();
    app.keys("p ⏎").keys(ERASE_LINE).enter("pupil.html").until("Wrote the report");
    assert!(app.read("pupil.html").contains("Leaving the king exposed"));
}

#[test]
fn it_goes_on_behind_the_board_and_can_be_stopped_and_resumed() {
    let mut app = App::new();
    app.hold::<MakeReport>();
    let mut app = asked(app);
    let (job, _) = app.last_job::<MakeReport>();
    app.send(progress::<MakeReport>(job, ReportProgress { done: 1, total: 3, so_far: None }));
    app.shows("Reviewing: 1 of 3 games").keys("⎋").shows("Report: 1 of 3 games reviewed").keys("⎋").shows("Stopped");
    assert!(app.has_stopped::<MakeReport>());
    app.run("report").shows("Stopped: 1 of 3 games").keys("g").shows("Reviewing");
    assert_ne!(app.last_job::<MakeReport>().0, job);
}

#[test]
fn a_file_without_games_is_refused_in_the_dialog() {
    App::new().write("empty.pgn", "1. e4 *").run("report").enter("empty.pgn").until("no played game");
}

#[test]
fn drills_from_an_unreviewed_file_lead_to_its_report() {
    App::new().write("club.pgn", GAMES).train("club.pgn").keys("⏎").until("Whose report?");
}
