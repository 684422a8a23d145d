//! Fits the cell scorer to the statements that have evidence.

use burn::prelude::Backend;
use fastrand::Rng;
use veritab_core::model::{CellScorer, Committee};

use super::corpus::{Part, Sample};
use super::validation::beliefs;

const MOST_STATEMENTS: usize = 8000;
const PASSES: usize = 6;
const RATE: f32 = 0.05;
/// The ranker has seen these statements, and does worse on new ones. So it is made to err on this share of them.
const MISRANKED: f32 = 0.25;

pub fn fit<B: Backend>(network: &Committee<B>, parts: &[Part], device: &B::Device) -> CellScorer {
    let samples = parts.iter().flat_map(|part| &part.training).filter(|sample| sample.cells.is_some());
    let samples: Vec<&Sample> = samples.take(MOST_STATEMENTS).collect();
    let mut ranked: Vec<_> = samples.iter().zip(beliefs(network, &samples, device)).collect();
    let (mut scorer, mut rng) = (CellScorer::default(), Rng::with_seed(0));
    for pass in 1..=PASSES {
        rng.shuffle(&mut ranked);
        for (sample, beliefs) in &ranked {
            let Some((facts, relevant)) = &sample.cells else { continue };
            let mut beliefs = beliefs.clone();
            if rng.f32() < MISRANKED {
                rng.shuffle(&mut beliefs);
            }
            for (cell, features) in facts.features(&beliefs) {
                let chance = 1.0 / (1.0 + (-scorer.score(&features)).exp());
                let error = f32::from(relevant.contains(&cell)) - chance;
                for feature in features {
                    *scorer.0.entry(feature).or_default() += error * RATE / pass as f32;
                }
            }
        }
    }
    scorer
}
