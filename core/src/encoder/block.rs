//! One transformer block, with the layer norms after the residual sums, as in BERT.

use burn::nn::{Dropout, DropoutConfig, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Module, Tensor};
use burn::tensor::activation::{gelu, softmax};

use super::Config;

#[derive(Module, Debug)]
pub struct Block<B: Backend> {
    query: Linear<B>,
    key: Linear<B>,
    value: Linear<B>,
    mix: Linear<B>,
    attention_norm: LayerNorm<B>,
    widen: Linear<B>,
    narrow: Linear<B>,
    output_norm: LayerNorm<B>,
    dropout: Dropout,
    heads: usize,
}

pub fn norm<B: Backend>(config: &Config, device: &B::Device) -> LayerNorm<B> {
    LayerNormConfig::new(config.width).with_epsilon(config.epsilon).init(device)
}

impl<B: Backend> Block<B> {
    pub fn new(config: &Config, dropout: f64, device: &B::Device) -> Self {
        let square = || LinearConfig::new(config.width, config.width).init(device);
        Block {
            query: square(),
            key: square(),
            value: square(),
            mix: square(),
            attention_norm: norm(config, device),
            widen: LinearConfig::new(config.width, config.inner_width).init(device),
            narrow: LinearConfig::new(config.inner_width, config.width).init(device),
            output_norm: norm(config, device),
            dropout: DropoutConfig::new(dropout).init(),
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
            tokens.reshape([count, length, self.heads, head_width]).swap_dims(1, 2)
        };
        let queries = by_head(self.query.forward(wanted.clone()) / (head_width as f32).sqrt());
        let scores = queries.matmul(by_head(self.key.forward(all.clone())).swap_dims(2, 3)) + padding;
        let attended = self.dropout.forward(softmax(scores, 3)).matmul(by_head(self.value.forward(all)));
        let mixed = self.mix.forward(attended.swap_dims(1, 2).reshape([rows, width]));
        let hidden = self.attention_norm.forward(wanted + self.dropout.forward(mixed));
        let change = self.narrow.forward(gelu(self.widen.forward(hidden.clone())));
        self.output_norm.forward(hidden + self.dropout.forward(change))
    }
}
