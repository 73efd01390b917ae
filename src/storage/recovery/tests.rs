use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::chess::Setup;
use crate::game::Content;
use crate::storage::failing::{FAILURE, FailingDisk};
use crate::storage::samples::{Sample, game, random_game};
use crate::storage::{Origin, RealDisk, SaveTarget, save};

const VERSION_2: &str = include_str!("../../../tests/fixtures/stored/recovery-2.json");
const VERSION_1: &str = include_str!("../../../tests/fixtures/stored/recovery-1.json");

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(TempDir::new().expect("a folder"))
    }

    fn with(stored: &str) -> Home {
        let home = Home::new();
        let folder = home.start().folder;
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("1.json"), stored)).expect("a file");
        home
    }

    fn start(&self) -> Recovery {
        self.start_on(RealDisk)
    }

    fn start_on(&self, disk: impl Disk + 'static) -> Recovery {
        Recovery::new(Arc::new(disk), &Folders::under(self.0.path()))
    }

    /// A copy writes `snapshot` and dies, `age` seconds ago.
    fn abandon(&self, snapshot: &Snapshot, age: u64) {
        let mut copy = self.start();
        copy.write(snapshot).expect("a write");
        let file = fs::File::options().write(true).open(copy.file(&copy.own.as_ref().expect("a slot").id, "json"));
        file.and_then(|file| file.set_modified(SystemTime::now() - Duration::from_secs(age))).expect("a file");
    }

    fn files(&self) -> Vec<PathBuf> {
        RealDisk.list(&self.start().folder).unwrap_or_default()
    }
}

fn work_of(sheet: SheetSnapshot) -> Snapshot {
    let tab = TabSnapshot { document: DocumentSnapshot::piled(Vec::new(), sheet), is_flipped: false, draft: None };
    Snapshot { tabs: vec![tab], front: 0, typing: None }
}

fn work(moves: &str) -> Snapshot {
    work_of(SheetSnapshot::unsaved(game(moves)))
}

fn taken(snapshot: &Snapshot, waiting: usize) -> Abandoned {
    Abandoned { snapshot: Some(snapshot.clone()), waiting, problems: vec![] }
}

#[test]
fn nothing_is_made_until_there_is_work_and_nothing_is_left_after_it() {
    let home = Home::new();
    let mut copy = home.start();
    assert_eq!((copy.take_newest(), copy.clear()), (Abandoned::default(), Ok(())));
    assert_eq!(fs::read_dir(&home.0).expect("the home folder").count(), 0);
    assert_eq!((copy.write(&work("e4")), copy.clear(), home.files()), (Ok(()), Ok(()), vec![]));
}

#[test]
fn any_work_comes_back_exactly() {
    let origin = Some(Sample::of("1. e4 *").origin(1));
    for content in (0..20).map(|seed| Content::Game(random_game(seed))).chain([Content::free(Setup::default())]) {
        let (home, snapshot) =
            (Home::new(), work_of(SheetSnapshot { origin: origin.clone(), ..SheetSnapshot::unsaved(content) }));
        home.abandon(&snapshot, 0);
        assert_eq!(home.start().take_newest(), taken(&snapshot, 0));
    }
}

#[test]
fn version_1_is_read_and_can_be_saved_back() {
    let mut document = Home::with(VERSION_1).start().take_newest().snapshot.expect("work").tabs.remove(0).document;
    let SheetSnapshot { content, origin, .. } = document.sheets.remove(document.at.sheet);
    assert_eq!((&*content, document.sheets.len()), (&game("e4 e5"), 2));
    let file = Sample::of("1. d4 *\n\n1. e4 *\n");
    let origin = Origin { path: file.path.clone(), ..origin.expect("an origin") };
    assert_eq!(save(&RealDisk, &content, &SaveTarget::Back(origin)).map(|saved| saved.origin.locator.number), Ok(2));
}

/// If this fails, either the fixture lacks a new field, or the format has changed and needs a new version.
#[test]
fn version_2_is_written_back_with_every_field() {
    let mut written = Vec::new();
    Snapshot::read(VERSION_2.as_bytes()).expect("work").write(&mut written).expect("a write");
    let value = |bytes| serde_json::from_slice::<serde_json::Value>(bytes).expect("JSON");
    assert_eq!(value(&written), value(VERSION_2.as_bytes()));
}

#[test]
fn games_come_back_without_a_history_that_does_not_fit_them() {
    let whole = Snapshot::read(VERSION_2.as_bytes()).expect("work").tabs.remove(0).document;
    for (sound, unsound) in
        [("\"detach\": 1", "\"detach\": 99"), ("[2, 0]", "[1, 0]"), ("\"node\": 1 }", "\"node\": 7 }")]
    {
        assert!(VERSION_2.contains(sound), "{sound}");
        let document =
            Snapshot::read(VERSION_2.replace(sound, unsound).as_bytes()).expect("work").tabs.remove(0).document;
        assert!(document.sheets == whole.sheets && document.done.iter().all(|edit| edit.steps.is_empty()), "{unsound}");
    }
}

#[test]
fn a_running_copy_keeps_its_work_to_itself() {
    let home = Home::new();
    let mut running = home.start();
    running.write(&work("e4")).expect("a write");
    assert_eq!([home.start().take_newest(), running.count_waiting()], [Abandoned::default(), Abandoned::default()]);
    #[cfg(unix)]
    for file in home.files() {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(file).expect("a file").permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_newest_is_taken_and_the_others_wait() {
    let (home, newest, older) = (Home::new(), work("e4"), work("d4"));
    home.abandon(&newest, 10);
    home.abandon(&older, 20);
    assert_eq!(home.start().count_waiting(), Abandoned { waiting: 2, ..Abandoned::default() });
    // This copy dies as soon as it has taken the work.
    assert_eq!(home.start().take_newest(), taken(&newest, 1));
    let mut copy = home.start();
    assert_eq!(copy.take_newest(), taken(&newest, 1));
    assert_eq!(copy.take_newest(), taken(&older, 0));
}

#[test]
fn work_that_was_taken_keeps_its_file_until_the_next_write() {
    let (home, both) = (Home::new(), work("c4"));
    home.abandon(&work("e4"), 10);
    let mut copy = home.start();
    copy.write(&work("d4")).expect("a write");
    copy.take_newest();
    assert_eq!(home.files().iter().filter(|file| file.extension() == Some("json".as_ref())).count(), 2);
    copy.write(&both).expect("a write");
    drop(copy);
    assert_eq!(home.start().take_newest(), taken(&both, 0));
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_reported_once() {
    for (stored, words) in [
        (&VERSION_1[..60], "damaged"),
        ("", "damaged"),
        (&VERSION_1.replace("e5", "e4"), "damaged"),
        (&VERSION_2.replace("\"after\": 1,", "\"after\": 5,"), "damaged"),
        ("{\"version\": 3}", "version 3"),
    ] {
        let home = Home::with(stored);
        home.abandon(&work("e4"), 10);
        let first = home.start().take_newest();
        assert!(first.problems.len() == 1 && first.problems[0].message.contains(words), "{first:?}");
        assert_eq!((first.snapshot, home.start().take_newest()), (Some(work("e4")), taken(&work("e4"), 0)));
        assert_eq!(fs::read_to_string(&first.problems[0].path).expect("the file"), stored);
    }
}

#[test]
fn what_a_crash_left_is_swept_up_and_nothing_else() {
    let home = Home::with(VERSION_1);
    let mut copy = home.start();
    for name in [".1.json.Ab12Cd", ".2.json.Ab12Cd", "2.lock", "notes.txt"] {
        fs::write(copy.folder.join(name), "").expect("a file");
    }
    assert!(copy.take_newest().snapshot.is_some() && copy.clear().is_ok());
    assert_eq!(home.files(), [copy.folder.join("notes.txt")]);
}

#[test]
fn work_is_still_protected_after_the_folder_is_deleted() {
    let home = Home::new();
    let mut copy = home.start();
    copy.write(&work("e4")).expect("a write");
    fs::remove_dir_all(&copy.folder).expect("a folder to remove");
    assert_eq!((copy.write(&work("d4")), home.start().take_newest()), (Ok(()), Abandoned::default()));
    drop(copy);
    assert_eq!(home.start().take_newest(), taken(&work("d4"), 0));
}

#[test]
fn a_failure_at_any_step_of_writing_leaves_the_old_work_or_the_new() {
    let states = [None, Some(work("e4")), Some(work("e4 e5")), None];
    FailingDisk::at_every_step(|disk| {
        let home = Home::new();
        let mut copy = home.start_on(disk.clone());
        let failure = states.windows(2).find_map(|step| {
            let outcome = if let Some(snapshot) = &step[1] { copy.write(snapshot) } else { copy.clear() };
            outcome.err().map(|error| (step, error))
        });
        drop(copy);
        let found = home.start().take_newest();
        assert_eq!((failure.is_some(), found.waiting, found.problems), (disk.has_failed(), 0, vec![]));
        match failure {
            Some((step, error)) => {
                assert!(step.contains(&found.snapshot) && error.message.eq_ignore_ascii_case(FAILURE))
            }
            None => assert_eq!(found.snapshot, None),
        }
    });
}

#[test]
fn a_failure_at_any_step_of_recovering_is_reported_and_loses_nothing() {
    FailingDisk::at_every_step(|disk| {
        let home = Home::with("damaged");
        home.abandon(&work("e4"), 10);
        home.abandon(&work("d4"), 20);
        let found = home.start_on(disk.clone()).take_newest();
        let is_reported = found.problems.iter().any(|problem| problem.message.eq_ignore_ascii_case(FAILURE));
        assert_eq!(is_reported, disk.has_failed(), "{disk:?}");
        let later = home.start().take_newest();
        assert_eq!((later.snapshot, later.waiting), (Some(work("e4")), 1));
        assert!(found.problems.iter().chain(&later.problems).any(|problem| problem.message.contains("damaged")));
    });
}
