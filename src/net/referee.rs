//! The referee. Each program applies the same entries with a referee of its own, so each checks every move.

use std::time::Duration;

use super::message::{Act, LONGEST_CHAT, LONGEST_NAME, MatchTerms, OfferKind, Role, Rules, Times, tidy};
use crate::chess::{ByColor, Color, Move};
use crate::game::{Clock, Ending, Game, NodeId, TimeControl};
use crate::text::excerpt;

/// Why an act cannot stand. To the user it is a refusal; from the other program, a breach of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Violation {
    #[error("The game is over")]
    Over,
    #[error("The game is still going on")]
    NotOver,
    #[error("It is the other player's move")]
    OutOfTurn,
    #[error("\"{0}\" is not a legal move")]
    Illegal(String),
    #[error("You have no move to take back")]
    NoMoveYet,
    #[error("There is no offer to answer")]
    NoOffer,
    #[error("You have asked already. Wait for the answer")]
    Asked,
    #[error("Accept or decline your opponent's offer first")]
    Unanswered,
    #[error("There is no draw to claim")]
    NoClaim,
    #[error("{0}")]
    Breach(&'static str),
}

/// What an act came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Began,
    Moved,
    /// The host has entered the move that the guest shows already.
    Confirmed,
    Offered(OfferKind),
    Declined(OfferKind),
    /// These moves, in the order that they were played.
    TookBack(Vec<String>),
    Ended,
    Rematch,
    Chat(String),
    Resumed,
    Void,
}

#[derive(Clone)]
pub(crate) struct Referee {
    /// The moves, with their clock times.
    pub game: Game,
    /// The result and its cause, if the game ended other than on the board.
    pub ending: Option<Ending>,
    pub offer: Option<(Role, OfferKind)>,
    pub names: ByColor<String>,
    pub control: Option<TimeControl>,
    /// Counted from 1.
    pub round: usize,
    /// Goes up when a game begins, and whenever the board or the result changes.
    pub step: usize,
    rules: Rules,
    host_color: Color,
    /// At the last move or resumption.
    times: Option<Times>,
    /// As they were before each move, for a takeback.
    earlier_times: Vec<Option<Times>>,
}

impl Referee {
    pub(super) fn new(terms: &MatchTerms) -> Result<Referee, Violation> {
        if terms.rules > Rules::NEWEST {
            return Err(Violation::Breach("It chose rules that this program did not announce"));
        }
        let name = |color| {
            let (name, otherwise) =
                if color == terms.host_color { (&terms.host, "Host") } else { (&terms.guest, "Guest") };
            Some(tidy(name, LONGEST_NAME)).filter(|name| !name.is_empty()).unwrap_or_else(|| otherwise.into())
        };
        let control = terms.clock.as_deref().map(str::parse).transpose();
        let control = control.map_err(|_| Violation::Breach("Its clock cannot be read"))?;
        Ok(Referee::first(ByColor::from_fn(name), terms.host_color, control, terms.rules))
    }

    fn first(names: ByColor<String>, host_color: Color, control: Option<TimeControl>, rules: Rules) -> Referee {
        let (game, ending, offer, times, earlier_times) = Default::default();
        Referee { game, ending, offer, names, control, round: 1, step: 0, rules, host_color, times, earlier_times }
    }

    pub fn color(&self, role: Role) -> Color {
        if role == Role::Host { self.host_color } else { !self.host_color }
    }

    pub fn name(&self, role: Role) -> &str {
        &self.names[self.color(role)]
    }

    pub fn is_turn_of(&self, role: Role) -> bool {
        self.game.end_position().turn() == self.color(role)
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some() || self.game.state().is_over()
    }

    /// Stopped, as the host last read it.
    pub fn clock(&self) -> Option<Clock> {
        let clock = Clock::as_recorded(self.control?, &self.game);
        let Some(times) = self.times else { return Some(clock) };
        Some(clock.with_times(ByColor::from_fn(|color| Duration::from_millis(times[color].into()))))
    }

    /// The move by which `role` can claim a draw now, in SAN.
    pub fn claiming_move(&self, role: Role) -> Option<String> {
        if self.rules < Rules::SECOND || !self.is_turn_of(role) {
            return None;
        }
        self.game.claiming_move().map(|(mv, _)| self.game.end_position().san(mv))
    }

    /// What `role` does by asking for a draw: a claim where there is one, and otherwise an offer.
    pub fn draw_act(&self, role: Role) -> Act {
        if self.game.state().is_claimable() {
            return Act::Claim;
        }
        self.claiming_move(role).map_or(Act::Offer(OfferKind::Draw), Act::ClaimBy)
    }

    /// The last move of `role`, and any reply to it.
    pub fn to_take_back(&self, role: Role) -> Vec<NodeId> {
        let line: Vec<NodeId> = self.game.line_after(NodeId::ROOT).collect();
        let first = line.len().checked_sub(if self.is_turn_of(role) { 2 } else { 1 });
        first.map_or(Vec::new(), |first| line[first..].to_vec())
    }

    /// A refused act changes nothing.
    pub(super) fn apply(&mut self, by: Role, act: &Act, times: Option<Times>) -> Result<News, Violation> {
        let times = if self.control.is_some() { times } else { None };
        match *act {
            Act::Chat(ref text) => Ok(News::Chat(tidy(text, LONGEST_CHAT))),
            Act::Void => Ok(News::Void),
            Act::Flag | Act::Resume if by == Role::Guest => Err(Violation::Breach("Only the host keeps the time")),
            Act::Resume if self.step == 0 => {
                self.step = 1;
                Ok(News::Began)
            }
            Act::Resume => {
                self.times = if self.is_over() { self.times } else { times };
                Ok(News::Resumed)
            }
            Act::Accept(offer) | Act::Decline(offer) if self.offer != Some((!by, offer)) => Err(Violation::NoOffer),
            Act::Accept(offer) => Ok(self.agree(!by, offer, times)),
            Act::Decline(offer) => {
                self.offer = None;
                Ok(News::Declined(offer))
            }
            Act::Offer(OfferKind::Rematch) if !self.is_over() => Err(Violation::NotOver),
            Act::Offer(OfferKind::Rematch) => self.propose(by, OfferKind::Rematch, times),
            _ if self.is_over() => Err(Violation::Over),
            Act::Offer(OfferKind::Takeback) if self.to_take_back(by).is_empty() => Err(Violation::NoMoveYet),
            Act::Offer(offer) => self.propose(by, offer, times),
            Act::Move(ref san) => self.play(by, san, times),
            Act::Resign if self.rules < Rules::SECOND => {
                Ok(self.end(Ending::resignation_as_loss(self.color(by)), times))
            }
            Act::Resign => Ok(self.end(Ending::resignation(&self.game.end_position(), self.color(by)), times)),
            Act::Claim => Ok(self.end(Ending::claim(self.game.state()).ok_or(Violation::NoClaim)?, times)),
            Act::ClaimBy(_) if self.rules < Rules::SECOND => Err(Violation::NoClaim),
            Act::ClaimBy(ref san) => {
                let ending = self.game.claim_by_move(self.move_of(by, san)?).ok_or(Violation::NoClaim)?;
                self.play(by, san, times)?;
                Ok(self.end(ending, times))
            }
            Act::Flag => {
                let position = self.game.end_position();
                if times.is_none_or(|times| times[position.turn()] > 0) {
                    return Err(Violation::Breach("No flag has fallen"));
                }
                Ok(self.end(Ending::flag_fall(&position, position.turn()), times))
            }
        }
    }

    fn move_of(&self, by: Role, san: &str) -> Result<Move, Violation> {
        if !self.is_turn_of(by) {
            return Err(Violation::OutOfTurn);
        }
        let position = self.game.end_position();
        position.legal_moves().find(|&mv| position.san(mv) == san).ok_or_else(|| Violation::Illegal(excerpt(san)))
    }

    fn play(&mut self, by: Role, san: &str, times: Option<Times>) -> Result<News, Violation> {
        let mv = self.move_of(by, san)?;
        let node = self.game.add_move(self.game.end(), mv).map_err(|_| Violation::Illegal(excerpt(san)))?;
        self.earlier_times.push(std::mem::replace(&mut self.times, times));
        if let Some(times) = times {
            let left = Duration::from_millis(times[self.color(by)].into());
            self.game.notes_mut(node).set_clock(left);
        }
        // A move declines the other player's offer. One's own offer of a draw stands until the reply.
        self.offer = self.offer.filter(|&offer| offer == (by, OfferKind::Draw) && !self.is_over());
        self.step += 1;
        Ok(News::Moved)
    }

    fn propose(&mut self, by: Role, offer: OfferKind, times: Option<Times>) -> Result<News, Violation> {
        match self.offer {
            Some(open) if open == (by, offer) => Err(Violation::Asked),
            // Two offers that crossed on the way are an agreement, but each takeback is of other moves.
            Some(open) if open == (!by, offer) && offer != OfferKind::Takeback => Ok(self.agree(!by, offer, times)),
            Some((other, _)) if other != by => Err(Violation::Unanswered),
            _ => {
                self.offer = Some((by, offer));
                Ok(News::Offered(offer))
            }
        }
    }

    fn agree(&mut self, asker: Role, offer: OfferKind, times: Option<Times>) -> News {
        match offer {
            OfferKind::Draw => self.end(Ending::agreement(), times),
            OfferKind::Takeback => {
                let nodes = self.to_take_back(asker);
                let moves = nodes.iter().map(|&node| self.game.numbered_san(node)).collect();
                for node in nodes.into_iter().rev() {
                    self.game.detach(node);
                    self.times = self.earlier_times.pop().flatten();
                }
                (self.offer, self.step) = (None, self.step + 1);
                News::TookBack(moves)
            }
            OfferKind::Rematch => {
                let names = ByColor::from_fn(|color| self.names[!color].clone());
                let (round, step) = (self.round + 1, self.step + 1);
                *self = Referee { round, step, ..Referee::first(names, !self.host_color, self.control, self.rules) };
                News::Rematch
            }
        }
    }

    fn end(&mut self, ending: Ending, times: Option<Times>) -> News {
        (self.ending, self.offer, self.times, self.step) = (Some(ending), None, times, self.step + 1);
        News::Ended
    }
}
