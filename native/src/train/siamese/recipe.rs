//! The contrastive loss, and evidence F1 on held-out tables.

use std::collections::HashMap;

use anyhow::Result;
use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::prelude::*;
use burn::tensor::activation::relu;
use fastrand::Rng;
use veritab_core::dataset::Case;
use veritab_core::encoder::{SentenceEncoder, Sequence, Tokenizer};
use veritab_core::siamese::{Manifest, Siamese};

use super::Options;
use super::pairs::Group;
use crate::score::{Comparison, Mean};
use crate::train::run::{Recipe, Validation};

pub struct Evidence<'a> {
    pub options: &'a Options,
    pub manifest: Manifest,
    pub tokenizer: Tokenizer,
    pub training: Vec<Group>,
    pub held_out: Vec<Case>,
}

impl<B: Backend> Recipe<B> for Evidence<'_> {
    type Network = SentenceEncoder<Autodiff<B>>;
    type Sample = Group;

    fn batches(&self, rng: &mut Rng) -> Vec<Vec<&Group>> {
        let mut groups: Vec<&Group> = self.training.iter().collect();
        rng.shuffle(&mut groups);
        groups.chunks(self.options.batch.div_ceil(self.options.group).into()).map(<[_]>::to_vec).collect()
    }

    fn loss(&self, network: &Self::Network, groups: &[&Group], _: &mut Rng) -> Tensor<Autodiff<B>, 1> {
        // A text that comes twice is embedded once.
        let (mut texts, mut places) = (Vec::<&Sequence>::new(), HashMap::new());
        let (mut sides, mut relevance) = ([Vec::new(), Vec::new()], Vec::new());
        for group in groups {
            for (cell, is_relevant) in &group.cells {
                for (side, text) in sides.iter_mut().zip([&group.statement, cell]) {
                    side.push(*places.entry(text).or_insert_with(|| {
                        texts.push(text);
                        texts.len() as i32 - 1
                    }));
                }
                relevance.push(f32::from(*is_relevant));
            }
        }
        let (directions, count) = (network.directions(&texts), relevance.len());
        let device = directions.device();
        let [statements, cells] =
            sides.map(|side| directions.clone().select(0, Tensor::from_data(TensorData::new(side, [count]), &device)));
        let relevant = Tensor::from_data(TensorData::new(relevance, [count, 1]), &device);
        let distance = -(statements * cells).sum_dim(1) + 1.0;
        let miss = distance.clone() * relevant.clone() + relu(-distance + self.options.margin) * (-relevant + 1.0);
        (miss.clone() * miss).mean() / 2.0
    }

    fn validate(&self, network: &Self::Network) -> Result<Validation> {
        let mut model =
            Siamese { manifest: self.manifest.clone(), tokenizer: self.tokenizer.clone(), network: network.valid() };
        let thresholds: Vec<f32> = match self.options.tune_threshold {
            true => (0..50_u8).map(|fiftieths| f32::from(fiftieths) / 50.0).collect(),
            false => vec![self.manifest.threshold],
        };
        let scores = f1_by_threshold(&model, &self.held_out, &thresholds)?;
        let scored = thresholds.into_iter().zip(scores).filter_map(|(threshold, f1)| Some((threshold, f1.percent()?)));
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1));
        model.manifest.threshold = best.map_or(self.manifest.threshold, |(threshold, _)| threshold);
        let remark = |(threshold, f1)| format!("held-out tables: evidence F1 {f1:.1} at threshold {threshold}");
        let remarks = best.map(remark).into_iter().collect();
        Ok(Validation { score: best.map(|(_, f1)| f1 as f32), remarks, model: model.store()? })
    }
}

/// The task's measure, at each of some rising thresholds.
fn f1_by_threshold<B: Backend>(model: &Siamese<B>, cases: &[Case], thresholds: &[f32]) -> Result<Vec<Mean>> {
    let mut scores = vec![Mean::default(); thresholds.len()];
    for Case { table, statements, .. } in cases {
        let texts: Vec<&str> = statements.iter().map(|statement| statement.text.as_str()).collect();
        let near = pollster::block_on(model.cells_above(thresholds[0], table, &texts))?;
        for (score, &threshold) in scores.iter_mut().zip(thresholds) {
            let mut in_table = Mean::default();
            for (statement, near) in statements.iter().zip(&near) {
                let found: Vec<_> =
                    near.iter().filter(|(_, cosine)| *cosine > threshold).map(|(cell, _)| *cell).collect();
                in_table.extend(Comparison::best(table, statement, &found).map(|cells| cells.f1()));
            }
            score.extend(in_table.value());
        }
    }
    Ok(scores)
}
