//! Keeping the meeting's tab, and its clock, the image of the transport's game.

use std::time::Duration;

use super::Meeting;
use super::acts::CHAT_DIALOG;
use super::transport::{Player, Standing, Venue};
use crate::app::core::document::Sheet;
use crate::app::core::{Activity, Core, RemoteTurn, Reply, Reuse, Tab, TabId, blank_document, dated, ending};
use crate::chess::{ByColor, Color};
use crate::game::{Clock, Content, EditKind, Game, NodeId, Step, Transaction};

pub(super) fn take_tab(core: &mut Core) -> TabId {
    core.open_tab(Tab::new(blank_document(&core.today)), Reuse::IfBlank);
    core.tab.caption = Some("Network game".into());
    core.tab.id
}

impl Meeting {
    /// Tells the tab what the game is waiting for or, once it is over, hands the tab back to the user.
    pub(super) fn show_turn(&self, core: &mut Core) {
        let turn = match &self.standing {
            None => Some(RemoteTurn::Start),
            Some(standing) if standing.is_finished => None,
            Some(_) if self.is_cut_off() => Some(RemoteTurn::Link),
            Some(standing) if standing.is_turn_of(Player::User) => Some(RemoteTurn::User),
            Some(standing) => Some(RemoteTurn::Opponent {
                name: standing.name(Player::Opponent).into(),
                takes_premove: self.venue() == Venue::Lichess,
            }),
        };
        core.in_tab(self.tab, |core| match turn {
            Some(turn) => core.tab.activity = Activity::PlayingRemotely(turn),
            None => hand_back(&mut core.tab),
        });
    }

    /// A tab that no game ever reached is closed again. So is one whose game goes on elsewhere, as it would get help.
    pub(super) fn release_tab(&self, core: &mut Core) {
        if self.sheet.is_none() || self.venue() == Venue::Lichess && self.holds_board() {
            return core.close_tab(self.tab);
        }
        core.in_tab(self.tab, |core| {
            hand_back(&mut core.tab);
            // The moves keep their times. A clock that ran on would flag someone who is no longer playing.
            if self.playing().is_some() {
                core.tab.document.sheet_mut().clock = None;
            }
        });
    }

    /// Brings the tab forward with a new sheet for the game. Work that the user has not given up stays under it.
    pub(super) fn lay(&mut self, core: &mut Core) -> Reply {
        let Some(standing) = &self.standing else { return Ok(()) };
        // The other dialogs are about a game that is leaving the board.
        core.close_dialogs(Some(CHAT_DIALOG));
        if !core.switch_to(self.tab) {
            self.tab = take_tab(core);
        }
        let mut game = dated(standing.game.start_position(), standing.game.variant(), &core.today);
        match standing.round {
            Some(round) => {
                game.tags.set("Event", "Network game");
                game.tags.set("Round", round.to_string());
            }
            None => standing
                .game
                .tags
                .iter()
                .filter(|tag| tag.0 != "Result")
                .for_each(|(name, value)| game.tags.set(name, value)),
        }
        for color in Color::ALL {
            game.tags.set(&color.to_string(), &standing.names[color]);
        }
        if let Some(control) = standing.control {
            game.tags.set_time_control(control);
        }
        let kind = if self.given_up == core.tab.document.revision() { EditKind::Replace } else { EditKind::Cover };
        core.tab.shelve_draft();
        let mut sheet = Sheet::clean(Content::Game(game));
        sheet.is_imported = true;
        core.tab.lay(kind, "the network game", sheet);
        core.tab.view.face(standing.own_color);
        core.tab.view.followed = crate::app::core::Followed::Side(standing.own_color);
        self.sheet = Some(core.tab.document.sheet_id());
        self.follow(core)
    }

    /// Returns the tab that has the game on its board. After its end, the user may have put something else there.
    fn games_tab(&self, core: &Core) -> Option<TabId> {
        core.tab_showing(self.sheet?)
    }

    /// Brings the moves, the result and the clock into line.
    pub(super) fn follow(&self, core: &mut Core) -> Reply {
        let (Some(standing), Some(tab)) = (&self.standing, self.games_tab(core)) else { return Ok(()) };
        let copy = |core: &mut Core| {
            copy_standing(core, standing)?;
            // Recovery would bring it back as a game that gets help.
            if self.venue() == Venue::Lichess && !standing.is_finished {
                core.tab.document.sheet_mut().disown();
            }
            Ok(())
        };
        core.in_tab(tab, copy).unwrap_or(Ok(()))
    }

    /// Returns the game's clock as it stands now.
    pub(super) fn stopped_clock(&self, core: &Core) -> Option<Clock> {
        self.playing()?;
        let mut clock = core.find_tab(self.games_tab(core)?)?.document.sheet().clock?;
        clock.run(None, core.now);
        Some(clock)
    }

    pub(super) fn is_out_of_time(&self, core: &Core) -> bool {
        let timed = self.playing().zip(self.stopped_clock(core));
        timed.is_some_and(|(standing, clock)| clock.left(standing.game.end_position().turn(), core.now).is_zero())
    }

    /// Gives `side` back up to `time` of what it has used in this turn.
    pub(super) fn refund(&self, core: &mut Core, side: Color, time: Duration) {
        let at_the_start = self.standing.as_ref().and_then(|standing| standing.clock);
        let (Some(clock), Some(at_the_start)) = (self.stopped_clock(core), at_the_start) else { return };
        let mut left = ByColor::from_fn(|color| clock.left(color, core.now));
        left[side] = at_the_start.left(side, core.now).min(left[side] + time);
        core.in_tab(self.tab, |core| core.tab.document.sheet_mut().clock = Some(at_the_start.with_times(left)));
    }
}

fn hand_back(tab: &mut Tab) {
    if let Activity::PlayingRemotely(_) = tab.activity {
        (tab.activity, tab.view.premove) = (Activity::Studying, None);
    }
}

fn copy_standing(core: &mut Core, standing: &Standing) -> Reply {
    let (shown, wanted) = (core.game()?, &standing.game);
    if !shown.moves().eq(wanted.moves()) {
        let (kind, label) = if wanted.moves().count() > shown.moves().count() {
            (EditKind::Move, wanted.numbered_san(wanted.end()))
        } else {
            (EditKind::Other, "the takeback".into())
        };
        core.tab.document.edit(kind, label, |edit| copy_line(edit, wanted));
    } else if standing.is_finished && shown.time_left(shown.end()) != wanted.time_left(wanted.end()) {
        // No later move will bring the agreed time of the last one.
        core.tab.document.edit(EditKind::Other, "the agreed time of the last move", |edit| copy_line(edit, wanted));
    }
    (core.tab.document.sheet_mut().clock, core.tab.is_clock_held) = (standing.clock, standing.is_clock_held);
    match &standing.ending {
        Some(ending) if ending::need_unfinished(core).is_ok() => ending::finish(core, ending),
        _ => Ok(()),
    }
}

/// Makes the main line that of `wanted`, with its times in place of any that were guessed.
fn copy_line(edit: &mut Transaction<'_>, wanted: &Game) -> NodeId {
    let cut_after = |edit: &mut Transaction<'_>, node| {
        while let Some(next) = edit.game().next(node) {
            edit.apply(Step::Detach(next));
        }
    };
    let mut node = NodeId::ROOT;
    for twin in wanted.line_after(NodeId::ROOT) {
        let same = edit.game().next(node).filter(|&next| edit.game().mv(next) == wanted.mv(twin));
        node = same.unwrap_or_else(|| {
            cut_after(edit, node);
            edit.add_move(node, wanted.mv(twin)).unwrap_or(node)
        });
        if let Some(left) = wanted.notes(twin).clock() {
            edit.change_notes(node, |notes| notes.set_clock(left));
        }
    }
    cut_after(edit, node);
    node
}
