//! The requests of a game on Lichess. None is ever repeated: only the game's stream says what has happened.

use std::ops::ControlFlow;

use serde_json::Value;

use super::address::Service;
use super::client::{Call, Credentials, NDJSON};
use super::{BoardEvent, ChatLine, Client, LichessId, OnlineError, StreamNews};
use crate::chess::{Move, Variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BoardAct {
    Move(Move, Variant),
    /// Offers, accepts or claims one.
    Draw,
    DeclineDraw,
    /// Asks for one, or allows it.
    Takeback,
    DeclineTakeback,
    Resign,
    Abort,
    ClaimWin,
    ClaimDraw,
    Chat(String),
}

impl Client {
    /// Returns once the game is over.
    pub fn watch_game(&self, id: &LichessId, mut hear: impl FnMut(StreamNews<BoardEvent>)) -> Result<(), OnlineError> {
        let call = Call::get(Service::Lichess, format!("/api/board/game/stream/{id}"), NDJSON);
        self.watch(&call.signed(Credentials::Stored).about("such game"), BoardEvent::read, |news| {
            let is_last = matches!(&news, StreamNews::Event(BoardEvent::Full(_, state) | BoardEvent::State(state)) if state.is_over());
            hear(news);
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    pub fn act_in_game(&self, id: &LichessId, act: &BoardAct) -> Result<(), OnlineError> {
        let post = |rest: &str| Call::post(format!("/api/board/game/{id}/{rest}"), Vec::new()).about("such game");
        self.command(&match act {
            BoardAct::Move(mv, variant) => {
                let to = if *variant == Variant::Chess960 { mv.to() } else { mv.destination() };
                let promotion = String::from_iter(mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
                post(&format!("move/{}{to}{promotion}", mv.from()))
            }
            BoardAct::Draw => post("draw/yes"),
            BoardAct::DeclineDraw => post("draw/no"),
            BoardAct::Takeback => post("takeback/yes"),
            BoardAct::DeclineTakeback => post("takeback/no"),
            BoardAct::Resign => post("resign"),
            BoardAct::Abort => post("abort"),
            BoardAct::ClaimWin => post("claim-victory"),
            BoardAct::ClaimDraw => post("claim-draw"),
            BoardAct::Chat(text) => post("chat").with("room", "player").with("text", text),
        })
    }

    /// All that the two players have said. It may come as one list, or a line at a time.
    pub fn chat_of_game(&self, id: &LichessId) -> Result<Vec<ChatLine>, OnlineError> {
        const MOST_LINES: usize = 1000;
        let call =
            Call::get(Service::Lichess, format!("/api/board/game/{id}/chat"), NDJSON).signed(Credentials::Stored);
        // As a stream it does not hold the turn, so no move waits behind it.
        let values: Vec<Value> = self.stream(&call)?.lines().take(MOST_LINES).collect::<Result<_, _>>()?;
        let lines =
            values.into_iter().flat_map(|value| if let Value::Array(lines) = value { lines } else { vec![value] });
        Ok(lines.filter_map(|line| serde_json::from_value(line).ok()).collect())
    }
}
