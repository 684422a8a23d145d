//! The options of `veritab train siamese`. The defaults are the paper's.

use std::path::PathBuf;

use clap::value_parser;

use crate::train::ranges::{positive, share, share_below_one};
use crate::train::tuning::Unfrozen;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// XML or JSONL(.gz) files or folders whose statements have evidence
    #[arg(required = true, value_name = "FILES")]
    pub files: Vec<PathBuf>,
    /// The BERT, MiniLM or DistilBERT to start from: a Hugging Face name or a folder
    #[arg(long, value_name = "NAME|DIR", default_value = "sentence-transformers/distilbert-base-nli-stsb-mean-tokens")]
    pub from: String,
    /// How many pairs of statement and cell to draw, held-out ones included
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = value_parser!(u32).range(1..))]
    pub pairs: u32,
    /// The share of each statement's irrelevant cells that may be drawn
    #[arg(long, value_name = "SHARE", default_value_t = 0.6, value_parser = share)]
    pub keep_irrelevant: f64,
    /// Draw this many cells for a statement at a time. Not in the paper: the statement is then embedded only once
    #[arg(long, value_name = "CELLS", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    pub group: u16,
    /// Mend the evidence of SEM-TAB-FACTS's generated set: its row numbers, headers and row labels
    #[arg(long)]
    pub mend_evidence: bool,
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// Pairs in a step
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u16).range(1..))]
    pub batch: u16,
    /// The cosine distance beyond which an irrelevant cell costs nothing
    #[arg(long, default_value_t = 0.5, value_parser = positive)]
    pub margin: f64,
    /// A cell is evidence when its cosine with the statement is above this
    #[arg(long, default_value_t = 0.3, value_parser = share)]
    pub threshold: f64,
    /// Take the threshold that does best on the held-out tables instead
    #[arg(long, conflicts_with = "threshold")]
    pub tune_threshold: bool,
    /// The peak learning rate
    #[arg(long, default_value_t = 2e-5, value_parser = positive)]
    pub rate: f64,
    /// How many of the last blocks learn
    #[arg(long, value_name = "N|all", default_value = "all")]
    pub unfrozen: Unfrozen,
    /// The most tokens of a statement or a cell that are read
    #[arg(long, value_name = "TOKENS", default_value_t = 128)]
    pub window: usize,
    #[arg(long, default_value_t = 0.1, value_parser = share_below_one)]
    pub dropout: f64,
    /// The share of tables that is held out, to choose the best model on
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = share_below_one)]
    pub held_out: f64,
}
