//! `veritab train`

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::device::Device;
use crate::train::{Source, Training};

#[derive(clap::Args)]
pub struct Args {
    recipe: Recipe,
    /// Labelled XML or JSONL(.gz) files or folders. `FILE=3` shows a file's statements three times an epoch, and
    /// `FILE=0.1` takes a tenth of them
    #[arg(required = true, value_name = "FILES")]
    sources: Vec<Source>,
    /// The model folder to write, after each epoch
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value_t)]
    device: Device,
}

#[derive(Clone, Copy, ValueEnum)]
enum Recipe {
    /// The built-in model's ranker and three-way head
    Lite,
}

pub fn run(args: Args) -> Result<()> {
    let Args { recipe: Recipe::Lite, sources, out, epochs, seed, device } = args;
    device.run(Training { sources, folder: out, epochs: epochs.into(), seed })
}
