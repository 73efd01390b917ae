//! The explorer's panel: the table of moves, and what stands above and under it.

use super::{Explorer, ask_for_file, table};
use crate::app::core::{Core, Reuse, file_name};
use crate::app::features::library::list::short_result;
use crate::app::features::library::{DOSSIER, Indexing, Library, Listing, Pick};
use crate::app::widgets::{Panel, Row, Tone, ids, paragraph};
use crate::chess::{Color, Position};
use crate::library::{Exploration, GameRow, games};

ids!(PanelId: EXPLORER_PANEL);

impl Explorer {
    pub fn panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        if let Some(book) = self.wanted_book(core) {
            let title = format!("Explorer: {}", file_name(&book.path));
            let rows = move |width| self.book.rows(&book, width).unwrap_or_else(|why| failure_rows(why, width));
            return Some(Panel::new(EXPLORER_PANEL, title, move |room| rows(room.width)));
        }
        let wanted = self.wanted(core).0?;
        let name = self.subject.as_ref().map_or("Explorer", |subject| &subject.title);
        let title = match &self.own.answer {
            Some((_, Ok((_, Indexing::Running { percent })))) => format!("{name}: indexing, {percent}%"),
            Some((_, Ok((found, Indexing::Stopped)))) => format!("{name}: {} so far", games(found.total.games)),
            Some((_, Ok((found, Indexing::Done(_))))) => format!("{name}: {}", games(found.total.games)),
            _ => name.into(),
        };
        Some(
            Panel::new(EXPLORER_PANEL, title, move |room| self.rows(core, &wanted.games, &wanted.position, room.width))
                .tall(),
        )
    }

    fn rows(&self, core: &Core, games: &Listing, on_the_board: &Position, width: usize) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.novelty.row(core));
        rows.extend(match &self.own.answer {
            None => vec![Row::of(Tone::Dim, "Looking…")],
            Some((_, Err(why))) => failure_rows(why, width),
            Some((position, Ok((found, _)))) => {
                let rows = self.found_rows(core, games, found, self.beside.found_in(position), width).into_iter();
                if position == on_the_board { rows.collect() } else { rows.map(stale).collect() }
            }
        });
        rows
    }

    fn found_rows(
        &self,
        core: &Core,
        games: &Listing,
        found: &Exploration,
        beside: Option<&Exploration>,
        width: usize,
    ) -> Vec<Row> {
        let (name, mut rows) = (file_name(&games.path), Vec::new());
        if found.total.games == 0 {
            let whose =
                if self.subject.is_some() { "None of these games".into() } else { format!("No game of {name}") };
            rows = paragraph(Tone::Dim, &format!("{whose} gets here"), width);
        }
        let is_spoken = core.keymap.is_spoken();
        rows.extend(if is_spoken { table::spoken_rows(found, beside) } else { table::rows(found, beside, width) });
        if !is_spoken && self.is_preparing() {
            rows.push(Row::of(Tone::Accent, "The findings").on_click(DOSSIER));
        }
        if found.total.games > 0 {
            rows.push(Row::of(Tone::Accent, "Top games").spread(Row::of(Tone::Dim, name).fit_within(width / 2), width));
            rows.extend(found.top_games.iter().map(|game| game_row(game, games, width)));
            let words = if is_spoken { "Type find-position to list them all" } else { "List them all" };
            rows.push(Row::of(Tone::Accent, words).on_click(Library::list_explored));
        }
        rows
    }
}

fn failure_rows(why: &str, width: usize) -> Vec<Row> {
    let other = Row::of(Tone::Accent, "Choose another file").on_click(ask_for_file);
    [other].into_iter().chain(paragraph(Tone::Bad, why, width)).collect()
}

fn stale(mut row: Row) -> Row {
    for span in row.spans.iter_mut().filter(|span| span.tone == Tone::Strong) {
        span.tone = Tone::Dim;
    }
    if row.action.is_some() { row.on_click(|core: &mut Core| core.say("The explorer is still looking")) } else { row }
}

/// The game opens beside the preparation that led to it.
fn game_row(game: &GameRow, games: &Listing, width: usize) -> Row {
    let [white, black] = Color::ALL.map(|color| match game.players[color].split(',').next() {
        Some("") | None => "?",
        Some(surname) => surname,
    });
    let players = if width >= 64 { game.pairing() } else { format!("{white} - {black}") };
    let year = game.date.year().map_or(String::new(), |year| format!("{year} "));
    let (listing, pick) = (Listing::all_of(games.path.clone()), Pick::Hit(game.hit));
    Row::of(Tone::Plain, players).spread(Row::of(Tone::Dim, year + short_result(game.result)), width).on_click(
        move |library: &mut Library, core: &mut Core| library.open(core, listing.clone(), pick, Reuse::IfBlank),
    )
}
