//! The code for processors without POPCNT, BMI and AVX2 gives the same answers as the code for those with them.

use std::process::Command;

fn answer(arguments: &[&str], variable: Option<(&str, &str)>) -> String {
    let home = tempfile::tempdir().expect("a home folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(arguments).env_clear().env("HOME", home.path()).envs(variable);
    String::from_utf8(command.output().expect("the program runs").stdout).expect("text")
}

fn both_ways(arguments: &[&str], wanted: &str) {
    for variable in [None, Some(("TABIYA_PORTABLE", "1"))] {
        let answer = answer(arguments, variable);
        assert!(answer.contains(wanted), "{variable:?}: {answer}");
    }
}

#[test]
fn games_are_read_alike() {
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/games/century.pgn");
    both_ways(&["check", game, "--json"], "\"plies\":82");
}

#[test]
fn the_engine_finds_a_mate_either_way() {
    both_ways(&["explain", "--fen", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", "Rb7", "--json"], "backRankMate");
}
