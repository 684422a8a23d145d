//! The contrastive runs' last stage, which decides from the sub-models' probabilities.

use anyhow::Result;
use rayon::prelude::*;
use veritab_core::triage::{Head, Label};

use super::learners::{calibrate, forest, logistic, svm};
use super::rows::Rows;
use crate::train::run::rng_for;

const BAGS: usize = 10;
const COST: f32 = 0.1;

pub fn stacked_svm(rows: &Rows) -> Result<Head> {
    let mut linear = svm(rows, COST)?;
    // With a dozen inputs it cannot overfit, so its own rows serve for calibration.
    let mut scores: Vec<_> = (0..rows.labels.len()).map(|at| linear.scores(&rows.row(at))).collect();
    calibrate(&mut linear, &mut scores, &rows.labels);
    Ok(Head::Linear(linear))
}

/// Three voters for each bag. A bag draws the labels equally often, since linfa's forest and logistic regression
/// take no class weights.
pub fn bagged_voters(rows: &Rows, seed: u64) -> Result<Vec<Head>> {
    let count = rows.labels.len();
    let places = Label::ALL.map(|label| (0..count).filter(|&at| rows.labels[at] == label).collect::<Vec<_>>());
    let voters = |bag: usize| {
        let mut rng = rng_for(seed, ("bag", bag));
        let drawn = places.iter().cycle().take(count).map(|places| places[rng.usize(..places.len())]);
        let rows = rows.select(&drawn.collect::<Vec<_>>());
        Ok([Head::Linear(logistic(&rows, COST)?), Head::Forest(forest(&rows, rng.u64(..))?), stacked_svm(&rows)?])
    };
    Ok((0..BAGS).into_par_iter().map(voters).collect::<Result<Vec<_>>>()?.concat())
}
