//! One vector for each text: the mean of its tokens' vectors, as in sentence-transformers.

use burn::prelude::{Backend, Module, Tensor, TensorData};

use super::batch::Batch;
use super::{Config, Encoder, Sequence};

/// The most tokens in one pass through the network. This bounds memory.
const TOKENS_PER_PASS: usize = 2048;

/// Each method takes at least one sequence, and gives `[sequences, width]`.
#[derive(Module, Debug)]
pub struct SentenceEncoder<B: Backend> {
    pub encoder: Encoder<B>,
}

impl<B: Backend> SentenceEncoder<B> {
    pub fn new(config: &Config, dropout: f64, device: &B::Device) -> Self {
        SentenceEncoder { encoder: Encoder::new(config, dropout, device) }
    }

    pub fn embed(&self, sequences: &[&Sequence]) -> Tensor<B, 2> {
        self.means(sequences, Encoder::tokens)
    }

    /// Embeddings of length one, whose products are cosines.
    pub fn directions(&self, sequences: &[&Sequence]) -> Tensor<B, 2> {
        let vectors = self.embed(sequences);
        vectors.clone() / ((vectors.clone() * vectors).sum_dim(1) + 1e-12).sqrt()
    }

    /// The mean of the tokens' vectors in the vocabulary, which runs no block.
    pub fn mean_word_vectors(&self, sequences: &[&Sequence]) -> Tensor<B, 2> {
        self.means(sequences, Encoder::word_vectors)
    }

    fn means(&self, sequences: &[&Sequence], vectors: fn(&Encoder<B>, &[&Sequence]) -> Tensor<B, 3>) -> Tensor<B, 2> {
        self.in_passes(sequences, |pass| {
            let pass: Vec<&Sequence> = pass.iter().map(|&at| sequences[at]).collect();
            let shares = Batch::<B>::new(&pass, self.encoder.device()).numbers(0.0, |text| 1.0 / text.ids.len() as f32);
            shares.unsqueeze_dim::<3>(1).matmul(vectors(&self.encoder, &pass)).flatten::<2>(0, 1)
        })
    }

    /// A row for each sequence, in order. `pool` gives the rows for the sequences at some places.
    pub(crate) fn in_passes(&self, sequences: &[&Sequence], pool: impl Fn(&[usize]) -> Tensor<B, 2>) -> Tensor<B, 2> {
        // Texts of a similar length go together, since padding is wasted work.
        let padded_length = |&at: &usize| sequences[at].ids.len().next_power_of_two();
        let mut order: Vec<usize> = (0..sequences.len()).collect();
        order.sort_by_key(|&at| sequences[at].ids.len());
        let passes = order
            .chunk_by(|a, b| padded_length(a) == padded_length(b))
            .flat_map(|similar| similar.chunks((TOKENS_PER_PASS / padded_length(&similar[0])).max(1)));
        let rows = Tensor::cat(passes.map(pool).collect(), 0);
        let mut places = vec![0_i32; order.len()];
        order.iter().zip(0..).for_each(|(&at, place)| places[at] = place);
        rows.select(0, Tensor::from_data(TensorData::new(places, [order.len()]), &self.encoder.device()))
    }
}
