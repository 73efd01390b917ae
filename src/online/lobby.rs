//! What the lobby deals in: the terms of a game, challenges, and the events of the account's stream.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use super::board::{SiteVariant, name_of};
use super::client::Fields;
use super::response::{malformed, quoted};
use super::{LichessId, OnlineError, Site, UserName};
use crate::chess::Color;
use crate::text::{counted, excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// In seconds.
    Clock {
        start: u32,
        increment: u32,
    },
    Days(u32),
    Unlimited,
}

impl Pace {
    pub fn is_live(self) -> bool {
        matches!(self, Pace::Clock { .. })
    }
}

/// `10+5`, `3 days` or `none`.
impl FromStr for Pace {
    type Err = String;

    fn from_str(text: &str) -> Result<Pace, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect::<String>().replace(',', ".");
        let clock = || {
            let (minutes, increment) = plain.split_once(['+', '|']).unwrap_or((&plain, "0"));
            let minutes = minutes.parse::<f64>().ok().filter(|minutes| (0.0..=10_000.0).contains(minutes))?;
            Some(Pace::Clock { start: (minutes * 60.0).round() as u32, increment: increment.parse().ok()? })
        };
        let days =
            || Some(Pace::Days(["days", "day", "d"].iter().find_map(|unit| plain.strip_suffix(unit))?.parse().ok()?));
        let unlimited = || matches!(&*plain, "" | "none" | "unlimited").then_some(Pace::Unlimited);
        let refusal = || format!("\"{}\" is not a clock: write it like 10+5, or 3 days", excerpt(text.trim()));
        unlimited().or_else(days).or_else(clock).ok_or_else(refusal)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Pace::Clock { start, increment } => write!(f, "{}+{increment}", f64::from(start) / 60.0),
            Pace::Days(days) => f.write_str(&counted(days as usize, "day")),
            Pace::Unlimited => f.write_str("unlimited"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rival {
    Anyone,
    Friend(UserName),
    /// Its level, from 1 to 8.
    Computer(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameTerms {
    pub rival: Rival,
    pub pace: Pace,
    /// The user's. With none, Lichess chooses.
    pub color: Option<Color>,
    pub is_rated: bool,
}

impl GameTerms {
    /// Says why Lichess would not allow this clock to a program such as Tabiya.
    pub fn check(&self) -> Result<(), &'static str> {
        let is_seek = self.rival == Rival::Anyone;
        match self.pace {
            Pace::Clock { start, increment } => match u64::from(start) + 40 * u64::from(increment) {
                _ if start > 10_800 => Err("Lichess allows up to 180 minutes"),
                _ if is_seek && increment > 180 => Err("Lichess allows up to 180 seconds a move"),
                _ if !is_seek && increment > 60 => Err("Lichess allows up to 60 seconds a move"),
                _ if start % 60 != 0 && ![15, 30, 45, 90].contains(&start) => Err("Give whole minutes"),
                ..480 if is_seek => Err("Lichess lets programs seek only rapid or slower games, such as 8+0 or 5+5"),
                ..180 => Err("Lichess lets programs play only blitz or slower games, such as 3+0"),
                _ => Ok(()),
            },
            Pace::Days(1 | 2 | 3 | 5 | 7 | 10 | 14) => Ok(()),
            Pace::Days(_) => Err("Lichess allows 1, 2, 3, 5, 7, 10 or 14 days a move"),
            Pace::Unlimited if is_seek || self.is_rated => Err("This game needs a clock, such as 10+5, or 3 days"),
            Pace::Unlimited => Ok(()),
        }
    }

    pub(super) fn fields(&self) -> Fields {
        let is_seek = self.rival == Rival::Anyone;
        let mut fields = match self.pace {
            Pace::Clock { start, increment } if is_seek => {
                vec![("time", (f64::from(start) / 60.0).to_string()), ("increment", increment.to_string())]
            }
            Pace::Clock { start, increment } => {
                vec![("clock.limit", start.to_string()), ("clock.increment", increment.to_string())]
            }
            Pace::Days(days) => vec![("days", days.to_string())],
            Pace::Unlimited => Vec::new(),
        };
        fields.push(match self.rival {
            Rival::Computer(level) => ("level", level.to_string()),
            _ => ("rated", self.is_rated.to_string()),
        });
        fields.extend(
            self.color.filter(|_| !is_seek || self.pace.is_live()).map(|color| ("color", color.adjective().into())),
        );
        fields
    }
}

/// One of the user's games, as the lobby lists it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OngoingGame {
    #[serde(rename = "gameId")]
    pub id: LichessId,
    pub is_my_turn: Option<bool>,
    speed: Option<String>,
    opponent: Option<Value>,
    variant: Option<SiteVariant>,
    compat: Option<Value>,
}

fn is_ruled_out(compat: Option<&Value>) -> bool {
    compat.is_some_and(|compat| compat["board"] == false)
}

impl OngoingGame {
    pub fn opponent(&self) -> String {
        name_of(self.opponent.as_ref().unwrap_or(&Value::Null))
    }

    /// Its clock is running.
    pub fn is_live(&self) -> bool {
        self.speed.as_ref().is_none_or(|speed| speed != "correspondence")
    }

    /// Why it cannot be played here.
    pub fn obstacle(&self) -> Option<String> {
        let too_fast = || "Lichess does not let programs play it".into();
        self.variant.as_ref().and_then(|it| it.rules().err()).or(is_ruled_out(self.compat.as_ref()).then(too_fast))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Challenge {
    pub id: LichessId,
    /// The challenger's id.
    pub from: String,
    /// "Bob (1500)".
    pub challenger: String,
    /// The name of whoever is challenged.
    pub challenged: String,
    /// "10+5, rated, Bob has White".
    pub terms: String,
    pub obstacle: Option<String>,
}

impl Challenge {
    fn read(event: &Value) -> Option<Challenge> {
        let challenge = &event["challenge"];
        let (control, by) = (&challenge["timeControl"], &challenge["challenger"]);
        let number = |name| control[name].as_u64().and_then(|number| u32::try_from(number).ok());
        let pace = match (number("limit"), number("daysPerTurn")) {
            (Some(start), _) => Pace::Clock { start, increment: number("increment").unwrap_or(0) },
            (None, days) => days.map_or(Pace::Unlimited, Pace::Days),
        };
        let mut terms = format!("{pace}, {}", if challenge["rated"] == true { "rated" } else { "casual" });
        let variant = SiteVariant::deserialize(&challenge["variant"]).ok();
        terms.extend(variant.as_ref().and_then(SiteVariant::unusual_name).map(|name| format!(", {name}")));
        terms.extend(Color::deserialize(&challenge["color"]).ok().map(|side| format!(", {} has {side}", name_of(by))));
        let too_fast = is_ruled_out(event.get("compat")).then(|| "Lichess does not let programs play it".into());
        Some(Challenge {
            id: challenge["id"].as_str()?.parse().ok()?,
            from: by["id"].as_str().unwrap_or_default().to_ascii_lowercase(),
            challenger: name_of(by) + &by["rating"].as_u64().map(|rating| format!(" ({rating})")).unwrap_or_default(),
            challenged: name_of(&challenge["destUser"]),
            terms,
            obstacle: variant.and_then(|variant| variant.rules().err()).or(too_fast),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LobbyEvent {
    GameStarted(OngoingGame),
    GameFinished(LichessId),
    /// To the user, or from the user.
    Challenged(Challenge),
    Withdrawn(LichessId),
    /// With the reason that was given.
    Declined(LichessId, Option<String>),
}

impl LobbyEvent {
    pub fn read(event: Value) -> Result<Option<LobbyEvent>, OnlineError> {
        let game = || OngoingGame::deserialize(&event["game"]).map_err(|error| malformed(Site::Lichess, &error));
        let challenge =
            || Challenge::read(&event).ok_or(OnlineError::Malformed(Site::Lichess, "a challenge has no id".into()));
        Ok(Some(match event["type"].as_str() {
            Some("gameStart") => LobbyEvent::GameStarted(game()?),
            Some("gameFinish") => LobbyEvent::GameFinished(game()?.id),
            Some("challenge") => LobbyEvent::Challenged(challenge()?),
            Some("challengeCanceled") => LobbyEvent::Withdrawn(challenge()?.id),
            Some("challengeDeclined") => {
                LobbyEvent::Declined(challenge()?.id, event["challenge"]["declineReason"].as_str().map(quoted))
            }
            _ => return Ok(None),
        }))
    }
}
