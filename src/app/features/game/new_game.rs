//! Starting a game over the one on the board.

use crate::app::core::document::{Seat, Sheet};
use crate::app::core::{Core, Refused, Reply, Request, command, dated, play};
use crate::app::widgets::action;
use crate::chess::{ByColor, Color, Position, Setup, Variant};
use crate::game::{Clock, Content, EditKind, Game, NodeId, TimeControl};
use crate::notation::MalformedPosition;

/// Who plays, and on what clock.
#[derive(Clone, Default)]
pub(super) struct Terms {
    pub seats: ByColor<Seat>,
    pub names: ByColor<String>,
    pub control: Option<TimeControl>,
    pub is_adaptive: bool,
}

impl Terms {
    pub fn current(core: &Core) -> Terms {
        let sheet = core.tab.document.sheet();
        let name = |color| match core.tab.document.game() {
            // The players of a game from a file are not the people at the keyboard.
            Some(game) if !sheet.is_imported && sheet.seats[color] == Seat::Person => game.tags.player(color),
            _ => None,
        };
        let names = ByColor::from_fn(|color| name(color).unwrap_or("").into());
        // The adaptive level has moved on since this game began.
        let adapts =
            |color| core.settings.play.adaptive && sheet.seats[color].level().is_some_and(|it| !it.is_numbered());
        let seat =
            |color| if adapts(color) { Seat::Computer(core.settings.adaptive_level()) } else { sheet.seats[color] };
        let (control, is_adaptive) = (sheet.clock.map(|clock| clock.control), Color::ALL.into_iter().any(adapts));
        Terms { seats: ByColor::from_fn(seat), names, control, is_adaptive }
    }

    pub fn sheet(&self, mut game: Game) -> Sheet {
        for color in Color::ALL {
            let name = match self.seats[color] {
                Seat::Computer(level) if level.is_numbered() => {
                    format!("{}level {}", Seat::COMPUTERS_NAME, level.number())
                }
                Seat::Computer(level) => format!("{}{level}", Seat::COMPUTERS_NAME),
                Seat::Person => self.names[color].trim().into(),
            };
            if !name.is_empty() {
                game.tags.set(&color.to_string(), name);
            }
        }
        if let Some(control) = self.control {
            game.tags.set_time_control(control);
        }
        let has_moves = game.end() != NodeId::ROOT;
        let start = game.start_position();
        if self.is_adaptive && !has_moves && start.move_number() == 1 && start.board().occupied().len() == 32 {
            game.tags.set("Event", play::ADAPTIVE_EVENT);
        }
        let content = Content::Game(game);
        let mut sheet = if has_moves { Sheet::unsaved(content) } else { Sheet::clean(content) };
        (sheet.seats, sheet.clock) = (self.seats, self.control.map(Clock::new));
        sheet
    }
}

pub(super) fn random_chess960(core: &mut Core) -> Result<(Game, String), Refused> {
    let number = core.dice.u16(..960);
    let start = Setup::chess960(number).validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    let words = format!("Chess960, start {number}. To castle, move the king onto its rook");
    Ok((dated(start, Variant::Chess960, &core.today), words))
}

pub(super) fn chess960(core: &mut Core) -> Reply {
    core.post(Request::WhenSafe(action(|core: &mut Core| {
        let (game, words) = random_chess960(core)?;
        core.tab.lay(EditKind::Replace, "the new game", Terms::current(core).sheet(game));
        core.say(words)
    })))
}

/// Returns a game with the start position of the one on the board, and no moves.
fn from_the_same_start(core: &Core) -> Game {
    match core.tab.document.game() {
        Some(game) => dated(game.start_position(), game.variant(), &core.today),
        None => dated(Position::default(), Variant::Standard, &core.today),
    }
}

pub(super) fn need_played_here(core: &Core) -> Reply {
    core.game()?;
    if core.tab.document.sheet().is_imported {
        return Err(format!("This game was not played here. {} starts a new one", core.label(command::NEW_GAME)).into());
    }
    Ok(())
}

/// The same players, clock and start position, with the colours changed.
pub(super) fn play_again(core: &mut Core) -> Reply {
    let terms = Terms::current(core);
    let Terms { seats, names, .. } = &terms;
    let (seats, names) = (ByColor::from_fn(|color| seats[!color]), ByColor::from_fn(|color| names[!color].clone()));
    core.tab.lay(EditKind::Cover, "the rematch", Terms { seats, names, ..terms }.sheet(from_the_same_start(core)));
    let is_users = |&color: &Color| seats[color] == Seat::Person && seats[!color] != Seat::Person;
    core.say(match Color::ALL.into_iter().find(is_users) {
        Some(user) => format!("Rematch. You play {user}"),
        None => "Rematch, with the colours changed".into(),
    })
}

/// The same players, clock and start position, with no moves.
pub(super) fn restart(core: &mut Core) -> Reply {
    core.tab.lay(EditKind::Cover, "the restart", Terms::current(core).sheet(from_the_same_start(core)));
    core.say(format!("Restarted. {} brings the last game back", core.label(command::UNDO)))
}
