//! A game as Lichess last told it, and what has changed from one telling to the next.

use std::time::Duration;

use crate::app::features::remote::transport::{Player, RemoteEvent};
use crate::chess::Color;
use crate::game::{Clock, Game, NodeId, TimeControl};
use crate::net::{News, OfferKind};
use crate::online::{BoardGame, BoardState, OnlineError, Pace};

pub(super) struct GameRecord {
    pub facts: BoardGame,
    pub own_color: Color,
    pub state: BoardState,
    /// When `state` came.
    pub told_at: Duration,
    /// The moves, with the times of those that were seen being made.
    pub game: Game,
    pub offer: Option<(Player, OfferKind)>,
}

impl GameRecord {
    pub fn new(
        facts: BoardGame,
        own_color: Color,
        state: BoardState,
        now: Duration,
    ) -> Result<GameRecord, OnlineError> {
        let offer = offer_in(&state, own_color);
        Ok(GameRecord { game: state.replay(&facts.start)?, facts, own_color, state, told_at: now, offer })
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.facts.pace.is_live().then(|| self.facts.pace.to_string().parse().ok())?
    }

    /// Returns the clock as it should stand now, stopped.
    pub fn clock(&self, now: Duration) -> Option<Clock> {
        let (mut left, mover) = (self.state.time_left(), self.game.end_position().turn());
        if have_clocks_started(&self.game) && !self.state.is_over() {
            left[mover] = left[mover].saturating_sub(now.saturating_sub(self.told_at));
        }
        Some(Clock::new(self.control()?).with_times(left))
    }

    /// Says how long the side to move has, where no clock shows it: in a correspondence game, or for a first move.
    pub fn time_limit(&self) -> Option<String> {
        let Pace::Days(_) = self.facts.pace else {
            let is_due = !have_clocks_started(&self.game) && self.game.end_position().turn() == self.own_color;
            let seconds = self.state.time_to_begin().filter(|_| is_due)?.as_secs_f64().round();
            return Some(format!("Begin within {seconds} s"));
        };
        let hours = self.state.time_left()[self.game.end_position().turn()].as_secs() / 3600;
        Some(format!("{} a move, {}d {}h left", self.facts.pace, hours / 24, hours % 24))
    }

    fn player(&self, color: Color) -> Player {
        if color == self.own_color { Player::User } else { Player::Opponent }
    }

    /// Takes on a newer state, and returns what is news to a user whose board shows `shown`.
    pub fn update(&mut self, state: BoardState, shown: &Game, now: Duration) -> Result<Vec<RemoteEvent>, OnlineError> {
        let mut game = state.replay(&self.facts.start)?;
        let common = game.moves().zip(self.game.moves()).take_while(|(new, old)| new == old).count();
        let (old_nodes, nodes) =
            (Vec::from_iter(self.game.line_after(NodeId::ROOT)), Vec::from_iter(game.line_after(NodeId::ROOT)));
        for (index, &node) in nodes.iter().enumerate().filter(|_| self.control().is_some()) {
            // A side's time is that of its last move only while it is the other side's turn.
            let told = (index + 1 == nodes.len()).then(|| state.time_left()[game.position_before(node).turn()]);
            if let Some(left) = if index < common { self.game.notes(old_nodes[index]).clock() } else { told } {
                game.notes_mut(node).set_clock(left);
            }
        }
        let (offer, last_mover) = (offer_in(&state, self.own_color), self.player(!game.end_position().turn()));
        let is_unmoved = common == nodes.len() && common == old_nodes.len();
        let news = match (self.offer, offer) {
            _ if common == nodes.len() && !is_unmoved => Some((
                last_mover,
                News::TookBack(old_nodes[common..].iter().map(|&node| self.game.numbered_san(node)).collect()),
            )),
            _ if !is_unmoved && !game.moves().eq(shown.moves()) => Some((last_mover, News::Moved)),
            _ if state.is_over() => None,
            (old, Some((by, kind))) if old != offer => Some((by, News::Offered(kind))),
            (Some((Player::User, kind)), None) if is_unmoved => Some((Player::Opponent, News::Declined(kind))),
            _ => None,
        };
        let mut events = vec![RemoteEvent::Recalled(last_mover, News::Confirmed)];
        let is_end_told = matches!(news, Some((_, News::Moved)));
        events.extend(news.map(|(by, news)| RemoteEvent::Happened(by, news)));
        events.extend((state.is_over() && !is_end_told).then_some(RemoteEvent::Happened(last_mover, News::Ended)));
        (self.game, self.state, self.told_at, self.offer) = (game, state, now, offer);
        Ok(events)
    }
}

/// Lichess starts them once each side has moved, and lets a game be aborted until then.
pub(super) fn have_clocks_started(game: &Game) -> bool {
    game.moves().nth(1).is_some()
}

/// Of several, the one that waits for the user's answer.
fn offer_in(state: &BoardState, own_color: Color) -> Option<(Player, OfferKind)> {
    let of = |(player, color)| {
        let takeback = state.asks_for_takeback(color).then_some((player, OfferKind::Takeback));
        takeback.or(state.offers_draw(color).then_some((player, OfferKind::Draw)))
    };
    [(Player::Opponent, !own_color), (Player::User, own_color)].into_iter().find_map(of).filter(|_| !state.is_over())
}
