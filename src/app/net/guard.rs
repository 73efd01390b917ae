//! What a network game forbids, and what it gives another meaning.

use super::{LEAVE, acts, start};
use crate::app::commands::{self as table, Command, Group};
use crate::app::{Model, Reply};
use crate::chess::Move;
use crate::net::{Act, OfferKind};

const NO_GAME: &str = "There is no network game. Host one, or join one, from the menu";

fn is_among(command: &Command, others: &[&Command]) -> bool {
    others.iter().any(|other| other.name == command.name)
}

fn waiting(model: &Model) -> Reply {
    Err(format!("The network game has not started yet. {} gives it up", model.keymap.label(&LEAVE)).into())
}

/// Ok, or why `command` cannot run now.
pub(in crate::app) fn permits(model: &Model, command: &Command) -> Reply {
    let is_for_the_opponent = is_among(command, &[&table::UNDO, &table::RESIGN, &table::DRAW]);
    let is_harmless = match command.group {
        Group::Game | Group::Files => is_among(command, &[&table::PLAY, &table::SAVE, &table::SAVE_AS, &table::COPY]),
        group => ![Group::Notes, Group::Position, Group::Engine, Group::Coach, Group::Library].contains(&group),
    };
    match command.group {
        _ if is_harmless || !model.net.holds_board() => Ok(()),
        _ if model.net.playing().is_none() => waiting(model),
        _ if is_for_the_opponent => Ok(()),
        Group::Engine | Group::Coach | Group::Library => Err("Help is off until the network game ends".into()),
        _ => {
            Err(format!("That must wait until the network game ends. {} leaves it", model.keymap.label(&LEAVE)).into())
        }
    }
}

/// Runs `command` in place of its usual handler, if it means something else now.
pub(in crate::app) fn intercept(model: &mut Model, command: &Command) -> Option<Reply> {
    if model.net.open_invitation().is_some() && command.name == table::COPY.name {
        return Some(start::copy_invitation(model));
    }
    model.net.playing()?;
    match command.name {
        name if name == table::UNDO.name => Some(acts::perform(model, Act::Offer(OfferKind::Takeback))),
        name if name == table::DRAW.name => Some(acts::draw(model)),
        name if name == table::RESIGN.name => Some(acts::resign(model)),
        _ => None,
    }
}

/// Takes a legal move of the user's, if it is for the opponent.
pub(in crate::app) fn intercept_move(model: &mut Model, mv: Move) -> Option<Reply> {
    let san = model.net.playing()?.referee().game.end_position().san(mv);
    Some(acts::perform(model, Act::Move(san)))
}

/// Ok unless a network game keeps the user from moving.
pub(in crate::app) fn ensure_users_move(model: &Model) -> Reply {
    let Some(ledger) = model.net.playing() else {
        return if model.net.holds_board() { waiting(model) } else { Ok(()) };
    };
    need_opponent(model)?;
    if !ledger.shown().is_turn_of(ledger.role) {
        return Err(format!("It is {}'s move", ledger.referee().name(!ledger.role)).into());
    }
    if model.document.current() != model.game()?.end() {
        return Err(
            format!("This is an earlier position. {} returns to the game", model.keymap.label(&table::END)).into()
        );
    }
    Ok(())
}

pub(in crate::app) fn forbids_help(model: &Model) -> bool {
    model.net.holds_board()
}

/// A guest's clock also rests at zero, until the host has ruled.
pub(in crate::app) fn stops_clock(model: &Model) -> bool {
    model.net.holds_board() && (!model.net.is_linked() || is_out_of_time(model))
}

pub(super) fn is_out_of_time(model: &Model) -> bool {
    let timed = model.document.game().zip(model.document.sheet().clock);
    timed.is_some_and(|(game, clock)| clock.left(game.end_position().turn(), model.now).is_zero())
}

/// Whether a fallen flag ends the game at once. In a network game, the host enters it in the ledger instead.
pub(in crate::app) fn judges_time(model: &Model) -> bool {
    !model.net.holds_board()
}

pub(super) fn need_meeting(model: &Model) -> Reply {
    model.net.meeting.as_ref().map(drop).ok_or(NO_GAME.into())
}

pub(super) fn need_no_meeting(model: &Model) -> Reply {
    match model.net.meeting {
        Some(_) => Err(format!("You are in a network game already. {} leaves it", model.keymap.label(&LEAVE)).into()),
        None => Ok(()),
    }
}

pub(super) fn need_invitation(model: &Model) -> Reply {
    model.net.open_invitation().map(drop).ok_or("There is an invitation only while you wait for a guest".into())
}

/// An opponent who can be reached.
pub(super) fn need_opponent(model: &Model) -> Reply {
    need_meeting(model)?;
    match model.net.ledger() {
        None => waiting(model),
        Some(_) if model.net.is_linked() => Ok(()),
        Some(_) => Err("The link is down. The game is paused until it is back".into()),
    }
}

pub(super) fn need_offer(model: &Model) -> Reply {
    need_opponent(model)?;
    acts::open_offer(model).map(drop)
}

pub(super) fn need_finished(model: &Model) -> Reply {
    need_opponent(model)?;
    model.net.playing().map_or(Ok(()), |_| Err("Finish this game first".into()))
}
