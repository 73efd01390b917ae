//! The games that come with the program.

use crate::storage::{FileError, Opened, open_game_in};

pub(super) struct FamousGame {
    pub title: &'static str,
    pgn: &'static [u8],
}

pub(super) static FAMOUS: [FamousGame; 4] = [
    FamousGame { title: "The Opera Game, 1858", pgn: include_bytes!("../../../../assets/games/opera.pgn") },
    FamousGame { title: "The Immortal Game, 1851", pgn: include_bytes!("../../../../assets/games/immortal.pgn") },
    FamousGame { title: "The Evergreen Game, 1852", pgn: include_bytes!("../../../../assets/games/evergreen.pgn") },
    FamousGame { title: "The Game of the Century, 1956", pgn: include_bytes!("../../../../assets/games/century.pgn") },
];

impl FamousGame {
    pub fn read(&self) -> Result<Opened, FileError> {
        open_game_in(self.title, self.pgn, 1)
    }
}
