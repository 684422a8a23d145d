//! `veritab train`

use anyhow::Result;

use super::Outcome;
use crate::train::{programs, siamese, tapas, triage};

#[derive(clap::Subcommand)]
pub enum Recipe {
    /// The built-in model's ranker and three-way head
    Lite(programs::Training),
    /// The same, reading with the pretrained encoder
    Base(programs::Base),
    /// AttesTable's verdict model: TAPAS with a three-way head
    Tapas(tapas::Training),
    /// AttesTable's evidence model: a sentence encoder that finds a statement's cells
    Siamese(siamese::Training),
    /// A classifier of forum questions: the built-in one, or one of TMLab SRPOL's
    Triage(triage::Training),
}

pub fn run(recipe: Recipe) -> Result<Outcome> {
    match recipe {
        Recipe::Lite(training) => training.run.device.run(training),
        Recipe::Base(base) => base.training.run.device.run(base),
        Recipe::Tapas(training) => training.run.device.run(training),
        Recipe::Siamese(training) => training.run.device.run(training),
        Recipe::Triage(training) => training.device.run(training),
    }?;
    Ok(Outcome::Done)
}
