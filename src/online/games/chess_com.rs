//! A player's games on Chess.com, which keeps them by the month in which they ended. A game's time is here its month's.

use std::cmp::Reverse;
use std::io::{BufReader, Read};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::coverage::Stretch;
use super::{Fetch, PgnStream};
use crate::online::address::Service;
use crate::online::client::{Call, JSON, PGN};
use crate::online::{OnlineError, Site};

/// A month is held in memory to be sorted. This is some 80,000 games.
const LARGEST_MONTH: u64 = 256 << 20;
const LONGEST_MONTH: i64 = 32 * 24 * 3600;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

/// Only the year and the month are taken from an archive's address, so the list cannot lead to another host.
fn month_of(address: &str) -> Option<Date> {
    let mut segments = address.trim_end_matches('/').rsplit('/');
    let month = segments.next()?.parse().ok()?;
    Date::new(segments.next()?.parse().ok()?, month, 1).ok()
}

fn start_of(month: Date) -> i64 {
    month.to_zoned(TimeZone::UTC).map_or(0, |start| start.timestamp().as_second())
}

impl Fetch<'_, '_> {
    fn call(&self, rest: &str, accept: &str) -> Call {
        let player = &self.wanted.player;
        let call = Call::get(Service::ChessCom, format!("/pub/player/{}/games/{rest}", player.id()), accept);
        call.about(format!("user named {player}"))
    }

    pub(super) fn walk_chess_com(&mut self) -> Result<(), OnlineError> {
        let listed: Archives = self.client.json(&self.call("archives", JSON))?;
        let months: Option<Vec<Date>> = listed.archives.iter().map(|address| month_of(address)).collect();
        let mut months = months.ok_or(OnlineError::Malformed(Site::ChessCom, "an archive names no month".into()))?;
        months.sort_by_key(|&month| Reverse(month));
        months.dedup();
        // The site's data lags, so the month before the newest may still grow too.
        let top = months.get(1).or(months.first()).map_or(0, |&month| start_of(month));
        let (known, mut reached) = (self.coverage.whole, i64::MAX);
        for month in months {
            let time = start_of(month);
            let wanted = self.still_wanted(reached);
            if wanted == Some(0) || self.wanted.since.is_some_and(|since| time + LONGEST_MONTH < since) {
                break;
            }
            let is_known = known.is_some_and(|known| (known.oldest..known.newest).contains(&time));
            if !is_known && !self.read_month(month, wanted)? {
                break;
            }
            reached = time;
            if time <= known.map_or(top, |known| known.oldest) {
                self.coverage.whole = Some(Stretch { oldest: time, newest: top });
            }
        }
        Ok(())
    }

    /// Returns whether all of it was wanted.
    fn read_month(&mut self, month: Date, most: Option<usize>) -> Result<bool, OnlineError> {
        let call = self.call(&format!("{:04}/{:02}/pgn", month.year(), month.month()), PGN);
        let mut games = Vec::new();
        let outcome = self.client.request(&call.about(format!("games for {}", month.strftime("%B %Y"))), |response| {
            // Only a reply that says where it ends shows that it was not cut between two games.
            let is_framed = ["Content-Length", "Transfer-Encoding"].iter().any(|name| response.header(name).is_some());
            let mut body = response.take(LARGEST_MONTH);
            let read = PgnStream::new(BufReader::new(&mut body), Site::ChessCom)
                .try_for_each(|game| game.map(|it| games.push(it)));
            if body.limit() == 0 { Err(OnlineError::TooLarge(Site::ChessCom)) } else { read.map(|()| is_framed) }
        });
        let count = games.len();
        games.sort_by_key(|game| Reverse(game.ended));
        games.retain(|game| game.ended.zip(self.wanted.since).is_none_or(|(ended, since)| ended >= since));
        games.truncate(most.unwrap_or(usize::MAX));
        let is_whole = games.len() == count;
        for game in games {
            self.take(game, start_of(month))?;
        }
        if !outcome? {
            self.coverage.is_doubtful = true;
        }
        Ok(is_whole)
    }
}
