//! Logistic regression of results on the evaluation's features, by Adam on mini-batches.

use tabiya::Position;
use tabiya::internal::engine::tuning::{self, MATERIAL, TERMS, Trace, WEIGHT_COUNT};

use crate::samples::Sample;

/// Log-odds of scoring for each unit of evaluation.
const SLOPE: f32 = 0.006;
const BATCH: usize = 8_192;
const PEAK_RATE: f32 = 1.5;
/// The pull towards zero, which decides the weights of rare features.
const SHRINKAGE: f32 = 2e-10;
/// The pull between neighbours in the terms whose columns are steps of one quantity.
const SMOOTHING: f32 = 6e-9;
const STEPPED_TERMS: [&str; 7] =
    ["MOBILITY", "FROM_OWN_KING", "FROM_ENEMY_KING", "KING_EXPOSURE", "KING_WEAK_SQUARES", "SPACE", "KING_FROM_PAWNS"];
/// The weight of the rating lead stands after those of the features.
const RATING: usize = WEIGHT_COUNT;
const RATING_UNIT: f32 = 100.0;

/// Middlegame and endgame.
type Pair = [f32; 2];

pub struct Model(Vec<Pair>);

impl Model {
    /// Textbook material, and no other knowledge.
    fn naive() -> Model {
        let mut weights = vec![[0.0; 2]; WEIGHT_COUNT + 1];
        for (kind, value) in [100.0, 300.0, 300.0, 500.0, 900.0].into_iter().enumerate() {
            weights[MATERIAL.of(kind)] = [value; 2];
        }
        Model(weights)
    }

    /// The evaluation for White, and the factor that was applied to the sum.
    fn evaluate(&self, trace: &Trace) -> (f32, f32) {
        let mut sum = [0.0; 2];
        for &(index, count) in &trace.counts {
            let (weight, count) = (self.0[usize::from(index)], f32::from(count));
            sum = [sum[0] + weight[0] * count, sum[1] + weight[1] * count];
        }
        let blend = sum[0] * trace.phase + sum[1] * (1.0 - trace.phase);
        let scale = trace.scales[usize::from(blend < 0.0)];
        (blend * scale, scale)
    }

    /// Adds the sample's gradient, and returns its squared error.
    fn learn(&self, sample: &Sample, gradient: &mut [Pair]) -> f32 {
        let ((value, scale), lead) = (self.evaluate(&sample.trace), sample.rating_lead / RATING_UNIT);
        let expected = 1.0 / (1.0 + (-SLOPE * (value + self.0[RATING][0] * lead)).exp());
        let error = expected - sample.result;
        let slope = 2.0 * error * expected * (1.0 - expected) * SLOPE / BATCH as f32;
        let shares = [slope * scale * sample.trace.phase, slope * scale * (1.0 - sample.trace.phase)];
        for &(index, count) in &sample.trace.counts {
            let (entry, count) = (&mut gradient[usize::from(index)], f32::from(count));
            *entry = [entry[0] + shares[0] * count, entry[1] + shares[1] * count];
        }
        gradient[RATING][0] += slope * lead;
        error * error
    }

    fn regularize(&self, gradient: &mut [Pair]) {
        for term in TERMS.iter().filter(|term| term.name != MATERIAL.name) {
            let is_stepped = STEPPED_TERMS.contains(&term.name);
            for (index, stage) in (term.start..term.end()).flat_map(|index| [(index, 0), (index, 1)]) {
                gradient[index][stage] += if is_stepped { SHRINKAGE / 8.0 } else { SHRINKAGE } * self.0[index][stage];
                if is_stepped && (index - term.start) % term.columns > 0 {
                    let pull = SMOOTHING * (self.0[index][stage] - self.0[index - 1][stage]);
                    gradient[index][stage] += pull;
                    gradient[index - 1][stage] -= pull;
                }
            }
        }
    }

    /// The weights, scaled so that taking a pawn off the board changes the evaluation by 100 on average.
    pub fn in_centipawns(&self, probes: &[Position]) -> Vec<(i16, i16)> {
        let value = |position: &Position| Some(self.evaluate(&Trace::of(position)?).0);
        let gains = probes.iter().flat_map(|position| {
            let before = value(position);
            tuning::less_a_black_pawn(position).filter_map(move |less| Some(value(&less)? - before?))
        });
        let (total, count) = gains.fold((0.0, 0.0), |(total, count), gain| (total + gain, count + 1.0));
        let pawn = total / count;
        eprintln!("a pawn is worth {:.2} in log-odds", pawn * SLOPE);
        let round = |weight: f32| (weight * 100.0 / pawn).round() as i16;
        self.0[..WEIGHT_COUNT].iter().map(|&[middlegame, endgame]| (round(middlegame), round(endgame))).collect()
    }
}

pub fn fit(samples: &[Sample], epochs: usize) -> Model {
    let mut model = Model::naive();
    let (mut mean, mut variance) = (vec![0.0_f32; 2 * model.0.len()], vec![0.0_f32; 2 * model.0.len()]);
    let (mut step, steps) = (0_i32, epochs * samples.len().div_ceil(BATCH));
    for epoch in 1..=epochs {
        let mut loss = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradient = vec![[0.0; 2]; model.0.len()];
            loss += f64::from(batch.iter().map(|sample| model.learn(sample, &mut gradient)).sum::<f32>());
            model.regularize(&mut gradient);
            step += 1;
            let rate = PEAK_RATE * (1.0 - step as f32 / steps as f32).powi(2);
            let unbiased = rate * (1.0 - 0.999_f32.powi(step)).sqrt() / (1.0 - 0.9_f32.powi(step));
            for (index, (weight, slope)) in model.0.iter_mut().flatten().zip(gradient.iter().flatten()).enumerate() {
                mean[index] += 0.1 * (slope - mean[index]);
                variance[index] += 0.001 * (slope * slope - variance[index]);
                *weight -= unbiased * mean[index] / (variance[index].sqrt() + 1e-10);
            }
        }
        eprintln!("epoch {epoch}: mean squared error {:.6}", loss / samples.len() as f64);
    }
    model
}
