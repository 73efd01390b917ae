//! The hint and the threat: one short search each, told in words and shown on the board.

use super::{Place, Purpose, place};
use crate::app::screens::game::play;
use crate::app::{Model, Reply, commands};
use crate::chess::{Move, Position};
use crate::engine::{Line, Score, SearchResult};
use crate::game::{Ink, Mark};

pub(super) struct Advice {
    place: Place,
    kind: Kind,
    found: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The first stage of a hint.
    Piece,
    WholeMove,
    Threat,
}

pub(super) fn pending(model: &Model) -> Option<Purpose> {
    let advice = model.engines.advice.as_ref().filter(|advice| advice.found.is_none())?;
    Some(if advice.kind == Kind::Threat { Purpose::Threat } else { Purpose::Hint })
}

pub(super) fn forget_if_moved(model: &mut Model) {
    let here = place(model);
    model.engines.advice.take_if(|advice| Some(advice.place) != here);
}

/// Whether there was any advice to take off the board.
pub(crate) fn dismiss(model: &mut Model) -> bool {
    model.engines.advice.take().is_some()
}

pub(super) fn mark(model: &Model) -> Option<Mark> {
    let advice = model.engines.advice.as_ref()?;
    advice.found.map(|mv| match advice.kind {
        Kind::Piece => Mark { ink: Ink::Green, from: mv.from(), to: mv.from() },
        Kind::WholeMove => Mark::along(Ink::Green, mv),
        Kind::Threat => Mark::along(Ink::Red, mv),
    })
}

fn ask(model: &mut Model, kind: Kind, words: &str) -> Reply {
    model.engines.advice = place(model).map(|place| Advice { place, kind, found: None });
    model.say(words)
}

pub(crate) fn hint(model: &mut Model) -> Reply {
    play::ensure_users_move(model)?;
    let Some(advice) = model.engines.advice.as_mut().filter(|advice| advice.kind != Kind::Threat) else {
        return ask(model, Kind::Piece, "Looking for a good move");
    };
    advice.kind = Kind::WholeMove;
    advice.found.map_or(Ok(()), |mv| tell_hint(model, Kind::WholeMove, mv))
}

fn tell_hint(model: &mut Model, kind: Kind, mv: Move) -> Reply {
    let position = model.position()?;
    model.say(match kind {
        Kind::Piece => format!(
            "Hint: move {}. {} again shows where",
            position.board().describe(mv.from().bit()),
            model.keymap.label(&commands::HINT)
        ),
        _ => format!("Hint: {}, {}", position.san(mv), position.describe_move(mv)),
    })
}

pub(crate) fn threat(model: &mut Model) -> Reply {
    let position = model.position()?;
    if position.is_check() {
        return model.say(format!(
            "{} is in check from {}: that comes first",
            position.turn(),
            position.board().describe(position.checkers())
        ));
    }
    ask(model, Kind::Threat, "Looking for the threat")
}

pub(super) fn arrived(model: &mut Model, result: &SearchResult) -> Reply {
    let (Some(advice), Some(line)) = (model.engines.advice.take(), result.lines.first()) else {
        return model.say("There is no threat");
    };
    let (kind, position, found) = (advice.kind, advice.place.position, line.moves.first().copied());
    model.engines.advice = found.map(|_| Advice { found, ..advice });
    match (kind, found) {
        (Kind::Threat, Some(mv)) => model.say(threat_in_words(model, &position.pass()?, mv, line)),
        (_, found) => found.map_or(Ok(()), |mv| tell_hint(model, kind, mv)),
    }
}

/// `free` is the position after a pass. A gain counts only if it is still there when the line has gone quiet.
fn threat_in_words(model: &Model, free: &Position, mv: Move, line: &Line) -> String {
    let (them, san) = (free.turn(), free.san(mv));
    let lead = |position: &Position| {
        let material = model.settings.values.score(position.board()).0;
        material[them].pawns() - material[!them].pawns()
    };
    let is_quiet = |(position, mv): &(Position, Move)| {
        position.captured(*mv).is_none() && !position.is_check() && !position.after(*mv).is_check()
    };
    let settled =
        free.along(&line.moves).enumerate().find(|(index, step)| index % 2 == 0 && *index > 0 && is_quiet(step));
    match (line.score, settled) {
        (Score::Mate(1), _) => format!("{them} threatens mate with {san}"),
        (Score::Mate(moves @ 2..), _) => format!("{them} threatens mate in {moves}, starting with {san}"),
        (_, Some((length, (position, _)))) if lead(&position) - lead(free) >= 1.0 => {
            format!("{them} threatens to win material: {}", free.numbered_line(&line.moves[..length.min(6) - 1]))
        }
        _ => format!("Given a free move, {them} would play {san}"),
    }
}
