//! The index against the plain way: every game read in full.

mod cache;
mod criteria;
mod duplicates;
mod folders;
mod ideas;
mod names;
mod positions;
mod theory;

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::chess::{Position, Setup};
use crate::game::files::{Entry, Format, Reader};
use crate::game::{Content, Game, GameResult};

/// A file of games, and a cache beside it.
struct SampleLibrary {
    folder: TempDir,
    path: PathBuf,
    library: Library,
}

impl SampleLibrary {
    fn of(bytes: impl AsRef<[u8]>) -> SampleLibrary {
        let folder = TempDir::new().expect("a folder");
        let library = Library::new(&folder.path().join("cache"), 100, Openings::built_in().clone());
        let sample = SampleLibrary { path: folder.path().join("games.pgn"), library, folder };
        sample.set(bytes);
        sample
    }

    fn set(&self, bytes: impl AsRef<[u8]>) {
        fs::write(&self.path, bytes).expect("a file");
    }

    fn source(&self) -> Source {
        Source::open(&self.path).expect("a file")
    }

    fn index(&self) -> Index {
        self.library.open(&self.source(), |_, _| ControlFlow::Continue(())).expect("an index")
    }

    /// The numbers of the games that match.
    fn find(&self, query: Query) -> Vec<usize> {
        self.index().search(&query).expect("an answer").into_iter().map(Hit::number).collect()
    }

    fn cache_files(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.folder.path().join("cache/library")).expect("a cache");
        files.flatten().map(|file| file.path()).collect()
    }

    fn entries(&self) -> Vec<Entry> {
        Reader::new(fs::File::open(&self.path).expect("a file")).expect("a file").flatten().collect()
    }
}

/// Narrow openings, so that games share positions; then anything, promotions and Chess960 included.
fn random_games(seed: u64, count: usize) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    let game = |number: usize| {
        let shuffled = Setup::chess960(random.u16(..960)).validate().expect("a start");
        let mut game = match number % 9 {
            0 => Game::of_variant(shuffled, crate::chess::Variant::Chess960),
            1 => Game::new("r3k2r/1P4P1/8/3pP3/8/8/p4p2/R3K2R w KQkq d6 0 9".parse().unwrap_or_default()),
            _ => Game::default(),
        };
        for ply in 0..random.usize(..260) {
            let moves: Vec<_> = game.end_position().legal_moves().take(if ply < 6 { 2 } else { 999 }).collect();
            let Some(Ok(())) = random.choice(moves).map(|mv| game.push(mv)) else { break };
        }
        game.set_tag("White", &format!("Player {}", random.u8(..20)));
        game.set_tag("Result", GameResult::ALL[random.usize(..4)].marker());
        game
    };
    (0..count).map(game).collect()
}

fn as_file(games: &[Game]) -> String {
    games.iter().map(|game| Format::Pgn.write(&Content::Game(game.clone())) + "\n").collect()
}

fn after(moves: &str) -> Position {
    moves.split_whitespace().fold(Position::default(), |now, word| now.after(now.parse_move(word).expect("a move")))
}

fn at(position: Position) -> Query {
    Query { position: Some(position), ..Query::default() }
}
