//! One transformer block, with the layer norms after the residual sums, as in BERT.

use burn::nn::{LayerNorm, LayerNormConfig};
use burn::prelude::{Backend, Module, Tensor};

use super::Config;
use super::steps::{AttentionWeights, Dense, Dropout, Gelu, Reordering};

#[derive(Module, Debug)]
pub struct Block<B: Backend> {
    query: Dense<B>,
    key: Dense<B>,
    value: Dense<B>,
    mix: Dense<B>,
    attention_norm: LayerNorm<B>,
    widen: Dense<B>,
    narrow: Dense<B>,
    output_norm: LayerNorm<B>,
    dropout: f64,
    heads: usize,
}

pub fn norm<B: Backend>(config: &Config, device: &B::Device) -> LayerNorm<B> {
    LayerNormConfig::new(config.width).with_epsilon(config.epsilon).init(device)
}

impl<B: Backend> Block<B> {
    pub fn new(config: &Config, dropout: f64, device: &B::Device) -> Self {
        let square = || Dense::new(config.width, config.width, device);
        Block {
            query: square(),
            key: square(),
            value: square(),
            mix: square(),
            attention_norm: norm(config, device),
            widen: Dense::new(config.width, config.inner_width, device),
            narrow: Dense::new(config.inner_width, config.width, device),
            output_norm: norm(config, device),
            dropout,
            heads: config.heads,
        }
    }

    /// The new vectors of the `wanted` tokens, which attend to `all`. Both have a row for each token, sequence after
    /// sequence, which makes each layer one large matrix product. `padding` is added to the attention scores.
    pub fn forward(&self, wanted: Tensor<B, 2>, all: Tensor<B, 2>, padding: Tensor<B, 4>) -> Tensor<B, 2> {
        let ([count, ..], [rows, width]) = (padding.dims(), wanted.dims());
        let head_width = width / self.heads;
        let by_head = |tokens: Tensor<B, 2>| {
            let length = tokens.dims()[0] / count;
            Reordering::of(tokens.reshape([count, length, self.heads, head_width])).swap_dims(1, 2)
        };
        let queries = by_head(self.query.forward(wanted.clone()));
        let scores = queries.matmul(by_head(self.key.forward(all.clone())).swap_dims(2, 3));
        let weights = AttentionWeights::of(scores, (head_width as f32).sqrt().recip(), padding);
        let attended = Dropout::of(weights, self.dropout).matmul(by_head(self.value.forward(all)));
        let mixed = self.mix.forward(Reordering::of(attended.swap_dims(1, 2)).reshape([rows, width]));
        let hidden = self.attention_norm.forward(Dropout::of(mixed, self.dropout) + wanted);
        let change = self.narrow.forward(Gelu::of(self.widen.forward(hidden.clone())));
        self.output_norm.forward(Dropout::of(change, self.dropout) + hidden)
    }
}
