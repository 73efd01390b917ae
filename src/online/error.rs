//! What can go wrong online, as sentences for the user. A site's own words enter only as printable text.

use super::Site;
use crate::storage::FileError;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OnlineError {
    #[error("online.{0} in the settings should be an address such as https://example.org, not \"{1}\"")]
    Setting(&'static str, String),
    #[error("{0} cannot be reached: {1}. Check your network")]
    Unreachable(Site, String),
    #[error("{0} has not answered for {span}. Try again later", span = counted(*.1 as usize, "second"))]
    Stalled(Site, u64),
    #[error("The connection to {0} was cut")]
    Cut(Site),
    #[error("{0} has had too many requests (429). Wait {1} seconds, then try again")]
    Throttled(Site, u64),
    #[error("{0} is having trouble (error {1}). Try again later")]
    ServerFault(Site, u16),
    #[error("You are not logged in to Lichess")]
    LoggedOut,
    #[error("Your Lichess token has expired or been revoked. Log in again")]
    Expired,
    #[error("Your Lichess token does not allow that: it needs board:play and study:read. Log in again")]
    Unpermitted,
    #[error("A Lichess login is sent only to https://lichess.org or to this computer, and the settings name {0}")]
    Untrusted(String),
    #[error("{0} has no {1}")]
    Missing(Site, String),
    #[error("{0} refused: {1}")]
    Refused(Site, String),
    #[error("The reply from {0} is too large")]
    TooLarge(Site),
    #[error("The reply from {0} is malformed: {1}")]
    Malformed(Site, String),
    #[error("{0}")]
    Other(String),
    #[error("Stopped")]
    Stopped,
    #[error(transparent)]
    File(#[from] FileError),
}

impl OnlineError {
    /// Whether the same request may work later.
    pub fn is_passing(&self) -> bool {
        use OnlineError::{Cut, Malformed, ServerFault, Stalled, Throttled, TooLarge, Unreachable};
        matches!(
            self,
            Unreachable(..) | Stalled(..) | Cut(_) | Throttled(..) | ServerFault(..) | TooLarge(_) | Malformed(..)
        )
    }

    /// Whether the site may have done what it was asked, although it did not say so.
    pub fn leaves_doubt(&self) -> bool {
        self.is_passing() && !matches!(self, OnlineError::Throttled(..))
    }

    pub fn calls_for_login(&self) -> bool {
        matches!(self, OnlineError::LoggedOut | OnlineError::Expired | OnlineError::Unpermitted)
    }
}
