//! The computer as a player.

use std::time::Duration;

use super::{EngineEffect, Place, Purpose, Search};
use crate::app::document::Seat;
use crate::app::screens::game::play;
use crate::app::{Model, Reply};
use crate::chess::Color;
use crate::engine::{Clocks, Level, Limit};
use crate::game::GameResult;

/// A reply that comes sooner hides the user's own move.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const UNTIMED_THOUGHT: Duration = Duration::from_millis(1500);
/// Even on a long clock, nobody wants to wait longer.
const LONGEST_THOUGHT: Duration = Duration::from_secs(15);

/// The computer moves at the end of the main line. Looking back through the game does not hold it up.
pub(super) fn due(model: &Model) -> Option<(Level, Place)> {
    let seats = &model.document.sheet().seats;
    // Asked after every message, and finding the end takes a walk through the game.
    let may_play = Color::ALL.into_iter().any(|color| matches!(seats[color], Seat::Computer(_)));
    let game = model.document.game().filter(|_| may_play && !model.engines.is_paused && model.editor.is_none())?;
    let node = game.end();
    let position = *game.position(node);
    let Seat::Computer(level) = seats[position.turn()] else { return None };
    let has_ended = game.state_at(node).is_over() || game.tags.result() != GameResult::Unfinished;
    (!has_ended).then_some((level, Place { node, position }))
}

pub(super) fn limit(model: &Model, place: &Place) -> Limit {
    let Some(clock) = model.document.sheet().clock else { return Limit::time(UNTIMED_THOUGHT) };
    let turn = place.position.turn();
    let (own, opponent) = (clock.left(turn, model.now), clock.left(!turn, model.now));
    let (own_increment, opponent_increment) = (clock.grace(turn), clock.grace(!turn));
    let clocks = Clocks { own, opponent, own_increment, opponent_increment, moves_to_go: clock.moves_to_go(turn) };
    Limit { time: Some(LONGEST_THOUGHT), ..Limit::clocks(clocks) }
}

fn finished_search(model: &Model) -> Option<&Search> {
    model.engines.search.as_ref().filter(|search| search.is_done && matches!(search.task.purpose, Purpose::Move(_)))
}

/// When a reply that is ready may be played.
pub(crate) fn deadline(model: &Model) -> Option<Duration> {
    let search = finished_search(model)?;
    let is_hurried = model
        .document
        .sheet()
        .clock
        .is_some_and(|clock| clock.left(search.task.place.position.turn(), model.now) < 60 * SHORTEST_REPLY);
    Some(search.started + if is_hurried { Duration::ZERO } else { SHORTEST_REPLY })
}

pub(super) fn play_if_ready(model: &mut Model) {
    let Some(search) = finished_search(model).filter(|_| deadline(model).is_some_and(|at| at <= model.now)) else {
        return;
    };
    let place = search.task.place;
    let reply = search.result.as_ref().and_then(|result| Some((result.best_move()?, result.score)));
    let is_current =
        due(model).is_some_and(|(level, now_due)| (Purpose::Move(level), now_due) == (search.task.purpose, place));
    model.engines.search = None;
    let Some((mv, score)) = reply.filter(|_| is_current) else {
        model.engines.is_paused |= is_current;
        return;
    };
    model.engines.opinion = Some((place.node, score));
    // A user who is looking at an earlier move is left there.
    let looking_at = Some(model.document.current()).filter(|&node| node != place.node);
    model.document.go_to(place.node);
    model.engines.is_paused = play::make(model, mv).is_err();
    looking_at.into_iter().for_each(|node| model.document.go_to(node));
}

pub(crate) fn move_now(model: &mut Model) -> Reply {
    if !super::is_thinking(model) {
        return Err("The computer is not thinking".into());
    }
    model.emit(EngineEffect::Stop);
    model.say("The computer moves now")
}

/// The computer takes a draw when it stands worse, or level once the opening is over.
pub(crate) fn accepts_draw(model: &Model) -> bool {
    let Some((game, (node, score))) = model.document.game().zip(model.engines.opinion) else { return false };
    let is_recent = game.ancestry(game.end()).take(3).any(|up| up == node);
    is_recent && score.centipawns() < if game.end_position().move_number() > 20 { 20 } else { -100 }
}
