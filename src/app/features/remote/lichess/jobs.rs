//! What playing asks of Lichess.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::game::Content;
use crate::online::{
    BoardAct, BoardEvent, ChallengeAnswer, ChatLine, GameTerms, LichessId, LobbyEvent, OngoingGame, OnlineError,
    PairingOutcome, Sites, StreamNews, Token, UserName,
};
use crate::storage::Origin;

/// With no token, it opens the browser and waits for that.
#[derive(Clone)]
pub(crate) struct LogIn(pub Sites, pub Option<Token>);

#[derive(Clone)]
pub(crate) struct LoginPages {
    pub page: String,
    pub token_page: String,
    pub has_browser: bool,
}

impl Job for LogIn {
    type Progress = LoginPages;
    type Answer = UserName;
}

#[derive(Clone)]
pub(crate) struct LogOut(pub Sites);

impl Job for LogOut {
    type Progress = ();
    /// A sentence on what was done.
    type Answer = String;
}

/// Keeps the account's stream open. It ends only for a fault that will not pass.
#[derive(Clone)]
pub(crate) struct WatchLobby(pub Sites);

pub(crate) enum LobbyNews {
    /// It comes first, with the games in progress.
    Account(UserName, Vec<OngoingGame>),
    Stream(StreamNews<LobbyEvent>),
}

impl Job for WatchLobby {
    type Progress = LobbyNews;
    type Answer = Result<(), OnlineError>;
}

#[derive(Clone)]
pub(crate) struct ListOngoing(pub Sites);

impl Job for ListOngoing {
    type Progress = ();
    type Answer = Vec<OngoingGame>;
}

/// Cancelling it withdraws a seek that has a clock.
#[derive(Clone)]
pub(crate) struct AskForGame(pub Sites, pub GameTerms);

impl Job for AskForGame {
    /// The challenge's.
    type Progress = LichessId;
    type Answer = PairingOutcome;
}

#[derive(Clone)]
pub(crate) struct AnswerChallenge(pub Sites, pub LichessId, pub ChallengeAnswer);

impl Job for AnswerChallenge {
    type Progress = ();
    type Answer = ();
}

/// Keeps a game's stream open until the game is over.
#[derive(Clone)]
pub(crate) struct WatchGame(pub Sites, pub LichessId);

impl Job for WatchGame {
    type Progress = StreamNews<BoardEvent>;
    type Answer = ();
}

#[derive(Clone)]
pub(crate) struct SendAct(pub Sites, pub LichessId, pub BoardAct);

impl Job for SendAct {
    type Progress = ();
    type Answer = Result<(), OnlineError>;
}

#[derive(Clone)]
pub(crate) struct ReadChat(pub Sites, pub LichessId);

impl Job for ReadChat {
    type Progress = ();
    type Answer = Vec<ChatLine>;
}

/// Adds a finished game to the file of the user's games.
#[derive(Clone)]
pub(crate) struct KeepPlayedGame {
    pub content: Arc<Content>,
    pub file: PathBuf,
}

impl Job for KeepPlayedGame {
    type Progress = ();
    type Answer = Origin;
}
