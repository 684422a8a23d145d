//! Trains one DRR NN.

use anyhow::{Result, ensure};
use burn::backend::Autodiff;
use burn::module::{AutodiffModule, Param};
use burn::optim::AdamWConfig;
use burn::prelude::*;
use burn::tensor::activation::log_softmax;
use fastrand::Rng;
use ndarray::{Array2, Axis};
use veritab_core::store::{EachParameter, Floats, Tensors, each_parameter};
use veritab_core::triage::{Label, Network, Sizes, softmax};

use super::options::{Ensemble, Settings};
use super::rows::{Rows, balance};
use crate::score::Confusion;
use crate::train::run::Optimizer;

const BATCH: usize = 128;
const WARM_UP_STEPS: f64 = 30.0;

/// A network at its best epoch.
pub struct Trained {
    pub sizes: Sizes,
    pub tensors: Tensors,
    pub epoch: u16,
    /// Its probabilities for the validation rows.
    pub held_out: Vec<[f32; 3]>,
}

/// Stops on the validation rows' accuracy, with the labels weighing the same.
pub fn train<B: Backend>(
    [training, validation]: [Rows; 2],
    settings: Settings,
    limits: &Ensemble,
    rng: &mut Rng,
    device: &B::Device,
) -> Result<Trained> {
    let sizes = Sizes { inputs: training.numbers.ncols(), width: settings.width, blocks: settings.blocks };
    let mut network = each_parameter(Network::<Autodiff<B>>::new(sizes, device), &mut Draw(rng, device));
    let mut optimizer = Optimizer::<B>::new(&AdamWConfig::new().with_weight_decay(settings.weight_decay as f32));
    let balance = balance(&training.labels);
    let mut order: Vec<usize> = (0..training.labels.len()).collect();
    let (mut step, mut best): (f64, Option<(Option<f64>, Trained)>) = (0.0, None);
    for epoch in 1..=limits.epochs {
        rng.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let mut rows = training.numbers.select(Axis(0), batch);
            rows.mapv_inplace(|value| value * kept(settings.input_dropout, rng));
            let scores = network.scores(tensor(&rows, device), |hidden| {
                let mask = Array2::from_shape_simple_fn(hidden.dims(), || kept(settings.dropout, rng));
                hidden * tensor(&mask, device)
            });
            let wanted = Array2::from_shape_fn((batch.len(), 3), |(row, label)| {
                f32::from(training.labels[batch[row]] as usize == label) * balance[label] / BATCH as f32
            });
            let loss = -(log_softmax(scores, 1) * tensor(&wanted, device)).sum();
            step += 1.0;
            network = optimizer.collect(network, loss.backward());
            network = optimizer.step(network, &|_| settings.rate * (step / WARM_UP_STEPS).min(1.0));
        }
        let scores = Floats::of(network.valid().scores(tensor(&validation.numbers, device), |hidden| hidden)).values;
        ensure!(scores.iter().all(|score| score.is_finite()), "training diverged in epoch {epoch}: lower `--rate`");
        let held_out: Vec<_> = scores.as_chunks().0.iter().copied().map(softmax).collect();
        let recall = average_recall(&validation.labels, &held_out);
        match &best {
            Some((highest, trained)) if recall <= *highest && epoch - trained.epoch >= limits.patience => break,
            Some((highest, _)) if recall <= *highest => {}
            _ => best = Some((recall, Trained { sizes, tensors: Tensors::of(&network), epoch, held_out })),
        }
    }
    Ok(best.expect("there is at least one epoch").1)
}

pub fn average_recall(labels: &[Label], probabilities: &[[f32; 3]]) -> Option<f64> {
    let given = probabilities.iter().copied().map(Label::likeliest);
    labels.iter().copied().zip(given).collect::<Confusion>().scores().average_recall
}

/// Dropout's multiplier for one number.
fn kept(dropout: f64, rng: &mut Rng) -> f32 {
    f32::from(rng.f32() >= dropout as f32) / (1.0 - dropout as f32)
}

fn tensor<B: Backend>(numbers: &Array2<f32>, device: &B::Device) -> Tensor<B, 2> {
    Floats { shape: numbers.shape().to_vec(), values: numbers.iter().copied().collect() }.into_tensor(device)
}

/// Draws the first weights from the network's own generator, so that a seed gives one network on any thread.
struct Draw<'a, B: Backend>(&'a mut Rng, &'a B::Device);

impl<B: Backend> EachParameter<Autodiff<B>> for Draw<'_, B> {
    fn map<const D: usize>(&mut self, name: &str, old: Param<Tensor<Autodiff<B>, D>>) -> Param<Tensor<Autodiff<B>, D>> {
        let Draw(rng, device) = self;
        let shape = old.lazy_shape().dims::<D>().to_vec();
        // The scaled rows are of about length one, and a block's input is of about one in every place.
        let bound = if name.starts_with("projection") { 0.5 } else { (shape[0] as f32).sqrt().recip() };
        let draw = |_| if D == 2 { (2.0 * rng.f32() - 1.0) * bound } else { f32::from(name.ends_with("gamma")) };
        let values = (0..shape.iter().product()).map(draw).collect();
        Param::initialized(old.id, Floats { shape, values }.into_tensor(*device).require_grad())
    }
}
