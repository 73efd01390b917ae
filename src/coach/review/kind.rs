//! The tactical motifs, and the kinds of mistake that they sort moves into.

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
}

impl Motif {
    pub const ALL: [Motif; 9] = {
        use Motif::*;
        [BackRankMate, Mate, HangingPiece, Fork, Skewer, DiscoveredAttack, Pin, TrappedPiece, Promotion]
    };

    /// As in Lichess's puzzle themes.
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
        }
    }
}

/// What sort of mistake a move is. It displays as what the player did: "left a piece hanging".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Allowed(Motif),
    Missed(Motif),
    /// Material is lost, by no named motif.
    LostMaterial,
    MissedMaterial,
    /// A better game was let slip into stalemate or repetition.
    AllowedDraw,
    /// No tactic was found.
    Positional,
}

impl Kind {
    /// The word that stands for it in files.
    pub fn key(self) -> String {
        match self {
            Kind::Allowed(motif) => motif.key().into(),
            Kind::Missed(motif) => format!("missed-{}", motif.key()),
            Kind::LostMaterial => "material".into(),
            Kind::MissedMaterial => "missed-material".into(),
            Kind::AllowedDraw => "draw".into(),
            Kind::Positional => "positional".into(),
        }
    }

    pub fn from_key(key: &str) -> Option<Kind> {
        let tactical = Motif::ALL.into_iter().flat_map(|motif| [Kind::Allowed(motif), Kind::Missed(motif)]);
        let plain = [Kind::LostMaterial, Kind::MissedMaterial, Kind::AllowedDraw, Kind::Positional];
        tactical.chain(plain).find(|kind| kind.key() == key)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Kind::Allowed(Motif::HangingPiece) => "left a piece hanging".into(),
            Kind::Allowed(Motif::TrappedPiece) => "let a piece be trapped".into(),
            Kind::Missed(Motif::TrappedPiece) => "missed a chance to trap a piece".into(),
            Kind::Allowed(motif) => format!("allowed {}", motif.words()),
            Kind::Missed(motif) => format!("missed {}", motif.words()),
            Kind::LostMaterial => "lost material".into(),
            Kind::MissedMaterial => "missed a win of material".into(),
            Kind::AllowedDraw => "allowed a draw".into(),
            Kind::Positional => "chose a weaker plan".to_owned(),
        })
    }
}
