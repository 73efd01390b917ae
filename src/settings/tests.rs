use std::fs;

use tempfile::TempDir;

use super::*;
use crate::chess::{PieceKind, PieceValues, Points};
use crate::storage::failing::{FAILURE, FailingDisk};
use crate::storage::{FileError, Folders, RealDisk};

const VERSION_1: &str = include_str!("../../tests/fixtures/stored/config-1.toml");

fn level(number: u16) -> Level {
    Level::new(number).expect("a level")
}

struct Home(TempDir);

impl Home {
    fn with(text: impl AsRef<[u8]>) -> Home {
        let home = Home(TempDir::new().expect("a folder"));
        fs::create_dir_all(home.folders().config).and_then(|()| fs::write(home.file(), text)).expect("a file");
        home
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn file(&self) -> PathBuf {
        self.folders().config.join("config.toml")
    }

    fn text(&self) -> String {
        fs::read_to_string(self.file()).expect("the file")
    }

    fn change(&self, edit: impl FnOnce(&mut Settings)) -> Result<(), FileError> {
        let old = load(&self.folders()).0;
        let mut new = old.clone();
        edit(&mut new);
        save(&RealDisk, &self.folders(), &old, &new)
    }
}

#[test]
fn version_1_is_read() {
    let home = Home::with(VERSION_1);
    let (settings, problems) = load(&home.folders());
    assert_eq!(problems, []);
    assert_eq!(PieceKind::ALL.map(|kind| settings.values.of(kind).pawns()), [1.0, 3.25, 3.0, 5.0, 9.0, 0.0]);
    assert_eq!(
        settings.board,
        BoardSettings {
            pieces: PieceStyle::Glyphs,
            theme: ThemeName::Forest,
            auto_flip: true,
            blindfold: false,
            graphics: Graphics::Auto
        }
    );
    let engine = EngineSettings {
        command: Some("stockfish --quiet".into()),
        lines: 5,
        threads: 2,
        hash: 128,
        level: level(7),
        ..EngineSettings::default()
    };
    assert_eq!(settings.engine, engine);
    assert_eq!(settings.library.reference, Some(home.0.path().join("chess/masters.pgn")));
    assert_eq!(settings.library.openings, Some(home.folders().config.join("openings.pgn")));
}

#[test]
fn the_manual_gives_every_key_with_its_default() {
    let example = include_str!("../../docs/saving.md").split("```").find_map(|block| block.strip_prefix("toml"));
    let example = example.expect("an example");
    assert_eq!(load(&Home::with(example).folders()), (Settings::default(), vec![]));
    for key in KEYS {
        assert!(example.contains(&format!("\n{} = ", key.name)), "docs/saving.md lacks {}", key.name);
    }
}

#[test]
fn no_file_is_made_until_a_setting_changes() {
    let home = Home(TempDir::new().expect("a folder"));
    assert_eq!(load(&home.folders()), (Settings::default(), vec![]));
    assert_eq!((home.change(|_| ()), home.folders().config.exists()), (Ok(()), false));
}

#[test]
fn every_key_comes_back_from_the_first_save_and_goes_back_to_its_default() {
    let home = Home(TempDir::new().expect("a folder"));
    let full = load(&Home::with(VERSION_1).folders()).0;
    assert_eq!(home.change(|settings| *settings = full.clone()), Ok(()));
    assert!(home.text().starts_with("version = 1\n"));
    assert_eq!(load(&home.folders()), (full, vec![]));
    assert_eq!(home.change(|settings| *settings = Settings::default()), Ok(()));
    assert_eq!(load(&home.folders()), (Settings::default(), vec![]));
}

#[test]
fn an_engines_options_are_changed_one_by_one_however_the_section_is_written() {
    for text in [
        "[engine.options]\n\"Use NNUE\" = false # why\nContempt = 5\n",
        "engine = { options = { \"Use NNUE\" = false, Contempt = 5 } } # why\n",
    ] {
        let home = Home::with(text);
        let changed = home.change(|settings| {
            settings.engine_options.remove("Contempt");
            settings.engine_options.insert("Weights File".into(), "007".into());
        });
        let expected =
            [("Use NNUE", "false"), ("Weights File", "007")].map(|(name, value)| (name.into(), value.into()));
        assert_eq!((changed, load(&home.folders()).0.engine_options), (Ok(()), expected.into()));
        assert!(home.text().contains("# why"), "{}", home.text());
    }
}

#[test]
fn a_mistake_names_its_line_and_the_default_applies() {
    for (text, line, words) in [
        ("[engine]\n\nlines = 6", 3, "from 1 to 5"),
        ("[engine]\nlevel = 300", 2, "from 1 to 10"),
        ("[engine]\noptions = 3", 2, "written [engine.options]"),
        ("[engine.options]\n\nStyle = [1]", 3, "\"Style\" should be a number"),
        ("[engine]\nhash = \"big\"", 2, "whole number"),
        ("[engine]\nlnes = 2", 2, "it has command, lines"),
        ("\nboard.pieces = \"3d\"", 2, "\"letters\", \"ascii\", \"sextants\" or \"quadrants\""),
        ("[board.auto_flip]", 1, "true or false"),
        ("[values]\r\nqueen = -1", 2, "from 0 to"),
        ("[values]\nqueen = nan", 2, "from 0 to"),
        ("[values]\nwizard = 4", 2, "not a piece"),
        ("\n[bord]\npieces = \"ascii\"", 2, "not a section"),
        ("theme = \"wood\"", 1, "under [board]"),
        ("[engine]\nlines = 2\nlevel = ", 3, "not valid TOML"),
        ("\nversion = 2\n[engine]\nlines = 2", 2, "version 2"),
    ] {
        let home = Home::with(text);
        let (settings, problems) = load(&home.folders());
        assert_eq!((settings, problems.len(), home.text().as_str()), (Settings::default(), 1, text));
        let shown = problems[0].to_string();
        assert!(shown.contains(&format!("config.toml:{line}: ")) && shown.contains(words), "{text}\n{shown}");
    }
}

#[test]
fn sound_keys_survive_a_mistake_beside_them() {
    let (settings, problems) = load(&Home::with("\u{feff}[engine]\nlines = 0\nlevel = 9").folders());
    assert_eq!((settings.engine.lines, settings.engine.level.number(), problems.len()), (3, 9, 1));
}

#[test]
fn a_comment_in_a_code_page_spoils_no_setting() {
    let home = Home::with(b"# caf\xe9\n[engine]\nlevel = 9\n");
    let (settings, problems) = load(&home.folders());
    assert_eq!((settings.engine.level.number(), problems), (9, vec![]));
    assert_eq!(home.change(|settings| settings.engine.level = level(4)), Ok(()));
    assert_eq!(home.text(), "# café\n[engine]\nlevel = 4\n");
}

#[test]
fn every_kind_of_line_end_gives_the_same_settings() {
    let [lf, crlf, cr] =
        ["\n", "\r\n", "\r"].map(|end| load(&Home::with(["[engine]", "level = 9"].join(end)).folders()));
    assert!(lf.0.engine.level == level(9) && lf == crlf && lf == cr);
}

#[test]
fn saving_touches_only_the_changed_key() {
    for text in [VERSION_1.to_owned(), VERSION_1.replace('\n', "\r\n"), format!("{VERSION_1}typo = 1\n")] {
        let home = Home::with(&text);
        assert_eq!(home.change(|settings| settings.board.pieces = PieceStyle::Ascii), Ok(()));
        assert_eq!(home.text(), text.replace("glyphs", "ascii"));
    }
    let home = Home::with("# Mine");
    assert_eq!(home.change(|settings| settings.engine.level = level(4)), Ok(()));
    assert_eq!(home.text(), "# Mine\n[engine]\nlevel = 4\n");
}

#[test]
fn a_file_that_cannot_be_read_is_never_saved_over() {
    for text in [&b"[engine"[..], b"version = 2", b"engine = 3"] {
        let home = Home::with(text);
        assert!(home.change(|settings| settings.engine.level = level(4)).is_err());
        assert_eq!(fs::read(home.file()).expect("the file"), text);
    }
}

#[test]
fn a_failure_at_any_step_leaves_a_whole_file() {
    FailingDisk::at_every_step(|disk| {
        let home = Home::with(VERSION_1);
        let mut new = Settings::default();
        new.engine.level = level(8);
        let outcome = save(disk, &home.folders(), &Settings::default(), &new);
        assert_eq!(outcome.is_err_and(|problem| problem.message.eq_ignore_ascii_case(FAILURE)), disk.has_failed());
        let saved = VERSION_1.replace("level = 7", "level = 8");
        assert!(home.text() == saved || disk.has_failed() && home.text() == VERSION_1);
    });
}

#[test]
fn a_values_file_changes_the_pieces_that_it_names() {
    let read = |text: &str| read_values_file(&Home::with(text).file());
    let mut expected = PieceValues::default();
    expected.set(PieceKind::Queen, Points::from_pawns(9.5).expect("in range"));
    assert_eq!(read("\u{feff}{\"Queen\": 9.5, \"p\": 1}"), Ok(expected));
    for (text, line, words) in [
        ("{\n\"queen\": -9\n}", 2, "from 0 to"),
        ("{\n\"wizard\": 9,\n\"rook\": 5}", 2, "not a piece"),
        ("{\n\n\"queen\": \"nine\"}", 3, "a number"),
        ("[9]", 1, "piece values"),
        ("queen = 9", 1, "not JSON"),
        ("", 1, "not JSON"),
    ] {
        let problem = read(text).expect_err(text);
        assert!(problem.line == Some(line) && problem.message.contains(words), "{text}\n{problem}");
    }
}
