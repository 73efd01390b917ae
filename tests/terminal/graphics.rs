//! Asking the terminal about graphics. The test plays the terminal's part, and answers when it pleases.

use std::fs;

use tempfile::TempDir;

use crate::QUIT;
use crate::driver::{Program, eventually};

const LAST_QUESTION: &str = "\x1b[c";
const KITTYS_ANSWERS: &str = "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.35.2)\x1b\\\x1b[6;20;10t\x1b[?62;c";
const KITTY_IMAGE: &str = "\x1b_Ga=t";
const SIXEL_IMAGE: &str = "\x1bP0;1;0q";

fn with_graphics(setting: &str) -> TempDir {
    let home = TempDir::new().expect("a folder");
    let folder = home.path().join(".config/tabiya");
    fs::create_dir_all(&folder).expect("a folder");
    fs::write(folder.join("config.toml"), format!("[board]\ngraphics = \"{setting}\"\n")).expect("a file");
    home
}

#[test]
fn an_answer_in_the_middle_of_a_typed_move_brings_the_picture_and_is_not_typed() {
    let home = TempDir::new().unwrap();
    let mut program = Program::start(home.path(), &[]);
    program.until("♜").keys("Nf").until("> Nf");
    assert!(program.written().contains(LAST_QUESTION));
    program.keys(KITTYS_ANSWERS).keys("3\r").until("1.Nf3");
    assert!(eventually(|| program.written().contains(KITTY_IMAGE) && !program.text().contains('♜')));
}

#[test]
fn quitting_deletes_the_pictures_before_it_leaves_the_screen() {
    let home = TempDir::new().unwrap();
    let mut program = Program::start(home.path(), &[]);
    program.keys(KITTYS_ANSWERS);
    assert!(eventually(|| program.written().contains(KITTY_IMAGE)));
    assert_eq!(program.keys(QUIT).exit_code(), 0);
    assert!(eventually(|| program.is_restored()));
    let written = program.written();
    let ending = &written[written.rfind(KITTY_IMAGE).unwrap()..written.rfind("\x1b[?1049l").unwrap()];
    assert_eq!(ending.matches("\x1b_Ga=d").count(), 64);
}

#[test]
fn the_setting_brings_a_picture_to_a_terminal_that_never_answers() {
    let home = with_graphics("sixel");
    let program = Program::start(home.path(), &[]);
    assert!(eventually(|| program.written().contains(SIXEL_IMAGE)));
}

#[test]
fn with_graphics_off_the_terminal_is_asked_nothing() {
    let home = with_graphics("off");
    let mut program = Program::start(home.path(), &[]);
    assert!(!program.keys("e4\r").until("1.e4").written().contains(LAST_QUESTION));
}
