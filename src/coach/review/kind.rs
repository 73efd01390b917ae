//! The tactical motifs, and the kinds of mistake.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Motif {
    BackRankMate,
    Mate,
    HangingPiece,
    Fork,
    Skewer,
    DiscoveredAttack,
    Pin,
    TrappedPiece,
    Promotion,
    Deflection,
    Attraction,
    CapturingDefender,
    Intermezzo,
    Overloading,
    /// Two threats at once that are no fork of two pieces.
    DoubleAttack,
}

impl Motif {
    #[rustfmt::skip]
    pub const ALL: [Motif; 15] = {
        use Motif::*;
        [BackRankMate, Mate, HangingPiece, Fork, Skewer, DiscoveredAttack, Pin, TrappedPiece, Promotion, Deflection,
         Attraction, CapturingDefender, Intermezzo, Overloading, DoubleAttack]
    };

    /// As in Lichess's puzzle themes, where it has one.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// "a fork".
    pub fn words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Motif::BackRankMate => ("backRankMate", "a back-rank mate"),
            Motif::Mate => ("mate", "a mate"),
            Motif::HangingPiece => ("hangingPiece", "an undefended piece"),
            Motif::Fork => ("fork", "a fork"),
            Motif::Skewer => ("skewer", "a skewer"),
            Motif::DiscoveredAttack => ("discoveredAttack", "a discovered attack"),
            Motif::Pin => ("pin", "a pin"),
            Motif::TrappedPiece => ("trappedPiece", "a trapped piece"),
            Motif::Promotion => ("promotion", "a promotion"),
            Motif::Deflection => ("deflection", "a deflection"),
            Motif::Attraction => ("attraction", "a sacrifice that lures a piece"),
            Motif::CapturingDefender => ("capturingDefender", "the capture of a defender"),
            Motif::Intermezzo => ("intermezzo", "an in-between move"),
            Motif::Overloading => ("overloading", "a blow at an overloaded defender"),
            Motif::DoubleAttack => ("doubleAttack", "a double attack"),
        }
    }
}

/// What sort of mistake a move is. It displays as what the player did: "left a piece hanging".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Allowed(Motif),
    Missed(Motif),
    /// The opponent's last move threatened to take something, and now takes it.
    IgnoredThreat,
    HangingPawn,
    MiscountedExchange,
    DefenderMoved,
    MissedCapture,
    MissedAttack,
    /// Of a pawn that would have opened a line or taken the centre.
    MissedBreak,
    /// The reply makes a threat that is hard to meet.
    AllowedThreat,
    OpenKing,
    KingInCentre,
    PassedPawn,
    PawnRace,
    Opposition,
    /// In an ending.
    IdleKing,
    BadTrade,
    /// A principle of the opening is broken.
    Development,
    LostTime,
    /// Of pawns, or of a square that no pawn can guard.
    Weakness,
    PassivePiece,
    /// An enemy piece or pawn gets to a strong square.
    Invasion,
    /// A better game was let slip into stalemate or repetition.
    AllowedDraw,
    MissedDraw,
    /// Material is lost, and no cause was found.
    LostMaterial,
    MissedMaterial,
    /// No cause was found.
    #[default]
    Positional,
}

/// Each kind that has no motif, with its key and its words.
const PLAIN_KINDS: [(Kind, &str, &str); 25] = [
    (Kind::IgnoredThreat, "ignored-threat", "ignored a threat"),
    (Kind::HangingPawn, "hanging-pawn", "left a pawn hanging"),
    (Kind::MiscountedExchange, "miscounted-exchange", "miscounted an exchange"),
    (Kind::DefenderMoved, "defender-moved", "moved a defender away"),
    (Kind::MissedCapture, "missed-capture", "missed a capture"),
    (Kind::MissedAttack, "missed-attack", "missed a chance to attack"),
    (Kind::MissedBreak, "missed-break", "missed a pawn break"),
    (Kind::AllowedThreat, "allowed-threat", "allowed a strong threat"),
    (Kind::OpenKing, "open-king", "left the king open"),
    (Kind::KingInCentre, "king-in-centre", "left the king in the centre"),
    (Kind::PassedPawn, "passed-pawn", "misjudged a passed pawn"),
    (Kind::PawnRace, "pawn-race", "lost a race"),
    (Kind::Opposition, "opposition", "gave up the opposition"),
    (Kind::IdleKing, "idle-king", "misplaced the king in an ending"),
    (Kind::BadTrade, "bad-trade", "made a bad trade"),
    (Kind::Development, "development", "broke an opening principle"),
    (Kind::LostTime, "lost-time", "let a piece be chased"),
    (Kind::Weakness, "weakness", "made a lasting weakness"),
    (Kind::PassivePiece, "passive-piece", "put a piece out of play"),
    (Kind::Invasion, "invasion", "let the opponent in"),
    (Kind::AllowedDraw, "draw", "allowed a draw"),
    (Kind::MissedDraw, "missed-draw", "missed a draw"),
    (Kind::LostMaterial, "material", "lost material"),
    (Kind::MissedMaterial, "missed-material", "missed a win of material"),
    (Kind::Positional, "positional", "chose a weaker plan"),
];

impl Kind {
    pub fn all() -> impl Iterator<Item = Kind> {
        let tactical = Motif::ALL.into_iter().flat_map(|motif| [Kind::Allowed(motif), Kind::Missed(motif)]);
        tactical.chain(PLAIN_KINDS.map(|row| row.0))
    }

    fn plain_names(self) -> (&'static str, &'static str) {
        PLAIN_KINDS.iter().find(|row| row.0 == self).map_or(("", ""), |row| (row.1, row.2))
    }

    /// The word that stands for it in files.
    pub fn key(self) -> String {
        match self {
            Kind::Allowed(motif) => motif.key().into(),
            Kind::Missed(motif) => format!("missed-{}", motif.key()),
            plain => plain.plain_names().0.into(),
        }
    }

    pub fn from_key(key: &str) -> Option<Kind> {
        Kind::all().find(|kind| kind.key() == key)
    }

    /// Whether the fault lies in what the move did not do, rather than in what it allowed.
    pub fn is_missed_chance(self) -> bool {
        use Kind::*;
        matches!(self, Missed(_) | MissedCapture | MissedAttack | MissedBreak | MissedDraw | MissedMaterial)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Kind::Allowed(Motif::HangingPiece) => "left a piece hanging".into(),
            Kind::Allowed(Motif::TrappedPiece) => "let a piece be trapped".into(),
            Kind::Allowed(Motif::Deflection) => "let a defender be drawn off".into(),
            Kind::Allowed(Motif::Overloading) => "overloaded a defender".into(),
            Kind::Missed(Motif::TrappedPiece) => "missed a chance to trap a piece".into(),
            Kind::Allowed(motif) => format!("allowed {}", motif.words()),
            Kind::Missed(motif) => format!("missed {}", motif.words()),
            plain => plain.plain_names().1.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_read_back_from_its_key() {
        assert!(Kind::all().all(|kind| Kind::from_key(&kind.key()) == Some(kind)));
    }
}
