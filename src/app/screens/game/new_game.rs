//! Starting games: new, again, from a position, or with the rules off.

use crate::app::document::{EditKind, Seat, Sheet};
use crate::app::screens::editor;
use crate::app::{Action, Focus, Model, Refused, Reply, commands, files};
use crate::chess::{ByColor, Color, File, Position, Setup, Square, Variant};
use crate::game::{Clock, Content, Game, GameResult, NodeId, TimeControl};
use crate::notation::MalformedPosition;

pub(crate) fn dated(start: Position, variant: Variant, today: &str) -> Game {
    let mut game = Game::of_variant(start, variant);
    game.tags.set("Date", today);
    let forced = game.forced_result(NodeId::ROOT);
    if forced != GameResult::Unfinished {
        game.tags.set("Result", forced.marker());
    }
    game
}

/// Who plays, and on what clock.
#[derive(Clone, Default)]
pub(super) struct Terms {
    pub seats: ByColor<Seat>,
    pub names: ByColor<String>,
    pub control: Option<TimeControl>,
}

impl Terms {
    pub fn current(model: &Model) -> Terms {
        let sheet = model.document.sheet();
        // The players of a game from a file are not the people at the keyboard.
        let game = model.document.game().filter(|_| !sheet.is_imported);
        let name = |color| game.filter(|_| sheet.seats[color] == Seat::Person).and_then(|game| game.tags.player(color));
        let names = ByColor::from_fn(|color| name(color).unwrap_or("").into());
        Terms { seats: sheet.seats, names, control: sheet.clock.map(|clock| clock.control) }
    }

    pub fn sheet(&self, mut game: Game) -> Sheet {
        for color in Color::ALL {
            let name = match self.seats[color] {
                Seat::Computer(level) => format!("Computer, level {}", level.number()),
                _ => self.names[color].trim().into(),
            };
            if !name.is_empty() {
                game.tags.set(&color.to_string(), name);
            }
        }
        if let Some(control) = self.control {
            game.tags.set_time_control(control);
        }
        let has_moves = game.end() != NodeId::ROOT;
        let mut sheet = if has_moves { Sheet::unsaved } else { Sheet::clean }(Content::Game(game));
        (sheet.seats, sheet.clock) = (self.seats, self.control.map(Clock::new));
        sheet
    }
}

/// Lays a new sheet over the old one, as an undoable edit.
pub(crate) fn lay(model: &mut Model, kind: EditKind, label: &str, sheet: Sheet) {
    if let Some(user) =
        Color::ALL.into_iter().find(|&color| sheet.seats[color] == Seat::Person && sheet.seats[!color] != Seat::Person)
    {
        model.bottom_side = user;
        model.board.cursor = Square::new(File::E, user.rank(1));
    }
    model.document.lay(kind, label, sheet);
    (model.focus, model.engines.is_paused) = (Focus::Board, false);
    model.entry.clear();
}

pub(super) fn random_chess960(model: &mut Model) -> Result<(Game, String), Refused> {
    let number = model.dice.u16(..960);
    let start = Setup::chess960(number).validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    Ok((
        dated(start, Variant::Chess960, &model.today),
        format!("Chess960, start {number}. To castle, move the king onto its rook"),
    ))
}

pub(crate) fn chess960(model: &mut Model) -> Reply {
    files::when_safe(
        model,
        Action::new(|model| {
            let (game, words) = random_chess960(model)?;
            lay(model, EditKind::Replace, "the new game", Terms::current(model).sheet(game));
            model.say(words)
        }),
    )
}

/// The same players, clock and start position, with no moves.
pub(crate) fn restart(model: &mut Model) -> Reply {
    let (start, variant) = model
        .document
        .game()
        .map_or((Position::default(), Variant::Standard), |game| (game.start_position(), game.variant()));
    lay(model, EditKind::Cover, "the restart", Terms::current(model).sheet(dated(start, variant, &model.today)));
    model.say(format!("Restarted. {} brings the last game back", model.keymap.label(&commands::UNDO)))
}

/// Starts a game from `setup` if the rules allow it.
pub(crate) fn play_from(model: &mut Model, setup: &Setup, variant: Variant) -> Reply {
    let start = setup.validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    lay(model, EditKind::Cover, "the new position", Sheet::unsaved(Content::Game(dated(start, variant, &model.today))));
    model.say(format!(
        "{} to move. {} adds a computer or a clock",
        start.turn(),
        model.keymap.label(&commands::PLAY_ON)
    ))
}

pub(crate) fn free_board(model: &mut Model, sheet: Sheet) -> Reply {
    lay(model, EditKind::Cover, "the free board", sheet);
    model.say("The rules are off: any piece goes to any square")
}

pub(crate) fn toggle_rules(model: &mut Model) -> Reply {
    let setup = model.document.setup();
    match model.document.content() {
        Content::Game(_) => free_board(model, Sheet::clean(Content::free(setup))),
        Content::Free(_) => play_from(model, &setup, setup.variant()).or_else(|_| editor::open(model)),
    }
}
