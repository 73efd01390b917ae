use std::fs;

use super::*;
use crate::game::NodeId;
use crate::game::files::{Entry, Reader};
use crate::notation::pgn::Encoding;
use crate::storage::RealDisk;
use crate::storage::failing::{FAILURE, FailingDisk};
use crate::storage::samples::{Sample, game, random_game};

const THREE: &str = "[White \"A\"]\n\n1. e4 *\n\n\n[White \"B\"]\n1.d4 *\n\n[White \"C\"]\n\n1. Ke4 oops *\n";

fn back(content: &Content, origin: &Origin) -> Result<Saved, SaveError> {
    save(&RealDisk, content, &SaveTarget::Back(origin.clone()))
}

fn append(file: &Sample, format: Format, content: &Content) -> Result<Saved, SaveError> {
    save(&RealDisk, content, &SaveTarget::Append { path: file.path.clone(), format })
}

fn create(file: &Sample, format: Format, content: &Content) -> Result<Saved, SaveError> {
    save(&RealDisk, content, &SaveTarget::New { path: file.path.clone(), format })
}

fn commented(comment: &str) -> Content {
    let Content::Game(mut game) = game("c4") else { unreachable!() };
    game.notes_mut(NodeId::ROOT).comment = comment.into();
    Content::Game(game)
}

/// Saving fills in the tags that PGN requires, so they are left out of comparisons.
fn untagged(content: Content) -> Content {
    let Content::Game(mut game) = content else { return content };
    game.tags = Default::default();
    Content::Game(game)
}

fn entries(bytes: &[u8]) -> Vec<Entry> {
    Reader::new(bytes).expect("bytes in memory").flatten().collect()
}

#[test]
fn random_annotated_games_come_back_from_pgn_and_json() {
    for format in [Format::Pgn, Format::Json] {
        let (file, games) = (Sample::missing(), (0..40).map(|seed| Content::Game(random_game(seed))));
        for (content, number) in games.zip(1..) {
            let saved = append(&file, format, &content).expect("a save");
            let opened = file.open(number);
            assert_eq!((saved.notes, opened.problem, opened.origin), (vec![], None, Some(saved.origin)));
            assert!(untagged(opened.content) == untagged(content), "game {number} of {}", file.text());
        }
    }
}

#[test]
fn a_saved_game_replays_identically() {
    let content = game("e4 d5 e5 f5 exf6 Nc6 fxg7 Bg4 gxh8=N Qd7 Nf3 O-O-O Be2 e5 O-O e4 d4 exd3 Bxd3 Bxf3 Qxf3 Kb8");
    for format in [Format::Pgn, Format::Json, Format::Txt] {
        let file = Sample::missing();
        create(&file, format, &content).expect("a save");
        let opened = file.open(1);
        assert_eq!(opened.origin.map(|origin| origin.is_partial), Some(false));
        assert_eq!(untagged(opened.content), content, "{format}");
    }
}

#[test]
fn only_the_saved_games_bytes_change() {
    let (file, content) = (Sample::of(THREE), game("c4"));
    let saved = back(&content, &file.origin(2)).expect("a save");
    assert_eq!(file.text(), THREE.replace("[White \"B\"]\n1.d4 *", &Format::Pgn.write_entry(&content)));
    assert_eq!(saved.origin, file.origin(2));
    assert!(back(&game("g3"), &saved.origin).is_ok() && !file.has_litter());
}

#[test]
fn every_game_of_every_odd_file_can_be_replaced_or_followed() {
    let content = game("c4 e5");
    for path in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pgn")).expect("fixtures").flatten() {
        let old = fs::read(path.path()).expect("a fixture");
        let (name, before) = (path.file_name(), entries(&old));
        for number in 1..=before.len() + 1 {
            let file = Sample::of(&old);
            let saved = if number <= before.len() {
                back(&content, &Origin { is_partial: false, ..file.origin(number) })
            } else if file.origin(1).format == Format::Pgn {
                append(&file, Format::Pgn, &content)
            } else {
                continue;
            };
            assert_eq!(
                saved.map(|saved| saved.origin),
                Ok(file.origin(number.min(entries(&file.bytes()).len()))),
                "{name:?}"
            );
            assert_eq!(untagged(file.open(number).content), content, "{name:?} {number}");
            for ((old, new), other) in before.iter().zip(entries(&file.bytes())).zip(1..) {
                assert!(other == number || old.bytes() == new.bytes(), "{name:?}: saving {number} changed {other}");
            }
        }
    }
}

#[test]
fn line_ends_encodings_and_marks_are_kept_in_every_format() {
    let (old, new, last) = (game("e4"), game("d4"), game("c4"));
    let encodings = [
        (Encoding::Utf8, ""),
        (Encoding::Utf8, "\u{feff}"),
        (Encoding::Utf16Le, "\u{feff}"),
        (Encoding::Utf16Be, "\u{feff}"),
    ];
    for (format, (encoding, mark)) in Format::ALL.into_iter().flat_map(|format| encodings.map(|kind| (format, kind))) {
        for line_end in ["\n", "\r\n", "\r"] {
            let bytes_of = |games: &[&Content]| {
                let (opening, between, closing) = format.frame();
                let games: Vec<_> = games.iter().map(|content| format.write_entry(content)).collect();
                let text = [mark, opening, &games.join(between), closing].concat();
                encoding.encode(&text.replace('\n', line_end)).expect("Unicode")
            };
            let wide = commented("é好𝄞");
            let mut games = if format.holds_many() { vec![&old, &wide, &old] } else { vec![&old] };
            let file = Sample::of(bytes_of(&games));
            for index in [games.len() - 1, 0] {
                games[index] = &new;
                back(&new, &file.origin(index + 1)).expect("a save");
                assert!(file.bytes() == bytes_of(&games), "{format} {encoding:?} {line_end:?} {index}");
            }
            if format.holds_many() {
                games.push(&last);
                append(&file, format, &last).expect("an append");
                assert!(file.bytes() == bytes_of(&games), "{format} {encoding:?} {line_end:?}");
            }
        }
    }
}

#[test]
fn an_old_encoding_is_kept_unless_the_text_does_not_fit() {
    let file = Sample::of(b"[White \"A\"]\n\n*\n\n[White \"R\xe9ti\"]\n\n*\n");
    let has = |part: &[u8]| file.bytes().windows(part.len()).any(|window| window == part);
    let saved = back(&commented("très"), &file.origin(1)).expect("a save");
    assert!(saved.notes.is_empty() && has(b"tr\xe8s"));
    let saved = back(&commented("好"), &saved.origin).expect("a save");
    assert!(saved.notes[0].contains("written as UTF-8") && has("好".as_bytes()) && has(b"R\xe9ti"));
}

#[test]
fn a_game_is_found_again_after_others_have_changed() {
    let (file, content) = (Sample::of(THREE), game("c4"));
    let origin = file.origin(2);
    let changed = format!("[White \"New\"]\n\n1. a3 *\n\n{}", THREE.replace("1. e4", "1. e4 e5"));
    file.set(&changed);
    assert_eq!(
        back(&content, &origin).map(|saved| (saved.origin.locator.number, saved.origin.count)),
        Ok((3, Some(4)))
    );
    assert_eq!(file.text(), changed.replace("[White \"B\"]\n1.d4 *", &Format::Pgn.write_entry(&content)));
}

#[test]
fn a_game_that_someone_else_changed_is_never_overwritten() {
    let file = Sample::of("[White \"A\"]\n\n1. e4");
    let origin = file.origin(1);
    for theirs in ["[White \"A\"]\n\n1. d4", "[White \"A\"]\n\n1. e4 e5", "", "8/8/8/8/8/8/8/K1k5 w"] {
        file.set(theirs);
        assert_eq!((back(&game("c4"), &origin), file.text().as_str()), (Err(SaveError::Changed), theirs));
    }
    fs::remove_file(&file.path).expect("a file to remove");
    assert_eq!(back(&game("c4"), &origin), Err(SaveError::Changed));
}

#[test]
fn what_was_not_read_is_replaced_only_after_a_question() {
    for (text, number) in [(THREE, 3), ("# My own words\ne4 e5", 1)] {
        let file = Sample::of(text);
        let origin = file.origin(number);
        assert_eq!((back(&game("c4"), &origin), file.text().as_str()), (Err(SaveError::PartlyRead), text));
        assert!(back(&game("c4"), &Origin { is_partial: false, ..origin }).is_ok());
    }
}

#[test]
fn an_existing_file_is_described_and_left_until_it_is_replaced() {
    let content = game("c4");
    let cut_off = Format::Json.write(&content).replace("\n]}", ",");
    for (text, format, games, can_append) in [
        (THREE, Format::Pgn, 3, true),
        (THREE, Format::Json, 3, false),
        ("", Format::Json, 0, true),
        ("{\"version\": 1, \"games\": []}", Format::Json, 0, true),
        ("{\"version\": 2, \"games\": []}", Format::Json, 0, false),
        ("Dear diary", Format::Txt, 0, false),
        ("# A script\ne4", Format::Txt, 1, false),
        (cut_off.trim_end_matches([',', '\n']), Format::Json, 1, false),
    ] {
        let file = Sample::of(text);
        assert_eq!(create(&file, format, &content), Err(SaveError::Exists { games, can_append }), "{text}");
        assert_eq!(append(&file, format, &content).is_ok(), can_append, "{text}");
        assert_eq!(file.text() != text, can_append, "{text}");
        save(&RealDisk, &content, &SaveTarget::Replace { path: file.path.clone(), format }).expect("a save");
        assert_eq!(file.text(), format.write(&content));
    }
}

#[test]
fn a_free_board_is_saved_where_it_can_be_held() {
    let lone_king =
        Content::free(crate::notation::Fen::parse("8/8/8/8/8/8/8/K7", Default::default()).expect("a FEN").setup);
    for format in Format::ALL {
        let file = Sample::missing();
        assert_eq!(create(&file, format, &lone_king).is_ok(), format != Format::Pgn);
        assert!(format == Format::Pgn || file.open(1).content == lone_king && !file.origin(1).is_partial, "{format}");
    }
}

#[test]
fn a_failure_at_any_step_is_reported_and_leaves_a_whole_file() {
    let content = game("c4 e5 Nc3");
    let targets: [fn(&Sample) -> SaveTarget; 4] = [
        |file| SaveTarget::Back(file.origin(2)),
        |file| SaveTarget::Append { path: file.path.clone(), format: Format::Pgn },
        |file| SaveTarget::Replace { path: file.path.clone(), format: Format::Json },
        |file| {
            fs::remove_file(&file.path).expect("a file to remove");
            SaveTarget::New { path: file.path.clone(), format: Format::Txt }
        },
    ];
    for target in targets {
        let finished = Sample::of(THREE);
        save(&RealDisk, &content, &target(&finished)).expect("a save");
        FailingDisk::at_every_step(|disk| {
            let file = Sample::of(THREE);
            let (target, old) = (target(&file), fs::read(&file.path).ok());
            let outcome = save(disk, &content, &target);
            let is_reported =
                matches!(&outcome, Err(SaveError::Failed(error)) if error.message.eq_ignore_ascii_case(FAILURE));
            assert!(if disk.has_failed() { is_reported } else { outcome.is_ok() }, "{outcome:?} {disk:?}");
            let now = fs::read(&file.path).ok();
            assert!(now == Some(finished.bytes()) || is_reported && now == old, "{disk:?}");
            assert!(!file.has_litter());
            if let SaveTarget::Back(origin) = &target {
                assert!(back(&content, origin).is_ok() && file.bytes() == finished.bytes(), "no second try: {disk:?}");
            }
        });
    }
}

#[test]
fn saves_at_the_same_time_all_arrive() {
    let file = Sample::missing();
    std::thread::scope(|threads| {
        for seed in 0..6 {
            let file = &file;
            threads.spawn(move || append(file, Format::Pgn, &Content::Game(random_game(seed))).expect("a save"));
        }
    });
    assert!(file.origin(1).count == Some(6) && !file.has_litter());
}
