//! The settings screen.

use super::overlays::{Field, Form};
use super::{Effect, Model, Reply};
use crate::settings::{ENGINE_HASH, ENGINE_LINES, ENGINE_THREADS, PieceStyle, Settings, ThemeName};

/// Changes the settings now, and has the changed keys written to the file.
pub(crate) fn change(model: &mut Model, change: impl FnOnce(&mut Settings)) {
    let old = model.settings.clone();
    change(&mut model.settings);
    if model.settings != old {
        model.emit(Effect::SaveSettings { old: Box::new(old), new: Box::new(model.settings.clone()) });
    }
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    field: &Field,
    range: std::ops::RangeInclusive<T>,
) -> Result<T, String> {
    let value = field.value().trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{} must be a number from {} to {}", field.label, range.start(), range.end()))
}

pub(super) fn ask(model: &mut Model) -> Reply {
    let Settings { board, engine, .. } = &model.settings;
    let switch = |label, is_on: bool| Field::choice(label, ["off", "on"], is_on.into());
    let fields = vec![
        Field::choice("Theme", ThemeName::ALL.iter().map(|theme| theme.name()), board.theme as usize)
            .help("Left and right change a choice. Enter keeps them all."),
        Field::choice("Pieces", PieceStyle::ALL.iter().map(|style| style.name()), board.pieces as usize)
            .help("Art needs a large terminal. ASCII draws nothing but ASCII."),
        switch("Turn the board", board.auto_flip)
            .help("After each move between two people, so that the mover is at the bottom."),
        switch("Blindfold", board.blindfold).help("Hides the pieces."),
        Field::text("Engine lines", &engine.lines.to_string()).help("How many lines the engine shows, from 1 to 5."),
        Field::text("Engine threads", &engine.threads.to_string()),
        Field::text("Engine hash, MB", &engine.hash.to_string()),
    ];
    model.open(Form::new("Settings", fields, |model, fields| {
        let [theme, pieces, auto_flip, blindfold, lines, threads, hash] = fields else { return Ok(()) };
        let numbers = (number(lines, ENGINE_LINES)?, number(threads, ENGINE_THREADS)?, number(hash, ENGINE_HASH)?);
        change(model, |Settings { board, engine, .. }| {
            (board.theme, board.pieces) = (ThemeName::ALL[theme.chosen()], PieceStyle::ALL[pieces.chosen()]);
            (board.auto_flip, board.blindfold) = (auto_flip.chosen() == 1, blindfold.chosen() == 1);
            (engine.lines, engine.threads, engine.hash) = numbers;
        });
        model.say("The settings are in force")
    }))
}
