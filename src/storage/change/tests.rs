//! Changes against plain string edits, on a disk that fails at every step, and undone.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::*;
use crate::game::Content;
use crate::game::files::Format;
use crate::notation::pgn::Encoding;
use crate::storage::failing::FailingDisk;
use crate::storage::samples::{Sample, game};
use crate::storage::{RealDisk, SaveTarget, open_game, save};

const ONE: &str = "[Event \"Cup\"]\n[White \"Ann\"]\n\n1. e4   e5 {odd  spacing} 1-0";
const TWO: &str = "[White \"Bo\"]\r\n[Result \"0-1\"]\r\n\r\n1.d4 d5 0-1";
const BROKEN: &str = "[White \"Cy\"]\n\n1. e4 e5 2. Ke3 {kept} *";

fn three_games() -> String {
    format!("% club\n{ONE}\n\n\n{TWO}\r\n\r\n% note\n{BROKEN}\n")
}

/// A file, and a home folder for the records of its changes.
struct Kept {
    file: Sample,
    home: TempDir,
}

impl Kept {
    fn of(bytes: impl AsRef<[u8]>) -> Kept {
        Kept { file: Sample::of(bytes), home: TempDir::new().unwrap() }
    }

    fn folders(&self) -> Folders {
        Folders::under(self.home.path())
    }

    fn plan(&self, fate_of: impl Fn(usize) -> Fate) -> FilePlan {
        FilePlan::editing(&RealDisk, &self.file.path, None, &AtomicBool::new(false), |game, _| fate_of(game)).unwrap()
    }

    fn removing(&self, games: &[usize]) -> FilePlan {
        self.plan(|game| if games.contains(&game) { Fate::Remove } else { Fate::Keep })
    }

    fn retagging(&self, wanted: usize, name: &str, value: &str) -> FilePlan {
        self.plan(|game| if game == wanted { Fate::Retag(vec![(name.into(), value.into())]) } else { Fate::Keep })
    }

    fn change(&self, files: Vec<FilePlan>) -> Change {
        Change { title: "Changed".into(), listed: self.file.path.clone(), files }
    }

    fn make(&self, plan: FilePlan) -> &Sample {
        self.change(vec![plan]).make(&RealDisk, &self.folders(), &[]).unwrap();
        &self.file
    }

    fn last(&self) -> Option<LastChange> {
        LastChange::find(&RealDisk, &self.folders(), Some(&self.file.path)).unwrap()
    }

    fn undo(&self) -> &Sample {
        self.last().unwrap().take_back(&RealDisk, &self.folders(), &[]).unwrap();
        &self.file
    }

    fn moving_second_to(&self, other: &Sample) -> Change {
        let addition = FilePlan::adding(&RealDisk, &other.path, Format::Pgn, [Ok(TWO.replace('\r', ""))].into_iter());
        self.change(vec![addition.unwrap(), self.removing(&[1])])
    }
}

#[test]
fn a_removal_leaves_every_other_byte_and_is_undone() {
    let kept = Kept::of(three_games());
    assert_eq!(kept.make(kept.removing(&[1])).text(), format!("% club\n{ONE}\n\n\n% note\n{BROKEN}\n"));
    assert_eq!(kept.make(kept.removing(&[0, 1])).text(), "% club\n% note\n");
    kept.undo();
    assert_eq!(kept.undo().text(), three_games());
    assert!(kept.last().is_none() && !kept.file.has_litter());
}

#[test]
fn any_games_go_from_json_or_utf16_and_come_back() {
    let (opening, between, closing) = Format::Json.frame();
    let json = ["e4", "d4", "c4"].map(|moves| Format::Json.write_entry(&game(moves))).join(between);
    let wide = |encoding: Encoding| encoding.encode(&format!("\u{feff}{}", three_games())).unwrap();
    for bytes in [format!("\u{feff}{opening}{json}{closing}").into(), wide(Encoding::Utf16Le), wide(Encoding::Utf16Be)]
    {
        for gone in [&[0][..], &[1], &[2], &[0, 1], &[1, 2], &[0, 2], &[0, 1, 2]] {
            let kept = Kept::of(&bytes);
            let staying =
                Vec::from_iter((0..3).filter(|game| !gone.contains(game)).map(|game| kept.file.open(game + 1).content));
            kept.make(kept.removing(gone));
            let left = (1..).map_while(|number| open_game(&kept.file.path, number).ok()).map(|it| it.content);
            assert_eq!(Vec::from_iter(left), staying);
            assert_eq!(kept.undo().bytes(), bytes);
        }
    }
}

#[test]
fn a_tag_is_replaced_added_or_removed_and_nothing_else_is_touched() {
    for (game, name, value, old, new) in [
        (0, "White", "O\"Hara \\ A", "\"Ann\"", "\"O\\\"Hara \\\\ A\""),
        (0, "Event", "", "[Event \"Cup\"]\n", ""),
        (1, "Round", "3", "\"0-1\"]", "\"0-1\"]\r\n[Round \"3\"]"),
        (1, "Result", "1/2-1/2", "0-1", "1/2-1/2"),
        (2, "Event", "Open", "[White \"Cy\"]", "[Event \"Open\"]\n[White \"Cy\"]"),
    ] {
        let kept = Kept::of(three_games());
        assert_eq!(kept.make(kept.retagging(game, name, value)).text(), three_games().replace(old, new));
        assert_eq!(kept.undo().text(), three_games());
    }
}

#[test]
fn a_new_tag_reads_back_in_any_encoding() {
    let text = "[White \"Müller, Jörg\"]\n\n1. e4 {schön und größer} *\n\n[White \"Bo\"]\n\n1. d4 *\n";
    let latin = Vec::from_iter(text.chars().map(|letter| letter as u8));
    for bytes in [latin, Encoding::Utf16Le.encode(&format!("\u{feff}{text}")).unwrap(), text.into()] {
        for (game, name) in [(0, "Käthe Bär"), (1, "Käthe Bär"), (0, "Михаил Таль")] {
            let kept = Kept::of(&bytes);
            let Content::Game(mut expected) = kept.file.open(game + 1).content else { panic!() };
            let Content::Game(read) = kept.make(kept.retagging(game, "White", name)).open(game + 1).content else {
                panic!()
            };
            expected.set_tag("White", name);
            assert_eq!(read, expected);
        }
    }
}

#[test]
fn a_removal_that_would_join_two_games_is_refused() {
    let text = "[White \"Ann\"]\n\n1. e4 e5\n\n[White \"Bo\"]\n\n1. d4 *\n\n2. Nf3 Nc6 *\n";
    let kept = Kept::of(text);
    let refusal = kept.change(vec![kept.removing(&[1])]).make(&RealDisk, &kept.folders(), &[]).err().unwrap();
    assert!(refusal.message.contains("told apart") && kept.file.text() == text);
}

#[test]
fn a_plan_is_not_carried_out_on_a_file_that_has_changed() {
    let kept = Kept::of(three_games());
    let change = kept.change(vec![kept.removing(&[0])]);
    kept.file.set(TWO);
    assert!(change.make(&RealDisk, &kept.folders(), &[]).is_err() && kept.file.text() == TWO);
}

#[test]
fn undo_is_refused_once_the_file_has_changed_but_the_games_can_be_had() {
    let kept = Kept::of(three_games());
    let changed = kept.make(kept.removing(&[0])).text().replace("Bo", "Bi");
    let agreed = kept.last().unwrap();
    kept.file.set(&changed);
    assert!(agreed.take_back(&RealDisk, &kept.folders(), &[]).is_err());
    let last = kept.last().unwrap();
    assert!(matches!(last.undo, Undo::Refused { has_games: true, .. }));
    assert_eq!(fs::read_to_string(last.rescue_games(&RealDisk, &kept.folders()).unwrap()).unwrap().trim_end(), ONE);
    assert_eq!(kept.file.text(), changed);
}

#[test]
fn a_damaged_record_undoes_nothing() {
    let kept = Kept::of(three_games());
    let changed = kept.make(kept.removing(&[0])).text();
    let record = RealDisk.list(&kept.folders().state.join("changes")).unwrap().remove(0);
    let sound = fs::read(&record).unwrap();
    for at in 0..sound.len() {
        fs::write(&record, [&sound[..at], &[sound[at] ^ 5], &sound[at + 1..]].concat()).unwrap();
        if let Ok(Some(last)) = LastChange::find(&RealDisk, &kept.folders(), Some(&kept.file.path)) {
            _ = last.take_back(&RealDisk, &kept.folders(), &[]);
        }
        assert!([&changed, &three_games()].contains(&&kept.file.text()), "byte {at}");
        kept.file.set(&changed);
    }
}

#[test]
fn a_move_that_fails_at_any_step_loses_no_game_and_can_be_undone() {
    FailingDisk::at_every_step(|disk| {
        let (kept, other) = (Kept::of(three_games()), Sample::of(format!("{ONE}\n")));
        let outcome = kept.moving_second_to(&other).make(disk, &kept.folders(), &[]);
        let (has_left, has_come) = (!kept.file.text().contains("Bo"), other.text().contains("Bo"));
        assert!(has_come || !has_left);
        assert!(outcome.is_err() || has_come && has_left);
        assert_eq!(kept.last().is_some(), has_come);
        if has_come {
            kept.undo();
        }
        assert_eq!((kept.file.text(), other.text()), (three_games(), format!("{ONE}\n")));
    });
}

#[test]
fn an_undo_that_fails_at_any_step_loses_no_game_and_can_be_finished() {
    FailingDisk::at_every_step(|disk| {
        let (kept, other) = (Kept::of(three_games()), Sample::missing());
        kept.moving_second_to(&other).make(&RealDisk, &kept.folders(), &[]).unwrap();
        _ = kept.last().unwrap().take_back(disk, &kept.folders(), &[]);
        assert!(other.path.exists() || kept.file.text() == three_games());
        if kept.last().is_some() {
            kept.undo();
        }
        assert!(kept.file.text() == three_games() && !other.path.exists());
    });
}

#[test]
fn moved_games_are_not_taken_from_their_new_file_unless_they_can_go_back() {
    let (kept, other) = (Kept::of(three_games()), Sample::missing());
    kept.moving_second_to(&other).make(&RealDisk, &kept.folders(), &[]).unwrap();
    kept.file.set(ONE);
    let last = LastChange::find(&RealDisk, &kept.folders(), Some(&other.path)).unwrap().unwrap();
    assert!(matches!(last.undo, Undo::Refused { .. }) && last.take_back(&RealDisk, &kept.folders(), &[]).is_err());
    assert!(other.text().contains("Bo"));
}

#[test]
fn moved_games_go_back_though_their_new_file_has_changed() {
    let (kept, other) = (Kept::of(three_games()), Sample::missing());
    kept.moving_second_to(&other).make(&RealDisk, &kept.folders(), &[]).unwrap();
    other.set(other.text() + "\n" + ONE);
    assert!(matches!(kept.last().unwrap().undo, Undo::LeavingCopiesIn(_)));
    assert!(kept.undo().text() == three_games() && other.text().contains("Bo"));
}

#[test]
fn of_identical_games_the_one_that_was_open_is_saved_over() {
    let kept = Kept::of([TWO, TWO, ONE, ONE, ONE].join("\n\n"));
    let moved =
        kept.change(vec![kept.removing(&[0, 1])]).make(&RealDisk, &kept.folders(), &[kept.file.origin(3)]).unwrap();
    save(&RealDisk, &game("h4"), &SaveTarget::Back(moved[0].now.origin.clone().unwrap())).unwrap();
    assert!(kept.file.text().ends_with(&format!("1. h4 *\n\n{ONE}\n\n{ONE}")));
}

#[test]
fn the_drafts_of_a_killed_program_go_with_the_next_change() {
    let kept = Kept::of(three_games());
    let [dead, live, users] = [".games.a.tabiya-draft", ".games.b.tabiya-draft", ".games.backup"].map(|name| {
        let path = kept.file.path.with_file_name(name);
        let file = fs::File::create(&path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
        (path, file)
    });
    live.1.try_lock().unwrap();
    kept.make(kept.removing(&[0]));
    assert_eq!([dead, live, users].map(|it| it.0.exists()), [!cfg!(unix), true, true]);
}

#[test]
fn a_record_of_version_1_is_undone() {
    let kept = Kept::of("[White \"Bo\"]\n\n1. d4 *\n");
    let record = include_bytes!("../../../tests/fixtures/stored/change-v1.undo");
    let (header, patches) = record.split_at(record.iter().position(|&byte| byte == b'\n').unwrap());
    let path = serde_json::to_string(&identity(&kept.file.path)).unwrap();
    let header = String::from_utf8_lossy(header).replace("\"club.pgn\"", &path);
    fs::create_dir_all(kept.folders().state.join("changes")).unwrap();
    fs::write(kept.folders().state.join("changes/1-0.undo"), [header.as_bytes(), patches].concat()).unwrap();
    assert_eq!(kept.undo().text(), "[White \"Ann\"]\n\n1. e4 *\n\n[White \"Bo\"]\n\n1. d4 *\n");
}
