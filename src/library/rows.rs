//! What a list shows of a game, from the index alone.

use super::index::{Column, Error, Index, TextTable};
use super::{Date, Hit, Opening};
use crate::chess::{ByColor, Color, Setup};
use crate::game::GameResult;
use crate::text::printable;

/// The text is safe for a terminal, and empty where it is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRow {
    pub hit: Hit,
    pub players: ByColor<String>,
    pub ratings: ByColor<Option<u16>>,
    pub event: String,
    pub date: Date,
    pub result: GameResult,
    pub opening: Opening,
    pub plies: usize,
    pub is_broken: bool,
    /// Its own file, in the list of a folder.
    pub file: Option<String>,
    /// Where the game matched, or else where it ends.
    pub board: Option<Setup>,
}

impl GameRow {
    /// "Tal (2705) - Keres".
    pub fn pairing(&self) -> String {
        let named = |color: Color| {
            let name = if self.players[color].is_empty() { "?" } else { &self.players[color] };
            self.ratings[color].map_or(name.to_owned(), |rating| format!("{name} ({rating})"))
        };
        format!("{} - {}", named(Color::White), named(Color::Black))
    }

    /// "Tal - Keres, 1-0, 1961".
    pub fn citation(&self) -> String {
        let [white, black] =
            Color::ALL.map(|color| if self.players[color].is_empty() { "?" } else { &self.players[color] });
        let year = self.date.year().map_or(String::new(), |year| format!(", {year}"));
        format!("{white} - {black}, {}{year}", self.result)
    }

    /// "Bled, 1961.09.03", as far as it is known.
    pub fn occasion(&self) -> String {
        let parts = [self.event.clone(), self.date.to_string()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

impl Index {
    fn file_in_folder(&self, hit: Hit) -> Option<String> {
        let home = self.home_of(hit).filter(|_| self.is_folder())?;
        Some(printable(&home.path.strip_prefix(self.path()).unwrap_or(home.path).to_string_lossy()).into_owned())
    }

    /// In the order of `hits`.
    pub fn rows(&self, hits: &[Hit]) -> Result<Vec<GameRow>, Error> {
        self.map_hits(hits, |block, hits| {
            let (players, ratings, result, lines) =
                (block.players()?, block.ratings()?, block.results()?, block.lines()?);
            let (names, events) = (block.table(TextTable::Players)?, block.table(TextTable::Events)?);
            let (openings, broken) = (block.table(TextTable::Openings)?, block.column(Column::IsBroken)?);
            let (event, date) = (block.column(Column::Event)?, block.column(Column::Date)?);
            let (eco, opening) = (block.column(Column::Eco)?, block.column(Column::Opening)?);
            let trees = block.trees()?;
            let row = |&(game, hit): &(usize, Hit)| {
                let (line, board) = (lines.get(game), hit.board(game, &lines, &trees));
                GameRow {
                    hit,
                    players: ByColor::from_fn(|color| names.get(players[color].get(game)).into()),
                    ratings: ByColor::from_fn(|color| {
                        Some(ratings[color].get(game) as u16).filter(|&rating| rating > 0)
                    }),
                    event: events.get(event.get(game)).into(),
                    date: Date(date.get(game) as u32),
                    result: result(game),
                    opening: Opening {
                        eco: openings.get(eco.get(game)).into(),
                        name: openings.get(opening.get(game)).into(),
                    },
                    plies: line.map_or(0, |line| line.moves.len()),
                    is_broken: broken.get(game) != 0,
                    file: self.file_in_folder(hit),
                    board,
                }
            };
            Ok(hits.iter().map(row).collect())
        })
    }
}
