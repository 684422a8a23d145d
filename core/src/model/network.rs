//! The ranker and the three-way head.
//!
//! A few convolutions read the words, and `base` adds the pretrained encoder's vectors.
//! The ranker scores each reading from its features, from how well
//! each word suits its role, and from the words that it leaves out; it is never shown whether a reading is true.
//! The head then gives each reading a vote from how it came out, and weighs the votes by the ranker's belief. Words
//! that a reading leaves out can make it vote for unknown, but never for entailed over refuted.

use burn::nn::{Embedding, EmbeddingConfig, Initializer, Linear, LinearConfig};
use burn::prelude::*;
use burn::tensor::activation::{relu, softmax};
use serde::{Deserialize, Serialize};

use super::batch::{Batch, REACHES};
use super::{Vocabularies, roles};

/// How far the search's own rating of a reading counts, beside what the ranker has learnt.
const PRIOR_WEIGHT: f32 = 1.5;
/// Hundreds of dense inputs would otherwise learn far faster than the features, and learn by heart.
const CONTEXT_WEIGHT: f32 = 0.03;
/// Bounds the weight of a vote, so that an unlikely reading cannot outvote a likely one.
const MAX_LOG_WEIGHT: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    pub word: usize,
    pub reading: usize,
    pub head: usize,
    /// The width of the pretrained encoder's vectors, or 0 for `lite`.
    pub context: usize,
    /// How many networks there are.
    pub members: usize,
}

#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    words: Embedding<B>,
    context: Option<Linear<B>>,
    layers: Vec<Linear<B>>,
    roles: Linear<B>,
    unused: Linear<B>,
    operators: Linear<B>,
    features: Embedding<B>,
    reading: Linear<B>,
    score: Linear<B>,
    outcomes: Embedding<B>,
    outcome: Linear<B>,
    left_over: Linear<B>,
    verdict: Linear<B>,
    weight: Linear<B>,
    doubt: Linear<B>,
    unknown: Linear<B>,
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
        let Sizes { word, reading, head, context, .. } = sizes;
        Network {
            words: table(vocabularies.words.rows(), word, 0.05),
            context: (context > 0).then(|| linear(context, word)),
            layers: REACHES.iter().map(|_| linear(3 * word, word)).collect(),
            roles: linear(word, roles::COUNT),
            unused: linear(word, reading),
            operators: linear(word, reading),
            features: table(vocabularies.readings.rows(), reading, 0.02),
            reading: linear(reading, 2 * reading),
            score: linear(2 * reading, 1),
            outcomes: table(vocabularies.outcomes.rows(), reading, 0.05),
            outcome: linear(reading, reading),
            left_over: linear(word, reading),
            verdict: linear(reading, 3),
            weight: linear(reading, 1),
            doubt: linear(2 * reading, head),
            unknown: linear(head, 1),
        }
    }

    pub fn forward(&self, batch: &Batch<B>) -> Judgement<B> {
        let [count, length, width] = batch.shape;
        let mut words = batch.words.sum(self.words.weight.val());
        for (layer, window) in self.layers.iter().zip(&batch.windows) {
            let context = words.clone().select(0, window.clone()).reshape([(count * length) as i32, -1]);
            words = words + relu(layer.forward(context));
        }
        // The encoder's vectors help only to choose a reading. Given to the head, they teach it a writer's style.
        let read = match self.context.as_ref().zip(batch.context.clone()) {
            Some((layer, vectors)) => words.clone() + layer.forward(vectors) * CONTEXT_WEIGHT,
            None => words.clone(),
        };
        let by_statement = |rows: Tensor<B, 2>| {
            let [all, size] = rows.dims();
            rows.reshape([count, all / count, size])
        };
        let pooled = |mask: &Tensor<B, 3>, words: Tensor<B, 2>| {
            mask.clone().matmul(by_statement(words)).reshape([(count * width) as i32, -1])
        };

        let features = batch.features.sum(self.features.weight.val());
        let unused = pooled(&batch.unused, self.unused.forward(words.clone()));
        let operators = pooled(&batch.operators, self.operators.forward(read.clone()));
        let readings = relu(self.reading.forward(features.clone() + unused * 0.3 + operators * 0.5));
        let suitability = by_statement(self.roles.forward(read).gather(1, batch.roles.clone())).sum_dim(1);
        let scores = self.score.forward(readings).reshape([count, width]) + suitability.reshape([count, width]);
        let beliefs = softmax(scores + batch.priors.clone() * PRIOR_WEIGHT, 1);

        let outcomes = relu(self.outcome.forward(features) + batch.outcomes.sum(self.outcomes.weight.val()));
        let left_over = (pooled(&batch.unused, relu(self.left_over.forward(words))) + 1.0).log();
        let doubt = self.unknown.forward(relu(self.doubt.forward(Tensor::cat(vec![outcomes.clone(), left_over], 1))));
        let weights = (self.weight.forward(outcomes.clone()).tanh() * MAX_LOG_WEIGHT).exp();
        let votes =
            self.verdict.forward(outcomes) + Tensor::cat(vec![doubt.zeros_like(), doubt.zeros_like(), doubt], 1);
        let votes = softmax(votes, 1) * weights;
        let verdicts = beliefs.clone().reshape([count, 1, width]).matmul(by_statement(votes)).reshape([count, 3]);
        Judgement { beliefs, logits: (verdicts + 1e-6).log() }
    }
}
