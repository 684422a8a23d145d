//! The options of `veritab train tapas`. The defaults are the paper's.

use std::path::PathBuf;

use clap::value_parser;

use crate::train::ranges::{positive, share_below_one};
use crate::train::tuning::Unfrozen;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Labelled XML or JSONL(.gz) files or folders
    #[arg(required = true, value_name = "FILES")]
    pub files: Vec<PathBuf>,
    /// The TAPAS, BERT, MiniLM or DistilBERT to start from: a Hugging Face name or a folder
    #[arg(long, value_name = "NAME|DIR", default_value = "google/tapas-base-finetuned-tabfact")]
    pub from: String,
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// Statements in a step
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u16).range(1..))]
    pub batch: u16,
    /// Statements in memory at once. It changes speed and memory, and not what a step learns
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    pub per_pass: u16,
    /// The peak learning rate
    #[arg(long, default_value_t = 5e-5, value_parser = positive)]
    pub rate: f64,
    #[arg(long, default_value_t = 0.1, value_parser = share_below_one)]
    pub dropout: f64,
    /// How many of the last blocks learn
    #[arg(long, value_name = "N|all", default_value = "3")]
    pub unfrozen: Unfrozen,
    /// The most tokens of statement and table [default: the checkpoint's, usually 512]
    #[arg(long, value_name = "TOKENS")]
    pub window: Option<usize>,
    /// Show the caption as a first row, and the legend and footnotes as a last
    #[arg(long)]
    pub context: bool,
    /// Mark the words that statement and table share. Not in the paper: it helps a model that has never seen a table
    #[arg(long)]
    pub mark_matches: bool,
    /// Do not borrow statements from other tables as unknowns
    #[arg(long)]
    pub no_borrowing: bool,
    /// The share of tables that is held out, to choose the best model on
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = share_below_one)]
    pub held_out: f64,
    /// A labelled file or folder to measure the best model on; may be repeated
    #[arg(long, value_name = "FILE")]
    pub dev: Vec<PathBuf>,
    /// After measuring, train one more epoch on the training and dev files together
    #[arg(long, requires = "dev")]
    pub last_epoch_with_dev: bool,
}
