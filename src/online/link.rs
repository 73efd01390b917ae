//! What a pasted link leads to. Nothing here connects.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use super::address::{BaseAddress, Service};
use super::{Site, Sites, UserName};
use crate::chess::Color;

/// Names a game, a challenge, a study or a round. It is safe in an address and in a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct LichessId(String);

impl TryFrom<String> for LichessId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<LichessId, &'static str> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        if (1..=64).contains(&text.len()) && text.bytes().all(is_allowed) {
            Ok(LichessId(text))
        } else {
            Err("not an id")
        }
    }
}

impl FromStr for LichessId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<LichessId, &'static str> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for LichessId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Games that Lichess shows together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LichessPage {
    Game { id: LichessId, side: Option<Color>, ply: Option<usize> },
    Study { id: LichessId, chapter: Option<LichessId> },
    Round { id: LichessId, game: Option<LichessId> },
    Broadcast(LichessId),
}

impl LichessPage {
    /// The name under which the workbench keeps it. A game is not kept until the user saves it.
    pub fn file_name(&self) -> Option<String> {
        match self {
            LichessPage::Game { .. } => None,
            LichessPage::Study { id, .. } => Some(format!("study-{id}.pgn")),
            LichessPage::Round { id, .. } => Some(format!("round-{id}.pgn")),
            LichessPage::Broadcast(id) => Some(format!("broadcast-{id}.pgn")),
        }
    }

    /// The study that a file of this name was fetched from.
    pub fn of_study_file(name: &str) -> Option<LichessPage> {
        Some(LichessPage::Study { id: short_id(name.strip_prefix("study-")?.strip_suffix(".pgn")?)?, chapter: None })
    }

    /// The same, whichever of its games the link named.
    pub fn whole(&self) -> LichessPage {
        match self.clone() {
            LichessPage::Study { id, .. } => LichessPage::Study { id, chapter: None },
            LichessPage::Round { id, .. } => LichessPage::Round { id, game: None },
            whole => whole,
        }
    }

    /// The one game of several that the link named.
    pub fn part(&self) -> Option<&LichessId> {
        match self {
            LichessPage::Study { chapter: part, .. } | LichessPage::Round { game: part, .. } => part.as_ref(),
            LichessPage::Game { .. } | LichessPage::Broadcast(_) => None,
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            LichessPage::Game { .. } => "game",
            LichessPage::Study { .. } => "study",
            LichessPage::Round { .. } => "round",
            LichessPage::Broadcast(_) => "broadcast",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WebLink {
    Lichess(LichessPage),
    Player(Site, UserName),
    /// It cannot be fetched, and this says what to do instead.
    Advice(&'static str),
}

const ON_LICHESS: &str =
    "That Lichess page is not a game, a study, a broadcast or a player. Export its PGN or FEN there, and paste that";
const ON_CHESS_COM: &str = "Chess.com does not give out a game by its link. Export it there with Share and PGN, and paste that; or fetch a player's games";
const ELSEWHERE: &str =
    "Only links to Lichess can be opened. Export or download the PGN on that site, then paste it or open the file";

/// Pages whose names have the length of a game's id.
const NOT_GAMES: [&str; 10] = [
    "analysis", "training", "practice", "streamer", "insights", "features", "password", "settings", "timeline",
    "tutorial",
];

fn short_id(segment: &str) -> Option<LichessId> {
    (segment.len() == 8 && segment.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| LichessId(segment.into()))
}

/// A player as the user names one: by name, or by a link to their page, which also tells the site.
pub(crate) fn read_player(text: &str, sites: &Sites) -> Result<(Option<Site>, UserName), String> {
    match WebLink::read(text, sites) {
        Some(WebLink::Player(site, name)) => Ok((Some(site), name)),
        _ => Ok((None, text.parse()?)),
    }
}

impl WebLink {
    pub fn is_one(text: &str) -> bool {
        let sites = Sites { lichess: Sites::LICHESS.into(), chess_com: String::new(), patience: Duration::ZERO };
        WebLink::read(text, &sites).is_some()
    }

    /// None if `text` is not a link at all.
    pub fn read(text: &str, sites: &Sites) -> Option<WebLink> {
        let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "<>\"'().,\u{feff}".contains(symbol));
        let (scheme, rest) = text.split_once("://").map_or((None, text), |(scheme, rest)| (Some(scheme), rest));
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let mut segments = rest.split('?').next()?.split('/');
        let server = BaseAddress::read(segments.next()?).filter(|_| !text.contains(char::is_whitespace))?;
        let mut path: Vec<&str> = segments.filter(|segment| !segment.is_empty()).collect();
        if scheme.is_some_and(|scheme| !["http", "https"].contains(&&*scheme.to_ascii_lowercase())) {
            return None;
        }
        let stand_in = sites.base(Service::Lichess).ok().filter(|base| base.is_same_server(&server));
        if server.is_lichess() || stand_in.is_some() {
            let prefix: Vec<&str> = stand_in.iter().flat_map(BaseAddress::segments).collect();
            path = path.strip_prefix(&prefix[..]).unwrap_or(&path).to_vec();
            return Some(on_lichess(&path, fragment).unwrap_or(WebLink::Advice(ON_LICHESS)));
        }
        if server.host == "chess.com" || server.host.ends_with(".chess.com") {
            let name =
                path.windows(2).find(|pair| ["member", "archive"].contains(&pair[0])).map(|pair| pair[1].parse());
            return Some(
                name.and_then(Result::ok)
                    .map_or(WebLink::Advice(ON_CHESS_COM), |name| WebLink::Player(Site::ChessCom, name)),
            );
        }
        (scheme.is_some() || server.host.starts_with("www.")).then_some(WebLink::Advice(ELSEWHERE))
    }
}

fn on_lichess(path: &[&str], fragment: &str) -> Option<WebLink> {
    let id = |segment: &str| short_id(segment.strip_suffix(".pgn").unwrap_or(segment));
    let path: Vec<&str> = path.iter().copied().skip_while(|&segment| segment == "api" || segment == "embed").collect();
    Some(WebLink::Lichess(match path[..] {
        ["@", name, ..] => return Some(WebLink::Player(Site::Lichess, name.parse().ok()?)),
        ["study", "embed", study, ref rest @ ..] | ["study", study, ref rest @ ..] => {
            LichessPage::Study { id: id(study)?, chapter: rest.first().and_then(|chapter| id(chapter)) }
        }
        ["broadcast", "round", round] => LichessPage::Round { id: id(round)?, game: None },
        ["broadcast", _, _, round, ref rest @ ..] => {
            LichessPage::Round { id: id(round)?, game: rest.first().and_then(|game| id(game)) }
        }
        ["broadcast", _, event] => LichessPage::Broadcast(id(event)?),
        ["game", "export", game] | ["game", game] | [game] => game_page(game, None, fragment)?,
        [game, "white", ..] => game_page(game, Some(Color::White), fragment)?,
        [game, "black", ..] => game_page(game, Some(Color::Black), fragment)?,
        _ => return None,
    }))
}

/// A player's own link has four more characters, which are for that player alone.
fn game_page(segment: &str, side: Option<Color>, fragment: &str) -> Option<LichessPage> {
    let segment = segment.strip_suffix(".pgn").unwrap_or(segment);
    let id =
        short_id(segment.get(..8)?).filter(|_| matches!(segment.len(), 8 | 12) && !NOT_GAMES.contains(&segment))?;
    Some(LichessPage::Game { id, side, ply: fragment.parse().ok() })
}
