//! Lichess and Chess.com: requests, streams and their types. `docs/online.md` says what is sent, and when.
//!
//! Every request goes through `Client`, which alone decides where a token may go.

mod account;
mod address;
mod board;
mod board_requests;
mod client;
mod error;
mod games;
mod link;
mod linked;
mod lobby;
mod login;
mod pairing;
mod puzzles;
mod references;
mod response;
mod route;
#[cfg(test)]
mod tests;
mod watching;

pub(crate) use account::{Account, Token, log_out};
pub(crate) use address::{Site, Sites, UserName};
pub(crate) use board::{BoardEvent, BoardGame, BoardState, ChatLine};
pub(crate) use board_requests::BoardAct;
pub(crate) use client::Client;
pub(crate) use error::OnlineError;
#[cfg(any(test, fuzzing))]
pub(crate) use games::PgnStream;
pub(crate) use games::{Collection, FetchTally, GamesWanted, fetch_games};
pub(crate) use link::{LichessId, LichessPage, WebLink, read_player};
pub(crate) use linked::{LinkedGames, keep_download};
pub(crate) use lobby::{Challenge, GameTerms, LobbyEvent, OngoingGame, Pace, Rival};
pub(crate) use login::{BrowserLogin, log_in_with, open_browser};
pub(crate) use pairing::{ChallengeAnswer, PairingOutcome};
pub(crate) use puzzles::{PuzzleDownload, download_puzzles, puzzle_database};
#[cfg(any(test, fuzzing))]
pub(crate) use references::TablebaseAnswer;
pub(crate) use references::{ExplorerAnswer, ExplorerGames, ExplorerMove, TablebaseCategory};
#[cfg(any(test, fuzzing))]
pub(crate) use response::JsonLines;
pub(crate) use watching::StreamNews;
