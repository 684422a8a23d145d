//! What training minimises: the ranker's marginal likelihood, and the head's cross-entropy.

use burn::prelude::*;
use burn::tensor::TensorData;
use burn::tensor::activation::log_softmax;
use veritab_core::Verdict;
use veritab_core::model::{Judgement, Truth};

use super::corpus::{Labels, Sample};

/// A set with no unknowns says little of how common they are, so it hardly trains that probability.
const TWO_WAY_KNOWN_WEIGHT: f32 = 0.2;
/// Passing a false statement is the worst error, so statements that must not pass count for more.
const MUST_NOT_PASS_WEIGHT: f32 = 1.15;

/// How likely a label is if a candidate is what the statement means. "None of these" does a little worse than a
/// coin, so that a reading wins whenever it predicts the label at all.
fn likelihood(truth: Option<Truth>, label: Verdict, labels: Labels) -> f32 {
    match (truth, label) {
        (Some(Truth::True), Verdict::Entailed) | (Some(Truth::False), Verdict::Refuted) => 1.0,
        (Some(Truth::Undefined), Verdict::Unknown) => 1.0,
        (Some(Truth::Undefined), Verdict::Refuted) if labels == Labels::TwoWay => 0.6,
        (Some(_), Verdict::Unknown) => 0.2,
        (Some(_), _) => 0.03,
        (None, Verdict::Unknown) => 0.6,
        (None, _) if labels == Labels::AllTrue => 0.1,
        (None, _) => 0.3,
    }
}

pub fn of<B: Backend>(Judgement { beliefs, logits }: Judgement<B>, samples: &[&Sample]) -> Tensor<B, 1> {
    let ([count, width], device) = (beliefs.dims(), beliefs.device());
    let matrix = |values: Vec<f32>, columns: usize| {
        Tensor::<B, 2>::from_data(TensorData::new(values, [count, columns]), &device)
    };
    let likelihoods = samples.iter().flat_map(|sample| {
        let candidates =
            sample.example.candidates.iter().map(|found| likelihood(found.truth, sample.label, sample.labels));
        candidates.chain(std::iter::repeat(0.0)).take(width)
    });
    let ranking = (beliefs * matrix(likelihoods.collect(), width)).sum_dim(1).log();

    let targets = |classes: usize, weight: fn(Labels) -> f32| {
        let row = |sample: &&Sample| {
            let weight =
                weight(sample.labels) * if sample.label == Verdict::Entailed { 1.0 } else { MUST_NOT_PASS_WEIGHT };
            Verdict::ALL.map(|verdict| if verdict == sample.label { weight } else { 0.0 }).into_iter().take(classes)
        };
        matrix(samples.iter().flat_map(row).collect(), classes)
    };
    let three_way = targets(3, |labels| [0.0, TWO_WAY_KNOWN_WEIGHT, 1.0][labels as usize]);
    let two_way = targets(2, |labels| [0.0, 1.0 - TWO_WAY_KNOWN_WEIGHT, 0.0][labels as usize]);
    let deciding =
        (log_softmax(logits.clone(), 1) * three_way).sum() + (log_softmax(logits.narrow(1, 0, 2), 1) * two_way).sum();
    -(ranking.sum() + deciding) / count as f32
}
