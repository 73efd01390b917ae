//! The settings form.

use std::ops::RangeInclusive;

use super::SETTINGS;
use crate::app::core::{Core, Reply};
use crate::app::widgets::{Field, Form, action};
use crate::chess::{PieceKind, PieceValues};
use crate::settings::{
    ENGINE_HASH, ENGINE_LINES, ENGINE_THREADS, Graphics, OnlineExplorer, PieceStyle, Settings, ThemeName,
};

fn number(label: &'static str, value: usize, range: RangeInclusive<usize>) -> Field<usize> {
    Field::text(label, &value.to_string()).read_by(move |text| {
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("{label} must be a number from {} to {}", range.start(), range.end()))
    })
}

/// Values that the user has written into the settings file stay among the choices.
fn piece_values(current: PieceValues) -> Field<PieceValues> {
    let mut tables = vec![(PieceValues::default(), "Tabiya's"), (PieceValues::textbook(), "The usual")];
    if tables.iter().all(|&(values, _)| values != current) {
        tables.push((current, "Your own"));
    }
    let named = |(values, name): (PieceValues, &str)| {
        let kinds = [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::Pawn];
        (values, format!("{name}: {}", kinds.map(|kind| values.of(kind).to_string()).join(", ")))
    };
    Field::choice("Piece values", tables.into_iter().map(named), &current)
        .help("Queen, rook, bishop, knight and pawn, as the Material pane counts them.")
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let (Settings { board, engine, .. }, mut form) = (&core.settings, Form::new("Settings"));
    let theme = form.add(
        Field::choice("Theme", ThemeName::ALL.iter().map(|&theme| (theme, theme.name())), &board.theme)
            .help("Left and right change a choice. Enter keeps them all."),
    );
    let pieces = form.add(
        Field::choice("Pieces", PieceStyle::ALL.iter().map(|&style| (style, style.name())), &board.pieces)
            .help("Art is the best that the terminal has. ASCII draws nothing but ASCII."),
    );
    let graphics = form.add(
        Field::choice("Graphics", Graphics::ALL.iter().map(|&graphics| (graphics, graphics.name())), &board.graphics)
            .help("The board as a picture. Auto asks the terminal whether it can show one."),
    );
    let auto_flip = form.add(
        Field::switch("Turn the board", board.auto_flip)
            .help("After each move between two people, so that the mover is at the bottom."),
    );
    let blindfold = form.add(Field::switch("Blindfold", board.blindfold).help("Hides the pieces."));
    let lines = form
        .add(number("Engine lines", engine.lines, ENGINE_LINES).help("How many lines the engine shows, from 1 to 5."));
    let threads = form.add(number("Engine threads", engine.threads, ENGINE_THREADS));
    let hash = form.add(number("Engine hash, MB", engine.hash, ENGINE_HASH));

    let values = form.add(piece_values(core.settings.values));

    let explorers = OnlineExplorer::ALL.iter().map(|&explorer| (explorer, explorer.name()));
    let explorer = form.add(
        Field::choice("Lichess's explorer", explorers, &core.settings.online.explorer)
            .help("Whose games the explorer counts. It then sends Lichess each position that you look at."),
    );
    let tablebase = form.add(
        Field::switch("Lichess's tables", core.settings.online.tablebase)
            .help("The endgame panel asks Lichess about positions that your own tables lack."),
    );

    let old = core.settings.clone();
    let form = form.on_submit(move |answers| {
        let mut new = old.clone();
        new.board.theme = answers.get(&theme)?;
        new.board.pieces = answers.get(&pieces)?;
        new.board.graphics = answers.get(&graphics)?;
        new.board.auto_flip = answers.get(&auto_flip)?;
        new.board.blindfold = answers.get(&blindfold)?;
        new.engine.lines = answers.get(&lines)?;
        new.engine.threads = answers.get(&threads)?;
        new.engine.hash = answers.get(&hash)?;
        new.values = answers.get(&values)?;
        new.online.explorer = answers.get(&explorer)?;
        new.online.tablebase = answers.get(&tablebase)?;
        Ok(action(move |core: &mut Core| {
            core.change_settings(|settings| settings.clone_from(&new));
            core.say("The settings are in force")
        }))
    });
    core.open_for_typing(SETTINGS, form)
}
