//! What is offered when a game that was played here has ended.

use super::PLAY_AGAIN;
use crate::app::core::command::{REVIEW, SAVE};
use crate::app::core::screen::choice_rows;
use crate::app::core::{CommandId, Core};
use crate::app::widgets::{Panel, ids};
use crate::coach::review::is_reviewed;
use crate::game::{GameResult, NodeId};

ids!(PanelId: GAME_OVER_PANEL);

const CHOICES: [(CommandId, &str); 3] = [(REVIEW, "Review the game"), (PLAY_AGAIN, "Rematch"), (SAVE, "Save the game")];

/// It stands at the last move, until the game is reviewed.
pub(super) fn panel(core: &Core) -> Option<Panel<'_>> {
    let game = core.tab.document.game()?;
    let has_ended = game.tags.result() != GameResult::Unfinished && core.here() != NodeId::ROOT;
    let is_own = !core.tab.document.sheet().is_imported && core.may_assist();
    (has_ended
        && is_own
        && !is_reviewed(game)
        && game.next(core.here()).is_none()
        && core.tab.document.lineage().fork.is_none())
    .then(|| Panel::new(GAME_OVER_PANEL, "Game over", |room| choice_rows(core, &CHOICES, room.width)))
}
