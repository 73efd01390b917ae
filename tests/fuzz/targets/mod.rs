//! What must hold of each parser, whatever it is given. `tests/fuzz/run` searches for inputs that break it, and
//! `cargo test` replays the seeds and all that was ever found. This is compiled into the library, for those two alone,
//! to reach what is not public.

mod chessbase;
mod games;
mod index;
mod network;
mod online;
mod positions;
mod saves;
mod scratch;
mod seeds;
mod uci;

use std::fmt::Display;

use self::seeds::Seeds::{self, Cases, Files, Made};

pub struct Target {
    pub name: &'static str,
    /// Panics if the input shows a fault.
    pub check: fn(&[u8]),
    /// Besides the files in `tests/fuzz/inputs/NAME`.
    seeds: &'static [Seeds],
}

pub const TARGETS: [Target; 12] = [
    Target { name: "fen", check: positions::fen, seeds: &[Cases("fen.json", "input"), Cases("rules.json", "fen")] },
    Target { name: "moves", check: positions::typed_moves, seeds: &[Made(seeds::typed_lines)] },
    Target { name: "position", check: positions::position_text, seeds: &[Cases("commands.json", "files")] },
    Target { name: "pgn", check: games::pgn, seeds: &[Files("pgn"), Files("formats")] },
    Target { name: "script", check: games::any_text, seeds: &[Files("formats"), Cases("commands.json", "files")] },
    Target { name: "saves", check: saves::check, seeds: &[Files("formats"), Files("stored"), Files("progress")] },
    Target { name: "index", check: index::check, seeds: &[Made(index::seeds)] },
    Target { name: "criteria", check: index::criteria, seeds: &[Made(index::typed_criteria)] },
    Target { name: "chessbase", check: chessbase::check, seeds: &[Made(chessbase::seeds)] },
    Target { name: "uci", check: uci::check, seeds: &[] },
    Target { name: "network", check: network::check, seeds: &[] },
    Target { name: "online", check: online::check, seeds: &[] },
];

/// What is shown to the user holds nothing that a terminal would obey.
#[track_caller]
fn assert_printable(shown: impl Display) {
    let shown = shown.to_string();
    assert_eq!(crate::text::printable(&shown), shown);
}

#[test]
fn every_seed_and_finding_passes() {
    for target in TARGETS {
        let seeds = target.seeds();
        assert!(!seeds.is_empty(), "{} has no seeds", target.name);
        for seed in seeds {
            let outcome = std::panic::catch_unwind(|| (target.check)(&seed));
            assert!(outcome.is_ok(), "{} fails on {}", target.name, seed.escape_ascii());
        }
    }
}
