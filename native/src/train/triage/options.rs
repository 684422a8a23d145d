//! The options of `veritab train triage`.

use std::path::PathBuf;

use clap::value_parser;

use super::folds::Grouping;
use super::method::Method;
use crate::device::Device;
use crate::table_file::EncodingArg;
use crate::train::ranges::{positive, share, share_below_one};

#[derive(clap::Args)]
pub struct Options {
    /// Forum XML files with labels, or folders of them
    #[arg(required = true, value_name = "FILES")]
    pub files: Vec<PathBuf>,
    /// The folder for the model
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Of several, as in `svm,drr`, the one with the best cross-validated average recall is written
    #[arg(long, value_enum, value_delimiter = ',', default_value = "layers")]
    pub method: Vec<Method>,
    /// Score each method on five folds of the files. Several methods imply `category`
    #[arg(long, value_enum, value_name = "FOLDS")]
    pub cross_validate: Option<Grouping>,
    /// Score each method on this file too. It has no part in training or in the choice
    #[arg(long, value_name = "FILE")]
    pub dev: Option<PathBuf>,
    /// An encoder in place of the shared one: a Hugging Face name or a folder. The model then holds it
    #[arg(long, value_name = "NAME|DIR")]
    pub encoder: Option<String>,
    /// The contrastive methods' second encoder. The model holds it
    #[arg(long, value_name = "NAME|DIR", default_value = "intfloat/e5-small-v2")]
    pub second_encoder: String,
    /// The folds that stop the networks, calibrate the linear classifiers and give a stack its inputs
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(2..))]
    pub folds: u8,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[arg(long, value_enum, default_value_t)]
    pub device: Device,
    #[command(flatten)]
    pub text: EncodingArg,
    #[command(flatten)]
    pub ensemble: Ensemble,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The DRR NN")]
pub struct Ensemble {
    /// Networks for each fold
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    pub seeds: u8,
    /// The most epochs for a network
    #[arg(long, value_name = "N", default_value_t = 700, value_parser = value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// Stop a network after this many epochs without a better score on its fold
    #[arg(long, value_name = "EPOCHS", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
    pub patience: u16,
    /// Try this many random values of the settings below as well, and take the best
    #[arg(long, value_name = "TRIALS", default_value_t = 0)]
    pub search: u16,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Settings {
    #[arg(long, value_name = "N", default_value_t = 81, value_parser = value_parser!(u16).range(2..=4096))]
    pub width: u16,
    #[arg(long, value_name = "N", default_value_t = 12)]
    pub blocks: u8,
    #[arg(long, value_name = "SHARE", default_value_t = 0.7, value_parser = share_below_one)]
    pub input_dropout: f64,
    /// The dropout after each block
    #[arg(long, value_name = "SHARE", default_value_t = 0.15, value_parser = share_below_one)]
    pub dropout: f64,
    /// The learning rate
    #[arg(long, default_value_t = 2e-3, value_parser = positive)]
    pub rate: f64,
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = share)]
    pub weight_decay: f64,
}
