//! The classifiers, as they are kept once trained. Each turns a row of numbers into three probabilities.

use burn::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Label, Network, Sizes};
use crate::VerifyError;
use crate::encoder::read_back;
use crate::store::{Tensors, fault};

#[derive(Clone)]
pub enum Head {
    /// An SVM or a logistic regression.
    Linear(Linear),
    Forest(Vec<Tree>),
    Network(Sizes, Tensors),
}

impl Head {
    /// Takes at least one row.
    pub async fn probabilities<B: Backend>(
        &self,
        rows: &[Vec<f32>],
        device: &B::Device,
    ) -> Result<Vec<[f32; 3]>, VerifyError> {
        let width = rows[0].len();
        match self {
            Head::Linear(linear) if linear.weights.len() == 3 * width => {
                Ok(rows.iter().map(|row| softmax(linear.scores(row))).collect())
            }
            Head::Forest(trees) if !trees.is_empty() => {
                rows.iter().map(|row| votes(trees, row).ok_or_else(misfit)).collect()
            }
            Head::Network(sizes, tensors) if sizes.inputs == width => {
                let network = tensors.clone().fill(Network::<B>::new(*sizes, device), device)?;
                let rows = Tensor::from_data(TensorData::new(rows.concat(), [rows.len(), width]), device);
                let scores = read_back(network.scores(rows, |hidden| hidden)).await?;
                Ok(scores.as_chunks().0.iter().copied().map(softmax).collect())
            }
            _ => Err(misfit()),
        }
    }
}

fn misfit() -> VerifyError {
    fault("its weights do not fit what the encoder gives")
}

#[derive(Clone, Debug)]
pub struct Linear {
    /// Three for each input.
    pub weights: Vec<f32>,
    pub bias: [f32; 3],
}

impl Linear {
    pub fn scores(&self, row: &[f32]) -> [f32; 3] {
        let terms = row.iter().zip(self.weights.as_chunks::<3>().0);
        terms
            .fold(self.bias, |sums, (value, weights)| std::array::from_fn(|label| sums[label] + value * weights[label]))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tree {
    Leaf(Label),
    Split { input: usize, threshold: f32, below: Box<Tree>, above: Box<Tree> },
}

impl Tree {
    /// `None` when the row is too short for it.
    fn label(&self, row: &[f32]) -> Option<Label> {
        match self {
            Tree::Leaf(label) => Some(*label),
            Tree::Split { input, threshold, below, above } => {
                if row.get(*input)? < threshold {
                    below.label(row)
                } else {
                    above.label(row)
                }
            }
        }
    }
}

fn votes(trees: &[Tree], row: &[f32]) -> Option<[f32; 3]> {
    let mut shares = [0.0; 3];
    for tree in trees {
        shares[tree.label(row)? as usize] += 1.0 / trees.len() as f32;
    }
    Some(shares)
}

pub fn softmax(scores: [f32; 3]) -> [f32; 3] {
    let highest = scores.into_iter().fold(f32::MIN, f32::max);
    let powers = scores.map(|score| (score - highest).exp());
    powers.map(|power| power / powers.iter().sum::<f32>())
}
