//! Being connected to Lichess, and what the account's stream tells.

use super::commands::ONGOING;
use super::jobs::{LobbyNews, WatchLobby};
use super::login::Login;
use super::pairing::GameRequest;
use crate::app::core::{Core, Pending, Reply};
use crate::app::features::remote::{ACCEPT, DECLINE, Remote};
use crate::app::widgets::{Action, Tone};
use crate::online::{Challenge, GameTerms, LichessId, LobbyEvent, OngoingGame, OnlineError, StreamNews, UserName};

/// A flood of events costs no more memory than this many of each kind.
const MOST_LISTED: usize = 500;

#[derive(Default)]
pub(in crate::app::features::remote) struct Lobby {
    pub(super) connection: Option<Connection>,
    pub(super) login: Option<Login>,
    /// Requests that the user is waiting for.
    pub(super) errands: Vec<Pending>,
    /// What the forms held last, newest first.
    pub(super) earlier_terms: Vec<GameTerms>,
}

pub(super) struct Connection {
    _stream: Pending,
    pub user: Option<UserName>,
    pub health: Health,
    pub games: Vec<OngoingGame>,
    /// To the user, oldest first.
    pub challenges: Vec<Challenge>,
    /// From the user. Those by correspondence may be days old.
    pub own_challenges: Vec<Challenge>,
    pub request: Option<GameRequest>,
    /// The games that the user has agreed to, which go on the board as soon as they start.
    pub awaited: Vec<LichessId>,
    /// Every game that has been on the board or has ended. The stream's late word of one starts nothing.
    pub past: Vec<LichessId>,
}

impl Connection {
    /// Returns it, if it was to the user.
    pub fn forget_challenge(&mut self, id: &LichessId) -> Option<Challenge> {
        self.own_challenges.retain(|known| known.id != *id);
        self.challenges.extract_if(.., |known| known.id == *id).last()
    }
}

pub(super) enum Health {
    /// With what the user connected for.
    Opening(Action),
    Open,
    Lost(OnlineError),
}

impl Lobby {
    pub fn is_busy(&self) -> bool {
        let is_waiting = |connection: &Connection| {
            matches!(connection.health, Health::Opening(_))
                || connection.request.as_ref().is_some_and(GameRequest::is_brief)
        };
        self.errands.iter().any(Pending::is_running)
            || self.connection.as_ref().is_some_and(is_waiting)
            || self.login.as_ref().is_some_and(Login::is_busy)
    }

    pub(super) fn await_errand(&mut self, errand: Pending) {
        self.errands.retain(Pending::is_running);
        self.errands.push(errand);
    }

    /// Returns the challenge that `accept` and `decline` answer.
    pub fn newest_challenge(&self) -> Option<&Challenge> {
        self.connection.as_ref()?.challenges.last()
    }
}

pub(super) fn add_to<T>(list: &mut Vec<T>, item: T) {
    list.drain(..list.len().saturating_sub(MOST_LISTED));
    list.push(item);
}

impl Remote {
    /// Runs `then` once the account's stream is open, which Lichess wants before any seek.
    pub(super) fn when_online(&mut self, core: &mut Core, then: Action) -> Reply {
        if self.lobby.connection.as_ref().is_some_and(|connection| matches!(connection.health, Health::Open)) {
            return core.run(then);
        }
        let stream =
            core.start_watched(WatchLobby(core.settings.sites()), Remote::hear_lobby, |remote, core, ended| {
                let health = remote.lobby.connection.take().map(|connection| connection.health);
                match (ended?, health) {
                    (Err(error), Some(Health::Opening(then))) if error.calls_for_login() && core.dialogs.is_empty() => {
                        remote.log_in_for(core, Some(then))?;
                        core.say(error.to_string())
                    }
                    (ended, _) => Ok(ended?),
                }
            });
        let (user, games, challenges, own_challenges, request, awaited, past) = Default::default();
        let health = Health::Opening(then);
        self.lobby.connection = Some(Connection {
            _stream: stream,
            user,
            health,
            games,
            challenges,
            own_challenges,
            request,
            awaited,
            past,
        });
        core.say("Connecting to Lichess")
    }

    pub(super) fn go_offline(&mut self, core: &mut Core) -> Reply {
        self.withdraw_request(core);
        self.part(core);
        self.lobby.connection = None;
        core.say("Disconnected from Lichess")
    }

    fn hear_lobby(&mut self, core: &mut Core, news: LobbyNews) -> Reply {
        let Some(connection) = &mut self.lobby.connection else { return Ok(()) };
        match news {
            LobbyNews::Account(user, games) => {
                (connection.user, connection.games) = (Some(user), games);
                Ok(())
            }
            LobbyNews::Stream(StreamNews::Opened) => {
                // The stream tells of them again.
                (connection.challenges, connection.own_challenges) = Default::default();
                let live = connection.games.iter().find(|game| game.is_live() && game.obstacle().is_none()).cloned();
                match (std::mem::replace(&mut connection.health, Health::Open), live) {
                    // Its clock is running, and help must be off.
                    (Health::Opening(_), Some(game)) => self.take_up(core, game.id),
                    (Health::Opening(then), None) if core.dialogs.is_empty() => core.run(then),
                    (Health::Open, _) => Ok(()),
                    _ if self.meeting.is_some() => Ok(()),
                    _ => core.say("Connected to Lichess"),
                }
            }
            LobbyNews::Stream(StreamNews::Lost(error)) => {
                let was = std::mem::replace(&mut connection.health, Health::Lost(error.clone()));
                if matches!(was, Health::Opening(_)) { Err(error.into()) } else { Ok(()) }
            }
            LobbyNews::Stream(StreamNews::Event(event)) => self.take_lobby_event(core, event),
        }
    }

    fn take_lobby_event(&mut self, core: &mut Core, event: LobbyEvent) -> Reply {
        let is_free = self.need_freedom(core).is_ok();
        let Some(connection) = &mut self.lobby.connection else { return Ok(()) };
        match event {
            LobbyEvent::GameStarted(game) => return self.on_game_start(core, game),
            LobbyEvent::GameFinished(id) => {
                connection.games.retain(|game| game.id != id);
                add_to(&mut connection.past, id);
            }
            LobbyEvent::Challenged(challenge)
                if connection.user.as_ref().is_some_and(|user| user.id() == challenge.from) =>
            {
                connection.forget_challenge(&challenge.id);
                add_to(&mut connection.own_challenges, challenge);
            }
            LobbyEvent::Challenged(challenge) => {
                let [accept, decline] = [ACCEPT, DECLINE].map(|command| core.label(command));
                let words =
                    format!("{} challenges you: {}. Type {accept} or {decline}", challenge.challenger, challenge.terms);
                connection.forget_challenge(&challenge.id);
                add_to(&mut connection.challenges, challenge);
                if is_free {
                    core.tell(Tone::Warning, words);
                }
            }
            LobbyEvent::Withdrawn(id) => {
                if let Some(challenge) = connection.forget_challenge(&id).filter(|_| is_free) {
                    core.tell(Tone::Plain, format!("{} withdrew the challenge", challenge.challenger));
                }
            }
            LobbyEvent::Declined(id, reason) => {
                connection.forget_challenge(&id);
                connection.request.take_if(|request| request.id.as_ref() == Some(&id));
                if connection.awaited.extract_if(.., |awaited| *awaited == id).count() > 0 {
                    let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                    core.tell(Tone::Warning, format!("Your challenge was declined{reason}"));
                }
            }
        }
        Ok(())
    }

    fn on_game_start(&mut self, core: &mut Core, game: OngoingGame) -> Reply {
        let is_free = self.need_freedom(core).is_ok();
        let Some(connection) = &mut self.lobby.connection else { return Ok(()) };
        connection.forget_challenge(&game.id);
        if connection.games.iter().any(|known| known.id == game.id) || connection.past.contains(&game.id) {
            return Ok(());
        }
        add_to(&mut connection.games, game.clone());
        let is_wanted = game.is_live() || connection.awaited.contains(&game.id);
        let begun = format!("A game against {} has begun on Lichess", game.opponent());
        match game.obstacle() {
            None if is_wanted && is_free => self.take_up(core, game.id),
            None => core.say_in(Tone::Warning, format!("{begun}. {} takes it up", core.label(ONGOING))),
            Some(obstacle) => core.say_in(Tone::Warning, format!("{begun}, but {obstacle}")),
        }
    }
}
