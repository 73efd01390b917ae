//! How sure a mean is, and whether the later games are better than the earlier.

use super::peers::Slice;
use super::played::Played;

/// Each half of the games has to have so many.
const LEAST_HALF: usize = 3;
const MOST_STEPS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub mean: f64,
    /// The true mean lies this near, nineteen times in twenty. One value gives none.
    pub margin: Option<f64>,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Option<Estimate> {
        /// Student's t for two to six values; for more, a formula comes within a hundredth of it.
        const FEW: [f64; 5] = [12.71, 4.30, 3.18, 2.78, 2.57];
        let count = values.len() as f64;
        let mean = (count > 0.0).then(|| values.iter().sum::<f64>() / count)?;
        let margin = values.len().checked_sub(2).map(|index| {
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
            FEW.get(index).copied().unwrap_or(1.96 + 2.4 / (count - 2.0)) * (variance / count).sqrt()
        });
        Some(Estimate { mean, margin })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trend {
    /// The accuracy of the earlier half of the games, and of the later.
    pub earlier: f64,
    pub later: f64,
    /// Whether they differ by more than chance would explain.
    pub is_real: bool,
    /// The accuracy of a few equal runs of games, the oldest first.
    pub steps: Vec<f64>,
}

impl Trend {
    pub fn of(played: &[&Played]) -> Option<Trend> {
        let all: Vec<f64> = played.iter().filter_map(|game| game.accuracy(Slice::Whole)).collect();
        let (earlier, later) = all.split_at(Some(all.len() / 2).filter(|&half| half >= LEAST_HALF)?);
        let (earlier, later) = (Estimate::of(earlier)?, Estimate::of(later)?);
        let count = (all.len() / LEAST_HALF).min(MOST_STEPS);
        let run = |step: usize| Estimate::of(&all[step * all.len() / count..(step + 1) * all.len() / count]);
        Some(Trend {
            earlier: earlier.mean,
            later: later.mean,
            is_real: (later.mean - earlier.mean).abs() > earlier.margin?.hypot(later.margin?),
            steps: (0..count).filter_map(run).map(|estimate| estimate.mean).collect(),
        })
    }
}
