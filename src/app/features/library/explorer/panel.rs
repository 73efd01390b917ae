//! The explorer's panel: the table of moves, and what stands above and under it.

use super::{AskExplorer, Explorer, ask_for_file, table};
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
        let Some(wanted) = self.wanted(core).0 else {
            return Some(self.lichess_panel(core, self.wanted_online(core)?));
        };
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

    fn lichess_panel<'a>(&'a self, core: &'a Core, asked: AskExplorer) -> Panel<'a> {
        let found = self.lichess.answer_to(&asked);
        let title = match found.map(|found| found.total.games) {
            None => asked.title().into(),
            Some(count @ ..10_000) => format!("{}: {}", asked.title(), games(count)),
            Some(count) => format!("{}: {} games", asked.title(), table::shortened(count)),
        };
        let rows = move |width| match (found, self.lichess.failure_rows(width), self.lichess.last_shown()) {
            (Some(found), ..) => {
                let mut rows = move_rows(core, found, None, width);
                rows.extend(rows.is_empty().then(|| Row::of(Tone::Dim, "No game goes on from here")));
                rows.extend((!core.keymap.is_spoken()).then(|| asked.switch_row()));
                rows
            }
            (_, Some(failure), _) => failure,
            (_, _, Some(last)) if !last.moves.is_empty() => {
                move_rows(core, last, None, width).into_iter().map(stale).collect()
            }
            _ => vec![Row::of(Tone::Dim, "Asking Lichess…")],
        };
        Panel::new(EXPLORER_PANEL, title, move |room| rows(room.width)).tall()
    }

    /// Returns what the reference has in `position`, to stand beside the games that are explored.
    fn reference_in(&self, core: &Core, position: &Position) -> Option<&Exploration> {
        match self.wanted_online(core) {
            Some(asked) => self.lichess.answer_to(&AskExplorer { position: *position, ..asked }),
            None => self.beside.found_in(position),
        }
    }

    /// Returns why the reference has nothing to stand beside them.
    fn reference_failure_rows(&self, core: &Core, width: usize) -> Vec<Row> {
        match &self.beside.answer {
            _ if self.asks_lichess(core) => self.lichess.failure_rows(width).unwrap_or_default(),
            Some((_, Err(why))) => paragraph(Tone::Bad, why, width),
            _ => Vec::new(),
        }
    }

    fn rows(&self, core: &Core, games: &Listing, on_the_board: &Position, width: usize) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.novelty.row(core));
        rows.extend(match &self.own.answer {
            None => vec![Row::of(Tone::Dim, "Looking…")],
            Some((_, Err(why))) => failure_rows(why, width),
            Some((position, Ok((found, _)))) => {
                let rows = self.found_rows(core, games, found, self.reference_in(core, position), width).into_iter();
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
        rows.extend(move_rows(core, found, beside, width).into_iter().chain(self.reference_failure_rows(core, width)));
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

fn move_rows(core: &Core, found: &Exploration, beside: Option<&Exploration>, width: usize) -> Vec<Row> {
    if core.keymap.is_spoken() { table::spoken_rows(found, beside) } else { table::rows(found, beside, width) }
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
