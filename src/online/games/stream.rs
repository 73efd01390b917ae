//! Whole games out of PGN that is still arriving. A game is passed on as soon as its result has come.

use std::io::{BufRead, Read};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::chess::Variant;
use crate::game::files::{Entry, Reader, Summary};
use crate::game::{GameResult, Tags};
use crate::online::response::{LARGEST_ITEM, fault_of};
use crate::online::{OnlineError, Site};
use crate::storage::fnv64;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GameFitness {
    Sound,
    /// It is played by other rules, which this names.
    Variant(String),
    Unfinished,
    /// It has ended with no result.
    Aborted,
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub(crate) struct ArrivedGame {
    /// It ends with one line feed.
    pub text: String,
    pub id: String,
    pub players: [String; 2],
    /// When it began, in seconds since 1970.
    pub began: Option<i64>,
    pub ended: Option<i64>,
    pub has_moves: bool,
    pub fitness: GameFitness,
}

/// What tells a game from all others, whatever notes are added to it: the site's id, or else its heading and its end.
/// A game with no result is not yet the game that its id will stand for.
pub(super) fn identity(Summary { tags, end, plies, .. }: &Summary) -> String {
    let in_link = |name| {
        let (host, path) = tags.get(name)?.split_once("://")?.1.split_once('/')?;
        let mut segments = path.split(['?', '#']).next()?.split('/').filter(|it| !["", "white", "black"].contains(it));
        let (last, kind) = (segments.next_back()?, segments.next_back());
        match kind {
            None if last.len() == 8 || last.len() == 12 && host.ends_with("lichess.org") => {
                last.get(..8).map(String::from)
            }
            Some(kind) if name == "Link" => Some(format!("{}/{last}", if kind == "daily" { kind } else { "live" })),
            _ => None,
        }
    };
    let own = tags.known("GameId").map(String::from).or_else(|| in_link("Link")).or_else(|| in_link("Site"));
    own.filter(|_| tags.result() != GameResult::Unfinished).unwrap_or_else(|| {
        let heading = ["White", "Black", "Date", "UTCTime", "Round"].map(|name| tags.known(name).unwrap_or_default());
        format!("{:016x}", fnv64(format!("{heading:?} {plies} {end}").as_bytes()))
    })
}

fn moment(tags: &Tags, date: &str, time: &str) -> Option<i64> {
    let time = tags.known(time).and_then(|time| time.split(' ').next()).unwrap_or("00:00:00");
    let moment = DateTime::strptime("%Y.%m.%d %H:%M:%S", format!("{} {time}", tags.known(date)?)).ok()?;
    Some(TimeZone::UTC.to_timestamp(moment).ok()?.as_second())
}

impl ArrivedGame {
    fn of(text: String) -> Option<ArrivedGame> {
        let entry: Entry = Reader::new(text.as_bytes()).ok()?.next()?.ok()?;
        let summary = entry.summarize(true);
        let tags = &summary.tags;
        let fitness = match (tags.known("Variant").filter(|name| Variant::from_name(name).is_none()), &summary.problem)
        {
            (Some(name), _) => GameFitness::Variant(excerpt(name)),
            (None, Some(problem)) => GameFitness::Unreadable(problem.to_string()),
            _ if tags.result() != GameResult::Unfinished => GameFitness::Sound,
            _ if tags.known("Termination").is_none_or(|it| it.eq_ignore_ascii_case("unterminated")) => {
                GameFitness::Unfinished
            }
            _ => GameFitness::Aborted,
        };
        let began = tags.known("UTCTime").and_then(|_| moment(tags, "UTCDate", "UTCTime"));
        let ended = moment(tags, "EndDate", "EndTime").or(began).or_else(|| moment(tags, "Date", "Time"));
        let players = ["White", "Black"].map(|side| tags.known(side).unwrap_or_default().to_owned());
        Some(ArrivedGame { id: identity(&summary), players, began, ended, has_moves: summary.plies > 0, fitness, text })
    }
}

/// An error is the last thing that it yields. The game that was arriving then is dropped.
pub(crate) struct PgnStream<R> {
    source: R,
    site: Site,
    /// For one game, in bytes.
    largest: u64,
    /// The first line of the next game, if that is what ended the last.
    ahead: String,
    has_failed: bool,
}

impl<R: BufRead> PgnStream<R> {
    pub fn new(source: R, site: Site) -> PgnStream<R> {
        PgnStream { source, site, largest: LARGEST_ITEM, ahead: String::new(), has_failed: false }
    }

    /// A study's chapter may be many times as long as any game.
    pub fn of_chapters(source: R) -> PgnStream<R> {
        PgnStream { largest: 16 * LARGEST_ITEM, ..PgnStream::new(source, Site::Lichess) }
    }

    fn next_text(&mut self) -> Result<Option<String>, OnlineError> {
        let (mut text, mut room) = (std::mem::take(&mut self.ahead), self.largest);
        let (mut has_movetext, mut is_in_comment) = (false, false);
        loop {
            let mut bytes = Vec::new();
            room -= self.source.by_ref().take(room).read_until(b'\n', &mut bytes).map_err(fault_of)? as u64;
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_end();
            let is_tag = line.starts_with('[') && !is_in_comment;
            if text.is_empty() && !is_tag && !line.is_empty() {
                return Err(OnlineError::Malformed(self.site, "it is not PGN".into()));
            } else if room == 0 {
                return Err(OnlineError::TooLarge(self.site));
            } else if bytes.is_empty() {
                return if text.is_empty() { Ok(None) } else { Err(OnlineError::Cut(self.site)) };
            } else if is_tag && has_movetext {
                self.ahead = format!("{line}\n");
                return Ok(Some(text.trim_end().to_owned() + "\n"));
            } else if text.is_empty() && line.is_empty() {
                continue;
            }
            text.extend([line, "\n"]);
            if is_tag || line.is_empty() {
                continue;
            }
            has_movetext = true;
            is_in_comment = line.rfind(['{', '}']).map_or(is_in_comment, |at| line[at..].starts_with('{'));
            let last_word = line.rsplit([' ', '}', ')']).next().unwrap_or_default();
            if !is_in_comment && ["1-0", "0-1", "1/2-1/2", "*"].contains(&last_word) {
                return Ok(Some(text));
            }
        }
    }
}

impl<R: BufRead> Iterator for PgnStream<R> {
    type Item = Result<ArrivedGame, OnlineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let text = self.next_text().transpose()?;
        let game = text
            .and_then(|text| ArrivedGame::of(text).ok_or(OnlineError::Malformed(self.site, "it is not PGN".into())));
        self.has_failed = game.is_err();
        Some(game)
    }
}
