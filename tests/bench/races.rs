//! The command line against its peers.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::report::{self, Target};
use crate::scid::{self, Scid};
use crate::timing::{Run, median};
use crate::{Outcome, PROGRAM};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/// Each search as `find` takes it, and as Scid's material search does.
const PATTERNS: [(&[&str], &str); 5] = [
    (
        &["--material", "KRP v KR"],
        "-flip 1 -wq {0 0} -bq {0 0} -wm {0 0} -bm {0 0} -wr {1 1} -br {1 1} -wp {1 1} -bp {0 0}",
    ),
    (&["--material", "KR+ v KR+"], "-wq {0 0} -bq {0 0} -wm {0 0} -bm {0 0} -wr {1 1} -br {1 1}"),
    (&["--pieces", "Pd4 pe6 !Pc* !Pe*"], "-patt {Yes wp d 4} -patt {Yes bp e 6} -patt {No wp c ?} -patt {No wp e ?}"),
    (
        &["--structure", "iqp", "--lasting", "10"],
        "-flip 1 -length 10 -patt {Yes wp d 4} -patt {No wp c ?} -patt {No wp e ?} -patt {No bp d ?}",
    ),
    (&["--pieces", "Nf5 Qh6 kg8"], "-patt {Yes wn f 5} -patt {Yes wq h 6} -patt {Yes bk g 8}"),
];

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
fn compare(work: &str, peer: &str, heats: &[Heat], aim: f64) {
    let row = |work: &str, side: fn(&Heat) -> &Run, target| {
        let ours = median(heats.iter().map(|heat| side(heat).cpu()));
        let theirs = median(heats.iter().map(|heat| heat.peer.cpu()));
        let ratio = median(heats.iter().map(|heat| heat.peer.cpu() / side(heat).cpu()));
        report::row(work, ratio, target, &format!("{ours:.3} s of CPU against {theirs:.3} s"));
    };
    row(&format!("{work}: times as fast as {peer}"), |heat| &heat.ours, Target::AtLeast(aim));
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
        compare(&format!("perft {depth}, {name}"), "cozy-chess", &heats, 1.5);
    }
    Ok(())
}

pub fn check(games: &Path, rounds: u8) -> Outcome {
    let heats = race(&["check".as_ref(), games.as_ref()], &["pgn-reader".as_ref(), games.as_ref()], rounds)?;
    compare("check", "pgn-reader with shakmaty", &heats, 2.5);
    let verdict = heats[0].ours.output.rsplit(": ").next().unwrap_or_default();
    let busy = median(heats.iter().map(|heat| heat.ours.cpu() / heat.ours.wall));
    report::row("  cores kept busy", busy, Target::None, &format!("{verdict}; the peer: {}", heats[0].peer.output));
    Ok(())
}

pub fn find(games: &Path, rounds: u8) -> Outcome {
    const WORK: &str = "first find --fen: times as fast as Scid's import";
    let arguments = ["find".as_ref(), games.as_ref(), "--fen".as_ref(), AFTER_E4.as_ref(), "--count".as_ref()];
    let (mut firsts, mut seconds, mut imports) = (Vec::new(), Vec::new(), Vec::new());
    // Scid takes long enough that three rounds must do.
    for _ in 0..rounds.min(3) {
        let home = tempfile::tempdir()?;
        firsts.push(Run::of(&mut tabiya(&arguments, home.path()))?.wall);
        seconds.push(Run::of(&mut tabiya(&arguments, home.path()))?.wall);
        if let Some(scid) = Scid::in_folder(home.path()) {
            imports.push(scid.import(games)?.user);
        }
    }
    let first = median(firsts.iter().copied());
    if imports.is_empty() {
        report::skipped(WORK, &format!("{first:.2} s; {}", scid::MISSING));
    } else {
        let ratio = median(firsts.iter().zip(&imports).map(|(ours, theirs)| theirs / ours));
        report::row(WORK, ratio, Target::AtLeast(8.0), &format!("{first:.2} s against {:.2} s", median(imports)));
    }
    report::row("  the same search again, in ms", 1e3 * median(seconds), Target::None, "");
    Ok(())
}

/// Our time is from the start of the program to its end, and Scid's is of the search alone.
pub fn patterns(games: &Path, rounds: u8) -> Outcome {
    let home = tempfile::tempdir()?;
    let find = |flags: &[&str]| {
        Run::of(tabiya(&["find".as_ref(), games.as_ref(), "--count".as_ref()], home.path()).args(flags))
    };
    find(&[])?;
    let scid = Scid::in_folder(home.path());
    scid.iter().try_for_each(|scid| scid.import(games).map(drop))?;
    for (flags, options) in PATTERNS {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            ours.push(find(flags)?);
            theirs.extend(scid.as_ref().map(|scid| scid.search(options)).transpose()?);
        }
        let peer = theirs.first().map_or(scid::MISSING.into(), |(games, _)| {
            format!("Scid: {games} games in {:.0} ms", 1e3 * median(theirs.iter().map(|search| search.1)))
        });
        let (wall, cpu) = (median(ours.iter().map(|run| run.wall)), median(ours.iter().map(Run::cpu)));
        let detail = format!("{} games, {:.0} ms of CPU; {peer}", ours[0].output, 1e3 * cpu);
        report::row(&format!("find {}, in ms", flags.join(" ")), 1e3 * wall, Target::Under(1000.0), &detail);
    }
    Ok(())
}
