//! The hint and the threat: one short search each, told in words and shown on the board.

use super::{Analysis, Purpose};
use crate::app::core::{Core, Place, Reply, command, play};
use crate::chess::{Move, Position};
use crate::engine::{Line, Score, SearchResult};
use crate::game::{Ink, Mark};

pub(super) struct Advice {
    pub place: Place,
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

impl Advice {
    /// Returns the search that it waits for.
    pub fn purpose(&self) -> Option<Purpose> {
        match (self.found, self.kind) {
            (Some(_), _) => None,
            (None, Kind::Threat) => Some(Purpose::Threat(self.place)),
            (None, Kind::Piece | Kind::WholeMove) => Some(Purpose::Hint(self.place)),
        }
    }

    pub fn mark(&self) -> Option<Mark> {
        self.found.map(|mv| match self.kind {
            Kind::Piece => Mark { ink: Ink::Green, from: mv.from(), to: mv.from() },
            Kind::WholeMove => Mark::along(Ink::Green, mv),
            Kind::Threat => Mark::along(Ink::Red, mv),
        })
    }
}

impl Analysis {
    fn ask(&mut self, core: &mut Core, kind: Kind, words: &str) -> Reply {
        self.advice = core.tab.place().map(|place| Advice { place, kind, found: None });
        core.say(words)
    }

    pub(super) fn hint(&mut self, core: &mut Core) -> Reply {
        play::ensure_users_move(core)?;
        let Some(advice) = self.advice.as_mut().filter(|advice| advice.kind != Kind::Threat) else {
            return self.ask(core, Kind::Piece, "Looking for a good move");
        };
        advice.kind = Kind::WholeMove;
        advice.found.map_or(Ok(()), |mv| tell_hint(core, Kind::WholeMove, mv))
    }

    pub(super) fn threat(&mut self, core: &mut Core) -> Reply {
        let position = core.position()?;
        if position.is_check() {
            let checkers = position.board().describe(position.checkers());
            return core.say(format!("{} is in check from {checkers}: that comes first", position.turn()));
        }
        self.ask(core, Kind::Threat, "Looking for the threat")
    }

    pub(super) fn advice_arrived(&mut self, core: &mut Core, result: &SearchResult) -> Reply {
        let (Some(advice), Some(line), Some(mv)) = (self.advice.take(), result.lines.first(), result.best_move())
        else {
            return core.say("There is no threat");
        };
        let Advice { kind, place, .. } = advice;
        self.advice = Some(Advice { found: Some(mv), ..advice });
        match kind {
            Kind::Threat => core.say(threat_in_words(core, &place.position.pass()?, mv, line)),
            Kind::Piece | Kind::WholeMove => tell_hint(core, kind, mv),
        }
    }
}

fn tell_hint(core: &mut Core, kind: Kind, mv: Move) -> Reply {
    let position = core.position()?;
    let piece = position.board().describe(mv.from().bit());
    core.say(match kind {
        Kind::Piece => format!("Hint: move {piece}. {} again shows where", core.label(command::HINT)),
        _ => format!("Hint: {}, {}", position.san(mv), position.describe_move(mv)),
    })
}

/// `free` is the position after a pass. A gain counts only if it is still there when the line has gone quiet.
fn threat_in_words(core: &Core, free: &Position, mv: Move, line: &Line) -> String {
    let (them, san) = (free.turn(), free.san(mv));
    let lead = |position: &Position| {
        let material = core.settings.values.score(position.board()).0;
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
