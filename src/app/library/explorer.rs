//! The explorer: what was played from the position on the board, in the reference file.

use std::path::{Path, PathBuf};

use super::bars::result_bar;
use super::{Indexing, LibraryEffect, Pick, Search, ask_afresh, browse, request};
use crate::app::files::{FileDialog, file_name};
use crate::app::overlays::Confirm;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::screens::game::play;
use crate::app::{Action, Model, Reply, commands, net, preferences};
use crate::chess::{Color, Position};
use crate::library::{Continuation, Exploration, GameRow, games, grouped};

const MOST_MOVES: usize = 12;
const OTHERS: &str = "rest";

/// The last answer stays in sight, dimmed, until the next comes, so that the panel does not flicker.
#[derive(Default)]
pub(super) struct Explorer(Option<(Position, Answer)>);

type Answer = Result<(Exploration, Indexing), String>;

pub(super) fn toggle(model: &mut Model) -> Reply {
    if model.library.explorer.take().is_some() {
        return model.say("The explorer is off");
    }
    match (model.settings.library.reference.clone(), browse::current_file(model)) {
        (Some(path), _) => use_file(model, path),
        (None, None) => ask_for_file(model),
        (None, Some(path)) => {
            let question =
                "The explorer shows what was played from each position, in a file of games that it remembers.";
            let confirm =
                Confirm::new("Explorer", question)
                    .answer('u', format!("Use {}", file_name(&path)), move |model| use_file(model, path.clone()));
            model.open(confirm.answer('c', "Choose another file", ask_for_file))
        }
    }
}

pub(super) fn ask_for_file(model: &mut Model) -> Reply {
    model.open(FileDialog::to_read(model, "The explorer's file of games", use_file))
}

pub(super) fn use_file(model: &mut Model, path: PathBuf) -> Reply {
    let name = file_name(&path);
    preferences::change(model, |settings| settings.library.reference = Some(path));
    model.overlays.clear();
    model.library.explorer = Some(Explorer::default());
    ask_afresh(model);
    request(model, LibraryEffect::ResumeIndexing);
    model.say(format!("Exploring {name}. {} reaches its moves and top games", model.keymap.label(&commands::NEXT_PANE)))
}

/// Not while an exercise hides the moves, in a network game, or on a free board.
pub(super) fn wish(model: &Model) -> Option<(PathBuf, Position)> {
    model.library.explorer.as_ref().filter(|_| model.shows_moves() && !net::forbids_help(model))?;
    model.settings.library.reference.clone().zip(model.document.position().copied())
}

pub(super) fn receive(model: &mut Model, path: &Path, position: Position, answer: Answer) -> Reply {
    if wish(model).is_some_and(|wish| (wish.0.as_path(), wish.1) == (path, position)) {
        model.library.explorer = Some(Explorer(Some((position, answer))));
    }
    Ok(())
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    wish(model)?;
    let title = match &model.library.explorer.as_ref()?.0 {
        Some((_, Ok((_, Indexing::Running { percent })))) => format!("Explorer: indexing, {percent}%"),
        Some((_, Ok((found, Indexing::Stopped)))) => format!("Explorer: {} so far", games(found.total.games)),
        Some((_, Ok((found, Indexing::Done(_))))) => format!("Explorer: {}", games(found.total.games)),
        _ => "Explorer".into(),
    };
    Some(Panel { title, rows })
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let (Some((path, now)), Some(Explorer(Some((position, answer))))) = (wish(model), &model.library.explorer) else {
        return vec![Row::of(Tone::Dim, "Looking…")];
    };
    let found = match answer {
        Ok((found, _)) if found.total.games > 0 => found,
        Ok(_) => return paragraph(Tone::Dim, &format!("No game of {} gets here", file_name(&path)), width),
        Err(why) => {
            let other = Row::of(Tone::Accent, "Choose another file").on_click(Action::new(ask_for_file));
            return [other].into_iter().chain(paragraph(Tone::Bad, why, width)).collect();
        }
    };
    let count_width = grouped(found.moves.first().map_or(0, |commonest| commonest.tally.games)).len();
    let shown = found.moves.iter().take(MOST_MOVES);
    let san_width = shown.clone().map(|row| row.san.len()).fold(OTHERS.len(), usize::max);
    let mut rows: Vec<_> = shown.map(|row| move_row(row, [san_width, count_width], width)).collect();
    let others: usize = found.moves.iter().skip(MOST_MOVES).map(|row| row.tally.games).sum();
    rows.extend(
        (others > 0).then(|| Row::of(Tone::Dim, format!("{OTHERS:<san_width$} {:>count_width$}", grouped(others)))),
    );
    rows.push(
        Row::of(Tone::Accent, "Top games").spread(Row::of(Tone::Dim, file_name(&path)).fit_within(width / 2), width),
    );
    rows.extend(found.top_games.iter().map(|game| game_row(game, &path, width)));
    rows.push(
        Row::of(Tone::Accent, "List them all")
            .on_click(Action::new(move |model| super::search::position_in(model, path.clone()))),
    );
    if *position != now {
        for row in &mut rows {
            row.spans.iter_mut().filter(|span| span.tone == Tone::Strong).for_each(|span| span.tone = Tone::Dim);
            row.action = row.action.take().map(|_| Action::new(|model| model.say("The explorer is still looking")));
        }
    }
    rows
}

fn move_row(Continuation { mv, san, tally }: &Continuation, [san_width, count_width]: [usize; 2], width: usize) -> Row {
    let (mv, count) = (*mv, grouped(tally.games));
    let row = Row::of(Tone::Strong, format!("{san:<san_width$}")).add(Tone::Plain, format!(" {count:>count_width$} "));
    let bar = result_bar(*tally, width.saturating_sub(row.width()));
    row.join(bar).on_click(Action::new(move |model| {
        model.position()?.play(mv)?;
        play::user_move(model, mv)
    }))
}

fn game_row(game: &GameRow, path: &Path, width: usize) -> Row {
    let [white, black] = Color::ALL.map(|color| match game.players[color].split(',').next() {
        Some("") | None => "?",
        Some(surname) => surname,
    });
    let players = if width >= 64 { game.pairing() } else { format!("{white} - {black}") };
    let year = game.date.year().map_or(String::new(), |year| format!("{year} "));
    let (search, pick) = (Search::all_of(path.to_owned()), Pick::Hit(game.hit));
    Row::of(Tone::Plain, players)
        .spread(Row::of(Tone::Dim, year + super::list::short_result(game.result)), width)
        .on_click(Action::new(move |model| browse::open(model, search.clone(), pick)))
}
