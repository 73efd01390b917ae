//! ChessBase's files. The input is an archive, which holds all the files of a base, stored as they are or packed.

use std::ops::ControlFlow;

use super::scratch::{self, Scratch};
use super::{assert_printable, seeds};
use crate::game::files::{Format, Reader};
use crate::storage::{ChessBase, ConversionNews};

thread_local! {
    static FOLDER: Scratch = Scratch::new();
    /// Handing a few games to other threads would cost more than reading them.
    static POOL: rayon::ThreadPool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
}

pub fn seeds() -> Vec<Vec<u8>> {
    vec![std::fs::read(seeds::fixture("chessbase/classics.cbv")).expect("a fixture")]
}

/// Whatever is written is as many sound games as were counted.
pub fn check(input: &[u8]) {
    /// More would only take time.
    const MOST_GAMES: usize = 500;
    let path = FOLDER.with(|folder| scratch::write(&folder.0, "input.cbv", input));
    let base = ChessBase::at(&path).ok().flatten().expect("a file that is named as an archive");
    if base.offer().is_ok_and(|offer| offer.games > MOST_GAMES) {
        return;
    }
    let mut out = Vec::new();
    let mut watch = |news| {
        match news {
            ConversionNews::Percent(percent) => assert!(percent <= 100),
            ConversionNews::Fault(words) => assert_printable(words),
        }
        ControlFlow::Continue(())
    };
    match POOL.with(|pool| pool.install(|| base.convert((Format::Pgn, None), &mut out, &mut watch))) {
        Ok(converted) => {
            let entries = Reader::new(out.as_slice()).expect("text").map(|entry| entry.expect("a game"));
            assert_eq!(entries.filter(|entry| entry.summarize(false).problem.is_none()).count(), converted.written);
        }
        Err(error) => assert_printable(error),
    }
}
