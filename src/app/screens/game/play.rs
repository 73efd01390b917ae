//! Making moves, and taking edits back. Every way to move ends here.

use super::{clocks, ending};
use crate::app::document::{Placement, Seat};
use crate::app::overlays::{Item, Picker};
use crate::app::rich::Tone;
use crate::app::screens::editor;
use crate::app::{Focus, Model, Refused, Reply, commands, net, training};
use crate::chess::{Color, IllegalMove, Move, MovePattern, PieceKind, Reason, Square};
use crate::game::{GameResult, NodeId};
use crate::text::{capitalized, join_words};

/// The menu's Play: back to the board.
pub(crate) fn resume(model: &mut Model) -> Reply {
    model.focus = Focus::Board;
    model.engines.is_paused = false;
    let turn = model.document.setup().turn;
    match ensure_users_move(model) {
        Ok(()) => model.say(format!("{turn} to move: type a move, or pick a piece with the arrows and Enter")),
        Err(Refused(why)) => model.say(why),
    }
}

/// Ok if the user may move now.
pub(crate) fn ensure_users_move(model: &Model) -> Reply {
    let (Some(game), here) = (model.document.game(), model.document.current()) else { return Ok(()) };
    game.ensure_in_play(here)?;
    if game.tags.result() != GameResult::Unfinished && here == game.end() && model.document.was_ended_here() {
        return Err(format!(
            "The game is over: {}. Undo that, or step back to explore",
            ending::cause(game).unwrap_or_default()
        )
        .into());
    }
    let is_computers = matches!(model.document.sheet().seats[game.position(here).turn()], Seat::Computer(_));
    if is_computers && here == game.end() && !model.engines.is_paused && game.tags.result() == GameResult::Unfinished {
        return Err("It is the computer's move".into());
    }
    net::ensure_users_move(model)
}

/// Moves the piece on `from` to `to`, under the rules or without them.
pub(crate) fn between(model: &mut Model, from: Square, to: Square) -> Reply {
    let Some(position) = model.document.position() else { return carry(model, from, to) };
    match position.resolve(&MovePattern::between(from, to, None)) {
        Ok(mv) => user_move(model, mv),
        Err(refusal) => refuse(model, &refusal),
    }
}

/// Explains a refusal; or, if only the new piece is missing, asks for it.
pub(crate) fn refuse(model: &mut Model, refusal: &IllegalMove) -> Reply {
    let (Reason::PromotionNeeded, Some(from), Some(to)) = (refusal.reason(), refusal.from(), refusal.to()) else {
        model.board.culprits = refusal.culprits().collect();
        return Err(refusal.into());
    };
    let choice = |kind: PieceKind| {
        let promote = move |model: &mut Model| {
            user_move(model, model.position()?.resolve(&MovePattern::between(from, to, Some(kind)))?)
        };
        Item::new(capitalized(kind.name()), promote).shortcut(kind.letter().to_ascii_lowercase())
    };
    let kinds = [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];
    model.open(Picker::new(format!("Promote on {to} to"), kinds.map(choice)))
}

/// A legal move by the person at the keyboard.
pub(crate) fn user_move(model: &mut Model, mv: Move) -> Reply {
    ensure_users_move(model)?;
    model.board.selected = None;
    if let Some(reply) = training::intercept_move(model, mv).or_else(|| net::intercept_move(model, mv)) {
        return reply;
    }
    model.engines.is_paused = false;
    make(model, mv)
}

/// Plays a legal move for whoever is to move, and says what happened.
pub(crate) fn make(model: &mut Model, mv: Move) -> Reply {
    let before = model.position()?;
    before.play(mv)?;
    let clock = clocks::press(model, before.turn(), mv);
    let placement = model.document.play(mv, clock);
    let (game, here) = (model.game()?, model.document.current());
    let state = game.state_at(here);
    let draw_key = model.keymap.label(&commands::DRAW);
    let sequel = match (game.forced_result(here), placement) {
        (GameResult::Win(winner), _) => format!(". {winner} wins"),
        (GameResult::Draw, _) => format!(". Drawn by {}", state.words()),
        _ if state.is_claimable() => format!(". A draw can be claimed by {} ({draw_key})", state.words()),
        _ if here == game.end()
            && game.tags.result() == GameResult::Unfinished
            && model.document.sheet().seats[!before.turn()] == Seat::Person
            && let Some((next, _)) = game.claiming_move() =>
        {
            format!(". {draw_key} claims a draw with {}", game.end_position().san(next))
        }
        (_, Placement::Variation) => ". Added as a variation".into(),
        (_, Placement::Displaced) => ". The old moves stay as a variation".into(),
        _ => String::new(),
    };
    let tone = if state.is_over() { Tone::Strong } else { Tone::Plain };
    model.say_in(tone, format!("{}: {}{sequel}", before.numbered_san(mv), before.describe_move(mv)))
}

/// A move with the rules off.
pub(crate) fn carry(model: &mut Model, from: Square, to: Square) -> Reply {
    let mut setup = model.document.setup();
    let replaced = setup.carry(from, to)?;
    model.board.selected = None;
    let Some(piece) = setup.board.piece_at(to).filter(|_| from != to) else { return model.say("Put it back") };
    model.document.rewrite(format!("{from}-{to}"), model.document.content().rearranged(setup));
    let replacing = replaced.map(|old| format!(", replacing the {old}")).unwrap_or_default();
    let score = model.settings.values.score(&setup.board).verdict();
    model.say(format!("{} to {to}{replacing}. {score}", capitalized(&piece.to_string())))
}

pub(crate) fn undo(model: &mut Model) -> Reply {
    if model.editor.is_some() {
        return editor::undo(model);
    }
    let (was, labels) = (standing(model), model.document.undo());
    clocks::rewind(model, was);
    let verb = if model.document.is_taking_back() { "Stepped back over" } else { "Undid" };
    report_history(model, verb, labels, "Nothing to undo")
}

pub(crate) fn redo(model: &mut Model) -> Reply {
    if model.editor.is_some() {
        return editor::redo(model);
    }
    let (was, labels) = (standing(model), model.document.redo());
    clocks::rewind(model, was);
    report_history(model, "Redid", labels, "Nothing to redo")
}

fn standing(model: &Model) -> (NodeId, GameResult) {
    model.document.game().map_or((NodeId::ROOT, GameResult::Unfinished), |game| (game.end(), game.tags.result()))
}

fn report_history(model: &mut Model, verb: &str, labels: Vec<String>, nothing: &str) -> Reply {
    if labels.is_empty() {
        return model.say(nothing);
    }
    // A computer that moved at once would wipe out the redo, and make the next undo a race.
    let seats = model.document.sheet().seats;
    let is_computer = |color: Color| matches!(seats[color], Seat::Computer(_));
    let must_wait = model.document.position().is_some_and(|position| is_computer(position.turn()));
    model.engines.is_paused |= must_wait;
    let waiting = if must_wait {
        format!(". The computer waits: {} resumes", model.keymap.label(&commands::PAUSE))
    } else {
        String::new()
    };
    model.say(format!("{verb} {}{waiting}", join_words(labels, "and")))
}
