//! Asking for a game, answering a challenge, and putting a game on the board.

use super::LichessTransport;
use super::jobs::{AnswerChallenge, AskForGame};
use super::lobby::{Health, add_to};
use crate::app::core::{Core, Pending, Reply, command};
use crate::app::features::remote::Remote;
use crate::app::widgets::{Action, Tone, action};
use crate::online::{Challenge, ChallengeAnswer, GameTerms, LichessId, PairingOutcome, Rival};

/// A seek or a challenge of the user's, while it stands.
pub(super) struct GameRequest {
    _job: Pending,
    terms: GameTerms,
    pub id: Option<LichessId>,
}

impl GameRequest {
    /// Returns whether Lichess answers it at once.
    pub fn is_brief(&self) -> bool {
        !self.terms.pace.is_live() || matches!(self.terms.rival, Rival::Computer(_))
    }

    pub fn words(&self) -> String {
        let terms = format!("{}, {}", self.terms.pace, if self.terms.is_rated { "rated" } else { "casual" });
        match &self.terms.rival {
            Rival::Anyone => format!("Seeking an opponent: {terms}"),
            Rival::Friend(name) => format!("Challenging {name}: {terms}"),
            Rival::Computer(level) => format!("Starting a game against level {level}"),
        }
    }
}

impl Remote {
    pub(super) fn ask_for_game(&mut self, core: &mut Core, terms: GameTerms) -> Reply {
        self.need_freedom(core)?;
        self.withdraw_request(core);
        self.lobby.earlier_terms.insert(0, terms.clone());
        let connection = self.lobby.connection.as_mut().ok_or("You are no longer connected to Lichess")?;
        let note_id = |remote: &mut Remote, _: &mut Core, id: LichessId| {
            if let Some(connection) = &mut remote.lobby.connection {
                connection.request.iter_mut().for_each(|request| request.id = Some(id.clone()));
                add_to(&mut connection.awaited, id);
            }
            Ok(())
        };
        let job = core.start_watched(AskForGame(core.settings.sites(), terms.clone()), note_id, Remote::on_pairing);
        let words = connection.request.insert(GameRequest { _job: job, terms, id: None }).words();
        core.say(format!("{words}. {} withdraws", core.label(command::CANCEL)))
    }

    fn on_pairing(&mut self, core: &mut Core, outcome: Result<PairingOutcome, String>) -> Reply {
        let Some(request) = self.lobby.connection.as_mut().and_then(|it| it.request.take()) else { return Ok(()) };
        let what = if request.terms.rival == Rival::Anyone { "seek" } else { "challenge" };
        match outcome? {
            PairingOutcome::Game(id) => self.take_up_new(core, id),
            PairingOutcome::Posted => core.say(format!("Your {what} waits on Lichess, also when Tabiya is closed")),
            PairingOutcome::Declined => core.say_in(Tone::Warning, "Your challenge was declined"),
            PairingOutcome::Closed => core.say_in(Tone::Warning, format!("Your {what} ended with no game")),
        }
    }

    pub(super) fn withdraw_request(&mut self, core: &mut Core) {
        let request = self.lobby.connection.as_mut().and_then(|connection| connection.request.take());
        // Closing its connection would leave a challenge open for some seconds more.
        if let Some(id) = request.and_then(|request| request.id) {
            let job = AnswerChallenge(core.settings.sites(), id, ChallengeAnswer::Cancel);
            self.lobby.await_errand(core.start(job, |_: &mut Remote, _, _| Ok(())));
        }
    }

    /// Returns what Esc does in the lobby.
    pub(in crate::app::features::remote) fn lobby_cancel(&self) -> Option<Action> {
        let connection = self.lobby.connection.as_ref()?;
        let withdraw = |remote: &mut Remote, core: &mut Core| {
            remote.withdraw_request(core);
            core.say("Withdrawn")
        };
        let give_up = matches!(connection.health, Health::Opening(_)).then(|| action(Remote::go_offline));
        give_up.or(connection.request.as_ref().map(|_| action(withdraw)))
    }

    pub(in crate::app::features::remote) fn answer_challenge(
        &mut self,
        core: &mut Core,
        Challenge { id, challenger, challenged, obstacle, .. }: Challenge,
        answer: ChallengeAnswer,
    ) -> Reply {
        let is_accepted = answer == ChallengeAnswer::Accept;
        if is_accepted {
            self.need_freedom(core)?;
            obstacle.map_or(Ok(()), |obstacle| Err(format!("That game cannot be played here: {obstacle}")))?;
            self.withdraw_request(core);
        }
        let job = AnswerChallenge(core.settings.sites(), id.clone(), answer);
        self.lobby.await_errand(core.start(job, {
            let id = id.clone();
            move |remote: &mut Remote, core, outcome| {
                outcome?;
                if let Some(connection) = &mut remote.lobby.connection {
                    connection.forget_challenge(&id);
                    connection.request.take_if(|request| request.id.as_ref() == Some(&id));
                }
                match answer {
                    ChallengeAnswer::Accept => remote.take_up_new(core, id),
                    ChallengeAnswer::Decline => core.say(format!("You declined the challenge of {challenger}")),
                    ChallengeAnswer::Cancel => core.say(format!("You withdrew your challenge to {challenged}")),
                }
            }
        }));
        if let Some(connection) = self.lobby.connection.as_mut().filter(|_| is_accepted) {
            add_to(&mut connection.awaited, id);
        }
        core.say(match answer {
            ChallengeAnswer::Accept => "Accepting",
            ChallengeAnswer::Decline => "Declining",
            ChallengeAnswer::Cancel => "Withdrawing",
        })
    }

    /// The account's stream may have brought it first.
    fn take_up_new(&mut self, core: &mut Core, id: LichessId) -> Reply {
        if self.lobby.connection.as_ref().is_some_and(|connection| connection.past.contains(&id)) {
            Ok(())
        } else {
            self.take_up(core, id)
        }
    }

    pub(super) fn take_up(&mut self, core: &mut Core, id: LichessId) -> Reply {
        self.need_freedom(core)?;
        let connection = self.lobby.connection.as_mut().ok_or("You are no longer connected to Lichess")?;
        let user = connection.user.clone().ok_or("You are not connected to Lichess yet")?;
        connection.request.take_if(|request| request.id.as_ref() == Some(&id));
        add_to(&mut connection.past, id.clone());
        self.withdraw_request(core);
        // The last game gives up its tab if all of it is in the file.
        let last = self.meeting.as_ref().and_then(|meeting| core.tab_showing(meeting.sheet?));
        self.part(core);
        if let Some(tab) = last.filter(|&tab| core.find_tab(tab).is_some_and(|tab| !tab.has_unsaved_work())) {
            core.close_dialogs(None);
            core.close_tab(tab);
        }
        let transport = LichessTransport::open(core, id, user);
        self.meet(core, transport);
        core.say("Opening the game")
    }

    /// Lichess gives programs no rematch, so it is a challenge with the colours swapped.
    pub(in crate::app::features::remote) fn challenge_again(&mut self, core: &mut Core, terms: GameTerms) -> Reply {
        if terms.rival == Rival::Anyone {
            return Err("Your opponent has no account to challenge".into());
        }
        self.when_online(
            core,
            action(move |remote: &mut Remote, core: &mut Core| remote.ask_for_game(core, terms.clone())),
        )
    }
}
