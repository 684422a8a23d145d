//! The training loop.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::optim::{AdamWConfig, GradientsParams, Optimizer};
use burn::prelude::*;
use fastrand::Rng;
use veritab_core::model::{Batch, Example, Manifest, Model, Network, Sizes};

use super::corpus::{Part, Sample, Source};
use super::validation::{self, Answers};
use super::{loss, store, vocabulary};
use crate::device::Job;
use crate::progress::Progress;
use crate::terminal;

const SIZES: Sizes = Sizes { word: 48, reading: 32, head: 64 };
const BATCH: usize = 96;
const PEAK_RATE: f64 = 4e-3;
const WEIGHT_DECAY: f32 = 0.05;
/// The share of features that is hidden from each example, so that the network leans on none of them.
const DROPOUT: f32 = 0.1;

pub struct Training {
    pub sources: Vec<Source>,
    pub folder: PathBuf,
    pub epochs: usize,
    pub seed: u64,
}

impl Job for Training {
    type Output = ();

    /// The network is so small that a step is over before a GPU has been told of it.
    fn gains_from_gpu(&self) -> bool {
        false
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<()> {
        std::fs::create_dir_all(&self.folder)
            .with_context(|| format!("{}: cannot make the folder", self.folder.display()))?;
        let mut parts: Vec<Part> = self.sources.iter().map(|source| source.load(self.seed)).collect::<Result<_>>()?;
        ensure!(parts.iter().any(|part| !part.training.is_empty()), "there are too few tables to train on");
        let vocabularies = Arc::new(vocabulary::choose(&parts));
        let samples = parts.iter_mut().flat_map(|part| part.training.iter_mut().chain(&mut part.held_out));
        samples.for_each(|sample| vocabularies.translate(&mut sample.example));

        B::seed(&device, self.seed);
        let mut rng = Rng::with_seed(self.seed);
        let mut network = Network::<Autodiff<B>>::new(SIZES, &vocabularies, &device);
        let mut optimizer = AdamWConfig::new().with_weight_decay(WEIGHT_DECAY).init();
        let steps = self.epochs * batches(&parts, &mut rng).len();
        let progress = Progress::new("training steps", Some(steps as u64));
        let (mut step, mut recent_loss) = (0, 0.0);
        for epoch in 1..=self.epochs {
            for samples in batches(&parts, &mut rng) {
                let examples: Vec<Example> = samples.iter().map(|sample| thinned(&sample.example, &mut rng)).collect();
                let loss =
                    loss::of(network.forward(&Batch::new(&examples.iter().collect::<Vec<_>>(), &device)), &samples);
                step += 1;
                recent_loss += (loss.clone().into_scalar().elem::<f32>() - recent_loss) / step.min(200) as f32;
                let gradients = GradientsParams::from_grads(loss.backward(), &network);
                network = optimizer.step(rate(step, steps), network, gradients);
                progress.set_message(format!("loss {recent_loss:.3}"));
                progress.advance(1);
            }
            ensure!(recent_loss.is_finite(), "training diverged in epoch {epoch}");
            let network = network.valid();
            let answers: Vec<Answers> = parts.iter().map(|part| Answers::of(&network, part, &device)).collect();
            progress.suspend(|| report(epoch, &parts, &answers));
            let manifest = Manifest::lite(SIZES, validation::temperature(&answers));
            store::write(&Model { manifest, vocabularies: vocabularies.clone(), network }, &self.folder)?;
        }
        Ok(())
    }
}

/// Climbs to the peak over the first twentieth of the steps, then falls evenly to nothing.
fn rate(step: usize, steps: usize) -> f64 {
    let done = step as f64 / (steps + 1) as f64;
    PEAK_RATE * (done * 20.0).min(1.0) * (1.0 - done)
}

/// One epoch, in batches of similar length, since padding is wasted work.
fn batches<'p>(parts: &'p [Part], rng: &mut Rng) -> Vec<Vec<&'p Sample>> {
    let mut samples: Vec<&Sample> =
        parts.iter().flat_map(|part| std::iter::repeat_n(&part.training, part.repeats).flatten()).collect();
    rng.shuffle(&mut samples);
    samples.chunks_mut(BATCH * 24).for_each(|pool| pool.sort_by_key(|sample| sample.example.words.len()));
    let mut batches: Vec<_> = samples.chunks(BATCH).map(<[_]>::to_vec).collect();
    rng.shuffle(&mut batches);
    batches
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

fn report(epoch: usize, parts: &[Part], answers: &[Answers]) {
    for (part, answers) in parts.iter().zip(answers) {
        if let Some(accuracy) = answers.accuracy() {
            let loss = answers.cross_entropy(1.0);
            terminal::note(&format!(
                "epoch {epoch}, held-out tables of {}: {:.1}% right, loss {loss:.3}",
                part.name,
                accuracy * 100.0
            ));
        }
    }
}
