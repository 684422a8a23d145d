//! `veritab train tapas`: AttesTable's verdict model.

mod options;
mod recipe;
mod samples;
mod start;

use std::path::Path;

use anyhow::{Context, Result};
use burn::backend::Autodiff;
use burn::prelude::Backend;
use veritab_core::dataset::Case;
use veritab_core::encoder::Checkpoint;
use veritab_core::tapas::{Network, Tapas};

use options::Options;
use recipe::Verdicts;
use start::StartingModel;

use super::run::{self, Plan, RunOptions, Start, rng_for};
use super::tuning;
use crate::device::Job;
use crate::score::Tally;
use crate::{model_folder, pretrained, terminal};

/// With `--last-epoch-with-dev`, the folder inside `--out` for the model that has not seen dev.
const BEFORE_DEV: &str = "before-dev";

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
        let Training { options, mut run } = self;
        let mut first = run.clone();
        if options.last_epoch_with_dev {
            first.out.push(BEFORE_DEV);
        }
        let first_start = first.prepare()?;
        let read = |paths| tuning::read_cases(paths, "a label", |statement| statement.label.is_some());
        let cases = read(&options.files)?;
        let dev = if options.dev.is_empty() { Vec::new() } else { read(&options.dev).context("--dev")? };
        let checkpoint = pretrained::open(&options.from)?;
        let mut start = StartingModel::new(checkpoint, &options, run.seed).with_context(|| options.from.clone())?;
        let encode = |cases: &[Case], start: &StartingModel| samples::encode(cases, &start.manifest, &start.tokenizer);

        let (mut training, mut held_out) = tuning::split(cases, options.held_out, run.seed);
        if !options.no_borrowing {
            let mut rng = rng_for(run.seed, "unknowns");
            samples::borrow_unknowns(&mut training, &mut rng);
            samples::borrow_unknowns(&mut held_out, &mut rng);
        }
        let (mut training, held_out) = (encode(&training, &start)?, encode(&held_out, &start)?);
        if first_start == Start::Train {
            terminal::note(&format!("to train on: {}", samples::describe(&training)));
            terminal::note(&format!("held out: {}", samples::describe(&held_out)));
            let recipe = Verdicts { options: &options, start: &start, training: &training, held_out: &held_out };
            fit::<B>(&recipe, first.clone(), options.epochs, &device)?;
            run.resume = false;
        }
        if !dev.is_empty() {
            measure::<B>(&first.out, &dev, &device)?;
        }
        if options.last_epoch_with_dev && run.prepare()? == Start::Train {
            terminal::note("one more epoch, with dev: from here on, dev no longer measures the model");
            start.tensors = Checkpoint::stored(model_folder::read(&first.out)?.files())?.tensors;
            training.extend(encode(&dev, &start)?);
            fit::<B>(
                &Verdicts { options: &options, start: &start, training: &training, held_out: &[] },
                run,
                1,
                &device,
            )?;
        }
        Ok(())
    }
}

fn fit<B: Backend>(recipe: &Verdicts, run: RunOptions, epochs: u16, device: &B::Device) -> Result<()> {
    let Verdicts { options, start, .. } = recipe;
    let network = Network::<Autodiff<B>>::new(&start.manifest, options.dropout, device);
    let network = start.tensors.clone().fill(network, device).with_context(|| options.from.clone())?;
    let learns = |name: &str| {
        options.unfrozen.includes(name, start.manifest.encoder.layers) || start.new_types.iter().any(|new| new == name)
    };
    let settings = format!("{options:?}");
    let plan = Plan { options: run, epochs: epochs.into(), peak_rate: options.rate, adam: tuning::adam(), settings };
    run::train::<B, _>(recipe, tuning::unfreeze(network, &learns), &plan, device)
}

fn measure<B: Backend>(folder: &Path, dev: &[Case], device: &B::Device) -> Result<()> {
    let model = Tapas::<B>::load(model_folder::read(folder)?.files(), device)?;
    let mut tally = Tally::default();
    for case in dev {
        let statements: Vec<&str> = case.statements.iter().map(|statement| statement.text.as_str()).collect();
        tally.add(case, &pollster::block_on(model.judge(&case.table, &statements))?);
    }
    let scores = tally.scores();
    let [three_way, two_way] = [scores.three_way, scores.two_way].map(crate::score::shown);
    terminal::note(&format!("dev, not trained on: 3-way {three_way}, 2-way {two_way}"));
    Ok(())
}
