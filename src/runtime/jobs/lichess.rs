//! The jobs of playing on Lichess. Only these, and never the model, read the token.

use std::time::Duration;

use super::files::remember;
use super::worker::{Answer, Worker};
use crate::app::features::remote::lichess::jobs::{
    AnswerChallenge, AskForGame, KeepPlayedGame, ListOngoing, LobbyNews, LogIn, LogOut, LoginPages, ReadChat, SendAct,
    WatchGame, WatchLobby,
};
use crate::game::files::Format;
use crate::online::{self, Account, BrowserLogin, OnlineError, PairingOutcome};
use crate::storage::{self, SaveTarget};

/// A seek is closed alike when it is taken and when it expires. In the first case, the game is announced within this.
const TIME_FOR_A_GAME_TO_START: Duration = Duration::from_secs(3);

fn in_words<T>(outcome: Result<T, OnlineError>) -> Result<T, String> {
    outcome.map_err(|error| error.to_string())
}

pub(super) fn log_in(LogIn(sites, token): LogIn, worker: &Worker<LogIn>) -> Answer<LogIn> {
    let client = worker.client(sites);
    if let Some(token) = token {
        return in_words(online::log_in_with(&client, token));
    }
    let login = in_words(BrowserLogin::begin(&client))?;
    let has_browser = online::open_browser(&login.page);
    worker.report(LoginPages { page: login.page.clone(), token_page: login.token_page.clone(), has_browser });
    in_words(login.finish(&client))
}

pub(super) fn log_out(LogOut(sites): LogOut, worker: &Worker<LogOut>) -> Answer<LogOut> {
    in_words(online::log_out(&worker.client(sites)))
}

pub(super) fn watch_lobby(WatchLobby(sites): WatchLobby, worker: &Worker<WatchLobby>) -> Answer<WatchLobby> {
    let client = worker.client(sites);
    Ok(Account::load(&client).and_then(|account| {
        // The stream announces old games as it does new ones, so they are listed first.
        let games = match client.ongoing_games() {
            Err(OnlineError::Missing(..)) => Vec::new(),
            listed => listed?,
        };
        worker.report(LobbyNews::Account(account.name, games));
        client.watch_lobby(|news| worker.report(LobbyNews::Stream(news)))
    }))
}

pub(super) fn list_ongoing(ListOngoing(sites): ListOngoing, worker: &Worker<ListOngoing>) -> Answer<ListOngoing> {
    in_words(worker.client(sites).ongoing_games())
}

pub(super) fn ask_for_game(AskForGame(sites, terms): AskForGame, worker: &Worker<AskForGame>) -> Answer<AskForGame> {
    let client = worker.client(sites);
    let outcome = client.ask_for_game(&terms, |id| worker.report(id));
    if let Ok(PairingOutcome::Closed) | Err(OnlineError::Cut(_)) = outcome {
        in_words(client.pause(TIME_FOR_A_GAME_TO_START))?;
    }
    in_words(outcome)
}

pub(super) fn answer_challenge(job: AnswerChallenge, worker: &Worker<AnswerChallenge>) -> Answer<AnswerChallenge> {
    in_words(worker.client(job.0).answer_challenge(&job.1, job.2))
}

pub(super) fn watch_game(WatchGame(sites, id): WatchGame, worker: &Worker<WatchGame>) -> Answer<WatchGame> {
    in_words(worker.client(sites).watch_game(&id, |news| worker.report(news)))
}

pub(super) fn send_act(SendAct(sites, id, act): SendAct, worker: &Worker<SendAct>) -> Answer<SendAct> {
    Ok(worker.client(sites).act_in_game(&id, &act))
}

pub(super) fn read_chat(ReadChat(sites, id): ReadChat, worker: &Worker<ReadChat>) -> Answer<ReadChat> {
    in_words(worker.client(sites).chat_of_game(&id))
}

pub(super) fn keep_played_game(job: KeepPlayedGame, worker: &Worker<KeepPlayedGame>) -> Answer<KeepPlayedGame> {
    worker.make_folder_for(&job.file).map_err(|error| error.to_string())?;
    let target = SaveTarget::Append { path: job.file.clone(), format: Format::Pgn };
    let saved = storage::save(&*worker.disk, &job.content, &target).map_err(|error| error.to_string())?;
    remember(worker, &job.file);
    Ok(saved.origin)
}
