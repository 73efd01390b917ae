//! A player's games on Lichess, which streams them by when they began, the newest first.

use std::io::BufReader;

use super::coverage::Stretch;
use super::{Fetch, GameFitness, PgnStream};
use crate::online::address::Service;
use crate::online::client::{Call, Credentials, PGN};
use crate::online::{OnlineError, Site};

/// Lichess refuses an earlier time, in milliseconds.
const EARLIEST: i64 = 1_356_998_400_070;

/// How far back a fetch has come.
#[derive(Default)]
struct Descent {
    /// Every game that began after this has been met.
    reached: Option<i64>,
    /// The time of the newest game or, as a game that is still being played has yet to be fetched, of the oldest such.
    top: Option<i64>,
    /// How many finished games began at `reached` or later.
    count: usize,
    /// A game came with no time or out of order, so nothing can be concluded from times.
    is_disordered: bool,
}

impl Fetch<'_, '_> {
    pub(super) fn walk_lichess(&mut self) -> Result<(), OnlineError> {
        let (known, mut descent) = (self.coverage.whole, Descent::default());
        let outcome = self.descend(known, &mut descent);
        match (descent.reached, descent.top) {
            _ if descent.is_disordered => self.coverage.is_doubtful = true,
            // A stretch that has not joined the known one would only take its place.
            (Some(oldest), Some(newest)) if oldest <= known.map_or(newest, |known| known.oldest) => {
                self.coverage.whole = Some(Stretch { oldest, newest });
            }
            _ => {}
        }
        outcome
    }

    fn descend(&mut self, known: Option<Stretch>, descent: &mut Descent) -> Result<(), OnlineError> {
        let since = self.wanted.since;
        // The stretch may lack games of its newest second, so it is joined only at a game from before that.
        let known = known.and_then(|known| Some(Stretch { newest: self.coverage.last_before(known.newest)?, ..known }));
        let mut known = known.filter(|known| since.is_none_or(|since| since <= known.newest));
        loop {
            let (before, wanted) = (descent.reached, self.wanted.most.map(|most| most.saturating_sub(descent.count)));
            if wanted == Some(0) || before.zip(since).is_some_and(|(reached, since)| reached < since) {
                return Ok(());
            }
            // The games of the last second come again, as some of that second's may not have.
            let asked = wanted.map(|wanted| wanted + before.map_or(0, |time| self.coverage.count(time..=time)));
            let came = self.read_page(known.map(|known| known.newest).or(since), asked, descent)?;
            let is_full = asked == Some(came) && descent.reached != before;
            // The end of a stream proves nothing, as it may have been cut. The known stretch's own newest game does.
            match known {
                _ if descent.is_disordered && known.is_none() => return Ok(()),
                Some(stretch)
                    if !descent.is_disordered && descent.reached.is_some_and(|time| time <= stretch.newest) =>
                {
                    descent.reached = descent.reached.min(Some(stretch.oldest));
                    descent.count = self.coverage.count(stretch.oldest..);
                    known = None;
                }
                _ if is_full && !descent.is_disordered => {}
                Some(_) if descent.is_disordered => {
                    (*descent, known) = (Descent { is_disordered: true, ..Descent::default() }, None)
                }
                Some(_) => known = None,
                None => return Ok(()),
            }
        }
    }

    /// Returns how many games came.
    fn read_page(
        &mut self,
        since: Option<i64>,
        most: Option<usize>,
        descent: &mut Descent,
    ) -> Result<usize, OnlineError> {
        let (player, until) = (&self.wanted.player, descent.reached);
        let mut call = Call::get(Service::Lichess, format!("/api/games/user/{player}"), PGN)
            .signed(Credentials::IfLoggedIn)
            .about(format!("user named {player}"));
        call.fields.extend(["clocks", "opening", "ongoing"].map(|flag| (flag, "true".into())));
        let millis = |seconds: i64, more| seconds.saturating_mul(1000).saturating_add(more).max(EARLIEST).to_string();
        call.fields.extend(since.map(|time| ("since", millis(time, if since == self.wanted.since { 0 } else { -1 }))));
        call.fields.extend(until.map(|time| ("until", millis(time, 1000))));
        call.fields.extend(most.map(|most| ("max", most.to_string())));

        let mut came = 0;
        for game in PgnStream::new(BufReader::new(self.client.stream(&call)?), Site::Lichess) {
            let game = game?;
            came += 1;
            let is_still_on = |until| game.fitness == GameFitness::Unfinished && game.began >= Some(until);
            if until
                .is_some_and(|until| game.began >= Some(until) && self.coverage.has_met(&game.id) || is_still_on(until))
            {
                continue;
            }
            descent.is_disordered |=
                game.began.is_none_or(|time| descent.reached.is_some_and(|reached| time > reached));
            let time = game.began.unwrap_or_default();
            if game.fitness == GameFitness::Unfinished || descent.top.is_none() {
                descent.top = Some(time);
            }
            descent.reached = Some(time);
            descent.count += usize::from(game.fitness != GameFitness::Unfinished);
            self.take(game, time)?;
            if self.wanted.most.is_some_and(|most| descent.count >= most) {
                break;
            }
        }
        Ok(came)
    }
}
