//! The file dialog's rows: the name, the list, and a preview beside it.

use ratatui::layout::Size;

use super::{Asked, FileDialog, Listed};
use crate::app::core::FileUse;
use crate::app::core::screen::diagram;
use crate::app::widgets::{Row, Tone, paragraph};
use crate::chess::Color;
use crate::game::files::Format;
use crate::game::{Content, NodeId};
use crate::storage::{GameSummary, Preview, is_named_as_chessbase};
use crate::text::counted;

/// The rows above the list.
pub(super) const HEADER: usize = 3;
const PREVIEW_WIDTH: usize = 30;

pub(super) fn list_width(size: Size) -> usize {
    usize::from(size.width) - if size.width >= 60 { PREVIEW_WIDTH + 3 } else { 0 }
}

pub(super) fn list_height(dialog: &FileDialog, size: Size) -> usize {
    usize::from(size.height).saturating_sub(HEADER + footer(dialog, size).len())
}

pub(super) fn size_in_words(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{} KB", bytes.div_ceil(1000)),
        _ => format!("{} MB", bytes / 1_000_000),
    }
}

fn footer(dialog: &FileDialog, size: Size) -> Vec<Row> {
    match &dialog.listing {
        _ if !dialog.error.is_empty() => paragraph(Tone::Bad, &dialog.error, size.width.into()),
        Some(Asked(_, Some(Err(error)))) => paragraph(Tone::Warning, &error.to_string(), size.width.into()),
        _ if dialog.is_for_saving() => {
            let endings = match dialog.purpose {
                FileUse::Exporting { endings, .. } => endings,
                _ => ".pgn, .json, .txt, .fen or .epd",
            };
            vec![Row::of(Tone::Dim, format!("The ending picks the format: {endings}"))]
        }
        _ => Vec::new(),
    }
}

pub(super) fn of(dialog: &FileDialog, size: Size) -> Vec<Row> {
    let (width, left, height) = (usize::from(size.width), list_width(size), list_height(dialog, size));
    let folder = dialog.listed_folder();
    let place = folder
        .strip_prefix(&dialog.home)
        .map_or_else(|_| folder.display().to_string(), |rest| format!("~/{}", rest.display()));
    // The end of a long path says most.
    let hidden = (place.chars().count() + 7).saturating_sub(width);
    let place = if hidden > 0 { std::iter::once('…').chain(place.chars().skip(hidden + 1)).collect() } else { place };
    let mut rows = vec![
        Row::of(Tone::Accent, "Name  ").join(dialog.name.row(width.saturating_sub(6))),
        Row::of(Tone::Dim, format!("In    {place}")),
        Row::of(Tone::Dim, "─".repeat(width)),
    ];
    let entry_row = |index: usize| {
        let (tone, note) = match &dialog.entries[index] {
            Listed::Folder { .. } => (Tone::Accent, ""),
            Listed::File { note, .. } => (Tone::Plain, note.as_str()),
            Listed::Famous(_) => (Tone::Good, "built in"),
            Listed::WholeFolder(_) => (Tone::Accent, "the whole folder as one"),
        };
        let row = Row::of(tone, dialog.entries[index].name()).spread(Row::of(Tone::Dim, note), left);
        if dialog.selection.is_some_and(|selection| selection.index == index) { row.selected(left) } else { row }
    };
    let list = dialog.selection.unwrap_or_default().visible(dialog.entries.len(), height).map(entry_row);
    let nothing = if dialog.is_for_saving() { "No file has this name yet" } else { "Nothing here matches" };
    let mut list = list
        .chain((dialog.entries.is_empty() && !dialog.awaits_listing()).then(|| Row::of(Tone::Dim, nothing).fit(left)));
    let mut preview = preview(dialog).into_iter();
    for _ in 0..height {
        let row = list.next().unwrap_or_default().pad_to(left);
        rows.push(if left < width {
            row.add(Tone::Dim, " │ ").join(preview.next().unwrap_or_default())
        } else {
            row
        });
    }
    rows.extend(footer(dialog, size));
    rows
}

fn preview(dialog: &FileDialog) -> Vec<Row> {
    match (dialog.selected(), &dialog.preview) {
        (Some(Listed::WholeFolder(_)), _) => {
            let words =
                "The games of all the files in this folder and below it, in one list. Each saves to its own file.";
            paragraph(Tone::Plain, words, PREVIEW_WIDTH)
        }
        (Some(Listed::File { path, .. }), _) if is_named_as_chessbase(path) => {
            paragraph(Tone::Plain, "A ChessBase file. Opening it offers to make PGN of its games.", PREVIEW_WIDTH)
        }
        (Some(Listed::File { path, .. }), Some(Asked(asked, Some(answer)))) if path == asked => match answer {
            Ok(preview) => of_file(preview),
            Err(error) => paragraph(Tone::Bad, &error.message, PREVIEW_WIDTH),
        },
        (Some(Listed::Famous(famous)), _) => {
            let Ok(Content::Game(game)) = famous.read().map(|opened| opened.content) else { return Vec::new() };
            let players = Color::ALL.map(|color| Row::of(Tone::Strong, game.tags.player(color).unwrap_or("")));
            let notes = paragraph(Tone::Comment, &game.notes(NodeId::ROOT).prose().replace('\n', " "), PREVIEW_WIDTH);
            players.into_iter().chain(diagram(game.end_position().board())).chain(notes).collect()
        }
        _ => Vec::new(),
    }
}

fn of_file(preview: &Preview) -> Vec<Row> {
    // A puzzle has no players, and its last position would give the answer away.
    if preview.format == Format::Puzzles {
        let count = preview.count.map_or("many puzzles".into(), |count| counted(count, "puzzle"));
        let advice = paragraph(Tone::Dim, "Open lists them with their answers. :train drills them.", PREVIEW_WIDTH);
        return [Row::of(Tone::Strong, format!("A table of {count}"))].into_iter().chain(advice).collect();
    }
    let count = preview.count.map_or("many games".into(), |count| counted(count, "game"));
    let line = |game: &GameSummary| {
        let [white, black] =
            Color::ALL.map(|color| Some(game.players[color].as_str()).filter(|name| !name.is_empty()).unwrap_or("?"));
        Row::of(Tone::Plain, format!("{white} - {black}"))
            .spread(Row::of(Tone::Dim, game.result.marker()), PREVIEW_WIDTH)
    };
    let mut rows = vec![Row::of(Tone::Strong, format!("{}, {count}", preview.format))];
    rows.extend(preview.games.first().map(line));
    rows.extend(preview.board.iter().flat_map(|setup| diagram(&setup.board)));
    rows.extend(preview.problem.iter().flat_map(|problem| paragraph(Tone::Warning, &problem.message, PREVIEW_WIDTH)));
    rows.extend(preview.games.iter().skip(1).map(line));
    rows
}
