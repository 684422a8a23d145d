//! Cross-entropy on the three verdicts.

use anyhow::Result;
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::prelude::*;
use burn::tensor::activation::log_softmax;
use fastrand::Rng;
use veritab_core::Verdict;
use veritab_core::store::Tensors;
use veritab_core::tapas::Network;

use super::Options;
use super::samples::Sample;
use super::start::StartingModel;
use crate::train::run::{Recipe, Validation, batches_by_length};

/// Embeddings that start at zero have much further to go than pretrained weights.
const NEW_TYPE_PACE: f64 = 10.0;

pub struct Verdicts<'a> {
    pub options: &'a Options,
    pub start: &'a StartingModel,
    pub training: &'a [Sample],
    pub held_out: &'a [Sample],
}

fn log_beliefs<B: Backend>(network: &Network<B>, samples: &[&Sample]) -> Tensor<B, 2> {
    log_softmax(network.logits(&samples.iter().map(|sample| &sample.sequence).collect::<Vec<_>>()), 1)
}

impl<B: Backend> Recipe<B> for Verdicts<'_> {
    type Network = Network<Autodiff<B>>;
    type Sample = Sample;

    fn batches(&self, rng: &mut Rng) -> Vec<Vec<&Sample>> {
        let length = |sample: &Sample| sample.sequence.ids.len();
        batches_by_length(self.training.iter().collect(), self.options.batch.into(), length, rng)
    }

    fn loss(&self, network: &Self::Network, samples: &[&Sample], _: &mut Rng) -> Tensor<Autodiff<B>, 1> {
        let beliefs = log_beliefs(network, samples);
        let targets = samples.iter().flat_map(|sample| Verdict::ALL.map(|verdict| f32::from(verdict == sample.label)));
        let targets = Tensor::from_data(TensorData::new(targets.collect(), beliefs.dims()), &beliefs.device());
        -(beliefs * targets).sum() / samples.len() as f32
    }

    fn validate(&self, network: &Self::Network) -> Result<Validation> {
        let network = network.valid();
        let (mut right, mut loss) = (0.0, 0.0);
        for samples in self.held_out.chunks(self.options.per_pass.into()) {
            let beliefs = log_beliefs(&network, &samples.iter().collect::<Vec<_>>());
            let beliefs: Vec<f32> = beliefs.into_data().iter().collect();
            for (sample, beliefs) in samples.iter().zip(beliefs.chunks(3)) {
                let in_label = beliefs[sample.label as usize];
                right += f32::from(beliefs.iter().all(|&belief| belief <= in_label));
                loss -= in_label;
            }
        }
        let count = self.held_out.len() as f32;
        let score = (count > 0.0).then(|| right / count);
        let remark = |score| format!("held-out tables: {:.1}% right, loss {:.3}", score * 100.0, loss / count);
        let model = self.start.manifest.store(&self.start.tokenizer, Tensors::of(&network))?;
        Ok(Validation { score, remarks: score.map(remark).into_iter().collect(), model })
    }

    fn samples_per_pass(&self) -> usize {
        self.options.per_pass.into()
    }

    fn pace(&self, parameter: &str) -> f64 {
        if self.start.new_types.iter().any(|name| name == parameter) { NEW_TYPE_PACE } else { 1.0 }
    }
}
