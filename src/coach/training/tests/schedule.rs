use std::fs;

use super::*;
use crate::storage::failing::FailingDisk;
use crate::storage::{Folders, RealDisk};

const VERSION_1: &str = include_str!("../../../../tests/fixtures/progress/training-1.json");

fn result(text: &str, is_clean: bool, today: Day) -> Record {
    Record::Drill { exercise: Box::new(drills(text).remove(0)), is_clean, today }
}

fn home_with(text: &str) -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir_all(&folders.state).unwrap();
    fs::write(folders.state.join("training.json"), text).unwrap();
    (home, folders)
}

#[test]
fn a_missed_drill_comes_back_at_growing_intervals() {
    let (mut progress, mut day, mut days) = (Progress::default(), today(), Vec::new());
    progress.apply(&result(FORK, false, day));
    progress.apply(&result(FORK, true, day));
    while let Some(next) = progress.next_due(day) {
        assert_eq!((progress.due(day).len(), progress.due(next).len()), (0, 1));
        day = next;
        days.push(day.to_string());
        progress.apply(&result(FORK, true, day));
    }
    assert_eq!(days, ["2026-03-10", "2026-03-13", "2026-03-20", "2026-04-10", "2026-06-09"]);
}

#[test]
fn version_1_is_read_and_its_keys_still_name_the_same_drills() {
    let (_home, folders) = home_with(VERSION_1);
    let progress = store::load(&RealDisk, &folders).unwrap();
    assert!(progress.has_finished("The rook") && !progress.has_finished("Pins"));
    assert_eq!(progress.due(today())[0].key(), drills(FORK)[0].key());
    assert_eq!(drills_with(&[MATE, FORK].concat(), &Filter::default(), &progress), drills(FORK));
}

#[test]
fn version_1_shows_every_field_that_is_written() {
    let (_home, folders) = home_with(VERSION_1);
    store::record(&RealDisk, &folders, &Record::Lesson("The rook".into())).unwrap();
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&fs::read_to_string(folders.state.join("training.json")).unwrap()), json(VERSION_1));
}

#[test]
fn copies_that_run_together_lose_nothing() {
    let (_home, folders) = home_with(VERSION_1);
    let titles = |copy: usize| (0..10).map(move |lesson| format!("{copy}.{lesson}"));
    std::thread::scope(|scope| {
        for copy in 0..3 {
            let folders = &folders;
            scope.spawn(move || {
                titles(copy).for_each(|it| _ = store::record(&RealDisk, folders, &Record::Lesson(it)).unwrap())
            });
        }
    });
    let progress = store::load(&RealDisk, &folders).unwrap();
    assert!((0..3).flat_map(titles).all(|title| progress.has_finished(&title)));
}

#[test]
fn a_failure_at_any_step_keeps_the_old_progress() {
    FailingDisk::at_every_step(|disk| {
        let (_home, folders) = home_with(VERSION_1);
        assert_eq!(store::record(disk, &folders, &Record::Lesson("Pins".into())).is_err(), disk.has_failed());
        assert!(store::load(&RealDisk, &folders).unwrap().has_finished("The rook"));
    });
}

#[test]
fn a_damaged_file_is_kept_under_another_name() {
    let (_home, folders) = home_with(&VERSION_1[..100]);
    let kept = store::record(&RealDisk, &folders, &Record::Lesson("Pins".into())).unwrap().unwrap();
    assert_eq!(fs::read_to_string(folders.state.join(kept)).unwrap(), VERSION_1[..100]);
    assert!(store::load(&RealDisk, &folders).unwrap().has_finished("Pins"));
}

#[test]
fn a_file_of_a_newer_version_is_left_alone() {
    let (_home, folders) = home_with("{\"version\": 2}");
    assert!(store::record(&RealDisk, &folders, &Record::Lesson("Pins".into())).unwrap_err().message.contains("newer"));
    assert_eq!(fs::read_to_string(folders.state.join("training.json")).unwrap(), "{\"version\": 2}");
}
