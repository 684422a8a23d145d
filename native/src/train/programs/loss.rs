//! What training minimises: the ranker's marginal likelihood, and the head's cross-entropy.

use burn::prelude::*;
use burn::tensor::TensorData;
use burn::tensor::activation::log_softmax;
use veritab_core::Verdict;
use veritab_core::model::{Judgement, Truth};

use super::corpus::{Labels, Sample};

/// Passing a false statement is the worst error, so statements that must not pass count for more.
const MUST_NOT_PASS_WEIGHT: f32 = 1.15;

/// What a reading counts for when another is known to be the meaning.
const UNFAITHFUL: f32 = 0.2;

/// How likely a label is if a candidate is what the statement means. "None of these" does a little worse than a
/// coin, so that a reading wins whenever it predicts the label at all.
fn likelihood(truth: Option<Truth>, label: Verdict, labels: Labels) -> f32 {
    match (truth, label) {
        (Some(Truth::True), Verdict::Entailed) | (Some(Truth::False), Verdict::Refuted) => 1.0,
        (Some(Truth::Undefined), Verdict::Unknown) => 1.0,
        (Some(Truth::Undefined), Verdict::Refuted) if labels == Labels::TwoWay => 0.6,
        (Some(_), Verdict::Unknown) => 0.2,
        (Some(_), _) => 0.03,
        (None, Verdict::Unknown) => 0.8,
        (None, _) if labels == Labels::AllTrue => 0.1,
        (None, _) if labels == Labels::ThreeWay => 0.25,
        (None, _) => 0.35,
    }
}

/// How far a label trains the three-way verdict, and how far only the choice between entailed and refuted. A set with
/// no unknowns calls a statement entailed or refuted even when it speaks of much that the table lacks.
fn weights(sample: &Sample) -> [f32; 2] {
    match sample.labels {
        Labels::AllTrue => [0.0, 0.0],
        // Such a set calls a statement refuted when a cell that it needs is blank.
        Labels::TwoWay if sample.example.candidates[0].truth == Some(Truth::Undefined) => [0.0, 1.0],
        Labels::TwoWay => {
            let known = *[0.7, 0.35, 0.14, 0.07].get(sample.example.strangers).unwrap_or(&0.02);
            [known, 1.0 - known]
        }
        Labels::ThreeWay => [1.0, 0.0],
    }
}

pub fn of<B: Backend>(Judgement { beliefs, logits }: Judgement<B>, samples: &[&Sample]) -> Tensor<B, 1> {
    let ([count, width], device) = (beliefs.dims(), beliefs.device());
    let matrix = |values: Vec<f32>, columns: usize| {
        Tensor::<B, 2>::from_data(TensorData::new(values, [count, columns]), &device)
    };
    let likelihoods = samples.iter().flat_map(|sample| {
        let faithful = sample.faithful.as_ref().filter(|faithful| faithful.contains(&true));
        let candidates = sample.example.candidates.iter().enumerate().map(move |(at, found)| {
            match faithful.map(|faithful| faithful.get(at) == Some(&true)) {
                Some(true) if sample.labels == Labels::AllTrue => 1.0,
                Some(false) => UNFAITHFUL * likelihood(found.truth, sample.label, sample.labels),
                _ => likelihood(found.truth, sample.label, sample.labels),
            }
        });
        candidates.chain(std::iter::repeat(0.0)).take(width)
    });
    let ranking = (beliefs * matrix(likelihoods.collect(), width)).sum_dim(1).log();

    let targets = |classes: usize, weight: fn(&Sample) -> f32| {
        let row = |sample: &&Sample| {
            let weight = weight(sample) * if sample.label == Verdict::Entailed { 1.0 } else { MUST_NOT_PASS_WEIGHT };
            Verdict::ALL.map(|verdict| if verdict == sample.label { weight } else { 0.0 }).into_iter().take(classes)
        };
        matrix(samples.iter().flat_map(row).collect(), classes)
    };
    let three_way = targets(3, |sample| weights(sample)[0]);
    let two_way = targets(2, |sample| weights(sample)[1]);
    let deciding =
        (log_softmax(logits.clone(), 1) * three_way).sum() + (log_softmax(logits.narrow(1, 0, 2), 1) * two_way).sum();
    -(ranking.sum() + deciding) / count as f32
}
