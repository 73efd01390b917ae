//! Programs that end in the middle of a game, and come back to it.

use crate::driver::Program;
use crate::player::{Player, moves_of, play};

/// Ann, Bob and the invitation, with Black to mate in one.
fn before_the_mate() -> (Player, Player, String) {
    let mut ann = Player::host(&["--color", "white", "--clock", "40/30"]);
    let invitation = ann.invitation();
    let mut bob = Player::run("Bob", &["join", &invitation]);
    play(&mut ann, &mut bob, "f3 e5 g4");
    (ann, bob, invitation)
}

fn finish(mut ann: Player, mut bob: Player) {
    ann.program.until("Reconnected");
    bob.program.until("Reconnected");
    play(&mut bob, &mut ann, "Qh4#");
    let game = ann.saved("game.pgn");
    assert_eq!(moves_of(&game), "f3 e5 g4 Qh4# 0-1");
    assert_eq!(bob.saved("game.pgn"), game);
}

#[test]
fn closing_a_guests_terminal_is_a_dropped_link() {
    for signal in ["HUP", "TERM"] {
        let (mut ann, mut bob, invitation) = before_the_mate();
        bob.program.signal(signal).exit_code();
        ann.program.until("The link is down");
        bob.program = Program::start(bob.home.path(), &["join", &invitation]);
        finish(ann, bob);
    }
}

#[test]
fn a_killed_host_takes_its_game_up_again() {
    for signal in ["KILL", "HUP"] {
        let (mut ann, mut bob, _) = before_the_mate();
        ann.program.signal(signal).exit_code();
        bob.program.until("The link is down");
        ann.program = Program::start(ann.home.path(), &["host", "--resume"]);
        finish(ann, bob);
    }
}

#[test]
fn a_host_who_starts_a_new_game_is_told_of_the_interrupted_one() {
    let (mut ann, bob, _) = before_the_mate();
    ann.program.signal("KILL").exit_code();
    ann.program = Program::start(ann.home.path(), &["host", "--listen", "127.0.0.1:0"]);
    ann.program.until("An interrupted game is waiting").keys(":leave\r").until("game is off").keys(":rehost\r");
    finish(ann, bob);
}

#[test]
fn both_come_back_and_a_stranger_still_cannot_join() {
    let (mut ann, mut bob, invitation) = before_the_mate();
    bob.program.signal("KILL").exit_code();
    ann.program.signal("KILL").exit_code();
    assert_eq!(Program::spawn(bob.home.path(), &["join", &invitation]).exit_code(), 1);
    ann.program = Program::start(ann.home.path(), &["host", "--resume"]);
    Player::run("Eve", &["join", &invitation]).exits_saying("has its two players");
    bob.program = Program::start(bob.home.path(), &["join", &invitation]);
    finish(ann, bob);
}

#[test]
fn a_guest_refuses_a_host_whose_record_was_edited() {
    let (mut ann, mut bob, invitation) = before_the_mate();
    bob.program.signal("KILL").exit_code();
    ann.program.signal("KILL").exit_code();
    let mut files = std::fs::read_dir(ann.home.path().join(".local/state/tabiya/seats")).unwrap();
    let journal = files.next().unwrap().unwrap().path();
    std::fs::write(&journal, std::fs::read_to_string(&journal).unwrap().replace("\"g4\"", "\"g3\"")).unwrap();
    ann.program = Program::start(ann.home.path(), &["host", "--resume"]);
    bob.program = Program::spawn(bob.home.path(), &["join", &invitation]);
    assert_eq!(bob.program.until("Its record of the game differs").exit_code(), 1);
    bob.program = Program::start(bob.home.path(), &[]);
    bob.program.until("Recovered");
    assert_eq!(moves_of(&bob.saved("game.pgn")), "f3 e5 g4 *");
}

#[test]
fn a_game_that_the_host_has_left_cannot_be_taken_up() {
    let (mut ann, mut bob, _) = before_the_mate();
    assert_eq!(ann.program.keys("\x11").until("unsaved").keys("d").exit_code(), 0);
    bob.program.until("Ann left");
    ann.program = Program::spawn(ann.home.path(), &["host", "--resume"]);
    ann.exits_saying("No interrupted game");
}

#[test]
fn closing_the_terminal_after_the_game_is_a_goodbye() {
    let (mut ann, mut bob, _) = before_the_mate();
    play(&mut bob, &mut ann, "Qh4#");
    ann.program.signal("HUP").exit_code();
    bob.program.until("Ann left");
}
