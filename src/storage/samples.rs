//! Games and files for the tests of storage.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Opened, Origin, open_game};
use crate::chess::{Position, Setup, Variant};
use crate::game::{Content, Game, Nag, NodeId};

pub fn game(moves: &str) -> Content {
    let mut game = Game::default();
    for text in moves.split_whitespace() {
        game.push(game.end_position().parse_move(text).expect(text)).expect(text);
    }
    Content::Game(game)
}

/// With variations, comments and symbols. Odd seeds give Chess960.
pub fn random_game(seed: u64) -> Game {
    const COMMENTS: [&str; 4] = ["Good", "Très bien, ход 好", "[%clk 0:01:02] quick", "Two\nlines"];
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = match seed % 2 {
        0 => Game::new(Position::default()),
        _ => Game::of_variant(Setup::chess960(random.u16(0..960)).validate().expect("a start"), Variant::Chess960),
    };
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..random.usize(20..200) {
        let parent = nodes[if random.u8(0..10) == 0 { random.usize(..nodes.len()) } else { nodes.len() - 1 }];
        let fresh = game.position(parent).legal_moves().filter(|&mv| game.child_with(parent, mv).is_none());
        let Some(mv) = random.choice(fresh.collect::<Vec<_>>()) else { continue };
        let node = game.add_move(parent, mv).expect("a legal move");
        match random.usize(0..24) {
            comment @ 0..4 => game.notes_mut(node).comment = COMMENTS[comment].into(),
            4 => game.notes_mut(node).nags.push(Nag(random.u8(1..=255))),
            5 if game.starts_variation(node) => game.notes_mut(node).lead_in = "Or else".into(),
            _ => {}
        }
        nodes.push(node);
    }
    game
}

/// A file alone in a temporary folder.
pub struct Sample {
    folder: TempDir,
    pub path: PathBuf,
}

impl Sample {
    /// The file is not made.
    pub fn missing() -> Sample {
        let folder = TempDir::new().expect("a folder");
        Sample { path: folder.path().join("games"), folder }
    }

    pub fn of(bytes: impl AsRef<[u8]>) -> Sample {
        let sample = Sample::missing();
        sample.set(bytes);
        sample
    }

    pub fn set(&self, bytes: impl AsRef<[u8]>) {
        fs::write(&self.path, bytes).expect("a file that can be written");
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).expect("the file")
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.bytes()).expect("UTF-8")
    }

    pub fn open(&self, number: usize) -> Opened {
        open_game(&self.path, number).expect("a game")
    }

    pub fn origin(&self, number: usize) -> Origin {
        self.open(number).origin.expect("an origin")
    }

    pub fn has_litter(&self) -> bool {
        fs::read_dir(&self.folder).expect("the folder").flatten().any(|entry| entry.path() != self.path)
    }
}
