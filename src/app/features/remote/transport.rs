//! What a remote game needs of whatever carries it. The rest of the feature knows nothing else of the link.

use std::any::Any;
use std::time::Duration;

use crate::app::core::{Core, Refused};
use crate::app::widgets::Row;
use crate::chess::{ByColor, Color, Move};
use crate::game::{Clock, Ending, Game, TimeControl};
use crate::net::{News, OfferKind};

/// Where a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Venue {
    /// The game is only on the two boards. It pauses while the link is down, and ends when the transport is dropped.
    Peer,
    /// The site holds the game, which goes on whatever happens here.
    Lichess,
}

/// Dropping it closes the link.
pub(super) trait Transport: Any {
    fn venue(&self) -> Venue;
    /// Returns none until the players have met.
    fn standing(&self) -> Option<Standing>;

    /// Passes on what the user does, and returns what is known to come of it. `clock` is stopped.
    fn act(&mut self, core: &mut Core, act: RemoteAct, clock: Option<Clock>) -> Result<Vec<RemoteEvent>, Refused>;

    /// Returns the panel's rows while the game has not started.
    fn waiting_rows(&self, core: &Core, width: usize) -> Vec<Row>;

    /// Says what is being done about a link that is down.
    fn reconnecting(&self) -> String;

    /// Returns a line that the user has to pass to the opponent, while nobody has taken it up.
    fn invitation(&self) -> Option<String>;

    /// Returns what it adds to the panel of a game that has started.
    fn own_rows(&self, _core: &Core, _width: usize) -> Vec<Row> {
        Vec::new()
    }

    /// Returns when `on_deadline` is to be called.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn on_deadline(&mut self, _core: &mut Core) -> Vec<RemoteEvent> {
        Vec::new()
    }

    /// Returns whether an answer is due that does not depend on the opponent.
    fn is_busy(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum RemoteAct {
    Move(Move),
    /// A claim where there is one, and otherwise an offer.
    Draw,
    Offer(OfferKind),
    Accept(OfferKind),
    Decline(OfferKind),
    Resign,
    /// Calls off a game that has hardly begun.
    Abort,
    /// From an opponent who has left.
    ClaimWin,
    ClaimDraw,
    Chat(String),
    /// The side to move is out of time by this program's clock.
    Flag,
}

pub(super) enum RemoteEvent {
    /// A game is to go on the board, with whatever moves it has.
    NewGame,
    Happened(Player, News),
    /// The same, but long ago: the board follows, and nothing is said.
    Recalled(Player, News),
    /// `refund` is the time to give back to a side that could not move, as the link was dead.
    LinkLost {
        refund: Option<(Color, Duration)>,
    },
    OpponentLeft,
    /// The user's move was not played after all, for this reason.
    Undone(String),
    /// Something else that the user did has failed.
    Failed(String),
    /// All that has been said, in place of what was heard.
    ChatSoFar(Vec<(Player, String)>),
    /// The site has ended the game.
    Decided,
    /// The game cannot go on, for this reason.
    Broken(String),
    Notice(String),
    /// A sentence to add to what has just been said.
    Aside(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    User,
    Opponent,
}

/// How the game stands, with any move of the user's that is still on its way.
pub(super) struct Standing {
    /// The moves, with their clock times.
    pub game: Game,
    /// The result and its cause, if the game ended other than on the board.
    pub ending: Option<Ending>,
    /// Both sides know that the game is over.
    pub is_finished: bool,
    pub own_color: Color,
    pub names: ByColor<String>,
    pub control: Option<TimeControl>,
    /// It is stopped, as it was last read.
    pub clock: Option<Clock>,
    /// Whoever keeps the time has not started the clocks yet.
    pub is_clock_held: bool,
    /// It is counted from 1. A game that is not part of a match has none, and brings its own tags.
    pub round: Option<usize>,
    pub offer: Option<(Player, OfferKind)>,
    /// The move by which the user can claim a draw now, in SAN.
    pub claiming_move: Option<String>,
}

impl Standing {
    pub fn color(&self, player: Player) -> Color {
        if player == Player::User { self.own_color } else { !self.own_color }
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[self.color(player)]
    }

    pub fn is_turn_of(&self, player: Player) -> bool {
        self.game.end_position().turn() == self.color(player)
    }

    /// Returns what the opponent has offered.
    pub fn open_offer(&self) -> Option<OfferKind> {
        self.offer.filter(|&(by, _)| by == Player::Opponent).map(|(_, offer)| offer)
    }
}
