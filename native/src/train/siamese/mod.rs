//! `veritab train siamese`: AttesTable's evidence model.

mod mend;
mod options;
mod pairs;
mod recipe;

use anyhow::{Context, Result, ensure};
use burn::backend::Autodiff;
use burn::prelude::Backend;
use veritab_core::encoder::{Checkpoint, SentenceEncoder};
use veritab_core::siamese::Manifest;
use veritab_core::store::Header;

use options::Options;
use recipe::Evidence;

use super::run::{self, Plan, RunOptions, Start, rng_for};
use super::tuning::{self, Unfrozen};
use crate::device::Job;
use crate::{pretrained, terminal};

#[derive(clap::Args)]
pub struct Training {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    pub run: RunOptions,
}

impl Job for Training {
    type Output = ();

    fn gains_from_gpu(&self) -> bool {
        true
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<()> {
        let Training { options, run } = self;
        ensure!(!matches!(options.unfrozen, Unfrozen::LastBlocks(0)), "`--unfrozen 0` leaves nothing to train");
        if run.prepare()? == Start::AlreadyFinished {
            return Ok(());
        }
        let mut cases = tuning::read_cases(&options.files, "evidence", |statement| !statement.evidence.is_empty())?;
        if options.mend_evidence {
            cases.iter_mut().for_each(mend::evidence);
        }
        let Checkpoint { config, tokenizer, mut tensors, .. } = pretrained::open(&options.from)?;
        let network = SentenceEncoder::<Autodiff<B>>::new(&config, options.dropout, &device);
        let network = config.check(options.window).and_then(|()| tensors.fill(network, &device));
        let network = network.with_context(|| options.from.clone())?;
        let network = tuning::unfreeze(network, &|name| options.unfrozen.includes(name, config.layers));

        let (training, held_out) = tuning::split(cases, options.held_out, run.seed);
        ensure!(!(options.tune_threshold && held_out.is_empty()), "no table is held out to tune the threshold on");
        let training = pairs::draw(&training, &options, &tokenizer, &mut rng_for(run.seed, "pairs"))?;
        let pairs = || training.iter().flat_map(|group| &group.cells);
        let relevant = pairs().filter(|(_, is_relevant)| *is_relevant).count();
        terminal::note(&format!("to train on: {} pairs, {relevant} of them relevant", pairs().count()));

        let Options { window, threshold, epochs, rate: peak_rate, .. } = options;
        let manifest =
            Manifest { header: Header::new("siamese"), encoder: config, window, threshold: threshold as f32 };
        let settings = format!("{options:?}");
        let plan = Plan { options: run, epochs: epochs.into(), peak_rate, adam: tuning::adam(), settings };
        run::train::<B, _>(
            &Evidence { options: &options, manifest, tokenizer, training, held_out },
            network,
            &plan,
            &device,
        )
    }
}
