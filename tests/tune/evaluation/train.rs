//! Fits the network to the labelled positions, on one core. The same shards give the same network.
//!
//! Each position is evaluated with the inputs' weights as the program will have them, rounded to bytes, so the fit
//! makes up for the rounding.

use std::fs;
use std::path::Path;

use tabiya::internal::engine::tuning::network::{self, INPUTS, INPUTS_IN_A_ZONE, Perspective, STAGES, SUM_UNIT, WIDTH};

use super::sample::Sample;
use crate::Outcome;
use crate::adam::{Adam, Schedule};
use crate::table::Table;

const BATCH: usize = 8_192;
const PEAK_RATE: f32 = 0.0012;
/// The label's centipawns that make an output of 1.0. Errors are weighed on a logistic curve of the output.
const LABEL_UNIT: f32 = 200.0;
/// The weight of the game's result in the target, where there is one.
const RESULT_WEIGHT: f32 = 0.15;
/// The weight of the plain error beside that on the curve, which alone would not tell one won position from another.
const PLAIN_WEIGHT: f32 = 0.000_3;

type Row = [f32; WIDTH];

/// The weights, or a slope for each.
struct Weights {
    inputs: Table<f32, WIDTH>,
    biases: Row,
    /// For each stage, the mover's and then the other side's.
    outputs: Table<f32, WIDTH>,
    output_biases: [f32; STAGES],
}

impl Weights {
    fn zero() -> Weights {
        let rows = Table::zero;
        Weights { inputs: rows(INPUTS), biases: [0.0; WIDTH], outputs: rows(2 * STAGES), output_biases: [0.0; STAGES] }
    }

    /// Every zone and every stage starts alike.
    fn random(dice: &mut fastrand::Rng) -> Weights {
        let mut row = |size: f32| -> Row { std::array::from_fn(|_| (2.0 * dice.f32() - 1.0) * size) };
        let zone: Vec<Row> = (0..INPUTS_IN_A_ZONE).map(|_| row(0.08)).collect();
        let outputs = Table::of(&[row(0.05), row(0.05)].repeat(STAGES));
        Weights {
            inputs: Table::of(&zone.repeat(network::KING_ZONES)),
            biases: [0.1; WIDTH],
            outputs,
            ..Weights::zero()
        }
    }
}

struct Trainer {
    weights: Weights,
    slopes: Weights,
    rounded_inputs: Table<i8, WIDTH>,
    rounded_biases: [i16; WIDTH],
    /// For the inputs, for what an input has in common across the zones, and for the three smaller parts.
    optimisers: [Adam; 5],
}

/// The inputs that a sample switches on in one view.
struct Active {
    inputs: [u16; 32],
    count: usize,
}

/// The mover's view and the other side's.
fn views(sample: &Sample) -> [Perspective; 2] {
    let mut kings = [0; 12];
    sample.pieces().for_each(|(piece, square)| kings[piece] = square);
    [Perspective::new(kings[5], 0), Perspective::new(kings[11], 56)]
}

fn active_inputs(sample: &Sample) -> [Active; 2] {
    let [ours, theirs] = views(sample);
    let mut views = [const { Active { inputs: [0; 32], count: 0 } }; 2];
    for (at, (piece, square)) in sample.pieces().enumerate() {
        views[0].inputs[at] = ours.input(piece, square) as u16;
        views[1].inputs[at] = theirs.input(if piece < 6 { piece + 6 } else { piece - 6 }, square) as u16;
        (views[0].count, views[1].count) = (at + 1, at + 1);
    }
    views
}

fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

impl Trainer {
    fn new(weights: Weights) -> Trainer {
        let sizes = [INPUTS * WIDTH, INPUTS_IN_A_ZONE * WIDTH, WIDTH, 2 * STAGES * WIDTH, STAGES];
        let (rounded_inputs, rounded_biases) = (Table::zero(INPUTS), [0; WIDTH]);
        let mut trainer = Trainer {
            weights,
            slopes: Weights::zero(),
            rounded_inputs,
            rounded_biases,
            optimisers: sizes.map(Adam::new),
        };
        trainer.round();
        trainer
    }

    fn round(&mut self) {
        let unit = f32::from(SUM_UNIT);
        let weights = self.weights.inputs.as_flattened_mut();
        for (rounded, weight) in self.rounded_inputs.as_flattened_mut().iter_mut().zip(weights) {
            *weight = weight.clamp(-1.0, 1.0);
            // Adding this leaves the nearest integer in the low bits, and vectorises where `round` and `as` do not.
            *rounded = (*weight * unit + 12_582_912.0).to_bits() as i8;
        }
        self.rounded_biases = self.weights.biases.map(|bias| (bias * unit).round() as i16);
    }

    /// The sample's squared error on the curve. With `learns`, its slopes are added to the batch's.
    fn visit(&mut self, sample: &Sample, learns: bool) -> f32 {
        let views = active_inputs(sample);
        let stage = network::stage(views[0].count);
        let (mut clipped, mut lanes) = ([[0.0; WIDTH]; 2], [0.0; 64]);
        for (side, view) in views.iter().enumerate() {
            let mut sums = self.rounded_biases;
            for &input in &view.inputs[..view.count] {
                let row = &self.rounded_inputs[usize::from(input)];
                (0..WIDTH).for_each(|at| sums[at] += i16::from(row[at]));
            }
            let weights = &self.weights.outputs[2 * stage + side];
            (0..WIDTH).for_each(|at| clipped[side][at] = f32::from(sums[at].clamp(0, SUM_UNIT)) * (1.0 / 127.0));
            for (values, weights) in clipped[side].as_chunks::<64>().0.iter().zip(weights.as_chunks::<64>().0) {
                (0..64).for_each(|at| lanes[at] += values[at] * values[at] * weights[at]);
            }
        }
        let quarters: [f32; 16] =
            std::array::from_fn(|at| lanes[at] + lanes[at + 16] + lanes[at + 32] + lanes[at + 48]);
        let output = quarters.iter().sum::<f32>() + self.weights.output_biases[stage];

        let label = (sample.score() / LABEL_UNIT).clamp(-10.0, 10.0);
        let target = sample
            .result()
            .map_or(logistic(label), |result| (1.0 - RESULT_WEIGHT) * logistic(label) + RESULT_WEIGHT * result);
        let predicted = logistic(output);
        let error = predicted - target;
        if learns {
            // The loss is the error to the power of 2.5, which minds the large ones more.
            let on_curve = error * error.abs().sqrt() * 5.0 * predicted * (1.0 - predicted);
            let slope = on_curve + PLAIN_WEIGHT * (output - label).clamp(-2.0, 2.0);
            self.add_slopes(&views, &clipped, stage, slope);
        }
        (predicted - logistic(label)).powi(2)
    }

    fn add_slopes(&mut self, views: &[Active; 2], clipped: &[Row; 2], stage: usize, slope: f32) {
        self.slopes.output_biases[stage] += slope;
        for (side, (view, values)) in views.iter().zip(clipped).enumerate() {
            let (weights, slopes) =
                (&self.weights.outputs[2 * stage + side], &mut self.slopes.outputs[2 * stage + side]);
            let mut of_sums = [0.0; WIDTH];
            for at in 0..WIDTH {
                slopes[at] += slope * values[at] * values[at];
                of_sums[at] = if values[at] < 0.999 { 2.0 * slope * values[at] * weights[at] } else { 0.0 };
                self.slopes.biases[at] += of_sums[at];
            }
            for &input in &view.inputs[..view.count] {
                let row = &mut self.slopes.inputs[usize::from(input)];
                (0..WIDTH).for_each(|at| row[at] += of_sums[at]);
            }
        }
    }

    /// Steps against the batch's slopes, and clears them.
    fn step(&mut self, rate: f32) {
        let (weights, slopes) = (&mut self.weights, &mut self.slopes);
        let [inputs, common, biases, outputs, output_biases] = &mut self.optimisers;
        // What is learned of a piece on a square with the king in one zone mostly holds in the others.
        let zone = INPUTS_IN_A_ZONE * WIDTH;
        let (mut common_slopes, mut common_step) = (vec![0.0; zone], vec![0.0; zone]);
        for slopes in slopes.inputs.as_flattened().chunks(zone) {
            common_slopes.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
        }
        common.step(&mut common_step, &mut common_slopes, rate);
        for weights in weights.inputs.as_flattened_mut().chunks_mut(zone) {
            weights.iter_mut().zip(&common_step).for_each(|(weight, step)| *weight += step);
        }
        inputs.step(weights.inputs.as_flattened_mut(), slopes.inputs.as_flattened_mut(), rate / 2.0);
        biases.step(&mut weights.biases, &mut slopes.biases, rate);
        outputs.step(weights.outputs.as_flattened_mut(), slopes.outputs.as_flattened_mut(), rate);
        output_biases.step(&mut weights.output_biases, &mut slopes.output_biases, rate);
        weights.outputs.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-1.99, 1.99));
        self.round();
    }

    /// In the order that `network.rs` reads.
    fn to_file(&self) -> Vec<u8> {
        let scaled =
            |weights: &[f32], unit: f32| weights.iter().map(|it| (it * unit).round() as i16).collect::<Vec<_>>();
        let outputs = scaled(self.weights.outputs.as_flattened(), network::OUTPUT_UNIT.into());
        let output_biases = scaled(&self.weights.output_biases, network::OUTPUT_CENTIPAWNS as f32);
        let small = [&self.rounded_biases[..], &outputs, &output_biases].concat();
        let rows = self.rounded_inputs.as_flattened().iter().map(|&weight| weight as u8);
        rows.chain(small.into_iter().flat_map(i16::to_le_bytes)).collect()
    }
}

/// The samples to learn from, and those kept back: the start of each shard, which is whole games.
fn read_shards(folder: &Path) -> Outcome<(Vec<Sample>, Vec<Sample>)> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
    paths.sort();
    let (mut taught, mut kept) = (Vec::new(), Vec::new());
    for path in paths {
        let bytes = fs::read(path)?;
        let samples = bytes.as_chunks().0;
        let (first, rest) = samples.split_at(samples.len() / 250);
        kept.extend(first.iter().map(|&bytes| Sample(bytes)));
        taught.extend(rest.iter().map(|&bytes| Sample(bytes)));
    }
    if taught.len() < BATCH {
        return Err(format!("{} holds too few labelled positions", folder.display()).into());
    }
    Ok((taught, kept))
}

/// Shows the network `visits` positions, going through the shards as often as that takes.
pub fn run(shards: &Path, visits: usize, output: &Path) -> Outcome {
    let (mut samples, kept) = read_shards(shards)?;
    eprintln!("{} positions to learn from, {} kept back", samples.len(), kept.len());
    let mut dice = fastrand::Rng::with_seed(1);
    let mut trainer = Trainer::new(Weights::random(&mut dice));
    let (steps, batches) = (visits / BATCH, samples.len() / BATCH);
    let (schedule, mut taught_error) = (Schedule { peak: PEAK_RATE, steps }, 0.0);
    for step in 0..steps {
        if step % batches == 0 {
            dice.shuffle(&mut samples);
        }
        let batch = &mut samples[step % batches * BATCH..][..BATCH];
        // Positions with the kings in the same zones use the same rows, which then stay in the cache.
        batch.sort_by_cached_key(|sample| views(sample).map(|view| view.input(0, 0) / INPUTS_IN_A_ZONE));
        let error = batch.iter().map(|sample| trainer.visit(sample, true)).sum::<f32>() / BATCH as f32;
        taught_error += (error - taught_error) / 100.0;
        trainer.step(schedule.rate(step));
        if schedule.is_milestone(step) {
            let kept_error = kept.iter().map(|sample| f64::from(trainer.visit(sample, false))).sum::<f64>();
            let kept_error = kept_error / kept.len() as f64;
            eprintln!(
                "{:3}%: mean squared error {taught_error:.6}, {kept_error:.6} kept back",
                100 * (step + 1) / steps
            );
            fs::write(output, trainer.to_file())?;
        }
    }
    Ok(())
}
