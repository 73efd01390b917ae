//! A game on Lichess as its stream tells it. Nothing here connects.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::response::{malformed, quoted};
use super::{LichessId, OnlineError, Pace, Rival, Site, UserName};
use crate::chess::{ByColor, Color, Move, MovePattern, PieceKind, Position, Variant};
use crate::game::{Ending, Game, GameResult, NodeId};
use crate::notation::Fen;
use crate::text::{cut, excerpt};

/// Castling may be written as the king's own move, or as king takes rook.
pub(super) fn read_move(position: &Position, uci: &str) -> Option<Move> {
    let promotion = match uci.get(4..)?.as_bytes() {
        [] => None,
        &[letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    position.find(&MovePattern::between(uci.get(..2)?.parse().ok()?, uci.get(2..4)?.parse().ok()?, promotion))
}

/// The name of a player, in whichever of its shapes Lichess sends one.
pub(super) fn name_of(player: &Value) -> String {
    let level = player["aiLevel"].as_u64().or(player["ai"].as_u64()).map(|level| format!("Stockfish level {level}"));
    let given =
        ["name", "username", "id"].into_iter().find_map(|field| player[field].as_str().filter(|it| !it.is_empty()));
    level.unwrap_or_else(|| cut(&quoted(given.unwrap_or("Anonymous")), 30).into())
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct SiteVariant {
    key: String,
    name: Option<String>,
}

impl SiteVariant {
    pub fn unusual_name(&self) -> Option<String> {
        (self.key != "standard").then(|| excerpt(self.name.as_ref().unwrap_or(&self.key)))
    }

    pub fn rules(&self) -> Result<Variant, String> {
        match &*self.key {
            "standard" | "fromPosition" => Ok(Variant::Standard),
            "chess960" => Ok(Variant::Chess960),
            _ => Err(format!("Tabiya does not play {}", self.unusual_name().unwrap_or_default())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum GameStatus {
    #[serde(alias = "created")]
    Started,
    Aborted,
    NoStart,
    Resign,
    /// A player left.
    Timeout,
    #[serde(rename = "outoftime")]
    OutOfTime,
    #[serde(alias = "stalemate", alias = "insufficientMaterialClaim")]
    Draw,
    Cheat,
    #[serde(other)]
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct BoardState {
    moves: String,
    wtime: i64,
    btime: i64,
    pub status: GameStatus,
    winner: Option<Color>,
    wdraw: Option<bool>,
    bdraw: Option<bool>,
    wtakeback: Option<bool>,
    btakeback: Option<bool>,
    expiration: Option<Value>,
}

impl BoardState {
    pub fn is_over(&self) -> bool {
        self.status != GameStatus::Started
    }

    pub fn time_left(&self) -> ByColor<Duration> {
        ByColor::from_fn(|color| {
            Duration::from_millis(color.pick(self.wtime, self.btime).clamp(0, 1 << 32).unsigned_abs())
        })
    }

    /// How long the side to move has for its first move, before Lichess calls the game off.
    pub fn time_to_begin(&self) -> Option<Duration> {
        let millis = |name| self.expiration.as_ref()?[name].as_u64();
        Some(Duration::from_millis(millis("millisToMove")?.saturating_sub(millis("idleMillis")?)))
    }

    pub fn offers_draw(&self, color: Color) -> bool {
        color.pick(self.wdraw, self.bdraw) == Some(true)
    }

    pub fn asks_for_takeback(&self, color: Color) -> bool {
        color.pick(self.wtakeback, self.btakeback) == Some(true)
    }

    /// `start` with the moves played.
    pub fn replay(&self, start: &Game) -> Result<Game, OnlineError> {
        let (mut game, mut node) = (start.clone(), NodeId::ROOT);
        for word in self.moves.split_whitespace() {
            let illegal = || OnlineError::Malformed(Site::Lichess, format!("{} is not a legal move", excerpt(word)));
            let mv = read_move(game.position(node), word).ok_or_else(illegal)?;
            node = game.add_move(node, mv).map_err(|_| illegal())?;
        }
        Ok(game)
    }

    /// The site's ruling on `game`. None while that goes on, if it was aborted, or if the board shows the result.
    pub fn ending(&self, game: &Game) -> Option<Ending> {
        let (turn, result) = (game.end_position().turn(), self.winner.map_or(GameResult::Draw, GameResult::Win));
        let ruled = |cause: String, mut like: Ending| {
            (like.result, like.cause) = (result, cause);
            Some(like)
        };
        match (self.status, self.winner) {
            _ if game.forced_result(game.end()) != GameResult::Unfinished => None,
            (GameStatus::Started | GameStatus::Aborted, _) | (GameStatus::NoStart, None) => None,
            (GameStatus::Resign, Some(winner)) => Some(Ending::resignation_as_loss(!winner)),
            (GameStatus::OutOfTime, winner) => {
                let flagged = winner.map_or(turn, |winner| !winner);
                let sequel = if winner.is_none() { format!(", but {} cannot mate", !flagged) } else { String::new() };
                ruled(format!("{flagged} ran out of time{sequel}"), Ending::flag_fall(&game.end_position(), flagged))
            }
            (GameStatus::Timeout | GameStatus::NoStart, Some(winner)) => Some(Ending::abandonment(!winner)),
            (GameStatus::Timeout, None) => ruled("A player left the game".into(), Ending::abandonment(turn)),
            (GameStatus::Draw, _) => Ending::claim(game.state()).or(Some(Ending::agreement())),
            (GameStatus::Cheat, _) => ruled("Lichess found that a player had outside help".into(), Ending::agreement()),
            (GameStatus::Over, Some(_)) => ruled("Lichess ended the game".into(), Ending::agreement()),
            (GameStatus::Over | GameStatus::Resign, None) => None,
        }
    }
}

/// What never changes in a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardGame {
    /// It has the tags, and no moves.
    pub start: Game,
    pub pace: Pace,
    pub is_rated: bool,
    /// Who plays each side. `Anyone` is a player with no account.
    pub players: ByColor<Rival>,
}

impl BoardGame {
    fn read(full: &Value) -> Result<BoardGame, OnlineError> {
        let variant = SiteVariant::deserialize(&full["variant"]).map_or(Ok(Variant::Standard), |it| it.rules());
        let variant = variant.map_err(OnlineError::Other)?;
        let position = match full["initialFen"].as_str() {
            None | Some("startpos") => Ok(Position::default()),
            Some(fen) => Fen::parse(fen, variant).and_then(|fen| fen.position()),
        };
        let unplayable = |why| OnlineError::Other(format!("Tabiya cannot play from that game's position: {why}"));
        let mut start = Game::of_variant(position.map_err(unplayable)?, variant);
        let seconds = |name| full["clock"][name].as_u64().and_then(|millis| u32::try_from(millis / 1000).ok());
        let pace = match (seconds("initial"), full["daysPerTurn"].as_u64()) {
            (Some(start), _) => Pace::Clock { start, increment: seconds("increment").unwrap_or(0) },
            (None, days) => days.and_then(|days| days.try_into().ok()).map_or(Pace::Unlimited, Pace::Days),
        };
        let (is_rated, speed) = (full["rated"] == true, excerpt(full["speed"].as_str().unwrap_or("Lichess")));
        start.tags.set("Event", format!("{} {speed} game", if is_rated { "Rated" } else { "Casual" }));
        if let Some(id) = full["id"].as_str().and_then(|id| id.parse::<LichessId>().ok()) {
            start.tags.set("Site", format!("https://lichess.org/{id}"));
            start.tags.set("GameId", id.to_string());
        }
        if let Some(began) =
            full["createdAt"].as_i64().and_then(|millis| jiff::Timestamp::from_millisecond(millis).ok())
        {
            for (name, form) in [("Date", "%Y.%m.%d"), ("UTCDate", "%Y.%m.%d"), ("UTCTime", "%H:%M:%S")] {
                start.tags.set(name, began.strftime(form).to_string());
            }
        }
        for color in Color::ALL {
            let player = &full[color.adjective()];
            start.tags.set(&color.to_string(), name_of(player));
            if let Some(rating) = player["rating"].as_u64() {
                start.tags.set(&format!("{color}Elo"), rating.to_string());
            }
        }
        let players = ByColor::from_fn(|color| {
            let player = &full[color.adjective()];
            let level = player["aiLevel"].as_u64().map(|level| Rival::Computer(level.clamp(1, 8) as u8));
            level.or_else(|| player["id"].as_str()?.parse().ok().map(Rival::Friend)).unwrap_or(Rival::Anyone)
        });
        Ok(BoardGame { start, pace, is_rated, players })
    }

    pub fn side_of(&self, user: &UserName) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&color| matches!(&self.players[color], Rival::Friend(name) if name.id() == user.id()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct ChatLine {
    #[serde(alias = "username")]
    pub user: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardEvent {
    /// The first on each connection.
    Full(Box<BoardGame>, BoardState),
    State(BoardState),
    Chat(ChatLine),
    /// With how long it is until the game can be claimed, if Lichess says.
    OpponentGone(Option<Duration>),
    OpponentBack,
}

impl BoardEvent {
    pub fn read(event: Value) -> Result<Option<BoardEvent>, OnlineError> {
        let state = |value| BoardState::deserialize(value).map_err(|error| malformed(Site::Lichess, &error));
        Ok(match event["type"].as_str() {
            Some("gameFull") => Some(BoardEvent::Full(Box::new(BoardGame::read(&event)?), state(&event["state"])?)),
            Some("gameState") => Some(BoardEvent::State(state(&event)?)),
            // What the spectators say could be help.
            Some("chatLine") if event["room"] == "player" => ChatLine::deserialize(&event).ok().map(BoardEvent::Chat),
            Some("opponentGone") if event["gone"] == true => {
                let wait = event["claimWinInSeconds"].as_i64().map(|seconds| seconds.clamp(0, 86_400).unsigned_abs());
                Some(BoardEvent::OpponentGone(wait.map(Duration::from_secs)))
            }
            Some("opponentGone") => Some(BoardEvent::OpponentBack),
            _ => None,
        })
    }
}
