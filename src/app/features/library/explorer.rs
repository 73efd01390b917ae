//! The explorer: what was played from the position on the board, in the reference file.

use std::path::{Path, PathBuf};

use super::bars::result_bar;
use super::book::{BookView, ReadBook};
use super::jobs::Explored;
use super::list::short_result;
use super::{Indexing, Library, Listing, Pick, SwitchIndexing, WatchPosition};
use crate::app::core::{Core, FileUse, Pending, Reply, Reuse, command, file_name, play};
use crate::app::widgets::{Action, Confirm, Panel, Row, Tone, action, ids, paragraph};
use crate::chess::{Color, Position};
use crate::library::{Continuation, Exploration, GameRow, games, grouped};
use crate::storage::is_named_as_book;

ids!(DialogId: FILE_DIALOG);
ids!(PanelId: EXPLORER_PANEL);

const MOST_MOVES: usize = 12;
const OTHERS: &str = "rest";

#[derive(Default)]
pub(super) struct Explorer {
    watched: Option<(WatchPosition, Pending)>,
    /// The last answer stays in sight, dimmed, until the next comes, so that the panel does not flicker.
    answer: Option<(Position, Explored)>,
    pub book: BookView,
}

/// Returns what the explorer should show: nothing where help is off, or on a free board.
fn wanted(core: &Core) -> Option<WatchPosition> {
    if !core.may_assist() {
        return None;
    }
    Some(WatchPosition { path: core.settings.library.reference.clone()?, position: *core.tab.document.position()? })
}

fn as_book(WatchPosition { path, position }: &WatchPosition) -> Option<ReadBook> {
    is_named_as_book(path).then(|| ReadBook { path: path.clone(), position: *position })
}

pub(super) fn ask_for_file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "The explorer's file of games, or book", FileUse::Consulting, using)
}

pub(super) fn using(path: PathBuf) -> Action {
    action(move |library: &mut Library, core: &mut Core| {
        core.change_settings(|settings| settings.library.reference = Some(path.clone()));
        core.close_dialogs(None);
        library.explorer = Some(Explorer::default());
        let (name, key) = (file_name(&path), core.label(command::NEXT_PANE));
        if is_named_as_book(&path) {
            return core.say(format!("Exploring the book {name}. {key} reaches its moves"));
        }
        library.switch_indexing(core, SwitchIndexing::Resume);
        core.say(format!("Exploring {name}. {key} reaches its moves and top games"))
    })
}

impl Library {
    pub(super) fn toggle_explorer(&mut self, core: &mut Core) -> Reply {
        if self.explorer.take().is_some() {
            return core.say("The explorer is off");
        }
        match (core.settings.library.reference.clone(), self.current_file(core)) {
            (Some(path), _) => core.run(using(path)),
            (None, None) => ask_for_file(core),
            (None, Some(path)) => {
                let question =
                    "The explorer shows what was played from each position, in a file of games that it remembers.";
                let confirm = Confirm::new("Explorer", question)
                    .answer('u', format!("Use {}", file_name(&path)), using(path.clone()))
                    .answer('c', "Choose another file", ask_for_file);
                core.open(confirm)
            }
        }
    }

    pub(super) fn watch_position(&mut self, core: &mut Core) {
        let Some(explorer) = &mut self.explorer else { return };
        let wanted = wanted(core);
        explorer.book.follow(core, wanted.as_ref().and_then(as_book));
        let wanted = wanted.filter(|wanted| !is_named_as_book(&wanted.path));
        explorer.watched.take_if(|(watched, _)| Some(&*watched) != wanted.as_ref());
        if let (None, Some(job)) = (&explorer.watched, wanted) {
            let position = job.position;
            let show = move |library: &mut Library, _: &mut Core, answer| {
                if let Some(explorer) = &mut library.explorer {
                    explorer.answer = Some((position, answer));
                }
                Ok(())
            };
            explorer.watched = Some((job.clone(), core.start_watched(job, show, |_, _, ended| Ok(ended?))));
        }
    }
}

impl Explorer {
    pub fn stop_watching(&mut self) {
        self.watched = None;
    }

    pub fn panel<'a>(&'a self, core: &Core) -> Option<Panel<'a>> {
        let wanted = wanted(core)?;
        if let Some(book) = as_book(&wanted) {
            let title = format!("Explorer: {}", file_name(&book.path));
            let rows = move |width| self.book.rows(&book, width).unwrap_or_else(|why| failure_rows(why, width));
            return Some(Panel::new(EXPLORER_PANEL, title, move |room| rows(room.width)));
        }
        let title = match &self.answer {
            Some((_, Ok((_, Indexing::Running { percent })))) => format!("Explorer: indexing, {percent}%"),
            Some((_, Ok((found, Indexing::Stopped)))) => format!("Explorer: {} so far", games(found.total.games)),
            Some((_, Ok((found, Indexing::Done(_))))) => format!("Explorer: {}", games(found.total.games)),
            _ => "Explorer".into(),
        };
        Some(Panel::new(EXPLORER_PANEL, title, move |room| self.rows(&wanted, room.width)).tall())
    }

    fn rows(&self, WatchPosition { path, position: on_the_board }: &WatchPosition, width: usize) -> Vec<Row> {
        match &self.answer {
            None => vec![Row::of(Tone::Dim, "Looking…")],
            Some((_, Err(why))) => failure_rows(why, width),
            Some((_, Ok((found, _)))) if found.total.games == 0 => {
                paragraph(Tone::Dim, &format!("No game of {} gets here", file_name(path)), width)
            }
            Some((position, Ok((found, _)))) if position == on_the_board => found_rows(found, path, width),
            Some((_, Ok((found, _)))) => found_rows(found, path, width).into_iter().map(stale).collect(),
        }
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

fn found_rows(found: &Exploration, path: &Path, width: usize) -> Vec<Row> {
    let count_width = grouped(found.moves.first().map_or(0, |commonest| commonest.tally.games)).len();
    let shown = found.moves.iter().take(MOST_MOVES);
    let san_width = shown.clone().map(|row| row.san.len()).fold(OTHERS.len(), usize::max);
    let mut rows: Vec<_> = shown.map(|row| move_row(row, [san_width, count_width], width)).collect();
    let others: usize = found.moves.iter().skip(MOST_MOVES).map(|row| row.tally.games).sum();
    if others > 0 {
        rows.push(Row::of(Tone::Dim, format!("{OTHERS:<san_width$} {:>count_width$}", grouped(others))));
    }
    let source = Row::of(Tone::Dim, file_name(path)).fit_within(width / 2);
    rows.push(Row::of(Tone::Accent, "Top games").spread(source, width));
    rows.extend(found.top_games.iter().map(|game| game_row(game, path, width)));
    let path = path.to_owned();
    let list = move |library: &mut Library, core: &mut Core| library.find_position_in(core, path.clone());
    rows.push(Row::of(Tone::Accent, "List them all").on_click(list));
    rows
}

fn move_row(Continuation { mv, san, tally }: &Continuation, [san_width, count_width]: [usize; 2], width: usize) -> Row {
    let (mv, count) = (*mv, grouped(tally.games));
    let row = Row::of(Tone::Strong, format!("{san:<san_width$}")).add(Tone::Plain, format!(" {count:>count_width$} "));
    let bar = result_bar(*tally, width.saturating_sub(row.width()));
    row.join(bar).on_click(move |core: &mut Core| {
        core.position()?.play(mv)?;
        play::user_move(core, mv)
    })
}

/// The game opens beside the preparation that led to it.
fn game_row(game: &GameRow, path: &Path, width: usize) -> Row {
    let [white, black] = Color::ALL.map(|color| match game.players[color].split(',').next() {
        Some("") | None => "?",
        Some(surname) => surname,
    });
    let players = if width >= 64 { game.pairing() } else { format!("{white} - {black}") };
    let year = game.date.year().map_or(String::new(), |year| format!("{year} "));
    let (listing, pick) = (Listing::all_of(path.to_owned()), Pick::Hit(game.hit));
    Row::of(Tone::Plain, players).spread(Row::of(Tone::Dim, year + short_result(game.result)), width).on_click(
        move |library: &mut Library, core: &mut Core| library.open(core, listing.clone(), pick, Reuse::IfBlank),
    )
}
