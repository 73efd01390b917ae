//! What makes a level err as often as people of its rating do, take as long, and give up when they would.

use super::deliberation::Deliberation;
use super::judgement::{ConsideredMove, best_values};
use crate::engine::Manner;

#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    /// Above 1 it evens out the candidates' chances, and below 1 it favours the likeliest.
    pub spread: f32,
    /// The share of moves that are made at a glance, with no check that they are safe.
    pub glances: f32,
    /// How much less likely a move becomes, as a logarithm, for each point of win% that calculation shows it to lose.
    pub vigilance: f32,
}

/// By rating. `docs/training-the-engine.md` says how these were found.
const TEMPERAMENTS: [(u16, Temperament); 10] = [
    (400, Temperament { spread: 1.8, glances: 0.6, vigilance: 0.0 }),
    (600, Temperament { spread: 1.35, glances: 0.3, vigilance: 0.0 }),
    (800, Temperament { spread: 1.05, glances: 0.1, vigilance: 0.0 }),
    (1150, Temperament { spread: 1.0, glances: 0.05, vigilance: 0.0 }),
    (1400, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.0 }),
    (1650, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.0 }),
    (1900, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.025 }),
    (2100, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.035 }),
    (2300, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.16 }),
    (2400, Temperament { spread: 0.9, glances: 0.0, vigilance: 0.3 }),
];

impl Temperament {
    pub fn at(rating: u16) -> Temperament {
        let above = TEMPERAMENTS.partition_point(|&(known, _)| known < rating).clamp(1, TEMPERAMENTS.len() - 1);
        let ((low_rating, low), (high_rating, high)) = (TEMPERAMENTS[above - 1], TEMPERAMENTS[above]);
        let share = (f32::from(rating.saturating_sub(low_rating)) / f32::from(high_rating - low_rating)).min(1.0);
        let between = |of: fn(&Temperament) -> f32| of(&low) + (of(&high) - of(&low)) * share;
        Temperament {
            spread: between(|it| it.spread),
            glances: between(|it| it.glances),
            vigilance: between(|it| it.vigilance),
        }
    }
}

/// Below this rating the game is always played out, for a learner needs to give mate.
const LOWEST_TO_RESIGN: u16 = 1000;

/// On one turn, `deficit` centipawns behind. It follows the shares that the trainer's `judgement` shows.
fn chance_to_resign(rating: u16, deficit: f32) -> f32 {
    let at_1600 = match deficit {
        ..600.0 => 0.0,
        ..900.0 => 0.06,
        ..2_000.0 => 0.13,
        _ => 0.22,
    };
    at_1600 * (f32::from(rating) - 600.0) / 1_000.0
}

pub(super) fn manner(
    deliberation: &Deliberation,
    chosen: &ConsideredMove,
    rating: u16,
    dice: &mut fastrand::Rng,
) -> Manner {
    let is_automatic = deliberation.takes_back(chosen.mv) || deliberation.candidates.len() == 1;
    let thought =
        if is_automatic { 0.0 } else { (0.45 + 0.5 * deliberation.doubt()) * 2_f32.powf(1.4 * dice.f32() - 0.7) };
    let [at_sight, _, calculated] = best_values(&deliberation.candidates);
    let chance = if rating < LOWEST_TO_RESIGN { 0.0 } else { chance_to_resign(rating, -at_sight.max(calculated)) };
    Manner { thought_percent: (100.0 * thought) as u16, resigns: dice.f32() < chance }
}
