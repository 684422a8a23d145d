//! The training loop of every recipe.

mod checkpoint;
mod optimizer;
mod options;

use std::hash::{BuildHasher, Hash};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::prelude::*;
use fastrand::Rng;
use serde_json::json;
use veritab_core::store::StoredModel;

use checkpoint::Standing;
pub use optimizer::Optimizer;
pub use options::{Plan, RunOptions, Start};

use super::store;
use crate::progress::Progress;
use crate::terminal;

/// Unless `--checkpoint-every` says otherwise.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(300);
/// The loss that is shown is the mean over about this many steps.
const SMOOTHING: usize = 100;

/// What one kind of model brings to the loop.
pub trait Recipe<B: Backend> {
    type Network: AutodiffModule<Autodiff<B>>;
    type Sample;

    /// One epoch. Every epoch has the same number of batches.
    fn batches(&self, rng: &mut Rng) -> Vec<Vec<&Self::Sample>>;

    /// The mean over the samples.
    fn loss(&self, network: &Self::Network, samples: &[&Self::Sample], rng: &mut Rng) -> Tensor<Autodiff<B>, 1>;

    fn validate(&self, network: &Self::Network) -> Result<Validation>;

    /// The most samples to hold in memory at once. A larger batch adds up the gradients of several passes.
    fn samples_per_pass(&self) -> usize {
        usize::MAX
    }

    /// A multiple of the learning rate for one parameter.
    fn pace(&self, _parameter: &str) -> f64 {
        1.0
    }
}

pub struct Validation {
    /// Higher is better. `None` when nothing was held out, and then the latest model is kept.
    pub score: Option<f32>,
    pub remarks: Vec<String>,
    pub model: StoredModel,
}

/// Random numbers that depend on the seed and the purpose alone, so a resumed run draws the same ones.
pub fn rng_for(seed: u64, purpose: impl Hash) -> Rng {
    Rng::with_seed(rustc_hash::FxBuildHasher.hash_one((seed, purpose))).fork()
}

/// Shuffles samples into batches of similar length, since padding is wasted work.
pub fn batches_by_length<'s, S>(
    mut samples: Vec<&'s S>,
    size: usize,
    length: impl Fn(&S) -> usize,
    rng: &mut Rng,
) -> Vec<Vec<&'s S>> {
    const BATCHES_PER_POOL: usize = 24;
    rng.shuffle(&mut samples);
    samples.chunks_mut(size * BATCHES_PER_POOL).for_each(|pool| pool.sort_by_key(|sample| length(sample)));
    let mut batches: Vec<_> = samples.chunks(size).map(<[_]>::to_vec).collect();
    rng.shuffle(&mut batches);
    batches
}

/// Trains the parameters that require gradients, and leaves the best model in the plan's folder.
pub fn train<B: Backend, R: Recipe<B>>(recipe: &R, network: R::Network, plan: &Plan, device: &B::Device) -> Result<()> {
    let options = &plan.options;
    let batches_of = |epoch: usize| recipe.batches(&mut rng_for(options.seed, ("epoch", epoch)));
    let mut batches = batches_of(0);
    let per_epoch = batches.len();
    ensure!(per_epoch > 0, "there are too few labelled statements to train on");
    let steps = plan.steps(per_epoch);
    let mut optimizer = Optimizer::<B>::new(&plan.adam);
    let identity = plan.identity(batches.iter().map(Vec::len).sum());
    let (mut standing, mut network) = checkpoint::begin(options, identity, network, &mut optimizer, device)?;

    let (first_step, earlier_seconds, started) = (standing.step, standing.seconds, Instant::now());
    let progress = Progress::new("training steps", Some(steps.saturating_sub(first_step) as u64));
    let (mut batches_epoch, mut last_checkpoint, mut samples_seen) = (0, started, 0);
    loop {
        let epoch = standing.step / per_epoch;
        if epoch != batches_epoch {
            (batches, batches_epoch) = (batches_of(epoch), epoch);
        }
        let batch = &batches[standing.step % per_epoch];
        standing.step += 1;
        let step = standing.step;
        let mut rng = rng_for(options.seed, ("step", step));
        B::seed(device, rng.u64(..));
        let mut loss = 0.0;
        for samples in batch.chunks(recipe.samples_per_pass()) {
            let share = recipe.loss(&network, samples, &mut rng) * (samples.len() as f32 / batch.len() as f32);
            loss += share.clone().into_scalar().elem::<f32>();
            network = optimizer.collect(network, share.backward());
        }
        ensure!(loss.is_finite(), "training diverged at step {step}: lower the learning rate");
        let done = (step as f64 / (steps + 1) as f64).max(options.share_of_time(standing.seconds));
        network = optimizer.step(network, &|name| plan.rate(done) * recipe.pace(name));

        samples_seen += batch.len();
        standing.seconds = earlier_seconds + started.elapsed().as_secs_f64();
        standing.recent_loss += (loss - standing.recent_loss) / step.min(SMOOTHING) as f32;
        let speed = samples_seen as f64 / started.elapsed().as_secs_f64();
        progress.set_message(format!("loss {:.3}, {speed:.1} examples a second", standing.recent_loss));
        progress.advance_within(1, options.time_left(standing.seconds));
        if options.log_steps {
            terminal::print(|out| terminal::json_line(out, &json!({"step": step, "loss": loss})))?;
        }

        let is_last = step >= steps || options.share_of_time(standing.seconds) >= 1.0;
        let is_due = |every: Option<u32>| every.map(|every| step.is_multiple_of(every as usize));
        if is_last || step.is_multiple_of(per_epoch) || is_due(options.validate_every) == Some(true) {
            let validation = recipe.validate(&network)?;
            progress.suspend(|| keep_if_best(validation, epoch + 1, &mut standing, options))?;
        }
        if is_last {
            let summary =
                format!("trained for {step} steps in {:.0} s, {speed:.1} examples a second", standing.seconds);
            progress.suspend(|| terminal::note(&summary));
            return checkpoint::remove(options);
        }
        if is_due(options.checkpoint_every).unwrap_or(last_checkpoint.elapsed() >= BETWEEN_CHECKPOINTS) {
            checkpoint::write(options, &standing, optimizer.state(&network))?;
            last_checkpoint = Instant::now();
        }
    }
}

fn keep_if_best(validation: Validation, epoch: usize, standing: &mut Standing, options: &RunOptions) -> Result<()> {
    let Validation { score, remarks, model } = validation;
    let place = format!("epoch {epoch}, step {}", standing.step);
    remarks.iter().for_each(|remark| terminal::note(&format!("{place}, {remark}")));
    if score < standing.best {
        terminal::note(&format!("{place}: an earlier model did better, and is kept"));
        return Ok(());
    }
    standing.best = score;
    store::write(&model, &options.out)
}
