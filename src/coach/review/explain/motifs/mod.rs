//! Finding the motifs of a winning line. A pattern counts only if the line goes on to profit from it.

mod attacks;
mod guards;
mod lines;

use std::cmp::Reverse;

use super::phrase::Phrase;
use super::play::LineMove;
use crate::coach::review::Motif;

/// What one move of a line does: "fork", "the king and the rook on a8".
pub(super) struct Tactic {
    pub motif: Motif,
    /// The move's index in the line.
    pub ply: usize,
    /// It takes a plain -s in the third person.
    pub verb: &'static str,
    pub object: Phrase,
    /// The centipawns that it puts at stake.
    pub stake: i32,
}

impl Tactic {
    fn new(motif: Motif, verb: &'static str, object: Phrase, stake: i32) -> Tactic {
        Tactic { motif, ply: 0, verb, object, stake }
    }
}

/// Each is given a line from the move in question for as long as it is forcing, and the move before it.
type Detector = fn(&[LineMove], Option<&LineMove>) -> Option<Tactic>;

/// Of two that put as much at stake, the earlier tells the story better.
const DETECTORS: [Detector; 13] = [
    attacks::fork,
    lines::skewer,
    lines::discovery,
    lines::pinned_target,
    lines::pinned_defender,
    attacks::trap,
    guards::attraction,
    guards::deflection,
    guards::capture_of_defender,
    guards::intermezzo,
    attacks::promotion,
    attacks::hanging_piece,
    attacks::double_attack,
];

/// `line` up to the first quiet move of the side that starts it.
pub(super) fn forcing_start(line: &[LineMove]) -> &[LineMove] {
    &line[..line.len().min(2 * line.iter().step_by(2).take_while(|step| step.is_forcing()).count())]
}

/// The tactics that the side that starts `steps` begins within `plies`, the weightiest first. `last` is the move before
/// the line.
pub(super) fn find(steps: &[LineMove], plies: usize, last: Option<&LineMove>) -> Vec<Tactic> {
    /// A later one is not what a player could be told to see.
    const LATEST_PLY: usize = 4;
    let mut found: Vec<Tactic> = Vec::new();
    for ply in (0..steps.len().min(plies)).step_by(2) {
        let before = ply.checked_sub(1).map(|earlier| &steps[earlier]).or(last);
        let here = DETECTORS.iter().filter_map(|detect| detect(&steps[ply..], before));
        let is_in_time = |tactic: &Tactic| match tactic.motif {
            Motif::Promotion => ply <= 2,
            Motif::Attraction => ply == 0 || ply == 2 && tactic.stake > 0,
            Motif::Deflection if ply > 0 && tactic.stake < 200 => false,
            // The move that makes the gain needs nothing after it.
            Motif::Fork | Motif::DoubleAttack | Motif::Skewer | Motif::CapturingDefender
                if ply > 0 && ply + 2 >= plies =>
            {
                false
            }
            Motif::HangingPiece | Motif::Intermezzo => ply == 0,
            _ => ply <= LATEST_PLY,
        };
        found.extend(here.filter(is_in_time).map(|tactic| Tactic { ply, ..tactic }));
    }
    // Each second of these pairs is only another way to describe the first.
    let pairs = [
        (Motif::Fork, Motif::DoubleAttack),
        (Motif::Skewer, Motif::Deflection),
        (Motif::Deflection, Motif::Intermezzo),
    ];
    for (motif, lesser) in pairs {
        let plies: Vec<usize> = found.iter().filter(|it| it.motif == motif).map(|it| it.ply).collect();
        found.retain(|tactic| tactic.motif != lesser || !plies.contains(&tactic.ply));
    }
    found.retain(|tactic| tactic.object.is_sound());
    found.sort_by_key(|tactic| Reverse(tactic.stake - 20 * tactic.ply as i32));
    // These are seen in passing in many a line that is about something else.
    let main = found.first().map(|tactic| tactic.motif);
    found.retain(|it| Some(it.motif) == main || !matches!(it.motif, Motif::CapturingDefender | Motif::TrappedPiece));
    found
}
