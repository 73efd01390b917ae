//! The list's columns: which of them fit, how wide each is, and what it says of a game.

use super::GameList;
use crate::app::widgets::{Row, Tone};
use crate::game::GameResult;
use crate::library::{GameRow, SortKey};

/// The cells before the first column, for a tick.
pub(super) const TICK_WIDTH: usize = 2;

/// From left to right.
const KEYS: [SortKey; 11] = {
    use SortKey::*;
    [Number, White, WhiteRating, Black, BlackRating, Result, Length, Date, Event, Eco, Opening]
};

/// Those that go first when there is too little room.
const LEAST_NEEDED: [SortKey; 8] = {
    use SortKey::*;
    [Opening, Event, Length, Eco, WhiteRating, BlackRating, Date, Number]
};

pub(super) fn beside(key: SortKey, step: isize) -> SortKey {
    let at = KEYS.iter().position(|&other| other == key).unwrap_or(0);
    KEYS[(at + KEYS.len()).saturating_add_signed(step) % KEYS.len()]
}

/// What the line-by-line dialogue calls the columns.
pub(super) const NAMES: [&str; KEYS.len()] =
    ["number", "white", "white rating", "black", "black rating", "result", "length", "date", "event", "eco", "opening"];

pub(super) fn named(name: &str) -> Option<SortKey> {
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|at| KEYS[at])
}

/// The strongest, the newest and the longest are the ones that people look for.
pub(super) fn starts_descending(key: SortKey) -> bool {
    matches!(key, SortKey::WhiteRating | SortKey::BlackRating | SortKey::Date | SortKey::Length)
}

pub(crate) fn short_result(result: GameResult) -> &'static str {
    match result {
        GameResult::Draw => "½-½",
        GameResult::Unfinished => " * ",
        decided => decided.marker(),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    key: SortKey,
    width: usize,
}

impl Column {
    /// A text has more to say than fits, and takes this many shares of the spare room.
    fn shares(self) -> usize {
        match self.key {
            SortKey::White | SortKey::Black | SortKey::Event => 2,
            SortKey::Opening => 3,
            _ => 0,
        }
    }

    fn title(self) -> &'static str {
        match self.key {
            SortKey::Number => "#",
            SortKey::White => "White",
            SortKey::Black => "Black",
            SortKey::WhiteRating | SortKey::BlackRating => "Elo",
            SortKey::Result => "Res",
            SortKey::Length => "Len",
            SortKey::Date => "Date",
            SortKey::Event => "Event",
            SortKey::Eco => "ECO",
            SortKey::Opening => "Opening",
        }
    }

    fn cell(self, game: &GameRow) -> Row {
        let Column { key, width } = self;
        let number = |number: Option<usize>| number.map_or(String::new(), |number| format!("{number:>width$}"));
        let (tone, text) = match key {
            SortKey::Number => (Tone::Dim, number(Some(game.hit.number()))),
            SortKey::White => (Tone::Plain, game.players.white.clone()),
            SortKey::Black => (Tone::Plain, game.players.black.clone()),
            SortKey::WhiteRating => (Tone::Dim, number(game.ratings.white.map(usize::from))),
            SortKey::BlackRating => (Tone::Dim, number(game.ratings.black.map(usize::from))),
            SortKey::Result => (Tone::Strong, short_result(game.result).into()),
            SortKey::Length => (Tone::Dim, number(Some(game.plies.div_ceil(2)))),
            SortKey::Date => (Tone::Plain, game.date.to_string().chars().take(width).collect()),
            SortKey::Event => (Tone::Plain, game.event.clone()),
            SortKey::Eco => (Tone::Dim, game.opening.eco.clone()),
            SortKey::Opening => (Tone::Plain, game.opening.name.clone()),
        };
        Row::of(if game.is_broken { Tone::Bad } else { tone }, text).fit(width)
    }
}

/// Each column is followed by one cell, which holds the sort arrow or, after the first, a broken game's mark.
pub(super) fn fitting(list: &GameList, room: usize) -> Vec<Column> {
    let (digits, sorted) = (list.page().map_or(1, |page| page.games.to_string().len()), list.view.order.key);
    let room = room.saturating_sub(TICK_WIDTH);
    let least = |key| match key {
        SortKey::Number => digits,
        SortKey::White | SortKey::Black | SortKey::Event => 11,
        SortKey::Opening => 16,
        SortKey::Date if room >= 110 || sorted == SortKey::Date => 10,
        SortKey::WhiteRating | SortKey::BlackRating | SortKey::Date => 4,
        SortKey::Result | SortKey::Length | SortKey::Eco => 3,
    };
    let mut columns = Vec::from(KEYS.map(|key| Column { key, width: least(key) }));
    let used = |columns: &[Column]| columns.iter().map(|column| column.width + 1).sum::<usize>();
    for key in LEAST_NEEDED.into_iter().filter(|&key| key != sorted) {
        if used(&columns) > room {
            columns.retain(|column| column.key != key);
        }
    }
    let (mut spare, mut shares) =
        (room.saturating_sub(used(&columns)), columns.iter().map(|column| column.shares()).sum());
    for column in &mut columns {
        let extra = (spare * column.shares()).checked_div(shares).unwrap_or(0);
        (column.width, spare, shares) = (column.width + extra, spare - extra, shares - column.shares());
    }
    columns
}

pub(super) fn key_at(list: &GameList, room: usize, x: usize) -> Option<SortKey> {
    let mut end = TICK_WIDTH;
    let column = fitting(list, room).into_iter().find(|column| {
        end += column.width + 1;
        x < end
    });
    column.map(|column| column.key)
}

pub(super) fn header(list: &GameList, columns: &[Column]) -> Row {
    let (key, arrow) = (list.view.order.key, if list.view.order.is_descending { "↓" } else { "↑" });
    let title = |column: &Column| match column.key == key {
        true => Row::of(Tone::Accent, format!("{}{arrow}", column.title())),
        false => Row::of(Tone::Dim, column.title()),
    };
    columns.iter().fold(Row::default().pad_to(TICK_WIDTH), |row, column| row.join(title(column).fit(column.width + 1)))
}

pub(super) fn row(game: &GameRow, is_ticked: bool, columns: &[Column]) -> Row {
    let tick = Row::of(Tone::Accent, if is_ticked { "x" } else { "" }).pad_to(TICK_WIDTH);
    let gap = |at: usize| if at == 0 && game.is_broken { Row::of(Tone::Bad, "!") } else { Row::of(Tone::Plain, " ") };
    columns.iter().enumerate().fold(tick, |row, (at, column)| row.join(column.cell(game)).join(gap(at)))
}
