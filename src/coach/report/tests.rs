use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;

use super::*;
use crate::coach::review::Effort;
use crate::engine::{Engine, EngineError};
use crate::game::files::{Problem, Reader};
use crate::storage::{Folders, RealDisk};

/// Pupil, as White, loses the queen in the first two and is mated in the third. None is reviewed.
pub(crate) const GAMES: &str = "\
[Date \"2026.01.03\"]\n[White \"Pupil\"]\n[Black \"First\"]\n[WhiteElo \"1200\"]\n[BlackElo \"1200\"]\n\n\
1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 Ng6 0-1\n\n\
[Date \"2026.01.01\"]\n[White \"pupil\"]\n[Black \"Second\"]\n[WhiteElo \"1200\"]\n[BlackElo \"1200\"]\n\n\
1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6 4. Qh5 Nxh5 0-1\n\n\
[Date \"2026.01.02\"]\n[White \"Pupil\"]\n[Black \"Third\"]\n[WhiteElo \"1200\"]\n[BlackElo \"1200\"]\n\n\
1. e4 e5 2. Nc3 Bc5 3. Bc4 Qh4 4. Nf3 Qxf2# 0-1\n\n";

fn selected(pgn: &str, wanted: &Wanted) -> Result<PlayersGames, Problem> {
    PlayersGames::of(Reader::new(pgn.as_bytes())?, wanted, &AtomicBool::new(false))
}

fn pupil() -> Wanted {
    Wanted::player("Pupil".into())
}

/// Also returns how many reviews were begun. It is stopped as it begins one past `most`.
fn report_in(home: &TempDir, pgn: &str, most: usize) -> (Result<Report, EngineError>, usize) {
    let (folders, stop, mut begun) = (Folders::under(home.path()), AtomicBool::new(false), 0);
    let (kept, games) =
        (KeptReviews::new(&RealDisk, &folders, "Test", Effort::Usual), selected(pgn, &pupil()).unwrap());
    let report = review_selection(&games, &mut Engine::repeatable(), (Effort::Usual, 1), &kept, &stop, |_| {
        begun += 1;
        stop.store(begun > most, Relaxed);
    });
    (report, begun)
}

/// A reviewed game in which Pupil, as White, makes one mistake of `kind` that takes the evaluation to `pawns`.
fn reviewed(day: usize, kind: &str, loss: u8, pawns: f64) -> String {
    format!(
        "[Date \"2026.02.{day:02}\"]\n[White \"Pupil\"]\n[Black \"Other\"]\n[WhiteElo \"1500\"]\n\n\
         {{[%review 2] [%eval 0]}} 1. e4 {{[%eval 0]}} e5 {{[%eval 0]}} 2. Nf3 {{[%eval 0]}} Nc6 {{[%eval 0]}} \
         3. Ba6 {{[%eval {pawns}] [%verdict blunder kind={kind} loss={loss} best=Bb5]}} bxa6 {{[%eval {pawns}]}} 0-1\n\n"
    )
}

fn report_on(games: impl Iterator<Item = String>) -> Report {
    report_in(&TempDir::new().unwrap(), &games.collect::<String>(), 0).0.unwrap()
}

#[test]
fn a_stopped_report_goes_on_without_doing_a_game_twice() {
    let home = TempDir::new().unwrap();
    assert!(matches!(report_in(&home, GAMES, 2), (Err(EngineError::Stopped), 3)));
    let (resumed, begun) = report_in(&home, GAMES, 9);
    let (again, begun_again) = report_in(&home, GAMES, 9);
    assert_eq!((begun, begun_again), (1, 0));
    let resumed = resumed.unwrap();
    assert_eq!(resumed.to_json(), again.unwrap().to_json());
    let worst = &resumed.habits[0];
    assert_eq!((worst.failing.key, worst.games, worst.drills().len()), ("king-safety", 1, 1));
    assert!(resumed.certainty().starts_with("3 games prove little"));
}

#[test]
fn a_damaged_kept_review_is_made_again() {
    let home = TempDir::new().unwrap();
    let first = report_in(&home, GAMES, 9).0.unwrap();
    let kept = fs::read_dir(Folders::under(home.path()).cache.join("reviews")).unwrap().next().unwrap().unwrap();
    fs::write(kept.path(), "{[%review 2]} 1. h4 *").unwrap();
    let (second, begun) = report_in(&home, GAMES, 9);
    assert_eq!((second.unwrap().to_json(), begun), (first.to_json(), 1));
}

#[test]
fn a_review_of_the_first_layout_is_made_again() {
    let old = reviewed(1, "material", 30, -4.0).replace("%review 2", "%review 1");
    let (report, begun) = report_in(&TempDir::new().unwrap(), &old, 9);
    assert_eq!((report.unwrap().habits[0].failing.key, begun), ("loose-pieces", 1));
}

#[test]
fn mistakes_without_a_cause_are_never_a_habit() {
    let kind = |day| if day == 1 { ("fork", 20) } else { (["positional", "material"][day % 2], 40) };
    let report = report_on((1..=3).map(|day| reviewed(day, kind(day).0, kind(day).1, -4.0)));
    assert_eq!(Vec::from_iter(report.habits.iter().map(|habit| habit.failing.key)), ["forks"]);
    assert!(report.certainty().ends_with("No cause was found for 80% of the damage."), "{}", report.certainty());
}

#[test]
fn habits_are_ranked_by_cost_and_only_a_steady_one_is_firm() {
    let kind = |day| match day {
        1 => ("bad-trade", 25),
        2 => ("weakness", 24),
        3 => ("pin", 45),
        _ => ("ignored-threat", 20),
    };
    let report = report_on((1..=14).map(|day| reviewed(day, kind(day).0, kind(day).1, -4.0)));
    let ranked = Vec::from_iter(report.habits.iter().map(|habit| (habit.failing.key, habit.firmness > 0.9)));
    assert_eq!(ranked, [("ignored-threats", true), ("lines", false), ("trades", false)]);
}

#[test]
fn the_trend_follows_the_dates_and_not_the_order_of_the_file() {
    let game = |day: usize| reviewed(day, "fork", 20, if day <= 6 { -6.0 } else { -1.0 } - day as f64 / 50.0);
    let trend = report_on((1..=12).rev().map(game)).trend.unwrap();
    assert!(trend.is_real && trend.later > trend.earlier + 10.0, "{trend:?}");
    assert!(report_on((1..=5).map(game)).trend.is_none());
}

#[test]
fn stronger_peers_are_more_accurate() {
    let peers =
        |rating: &str| report_on([reviewed(1, "fork", 20, -4.0).replace("1500", rating)].into_iter()).overall.peers;
    assert!(peers("1000").unwrap() + 3.0 < peers("2200").unwrap());
    assert_eq!((peers("?"), peers("2900")), (None, None));
}

#[test]
fn the_latest_games_are_taken_and_what_is_left_out_is_told() {
    let pgn = format!("{GAMES}[White \"Pupil\"]\n\n1. e4 Ke7 *\n\n[White \"Pupil\"]\n\n1. e4 1-0\n");
    let games = selected(&pgn, &Wanted { count: 2.try_into().unwrap(), ..pupil() }).unwrap();
    assert_eq!((Vec::from_iter(games.games.iter().map(|game| game.number)), games.games_in_file), (vec![3, 1], 3));
    let notes = games.notes.join("\n");
    assert!(notes.contains("1 game of under three moves") && notes.contains("1 broken game. Line 27"), "{notes}");
    assert!(selected(GAMES, &Wanted::player("Nobody".into())).is_err_and(|it| it.message.contains("Nobody")));
}

#[test]
fn spellings_of_one_name_are_one_player() {
    let pgn =
        GAMES.replacen("Pupil", "Grünwald,Jo", 1).replace("Pupil", "Gruenwald, Joerg").replace("pupil", "J. Grunwald");
    let players =
        crate::coach::players::players_in(Reader::new(pgn.as_bytes()).unwrap(), &AtomicBool::new(false)).unwrap();
    assert_eq!((&players[0], players.len()), (&("Gruenwald, Joerg".into(), 3), 4));
}

pub(crate) fn any_report() -> Report {
    report_on((1..=3).map(|day| reviewed(day, ["fork", "pin"][day % 2], 30, -4.0)))
}
