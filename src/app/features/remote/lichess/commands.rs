//! The commands for Lichess, and what they need.

use super::{forms, menus};
use crate::app::core::command::{LEAVE, LICHESS, LOGIN};
use crate::app::core::{Command, CommandId, Core, Reply, commands};
use crate::app::features::remote::Remote;
use crate::app::features::remote::acts::doing;
use crate::app::features::remote::transport::{RemoteAct, Venue};
use crate::app::widgets::{Action, action};

pub(super) const SEEK: CommandId = CommandId::new("seek");
pub(super) const CHALLENGE: CommandId = CommandId::new("challenge");
pub(super) const COMPUTER: CommandId = CommandId::new("lichess-computer");
pub(super) const CHALLENGES: CommandId = CommandId::new("challenges");
pub(super) const OFFLINE: CommandId = CommandId::new("offline");
pub(super) const LOGOUT: CommandId = CommandId::new("logout");
pub(in crate::app::features::remote) const ONGOING: CommandId = CommandId::new("ongoing");
pub(in crate::app::features::remote) const ABORT: CommandId = CommandId::new("abort");
pub(super) const CLAIM_WIN: CommandId = CommandId::new("claim-win");
pub(super) const CLAIM_DRAW: CommandId = CommandId::new("claim-draw");

/// Those that lead to a game only control the program: they must work while a correspondence game is on the board.
pub(in crate::app::features::remote) fn commands() -> Vec<Command> {
    commands! {
        Online {
            LICHESS "Play on Lichess" Controls Game [] Remote::need_freedom => online(menus::lobby);
            SEEK "Seek an opponent" Controls Game [] Remote::need_freedom => online(forms::seek);
            CHALLENGE "Challenge a friend" Controls Game [] Remote::need_freedom => online(forms::challenge);
            COMPUTER "Play Lichess's computer" Controls Game [] Remote::need_freedom => online(forms::computer);
            CHALLENGES "Answer or withdraw a challenge" Controls Game [] Remote::need_freedom => online(menus::challenges);
            ONGOING "Take up a game in progress" Controls Game [] Remote::need_freedom => online(Remote::list_ongoing);
            ABORT "Abort the Lichess game" Controls Game [] Remote::need_lichess_game => acting(RemoteAct::Abort);
            CLAIM_WIN "Claim the win, if your opponent has left" Controls Game []
                Remote::need_lichess_game => acting(RemoteAct::ClaimWin);
            CLAIM_DRAW "Claim a draw, if your opponent has left" Controls Game []
                Remote::need_lichess_game => acting(RemoteAct::ClaimDraw);
            OFFLINE "Disconnect from Lichess" Controls Game [] Remote::need_lobby => Remote::go_offline;
            LOGIN "Log in to Lichess" Controls Game [] Remote::need_freedom => Remote::ask_to_log_in;
            LOGOUT "Log out of Lichess" Controls Game [] Remote::need_freedom => Remote::log_out;
        }
    }
}

fn online(then: fn(&mut Remote, &mut Core) -> Reply) -> impl Fn(&mut Remote, &mut Core) -> Reply {
    move |remote, core| remote.when_online(core, action(then))
}

fn acting(act: RemoteAct) -> impl Fn(&mut Core) -> Reply {
    let act: Action = doing(act);
    move |core| core.run(act.clone())
}

impl Remote {
    /// No game is on that would suffer from being left.
    pub(super) fn need_freedom(&self, core: &Core) -> Reply {
        match &self.meeting {
            Some(meeting) if meeting.venue() == Venue::Peer => self.need_no_meeting(core),
            Some(meeting) if meeting.holds_board() && !meeting.is_correspondence() => {
                Err(format!("Finish your Lichess game first. {} leaves it", core.label(LEAVE)).into())
            }
            _ => Ok(()),
        }
    }

    fn need_lobby(&self, core: &Core) -> Reply {
        self.lobby.connection.as_ref().ok_or("You are not connected to Lichess")?;
        self.need_freedom(core)
    }

    fn need_lichess_game(&self, _: &Core) -> Reply {
        let meeting = self.meeting.as_ref().filter(|meeting| meeting.venue() == Venue::Lichess);
        meeting.and_then(|meeting| meeting.playing()).map(drop).ok_or("You are not playing a game on Lichess".into())
    }
}
