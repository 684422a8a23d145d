//! TMLab SRPOL's deeply regularised residual network (DRR NN).

use burn::nn::{LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Module, Tensor};
use burn::tensor::activation::relu;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sizes {
    pub inputs: usize,
    pub width: u16,
    pub blocks: u8,
}

#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    projection: Linear<B>,
    blocks: Vec<Block<B>>,
    output: Linear<B>,
}

#[derive(Module, Debug)]
struct Block<B: Backend> {
    dense: Linear<B>,
    norm: LayerNorm<B>,
}

impl<B: Backend> Network<B> {
    pub fn new(sizes: Sizes, device: &B::Device) -> Self {
        let width = sizes.width.into();
        let dense = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        let block = |_| Block { dense: dense(width, width), norm: LayerNormConfig::new(width).init(device) };
        Network {
            projection: dense(sizes.inputs, width),
            blocks: (0..sizes.blocks).map(block).collect(),
            output: dense(width, 3),
        }
    }

    /// `[rows, 3]`, before the softmax. `dropout` follows each block. The caller brings it, because burn's own draws
    /// from one generator, and networks that train side by side would not be repeatable.
    pub fn scores(&self, rows: Tensor<B, 2>, mut dropout: impl FnMut(Tensor<B, 2>) -> Tensor<B, 2>) -> Tensor<B, 2> {
        let through = |hidden: Tensor<B, 2>, block: &Block<B>| {
            dropout(block.norm.forward(relu(block.dense.forward(hidden.clone())) + hidden))
        };
        self.output.forward(self.blocks.iter().fold(self.projection.forward(rows), through))
    }
}
