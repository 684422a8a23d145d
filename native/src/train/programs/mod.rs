//! `veritab train lite` and `veritab train base`: the networks that choose among programs.

mod cells;
mod corpus;
mod loss;
mod recipe;
mod slips;
mod unknowns;
mod validation;
mod vocabulary;

use std::sync::Arc;

use anyhow::Result;
use burn::backend::Autodiff;
use burn::optim::AdamWConfig;
use burn::prelude::*;
use veritab_core::Cpu;
use veritab_core::meaning::Reader;
use veritab_core::model::{Committee, Sizes};

use super::run::{self, Plan, RunOptions, Start};
use crate::device::Job;
use crate::shared_encoder;
use corpus::{Part, Source};
use recipe::Ranking;

const SIZES: Sizes = Sizes { word: 48, reading: 32, head: 64, context: 0, members: 2 };
const BASE_MEMBERS: usize = 3;
const PEAK_RATE: f64 = 4e-3;
const WEIGHT_DECAY: f32 = 0.25;
/// Far above the usual, or a feature that is seldom seen takes full steps on the faintest gradient.
const EPSILON: f32 = 2e-4;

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
        if self.run.prepare()? == Start::Train {
            self.fit::<B>(self.read::<B>(None)?, SIZES, None, device)?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Base {
    /// Let the built-in `lite` answer first. The encoder then skips the verdicts that it shows with this probability
    #[arg(long, value_name = "PROBABILITY", value_parser = super::ranges::share)]
    defer_to_lite: Option<f64>,
    #[command(flatten)]
    pub training: Training,
}

impl Job for Base {
    type Output = ();

    fn gains_from_gpu(&self) -> bool {
        true
    }

    /// The frozen encoder reads each statement once, on the device. The small network then trains on the CPU.
    fn run<B: Backend>(self, device: B::Device) -> Result<()> {
        let Base { training, defer_to_lite } = self;
        if training.run.prepare()? == Start::Train {
            let reader = Reader::<B>::load(shared_encoder::files()?.files(), &device)?;
            let sizes = Sizes { context: reader.width, members: BASE_MEMBERS, ..SIZES };
            training.fit::<Cpu>(
                training.read(Some(reader))?,
                sizes,
                defer_to_lite.map(|sure| sure as f32),
                Default::default(),
            )?;
        }
        Ok(())
    }
}

impl Training {
    fn read<B: Backend>(&self, reader: Option<Reader<B>>) -> Result<Vec<Part>> {
        self.sources.iter().map(|source| source.load(self.run.seed, reader.clone())).collect()
    }

    fn fit<B: Backend>(
        &self,
        mut parts: Vec<Part>,
        sizes: Sizes,
        defer_to_lite: Option<f32>,
        device: B::Device,
    ) -> Result<()> {
        let vocabularies = Arc::new(vocabulary::choose(&parts));
        let samples = parts.iter_mut().flat_map(|part| part.training.iter_mut().chain(&mut part.held_out));
        samples.for_each(|sample| vocabularies.translate(&mut sample.example));

        B::seed(&device, self.run.seed);
        // Burn draws a weight when it is first used. Forking uses them all now, whether or not the run is resumed.
        let network = Committee::<Autodiff<B>>::new(sizes, &vocabularies, &device).fork(&device);
        let adam = AdamWConfig::new().with_epsilon(EPSILON).with_weight_decay(WEIGHT_DECAY);
        let settings = format!("{:?}", (&self.sources, sizes));
        let plan = Plan { options: self.run.clone(), epochs: self.epochs.into(), peak_rate: PEAK_RATE, adam, settings };
        run::train(
            &Ranking::<B> { parts, sizes, defer_to_lite, vocabularies, device: device.clone() },
            network,
            &plan,
            &device,
        )
    }
}
