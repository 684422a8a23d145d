//! The DRR NN's ensemble of seeds and folds, and the random search over its settings.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::Result;
use burn::prelude::Backend;
use fastrand::Rng;

use super::folds;
use super::network::{self, Trained, average_recall};
use super::options::{Options, Settings};
use super::rows::Rows;
use crate::progress::Progress;
use crate::score::shown;
use crate::terminal;
use crate::train::run::rng_for;

pub struct Ensemble<'a, B: Backend> {
    pub rows: &'a Rows,
    /// Each row's fold.
    pub dealt: &'a [usize],
    pub options: &'a Options,
    pub device: &'a B::Device,
}

impl<B: Backend> Ensemble<'_, B> {
    /// The networks, and for each row the mean probabilities of those that did not train on it.
    pub fn train(&self) -> Result<(Vec<Trained>, Vec<[f32; 3]>)> {
        let (networks, held_out) = self.train_with(self.search()?, self.options.ensemble.seeds)?;
        let mut epochs: Vec<u16> = networks.iter().map(|network| network.epoch).collect();
        epochs.sort_unstable();
        let (count, first, last) = (epochs.len(), epochs[0], epochs[epochs.len() - 1]);
        terminal::note(&format!("{count} networks did best after {first} to {last} epochs"));
        Ok((networks, held_out))
    }

    /// The given settings, or a random trial's that does better on the folds with one seed.
    fn search(&self) -> Result<Settings> {
        let mut best = (None, self.options.ensemble.settings);
        let trials = self.options.ensemble.search;
        if trials == 0 {
            return Ok(best.1);
        }
        for trial in 0..=trials {
            let settings = if trial == 0 { best.1 } else { draw(&mut rng_for(self.options.seed, ("trial", trial))) };
            let recall = average_recall(&self.rows.labels, &self.train_with(settings, 1)?.1);
            terminal::note(&format!("trial {trial}: average recall {} with {}", shown(recall), as_options(settings)));
            if recall > best.0 {
                best = (recall, settings);
            }
        }
        terminal::note(&format!("the search chose {}", as_options(best.1)));
        Ok(best.1)
    }

    fn train_with(&self, settings: Settings, seeds: u8) -> Result<(Vec<Trained>, Vec<[f32; 3]>)> {
        let folds = usize::from(self.options.folds);
        let count = folds * usize::from(seeds);
        let split = |number: usize| folds::split(self.dealt, number % folds);
        let progress = Progress::new("networks trained", Some(count as u64));
        let networks = side_by_side(count, |number| {
            let (training, validation) = split(number);
            let rows = [training, validation].map(|places| self.rows.select(&places));
            let mut rng = rng_for(self.options.seed, ("network", number));
            network::train::<B>(rows, settings, &self.options.ensemble, &mut rng, self.device)
                .inspect(|_| progress.advance(1))
        })?;
        let mut held_out = vec![[0.0; 3]; self.dealt.len()];
        for (number, network) in networks.iter().enumerate() {
            for (at, found) in split(number).1.into_iter().zip(&network.held_out) {
                held_out[at] = std::array::from_fn(|label| held_out[at][label] + found[label] / f32::from(seeds));
            }
        }
        Ok((networks, held_out))
    }
}

/// Rounded, so that the printed options give the same network.
fn draw(rng: &mut Rng) -> Settings {
    let mut one_of = |values: &[f64]| values[rng.usize(..values.len())];
    Settings {
        rate: one_of(&[5e-4, 1e-3, 2e-3, 4e-3, 8e-3]),
        weight_decay: one_of(&[0.0, 0.01, 0.03, 0.1, 0.3, 1.0]),
        input_dropout: f64::from(rng.u8(30..=90)) / 100.0,
        dropout: f64::from(rng.u8(0..=30)) / 100.0,
        width: rng.u16(32..=128),
        blocks: rng.u8(2..=16),
    }
}

fn as_options(Settings { width, blocks, input_dropout, dropout, rate, weight_decay }: Settings) -> String {
    format!(
        "--width {width} --blocks {blocks} --input-dropout {input_dropout} --dropout {dropout} --rate {rate} \
         --weight-decay {weight_decay}"
    )
}

/// Does numbered tasks on every core. Each keeps to one, since these matrices are too small to share out.
fn side_by_side<T: Send>(count: usize, task: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>> {
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < count);
        numbers.map(|number| Ok((number, alone.install(|| task(number))?))).collect()
    };
    let done = thread::scope(|scope| {
        let workers: Vec<_> = (0..rayon::current_num_threads().min(count)).map(|_| scope.spawn(work)).collect();
        let done = workers.into_iter().map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        done.collect::<Result<Vec<_>>>()
    })?;
    let mut done: Vec<_> = done.into_iter().flatten().collect();
    done.sort_by_key(|&(number, _)| number);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
