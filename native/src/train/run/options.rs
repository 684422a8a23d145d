//! What the user and the recipe tell the training loop.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use burn::optim::AdamWConfig;
use clap::value_parser;
use veritab_core::store::{MANIFEST_FILE, sha256};

use super::checkpoint;
use crate::device::Device;
use crate::terminal;
use crate::train::ranges::positive;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The run")]
pub struct RunOptions {
    /// The folder for the best model so far, and for the checkpoint
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[arg(long, value_enum, default_value_t)]
    pub device: Device,
    /// Stop after this many steps. The learning rate is scheduled to end there
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// Stop after this many minutes of training. The learning rate is scheduled to end there
    #[arg(long, value_name = "N", value_parser = positive)]
    minutes: Option<f64>,
    /// Validate this often, as well as after each epoch
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u32).range(1..))]
    pub validate_every: Option<u32>,
    /// Write a checkpoint this often [default: every five minutes]
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u32).range(1..))]
    pub checkpoint_every: Option<u32>,
    /// Continue from the folder's checkpoint. Give the same files and options again
    #[arg(long)]
    pub resume: bool,
    /// Print each step's loss as a line of JSON
    #[arg(long)]
    pub log_steps: bool,
}

#[derive(PartialEq, Eq)]
pub enum Start {
    Train,
    AlreadyFinished,
}

impl RunOptions {
    /// Checks the folder before any time goes into the data.
    pub fn prepare(&self) -> Result<Start> {
        let name = self.out.display();
        std::fs::create_dir_all(&self.out).with_context(|| format!("{name}: cannot make the folder"))?;
        if !self.resume {
            ensure!(
                !checkpoint::holds_work(self),
                "{name} holds an interrupted run: continue it with `--resume`, or delete its {}",
                checkpoint::FILE
            );
        } else if !self.out.join(checkpoint::FILE).exists() && self.out.join(MANIFEST_FILE).exists() {
            terminal::note(&format!("{name} has a finished model, so there is nothing to resume"));
            return Ok(Start::AlreadyFinished);
        }
        Ok(Start::Train)
    }

    pub(super) fn share_of_time(&self, seconds: f64) -> f64 {
        self.minutes.map_or(0.0, |minutes| seconds / 60.0 / minutes)
    }

    pub(super) fn time_left(&self, seconds: f64) -> Option<Duration> {
        Duration::try_from_secs_f64((self.minutes? * 60.0 - seconds).max(0.0)).ok()
    }
}

pub struct Plan {
    pub options: RunOptions,
    pub epochs: usize,
    pub peak_rate: f64,
    pub adam: AdamWConfig,
    /// The recipe's files and options, which a resumed run must share with its checkpoint.
    pub settings: String,
}

impl Plan {
    pub(super) fn steps(&self, per_epoch: usize) -> usize {
        (self.epochs * per_epoch).min(self.options.steps.map_or(usize::MAX, |steps| steps as usize))
    }

    /// Climbs to the peak over the first twentieth of the run, then falls evenly to nothing.
    pub(super) fn rate(&self, done: f64) -> f64 {
        self.peak_rate * (done * 20.0).min(1.0) * (1.0 - done).max(0.0)
    }

    pub(super) fn identity(&self, samples: usize) -> String {
        let RunOptions { seed, steps, .. } = self.options;
        sha256(format!("{:?}", (&self.settings, self.epochs, seed, steps, samples)).as_bytes())
    }
}
