//! The list's rows: the filter, the table, and a preview under it or beside it.

use ratatui::layout::Size;

use super::{GameList, columns, spellings};
use crate::app::core::screen::diagram;
use crate::app::features::library::Indexing;
use crate::app::widgets::{Row, Tone, paragraph, progress_bar};
use crate::chess::Color;
use crate::library::{GameRow, grouped};
use crate::text::counted;

const DIAGRAM: Size = Size::new(24, 8);
const SIDE_WIDTH: usize = 34;

#[derive(Clone, Copy, PartialEq)]
enum Preview {
    None,
    Under,
    Beside,
}

/// The cells that the games have.
pub(super) struct Areas {
    pub width: usize,
    pub height: usize,
    /// How many rows stand above the games: the filter, one for each name searched, and the headings.
    pub header: usize,
    preview: Preview,
}

impl Areas {
    pub fn of(list: &GameList, size: Size) -> Areas {
        let header = 2 + list.players().len();
        let (width, height) = (usize::from(size.width), usize::from(size.height).saturating_sub(header));
        match size {
            _ if list.view.hides_preview || size.width < 50 || size.height < 17 => {
                Areas { width, height, header, preview: Preview::None }
            }
            Size { width: 150.., .. } => {
                Areas { width: width - SIDE_WIDTH - 2, height, header, preview: Preview::Beside }
            }
            _ => Areas { width, height: height - usize::from(DIAGRAM.height) - 1, header, preview: Preview::Under },
        }
    }
}

pub(super) fn of(list: &GameList, size: Size) -> Vec<Row> {
    let (Areas { width, height, header, preview }, selection) = (Areas::of(list, size), list.selection());
    let columns = columns::fitting(list, width);
    let game_row = |index| {
        let row = |game: &GameRow| columns::row(game, list.view.ticks.contains(&game.hit.game), &columns);
        let row = list.game(index).map_or(Row::of(Tone::Dim, "…"), row);
        if index == selection.index { row.selected(width) } else { row }
    };
    let mut rows = vec![top_row(list, width)];
    rows.extend(list.players().iter().map(|player| spellings::row(player, width)));
    rows.push(columns::header(list, &columns));
    rows.extend(selection.visible(list.matches(), height).map(game_row));
    rows.extend(notice(list).into_iter().flat_map(|(tone, words)| paragraph(tone, words, width)));
    rows.resize_with(header + height, Row::default);

    let game = list.game(selection.index);
    let board = game.and_then(|game| game.board).map(|setup| diagram(&setup.board)).unwrap_or_default();
    let details = |width| game.map(|game| details(game, width)).unwrap_or_default();
    match preview {
        Preview::None => rows,
        Preview::Under => {
            let place = game.map(|_| format!(" {} of {} ", grouped(selection.index + 1), grouped(list.matches())));
            rows.push(place.map_or(Row::default(), |place| Row::of(Tone::Dim, format!("{:─>width$}", place + "──"))));
            let (left, mut board) = (usize::from(DIAGRAM.width) + 2, board.into_iter());
            let mut details = details(width - left).into_iter();
            let line = |_| board.next().unwrap_or_default().pad_to(left).join(details.next().unwrap_or_default());
            rows.into_iter().chain((0..DIAGRAM.height).map(line)).collect()
        }
        Preview::Beside => {
            let mut side = board.into_iter().chain([Row::default()]).chain(details(SIDE_WIDTH));
            rows.into_iter()
                .map(|row| row.fit(width).add(Tone::Dim, "│ ").join(side.next().unwrap_or_default()))
                .collect()
        }
    }
}

fn top_row(list: &GameList, width: usize) -> Row {
    let state = match list.page().map(|page| (&page.indexing, page.broken)) {
        Some((&Indexing::Running { percent }, _)) => {
            progress_bar(percent, 100, 10).add(Tone::Plain, format!(" {percent}% indexed, ^X stops"))
        }
        _ if let Some(row) = list.searching().row() => row,
        Some((Indexing::Stopped, _)) => Row::of(Tone::Warning, "Indexing is stopped, ^X goes on"),
        Some((Indexing::Done(Some(_)), _)) => Row::of(Tone::Bad, "The file is damaged: see its end"),
        Some((_, broken @ 1..)) => Row::of(Tone::Bad, "!").add(Tone::Dim, format!(" {} broken", grouped(broken))),
        _ => Row::default(),
    };
    let mut row = Row::default();
    let criteria = list.view.search();
    if !criteria.is_empty() {
        row = Row::of(Tone::Accent, "Search ").add(Tone::Plain, criteria);
        row = row.fit_within(width / 2).add(Tone::Plain, "  ");
    }
    row = row.add(Tone::Accent, "Filter ");
    let room = width.saturating_sub(row.width() + state.width() + 1);
    row.join(list.view.filter.row(room)).spread(state, width)
}

/// What stands after the last game, if there is room.
pub(super) fn notice(list: &GameList) -> Option<(Tone, &str)> {
    Some(match &list.page {
        None => (Tone::Dim, "Reading…"),
        Some(Err(why)) => (Tone::Bad, why.as_str()),
        Some(Ok(page)) => match &page.indexing {
            Indexing::Done(Some(why)) => (Tone::Bad, why.as_str()),
            _ if page.matches > 0 => return None,
            Indexing::Running { .. } => (Tone::Dim, "No game matches so far"),
            _ if page.searching.row().is_some() => (Tone::Dim, "No game matches so far"),
            _ if page.games == 0 => (Tone::Dim, "The file has no games"),
            _ => (Tone::Dim, "No game matches. Ctrl-L shows them all again"),
        },
    })
}

fn details(game: &GameRow, width: usize) -> Vec<Row> {
    let player = |color: Color| {
        let name = Some(game.players[color].as_str()).filter(|name| !name.is_empty()).unwrap_or("?");
        let rating = game.ratings[color].map_or(String::new(), |rating| format!(" {rating}"));
        Row::of(Tone::Dim, format!("{color}  ")).add(Tone::Strong, name).add(Tone::Dim, rating)
    };
    let mut rows = Vec::from(Color::ALL.map(player));
    rows.extend(paragraph(Tone::Plain, &game.occasion(), width).into_iter().take(2));
    rows.extend(paragraph(Tone::Plain, &game.opening.to_string(), width).into_iter().take(2));
    let length = counted(game.plies.div_ceil(2), "move");
    let file = game.file.as_ref().map_or(String::new(), |file| format!("  in {file}"));
    rows.push(Row::of(Tone::Strong, game.result.marker()).add(Tone::Plain, format!("  {length}")).add(Tone::Dim, file));
    let (tone, words) = match game.hit.ply() {
        _ if game.is_broken => (Tone::Bad, "Broken: open it to see what is wrong".into()),
        Some(ply) => (Tone::Dim, format!("The board shows the match, after {}", counted(ply.div_ceil(2), "move"))),
        None => (Tone::Dim, "The board shows the final position".into()),
    };
    rows.extend(paragraph(tone, &words, width));
    rows
}
