//! The coach beside the board. It looks at each of the user's moves before the computer does, and pauses the game for a
//! blunder, which can then be taken back.

use std::time::Duration;

use super::Opponent;
use crate::app::core::document::SheetId;
use crate::app::core::screen::choice_rows;
use crate::app::core::{CommandId, Core, JudgeMove, Pending, Place, Reply, command};
use crate::app::widgets::{Panel, Tone, ids, paragraph};
use crate::chess::PieceValues;
use crate::coach::review::{Effort, Warning, warning};
use crate::game::{Game, Ink, Mark};

ids!(PanelId: COACH_PANEL);

const CHOICES: [(CommandId, &str); 2] = [(command::UNDO, "Take it back"), (command::PAUSE, "Play on")];
const STALEMATE: &str = "Stalemate is only a draw";
/// Twice this passes before the computer may begin to think.
const LOOK: Effort = Effort::Time(Duration::from_millis(100));

/// The coach's look at the move that led to a place.
pub(super) struct Look {
    sheet: SheetId,
    place: Place,
    job: Pending,
    warning: Option<Warning>,
}

pub(super) fn toggle(core: &mut Core) -> Reply {
    core.change_settings(|settings| settings.play.coach ^= true);
    core.say(match core.settings.play.coach {
        true => "The coach is on. Against the computer, it asks before a blunder stands",
        false => "The coach is off",
    })
}

/// The one blunder that ends the game, so that the computer owes no answer for the coach to hold up.
fn has_stalemated_when_ahead(core: &Core) -> bool {
    let Some(position) = core.tab.document.position().filter(|_| core.settings.play.coach) else { return false };
    let (seats, user) = (core.tab.document.sheet().seats, !position.turn());
    let is_users_move = seats[user].level().is_none() && seats[!user].level().is_some();
    let is_ahead = PieceValues::textbook().score(position.board()).leader() == Some(user);
    is_users_move && is_ahead && !position.is_check() && !position.has_legal_move()
}

impl Opponent {
    /// Returns whether the computer may answer the move that led to `place`. A move that is played again stands.
    pub(super) fn coach_lets_pass(&mut self, core: &mut Core, place: Place) -> bool {
        if let Some(look) = self.look.as_ref().filter(|look| look.place == place) {
            return !look.job.is_running();
        }
        let is_users = core.tab.document.sheet().seats[!place.position.turn()].level().is_none();
        let Some(game) = core.tab.document.game().filter(|_| core.settings.play.coach && is_users) else { return true };
        let Some(node) = game.parent(place.node).filter(|_| !game.mv(place.node).is_null()) else { return true };
        let job = JudgeMove { engine: core.engine(), game: game.clone(), node, mv: game.mv(place.node), effort: LOOK };
        // If the engine has failed, its own move says so.
        let job = core.start(job, |opponent: &mut Opponent, core, verdict| {
            verdict.ok().as_ref().and_then(warning).map_or(Ok(()), |warning| opponent.warn(core, warning))
        });
        self.look = Some(Look { sheet: core.tab.document.sheet_id(), place, job, warning: None });
        false
    }

    /// A look that has not ended is given up once the computer no longer owes an answer there.
    pub(super) fn drop_stale_look(&mut self, owed: Option<Place>) {
        self.look.take_if(|look| look.job.is_running() && Some(look.place) != owed);
    }

    /// The pause was only for the question, and taking the move back answers it.
    pub(super) fn resume_if_taken_back(&mut self, core: &mut Core) {
        let Some(look) = self.look.as_mut().filter(|look| look.warning.is_some()) else { return };
        let is_taken_back = |game: &Game| game.end_position().turn() != look.place.position.turn();
        if look.sheet == core.tab.document.sheet_id() && core.tab.document.game().is_some_and(is_taken_back) {
            (look.warning, core.tab.document.sheet_mut().is_paused) = (None, false);
        }
    }

    pub(super) fn is_coach_looking(&self) -> bool {
        self.look.as_ref().is_some_and(|look| look.job.is_running())
    }

    fn warn(&mut self, core: &mut Core, warning: Warning) -> Reply {
        let Some(look) = &mut self.look else { return Ok(()) };
        let [undo, resume] = CHOICES.map(|(command, _)| core.label(command));
        let words = format!("Are you sure? {}. {undo} takes the move back, {resume} plays on", warning.words);
        (look.warning, core.tab.document.sheet_mut().is_paused) = (Some(warning), true);
        core.say_in(Tone::Warning, words)
    }

    /// Returns the warning that waits for the user's answer.
    pub(super) fn standing_warning(&self, core: &Core) -> Option<&Warning> {
        let look = self
            .look
            .as_ref()
            .filter(|look| core.tab.document.sheet().is_paused && core.tab.place() == Some(look.place))?;
        look.warning.as_ref().filter(|_| core.tab.document.game().is_some_and(|game| game.end() == look.place.node))
    }

    pub(super) fn coach_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        let (words, choices) = match self.standing_warning(core) {
            Some(warning) => (&warning.words[..], &CHOICES[..]),
            None if has_stalemated_when_ahead(core) => (STALEMATE, &CHOICES[..1]),
            None => return None,
        };
        Some(Panel::new(COACH_PANEL, "Are you sure?", move |room| {
            [paragraph(Tone::Warning, words, room.width), choice_rows(core, choices, room.width)].concat()
        }))
    }

    pub(super) fn coach_mark(&self, core: &Core) -> Option<Mark> {
        Some(Mark::along(Ink::Red, self.standing_warning(core)?.threat?))
    }
}
