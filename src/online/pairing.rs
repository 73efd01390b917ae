//! The requests of the lobby.

use std::io;
use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::Value;

use super::address::Service;
use super::client::{Call, Credentials, JSON, NDJSON};
use super::response::fault_of;
use super::{Client, GameTerms, LichessId, LobbyEvent, OngoingGame, OnlineError, Rival, Site, StreamNews};

/// What has come of asking for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PairingOutcome {
    Game(LichessId),
    /// It waits on the site, whether or not Tabiya runs.
    Posted,
    Declined,
    /// The site has closed the request. If that is for a game, the account's stream tells of it.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChallengeAnswer {
    Accept,
    Decline,
    /// One's own.
    Cancel,
}

/// Older replies have the challenge inside an object.
fn id_in(reply: &Value) -> Option<LichessId> {
    reply["id"].as_str().or(reply["challenge"]["id"].as_str())?.parse().ok()
}

impl Client {
    /// The most urgent first.
    pub fn ongoing_games(&self) -> Result<Vec<OngoingGame>, OnlineError> {
        #[derive(Deserialize)]
        struct Playing {
            #[serde(rename = "nowPlaying")]
            games: Vec<OngoingGame>,
        }
        let call = Call::get(Service::Lichess, "/api/account/playing", JSON).with("nb", 50).signed(Credentials::Stored);
        self.json(&call).map(|playing: Playing| playing.games)
    }

    pub fn watch_lobby(&self, mut hear: impl FnMut(StreamNews<LobbyEvent>)) -> Result<(), OnlineError> {
        let call = Call::get(Service::Lichess, "/api/stream/event", NDJSON).signed(Credentials::Stored);
        self.watch(&call, LobbyEvent::read, |news| {
            hear(news);
            ControlFlow::Continue(())
        })
    }

    /// A live seek or challenge lasts for as long as this runs. `hear` gets a challenge's id, which its game will have.
    pub fn ask_for_game(&self, terms: &GameTerms, hear: impl Fn(LichessId)) -> Result<PairingOutcome, OnlineError> {
        let post = |path: String| Call::post(path, terms.fields());
        let lasting = |call| Call { is_patient: true, headers: vec![("Accept", NDJSON.into())], ..call };
        let id_from =
            |call| id_in(&self.json(&call)?).ok_or(OnlineError::Malformed(Site::Lichess, "it has no id".into()));
        match &terms.rival {
            Rival::Computer(_) => id_from(post("/api/challenge/ai".into())).map(PairingOutcome::Game),
            Rival::Anyone if terms.pace.is_live() => {
                let mut seek = self.stream(&lasting(post("/api/board/seek".into())))?;
                io::copy(&mut seek, &mut io::sink()).map_err(fault_of).map(|_| PairingOutcome::Closed)
            }
            Rival::Anyone => self.request(&post("/api/board/seek".into()), |_| Ok(PairingOutcome::Posted)),
            Rival::Friend(name) => {
                let call = post(format!("/api/challenge/{name}")).about(format!("user named {name}"));
                if !terms.pace.is_live() {
                    return id_from(call).map(hear).map(|()| PairingOutcome::Posted);
                }
                let mut id = None;
                for line in self.stream(&lasting(call.with("keepAliveStream", true)))?.lines() {
                    let line = line?;
                    id = id.or_else(|| id_in(&line).inspect(|id| hear(id.clone())));
                    match (line["done"].as_str(), &id) {
                        (Some("accepted"), Some(id)) => return Ok(PairingOutcome::Game(id.clone())),
                        (Some("declined"), _) => return Ok(PairingOutcome::Declined),
                        _ => {}
                    }
                }
                Ok(PairingOutcome::Closed)
            }
        }
    }

    pub fn answer_challenge(&self, id: &LichessId, answer: ChallengeAnswer) -> Result<(), OnlineError> {
        let verb = match answer {
            ChallengeAnswer::Accept => "accept",
            ChallengeAnswer::Decline => "decline",
            ChallengeAnswer::Cancel => "cancel",
        };
        self.command(&Call::post(format!("/api/challenge/{id}/{verb}"), Vec::new()).about("such challenge any more"))
    }

    /// The status is the answer. The body is read only so that the connection can be used again.
    pub(super) fn command(&self, call: &Call) -> Result<(), OnlineError> {
        self.request(call, |response| {
            _ = response.json::<Value>();
            Ok(())
        })
    }
}
