//! The embeddings and the stack of blocks.

use burn::nn::{Embedding, EmbeddingConfig, LayerNorm};
use burn::prelude::{Backend, Module, Tensor};

use super::batch::Batch;
use super::block::{Block, norm};
use super::steps::{self, Dropout};
use super::{Config, Sequence};

/// An attention score that leaves no weight.
const IGNORED: f32 = -1e9;

/// Each method takes at least one sequence, and none that is empty.
#[derive(Module, Debug)]
pub struct Encoder<B: Backend> {
    words: Embedding<B>,
    positions: Embedding<B>,
    types: Vec<Embedding<B>>,
    norm: LayerNorm<B>,
    dropout: f64,
    blocks: Vec<Block<B>>,
    positions_per_cell: bool,
}

impl<B: Backend> Encoder<B> {
    /// `dropout` applies only on a backend that trains.
    pub fn new(config: &Config, dropout: f64, device: &B::Device) -> Self {
        let table = |&rows: &usize| EmbeddingConfig::new(rows, config.width).init(device);
        Encoder {
            words: table(&config.words),
            positions: table(&config.positions),
            types: config.types.iter().map(table).collect(),
            norm: norm(config, device),
            dropout,
            blocks: (0..config.layers).map(|_| Block::new(config, dropout, device)).collect(),
            positions_per_cell: config.positions_per_cell,
        }
    }

    pub fn device(&self) -> B::Device {
        self.words.weight.lazy_device()
    }

    /// `[sequences, length, width]`: every token's vector. Those past a sequence's end mean nothing.
    pub fn tokens(&self, sequences: &[&Sequence]) -> Tensor<B, 3> {
        self.tokens_after(self.blocks.len(), sequences)
    }

    /// The same, after only the first blocks.
    pub fn tokens_after(&self, blocks: usize, sequences: &[&Sequence]) -> Tensor<B, 3> {
        let (tokens, _) = self.through(&self.blocks[..blocks.min(self.blocks.len())], sequences);
        by_sequence(tokens, sequences.len())
    }

    /// The same, after each block.
    pub fn tokens_by_block(&self, sequences: &[&Sequence]) -> Vec<Tensor<B, 3>> {
        let (mut tokens, padding) = self.through(&[], sequences);
        let after = |block: &Block<B>| {
            tokens = block.forward(tokens.clone(), tokens.clone(), padding.clone());
            by_sequence(tokens.clone(), sequences.len())
        };
        self.blocks.iter().map(after).collect()
    }

    /// `[sequences, width]`: the first token's vector. The last block works on that token alone.
    pub fn first_tokens(&self, sequences: &[&Sequence]) -> Tensor<B, 2> {
        let (last, others) = self.blocks.split_last().expect("a checked configuration has a block");
        let (tokens, padding) = self.through(others, sequences);
        last.forward(by_sequence(tokens.clone(), sequences.len()).narrow(1, 0, 1).flatten(0, 1), tokens, padding)
    }

    /// `[sequences, length, width]`: every token's vector in the vocabulary, before any context.
    pub fn word_vectors(&self, sequences: &[&Sequence]) -> Tensor<B, 3> {
        let batch = Batch::<B>::new(sequences, self.device());
        self.words.forward(batch.indices(|sequence, token| sequence.ids[token] as usize))
    }

    fn through(&self, blocks: &[Block<B>], sequences: &[&Sequence]) -> (Tensor<B, 2>, Tensor<B, 4>) {
        let batch = Batch::<B>::new(sequences, self.device());
        // An index past the end of its table, as a rank past 255 is, takes the last row.
        let look_up = |table: &Embedding<B>, index: &dyn Fn(&Sequence, usize) -> usize| {
            let last = table.weight.lazy_shape().dims::<2>()[0] - 1;
            table.forward(batch.indices(|sequence, token| index(sequence, token).min(last)))
        };
        let position =
            |sequence: &Sequence, token| if self.positions_per_cell { sequence.place_in_cell(token) } else { token };
        let mut sum = self.word_vectors(sequences) + look_up(&self.positions, &position);
        for (kind, table) in self.types.iter().enumerate() {
            sum = sum + look_up(table, &|sequence, token| sequence.type_at(token, kind));
        }
        let padding = batch.numbers(IGNORED, |_| 0.0).reshape([sequences.len(), 1, 1, batch.length]);
        let tokens = Dropout::of(self.norm.forward(sum.flatten(0, 1)), self.dropout);
        let after = |tokens: Tensor<B, 2>, block: &Block<B>| block.forward(tokens.clone(), tokens, padding.clone());
        (steps::together::<B, _>(|| blocks.iter().fold(tokens, after)), padding)
    }
}

fn by_sequence<B: Backend>(tokens: Tensor<B, 2>, count: usize) -> Tensor<B, 3> {
    let [rows, width] = tokens.dims();
    tokens.reshape([count, rows / count, width])
}
