//! The command line against its peers.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::report::{self, Target};
use crate::timing::{Run, median};
use crate::{Outcome, PROGRAM, peers};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/// One round of a race.
struct Heat {
    ours: Run,
    portable: Run,
    peer: Run,
}

fn tabiya(arguments: &[&OsStr], home: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_clear().env("HOME", home);
    command
}

fn race(ours: &[&OsStr], peer: &[&OsStr], rounds: u8) -> Outcome<Vec<Heat>> {
    let home = tempfile::tempdir()?;
    let heat = |_| {
        Ok(Heat {
            ours: Run::of(&mut tabiya(ours, home.path()))?,
            peer: Run::of(Command::new(std::env::current_exe()?).args(peer))?,
            portable: Run::of(tabiya(ours, home.path()).env("TABIYA_PORTABLE", "1"))?,
        })
    };
    (0..rounds).map(heat).collect()
}

/// Prints the peer's CPU time over ours, with the processor's own instructions and without.
fn compare(work: &str, peer: &str, heats: &[Heat]) {
    let row = |work: &str, side: fn(&Heat) -> &Run, target| {
        let ours = median(heats.iter().map(|heat| side(heat).cpu()));
        let theirs = median(heats.iter().map(|heat| heat.peer.cpu()));
        let ratio = median(heats.iter().map(|heat| heat.peer.cpu() / side(heat).cpu()));
        report::row(work, ratio, target, &format!("{ours:.3} s of CPU against {theirs:.3} s"));
    };
    row(&format!("{work}: times as fast as {peer}"), |heat| &heat.ours, Target::AtLeast(1.5));
    row("  the portable path", |heat| &heat.portable, Target::None);
}

pub fn perft(rounds: u8) -> Outcome {
    for (name, fen, depth) in [("start", START, "6"), ("Kiwipete", KIWIPETE, "5")] {
        let [ours, peer] = [vec!["perft", depth, "--fen", fen], vec!["cozy-chess", depth, fen]]
            .map(|words| words.into_iter().map(OsStr::new).collect::<Vec<_>>());
        let heats = race(&ours, &peer, rounds)?;
        if heats.iter().any(|heat| heat.ours.output != heat.peer.output || heat.portable.output != heat.peer.output) {
            return Err(format!("The counts for {name} differ").into());
        }
        compare(&format!("perft {depth}, {name}"), "cozy-chess", &heats);
    }
    Ok(())
}

pub fn check(games: &Path, rounds: u8) -> Outcome {
    let heats = race(&["check".as_ref(), games.as_ref()], &["pgn-reader".as_ref(), games.as_ref()], rounds)?;
    compare("check", "pgn-reader with shakmaty", &heats);
    let verdict = heats[0].ours.output.rsplit(": ").next().unwrap_or_default();
    let busy = median(heats.iter().map(|heat| heat.ours.cpu() / heat.ours.wall));
    report::row("  cores kept busy", busy, Target::None, &format!("{verdict}; the peer: {}", heats[0].peer.output));
    Ok(())
}

pub fn find(games: &Path, rounds: u8) -> Outcome {
    const WORK: &str = "first find --fen: wall time over Scid's user time";
    let arguments = ["find".as_ref(), games.as_ref(), "--fen".as_ref(), AFTER_E4.as_ref(), "--count".as_ref()];
    let (mut firsts, mut seconds, mut imports) = (Vec::new(), Vec::new(), Vec::new());
    // Scid takes long enough that three rounds must do.
    for _ in 0..rounds.min(3) {
        let home = tempfile::tempdir()?;
        firsts.push(Run::of(&mut tabiya(&arguments, home.path()))?.wall);
        seconds.push(Run::of(&mut tabiya(&arguments, home.path()))?.wall);
        if let Some(mut import) = peers::scid_import(games, home.path())? {
            imports.push(Run::of(&mut import)?.user);
        }
    }
    let first = median(firsts.iter().copied());
    if imports.is_empty() {
        report::skipped(WORK, &format!("{first:.2} s; Scid's tkscid is not installed"));
    } else {
        let ratio = median(firsts.iter().zip(&imports).map(|(ours, theirs)| ours / theirs));
        report::row(WORK, ratio, Target::AtMost(0.25), &format!("{first:.2} s against {:.2} s", median(imports)));
    }
    report::row("  the same search again, in ms", 1e3 * median(seconds), Target::None, "");
    Ok(())
}
