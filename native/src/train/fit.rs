//! `veritab train lite`: what the built-in model brings to the training loop.

use std::sync::Arc;

use anyhow::Result;
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::optim::AdamWConfig;
use burn::prelude::*;
use fastrand::Rng;
use veritab_core::model::{Batch, Example, Manifest, Model, Network, Sizes, Vocabularies};
use veritab_core::store::StoredModel;

use super::corpus::{Part, Sample, Source};
use super::run::{self, Plan, Recipe, RunOptions, Start, Validation, batches_by_length};
use super::validation::{self, Answers};
use super::{loss, vocabulary};
use crate::device::Job;

const SIZES: Sizes = Sizes { word: 48, reading: 32, head: 64 };
const BATCH: usize = 96;
const PEAK_RATE: f64 = 4e-3;
const WEIGHT_DECAY: f32 = 0.05;
/// Far above the usual, or a feature that is seldom seen takes full steps on the faintest gradient.
const EPSILON: f32 = 2e-4;
/// The share of features that is hidden from each example, so that the network leans on none of them.
const DROPOUT: f32 = 0.1;

#[derive(clap::Args)]
pub struct Training {
    /// Labelled XML or JSONL(.gz) files or folders. `FILE=3` shows a file's statements three times an epoch, and
    /// `FILE=0.1` takes a tenth of them
    #[arg(required = true, value_name = "FILES")]
    sources: Vec<Source>,
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    #[command(flatten)]
    pub run: RunOptions,
}

impl Job for Training {
    type Output = ();

    /// The network is so small that a step is over before a GPU has been told of it.
    fn gains_from_gpu(&self) -> bool {
        false
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<()> {
        let Training { sources, epochs, run: options } = self;
        if options.prepare()? == Start::AlreadyFinished {
            return Ok(());
        }
        let mut parts: Vec<Part> = sources.iter().map(|source| source.load(options.seed)).collect::<Result<_>>()?;
        let vocabularies = Arc::new(vocabulary::choose(&parts));
        let samples = parts.iter_mut().flat_map(|part| part.training.iter_mut().chain(&mut part.held_out));
        samples.for_each(|sample| vocabularies.translate(&mut sample.example));

        B::seed(&device, options.seed);
        // Burn draws a weight when it is first used. Forking uses them all now, whether or not the run is resumed.
        let network = Network::<Autodiff<B>>::new(SIZES, &vocabularies, &device).fork(&device);
        let adam = AdamWConfig::new().with_epsilon(EPSILON).with_weight_decay(WEIGHT_DECAY);
        let plan =
            Plan { options, epochs: epochs.into(), peak_rate: PEAK_RATE, adam, settings: format!("{sources:?}") };
        run::train(&Lite::<B> { parts, vocabularies, device: device.clone() }, network, &plan, &device)
    }
}

struct Lite<B: Backend> {
    parts: Vec<Part>,
    vocabularies: Arc<Vocabularies>,
    device: B::Device,
}

impl<B: Backend> Recipe<B> for Lite<B> {
    type Network = Network<Autodiff<B>>;
    type Sample = Sample;

    fn batches(&self, rng: &mut Rng) -> Vec<Vec<&Sample>> {
        let samples = self.parts.iter().flat_map(|part| std::iter::repeat_n(&part.training, part.repeats).flatten());
        batches_by_length(samples.collect(), BATCH, |sample| sample.example.words.len(), rng)
    }

    fn loss(&self, network: &Self::Network, samples: &[&Sample], rng: &mut Rng) -> Tensor<Autodiff<B>, 1> {
        let examples: Vec<Example> = samples.iter().map(|sample| thinned(&sample.example, rng)).collect();
        loss::of(network.forward(&Batch::new(&examples.iter().collect::<Vec<_>>(), &self.device)), samples)
    }

    /// The best model has the least loss, once calibrated, with each source counting the same.
    fn validate(&self, network: &Self::Network) -> Result<Validation> {
        let network = network.valid();
        let answers: Vec<Answers> = self.parts.iter().map(|part| Answers::of(&network, part, &self.device)).collect();
        let temperature = validation::temperature(&answers);
        let remarks = self.parts.iter().zip(&answers).filter_map(|(part, answers)| remark(part, answers)).collect();
        let score = Some(-answers.iter().map(|answers| answers.cross_entropy(temperature)).sum::<f32>());
        let model =
            Model { manifest: Manifest::lite(SIZES, temperature), vocabularies: self.vocabularies.clone(), network };
        Ok(Validation { score, remarks, model: StoredModel::new(&model.manifest, model.weights()?)? })
    }
}

fn thinned(example: &Example, rng: &mut Rng) -> Example {
    let mut example = example.clone();
    example.words.iter_mut().for_each(|word| word.retain(|_| rng.f32() >= DROPOUT));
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
