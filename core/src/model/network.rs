//! The ranker and the three-way head.
//!
//! A small convolutional encoder reads the words. The ranker scores each reading from its features, from how well
//! each word suits its role, and from the words that it leaves out; it is never shown whether a reading is true.
//! The head then sees where the ranker's belief fell (on true, false or undefined readings, or on none) and decides.

use burn::nn::{Embedding, EmbeddingConfig, Initializer, Linear, LinearConfig};
use burn::prelude::*;
use burn::tensor::activation::{relu, softmax};
use serde::{Deserialize, Serialize};

use super::batch::{Batch, REACHES, TRUTHS};
use super::{Vocabularies, roles};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    pub word: usize,
    pub reading: usize,
    pub head: usize,
}

#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    words: Embedding<B>,
    encoder: Vec<Linear<B>>,
    roles: Linear<B>,
    unused: Linear<B>,
    operators: Linear<B>,
    features: Embedding<B>,
    reading: Linear<B>,
    score: Linear<B>,
    outcomes: Embedding<B>,
    outcome: Linear<B>,
    left_over: Linear<B>,
    head: Linear<B>,
    verdict: Linear<B>,
}

pub struct Judgement<B: Backend> {
    /// `[statements, candidates]`: the ranker's belief in each reading.
    pub beliefs: Tensor<B, 2>,
    /// `[statements, 3]`, in the order of `Verdict::ALL`.
    pub logits: Tensor<B, 2>,
}

impl<B: Backend> Network<B> {
    pub fn new(sizes: Sizes, vocabularies: &Vocabularies, device: &B::Device) -> Self {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        let table = |rows: usize, width, std| {
            EmbeddingConfig::new(rows.max(1), width)
                .with_initializer(Initializer::Normal { mean: 0.0, std })
                .init(device)
        };
        let Sizes { word, reading, head } = sizes;
        Network {
            words: table(vocabularies.words.rows(), word, 0.05),
            encoder: REACHES.iter().map(|_| linear(3 * word, word)).collect(),
            roles: linear(word, roles::COUNT),
            unused: linear(word, reading),
            operators: linear(word, reading),
            features: table(vocabularies.readings.rows(), reading, 0.02),
            reading: linear(reading, 2 * reading),
            score: linear(2 * reading, 1),
            outcomes: table(vocabularies.outcomes.rows(), reading, 0.05),
            outcome: linear(2 * reading, reading),
            left_over: linear(word, reading),
            head: linear(TRUTHS * (reading + 2) + reading, head),
            verdict: linear(head, 3),
        }
    }

    pub fn forward(&self, batch: &Batch<B>) -> Judgement<B> {
        let [count, length, width] = batch.shape;
        let mut words = batch.words.sum(self.words.weight.val());
        for (layer, window) in self.encoder.iter().zip(&batch.windows) {
            let context = words.clone().select(0, window.clone()).reshape([(count * length) as i32, -1]);
            words = words + relu(layer.forward(context));
        }
        let by_statement = |rows: Tensor<B, 2>| {
            let [all, size] = rows.dims();
            rows.reshape([count, all / count, size])
        };
        let pooled =
            |mask: &Tensor<B, 3>, layer: &Linear<B>| mask.clone().matmul(by_statement(layer.forward(words.clone())));

        let context = pooled(&batch.unused, &self.unused) * 0.3 + pooled(&batch.operators, &self.operators) * 0.5;
        let readings = batch.features.sum(self.features.weight.val()) + context.reshape([(count * width) as i32, -1]);
        let readings = relu(self.reading.forward(readings));
        let suitability = by_statement(self.roles.forward(words.clone()).gather(1, batch.roles.clone())).sum_dim(1);
        let scores = self.score.forward(readings.clone()).reshape([count, width]) + suitability.reshape([count, width]);
        let beliefs = softmax(scores + batch.exclusion.clone(), 1);

        let outcomes = relu(self.outcome.forward(readings) + batch.outcomes.sum(self.outcomes.weight.val()));
        let spread = beliefs.clone().reshape([count, 1, width]);
        let by_truth = batch.truths.clone() * spread.clone();
        let masses = by_truth.clone().sum_dim(2);
        let typical = by_truth.matmul(by_statement(outcomes)) / (masses.clone() + 0.1);
        let left_over = spread.matmul(batch.unused.clone()).matmul(by_statement(relu(self.left_over.forward(words))));
        let inputs = [typical, masses.clone() * 3.0, (masses + 0.01).log() * 0.5, (left_over + 1.0).log()];
        let inputs = Tensor::cat(inputs.into_iter().map(|part| part.reshape([count as i32, -1])).collect(), 1);
        Judgement { beliefs, logits: self.verdict.forward(relu(self.head.forward(inputs))) }
    }
}
