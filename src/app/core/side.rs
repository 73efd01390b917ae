//! Whose side the user is on, in the game on the board.

use super::Core;
use super::document::Seat;
use crate::chess::Color;

/// What the user has said of their side, or a remote game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Followed {
    #[default]
    Unsaid,
    Side(Color),
    Both,
}

impl Core {
    /// Unless it has been said, it is the side that plays or played against the computer, or else the one that has a
    /// name from the settings. Returns none if the user follows both sides, or nothing tells.
    pub fn users_side(&self) -> Option<Color> {
        let (seats, game) = (self.tab.document.sheet().seats, self.tab.document.game()?);
        let only = |test: &dyn Fn(Color) -> bool| Color::ALL.into_iter().find(|&side| test(side) && !test(!side));
        let is_computer = |side| {
            seats[side] != Seat::Person
                || game.tags.player(side).is_some_and(|name| name.starts_with(Seat::COMPUTERS_NAME))
        };
        let is_named = |side| {
            let written = game.tags.player(side).map(|name| name.trim().to_lowercase());
            let mut own = [&self.settings.review.player, &self.settings.online.player].into_iter().flatten();
            own.any(|own| written == Some(own.trim().to_lowercase()))
        };
        match self.tab.view.followed {
            Followed::Side(side) => Some(side),
            Followed::Both => None,
            Followed::Unsaid => only(&|side| is_computer(!side)).or_else(|| only(&is_named)),
        }
    }

    /// Returns whether the user wants to hear of that side's moves.
    pub fn follows(&self, side: Color) -> bool {
        self.users_side().is_none_or(|own| own == side)
    }
}
