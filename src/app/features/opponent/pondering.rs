//! Thinking on the user's time. The engine searches the position after the move that it expects, and what it learns
//! stays in its hash table, so this works with any engine.

use std::time::Duration;

use super::Opponent;
use crate::app::core::{Core, Pending, Place, Reply, Search};
use crate::chess::Position;
use crate::engine::{Level, Limit, SearchRequest};
use crate::game::GameResult;

/// The user may have left the keyboard.
const LONGEST_PONDERING: Duration = Duration::from_secs(120);

pub(super) struct Pondering {
    /// Where the user is to move.
    place: Place,
    expected: Position,
    started: Duration,
    _job: Pending,
}

pub(super) fn toggle(core: &mut Core) -> Reply {
    core.change_settings(|settings| settings.engine.ponder ^= true);
    core.say(match core.settings.engine.ponder {
        true => "At full strength, the computer now thinks on your time too",
        false => "The computer thinks only on its own time",
    })
}

/// Returns where the user is to move against full strength, if the engine may think there.
fn users_turn(core: &Core) -> Option<Place> {
    let (sheet, game) = (core.tab.document.sheet(), core.tab.document.game()?);
    let is_running = !sheet.is_paused && core.may_assist() && game.tags.result() == GameResult::Unfinished;
    let place = core.tab.place_of(game.end()).filter(|_| is_running)?;
    let levels = [place.position.turn(), !place.position.turn()].map(|side| sheet.seats[side].level());
    (levels == [None, Some(Level::FULL)]).then_some(place)
}

impl Opponent {
    /// Returns how long the position that now stands has been pondered, if the user's move has just ended that.
    pub(super) fn settle_pondering(&mut self, core: &mut Core) -> Duration {
        let wanted = if core.settings.engine.ponder { users_turn(core) } else { None };
        let ended = self.pondering.take_if(|pondering| Some(pondering.place) != wanted);
        if let (None, Some(place), Some(game)) = (&self.pondering, wanted, core.tab.document.game())
            && let Some((_, mv)) = self.expected.take_if(|(at, mv)| *at == place && place.position.is_legal(*mv))
        {
            let mut request = SearchRequest::at(game, place.node, Limit::time(LONGEST_PONDERING));
            request.moves.push(mv);
            request.seed = Some(core.dice.u64(..));
            let _job = core.start(Search { engine: core.engine(), request }, |_: &mut Opponent, _, _| Ok(()));
            self.pondering = Some(Pondering { place, expected: place.position.after(mv), started: core.now, _job });
        }
        let has_come =
            |ended: &Pondering| core.tab.document.game().is_some_and(|game| game.end_position() == ended.expected);
        ended.filter(has_come).map_or(Duration::ZERO, |ended| core.now.saturating_sub(ended.started))
    }
}
