use std::fs;
use std::time::Duration;

use super::*;
use crate::storage::failing::FailingDisk;
use crate::storage::{Disk, FileError, Folders, RealDisk};

const VERSION_1: &str = include_str!("../../../../tests/fixtures/progress/training-1.json");
const VERSION_2: &str = include_str!("../../../../tests/fixtures/progress/training-2.json");

fn result(text: &str, is_clean: bool) -> Record {
    Record::Drill(Box::new(drills(text).remove(0)), Trial { is_clean, took: Duration::from_secs(20) })
}

fn home_with(text: &str) -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir_all(&folders.state).unwrap();
    fs::write(folders.state.join("training.json"), text).unwrap();
    (home, folders)
}

fn load(folders: &Folders) -> Progress {
    store::load(&RealDisk, folders, &Profile::default()).unwrap()
}

fn finish(disk: &dyn Disk, folders: &Folders, lesson: &str) -> Result<Option<String>, FileError> {
    store::record(disk, folders, &Profile::default(), &Record::Lesson(lesson.into()), today())
}

fn stored(folders: &Folders) -> serde_json::Value {
    serde_json::from_slice(&fs::read(folders.state.join("training.json")).unwrap()).unwrap()
}

/// Solves the one card each time that it is due, and gives the waits.
fn waits(progress: &mut Progress, mut day: Day, count: usize) -> Vec<u32> {
    let solve = |_| {
        let next = Agenda::read(progress.clone(), day).next_due().unwrap();
        assert_eq!((progress.due(next.plus(-1), 9).len(), progress.due(next, 9).len()), (0, 1));
        progress.apply(&result(FORK, true), next);
        next.since(std::mem::replace(&mut day, next)).unwrap()
    };
    (0..count).map(solve).collect()
}

#[test]
fn a_missed_drill_comes_back_at_growing_intervals_and_a_lapse_shortens_them() {
    let mut progress = Progress::default();
    progress.apply(&result(FORK, false), today());
    progress.apply(&result(FORK, true), today());
    let first = waits(&mut progress, today(), 5);
    assert!(first[0] == 1 && first.is_sorted() && first[4] > 30, "{first:?}");
    let later = today().plus(400);
    progress.apply(&result(FORK, false), later);
    let again = waits(&mut progress, later, 2);
    assert!(again[0] == 1 && again[1] < first[4] / 2, "{again:?}");
}

#[test]
fn the_rating_moves_with_the_first_result_of_each_puzzle_only() {
    let mut progress = Progress::default();
    progress.apply(&result(FORK, true), today());
    let risen = progress.rating();
    progress.apply(&result(FORK, false), today());
    assert!(risen > 900 && progress.rating() == risen);
    progress.apply(&result(MATE, false), today());
    assert!(progress.rating() < risen - 100);
    assert_eq!((progress.themes["fork"], progress.themes["mateIn1"]), ([1, 1], [0, 1]));
}

#[test]
fn version_1_is_read_and_its_keys_still_name_the_same_drills() {
    let (_home, folders) = home_with(VERSION_1);
    let progress = load(&folders);
    assert!(progress.has_finished("The rook") && !progress.has_finished("Pins"));
    assert_eq!(progress.due(today(), 9)[0].key(), drills(FORK)[0].key());
    assert_eq!(drills_with(&[MATE, FORK].concat(), &Filter::default(), &progress), drills(FORK));
}

#[test]
fn version_1_migrates_with_every_card_and_date() {
    let (_home, folders) = home_with(VERSION_1);
    finish(&RealDisk, &folders, "The rook").unwrap();
    let (old, new): (serde_json::Value, _) = (serde_json::from_str(VERSION_1).unwrap(), stored(&folders));
    assert_eq!((&new["version"], &new["lessons"], &new["solved"]), (&2.into(), &old["lessons"], &old["solved"]));
    let (old, new) = (&old["cards"]["50b47c1d69341644"], &new["cards"]["50b47c1d69341644"]);
    assert_eq!((&new["due"], &new["pgn"]), (&old["due"], &old["pgn"]));
    assert_eq!((&new["last"], &new["stability"]), (&"2026-03-05".into(), &3.0.into()));
}

#[test]
fn version_2_shows_every_field_that_is_written() {
    let (_home, folders) = home_with(VERSION_2);
    finish(&RealDisk, &folders, "The rook").unwrap();
    assert_eq!(stored(&folders), serde_json::from_str::<serde_json::Value>(VERSION_2).unwrap());
}

#[test]
fn each_profile_has_its_own_progress_under_any_spelling_of_its_name() {
    let (_home, folders) = home_with(VERSION_1);
    let named = |name: &str| name.parse::<Profile>().unwrap();
    store::record(&RealDisk, &folders, &named("Zoë B."), &result(MATE, false), today()).unwrap();
    store::record(&RealDisk, &folders, &named("../Al"), &Record::Enrolled, today()).unwrap();
    let missed = |progress: Progress| Vec::from_iter(progress.missed(9).iter().map(|it| it.origin().to_owned()));
    assert_eq!(missed(store::load(&RealDisk, &folders, &named(" zoe\u{308}b")).unwrap()), ["Puzzle m1"]);
    assert_eq!(missed(load(&folders)), ["Puzzle f1"]);
    let rows = store::pupils(&RealDisk, &folders, today().plus(1), |error| panic!("{error}"));
    let table = Vec::from_iter(rows.iter().map(|row| format!("{} {}", row.profile, row.due)));
    assert_eq!(table, ["You 1", "../Al 0", "Zoë B. 1"]);
    assert!(folders.state.join("profiles/training-al.json").is_file() && "..".parse::<Profile>().is_err());
}

#[test]
fn copies_that_run_together_lose_nothing() {
    let (_home, folders) = home_with(VERSION_1);
    let titles = |copy: usize| (0..10).map(move |lesson| format!("{copy}.{lesson}"));
    std::thread::scope(|scope| {
        for copy in 0..3 {
            let folders = &folders;
            scope.spawn(move || titles(copy).for_each(|it| _ = finish(&RealDisk, folders, &it).unwrap()));
        }
    });
    let progress = load(&folders);
    assert!((0..3).flat_map(titles).all(|title| progress.has_finished(&title)));
}

#[test]
fn a_failure_at_any_step_keeps_the_old_progress() {
    FailingDisk::at_every_step(|disk| {
        let (_home, folders) = home_with(VERSION_1);
        assert_eq!(finish(disk, &folders, "Pins").is_err(), disk.has_failed());
        assert!(load(&folders).has_finished("The rook"));
    });
}

#[test]
fn a_damaged_file_is_kept_under_another_name() {
    let (_home, folders) = home_with(&VERSION_1[..100]);
    let kept = finish(&RealDisk, &folders, "Pins").unwrap().unwrap();
    assert_eq!(fs::read_to_string(folders.state.join(kept)).unwrap(), VERSION_1[..100]);
    assert!(load(&folders).has_finished("Pins"));
}

#[test]
fn a_file_of_a_newer_version_is_left_alone() {
    let (_home, folders) = home_with("{\"version\": 3}");
    assert!(finish(&RealDisk, &folders, "Pins").unwrap_err().message.contains("newer"));
    assert_eq!(fs::read_to_string(folders.state.join("training.json")).unwrap(), "{\"version\": 3}");
}
