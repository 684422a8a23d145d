//! How classifiers are put together. Every method has this one shape.

use burn::prelude::Backend;

use super::{Answer, Head, Input, Reading, Statistics};
use crate::VerifyError;

#[derive(Clone)]
pub struct Model {
    pub statistics: Statistics,
    /// At least one.
    pub members: Vec<Member>,
    /// They decide from the members' probabilities, end to end. With none, the only member decides.
    pub judges: Vec<Head>,
}

/// Classifiers that read the same inputs, and whose probabilities are averaged.
#[derive(Clone)]
pub struct Member {
    pub inputs: Vec<Input>,
    pub heads: Vec<Head>,
}

impl Model {
    /// Takes at least one reading.
    pub async fn answers<B: Backend>(
        &self,
        readings: &[&Reading],
        device: &B::Device,
    ) -> Result<Vec<Answer>, VerifyError> {
        let mut opinions = Vec::new();
        for Member { inputs, heads } in &self.members {
            let rows: Vec<_> = readings.iter().map(|reading| self.statistics.row(inputs, reading)).collect();
            opinions.push(mean::<B>(heads, &rows, device).await?);
        }
        let probabilities = if self.judges.is_empty() {
            opinions.swap_remove(0)
        } else {
            let row = |at: usize| opinions.iter().flat_map(|member| member[at]).collect();
            mean::<B>(&self.judges, &(0..readings.len()).map(row).collect::<Vec<_>>(), device).await?
        };
        Ok(probabilities.into_iter().map(Answer::from).collect())
    }
}

async fn mean<B: Backend>(heads: &[Head], rows: &[Vec<f32>], device: &B::Device) -> Result<Vec<[f32; 3]>, VerifyError> {
    let mut means = vec![[0.0; 3]; rows.len()];
    for head in heads {
        let probabilities = head.probabilities::<B>(rows, device).await?;
        for (mean, probability) in means.as_flattened_mut().iter_mut().zip(probabilities.as_flattened()) {
            *mean += probability / heads.len() as f32;
        }
    }
    Ok(means)
}
