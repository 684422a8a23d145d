//! What `lite` and `base` bring to the training loop.

use std::sync::Arc;

use anyhow::Result;
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::prelude::*;
use fastrand::Rng;
use veritab_core::model::{Batch, Committee, Example, Manifest, Model, Sizes, Vocabularies};
use veritab_core::store::StoredModel;

use super::corpus::{Part, Sample};
use super::validation::{self, Answers};
use super::{cells, loss};
use crate::train::run::{Recipe, Validation, batches_by_length};

const BATCH: usize = 96;
/// The share of features that is hidden from each example, so that the network leans on none of them.
const DROPOUT: f32 = 0.15;
/// The share of words whose vector from the encoder is hidden. Those vectors tell every statement apart.
const CONTEXT_DROPOUT: f32 = 0.3;

pub struct Ranking<B: Backend> {
    pub parts: Vec<Part>,
    pub sizes: Sizes,
    pub defer_to_lite: Option<f32>,
    pub vocabularies: Arc<Vocabularies>,
    pub device: B::Device,
}

impl<B: Backend> Recipe<B> for Ranking<B> {
    type Network = Committee<Autodiff<B>>;
    type Sample = Sample;

    fn batches(&self, rng: &mut Rng) -> Vec<Vec<&Sample>> {
        let samples = self.parts.iter().flat_map(|part| std::iter::repeat_n(&part.training, part.repeats).flatten());
        batches_by_length(samples.collect(), BATCH, |sample| sample.example.words.len(), rng)
    }

    fn loss(&self, network: &Self::Network, samples: &[&Sample], rng: &mut Rng) -> Tensor<Autodiff<B>, 1> {
        let losses = network.members.iter().map(|member| {
            let examples: Vec<Example> = samples.iter().map(|sample| thinned(&sample.example, rng)).collect();
            loss::of(member.forward(&Batch::new(&examples.iter().collect::<Vec<_>>(), &self.device)), samples)
        });
        Tensor::cat(losses.collect(), 0).sum()
    }

    /// The best model has the least loss, once calibrated.
    fn validate(&self, network: &Self::Network) -> Result<Validation> {
        let network = network.valid();
        let answers: Vec<Answers> = self.parts.iter().map(|part| Answers::of(&network, part, &self.device)).collect();
        let temperature = validation::temperature(&answers);
        let mut remarks: Vec<_> =
            self.parts.iter().zip(&answers).filter_map(|(part, answers)| remark(part, answers)).collect();
        remarks.extend(self.parts.iter().filter_map(|part| validation::coverage(&network, part, &self.device)));
        let cells = Arc::new(cells::fit(&network, &self.parts, &self.device));
        let score = Some(-validation::loss(&answers, temperature));
        let model = Model {
            manifest: Manifest::new(self.sizes, temperature, self.defer_to_lite),
            vocabularies: self.vocabularies.clone(),
            network,
            cells,
        };
        Ok(Validation { score, remarks, model: StoredModel::new(&model.manifest, model.weights()?)? })
    }
}

fn thinned(example: &Example, rng: &mut Rng) -> Example {
    let mut example = example.clone();
    example.words.iter_mut().for_each(|word| word.retain(|_| rng.f32() >= DROPOUT));
    if let Some(width) = example.context.len().checked_div(example.words.len()).filter(|&width| width > 0) {
        let mut context = example.context.to_vec();
        context
            .chunks_mut(width)
            .filter(|_| rng.f32() < CONTEXT_DROPOUT)
            .for_each(|word| word.fill(Default::default()));
        example.context = context.into();
    }
    // The same features go from every candidate, or the noise would swamp the differences between them.
    let salt = rng.u32(..) | 1;
    let kept =
        |row: &u32| (row + 1).wrapping_mul(salt).rotate_left(13).wrapping_mul(salt) as f32 >= DROPOUT * u32::MAX as f32;
    example.candidates.iter_mut().for_each(|candidate| candidate.features.retain(kept));
    example
}

fn remark(part: &Part, answers: &Answers) -> Option<String> {
    let (percent, loss) = (answers.accuracy()? * 100.0, answers.cross_entropy(1.0));
    Some(format!("held-out tables of {}: {percent:.1}% right, loss {loss:.3}", part.name))
}
