//! The optimiser that both networks are trained with.

/// Adam, with a little weight decay.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of each average that is still its starting value of zero.
    unsettled: (f32, f32),
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.999;
    const DECAY: f32 = 0.01;

    pub fn new(weights: usize) -> Adam {
        Adam { means: vec![0.0; weights], squares: vec![0.0; weights], unsettled: (1.0, 1.0) }
    }

    /// Moves `weights` against `slopes`, and clears those.
    pub fn step(&mut self, weights: &mut [f32], slopes: &mut [f32], rate: f32) {
        let fade = |share: f32, memory: f32| (share * memory).max(1e-9);
        self.unsettled = (fade(self.unsettled.0, Adam::MEAN_MEMORY), fade(self.unsettled.1, Adam::SQUARE_MEMORY));
        let unbiased = (1.0 - self.unsettled.1).sqrt() / (1.0 - self.unsettled.0);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
            // The small term keeps the moments of an unused weight from becoming denormal, which is very slow.
            let slope = std::mem::take(slope) + 1e-15;
            *mean += (slope - *mean) * (1.0 - Adam::MEAN_MEMORY);
            *square += (slope * slope - *square) * (1.0 - Adam::SQUARE_MEMORY);
            *weight -= rate * (unbiased * *mean / (square.sqrt() + 1e-6) + Adam::DECAY * *weight);
        }
    }
}

/// A rate that rises quickly to its peak, and then falls in a straight line to almost nothing.
pub struct Schedule {
    pub peak: f32,
    pub steps: usize,
}

impl Schedule {
    pub fn rate(&self, step: usize) -> f32 {
        let warmth = ((step + 1) as f32 / 200.0).min(1.0);
        self.peak * warmth * (1.002 - step as f32 / self.steps as f32)
    }

    /// Whether this step ends a tenth of the run.
    pub fn is_milestone(&self, step: usize) -> bool {
        10 * (step + 1) / self.steps != 10 * step / self.steps
    }
}
