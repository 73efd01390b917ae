//! Guessing the moves of the game on the board.

use super::Training;
use super::course::Course;
use crate::app::core::{Core, Reply};
use crate::app::widgets::{Item, Picker};
use crate::chess::Color;
use crate::coach::training::{Attempt, Exercise};
use crate::game::{GameResult, NodeId};
use crate::text::{counted, excerpt};

pub(super) fn need_moves(core: &Core) -> Reply {
    core.game()?.next(NodeId::ROOT).map(drop).ok_or_else(|| "Open a game first: this one has no moves to guess".into())
}

/// "14 of 21 points".
pub(super) fn score(attempt: &Attempt) -> String {
    format!("{} of {}", attempt.points[0], counted(attempt.points[1], "point"))
}

/// It goes on from the move on the board or, at the end of a line, from the start.
pub(super) fn choose_side(core: &mut Core) -> Reply {
    let game = core.game()?;
    let item = |side: Color| {
        let begin = move |training: &mut Training, core: &mut Core| {
            let game = core.game()?;
            let exercise =
                [core.here(), NodeId::ROOT].into_iter().find_map(|from| Exercise::guessing(game, from, side));
            training.begin(core, Course::Guess, vec![exercise.ok_or_else(|| format!("{side} has no move to guess"))?])
        };
        let label = game.tags.player(side).map_or(side.to_string(), |name| format!("{side}: {}", excerpt(name)));
        Item::new(label, begin).shortcut(side.pick('w', 'b'))
    };
    let winner = if let GameResult::Win(winner) = game.tags.result() { winner } else { core.tab.view.bottom_side };
    core.open(Picker::new("Whose moves will you guess?", Color::ALL.map(item)).starting_at(winner.index()))
}
